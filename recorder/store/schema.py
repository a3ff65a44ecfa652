"""Telling our own tables from a newer crewlog's, and from garbled ones."""

import sqlite3
from pathlib import Path

from recorder.store.failures import Damaged, TooNew
from recorder.store.rows import Row, Snapshot

COLUMNS: dict[str, tuple[str, ...]] = {"entry": Row._fields, "snapshot": Snapshot._fields}
TRIGGERS = ("entry_is_never_updated", "entry_is_never_deleted", "entry_takes_the_next_number")


def check_schema(connection: sqlite3.Connection, path: Path) -> None:
    """Damage changes or loses a name. Only a newer crewlog has all of ours, and more."""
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
