"""Reading entries out of a store, starting from the best snapshot."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence

import msgspec
from msgspec import Struct

from recorder.store import snapshots
from recorder.store.entries import Codec, Entry, Outline, Unreadable, codec_for, codec_of
from recorder.store.failures import TooNew
from recorder.store.resolution import Resolution
from recorder.store.rows import FIRST_LINK, NO_HEAD, Head, Row, Snapshot, first_break
from recorder.store.store import Store
from rules.core.engine import EngineRules
from rules.core.state import AnyState
from rules.core.timeline import fold
from rules.errors import Refusal
from rules.wording import count

SNAPSHOT_EVERY = 32
_RECENT_SNAPSHOTS = 3
_RECENT_STATES = 16
_SHORT_TAIL = 4 * SNAPSHOT_EVERY
"""A tail this short has its hashes checked whenever it is read."""
_BATCH = 500


class Tail(Struct):
    """A settled state, and every entry after it. None of the entries alters that state."""

    start: AnyState
    after: int
    entries: list[Entry]


class Log:
    """A store's entries. Any transaction fails if the file has an entry from a newer crewlog."""

    def __init__(self, store: Store, engine: str = "") -> None:
        self.store = store
        self.codec: Codec
        self.broken_at: int | None = None
        """The first entry seen that fails its hash. Only `audit` checks every entry."""
        self.newly_replaced = False
        """Whether the file was replaced since the GM's last line. Each line then clears this."""
        self._founding = ""
        self._recent: deque[tuple[Head, AnyState]] = deque(maxlen=_RECENT_STATES)
        if engine:
            self.codec = codec_for(engine)
        else:
            store.on_news = self._take_in
            store.head()

    @property
    def rules(self) -> EngineRules:
        """The campaign's rules, which can change if another campaign is copied over this one."""
        return self.codec.rules

    def check_known(self, after: int = 0, codec: Codec | None = None) -> None:
        """Raises TooNew for a whole entry with anything unknown. A damaged one is passed over."""
        codec = codec or self.codec
        with self.store.reading():
            for row in self.store.rows(after):
                if novelty := codec.novelty_in(row):
                    previous = self.store.row(row.number - 1)
                    if row.hash == row.expected_hash(previous.hash if previous else FIRST_LINK):
                        raise TooNew(f"Entry {row.number}", novelty)

    def row(self, number: int) -> Row:
        row = self.store.row(number)
        if row is None:
            last = self.store.head().number
            raise Refusal(f"There is no entry {number}.", f"They run from 1 to {last}: see `log`.")
        return row

    def entry(self, number: int) -> Entry:
        return next(self.decode([self.row(number)]))

    def decode(self, rows: Iterable[Row]) -> Iterator[Entry]:
        try:
            yield from map(self.codec.entry, rows)
        except Unreadable as error:
            previous = self.store.row(error.row.number - 1)
            raise error.diagnosed(previous.hash if previous else "") from None

    def anchor(self, number: int) -> int:
        """The number of the entry whose position in the timeline this one shares or follows."""
        entry = self.entry(number)
        while entry.op in ("insert", "amend"):
            entry = self.entry(entry.target)
        return entry.number

    def tail(self, through: int, *, before: int | None = None, session: int | None = None) -> Tail:
        """The shortest tail up to `through` that holds entry `before`, or all of `session`."""
        after, state = self._start(through, before, session)
        return Tail(state, after, self._read(after, through))

    def remember(self, head: Head, state: AnyState) -> None:
        """Keep a state in memory, since most lines that reach back go only a few entries."""
        self._recent.append((head, state))

    def shared_tail(self, through: int, before: int) -> Tail:
        """Like `tail`, but it may start from a remembered state, which must not be changed."""
        for head, state in reversed(self._recent):
            is_early = head.number < before and self.store.has(head)
            if is_early and head.number < self.store.earliest_altered(head.number, through):
                return Tail(state, head.number, self._read(head.number, through))
        return self.tail(through, before=before)

    def replay(self, through: int, *, cached: bool = True) -> tuple[int, AnyState]:
        """The snapshot that it started from, and the state just after entry `through`."""
        after, state = self._start(through, None if cached else 0, None)
        entries: Sequence[Outline]
        try:
            entries = self._outlines(after, through) if through - after > _SHORT_TAIL else []
        except (msgspec.DecodeError, UnicodeDecodeError):
            entries = []  # Reading them one by one will name the entry.
        return after, fold(state, Resolution(entries or self._read(after, through)).timeline)

    def whole(self, through: int) -> Tail:
        return self.tail(through, before=0)

    def cached_state(self, number: int) -> AnyState | None:
        """A snapshot's state, or None if it is stale or damaged: it is only a cache."""
        snapshot = self.store.snapshot(number)
        if snapshot.fold_version != snapshots.maker(self.rules.key) or not self._holds(snapshot):
            return None
        try:
            return self.rules.blank_state().from_json(snapshot.state)
        except msgspec.DecodeError:
            return None

    def append(self, entry: Entry, previous: Head) -> Head:
        row = entry.to_row(previous.hash)
        # If stored, it would look like a newer crewlog's entry.
        if novelty := self.codec.novelty_in(row):
            raise AssertionError(f"The rules made an entry with {novelty}.")
        self.store.append(row)
        if entry.alters < entry.number:
            self.store.drop_snapshots(entry.alters)
        return Head(row.number, row.hash)

    def save_snapshot(self, head: Head, state: AnyState) -> None:
        """Save a snapshot. Keep the latest few, and then one for each doubling of age."""
        self.store.save_snapshot(snapshots.snapshot_of(head, state))
        older = [number for number, _ in self.store.snapshot_index()][_RECENT_SNAPSHOTS:]
        oldest_by_age = {(head.number - number).bit_length(): number for number in older}
        for number in set(older) - set(oldest_by_age.values()):
            self.store.drop_snapshots(number, number)

    def drop_stray_snapshots(self) -> None:
        """Drop the snapshots of another history, which a copy over a commit can leave behind."""
        for number, _ in self.store.snapshot_index():
            if not self._holds(self.store.snapshot(number)):
                self.store.drop_snapshots(number, number)

    def _take_in(self, known: Head | None) -> None:
        """Check what has been written since `known`. If the file lacks that, start afresh."""
        if known and self.store.has(known):
            self.check_known(max(known.number, self._checked_through(self.rules)))
            return
        first = self.store.row(1)
        codec = codec_of(first)
        codec.game_rows = self.store.game_rows
        self.check_known(self._checked_through(codec.rules), codec)
        founding = first.hash if first else ""
        if known:
            self.store.database.notices.changed(self._replacement(known, founding))
            self.newly_replaced = True
        self.codec, self.broken_at, self._founding = codec, None, founding

    def _checked_through(self, rules: EngineRules) -> int:
        """The entry of this code's latest snapshot. Every entry up to it was already checked."""
        for number, _ in self.store.snapshot_index():
            snapshot = self.store.snapshot(number)
            if self._holds(snapshot):
                if snapshots.is_newer(snapshot, rules):
                    raise TooNew(str(self.store.path))
                if snapshot.fold_version == snapshots.maker(rules.key):
                    return number
        return 0

    def _holds(self, snapshot: Snapshot) -> bool:
        head = Head(snapshot.entry, snapshot.entry_hash)
        return self.store.has(head) and snapshots.is_whole(snapshot)

    def _replacement(self, known: Head, founding: str) -> str:
        last = self.store.head().number
        if founding != self._founding:
            what, loss = "another campaign", "Nothing recorded here is in it"
        elif last < known.number:
            what, loss = "a shorter copy", f"It lacks what was recorded up to #{known.number}"
        else:
            what, loss = "a different copy", f"Its #{known.number} is not the one recorded here"
        return (
            f"{self.store.path} has been replaced by {what}, of {count(last, 'entry', 'entries')}."
            f" {loss}. See `log`; `merge` looks for what is missing."
        )

    def _start(self, through: int, before: int | None, session: int | None) -> tuple[int, AnyState]:
        """The latest snapshot that is early enough, and that no later entry reaches behind."""
        earliest = through + 1 if before is None else before
        for number, its_session in self.store.snapshot_index():
            if number >= earliest or (session is not None and its_session >= session - 1):
                continue
            earliest = min(earliest, self.store.earliest_altered(number, through))
            if number < earliest and (state := self.cached_state(number)):
                return number, state
        return 0, self.rules.blank_state()

    def _outlines(self, after: int, through: int) -> list[Outline]:
        outlines: list[Outline] = []
        for start in range(after, through, _BATCH):
            outlines += self.codec.outlines(self.store.bodies(start, min(start + _BATCH, through)))
        return outlines

    def _read(self, after: int, through: int) -> list[Entry]:
        if through - after > _SHORT_TAIL:
            return list(self.decode(self.store.rows(after, through)))
        rows, previous = list(self.store.rows(after, through)), self.store.row(after)
        link = Head(after, previous.hash) if previous else NO_HEAD
        self.broken_at = first_break(rows, link) or self.broken_at
        return list(self.decode(rows))
