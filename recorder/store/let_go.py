"""What this machine remembers of merges: the latest one, and the entries that were let go."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path

from recorder.files.locating import BACKUP_ENDING, backup_folder
from recorder.files.private import PrivateFile
from recorder.store.comparing import identity
from recorder.store.database import sqlite_uri
from recorder.store.rows import Row

REPLACED = "replaced"


class LastMerge:
    def __init__(self, campaign: Path) -> None:
        self._file = PrivateFile(campaign, "merge")
        self.backup, self.last_hash = [*self._file.read(), "", ""][:2]
        """The name of the backup from before the merge, and the last entry's hash after it."""

    def keep(self, backup: Path, last_hash: str) -> None:
        self._file.replace([backup.name, last_hash])

    def forget(self) -> None:
        self._file.replace([])


def replaced_files(campaign: Path) -> list[Path]:
    with suppress(OSError):
        return sorted(backup_folder(campaign).glob(f"[0-9]*-{REPLACED}{BACKUP_ENDING}"))
    return []


def held_by(backups: Iterable[Path]) -> set[str]:
    """The identities of the backups' entries. A backup that cannot be read is skipped."""
    held: set[str] = set()
    for backup in backups:
        address = sqlite_uri(backup.absolute(), "immutable=1")
        with suppress(sqlite3.Error), closing(sqlite3.connect(address, uri=True)) as file:
            rows = file.execute(f"SELECT {', '.join(Row._fields)} FROM entry")
            held |= {identity(Row._make(row)) for row in rows}
    return held
