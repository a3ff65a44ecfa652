"""What a seat is told of a line before it is sent: its pool, and for the GM its read-back."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from recorder.app.commands_table import CATALOG, parser_of
from recorder.app.following import Sight
from recorder.app.hints.foretelling import changes_by
from recorder.app.hints.preview import ReadBack, preview
from recorder.app.hints.tabbing import as_typed, tabbed
from recorder.app.seats.jargon import without_jargon
from recorder.app.seats.keys import GM, state_for
from recorder.app.seats.permissions import rank_of
from recorder.app.seats.taps import Tap
from recorder.campaign.parsed_line import rehearse
from recorder.files.fence import fenced
from recorder.language.names import written
from recorder.language.signature import FORCE, SECRET
from recorder.language.words import as_line
from recorder.text.blocks import Span
from rules.core.base import Id
from rules.core.ruling import Ruling
from rules.core.state import AnyState
from rules.dice import Cup
from rules.errors import Problem

_MOST_SUGGESTIONS = 12
_MOST_TRIED = 60


class Completion(Struct, frozen=True):
    text: str
    about: str


class Aid(Struct, kw_only=True):
    pool: str = ""
    odds: list[str] = []
    sides: list[int] = []
    """The number of sides of each die in the roll."""
    problem: str = ""
    price: list[str] = []
    """What a form's line changes, however its dice fall."""
    refusals: list[str] = []
    """For each of the form's other choices: why it would be refused, if it would."""
    read_back: list[Span] = []
    """What the line would record, or why it would not."""
    secret: bool = False
    word: tuple[int, int] | None = None
    """Where the word that is not understood starts and ends, in code points."""
    replaces: int = 0
    """How many characters at the line's end a completion stands for."""
    completions: list[Completion] = []


def aid_for(sight: Sight, seat: Id, tap: Tap, others: Sequence[str] | None = None) -> Aid:
    """The aid for an unsent line. A player's is worked out from the players' state.

    A form gives `others`: the lines that it would send if one of its inputs were changed.
    """
    state = state_for(sight, seat)
    with fenced():
        try:
            found = preview(f"{as_line(tap.words())} " if tap.values else tap.line, state)
        except Problem:
            found = ReadBack()
        aid = Aid(
            pool=found.pool, odds=list(found.odds), sides=list(found.sides), problem=found.problem
        )
        if others is not None:
            aid.problem, aid.price = _tried(tap, state, prices=True)
            tried = (replace(tap, line=line) for line in others[:_MOST_TRIED])
            aid.refusals = [_tried(one, state)[0] for one in tried]
            aid.read_back = [part for part in found.parts if part.style == "notice" and seat == GM]
        elif seat == GM:
            aid.pool = found.pool or found.usage
            aid.read_back, aid.secret, aid.word = list(found.parts), found.is_secret, found.word
            aid.replaces, offered = completions_for(sight, seat, tap.line)
            aid.completions = offered[:_MOST_SUGGESTIONS]
    return aid


def completions_for(sight: Sight, seat: Id, line: str) -> tuple[int, list[Completion]]:
    """How many characters at the line's end a completion stands for, and those on offer.

    A player's come from the players' state, and their line may leave out their own name.
    """
    state = state_for(sight, seat)
    with fenced():
        replaces, offered = tabbed(line, state)
        if seat != GM:
            offered = [*tabbed(f"{written(state, seat)} {line}", state).suggestions, *offered]
            offered = [one for one in offered if one.text.lstrip("-") not in (SECRET, FORCE)]
    if not line[: len(line) - replaces].strip():
        offered = [one for one in offered if one.name or _may_start(state, seat, one.text)]
    texts = {as_typed(one) + ("" if one.goes_on else " "): one.about for one in offered}
    return replaces, [Completion(*pair) for pair in texts.items()]


def _may_start(state: AnyState, seat: Id, word: str) -> bool:
    table, allowed = CATALOG.of(state.game), ("gm", "player") if seat == GM else ("player",)
    commands = [word] if word in table.rows else table.family(word)
    return not commands or any(rank_of(state.game, name) in allowed for name in commands)


def _tried(tap: Tap, state: AnyState, *, prices: bool = False) -> tuple[str, list[str]]:
    """Why the rules would refuse a form's line, if they would; and else, if asked, its price."""
    try:
        parsed = parser_of(tap.words())(state)
        events = rehearse(parsed.intent, state, parsed.dice).events
        if not prices:
            return "", []
        at_best = Ruling(state, state.line_id + 1, Cup(parsed.dice, lambda sides: sides))
        at_best.decide(parsed.intent)
    except Problem as problem:
        return without_jargon(problem.message) or "That cannot be recorded.", []
    names = state.names()
    names.update(filter(None, (event.makes() for event in events)))
    worst, best = (list(changes_by(state, some, names)) for some in (events, at_best.events))
    return "", [change for change in worst if change in best]
