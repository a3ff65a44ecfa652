"""The timeline without its secrets.

A secret line is left out, and so are GM notes. A public line is checked, event by event,
against the state that the players' own timeline has reached, and loses whatever:

- names a secret thing, or ticks a clock that they know by name only;
- refers to a hidden thing by its name, as a friend or a scene's title does;
- has text or working that came off a secret part of a sheet.

A line that loses its headline also loses all that followed from the headline. A line that answers
one which the players did not see is lost whole.
"""

from collections.abc import Sequence
from functools import cache, partial
from typing import get_args, get_origin

from msgspec import Struct, structs

from exports.secrecy.checkpoints import AnyCheckpoint, Checkpoint
from exports.secrecy.former_names import without_secret_names
from exports.secrecy.hidden_names import HiddenNames
from exports.secrecy.secrets import (
    Record,
    Secrets,
    ever_hidden,
    secrets_in,
    visibility_set_by,
    without_gm_notes,
)
from exports.secrecy.texts import plain_words, text_of
from exports.secrecy.words import SecretWords
from rules.core.base import CREW, HOUSE, Event, Id
from rules.core.campaign import CampaignCreated
from rules.core.clocks import ClockChanged, ClockMade, ClockTicked
from rules.core.engine import EngineRules
from rules.core.fields import SheetEvent
from rules.core.game_loading import GameLoaded
from rules.core.rolls import Roll, Thrown
from rules.core.sessions import SessionEnded, SessionStarted
from rules.core.state import AnyState
from rules.core.timeline import Beat, copy_for, names_in, walk
from rules.errors import Missing

Reason = Id | int | tuple[str]
"""Why something is kept back: a secret thing, the id of an unseen line, or a secret text."""


