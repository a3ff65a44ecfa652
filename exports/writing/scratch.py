"""The hidden file that an output is written to until it is whole."""

import os
import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

SCRATCH_NAME = re.compile(r"\.crewlog-[0-9a-f]+\.part")
_SECONDS_TO_WRITE = 60 * 60
_PAUSES = (0.01, 0.04, 0.15, 0.3, 0.5)


@contextmanager
def scratch_in(folder: Path, mode: int) -> Iterator[Path]:
    """A new empty file, which is removed at the end."""
    _sweep(folder)
    path = folder / f".crewlog-{os.urandom(6).hex()}.part"
    try:
        path.touch(mode, exist_ok=False)
        yield path
    finally:
        with suppress(OSError):
            path.unlink()


def put_in_place(scratch: Path, final: Path) -> None:
    """Rename the file, retrying on Windows, where a virus scanner may hold it open briefly."""
    if sys.platform == "win32":
        for pause in _PAUSES:
            with suppress(PermissionError):
                scratch.replace(final)
                return
            time.sleep(pause)
    scratch.replace(final)


def _sweep(folder: Path) -> None:
    """Delete old scratch files, which a killed process leaves behind and which may hold secrets."""
    with suppress(OSError):
        for path in folder.glob(".crewlog-*.part"):
            is_old = time.time() - path.lstat().st_mtime > _SECONDS_TO_WRITE
            if is_old and SCRATCH_NAME.fullmatch(path.name):
                path.unlink()
