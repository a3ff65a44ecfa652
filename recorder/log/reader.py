"""Reading entries out of a store, starting from the best snapshot."""

from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256

import msgspec
from msgspec import Struct

from recorder.log.entries import Entry, Outline, Unreadable, codec_for, game_of
from recorder.log.rows import NO_HEAD, Head, Row, Snapshot, first_break
from recorder.log.store import Store
from recorder.story import Resolution
from rules.core.state import AnyState
from rules.core.story import FOLD_VERSION, fold
from rules.errors import Refusal

SNAPSHOT_EVERY = 32
_RECENT_SNAPSHOTS = 3
_SHORT_TAIL = 4 * SNAPSHOT_EVERY
"""A tail this short has its hashes checked whenever it is read."""
_BATCH = 500


class Tail(Struct):
    """A state that is settled, and every entry after it. None of them alters what it covers."""

    start: AnyState
    after: int
    entries: list[Entry]


class Log:
    """Use its methods inside one of the store's transactions."""

    def __init__(self, store: Store, game: str = "") -> None:
        self.store = store
        with store.reading():
            self.codec = codec_for(game or game_of(store.row(1)))
        self.game = self.codec.game
        self.broken_at: int | None = None
        """The first entry seen that fails its hash. Only `audit` reads them all."""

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
        """The number of the entry whose position in the story this one shares or follows."""
        entry = self.entry(number)
        while entry.op in ("insert", "amend"):
            entry = self.entry(entry.target)
        return entry.number

    def tail(self, through: int, *, before: int | None = None, session: int | None = None) -> Tail:
        """The shortest tail up to `through` that holds entry `before`, or all of `session`."""
        after, state = self._start(through, before, session)
        return Tail(state, after, self._read(after, through))

    def replay(self, through: int, *, cached: bool = True) -> tuple[int, AnyState]:
        """The snapshot that it started from, and the state just after entry `through`."""
        after, state = self._start(through, None if cached else 0, None)
        entries: Sequence[Outline]
        try:
            entries = self._outlines(after, through) if through - after > _SHORT_TAIL else []
        except (msgspec.DecodeError, UnicodeDecodeError):
            entries = []  # Reading them one by one will name the entry.
        return after, fold(state, Resolution(entries or self._read(after, through)).story)

    def whole(self, through: int) -> Tail:
        return self.tail(through, before=0)

    def cached_state(self, number: int) -> AnyState | None:
        """A snapshot's state, or None if it is stale or damaged: it is only a cache."""
        snapshot, row = self.store.snapshot(number), self.store.row(number)
        if snapshot.fold_version != FOLD_VERSION or row is None or row.hash != snapshot.entry_hash:
            return None
        if snapshot.checksum != checksum(str(snapshot.state).encode()):
            return None
        try:
            return self.game.blank_state().from_json(snapshot.state)
        except msgspec.DecodeError:
            return None

    def append(self, entry: Entry, previous: Head) -> Head:
        row = entry.to_row(previous.hash)
        self.store.append(row)
        if entry.alters < entry.number:
            self.store.drop_snapshots(entry.alters)
        return Head(row.number, row.hash)

    def save_snapshot(self, head: Head, state: AnyState) -> None:
        """Keep the latest few, and then one for each doubling of age."""
        text = state.to_json()
        self.store.save_snapshot(
            Snapshot(*head, FOLD_VERSION, state.session, checksum(text), text.decode())
        )
        older = [number for number, _ in self.store.snapshot_index()][_RECENT_SNAPSHOTS:]
        oldest_by_age = {(head.number - number).bit_length(): number for number in older}
        for number in set(older) - set(oldest_by_age.values()):
            self.store.drop_snapshots(number, number)

    def _start(self, through: int, before: int | None, session: int | None) -> tuple[int, AnyState]:
        """The latest snapshot that is early enough, and that no later entry reaches behind."""
        earliest = through + 1 if before is None else before
        for number, its_session in self.store.snapshot_index():
            if number >= earliest or (session is not None and its_session >= session - 1):
                continue
            earliest = min(earliest, self.store.earliest_altered(number, through))
            if number < earliest and (state := self.cached_state(number)):
                return number, state
        return 0, self.game.blank_state()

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


def checksum(state: bytes) -> str:
    return sha256(state).hexdigest()
