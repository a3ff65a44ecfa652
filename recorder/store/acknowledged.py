"""This machine's own record of the entries that it has acknowledged at a campaign's path.

It is the whole log as of the last line recorded here, so what a stale copy lacks can be merged
back from it. Play never depends on it: where it cannot be written, nothing is kept.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from recorder.files.private import PrivateFile
from recorder.store.comparing import Rows, identity, lacked_by, shared_start
from recorder.store.failures import Damaged, code_of
from recorder.store.let_go import held_by, replaced_files
from recorder.store.rows import NO_HEAD, Head, Row, first_break

SETTINGS = ["PRAGMA synchronous = NORMAL"]
_WAIT_SECONDS = 5.0
_COLUMNS = ", ".join(Row._fields)
_TABLE = f"CREATE TABLE IF NOT EXISTS entry ({_COLUMNS.replace(',', ' INTEGER PRIMARY KEY,', 1)})"
_BROKEN = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class _Kept:
    """The rows of an open record. A record that cannot be read gives no rows."""

    def __init__(self, connection: sqlite3.Connection, path: Path) -> None:
        self.connection = connection
        self.path = path

    def head(self) -> Head:
        found = self._fetch("ORDER BY number DESC LIMIT 1")
        return Head(found[0].number, found[0].hash) if found else NO_HEAD

    def row(self, number: int) -> Row | None:
        return next(iter(self._fetch(f"WHERE number = {number:d}")), None)

    def rows(self, after: int = 0) -> Iterator[Row]:
        return iter(self._fetch(f"WHERE number > {after:d} ORDER BY number"))

    def _fetch(self, which: str) -> list[Row]:
        with _passing_over_faults(self.path):
            sql = f"SELECT {_COLUMNS} FROM entry {which}"
            return list(map(Row._make, self.connection.execute(sql)))
        return []


class Acknowledged:
    """This machine's record. Use it within a campaign's transaction, whose lock is taken first."""

    def __init__(self, campaign: Path) -> None:
        self._campaign = campaign.absolute()
        self._locked: _Kept | None = None

    @property
    def path(self) -> Path | None:
        """The record's path. It is not cached, since a link may be pointed at another campaign."""
        return PrivateFile(self._campaign, "entries").path

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Write to the record. Exit after the campaign's commit, so the record is never ahead."""
        if self._locked:
            yield
            return
        with self._opened(writes=True) as self._locked:
            try:
                yield
                if self._locked:
                    with _passing_over_faults(self._locked.path):
                        self._locked.connection.commit()
            finally:
                self._locked = None

    def rows(self) -> list[Row]:
        with self._opened() as kept:
            return list(kept.rows()) if kept else []

    def lacked_by(self, log: Rows) -> list[Row]:
        """The recorded rows that the log lacks. Empty if all of them were let go on purpose."""
        with self._opened() as kept:
            lacked = lacked_by(log, kept) if kept else []
        if not lacked:
            return []
        # A `restore` on another machine leaves what it set aside in the synced backup folder.
        known = self._known_restores().read()
        let_go = held_by(p for p in replaced_files(self._campaign) if p.name not in known)
        return [] if let_go.issuperset(map(identity, lacked)) else lacked

    def is_in(self, log: Rows) -> bool:
        """Whether the log has all of the record's rows, unchanged. This is quick."""
        with self._opened() as kept:
            head = kept.head() if kept else NO_HEAD
        return head == NO_HEAD or _goes_through(log, head)

    def moved_in(self, log: Rows) -> dict[int, int]:
        """The log's new number for each recorded entry that has been renumbered."""
        with self._opened() as kept:
            if not kept:
                return {}
            start = shared_start(log, kept)
            numbers = {identity(row): row.number for row in log.rows(start)}
            pairs = ((row.number, numbers.get(identity(row))) for row in kept.rows(start))
            return {old: new for old, new in pairs if new and new != old}

    def follow(self, log: Rows, since: Head = NO_HEAD) -> None:
        """Within `writing`: make the record match the log.

        `since` is the head before this write.
        """
        if not (kept := self._locked):
            return
        is_in_step = since.number and kept.head() == since and _goes_through(log, since)
        start = since.number if is_in_step else shared_start(log, kept)
        rows, last = list(log.rows(start)), kept.row(start)
        # A copy over a file in use can mix two histories, so check the chain before acknowledging.
        if last and (broken := first_break(rows, Head(start, last.hash))):
            raise Damaged(f"Entry {broken} is missing, or not as it was written.", broken)
        with _passing_over_faults(kept.path):
            kept.connection.execute("DELETE FROM entry WHERE number > ?", (start,))
            kept.connection.executemany("INSERT INTO entry VALUES (?, ?, ?, ?, ?, ?, ?)", rows)
        if not is_in_step and self._campaign not in recorded_in(self._campaign.parent):
            PrivateFile(self._campaign.parent, "campaigns").append(self._campaign.name)
        if not is_in_step and (names := [path.name for path in replaced_files(self._campaign)]):
            self._known_restores().replace(names)

    def _known_restores(self) -> PrivateFile:
        """The restores from before the record's last change, which cannot explain a later loss."""
        return PrivateFile(self._campaign, "restores")

    @contextmanager
    def _opened(self, *, writes: bool = False) -> Iterator[_Kept | None]:
        if self._locked or not (path := self.path) or not (writes or os.access(path, os.F_OK)):
            yield self._locked
        elif connection := _connected(path, writes) or _connected(path, writes):
            with closing(connection):
                yield _Kept(connection, path)
        else:
            yield None


def recorded_in(folder: Path) -> list[Path]:
    """The campaigns in a folder that this machine has a record of, even if their files are gone."""
    paths = (folder / name for name in dict.fromkeys(PrivateFile(folder, "campaigns").read()))
    return [path for path in paths if (record := Acknowledged(path).path) and record.exists()]


def _goes_through(log: Rows, head: Head) -> bool:
    row = log.row(head.number)
    return row is not None and row.hash == head.hash


def _connected(path: Path, writes: bool) -> sqlite3.Connection | None:
    """Open the record, or return None. A broken one is deleted, so a second try can succeed."""
    connection = None
    with _passing_over_faults(path):
        if not os.access(path, os.F_OK):
            path.parent.mkdir(0o700, parents=True, exist_ok=True)
            path.touch(0o600)
        connection = sqlite3.connect(path, timeout=_WAIT_SECONDS, isolation_level=None)
        for statement in (*SETTINGS, "BEGIN IMMEDIATE", _TABLE) if writes else ("BEGIN",):
            connection.execute(statement)
        return connection
    if connection:
        connection.close()
    return None


@contextmanager
def _passing_over_faults(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError:
        pass
    except sqlite3.Error as error:
        if code_of(error) in _BROKEN:
            with suppress(OSError):
                path.unlink()
