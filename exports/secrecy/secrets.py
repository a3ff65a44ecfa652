"""What is secret, from the GM's record."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from rules.core.base import Event, Id, Visibility
from rules.core.clocks import ClockChanged, ClockMade, ClockTicked
from rules.core.fields import FieldSet
from rules.core.prose import GM_NOTES, TextAdded
from rules.core.timeline import Beat, made_in

OPENNESS: dict[Visibility, int] = {"secret": 0, "name-only": 1, "public": 2}
_WRITES_TEXT = (FieldSet, TextAdded)


class Former(Struct, frozen=True):
    """A line that has been struck or amended. Others may have copied from it while it stood."""

    beat: Beat
    until: int
    """The latest entry that struck or amended it."""


class Record(Struct, frozen=True):
    """All that the GM has typed, from the campaign's first entry on."""

    timeline: Sequence[Beat]
    former: Sequence[Former] = ()


class Secrets(Struct, frozen=True):
    """The things that players do not know of, those known by name only, and the secret lines."""

    hidden: frozenset[Id] = frozenset()
    name_only: frozenset[Id] = frozenset()
    line_ids: frozenset[int] = frozenset()
    held_by: Mapping[Id, int | Id] = {}
    """For a thing that is hidden by something else: the secret line, or the secret owner."""

    def __or__(self, other: "Secrets") -> "Secrets":
        hidden = self.hidden | other.hidden
        name_only = (self.name_only | other.name_only) - hidden
        return Secrets(hidden, name_only, self.line_ids | other.line_ids)

    def visibility(self, thing: Id) -> Visibility:
        return (
            "secret"
            if thing in self.hidden
            else "name-only"
            if thing in self.name_only
            else "public"
        )

    def covering(self, event: Event) -> set[Id]:
        """The secrets that keep this event from the players, even in a public line."""
        if isinstance(event, ClockTicked) and event.clock in self.name_only:
            return {event.clock}
        if not self.hidden:
            return set()
        named = [*event.ids(), *((*event.path, event.value) if isinstance(event, FieldSet) else ())]
        return {Id(thing) for thing in named if isinstance(thing, str) and thing in self.hidden}


def is_gm_note(event: Event) -> bool:
    """Whether the event writes GM notes. Players never see those, so they are dropped first."""
    return isinstance(event, _WRITES_TEXT) and event.path == GM_NOTES.path


def without_gm_notes(beat: Beat) -> Beat:
    """The beat without its GM notes. Its story goes too, since it may continue the notes."""
    if not any(map(is_gm_note, beat.events)):
        return beat
    return replace(beat, events=tuple(e for e in beat.events if not is_gm_note(e)), note="")


@cache
def _may_set_visibility(kind: type[Event]) -> bool:
    """A cached check by type, which saves most events three slow `isinstance` tests."""
    return issubclass(kind, ClockChanged | FieldSet) or kind.makes is not Event.makes


def visibility_set_by(event: Event) -> tuple[Id, Visibility] | None:
    if not _may_set_visibility(type(event)):
        return None
    if isinstance(event, ClockMade | ClockChanged):
        return (event.clock, event.visibility) if event.visibility else None
    if isinstance(event, FieldSet):
        if event.path == ("secret",):
            return event.who, "secret" if event.value else "public"
    elif made := event.makes():
        return made[0], "secret" if getattr(event, "secret", False) else "public"
    return None


def visibilities_set_by(events: Iterable[Event]) -> dict[Id, Visibility]:
    return dict(filter(None, map(visibility_set_by, events)))


def secrets_in(timeline: Iterable[Beat], earlier: Secrets | None = None) -> Secrets:
    """What is secret at the timeline's end. It may go on from `earlier` secrets that it leaves be.

    A thing that is revealed is public from its beginning, and one that is hidden later is gone
    from the past too. A secret line can hide a thing, and can never reveal one.
    """
    seen: dict[Id, Visibility] = {}
    made_in_secret: dict[Id, int] = {}
    held_by: dict[Id, int | Id] = {}
    owners: dict[Id, Id] = {}
    line_ids = set()
    for beat in timeline:
        if beat.secret:
            line_ids.add(beat.line_id)
        if not (settings := visibilities_set_by(beat.events)):
            continue
        made = made_in([beat])
        for thing, visibility in settings.items():
            if beat.secret and thing in made:
                made_in_secret[thing] = beat.line_id
            if beat.secret and OPENNESS[visibility] > OPENNESS[seen.get(thing, "public")]:
                held_by[thing] = beat.line_id
                continue
            seen[thing] = visibility
            held_by.pop(thing, None)
            owners.pop(thing, None)
        owners.update(_owners(beat.events, made))
    earlier = earlier or Secrets()
    held_by = {**earlier.held_by, **held_by, **made_in_secret}
    hidden = {
        *earlier.hidden,
        *made_in_secret,
        *(thing for thing, visibility in seen.items() if visibility == "secret"),
    }
    for thing, owner in owners.items():
        if owner in hidden and thing not in hidden:
            hidden.add(thing)
            held_by[thing] = owner
    name_only = {thing for thing, visibility in seen.items() if visibility == "name-only"} - hidden
    lines = earlier.line_ids | line_ids
    return Secrets(frozenset(hidden), earlier.name_only | name_only, lines, held_by)


def secrets_since(record: Record) -> Secrets:
    """What a view of the past must hide: all that is secret now, or was when it was struck."""
    standing = {beat.line_id for beat in record.timeline}
    latest = {
        old.beat.line_id: old.beat for old in record.former if old.beat.line_id not in standing
    }
    gone = ever_hidden(record) - made_in(record.timeline)
    struck = frozenset(line_id for line_id, beat in latest.items() if beat.secret)
    return secrets_in(record.timeline) | Secrets(frozenset(gone), line_ids=struck)


def ever_hidden(record: Record) -> set[Id]:
    """The things that any version of any line has hidden."""
    beats = (*record.timeline, *(old.beat for old in record.former))
    settings = (visibilities_set_by(beat.events).items() for beat in beats)
    return {thing for items in settings for thing, visibility in items if visibility != "public"}


def _owners(events: Iterable[Event], made: set[Id]) -> Iterator[tuple[Id, Id]]:
    """Each new thing with its owner: a contact's character, or a clock's sheet."""
    for event in events if made else ():
        ids = list(event.ids())
        yield from ((thing, ids[0]) for thing in ids[1:] if thing in made)
