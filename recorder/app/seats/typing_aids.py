"""What a seat is told of a line before it is sent: its pool, and for the GM its read-back."""

from msgspec import Struct

from recorder.app.following import Sight
from recorder.app.hints.preview import ReadBack, preview
from recorder.app.hints.tabbing import as_typed, tabbed
from recorder.app.seats.keys import GM
from recorder.app.seats.permissions import rank_of
from recorder.app.seats.taps import Tap
from recorder.files.fence import fenced
from recorder.language.words import as_line
from recorder.text.blocks import Span
from rules.core.base import Id
from rules.errors import Problem

_MOST_SUGGESTIONS = 12


class Completion(Struct, frozen=True):
    text: str
    about: str


class Aid(Struct, kw_only=True):
    pool: str = ""
    odds: list[str] = []
    sides: list[int] = []
    """The number of sides of each die in the roll."""
    problem: str = ""
    read_back: list[Span] = []
    """What the line would record, or why it would not."""
    secret: bool = False
    word: tuple[int, int] | None = None
    """Where the word that is not understood starts and ends, in code points."""
    replaces: int = 0
    """How many characters at the line's end a completion stands for."""
    completions: list[Completion] = []


def aid_for(sight: Sight, seat: Id, tap: Tap) -> Aid:
    """The typing aid for an unsent line. A player's is worked out from the players' state."""
    state = sight.gm.state if seat == GM else sight.players.state
    with fenced():
        try:
            found = preview(f"{as_line(tap.words())} " if tap.values else tap.line, state)
        except Problem:
            found = ReadBack()
        aid = Aid(
            pool=found.pool, odds=list(found.odds), sides=list(found.sides), problem=found.problem
        )
        if seat == GM and not tap.values:
            aid.pool = found.pool or found.usage
            aid.read_back, aid.secret, aid.word = list(found.parts), found.is_secret, found.word
            aid.replaces, offered = tabbed(tap.line, state)
            is_first = not tap.line[: len(tap.line) - aid.replaces].strip()
            usable = (
                one
                for one in offered
                if one.name or not is_first or rank_of(state.game, one.text) != "host"
            )
            aid.completions = [
                Completion(as_typed(one) + ("" if one.goes_on else " "), one.about)
                for one in usable
            ][:_MOST_SUGGESTIONS]
    return aid
