"""The one place where secrets are taken out of the story.

Whatever players see is folded from `players_story`, and named from that fold alone. Nothing
further on has a secret to keep.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import get_args, get_origin

from msgspec import Struct, structs

from rules.core.base import Event, Id, ReachBack
from rules.core.campaign import CampaignCreated
from rules.core.clocks import ClockChanged, ClockMade, ClockTicked
from rules.core.fields import FieldSet
from rules.core.sessions import SessionEnded, SessionStarted
from rules.core.state import AnyState, Visibility
from rules.core.story import Beat


class Secrets(Struct, frozen=True):
    """The things that players do not know of, and the clocks that they know by name only."""

    hidden: frozenset[Id] = frozenset()
    name_only: frozenset[Id] = frozenset()

    def __or__(self, other: "Secrets") -> "Secrets":
        hidden = self.hidden | other.hidden
        return Secrets(hidden, (self.name_only | other.name_only) - hidden)

    def cover(self, event: Event) -> bool:
        """Whether the event is kept from the players, even in a public entry."""
        if isinstance(event, ClockTicked) and event.clock in self.name_only:
            return True
        return not self.hidden.isdisjoint(event.ids())


def secrets_in(story: Iterable[Beat], end: AnyState) -> Secrets:
    """What is secret at the end of the GM's story, whose fold is `end`.

    A thing that is revealed is public from its beginning, and one that is hidden later is gone
    from the past too. A closed clock stays as it last was.
    """
    sheets = {who for who, sheet in end.sheets().items() if sheet.secret}
    made_in_secret: set[Id] = set()
    clocks: dict[Id, Visibility] = {}
    for beat in story:
        for event in beat.events:
            if isinstance(event, ClockMade | ClockChanged) and event.visibility:
                clocks[event.clock] = event.visibility
            made = event.makes()
            if made and beat.secret:
                made_in_secret.add(made[0])
            elif made and _made_for(sheets, made[0], beat):
                clocks[made[0]] = "secret"
    hidden = sheets | made_in_secret | {key for key, seen in clocks.items() if seen == "secret"}
    name_only = {key for key, seen in clocks.items() if seen == "name-only"}
    return Secrets(frozenset(hidden), frozenset(name_only - hidden))


def players_story(story: Iterable[Beat], secrets: Secrets) -> list[Beat]:
    """The whole story as the players know it: plain beats, with no line as typed.

    Its sessions have the same numbers as the GM's. A name-only clock is in its fold with
    `visibility == "name-only"`, no ticks and a size that means nothing: draw only its name.
    """
    public: list[Beat] = []
    unseen: set[int] = set()
    is_open = False
    for beat in story:
        kept: list[Event] = []
        headline_kept = False
        for index, event in enumerate(beat.events):
            shown = None if beat.secret else _as_shown(event, secrets, unseen)
            headline_kept |= index == 0 and shown is not None
            if shown := shown or _stand_in(event, is_open):
                kept.append(shown)
            if isinstance(event, SessionStarted | SessionEnded) or event.opens_session:
                is_open = not isinstance(event, SessionEnded)
        if not headline_kept:
            unseen.add(beat.place)
        if kept:
            note = beat.note if headline_kept else ""
            public.append(Beat(place=beat.place, events=kept, note=note, time=beat.time))
    return public


def _made_for(owners: set[Id], thing: Id, beat: Beat) -> bool:
    """As a contact is made for a character, or a clock for a faction."""
    named = (set(event.ids()) for event in beat.events if owners)
    return any(thing in ids and not owners.isdisjoint(ids) for ids in named)


def _stand_in(event: Event, session_is_open: bool) -> Event | None:
    """What must be left of a secret event, for the sessions to keep their numbers."""
    if isinstance(event, SessionStarted) or (event.opens_session and not session_is_open):
        return SessionStarted()
    return event if isinstance(event, SessionEnded | CampaignCreated) else None


def _as_shown(event: Event, secrets: Secrets, unseen: set[int]) -> Event | None:
    if secrets.cover(event) or (isinstance(event, ReachBack) and event.on in unseen):
        return None
    if isinstance(event, ClockMade | ClockChanged):
        return _clock_as_shown(event, event.clock in secrets.name_only)
    if isinstance(event, FieldSet):
        hides = event.path == ("secret",) and event.value
        return None if hides or not secrets.hidden.isdisjoint(event.path) else event
    if getattr(event, "secret", False):  # It was made in secret, and has been revealed since.
        return structs.replace(event, secret=False)
    for name in _inner_event_fields(type(event)):
        inner: Sequence[Event] = getattr(event, name)
        event = structs.replace(event, **{name: tuple(e for e in inner if not secrets.cover(e))})
    return event


def _clock_as_shown(event: ClockMade | ClockChanged, name_only: bool) -> Event | None:
    seen: Visibility = "name-only" if name_only else "public"
    if isinstance(event, ClockMade):
        return ClockMade(event.clock, event.name, 1 if name_only else event.size, seen)
    size = None if name_only else event.size
    shown = ClockChanged(event.clock, event.name, size, seen if event.visibility == seen else None)
    return None if shown == ClockChanged(event.clock) else shown


@cache
def _inner_event_fields(kind: type[Event]) -> tuple[str, ...]:
    def holds_events(hint: object) -> bool:
        if get_origin(hint) is None:
            return isinstance(hint, type) and issubclass(hint, Event)
        return any(map(holds_events, get_args(hint)))

    return tuple(field.name for field in structs.fields(kind) if holds_events(field.type))
