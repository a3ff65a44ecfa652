"""A campaign's past, read out of the file once, and the GM's or the players' edition of it."""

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
from rules.core.timeline import copy_for, fold, names_in
from rules.errors import Refusal


def record_of(resolution: Resolution[Entry]) -> Record:
    return Record(resolution.timeline, [Former(*version) for version in resolution.former()])


class History:
    """The timeline of the entries up to `entry`, which starts from the state `start()`."""

    def __init__(self, rules: EngineRules, tail: Tail) -> None:
        self.rules = rules
        self.entries = tail.entries
        self.entry = tail.entries[-1].number if tail.entries else tail.after
        self._start = tail.start

    @classmethod
    def of(cls, rules: EngineRules, entries: list[Entry]) -> Self:
        """The history of a whole log."""
        return cls(rules, Tail(rules.blank_state(), 0, entries))

    def followed_by(self, later: Resolution[Entry]) -> Self:
        """This history with more entries, none of which corrects one of its own."""
        lines = later.timeline
        whole = type(self)(self.rules, Tail(self._start, 0, [*self.entries, *later.entries]))
        whole.timeline = [*self.timeline, *lines]
        whole.state = fold(copy_for(self.state, lines), lines)
        whole.names = names_in(lines, whole.state, self.names)
        whole.sessions = [*self.sessions, *session_numbers(self.state, lines)]
        return whole

    @cached_property
    def resolution(self) -> Resolution[Entry]:
        return Resolution(self.entries)

    @cached_property
    def timeline(self) -> list[Entry]:
        return self.resolution.timeline

    def start(self) -> AnyState:
        """A fresh copy of the state before the timeline, to fold or walk from."""
        return self._start.copy()

    @cached_property
    def state(self) -> AnyState:
        return fold(self.start(), self.timeline)

    @cached_property
    def record(self) -> Record:
        """The GM's record, from which the players' timeline is made. It needs a whole history."""
        return record_of(self.resolution)

    @cached_property
    def names(self) -> Names:
        return names_in(self.timeline, self.state, self._start.names())

    @cached_property
    def sessions(self) -> list[int]:
        """The session of each line of the timeline."""
        return list(session_numbers(self._start, self.timeline))

    @cached_property
    def sessions_of_entries(self) -> dict[int, int]:
        """Each entry's session, by the entry's number.

        A struck line or a correction goes with the standing line before it.
        """
        standing = dict(zip((line.line_id for line in self.timeline), self.sessions, strict=True))
        found, session = {}, self.sessions[0] if self.sessions else 0
        for entry in self.resolution.in_timeline_order():
            session = found[entry.number] = standing.get(entry.number, session)
        return found

    def maker_of(self, thing: Id) -> Entry:
        """The entry that made a thing. It needs a whole history."""
        return self.entries[line_id_of(thing) - 1]

    def first_id(self, thing: Id) -> Id:
        """The id that a thing had in the copy where it was made, before any merge."""
        line_id = line_id_of(thing)
        return (
            Renumbering({line_id: self.maker_of(thing).was or line_id}).id(thing)
            if line_id
            else thing
        )

    def session_to_tell(self, session: int | None = None) -> int:
        """The session that was asked for, or else the latest. One that is not there is refused."""
        if not self.state.session:
            raise Refusal("There is no session to tell of yet.", "`session start` opens the first.")
        number = self.state.session if session is None else session
        self.check_session(number)
        return number

    def check_session(self, session: int) -> None:
        if not 1 <= session <= self.state.session:
            last = self.state.session
            hint = f"They run from 1 to {last}." if last else "`session start` opens the first."
            raise Refusal(f"There is no session {session}.", hint)

    def through_session(self, session: int) -> list[Entry]:
        """The timeline up to the end of a session, as it now stands corrected."""
        self.check_session(session)
        pairs = zip(self.timeline, self.sessions, strict=True)
        return [entry for entry, its_session in pairs if its_session <= session]


def edition_of(history: History, *, gm: bool = False, now: History | None = None) -> Edition:
    """The GM's or the players' edition. If `history` stops early, `now` is the present one."""
    if gm:
        return Edition.for_gm(history.rules, history.record, history.entry)
    return Edition.for_players(
        history.rules, history.record, history.entry, now.record if now else None
    )
