"""What a seat is told of a line before it is sent: its pool, and for the GM how it can go on."""

from msgspec import Struct

from recorder.app.following import Sight
from recorder.app.preview import Forbidden, Pool, Usage, preview
from recorder.app.seats.keys import GM
from recorder.app.seats.permissions import rank_of
from recorder.app.seats.taps import Tap
from recorder.app.tabbing import as_typed, tabbed
from recorder.files.fence import fenced
from recorder.language.words import as_line
from rules.core.base import Id
from rules.errors import Problem

_MOST_SUGGESTIONS = 12


class Completion(Struct, frozen=True):
    text: str
    about: str


class Aid(Struct, kw_only=True):
    pool: str = ""
    odds: list[str] = []
    problem: str = ""
    replaces: int = 0
    """How many characters at the line's end a completion stands for."""
    completions: list[Completion] = []


def aid_for(sight: Sight, seat: Id, tap: Tap) -> Aid:
    """A player's is worked out from the players' state."""
    state, aid = sight.gm.state if seat == GM else sight.players.state, Aid()
    with fenced():
        try:
            previewed = preview(as_line(tap.words()), state)
        except Problem:
            previewed = None
        match previewed:
            case Pool(makeup, stakes, chances):
                aid.pool = " · ".join([makeup, *stakes])
                aid.odds = [f"{chance:.0%} {outcome}" for outcome, chance in chances]
            case Forbidden(message):
                aid.problem = message
            case Usage(text) if seat == GM:
                aid.pool = text
        if seat == GM and not tap.values:
            aid.replaces, found = tabbed(tap.line, state)
            usable = (one for one in found if one.name or rank_of(state.game, one.text) != "host")
            aid.completions = [
                Completion(as_typed(one) + ("" if one.goes_on else " "), one.about)
                for one in usable
            ][:_MOST_SUGGESTIONS]
    return aid
