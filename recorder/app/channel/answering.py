"""What a member asks of the bot, and the answer that only they see.

A line goes through a seat, which decides what it may do and what it is told.
"""

from collections.abc import Iterable
from pathlib import Path

from msgspec.structs import replace

from recorder.answers.entries import Recorded
from recorder.answers.sheets import sheet_text
from recorder.app.channel import limits
from recorder.app.channel.controls import buttons_for, menu, rolls_of
from recorder.app.channel.forms import tap_of
from recorder.app.channel.messages import Message, as_printed, as_text, length_of, of_lines
from recorder.app.commands_table import parser_of
from recorder.app.following import Follower, Sight
from recorder.app.odds import odds_of
from recorder.app.outcome import Outcome
from recorder.app.seats import gm_board
from recorder.app.seats.downloads import NoSuchDocument, document
from recorder.app.seats.jargon import without_jargon, without_numbers
from recorder.app.seats.keys import GM, seated, state_for
from recorder.app.seats.reading import meaning_of
from recorder.app.seats.replies import reply_to
from recorder.app.seats.taps import Tap, carry_out, mark_of
from recorder.app.seats.typing_aids import completions_for
from recorder.campaign.parsed_line import ParsedLine
from recorder.files.fence import fenced
from recorder.text.formatter import Formatter
from rules import names
from rules.core.base import CREW, Id
from rules.errors import Problem, Refusal
from rules.wording import only_if

_NARROW = Formatter(width=60)
_ASKING = ("help", "?", "next", "menu", "sheet", "odds", "recap")
_HELP = (
    "`/roll` rolls, and `/sheet`, `/odds` and `/recap` show. `/do` takes what you do in a few"
    " words, such as `stress 1`, `note We hide` or `undo`. These buttons do the rest."
)
_ODDS_HINT = "Choose a roll from the list."


def to_a_line(follower: Follower, seat: Id, tap: Tap) -> Message:
    """A player may only record, so for a word that asks they get the help and their menu."""
    if seat == GM or tap.line.strip().lower() not in _ASKING:
        return to_a_tap(follower, seat, tap)
    listed = menu(follower.look(), seat, "")
    return replace(listed, text=of_lines([_HELP, listed.text]))


def to_a_tap(follower: Follower, seat: Id, tap: Tap) -> Message:
    outcome = carry_out(follower, seat, tap, mark_of(seat, tap, follower.look().founding))
    if seat != GM:
        return _for_a_player(outcome)
    reply = reply_to(outcome, is_gm=True)
    answer = as_printed(reply.text)
    if not (outcome.entry and outcome.entry.secret):
        return answer
    # A secret line has no post to carry its buttons.
    rows = (r for r in gm_board.questions(follower.look()) if r.line_id == outcome.entry.line_id)
    return replace(answer, buttons=buttons_for(rows, GM)[: limits.BUTTONS])


def _for_a_player(outcome: Outcome) -> Message:
    """The post has the rest. There is no entry's number, which would tell how many are secret."""
    reply = reply_to(outcome, is_gm=False)
    recorded = (one for one in outcome.reports if isinstance(one, Recorded))
    remarks = [without_jargon(text) for one in recorded for text in one.remarks]
    ending = only_if(reply.status != 200, "Nothing was recorded.")
    lines = [" ".join([without_numbers(reply.brief), *ending]), *remarks]
    lines += (f"Did you mean: {offer}" for offer in reply.offers)
    return Message(of_lines(map(as_text, lines)))


def to_a_problem(problem: Problem, seat: Id | None) -> Message:
    outcome = Outcome(problem=problem)
    return as_printed(reply_to(outcome, is_gm=True).text) if seat == GM else _for_a_player(outcome)


def completed(sight: Sight, seat: Id, line: str) -> list[str]:
    """Whole lines. The first is the line as typed, since Enter takes the first choice."""
    if length_of(line) > limits.CHOICE:
        return []
    replaces, offered = completions_for(sight, seat, line)
    whole = (line[: len(line) - replaces] + one.text for one in offered)
    return choices(map(str.strip, (line, *whole)))


def choices(texts: Iterable[str], typed: str = "") -> list[str]:
    fitting = (text for text in texts if 0 < length_of(text) <= limits.CHOICE)
    start = f"-{names.comparable(typed)}"  # Any word can start so; that form joins them by dashes.
    wanted = (text for text in fitting if start in f"-{names.comparable(text)}")
    return list(dict.fromkeys(wanted))[: limits.CHOICES]


def odds(sight: Sight, seat: Id, roll: str) -> Message:
    """`roll` is the name of one of the seat's rolls, or a line."""
    state, listed = state_for(sight, seat), rolls_of(sight, seat)
    with fenced():
        words = (tap_of(listed[roll], seat, {}, "") if roll in listed else Tap(roll)).words()
        line = parser_of(words)(state) if seat == GM else meaning_of(words, seat, state)
    if not isinstance(line, ParsedLine):
        raise Refusal("That is no roll.", _ODDS_HINT)
    return as_printed(_NARROW.text_of(odds_of(line, state, _ODDS_HINT).text(None)))


def sheets_for(sight: Sight, seat: Id) -> dict[str, Id]:
    state = state_for(sight, seat)
    return {name: who for who, name in seated(state).items()} | {state.game.say("{crew}"): CREW}


def sheet(sight: Sight, seat: Id, name: str) -> Message:
    listed = sheets_for(sight, seat)
    who = names.find(name, listed.items(), "sheet") if name else CREW if seat == GM else seat
    state = state_for(sight, seat)
    return as_printed(_NARROW.text_of(sheet_text(state, who)))


def recap(sight: Sight, seat: Id, session: int | None, templates: Path | None) -> Message:
    """The players' short recap with its PDF. This is slow, and does not touch the campaign."""
    state = sight.players.state
    query = {"session": str(session or state.session - (state.session_open and seat != GM))}
    try:
        _, short = document(sight, seat, "recap", query | {"short": "yes"}, templates)
    except NoSuchDocument:
        raise Refusal("That session has no recap yet.", "It has one once it has ended.") from None
    printed = document(sight, seat, "recap", query, templates)
    is_small = len(printed[1]) <= limits.FILE_BYTES
    return Message(of_lines([short.decode().strip()]), file=printed if is_small else None)
