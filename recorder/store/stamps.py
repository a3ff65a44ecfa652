"""Telling whether a path still leads to the same file, unchanged."""

import os
from pathlib import Path
from typing import NamedTuple


class Stamp(NamedTuple):
    """What the system says of a file."""

    identity: tuple[int, int]
    mode: int
    size: int
    written: int


def stamp_of(path: str | Path) -> Stamp | None:
    try:
        status = os.stat(path)  # noqa: PTH116 - a line takes several, and this is faster.
    except (OSError, ValueError):
        return None
    return Stamp((status.st_dev, status.st_ino), status.st_mode, status.st_size, status.st_mtime_ns)


def same_identity(one: Stamp | None, other: Stamp | None) -> bool:
    return bool(one and other and one.identity == other.identity)


def same_file(one: Stamp | None, other: Stamp | None) -> bool:
    """A connection that was opened on a read-only file stays read-only, so the mode counts."""
    return bool(one and other and (one.identity, one.mode) == (other.identity, other.mode))
