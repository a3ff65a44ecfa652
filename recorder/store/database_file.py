"""Transactions on a file that other programs may lock, overwrite, replace or delete.

The file's format and tables are checked as a transaction begins.

SQLite trusts its cached pages while the file's change counter is the same, and two copies of a
campaign often have the same counter. So no page is kept from one transaction to the next. The
connection itself is kept, since a new one would cost a tenth of a line's time, but only while the
path leads to the same file with the same tables. On Windows it is not kept, because no program can
replace, rename or delete a file there while SQLite has it open.
"""

import os
import sqlite3
import stat
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from recorder.files.locating import check_is_no_backup, is_a_backup
from recorder.store import rows
from recorder.store.database import Database, sqlite_uri
from recorder.store.failures import (
    SALVAGE,
    UNUSABLE_FILE_ERRORS,
    Damaged,
    NoFile,
    NotACampaign,
    Notices,
    Overwritten,
    TooNew,
    explained,
    is_busy,
    read_only,
)
from recorder.store.rows import Row, Snapshot
from recorder.store.stamps import Stamp, same_file, same_identity, stamp_of
from rules.errors import Problem

SETTLE_SECONDS = 1.0
"""How long a file that was sound may be missing, empty or short, as it is during a copy."""
_QUIET_SECONDS = 0.2
_TURN_SECONDS = 0.05
"""SQLite waits no longer than this at a time, because Ctrl-C cannot interrupt it."""
_IF_MOVED = "If it was moved or renamed, start crewlog again on it. `restore` lists its backups."
_MOST_TRIES = 1000
_USUAL_PAGE_SIZE = 4096
_SETTINGS = (
    "PRAGMA trusted_schema = OFF",
    "PRAGMA synchronous = EXTRA",
    "PRAGMA fullfsync = ON",
    # A long `run` then leaves the file as it is until its commit.
    "PRAGMA cache_spill = OFF",
)

T = TypeVar("T")
Migrate = Callable[[Path, Notices], None]
"""Brings a file of an older format up to date. Without one, such a file is read as it is."""


COLUMNS: dict[str, tuple[str, ...]] = {"entry": Row._fields, "snapshot": Snapshot._fields}
TRIGGERS = ("entry_is_never_updated", "entry_is_never_deleted", "entry_takes_the_next_number")


def check_schema(connection: sqlite3.Connection, path: Path) -> None:
    """Check the tables. A missing column means damage, and an extra name means a newer crewlog."""
    novelties = []
    for table, ours in COLUMNS.items():
        found = [column[1] for column in connection.execute(f"PRAGMA table_info({table})")]
        if not set(ours) <= set(found):
            raise Damaged(f"{path} is damaged (its list of tables is garbled).")
        novelties += [f'a column "{name}"' for name in found if name not in ours]
    listed = dict(connection.execute("SELECT name, type FROM sqlite_schema").fetchall())
    for name, kind in listed.items():
        # SQLite adds tables of its own, as when a database browser runs ANALYZE.
        if name not in (*COLUMNS, *TRIGGERS) and not str(name).startswith("sqlite_"):
            novelties.append(f'a new {kind}, "{name}"')
    if novelties:
        raise TooNew(str(path), novelties[0])


