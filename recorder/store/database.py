"""A connection to SQLite, and its transactions."""

import sqlite3
import weakref
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path, PurePath

from recorder.store.failures import (
    IGNORED_NOTICES,
    Notices,
    explained,
)

BUSY_SECONDS = 30.0


def sqlite_uri(path: PurePath, options: str) -> str:
    """A path as a URI. SQLite refuses a host, so a Windows share's server goes into the path."""
    address = path.as_uri().removeprefix("file://")
    return f"file://{address if address.startswith('/') else '//' + address}?{options}"


class Database:
    """A database in memory, where no other program can touch it. `DatabaseFile` is on disk."""

    def __init__(self, path: Path, notices: Notices = IGNORED_NOTICES) -> None:
        self._typed, self._location = path, path.absolute()
        self.notices = notices
        self.patience = BUSY_SECONDS
        self.in_transaction = False
        self.overwritings = 0
        """How often the file changed during a transaction, whose reads then cannot be trusted."""
        self._connection: sqlite3.Connection | None = None
        self._streams: list[weakref.ref[sqlite3.Cursor]] = []

    @property
    def path(self) -> Path:
        """The path as it was given, or the absolute path if the working folder has changed."""
        with suppress(OSError):
            if self._typed.absolute() == self._location:
                return self._typed
        return self._location

    @property
    def connection(self) -> sqlite3.Connection:
        if self._connection is None:
            self._connection = self._connect()
        return self._connection

    def close(self) -> None:
        self._end_streams()
        connection, self._connection = self._connection, None
        if connection:
            connection.close()

    @contextmanager
    def without_waiting(self, notices: Notices) -> Iterator[None]:
        """Fail at once on a locked file, and use other notices. This is for polling."""
        usual = self.patience, self.notices
        self.patience, self.notices = 0, notices
        try:
            yield
        finally:
            self.patience, self.notices = usual

    def stream(self, sql: str, values: Sequence[int]) -> sqlite3.Cursor:
        """Rows that are read as they are asked for, until the transaction ends."""
        cursor = self.connection.execute(sql, values)
        self._streams.append(weakref.ref(cursor))
        return cursor

    @contextmanager
    def transaction(self, *, writes: bool) -> Iterator[None]:
        try:
            self._begin(writes)
            self.in_transaction = True
            try:
                yield
            except Exception:
                self.check_undisturbed(writes=writes)  # An overwrite would be the real cause.
                raise
            self._end_streams()
            self._commit(writes)
        except sqlite3.Error as error:
            raise explained(error, self.path) from None
        finally:
            self.in_transaction = False
            self._roll_back()
            self._let_go()

    def check_undisturbed(self, *, writes: bool) -> None:
        """Raises Overwritten if the file has changed since the transaction began."""

    def _connect(self) -> sqlite3.Connection:
        return sqlite3.connect(":memory:", isolation_level=None)

    def _begin(self, writes: bool) -> None:
        self.connection.execute("BEGIN")

    def _commit(self, writes: bool) -> None:
        self.connection.commit()

    def _let_go(self) -> None:
        """Called when a transaction has ended, however it did."""

    def _roll_back(self) -> None:
        if self._connection and self._connection.in_transaction:
            self._end_streams()
            try:
                self._connection.rollback()
            except sqlite3.Error:
                self.close()

    def _end_streams(self) -> None:
        """Close the open cursors, since a half-read one would keep its lock and its pages."""
        while self._streams:
            if cursor := self._streams.pop()():
                cursor.close()
