"""Carrying out what a seat sends.

A player's line is read, checked and answered from the players' timeline. Only the recording sees
the GM's timeline, and a refusal there says nothing of its cause.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256

from msgspec import Struct

from exports.edition import Edition
from recorder.answers.entries import QuotedLine, Recorded, SessionMark
from recorder.answers.seats import AlreadyRecorded
from recorder.app.execute import execute
from recorder.app.following import Follower, Sight
from recorder.app.outcome import Actor, Outcome
from recorder.app.seats.keys import GM, seated
from recorder.app.seats.permissions import (
    check_command,
    check_taking_back,
    permitted,
)
from recorder.app.seats.reading import meaning_of
from recorder.app.seats.views import is_still_asked
from recorder.campaign.corrections import Corrector
from recorder.campaign.parsed_line import ParsedLine, rehearse
from recorder.campaign.receipt import Receipt
from recorder.campaign.telling import told
from recorder.files.fence import fenced
from recorder.imports.pictures import portrait_from
from recorder.language.reading import Reading
from recorder.language.words import Word, as_line, from_shell, in_quotes, words_of
from recorder.store.failures import EntriesLost
from rules.core.base import Event, Id
from rules.core.changes import clock_changes, sheet_changes
from rules.core.making import MakeSheet
from rules.core.portraits import SetPortrait
from rules.core.rolls import Roll, Thrown, throws_in
from rules.core.ruling import Ruling
from rules.core.state import AnyState
from rules.dice import Cup
from rules.errors import Forbidden, NotUnderstood, Problem, Refusal

ID_DIGITS = 24
_LINE_DIGITS = 8
_BLANK = "{}"
_SENTENCE_END = re.compile(r"(?<=\.) ")


class Stale(Refusal):
    """Raised for a tap that answers a question which has changed since the page showed it."""


class IdInUse(Problem):
    """Raised for a tap that reuses an earlier tap's id for a different line."""


class Tap(Struct, frozen=True):
    line: str
    id: str = ""
    """The page's id for this tap, which is the same for every retry."""
    values: tuple[str, ...] = ()
    """Free text, for each word of the line that ends in {}. It needs no quotes."""
    about: str = ""
    """The question that the tap answers, as the page showed it. The question must still be open."""

    def words(self) -> list[Word]:
        values = list(self.values)

        def filled(word: Word) -> Word:
            if not (values and word.text.endswith(_BLANK)) or word.quoted:
                return word
            # The added space makes `from_shell` keep any quotes in the value.
            start, (value,) = word.text.removesuffix(_BLANK), from_shell([f"{values.pop(0)} "])
            text = "\n".join(" ".join(part.split()) for part in value.text.strip().splitlines())
            return Word(start + text, not start, start + in_quotes(text))

        return list(map(filled, words_of(self.line)))


class Upload(Struct, frozen=True):
    """A portrait, already made small."""

    image: bytes
    id: str = ""


def uploaded(picture: bytes, id: str) -> Upload:
    """Shrink an uploaded picture. This is slow, so it is done without touching the campaign."""
    return Upload(portrait_from(picture, "That file"), id)


def mark_of(seat: Id, tap: Tap | Upload, founding: str) -> str:
    """What an entry keeps of a tap: a digest of the seat's own id for it, and of its line."""
    if not tap.id:
        return ""
    sent = tap.image if isinstance(tap, Upload) else repr((tap.line, tap.values)).encode()
    return digest_of_id(seat, tap.id, founding) + sha256(sent).hexdigest()[:_LINE_DIGITS]


def digest_of_id(seat: Id, id: str, founding: str) -> str:
    return sha256(f"{founding} {seat} {id}".encode()).hexdigest()[:ID_DIGITS]


def check_is_a_retry(earlier: str, mark: str) -> None:
    """Raise unless two marks with the same id are for the same line.

    An entry of revision 3 has no digest of its line, so its mark is only a prefix.
    """
    if not mark.startswith(earlier):
        raise IdInUse("That id has been used for another line.", "Give each line its own.")


def carry_out(follower: Follower, seat: Id, tap: Tap | Upload, mark: str = "") -> Outcome:
    """Carry out a tap. A refusal is returned as the outcome's problem. `mark` is from `mark_of`."""
    try:
        follower.look()  # Do most of the reading before the write lock is taken.
        with fenced(), follower.handle.blaming_damage():
            if seat == GM and isinstance(tap, Tap):
                return _for_the_gm(follower, tap, mark)
            return _for_a_player(follower, seat, tap, mark)
    except Problem as problem:
        if seat != GM and isinstance(problem, EntriesLost):
            return Outcome(problem=Problem("Nothing can be recorded just now.", "Ask the GM."))
        if seat != GM:
            problem.hint = " ".join(filter(_is_for_a_player, _SENTENCE_END.split(problem.hint)))
        return Outcome(problem=problem)