class PlayersTimeline:
    """Plain beats, with no line as typed, and the state that they fold into.

    Its sessions have the same numbers as the GM's. A name-only clock is in its fold with
    `visibility == "name-only"`, no ticks and a size that means nothing: draw only its name.
    """

    def __init__(
        self,
        rules: EngineRules,
        record: Record,
        secrets: Secrets,
        watch: int = 0,
        earlier: AnyCheckpoint | None = None,
    ) -> None:
        """Given a checkpoint that `can_resume`, the record and `beats` are only what follows it."""
        self.rules, self.is_resumed = rules, earlier is not None
        self._earlier = start = earlier or Checkpoint(state=rules.blank_state())
        self.record, self._own_secrets = record, secrets
        self.unseen = set(start.unseen)
        """The ids of the lines of which the players see nothing."""
        self.kept_back: dict[int, list[Reason]] = {}
        """For each public line that has lost anything, why."""
        self.watched = start.state
        """The players' state just before the line whose id is `watch`."""
        self.hidden_names = HiddenNames(record, secrets, start.names)
        self._secrets = secrets = secrets | Secrets(self.hidden_names.contacts)
        standing = {beat.line_id for beat in record.timeline} if record.former else set()
        last = {
            old.beat.line_id: old.beat for old in record.former if old.beat.line_id not in standing
        }
        self._struck_secrets = start.struck_secrets | {at for at, b in last.items() if b.secret}
        self._words = SecretWords(record, secrets.line_ids, start.words)
        self._latest_roll = dict(start.latest_rolls)
        public = (beat for beat in record.timeline if beat.line_id not in secrets.line_ids)
        self._names = names_in(public if secrets.name_only else (), rules.blank_state())
        self._is_plain = start.is_plain and (
            secrets == Secrets() and not (self._words.touched or self._struck_secrets)
        )
        self._beat = Beat(line_id=0, events=())
        self.state: AnyState = start.state

        timeline = without_secret_names(record.timeline, secrets)
        # `walk` yields each beat before it folds it, so it folds only the events that we leave in.
        beats = [
            Beat(
                line_id=b.line_id,
                events=b.events,
                time=b.time,
                revision=b.revision,
                between=b.between,
            )
            for b in timeline
        ]
        seen: list[Beat] = []
        for beat, state in walk(copy_for(start.state, beats), beats):
            self.state = state
            if beat:
                self._beat = without_gm_notes(timeline[len(seen)])
                if beat.line_id == watch:
                    self.watched = (
                        state.copy() if beats[len(seen) + 1 :] else copy_for(state, [beat])
                    )
                beat.events, beat.note = self._line()
                seen.append(beat)
        self.beats = [beat for beat in beats if beat.events]
        unseen = (beat for beat in timeline if beat.line_id in self.unseen)
        settling = ((e, b.line_id) for b in unseen for e in b.events if settles_a_wait(type(e)))
        self._unsettled, self._settling = self.state, (*start.settling, *settling)
        if self._settling:
            self.state = self.state.copy_beside(self.state, ())
        for event, line_id in self._settling:
            event.settle_unseen(self.state, line_id)

    def checkpoint(self) -> AnyCheckpoint:
        return Checkpoint(
            state=self._unsettled,
            settling=self._settling,
            secrets=self._own_secrets,
            ever_hidden=self._earlier.ever_hidden | ever_hidden(self.record),
            names=self.hidden_names.so_far(),
            words=self._words.so_far(),
            latest_rolls=self._latest_roll,
            unseen=frozenset(self.unseen),
            partly_seen=self.partly_seen,
            struck_secrets=self._struck_secrets,
            words_read=self._earlier.words_read.union(
                *(plain_words(text_of(b)) for b in self.beats)
            ),
            is_plain=self._is_plain,
        )

    @property
    def partly_seen(self) -> frozenset[int]:
        """The ids of the public lines that have lost anything."""
        return self._earlier.partly_seen.union(self.kept_back)

    def _line(self) -> tuple[Sequence[Event], str]:
        beat, secrets = self._beat, self._secrets
        if not beat.events:
            self.unseen.add(beat.line_id)
            return (), ""
        if self._is_plain and not any(map(visibility_set_by, beat.events)):
            return beat.events, beat.note
        secret = beat.line_id in secrets.line_ids
        shown = [None for _ in beat.events] if secret else self._public_events()
        for event, left in zip(beat.events, shown, strict=True):
            if left is None:
                self._words.add(event, beat.line_id)
            if isinstance(event, Roll) and event.who:
                self._latest_roll[event.who] = beat.line_id
        if not any(shown):
            self.unseen.add(beat.line_id)
            return self._stand_ins(), ""
        return list(filter(None, shown)), beat.note if self._keeps_its_story(shown) else ""

    def _public_events(self) -> list[Event | None]:
        """Each event as the players see it, or None."""
        headline, *others = self._beat.events
        answered = {line_id for event in self._beat.events if (line_id := self._answered(event))}
        if unseen := sorted(answered & self.unseen or answered & self._struck_secrets):
            self._keep_back(*unseen)
            return [None for _ in self._beat.events]
        shown = [self._as_shown(event) for event in others]
        summed_up = headline.among(list(filter(None, shown)), self._secrets.hidden)
        if summed_up != headline:
            self._keep_back(*self._secrets.covering(headline))
        first = summed_up and self._as_shown(summed_up)
        pairs = list(zip(others, shown, strict=True))
        lost_tick = any(isinstance(event, ClockTicked) and left is None for event, left in pairs)
        if first and not (lost_tick and headline.serves_its_clock):
            return [first, *shown]
        return [None, *(left if _stands_without(headline, e) else None for e, left in pairs)]

    def _answered(self, event: Event) -> int | None:
        if event.following() == "own roll":
            return event.answers() or self._latest_roll.get(next(event.ids()))
        return event.answers()

    def _as_shown(self, event: Event) -> Event | None:
        named = self.hidden_names.named_by(event, self._beat)
        reasons: list[Reason] = [*sorted(named or self._secrets.covering(event))]
        reasons = reasons or [(t,) for t in self._words.copied_by(event, self._beat, self.state)]
        if reasons:
            self._keep_back(*reasons)
            return None
        if isinstance(event, Thrown):
            try:
                return self._throw_as_shown(event)
            except Missing:  # One copy struck a character who played on in another.
                return None
        if isinstance(event, ClockMade | ClockChanged):
            return self._clock_as_shown(event)
        if (setting := visibility_set_by(event)) and setting[1] == "secret":
            # The thing has been revealed since, and so is public from its beginning.
            return structs.replace(event, secret=False) if event.makes() else None
        for name in _inner_event_fields(type(event)):
            inner = filter(None, map(self._as_shown, getattr(event, name)))
            event = structs.replace(event, **{name: tuple(inner)})
        return event

    def _throw_as_shown(self, throw: Thrown) -> Thrown:
        parties, touched = throw.parties(), self._words.touched
        self._keep_back(*sorted(parties & self._secrets.hidden))
        is_apart = touched.isdisjoint((*parties, CREW, HOUSE))
        if not touched or (is_apart and not throw.draws_on_any_sheet()):
            return throw
        is_secret = partial(
            self._words.is_secret,
            beat=self._beat,
            state=self.state,
            owner=throw.who,
            anyones=throw.who is None,
        )
        known, left_out = throw.as_known(self.state, is_secret)
        self._keep_back(*((text,) for text in left_out))
        return known

    def _clock_as_shown(self, event: ClockMade | ClockChanged) -> Event | None:
        if event.clock in self._secrets.name_only:
            # The GM may have renamed it before showing its name, so only the last name is shown.
            if isinstance(event, ClockMade):
                return ClockMade(event.clock, self._names[event.clock], 1, "name-only")
            if event.size:
                self._keep_back(event.clock)
            named = event.visibility == "name-only"
            return ClockChanged(event.clock, visibility="name-only") if named else None
        if isinstance(event, ClockMade):
            return structs.replace(event, visibility="public")
        shown = event if event.visibility == "public" else structs.replace(event, visibility=None)
        return None if shown == ClockChanged(event.clock) else shown

    def _keeps_its_story(self, shown: Sequence[Event | None]) -> bool:
        """Whether to show the story.

        It may mention what was kept back, so a partly hidden line keeps its story only if it is
        someone's own roll.
        """
        headline = self._beat.events[0]
        setting = visibility_set_by(headline)
        if setting and setting[1] == "secret" and setting[0] in self._secrets.name_only:
            return False
        return all(shown) or (isinstance(shown[0], Thrown) and shown[0].who is not None)

    def _stand_ins(self) -> list[Event]:
        """What must be left of an unseen line, for the sessions to keep their numbers."""
        for event in self._beat.events:
            if isinstance(event, SessionEnded | CampaignCreated | GameLoaded):
                return [event]
            if isinstance(event, SessionStarted) or (
                event.opens_session and not (self.state.session_open or self._beat.between)
            ):
                return [SessionStarted()]
        return []

    def _keep_back(self, *reasons: Reason) -> None:
        if reasons:
            known = self.kept_back.get(self._beat.line_id, [])
            self.kept_back[self._beat.line_id] = list(dict.fromkeys([*known, *reasons]))


