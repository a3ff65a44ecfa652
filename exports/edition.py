"""The timeline as one reader may know it. Every view is made from an edition."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Self

from msgspec.structs import replace

from exports.secrecy.players import PlayersTimeline
from exports.secrecy.reveals import Reveals, reveals_in
from exports.secrecy.secrets import Record, Secrets, secrets_in, secrets_since
from rules.core.base import Event, Names
from rules.core.clocks import ClockChanged
from rules.core.engine import EngineRules
from rules.core.naming import TieRenamed, new_name_in
from rules.core.sessions import session_numbers
from rules.core.state import AnyState
from rules.core.timeline import Beat, fold, fold_events, names_in


class Edition:
    """A whole timeline, with `entry` as the number of the log's last entry.

    `secrets` is what the GM's edition marks as secret: its `line_ids` are all the lines that the
    players do not see. The players' edition has none left to mark.
    """

    def __init__(
        self,
        rules: EngineRules,
        timeline: Sequence[Beat],
        entry: int,
        secrets: Secrets | None = None,
    ) -> None:
        self.rules = rules
        self.timeline = timeline
        self.entry = entry
        self.gm = secrets is not None
        self.secrets = secrets or Secrets()
        self.partly_seen: frozenset[int] = frozenset()
        """In the GM's edition, the ids of the public lines that the players see only in part."""
        self._records: tuple[Record, ...] = ()
        self._kept_from_them, self._cut_for_them = Secrets(), frozenset[int]()

    @classmethod
    def for_players(
        cls, rules: EngineRules, record: Record, entry: int, now: Record | None = None
    ) -> Self:
        """The players' edition. For a past moment, pass `now` so that later hiding applies too."""
        secrets = secrets_in(record.timeline)
        players = PlayersTimeline(rules, record, secrets | secrets_since(now) if now else secrets)
        return cls.of(players, secrets, entry)

    @classmethod
    def of(
        cls, players: PlayersTimeline, secrets: Secrets, entry: int, earlier: Self | None = None
    ) -> Self:
        """The players' edition. If their timeline was resumed, `earlier` is the edition before."""
        beats = players.beats
        edition = cls(players.rules, [*earlier.timeline, *beats] if earlier else beats, entry)
        edition.state = players.state
        edition._kept_from_them = replace(secrets, line_ids=frozenset(players.unseen))
        edition._cut_for_them = players.partly_seen
        edition._records = (*(earlier._records if earlier else ()), players.record)
        if earlier:
            edition.names = names_in(beats, players.state, earlier.names)
            edition.sessions = [*earlier.sessions, *session_numbers(earlier.state, beats)]
        return edition

    @classmethod
    def for_gm(cls, rules: EngineRules, record: Record, entry: int) -> Self:
        return cls.for_players(rules, record, entry).with_its_secrets(record.timeline)

    def with_its_secrets(self, timeline: Sequence[Beat]) -> Self:
        """The GM's edition of the timeline that this players' edition was made from."""
        edition = type(self)(self.rules, timeline, self.entry, self._kept_from_them)
        edition.partly_seen = self._cut_for_them
        return edition

    @cached_property
    def state(self) -> AnyState:
        return fold(self.rules.blank_state(), self.timeline)

    @cached_property
    def names(self) -> Names:
        return names_in(self.timeline, self.state)

    @cached_property
    def sessions(self) -> list[int]:
        """The session of each beat."""
        return list(session_numbers(self.rules.blank_state(), self.timeline))

    @cached_property
    def reveals(self) -> Reveals:
        """When the players learned of each former secret. The GM has known them all along."""
        known = {*(beat.line_id for beat in self.timeline), *self.names}
        return {what: number for what, number in reveals_in(self._records).items() if what in known}

    def through_session(self, session: int) -> "Edition":
        """This edition cut at the end of a session. Everything keeps its latest name."""
        timeline = [
            b for b, its in zip(self.timeline, self.sessions, strict=True) if its <= session
        ]
        cut = Edition(self.rules, timeline, timeline[-1].line_id, self.secrets if self.gm else None)
        cut.reveals = {what: n for what, n in self.reveals.items() if n <= cut.entry}
        rename_as_in(cut.state, self.timeline[len(timeline) :])
        return cut


def rename_as_in(state: AnyState, later: Iterable[Beat]) -> None:
    """Give everything in the state the name that these lines leave it with."""
    fold_events(state, state.line_id, list(_renamings(e for beat in later for e in beat.events)))


def _renamings(events: Iterable[Event]) -> Iterator[Event]:
    for event in events:
        if isinstance(event, ClockChanged) and event.name:
            yield ClockChanged(event.clock, name=event.name)
        elif new_name_in(event) or isinstance(event, TieRenamed):
            yield event
