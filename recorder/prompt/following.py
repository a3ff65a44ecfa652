"""Noticing that a sync tool, or a restored backup, has put another file at a campaign's path."""

from contextlib import suppress
from pathlib import Path


def identity_of(path: Path) -> tuple[int, int] | None:
    """An open connection goes on reading the old file, so it is reopened when this changes."""
    with suppress(OSError):
        status = path.stat()
        return status.st_dev, status.st_ino
    return None
