"""A campaign's past, read out of the file once, for whatever reports on it."""

from functools import cached_property
from typing import Self

from exports.edition import Edition
from exports.secrecy.secrets import Former, Record
from recorder.store.entries import Entry
from recorder.store.log import Tail
from recorder.store.resolution import Resolution
from rules.core.base import Id, Names
from rules.core.engine import EngineRules
from rules.core.renumbering import Renumbering, line_id_of
from rules.core.sessions import session_numbers
from rules.core.state import AnyState
from rules.core.timeline import fold, names_in
from rules.errors import Refusal


def record_of(resolution: Resolution[Entry]) -> Record:
    return Record(resolution.timeline, [Former(*version) for version in resolution.former()])


class History:
    """The story that the entries up to `entry` tell, from `start()` on."""

    def __init__(self, rules: EngineRules, tail: Tail) -> None:
        self.rules = rules
        self.resolution = Resolution(tail.entries)
        self.timeline: list[Entry] = self.resolution.timeline
        self.entry = tail.entries[-1].number if tail.entries else tail.after
        self._start = tail.start

    @classmethod
    def of(cls, rules: EngineRules, entries: list[Entry]) -> Self:
        """Of a whole log."""
        return cls(rules, Tail(rules.blank_state(), 0, entries))

    def start(self) -> AnyState:
        """A fresh copy of the state before the story, to fold or walk from."""
        return self._start.copy()

    @cached_property
    def state(self) -> AnyState:
        return fold(self.start(), self.timeline)

    @cached_property
    def record(self) -> Record:
        """What secrecy works from. The history must be a whole one."""
        return record_of(self.resolution)

    @cached_property
    def names(self) -> Names:
        names = self._start.names()
        names.update(names_in(self.timeline, self.state))
        return names

    @cached_property
    def sessions(self) -> list[int]:
        """The session of each line of the story."""
        return list(session_numbers(self._start, self.timeline))

    @cached_property
    def sessions_of_entries(self) -> dict[int, int]:
        """By number. A struck line or a correction goes with the standing line before it."""
        standing = dict(zip((line.line_id for line in self.timeline), self.sessions, strict=True))
        found, session = {}, self.sessions[0] if self.sessions else 0
        for entry in self.resolution.in_timeline_order():
            session = found[entry.number] = standing.get(entry.number, session)
        return found

    def maker_of(self, thing: Id) -> Entry:
        """The history must be a whole one."""
        return self.resolution.entries[line_id_of(thing) - 1]

    def first_id(self, thing: Id) -> Id:
        """The id that it had in the copy where it was made."""
        line_id = line_id_of(thing)
        return (
            Renumbering({line_id: self.maker_of(thing).was or line_id}).id(thing)
            if line_id
            else thing
        )

    def check_session(self, session: int) -> None:
        if not 1 <= session <= self.state.session:
            last = self.state.session
            hint = f"They run from 1 to {last}." if last else "`session start` opens the first."
            raise Refusal(f"There is no session {session}.", hint)

    def through_session(self, session: int) -> list[Entry]:
        """The story up to the end of a session, as it now stands corrected."""
        self.check_session(session)
        pairs = zip(self.timeline, self.sessions, strict=True)
        return [entry for entry, its_session in pairs if its_session <= session]


def edition_of(history: History, *, gm: bool = False, now: History | None = None) -> Edition:
    """`now` is the present, when the history stops at an earlier entry."""
    if gm:
        return Edition.for_gm(history.rules, history.record, history.entry)
    return Edition.for_players(
        history.rules, history.record, history.entry, now.record if now else None
    )
