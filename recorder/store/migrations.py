"""Bringing a file of an older format up to date. No step may rewrite an entry's bytes."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from recorder.store import rows
from recorder.store.backups import keep_backup
from recorder.store.failures import NotACampaign
from recorder.store.notices import Notices
from recorder.store.store import Store

STEPS: dict[int, Callable[[sqlite3.Connection], None]] = {}
"""For each old format, what turns it into the next. Format 1 is the only one so far."""


def migrate(path: Path, notices: Notices) -> None:
    with closing(Store.open(path, notices)) as store:
        if _version(store) not in (*STEPS, rows.FORMAT_VERSION):
            raise NotACampaign(path)
        keep_backup(store, f"format-{_version(store)}")
        with store.writing():
            # Read again under the lock, since another crewlog may have got here first.
            for version in range(_version(store), rows.FORMAT_VERSION):
                STEPS[version](store.connection)
            store.connection.execute(f"PRAGMA user_version = {rows.FORMAT_VERSION}")


def _version(store: Store) -> int:
    with store.reading():
        version: int = store.connection.execute("PRAGMA user_version").fetchone()[0]
    return version
