"""Every SQL statement of play. A test checks them against the models in tables.py."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any, Self

from recorder.store.acknowledged import Acknowledged
from recorder.store.database import Database, sqlite_uri
from recorder.store.database_file import DatabaseFile, Migrate
from recorder.store.failures import IGNORED_NOTICES, Damaged, Notices, explained
from recorder.store.rows import NO_HEAD, Head, Row, Snapshot, first_break

_LAST_NUMBER = 2**62
_ENTRY = f"SELECT {', '.join(Row._fields)} FROM entry"
_APPEND = f"INSERT INTO entry ({', '.join(Row._fields)}) VALUES (?, ?, ?, ?, ?, ?, ?)"
_SNAPSHOT = f"SELECT {', '.join(Snapshot._fields)} FROM snapshot WHERE entry = ?"
_SAVE = f"INSERT OR REPLACE INTO snapshot ({', '.join(Snapshot._fields)}) VALUES (?, ?, ?, ?, ?, ?)"
_HEAD = "SELECT number, hash FROM entry ORDER BY number DESC LIMIT 1"
_TAPS_KNOWN = 5000


class Store:
    """The log's rows. A statement outside `reading` or `writing` has a transaction of its own."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.on_news: Callable[[Head | None], None] = lambda known: None
        """Called first in a transaction if the log no longer ends at the head last known."""
        self.acknowledged: Acknowledged | None = None
        """This machine's record. Each write is added, unless it has entries that the log lacks."""
        self._known: Head | None = None
        self._head = NO_HEAD

    @classmethod
    def open(
        cls, path: Path, notices: Notices = IGNORED_NOTICES, migrate: Migrate | None = None
    ) -> Self:
        """A store for a file, which is not touched until the first transaction."""
        return cls(DatabaseFile(path, notices, migrate))

    @classmethod
    def in_memory(cls, path: Path) -> Self:
        """An empty log that will be saved at `path`, once it is whole."""
        from recorder.store.tables import create_tables

        database = Database(path)
        create_tables(database.connection)
        return cls(database)

    @classmethod
    def of_rows(cls, path: Path, rows: Sequence[Row]) -> Self:
        """A store in memory that holds these rows."""
        store = cls.in_memory(path)
        with store.writing():
            store.replace_rows(rows)
        return store

    @property
    def path(self) -> Path:
        return self.database.path

    @property
    def connection(self) -> sqlite3.Connection:
        return self.database.connection

    def close(self) -> None:
        self.database.close()

    def reading(self) -> AbstractContextManager[None]:
        """One consistent view. Readers hold up writers, so leave it before any slow work."""
        return self._transaction(writes=False)

    def writing(self) -> AbstractContextManager[None]:
        """Take the write lock before reading the state that a write is decided on."""
        return self._transaction(writes=True)

    def head(self) -> Head:
        if self.database.in_transaction:
            return self._head
        with self.reading():
            return self._head

    def has(self, head: Head) -> bool:
        """Whether this log goes through that head, and so holds every entry up to it."""
        found = self._fetch("SELECT hash FROM entry WHERE number = ?", head.number)
        return found == [(head.hash,)]

    def row(self, number: int) -> Row | None:
        found = self._fetch(f"{_ENTRY} WHERE number = ?", number)
        return Row._make(found[0]) if found else None

    def rows(self, after: int = 0, through: int = _LAST_NUMBER) -> Iterator[Row]:
        sql = f"{_ENTRY} WHERE number > ? AND number <= ? ORDER BY number"
        return map(Row._make, self._stream(sql, after, through))

    def rows_backwards(self, *, corrections_only: bool = False) -> Iterator[Row]:
        where = "WHERE op != 'play'" if corrections_only else ""
        return map(Row._make, self._stream(f"{_ENTRY} {where} ORDER BY number DESC"))

    def game_rows(self) -> Iterator[Row]:
        """The rows that load a game, and any other row that happens to contain the same text."""
        return map(Row._make, self._stream(f"{_ENTRY} WHERE instr(body, 'game.loaded/')"))

    def entry_of_tap(self, tap: str) -> int | None:
        """Find a recent entry by the start of its tap's mark.

        A user's text cannot match, since its quotes are escaped.
        """
        sql = "SELECT number FROM entry WHERE number > ? AND instr(body, ?)"
        found = self._fetch(sql, self.head().number - _TAPS_KNOWN, f'"tap":"{tap}')
        return found[0][0] if found else None

    def bodies(self, after: int, through: int) -> bytes:
        """A JSON array of these entries' bodies, with the number and op put into each."""
        spliced = (
            """'{"number":' || number || ',"op":"' || op || '",' || substr(CAST(body AS BLOB), 2)"""
        )
        sql = (
            f"SELECT CAST('[' || group_concat(body) || ']' AS BLOB) FROM (SELECT {spliced} AS body"
            " FROM entry WHERE number > ? AND number <= ? ORDER BY number)"
        )
        return self._fetch(sql, after, through)[0][0] or b"[]"

    def earliest_altered(self, after: int, through: int) -> int:
        sql = "SELECT min(alters + 0) FROM entry WHERE number > ? AND number <= ?"
        return self._fetch(sql, after, through)[0][0] or through + 1

    def append(self, row: Row) -> None:
        """Append a row. Call this within `writing`, like every method that writes."""
        self.connection.execute(_APPEND, row)
        self.has_reached(row)

    def has_reached(self, last: Row) -> None:
        self._head = Head(last.number, last.hash)

    def replace_rows(self, rows: Sequence[Row]) -> None:
        """Replace every row from the first one's number on with these rows."""
        if rows[0].number <= self._head.number:
            # The trigger is lifted only inside this transaction, so no reader finds it missing.
            sql = "SELECT sql FROM sqlite_schema WHERE name = 'entry_is_never_deleted'"
            triggers = self._fetch(sql)
            self.connection.execute("DROP TRIGGER IF EXISTS entry_is_never_deleted")
            self.connection.execute("DELETE FROM entry WHERE number >= ?", (rows[0].number,))
            for (trigger,) in triggers:
                self.connection.execute(trigger)
        for row in rows:
            self.append(row)

    def acknowledge(self) -> None:
        """Make this machine's record the same as the log, whatever it held."""
        if self.acknowledged:
            with self.reading(), self.acknowledged.writing():
                self.acknowledged.follow(self)

    def snapshot_index(self) -> list[tuple[int, int]]:
        """The entry and the session of each snapshot, the newest first."""
        return self._fetch("SELECT entry, session FROM snapshot ORDER BY entry DESC")

    def snapshot(self, entry: int) -> Snapshot:
        return Snapshot(*self._fetch(_SNAPSHOT, entry)[0])

    def save_snapshot(self, snapshot: Snapshot) -> None:
        """Save a snapshot, and delete those that other code made, which are now useless."""
        sql = "DELETE FROM snapshot WHERE fold_version IS NOT ?"
        self.connection.execute(sql, (snapshot.fold_version,))
        self.connection.execute(_SAVE, snapshot)

    def drop_snapshots(self, first: int, last: int = _LAST_NUMBER) -> None:
        self.connection.execute("DELETE FROM snapshot WHERE entry BETWEEN ? AND ?", (first, last))

    def check_chain(self) -> None:
        with self.reading():
            if broken := first_break(self.rows()):
                raise Damaged(f"Entry {broken} is missing, or not as it was written.", broken)

    def check_pages(self) -> None:
        """SQLite's own check of the file."""
        ((found,), *_) = self._fetch("PRAGMA quick_check(1)")
        if found != "ok":
            raise Damaged(f"{self.path} is damaged ({found.splitlines()[-1]}).")

    def check_whole(self) -> None:
        with self.reading():
            self.check_pages()
            self.check_chain()

    def copy_to(self, scratch: Path) -> None:
        # The scratch file is locked already, and on some systems SQLite's lock would clash.
        address = sqlite_uri(scratch.absolute(), "nolock=1")
        with self.reading():
            try:
                with closing(sqlite3.connect(address, uri=True)) as copy:
                    copy.execute("PRAGMA journal_mode = OFF")
                    self.connection.backup(copy)
            except sqlite3.Error as error:
                raise explained(error, scratch.parent) from None
            self.database.check_undisturbed(writes=False)

    def _fetch(self, sql: str, *values: int | str) -> list[Any]:
        if self.database.in_transaction:
            return self.connection.execute(sql, values).fetchall()
        with self.reading():
            return self._fetch(sql, *values)

    def _stream(self, sql: str, *values: int) -> Iterator[Any]:
        if self.database.in_transaction:
            return self.database.stream(sql, values)
        return iter(self._fetch(sql, *values))

    @contextmanager
    def _transaction(self, *, writes: bool) -> Iterator[None]:
        """A transaction. A nested one is part of the outer one, so `run` is all or nothing."""
        if self.database.in_transaction:
            try:
                yield
            except sqlite3.Error as error:
                raise explained(error, self.path) from None
            return
        record = self.acknowledged if writes else None
        with ExitStack() as after_the_commit, self.database.transaction(writes=writes):
            found = self.connection.execute(_HEAD).fetchall()
            self._head = began = Head(*found[0]) if found else NO_HEAD
            if record:
                after_the_commit.enter_context(record.writing())
            if self._head != self._known:
                self.on_news(self._known)
                self._known = self._head
            yield
            if record and self._head != began and not record.lacked_by(self):
                record.follow(self, began)
        self._known = self._head
