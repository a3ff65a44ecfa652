"""Telling this game's actors from those of other games."""

from recorder.games.pbta.foundry.terms import stats_of
from recorder.imports.foundry.actors import Actor
from recorder.imports.report import clipped
from rules.pbta.game import PbtaGame
from rules.wording import some_of

SYSTEM = "pbta"

_IN_THIS_SYSTEM = ("stats.", "attrTop.", "attrLeft.", "resources.forward", "details.biography")
_MOST_NAMED = 6


def other_game(actor: Actor, game: PbtaGame) -> str:
    """What to call the other game that an actor is from. Empty if it is from this game."""
    if actor.system not in ("", SYSTEM):
        return f'another game, "{clipped(actor.system, 60)}"'
    if not (actor.system or any(path.startswith(_IN_THIS_SYSTEM) for path in actor.values)):
        return "another game"
    # One system plays every PbtA game, so only a character's stats tell them apart.
    stats = dict(stats_of(actor, game)) if actor.type == "character" else {}
    strange = [clipped(key, 30) for key, ours in stats.items() if not ours]
    if 2 * len(strange) > len(stats):
        return f"another game, with {some_of(strange, _MOST_NAMED)}"
    return ""