def _is_for_a_player(text: str) -> bool:
    """Whether a hint suits a player. One that gives a line or a flag to type is for the GM."""
    return "`" not in text and "--" not in text


def repeated(follower: Follower, mark: str) -> Outcome | None:
    """The outcome for a tap that is recorded already. The mark may be only its id's digest."""
    campaign = follower.handle.file
    with campaign.store.reading():
        if number := mark and campaign.store.entry_of_tap(mark[:ID_DIGITS]):
            entry = campaign.log.entry(number)
            check_is_a_retry(entry.tap[: len(mark)], mark)
            return Outcome([AlreadyRecorded(number)], entry)
    return None


def _check_still_open(sight: Sight, seat: Id, tap: Tap) -> None:
    if tap.about and not is_still_asked(sight, seat, tap.about):
        raise Stale("That has changed since your page showed it.", "Look again, and tap anew.")


def _for_the_gm(follower: Follower, tap: Tap, mark: str) -> Outcome:
    """Carry out a GM's tap.

    Locking is left to `execute`, since the line may only read, or may end with a backup.
    """
    if earlier := repeated(follower, mark):
        return earlier
    _check_still_open(follower.look(), GM, tap)
    campaign = follower.handle.file

    def check(command: str) -> None:
        check_command(campaign.state.game, command, is_gm=True)

    with campaign.signed("", mark):
        return execute(follower.handle, tap.words(), Actor("seat", check_command=check))


def _for_a_player(follower: Follower, who: Id, tap: Tap | Upload, mark: str) -> Outcome:
    campaign = follower.handle.file
    with campaign.writing(), campaign.signed(who, mark):
        if earlier := repeated(follower, mark):
            return earlier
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
            meaning, said = meaning_of(words := tap.words(), who, known), as_line(words)
        if isinstance(meaning, Reading):
            receipt, line = _take_back(follower, who, meaning, said), None
        else:
            receipt, line = _record(follower, who, meaning, known, said), meaning
    report = _as_the_players_see(receipt, line, sight.players, follower.look().players)
    return Outcome([report], receipt.entry, changed_campaign=True)


def _take_back(follower: Follower, who: Id, undo: Reading, said: str) -> Receipt:
    campaign, values = follower.handle.file, dict(undo.values)
    number = values.pop("number", None)
    if undo.name != "undo" or any(values.values()):
        raise Forbidden("That is the GM's.", "Ask the GM.")
    return Corrector(campaign, said).undo(check_taking_back(follower.look(), number, who).number)


def _record(follower: Follower, who: Id, line: ParsedLine, known: AnyState, said: str) -> Receipt:
    campaign = follower.handle.file
    way_out = "Leave the dice to crewlog, or ask the GM." if line.dice else "Ask the GM."
    unexplained = Refusal("That cannot be recorded from a seat just now.", way_out)
    try:
        # A secret may have closed the list or used up the offer that the player still sees.
        if not isinstance(line.intent, MakeSheet):  # The guide's choices are those that they see.
            permitted(line, who, campaign.state)
        if _what_it_answers(line, known) != _what_it_answers(line, campaign.state):
            raise unexplained
        return campaign.record(lambda state: line, said)
    except (NotUnderstood, Refusal, Forbidden):
        raise unexplained from None


def _what_it_answers(line: ParsedLine, state: AnyState) -> object:
    """The entries that a line answers in `state`, with its pick, for comparing two states.

    The pick is included because a secret may have changed the list of choices.
    """
    if not (waiting := line.intent.answered(state)):
        return None
    headline, *others = rehearse(line.intent, state, line.dice).events
    named = [line_id for event in others if (line_id := event.answers())]
    return waiting, named, None if isinstance(headline, Thrown) else headline


def _as_the_players_see(
    receipt: Receipt, line: ParsedLine | None, before: Edition, after: Edition
) -> Recorded:
    entry, old, new = receipt.entry, before.state, after.state
    beats = (beat for beat in reversed(after.timeline) if beat.line_id == entry.line_id)
    private_note = entry.events if line and line.secret else ()
    events = next((beat.events for beat in beats), private_note)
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
        remarks=_remarks(line, old, entry.line_id, events) if line else (),
        removed=() if line else tuple(QuotedLine(e.line_id, e.said) for e in receipt.removed),
    )


def _remarks(
    line: ParsedLine, known: AnyState, line_id: int, events: Sequence[Event]
) -> tuple[str, ...]:
    """The rules' remarks on a player's line, worked out from the players' state.

    Remarks on a name-only clock are dropped, since its size in that state means nothing.
    """
    if line.secret or not events:
        return ("Only the GM sees it.",) if line.secret else ()
    unsized = tuple(f"{c.name} " for c in known.clocks.values() if c.visibility != "public")
    ruling = Ruling(known, line_id, Cup({}, kept=throws_in(events)), forced=True)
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
