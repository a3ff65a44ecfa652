"""Carrying out what a seat sends.

A player's line is read, checked and answered by the players' own story. Only the recording sees
the GM's, and a refusal there says nothing of its cause.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256

from msgspec import Struct
from msgspec.structs import replace

from exports.edition import Edition
from recorder.app.commands_table import PARSER
from recorder.app.execute import execute
from recorder.app.following import Follower, Sight
from recorder.app.help import is_for_help
from recorder.app.offers import add_offers
from recorder.app.outcome import Outcome
from recorder.app.recorded import QuotedLine, Recorded, SessionMark
from recorder.app.reports import AlreadyRecorded
from recorder.app.request import Actor
from recorder.app.seats.keys import GM, seated
from recorder.app.seats.permissions import (
    check_command,
    check_is_open,
    check_taking_back,
    permitted,
)
from recorder.app.seats.views import open_questions
from recorder.campaign.corrections import Corrector
from recorder.campaign.parsed_line import ParsedLine
from recorder.campaign.receipt import Receipt
from recorder.campaign.rehearsal import refusal_of
from recorder.campaign.telling import told
from recorder.files.fence import fenced
from recorder.imports.pictures import portrait_from
from recorder.language.intents import parsed_line
from recorder.language.reading import Reading
from recorder.language.words import Word, as_line, from_shell, in_quotes, words_of
from rules.core.base import Event, Id
from rules.core.changes import clock_changes, sheet_changes
from rules.core.portraits import SetPortrait
from rules.core.rolls import Roll, throws_in
from rules.core.ruling import Ruling
from rules.core.state import AnyState
from rules.dice import Cup
from rules.errors import Forbidden, NotUnderstood, Problem, Refusal

_BLANK = "{}"
_SENTENCE_END = re.compile(r"(?<=\.) ")


class Stale(Refusal):
    """A tap answers a question that is no longer open as the page had it."""


class Tap(Struct, frozen=True):
    line: str
    id: str = ""
    """The same for every retry."""
    values: tuple[str, ...] = ()
    """Free text, for each word of the line that ends in {}. It needs no quotes."""
    about: str = ""
    """The question that it answers, as the page had it. That must still be open."""

    def words(self) -> list[Word]:
        values = list(self.values)

        def filled(word: Word) -> Word:
            if not (values and word.text.endswith(_BLANK)) or word.quoted:
                return word
            # With a space after it, a word keeps any quotes of its own.
            start, (value,) = word.text.removesuffix(_BLANK), from_shell([f"{values.pop(0)} "])
            text = " ".join(value.text.split())
            return Word(start + text, not start, start + in_quotes(text))

        return list(map(filled, words_of(self.line)))


class Upload(Struct, frozen=True):
    """A portrait, already made small."""

    image: bytes
    id: str = ""


def uploaded(picture: bytes, id: str) -> Upload:
    """It is slow, and touches no campaign."""
    return Upload(portrait_from(picture, "That file"), id)


def mark_of(seat: Id, id: str, founding: str) -> str:
    """What an entry keeps of a tap's id. Two seats can use the same id."""
    return sha256(f"{founding} {seat} {id}".encode()).hexdigest()[:24] if id else ""


def carry_out(follower: Follower, seat: Id, tap: Tap | Upload, mark: str = "") -> Outcome:
    """As `execute`: a refusal is the outcome's problem. `mark` is from `mark_of`."""
    try:
        follower.look()  # Most of the reading is then done before the lock is taken.
        with fenced(), follower.handle.blaming_damage():
            if seat == GM and isinstance(tap, Tap):
                return _for_the_gm(follower, tap, mark)
            return _for_a_player(follower, seat, tap, mark)
    except Problem as problem:
        if seat != GM:
            problem.hint = " ".join(filter(_is_for_a_player, _SENTENCE_END.split(problem.hint)))
        return Outcome(problem=problem)


def _is_for_a_player(text: str) -> bool:
    """What gives a line or a flag to type is for the GM."""
    return "`" not in text and "--" not in text


def _repeated(follower: Follower, mark: str) -> Outcome | None:
    campaign = follower.handle.file
    with campaign.store.reading():
        if number := mark and campaign.store.entry_of_tap(mark):
            return Outcome([AlreadyRecorded(number)], campaign.log.entry(number))
    return None


def _check_still_open(sight: Sight, seat: Id, tap: Tap) -> None:
    if tap.about and tap.about not in open_questions(sight, seat):
        raise Stale("That has changed since your page showed it.", "Look again, and tap anew.")


def _for_the_gm(follower: Follower, tap: Tap, mark: str) -> Outcome:
    """A line may only read, or end in a backup, so the lock is left to `execute`."""
    if repeated := _repeated(follower, mark):
        return repeated
    _check_still_open(follower.look(), GM, tap)
    campaign = follower.handle.file

    def check(command: str) -> None:
        check_command(campaign.state.game, command, is_gm=True)

    with campaign.signed("", mark):
        return execute(follower.handle, tap.words(), Actor("seat", check_command=check))