class DatabaseFile(Database):
    """A database on disk. Each transaction uses the file that is at the path when it begins."""

    def __init__(self, path: Path, notices: Notices, migrate: Migrate | None = None) -> None:
        super().__init__(path, notices)
        self.settings = list(_SETTINGS)
        self._is_a_backup = is_a_backup(path)
        self._migrate = None if self._is_a_backup else migrate
        self._address = str(self._location)
        self._journal = ""
        self._opened: Stamp | None = None
        self._begun: Stamp | None = None
        self._layout: object = None
        self._was_sound = False
        self._is_locked = False

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep every other program out, across several transactions."""
        target = Path(os.path.realpath(self._address))
        if not (os.access(target, os.W_OK) and os.access(target.parent, os.W_OK)):
            raise read_only(self.path)  # SQLite would take no lock, and say nothing.
        try:
            self._is_locked = True
            with self.transaction(writes=True):
                self.connection.execute("PRAGMA locking_mode = EXCLUSIVE")
            try:
                self._patiently(lambda: self.connection.executescript("BEGIN EXCLUSIVE; COMMIT"))
                yield
            except sqlite3.Error as error:
                raise explained(error, self.path) from None
        finally:
            self._is_locked = False
            self.close()

    def _let_go(self) -> None:
        if sys.platform == "win32" and not self._is_locked:
            self.close()

    def _connect(self) -> sqlite3.Connection:
        self._opened, self._layout = stamp_of(self._address), None
        target = Path(os.path.realpath(self._address))
        self._journal = f"{target}-journal"
        # Not mode=ro, which could not roll back what a crashed writer left.
        return sqlite3.connect(
            sqlite_uri(target, "mode=rw"), timeout=_TURN_SECONDS, isolation_level=None, uri=True
        )

    def _begin(self, writes: bool) -> None:
        if writes and self._is_a_backup:
            check_is_no_backup(self.path)
        settled_by = time.monotonic() + min(self.patience, SETTLE_SECONDS)
        for _ in range(_MOST_TRIES):
            try:
                if self._patiently(lambda: self._try_to_begin(writes)):
                    self._was_sound = True
                    return
                self.close()
            except UNUSABLE_FILE_ERRORS as problem:
                self.close()
                if not self._was_sound:
                    raise
                if time.monotonic() >= settled_by:
                    otherwise = _IF_MOVED if isinstance(problem, NoFile) else f"If not, {SALVAGE}"
                    problem.hint = f"If it is being copied or synced, try again. {otherwise}"
                    raise
                time.sleep(_TURN_SECONDS)
        raise Overwritten(self.path)

    def _try_to_begin(self, writes: bool) -> bool:
        """Begin a transaction. Returns False if a new connection is needed first."""
        before = self._present_file()
        if self._connection and not same_file(before, self._opened):
            return False
        connection = self.connection
        if os.access(self._journal, os.F_OK):
            from recorder.store.journals import set_aside_if_foreign

            set_aside_if_foreign(Path(self._journal), self.notices)
        try:
            if self._layout is None:
                for setting in self.settings:
                    connection.execute(setting)
            connection.execute("PRAGMA shrink_memory")
            connection.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
            (application,) = connection.execute("PRAGMA application_id").fetchone()
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            self._begun = stamp_of(self._address)
            if not self._begun or not same_file(self._begun, self._opened):
                return False  # The file was replaced during the wait for the lock.
            self._check_format(application, version)
            self._check_length(self._begun.size)
            return self._has_our_tables(version)
        except TooNew:
            self.close()  # The connection must not keep this file's schema.
            raise
        except UnicodeDecodeError:  # SQLite's message quotes the garbled schema.
            raise Damaged(f"{self.path} is damaged (its list of tables is garbled).") from None
        except sqlite3.Error as error:
            if is_busy(error):
                self._roll_back()
                raise
            self.close()
            raise explained(error, self.path) from None

    def _present_file(self) -> Stamp:
        found = stamp_of(self._address)
        if found and stat.S_ISDIR(found.mode):
            raise Problem(f"{self.path} is a folder.", "Name the campaign file in it.")
        if not found or not stat.S_ISREG(found.mode):
            raise NoFile(self.path)
        # SQLite would take an empty file for a new database, and delete its journal.
        if not found.size:
            raise NotACampaign(self.path)
        return found

    def _check_format(self, application: int, version: int) -> None:
        if application != rows.APPLICATION_ID:
            raise NotACampaign(self.path)
        if version > rows.FORMAT_VERSION:
            raise TooNew(str(self.path))

    def _check_length(self, size: int) -> None:
        """Refuse a file that is cut short. SQLite would read the end of a short page as zeros."""
        if size % _USUAL_PAGE_SIZE:
            sql = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
            if size < self.connection.execute(sql).fetchall()[0][0]:
                raise Damaged(f"{self.path} is damaged (it is cut short).")

    def _has_our_tables(self, version: int) -> bool:
        if version < rows.FORMAT_VERSION and self._migrate:
            self.close()
            self._migrate(self._location, self.notices)
            return False
        sql = "SELECT rootpage, CAST(sql AS BLOB) FROM sqlite_schema"
        layout = (version, self.connection.execute(sql).fetchall())
        if self._layout is None:
            if version == rows.FORMAT_VERSION:
                check_schema(self.connection, self.path)
            self._layout = layout
        return layout == self._layout

    def _commit(self, writes: bool) -> None:
        def attempt() -> None:
            self.check_undisturbed(writes=writes)
            self.connection.commit()

        self._patiently(attempt)
        if writes and not same_identity(stamp_of(self._address), self._begun):
            self._give_up()

    def check_undisturbed(self, *, writes: bool) -> None:
        """Raise Overwritten if the file has changed. Under the lock, only a copy can do that."""
        now, begun = stamp_of(self._address), self._begun
        if now and begun and now.identity == begun.identity:
            if (now.size, now.written) != (begun.size, begun.written):
                self._give_up()
        elif writes:  # A reader still has the whole of the file that it began with.
            self._give_up()

    def _give_up(self) -> None:
        self.overwritings += 1
        self.close()
        raise Overwritten(self.path) from None

    def _patiently(self, attempt: Callable[[], T]) -> T:
        start, told = time.monotonic(), False
        while True:
            try:
                return attempt()
            except sqlite3.OperationalError as error:
                waited = time.monotonic() - start
                if not is_busy(error) or waited >= self.patience:
                    raise
            if waited >= _QUIET_SECONDS and not told:
                told = True
                with suppress(OSError):
                    self.notices.waiting(
                        f"Another program is holding {self.path}."
                        f" Waiting for up to {self.patience:.0f} seconds; Ctrl-C gives up."
                    )
            time.sleep(0.001)  # SQLite does not wait at all if it sees a deadlock.
