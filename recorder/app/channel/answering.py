"""What a member asks of the bot, and the answer that only they see.

A line goes through a seat, which decides what it may do and what it is told.
"""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace

from recorder.answers.sheets import sheet_text
from recorder.app.channel import limits
from recorder.app.channel.controls import buttons_for, control_for, rolls_of
from recorder.app.channel.forms import tap_of
from recorder.app.channel.messages import Message, as_printed, as_text, length_of, of_lines
from recorder.app.commands_table import parser_of
from recorder.app.following import Follower, Sight
from recorder.app.odds import odds_of
from recorder.app.outcome import Outcome
from recorder.app.seats import gm_board
from recorder.app.seats.downloads import NoSuchDocument, document
from recorder.app.seats.keys import GM, seated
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

_NARROW = Formatter(width=60)
_ODDS_HINT = "Choose a roll from the list."


def to_a_tap(follower: Follower, seat: Id, tap: Tap) -> Message:
    outcome = carry_out(follower, seat, tap, mark_of(seat, tap, follower.look().founding))
    reply = reply_to(outcome, is_gm=seat == GM)
    if seat != GM and reply.status == 200:
        # The post has the rest, and an entry's number would tell how many are secret.
        return Message(of_lines([as_text(reply.brief)]))
    answer = as_printed(reply.text)
    if seat != GM or not (outcome.entry and outcome.entry.secret):
        return answer
    # A secret line has no post to carry its buttons.
    rows = (r for r in gm_board.questions(follower.look()) if r.line_id == outcome.entry.line_id)
    return replace(answer, buttons=buttons_for(rows, GM)[: limits.BUTTONS])


def to_a_button(
    follower: Follower, seat: Id, key: str, answers: Mapping[str, Sequence[str]], id: str
) -> Message:
    control = control_for(follower.look(), seat, key)
    return to_a_tap(follower, seat, tap_of(control, seat, answers, id))


def to_a_problem(problem: Problem, seat: Id | None) -> Message:
    return as_printed(reply_to(Outcome(problem=problem), is_gm=seat == GM).text)


def completed(sight: Sight, seat: Id, line: str) -> list[str]:
    """Whole lines. The first is the line as typed, since Enter takes the first choice."""
    if length_of(line) > limits.CHOICE:
        return []
    replaces, offered = completions_for(sight, seat, line)
    whole = (line[: len(line) - replaces] + one.text for one in offered)
    return choices(map(str.strip, (line, *whole)))


def choices(texts: Iterable[str], typed: str = "") -> list[str]:
    fitting = (text for text in texts if 0 < length_of(text) <= limits.CHOICE)
    start = f" {names.comparable(typed)}"
    wanted = (text for text in fitting if start in f" {names.comparable(text)}")
    return list(dict.fromkeys(wanted))[: limits.CHOICES]


def odds(sight: Sight, seat: Id, roll: str) -> Message:
    """`roll` is the name of one of the seat's rolls, or a line."""
    state, listed = sight.gm.state if seat == GM else sight.players.state, rolls_of(sight, seat)
    with fenced():
        words = (tap_of(listed[roll], seat, {}, "") if roll in listed else Tap(roll)).words()
        line = parser_of(words)(state) if seat == GM else meaning_of(words, seat, state)
    if not isinstance(line, ParsedLine):
        raise Refusal("That is no roll.", _ODDS_HINT)
    return as_printed(_NARROW.text_of(odds_of(line, state, _ODDS_HINT).text(None)))


def sheets_for(sight: Sight, seat: Id) -> dict[str, Id]:
    state = sight.gm.state if seat == GM else sight.players.state
    return {name: who for who, name in seated(state).items()} | {state.game.say("{crew}"): CREW}


def sheet(sight: Sight, seat: Id, name: str) -> Message:
    listed = sheets_for(sight, seat)
    who = names.find(name, listed.items(), "sheet") if name else CREW if seat == GM else seat
    state = sight.gm.state if seat == GM else sight.players.state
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