def _for_a_player(follower: Follower, who: Id, tap: Tap | Upload, mark: str) -> Outcome:
    campaign = follower.handle.file
    with campaign.writing(), campaign.signed(who, mark):
        if repeated := _repeated(follower, mark):
            return repeated
        sight = follower.look()
        known = sight.players.state
        if who not in seated(known):
            raise Forbidden("This seat is gone.", "Ask the GM.")
        if isinstance(tap, Upload):
            said = "a portrait, from their seat"
            meaning: ParsedLine | Reading = ParsedLine(
                intent=SetPortrait(who, tap.image), said=said
            )
        else:
            _check_still_open(sight, who, tap)
            meaning, said = _meaning(words := tap.words(), who, known), as_line(words)
        if isinstance(meaning, Reading):
            receipt, line = _take_back(follower, who, meaning, said), None
        else:
            receipt, line = _record(follower, who, meaning, known, said), meaning
    report = _as_the_players_see(receipt, line, sight.players, follower.look().players)
    return Outcome([report], receipt.entry, changed_campaign=True)


def _meaning(words: Sequence[Word], who: Id, known: AnyState) -> ParsedLine | Reading:
    """A line of play that the players' story takes from this seat; or the reading of an undo."""
    try:
        return _checked(words, who, known)
    except (NotUnderstood, Refusal) as problem:
        add_offers(problem, words, known, check=lambda offer: _checked(offer, who, known))
        raise


def _checked(words: Sequence[Word], who: Id, known: AnyState) -> ParsedLine | Reading:
    if is_for_help(words):
        raise Forbidden("`help` is the GM's.", "Ask the GM.")
    best = PARSER.best(words, lambda: known)
    if best.is_understood or best.scan.has_its_verb:
        check_command(known.game, best.scan.name, is_gm=False)
    check_is_open(best.scan.words, best.reading)
    if best.problem:
        raise best.problem
    assert best.reading
    if not best.reading.is_play:
        return best.reading
    line = parsed_line(best.reading, known, as_line(words))
    line = replace(line, intent=permitted(line, who, known))
    if problem := refusal_of(line, known):
        raise problem
    return line


def _take_back(follower: Follower, who: Id, undo: Reading, said: str) -> Receipt:
    campaign, values = follower.handle.file, dict(undo.values)
    number = values.pop("number", None)
    if undo.name != "undo" or any(values.values()):
        raise Forbidden("That is the GM's.", "Ask the GM.")
    latest = campaign.present()[0]
    check_taking_back(campaign.log.entry(latest), number, who)
    return Corrector(campaign, said).undo(latest)


def _record(follower: Follower, who: Id, line: ParsedLine, known: AnyState, said: str) -> Receipt:
    campaign = follower.handle.file
    way_out = "Leave the dice to crewlog, or ask the GM." if line.dice else "Ask the GM."
    unexplained = Refusal("That cannot be recorded from a seat just now.", way_out)
    try:
        # A secret may have closed the list or used up the offer that the player still sees.
        permitted(line, who, campaign.state)
        if any(
            step.answered(known) != step.answered(campaign.state) for step in line.intent.parts()
        ):
            raise unexplained
        return campaign.record(lambda state: line, said)
    except (NotUnderstood, Refusal, Forbidden):
        raise unexplained from None


def _as_the_players_see(
    receipt: Receipt, line: ParsedLine | None, before: Edition, after: Edition
) -> Recorded:
    entry, old, new = receipt.entry, before.state, after.state
    beats = (beat for beat in reversed(after.story) if beat.place == entry.place)
    events = next((beat.events for beat in beats), ())
    sessions = [SessionMark(state.session, state.session_open) for state in (old, new)]
    return Recorded(
        number=entry.number,
        op=entry.op,
        target=entry.target,
        said=entry.said,
        told=told(events, after.names),
        sessions=None if sessions[0] == sessions[1] else (sessions[0], sessions[1]),
        changes=tuple(sheet_changes(old, new)),
        clock_changes=tuple(clock_changes(old, new)),
        remarks=_remarks(line, old, entry.place, events) if line and events else (),
        removed=() if line else tuple(QuotedLine(e.place, e.said) for e in receipt.removed),
    )


def _remarks(
    line: ParsedLine, known: AnyState, place: int, events: Sequence[Event]
) -> tuple[str, ...]:
    """By the players' own state, in which a name-only clock has a size that means nothing."""
    unsized = tuple(f"{c.name} " for c in known.clocks.values() if c.visibility != "public")
    ruling = Ruling(known, place, Cup({}, kept=throws_in(events)), forced=True)
    with suppress(Problem):
        ruling.decide(line.intent)
        if _outcomes(ruling.events) == _outcomes(events):
            return tuple(
                text
                for text in ruling.remarks
                if _is_for_a_player(text) and not text.startswith(unsized)
            )
    return ()


def _outcomes(events: Sequence[Event]) -> list[str]:
    return [event.outcome for event in events if isinstance(event, Roll)]
