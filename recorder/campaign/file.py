"""One campaign file: its present state, its history, and recording a line of play."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Self

from exports.writing.output import check_writable, whole_file
from recorder.campaign.history import History
from recorder.campaign.parsed_line import LineParser, ParsedLine
from recorder.campaign.receipt import Receipt
from recorder.files.locating import check_is_no_backup
from recorder.store.acknowledged import Acknowledged
from recorder.store.entries import Entry, now, raw_intent
from recorder.store.failures import IGNORED_NOTICES, EntriesLost, Notices
from recorder.store.log import SNAPSHOT_EVERY, Log
from recorder.store.resolution import Resolution
from recorder.store.rows import NO_HEAD, Head, Row
from recorder.store.store import Store
from rules.core.engine import EngineRules
from rules.core.ruling import AnyRuling, Ruling
from rules.core.state import AnyState
from rules.core.timeline import copy_for, fold
from rules.dice import Cup, Roller


def roll_die(sides: int) -> int:
    """Roll one die, with the operating system's randomness."""
    from random import SystemRandom  # Imported late, since most lines have typed dice.

    return SystemRandom().randint(1, sides)


def _migrate(path: Path, notices: Notices) -> None:
    from recorder.store.migrations import migrate

    migrate(path, notices)


class CampaignFile:
    """An open campaign. Other programs may change or replace its file, so each call checks it."""

    def __init__(self, log: Log, roller: Roller = roll_die) -> None:
        self.log = log
        self.store = log.store
        self.roller = roller
        self.source: Path | None = None
        """The file that an unsaved campaign was made from. The saved file is no more readable."""
        self._head = NO_HEAD
        self._state = self.rules.blank_state()
        self._snapshot_at = 0
        self._overwritings = 0
        self._signature = ("", "")

    @classmethod
    def open(
        cls,
        path: Path | str,
        roller: Roller = roll_die,
        notices: Notices = IGNORED_NOTICES,
        *,
        migrates: bool = True,
    ) -> Self:
        """Without `migrates`, the file is only looked at, and no record is kept of it."""
        store = Store.open(Path(path), notices, _migrate if migrates else None)
        store.acknowledged = Acknowledged(Path(path)) if migrates else None
        try:
            return cls(Log(store), roller)
        except BaseException:
            store.close()
            raise

    @classmethod
    def unsaved(cls, path: Path | str, engine: str, roller: Roller = roll_die) -> Self:
        """An empty log in memory. Nothing is at `path` until `save`."""
        check_writable(Path(path), replace=False)
        check_is_no_backup(Path(path))
        return cls(Log(Store.in_memory(Path(path)), engine), roller)

    @property
    def path(self) -> Path:
        return self.store.path

    @property
    def rules(self) -> EngineRules:
        return self.log.rules

    def save(self) -> None:
        """Write an unsaved campaign to its path, whole or not at all, and close it."""
        with closing(self), self.store.reading():
            with whole_file(self.path, replace=False, source=self.source) as scratch:
                self.store.copy_to(scratch)
            self.store.acknowledged = record = Acknowledged(self.path)
            lacked = record.lacked_by(self.store)
            if lacked and lacked[0].number == 1:  # Keep what may be a deleted campaign's last copy.
                from recorder.store.backups import keep_rows

                keep_rows(self.path, lacked, "recorded")
            elif lacked:
                return  # Keep this campaign's record, which has entries that the file lacks.
            self.store.acknowledge()

    def close(self) -> None:
        self.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def present(self) -> tuple[int, AnyState]:
        """The latest entry's number, and the state after it. Do not change that state."""
        with self.store.reading():
            self._catch_up()
        return self._head.number, self._state

    @property
    def state(self) -> AnyState:
        return self.present()[1]

    @property
    def last_seen(self) -> tuple[Head, AnyState]:
        """The head and the state as of the last look. The file may have changed since."""
        return self._head, self._state

    def state_at(self, at: int | None = None, *, cached: bool = True) -> AnyState:
        """The state as it was shown just after an entry. Uncached, it is a full replay."""
        with self.store.reading():
            return self.log.replay(self._number(at), cached=cached)[1]

    def history(self, at: int | None = None) -> History:
        """The whole timeline, as it stood just after entry `at`, or as it stands."""
        with self.store.reading():
            history = History(self.rules, self.log.whole(self._number(at)))
            if at is None and self._head == self.store.head():
                history.state = self._state.copy()  # This spares a fold of the whole timeline.
            return history

    def recent_history(self, *, session: int | None = None, since: int | None = None) -> History:
        """The recent part of the timeline, back as far as a session or an entry."""
        with self.store.reading():
            return History(
                self.rules, self.log.tail(self.store.head().number, before=since, session=session)
            )

    @contextmanager
    def writing(self) -> Iterator[int]:
        """Hold the write lock. Gives the number that the next entry will have."""
        is_outermost = not self.store.database.in_transaction
        with self.store.writing():
            if is_outermost and (loss := self.loss()):
                raise loss
            self._catch_up()
            yield self._head.number + 1

    def loss(self) -> EntriesLost | None:
        """The problem to report if the file lacks entries that this machine has acknowledged."""
        with self.store.reading():
            record = self.store.acknowledged
            if not record or record.is_in(self.store):
                return None
            from recorder.campaign.losses import loss_of

            return loss_of(self.log, record)

    def rewrite(self, rows: Sequence[Row], after: AnyState) -> None:
        """Replace the log with `rows`, which lead to `after`. Call it within `store.writing`."""
        store = self.store
        same = bisect_left(rows, True, key=lambda row: not store.has(Head(row.number, row.hash)))
        store.replace_rows(rows[same:])
        store.drop_snapshots(min(row.alters for row in rows[same:]))
        self.log.drop_stray_snapshots()
        self.log.save_snapshot(store.head(), after)
        self._head, self._state, self._snapshot_at = store.head(), after, store.head().number

    def founding(self) -> str:
        """The first entry's hash, which tells this campaign from another at the same path."""
        with self.store.reading():
            return self.log.row(1).hash

    @contextmanager
    def signed(self, by: str, tap: str) -> Iterator[None]:
        """Mark entries appended in this block as a seat's. Entry describes `by` and `tap`."""
        self._signature = (by, tap)
        try:
            yield
        finally:
            self._signature = ("", "")

    def record(self, parse: LineParser, line: str = "", *, dry_run: bool = False) -> Receipt:
        """Decide a line against the present state, and append it. It is on disk on return."""
        with self.writing() as number:
            before = self._state
            parsed = parse(before)
            ruling = self.decide(parsed, before, number, Cup(parsed.dice, self.roller))
            entry = self.entry_for(parsed, ruling, number, line or parsed.said)
            # Only the GM opens a session, so a player's line stays between sessions.
            entry.between = (
                bool(self._signature[0]) and entry.opens_session and not before.session_open
            )
            start, timeline = before, [entry]
            if entry.alters != number:
                tail = self.log.shared_tail(number - 1, entry.alters)
                start, timeline = tail.start, Resolution([*tail.entries, entry]).timeline
            after = fold(copy_for(start, timeline), timeline)
            if not dry_run:
                self.append(entry, after)
        return Receipt(
            entry=entry,
            before=before,
            after=after,
            remarks=ruling.remarks,
            overruled=ruling.overruled,
            dry_run=dry_run,
        )

    def decide(self, parsed: ParsedLine, state: AnyState, line_id: int, cup: Cup) -> AnyRuling:
        ruling = Ruling(state, line_id, cup, forced=parsed.forced)
        ruling.decide(parsed.intent)
        cup.check_nothing_rerolled()
        return ruling

    def entry_for(self, parsed: ParsedLine, ruling: AnyRuling, number: int, line: str) -> Entry:
        entry = Entry(
            line_id=ruling.line_id,
            events=tuple(ruling.events),
            note=parsed.note,
            secret=parsed.secret,
            time=now(),
            number=number,
            line=line,
            said=parsed.said,
            forced=parsed.forced,
            intent=raw_intent(parsed.intent),
        )
        entry.alters = min(map(self.log.anchor, entry.reaches()), default=number)
        return entry

    def append(self, entry: Entry, after: AnyState) -> None:
        """Within `writing`: store an entry, with the state that it leads to."""
        entry.by, entry.tap = self._signature
        entry.origin, entry.was, entry.clashes = "", 0, ()  # It may copy a merged entry.
        head = self.log.append(entry, self._head)
        if entry.alters <= self._snapshot_at:
            self._snapshot_at = next((n for n, _ in self.store.snapshot_index()), 0)
        if head.number - self._snapshot_at >= SNAPSHOT_EVERY:
            self.log.save_snapshot(head, after)
            self._snapshot_at = head.number
        self._head, self._state = head, after
        self.log.remember(head, after)

    def rebuild_cache(self) -> None:
        with self.store.writing():
            self.store.drop_snapshots(0)
            self._load(self.store.head())
            self.log.save_snapshot(self._head, self._state)
            self._snapshot_at = self._head.number

    def raise_if_damaged(self) -> None:
        """Call this when the rules have raised an error: an edited row may be the cause."""
        with self.store.reading():
            self.store.check_chain()
            self.log.check_known()

    def _catch_up(self) -> None:
        # Comparing hashes also notices a write of our own that was rolled back.
        head, overwritings = self.store.head(), self.store.database.overwritings
        if head != self._head or overwritings != self._overwritings:
            self._load(head)
            self._overwritings = overwritings

    def _load(self, head: Head) -> None:
        self._snapshot_at, self._state = self.log.replay(head.number)
        self._head = head

    def _number(self, at: int | None) -> int:
        return self.store.head().number if at is None else self.log.row(at).number