class Stretch(Struct, frozen=True):
    """The lines after a checkpoint. With no checkpoint, they are the whole log."""

    rules: EngineRules
    record: Record
    earlier: AnyCheckpoint | None = None

    @property
    def secrets(self) -> Secrets:
        return secrets_in(self.record.timeline, self.earlier.secrets if self.earlier else None)

    def players(self, watch: int = 0) -> PlayersTimeline:
        """The players' timeline. Its `beats` are only those of this stretch."""
        return PlayersTimeline(self.rules, self.record, self.secrets, watch, self.earlier)


@cache
def settles_a_wait(kind: type[Event]) -> bool:
    return kind.settle_unseen is not Event.settle_unseen


def _stands_without(headline: Event, event: Event) -> bool:
    """Whether an event can be shown without its headline.

    That is so in a list, such as an import or XP for several people, where no event follows from
    the first.
    """
    if headline.only_counts or type(event) is type(headline):
        return not getattr(event, "cause", "")
    return isinstance(headline, SheetEvent) or headline.makes() is not None


@cache
def _inner_event_fields(kind: type[Event]) -> tuple[str, ...]:
    def holds_events(hint: object) -> bool:
        if get_origin(hint) is None:
            return isinstance(hint, type) and issubclass(hint, Event)
        return any(map(holds_events, get_args(hint)))

    return tuple(field.name for field in structs.fields(kind) if holds_events(field.type))
