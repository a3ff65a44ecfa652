"""A campaign's past, read out of the file once, for whatever reports on it."""

from functools import cached_property

from exports.secrecy.secrets import Former, Record
from recorder.store.entries import Entry
from recorder.store.log import Tail
from recorder.store.resolution import Resolution
from rules.core.base import Names
from rules.core.engine import EngineRules
from rules.core.sessions import session_numbers
from rules.core.state import AnyState
from rules.core.story import fold, names_in
from rules.errors import Refusal


def record_of(resolution: Resolution[Entry]) -> Record:
    return Record(resolution.story, [Former(*version) for version in resolution.former()])


class History:
    """The story that the entries up to `entry` tell, from `start()` on."""

    def __init__(self, rules: EngineRules, tail: Tail) -> None:
        self.rules = rules
        self.resolution = Resolution(tail.entries)
        self.story: list[Entry] = self.resolution.story
        self.entry = tail.entries[-1].number if tail.entries else tail.after
        self._start = tail.start

    def start(self) -> AnyState:
        """A fresh copy of the state before the story, to fold or walk from."""
        return self._start.copy()

    @cached_property
    def state(self) -> AnyState:
        return fold(self.start(), self.story)

    @cached_property
    def record(self) -> Record:
        """What secrecy works from. The history must be a whole one."""
        return record_of(self.resolution)

    @cached_property
    def names(self) -> Names:
        names = self._start.names()
        names.update(names_in(self.story, self.state))
        return names

    @cached_property
    def sessions(self) -> list[int]:
        """The session of each line of the story."""
        return list(session_numbers(self._start, self.story))

    def check_session(self, session: int) -> None:
        if not 1 <= session <= self.state.session:
            last = self.state.session
            hint = f"They run from 1 to {last}." if last else "`session start` opens the first."
            raise Refusal(f"There is no session {session}.", hint)

    def through_session(self, session: int) -> list[Entry]:
        """The story up to the end of a session, as it now stands corrected."""
        self.check_session(session)
        pairs = zip(self.story, self.sessions, strict=True)
        return [entry for entry, its_session in pairs if its_session <= session]
