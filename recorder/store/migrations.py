"""Bringing a file of an older format up to date. No step may rewrite an entry's bytes."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from sqlmodel import Session

from recorder.store import rows
from recorder.store.backups import keep_backup
from recorder.store.failures import NotACampaign, Notices
from recorder.store.store import Store
from recorder.store.whole_logs import session_in

STEPS: dict[int, Callable[[Session], None]] = {}
"""For each old format, what turns it into the next. Format 1 is the only one so far."""


def migrate(path: Path, notices: Notices) -> None:
    with closing(Store.open(path, notices)) as store:
        if _version(store) not in (*STEPS, rows.FORMAT_VERSION):
            raise NotACampaign(path)
        keep_backup(store, f"format-{_version(store)}")
        with store.writing(), session_in(store) as session:
            # Read again under the lock, since another crewlog may have got here first.
            for version in range(_version(store), rows.FORMAT_VERSION):
                STEPS[version](session)
            store.connection.execute(f"PRAGMA user_version = {rows.FORMAT_VERSION}")


def _version(store: Store) -> int:
    with store.reading():
        version: int = store.connection.execute("PRAGMA user_version").fetchone()[0]
    return version
