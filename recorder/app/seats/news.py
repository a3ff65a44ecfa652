"""What a seat must be told: what others' moves have done to it, and players' private notes."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from exports.edition import Edition
from recorder.language.controls import Row
from recorder.store.entries import Entry
from rules.core.base import Event, Id, Names
from rules.core.clocks import ClockTicked
from rules.core.rolls import Roll
from rules.core.sessions import Noted
from rules.core.timeline import Beat, revised
from rules.wording import capital

_LOOKS_BACK = 40
_STORIES_BACK = 400
_MOST_NOTES = 8


def done_to(players: Edition, who: Id) -> Iterator[Row]:
    """What other characters' moves have done to `who`, with the latest first.

    Each is listed until `who` rolls again or the scene ends.
    """
    timeline, names = players.timeline[-_LOOKS_BACK:], players.names
    for index, events in reversed(list(enumerate(revised(timeline)))):
        if not events:
            continue
        headline, doer = events[0], next(events[0].ids(), None)
        if headline.cuts_the_scene or (isinstance(headline, Roll) and doer == who):
            return
        is_a_move = isinstance(headline, Roll) or headline.following() == "own roll"
        effects = [event.tell(names) for event in events[1:] if _falls_on(event, who)]
        if is_a_move and doer and doer != who and any(effects):
            told = "; ".join(text.removeprefix(f"{names[who]} · ") for text in effects if text)
            why = _why(headline, timeline[:index], names)
            yield Row(f"{names[doer]}’s doing: {told}. {why}")


def with_stories(rows: Iterable[Row], edition: Edition) -> Iterator[Row]:
    """Name each complication by its story, or else by its clock, and not only by its grade."""
    for row in rows:
        recent = reversed(edition.timeline[-_STORIES_BACK:]) if row.story_first else ()
        beat = next((beat for beat in recent if beat.line_id == row.line_id), None)
        ticks = (one for one in beat.events if isinstance(one, ClockTicked)) if beat else ()
        story = beat and (beat.note or next((edition.names[one.clock] for one in ticks), ""))
        if story:
            titled = [replace(one, title=f"{one.label}: {story}") for one in row.controls]
            row = replace(row, label=capital(story), detail=row.label, controls=titled)
        yield row


def _falls_on(event: Event, who: Id) -> bool:
    return not isinstance(event, Roll) and next(event.ids(), None) == who


def _why(headline: Event, earlier: Sequence[Beat], names: Names) -> str:
    """The cause of an effect: a roll and its result, or a pick after the roll that gave it."""
    if isinstance(headline, Roll):
        return f"{headline.tell(names)}: {headline.verdict()}."
    rolls = (beat.events[0] for beat in reversed(earlier) if isinstance(beat.events[0], Roll))
    roll = next((one for one in rolls if next(one.ids(), None) == next(headline.ids())), None)
    return f"{_why(roll, (), names) if roll else ''} {headline.tell(names)}.".lstrip()


def private_notes(timeline: Sequence[Entry], sessions: Sequence[int], names: Names) -> list[Row]:
    """The players' private notes to the GM in the last two sessions, with the latest first."""
    rows: list[Row] = []
    for entry, session in zip(reversed(timeline), reversed(sessions), strict=True):
        if session < sessions[-1] - 1 or len(rows) == _MOST_NOTES:
            break
        if entry.by and entry.secret and isinstance(note := entry.events[0], Noted):
            rows.append(Row(f"{names[Id(entry.by)]}, in private: {note.text}", is_secret=True))
    return rows
