"""The hidden file that an output is written to until it is whole."""

import os
import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

SCRATCH_NAME = re.compile(r"\.crewlog-[0-9a-f]+\.part")
_SECONDS_TO_LOCK = 60
_SECONDS_TO_WRITE = 24 * 60 * 60
_PAUSES = (0.01, 0.04, 0.15, 0.3, 0.5)


@contextmanager
def scratch_in(folder: Path, mode: int) -> Iterator[Path]:
    """A new empty file, removed at the end. Its lock tells other processes that it is in use."""
    _sweep(folder)
    path, descriptor = folder / f".crewlog-{os.urandom(6).hex()}.part", None
    try:
        descriptor = os.open(path, os.O_RDWR | os.O_CREAT | os.O_EXCL, mode)
        if _lock(descriptor) is None:  # Windows cannot rename a file that is open.
            unlocked, descriptor = descriptor, None
            os.close(unlocked)
        yield path
    finally:
        with suppress(OSError):
            path.unlink()
        if descriptor is not None:
            os.close(descriptor)


def put_in_place(scratch: Path, final: Path) -> None:
    """Windows refuses while either file is open, as it is for a moment in a virus scanner."""
    if sys.platform == "win32":
        for pause in _PAUSES:
            with suppress(PermissionError):
                scratch.replace(final)
                return
            time.sleep(pause)
    scratch.replace(final)


def _sweep(folder: Path) -> None:
    """Remove the scratch files of processes that were killed."""
    with suppress(OSError), os.scandir(folder) as listing:
        for item in listing:
            if SCRATCH_NAME.fullmatch(item.name) and item.is_file(follow_symlinks=False):
                with suppress(OSError):
                    if _is_abandoned(Path(item)):
                        Path(item).unlink()


def _is_abandoned(path: Path) -> bool:
    with path.open("rb") as file:
        status = os.fstat(file.fileno())
        age = time.time() - status.st_mtime
        if not status.st_size and age < _SECONDS_TO_LOCK:
            return False  # Its writer may have created it, and not yet locked it.
        locked = _lock(file.fileno())
        return age > _SECONDS_TO_WRITE if locked is None else locked


def _lock(descriptor: int) -> bool | None:
    """Whether the lock was free. None where the system or the disk has no locks."""
    if sys.platform == "win32":
        return None
    import fcntl

    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    except OSError:
        return None
    return True
