"""This machine's note of its last merge into a campaign, by which that can be taken back."""

from pathlib import Path

from recorder.files.private import PrivateFile


class LastMerge:
    def __init__(self, campaign: Path) -> None:
        self._file = PrivateFile(campaign, "merge")
        self.backup, self.last_hash = [*self._file.read(), "", ""][:2]
        """The name of the backup from before it, and the hash of the last entry after it."""

    def keep(self, backup: Path, last_hash: str) -> None:
        self._file.replace([backup.name, last_hash])

    def forget(self) -> None:
        self._file.replace([])
