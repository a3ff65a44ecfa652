"""Every SQL statement of play. A test holds them to the models in tables.py."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Self

from recorder.log.failures import Damaged, TooNew, explained, not_a_campaign
from recorder.log.rows import (
    APPLICATION_ID,
    FORMAT_VERSION,
    NO_HEAD,
    Head,
    Row,
    Snapshot,
    first_break,
)
from rules.errors import Problem

BUSY_SECONDS = 30.0
_LAST_NUMBER = 2**62
_ENTRY = f"SELECT {', '.join(Row._fields)} FROM entry"
_APPEND = f"INSERT INTO entry ({', '.join(Row._fields)}) VALUES (?, ?, ?, ?, ?, ?, ?)"
_SNAPSHOT = f"SELECT {', '.join(Snapshot._fields)} FROM snapshot WHERE entry = ?"
_SAVE = f"INSERT OR REPLACE INTO snapshot ({', '.join(Snapshot._fields)}) VALUES (?, ?, ?, ?, ?, ?)"


class Store:
    def __init__(self, connection: sqlite3.Connection, path: Path) -> None:
        self.connection = connection
        self.path = path
        self._may_write = False

    @classmethod
    def open(cls, path: Path) -> Self:
        if not path.is_file():
            raise Problem(
                f"{path} is a folder." if path.is_dir() else f"There is no campaign at {path}.",
                "Check the path, or start one with `crewlog new NAME --game sv`.",
            )
        try:
            # Not mode=ro, which could not roll back what a crashed writer left.
            connection = sqlite3.connect(
                f"{path.resolve().as_uri()}?mode=rw",
                timeout=BUSY_SECONDS,
                isolation_level=None,
                uri=True,
            )
        except sqlite3.Error as error:
            raise explained(error, path) from None
        store = cls(connection, path)
        try:
            store._prepare()
        except BaseException:
            connection.close()
            raise
        return store

    @classmethod
    def in_memory(cls, path: Path) -> Self:
        """An empty log that will be saved at `path`, once it is whole."""
        from recorder.log.tables import create_tables

        connection = sqlite3.connect(":memory:", isolation_level=None)
        create_tables(connection)
        return cls(connection, path)

    def close(self) -> None:
        self.connection.close()

    @contextmanager
    def reading(self) -> Iterator[None]:
        """One consistent view. Readers hold up writers, so leave it before any slow work."""
        with self._transaction("BEGIN"):
            yield

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Take the write lock before reading the state that a write is decided on."""
        if not self._may_write:
            self.connection.execute("PRAGMA query_only = OFF")
            self._may_write = True
        with self._transaction("BEGIN IMMEDIATE"):
            yield

    def head(self) -> Head:
        sql = "SELECT number, hash FROM entry ORDER BY number DESC LIMIT 1"
        found = self.connection.execute(sql).fetchone()
        return Head(*found) if found else NO_HEAD

    def row(self, number: int) -> Row | None:
        return next(self.rows(number - 1, number), None)

    def rows(self, after: int = 0, through: int = _LAST_NUMBER) -> Iterator[Row]:
        sql = f"{_ENTRY} WHERE number > ? AND number <= ? ORDER BY number"
        return map(Row._make, self.connection.execute(sql, (after, through)))

    def rows_backwards(self, *, corrections_only: bool = False) -> Iterator[Row]:
        where = "WHERE op != 'play'" if corrections_only else ""
        with closing(self.connection.execute(f"{_ENTRY} {where} ORDER BY number DESC")) as cursor:
            yield from map(Row._make, cursor)

    def bodies(self, after: int, through: int) -> bytes:
        """A JSON array of these entries' bodies, with the number and op put into each."""
        spliced = (
            """'{"number":' || number || ',"op":"' || op || '",' || substr(CAST(body AS BLOB), 2)"""
        )
        sql = (
            f"SELECT CAST('[' || group_concat(body) || ']' AS BLOB) FROM (SELECT {spliced} AS body"
            " FROM entry WHERE number > ? AND number <= ? ORDER BY number)"
        )
        return self.connection.execute(sql, (after, through)).fetchone()[0] or b"[]"

    def earliest_altered(self, after: int, through: int) -> int:
        sql = "SELECT min(alters + 0) FROM entry WHERE number > ? AND number <= ?"
        return self.connection.execute(sql, (after, through)).fetchone()[0] or through + 1

    def append(self, row: Row) -> None:
        self.connection.execute(_APPEND, row)

    def snapshot_index(self) -> list[tuple[int, int]]:
        """The entry and the session of each snapshot, the newest first."""
        sql = "SELECT entry, session FROM snapshot ORDER BY entry DESC"
        return self.connection.execute(sql).fetchall()

    def snapshot(self, entry: int) -> Snapshot:
        return Snapshot(*self.connection.execute(_SNAPSHOT, (entry,)).fetchone())

    def save_snapshot(self, snapshot: Snapshot) -> None:
        self.connection.execute(_SAVE, snapshot)

    def drop_snapshots(self, first: int, last: int = _LAST_NUMBER) -> None:
        self.connection.execute("DELETE FROM snapshot WHERE entry BETWEEN ? AND ?", (first, last))

    def check_chain(self) -> None:
        with self.reading():
            if broken := first_break(self.rows()):
                raise Damaged(f"Entry {broken} is missing, or not as it was written.", broken)

    def faults(self) -> list[str]:
        """What SQLite's own check of the file finds."""
        found = [text for (text,) in self.connection.execute("PRAGMA quick_check(3)")]
        return [] if found == ["ok"] else found

    def copy_to(self, path: Path) -> None:
        try:
            with closing(sqlite3.connect(path)) as copy:
                copy.execute("PRAGMA journal_mode = OFF")
                self.connection.backup(copy)
        except sqlite3.Error as error:
            raise explained(error, path.parent) from None

    def _prepare(self) -> None:
        try:
            self.connection.executescript(
                "PRAGMA trusted_schema = OFF; PRAGMA query_only = ON; PRAGMA synchronous = EXTRA;"
                " PRAGMA fullfsync = ON"
            )
            (application,) = self.connection.execute("PRAGMA application_id").fetchone()
            (version,) = self.connection.execute("PRAGMA user_version").fetchone()
        except sqlite3.Error as error:
            raise explained(error, self.path) from None
        except UnicodeDecodeError:  # SQLite's message quotes the garbled schema.
            raise Damaged(f"{self.path} is damaged (its list of tables is garbled).") from None
        if application != APPLICATION_ID:
            raise not_a_campaign(self.path)
        if version > FORMAT_VERSION:
            raise TooNew(str(self.path))
        if version < FORMAT_VERSION:
            from recorder.log.migrations import migrate

            migrate(self)

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        """Inside another, it is part of that one: `run` is all or nothing."""
        outermost = not self.connection.in_transaction
        try:
            if outermost:
                self.connection.execute(begin)
            yield
            if outermost:
                self.connection.commit()
        except sqlite3.Error as error:
            raise explained(error, self.path) from None
        finally:
            if outermost and self.connection.in_transaction:
                self.connection.rollback()
