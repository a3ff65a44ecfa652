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
    """Whether identity and mode match. A connection opened read-only stays so, hence the mode."""
    return bool(one and other and (one.identity, one.mode) == (other.identity, other.mode))
