"""Telling this game's actors from those of other games."""

import re

from recorder.games.fitd.foundry.terms import ACTIONS
from recorder.imports.foundry.actors import Actor
from recorder.imports.report import clipped

SYSTEM = "scum-and-villainy"

_IN_ANY_GAME = frozenset(("description", "notes", "look", "alias", "img", "name"))
_IN_THIS_GAME = (
    *("stress", "trauma", "healing-clock", "experience", "coins", "loadout", "harm.light"),
    *("harm.medium", "harm.heavy", "harm.deadly", "armor-uses", "character_class", "designation"),
    *("attributes.insight", "attributes.prowess", "attributes.resolve", "systems.", "gambits"),
    *("installs", "vault", "debt", "crew_experience", "ship_class", "goal", "tier", "faction"),
)
_FEW_STRANGE_VALUES = 3
_SKILL = re.compile(r"attributes\.\w+\.skills\.(\w+)")


def other_game(actor: Actor) -> str:
    """What to call the other game that an actor is from. Empty if it is from this game."""
    if named := actor.system:
        return "" if "scum" in named.lower() else f'another game, "{clipped(named, 60)}"'
    if actor.type not in ("character", "ship", "npc"):
        return ""
    paths = [path for path in actor.values if not path.startswith("flags.")]
    skills = {found[1] for found in map(_SKILL.match, paths) if found}
    if skills - set(ACTIONS) and not skills & {"doctor", "hack", "helm", "rig", "scrap"}:
        return "another game"
    strange = [path for path in paths if path not in _IN_ANY_GAME and "gm" not in path.lower()]
    if any(path.startswith(_IN_THIS_GAME) for path in strange):
        return ""
    is_nested = any("." in path.removesuffix(".value") for path in strange)
    return "another game" if is_nested or len(strange) > _FEW_STRANGE_VALUES else ""
