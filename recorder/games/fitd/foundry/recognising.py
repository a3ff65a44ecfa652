"""Telling this game's actors from those of other games."""

import re

from recorder.games.fitd.foundry.terms import SYSTEMS, System
from recorder.imports.foundry.actors import Actor
from recorder.imports.report import clipped

_IN_ANY_GAME = frozenset(("description", "notes", "look", "alias", "img", "name"))
_IN_A_POOL_GAME = (
    *("stress", "trauma", "healing-clock", "experience", "coins", "loadout", "harm.light"),
    *("harm.medium", "harm.heavy", "harm.deadly", "armor-uses", "character_class", "designation"),
    *("attributes.insight", "attributes.prowess", "attributes.resolve", "systems.", "gambits"),
    *("installs", "vault", "debt", "crew_experience", "ship_class", "goal", "tier", "faction"),
    *("associated_", "description_short", "lair", "hold", "turf", "heat", "wanted"),
)
_FEW_STRANGE_VALUES = 3
_SKILL = re.compile(r"attributes\.\w+\.skills\.(\w+)")


def other_game(actor: Actor, system: System) -> str:
    """What to call the other game that an actor is from. Empty if it is from this game."""
    if named := actor.system:
        is_this_one = system.id.partition("-")[0] in named.lower()
        return "" if is_this_one else f'another game, "{clipped(named, 60)}"'
    if actor.type not in ("character", "npc", system.crew):
        return ""
    paths = [path for path in actor.values if not path.startswith("flags.")]
    skills = {found[1] for found in map(_SKILL.match, paths) if found}
    shared = set.intersection(*(set(one.attribute_of) for one in SYSTEMS.values()))
    if skills - set(system.attribute_of) and not skills & set(system.attribute_of) - shared:
        return "another game"
    strange = [path for path in paths if path not in _IN_ANY_GAME and "gm" not in path.lower()]
    if any(path.startswith(_IN_A_POOL_GAME) for path in strange):
        return ""
    is_nested = any("." in path.removesuffix(".value") for path in strange)
    return "another game" if is_nested or len(strange) > _FEW_STRANGE_VALUES else ""
