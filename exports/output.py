"""Writing a file whole, or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from rules.errors import Problem, Refusal

_DATABASE = b"SQLite format 3\0"


def check_writable(path: Path, *, replace: bool = True) -> None:
    """Refuse a path that could not be written, before any slow work is done for it."""
    try:
        if path.is_dir():
            raise Refusal(f"{path} is a folder.", "Name a file in it.")
        if not path.parent.is_dir():
            raise Refusal(f"There is no folder {path.parent}.", "Create it, or name another path.")
        if not os.path.lexists(path):
            return
        if not replace:
            raise _exists(path)
        if not path.is_file():
            raise Refusal(f"{path} is not an ordinary file.", "Name another path.")
        with path.open("rb") as file:
            if path.suffix.lower() == ".crewlog" or file.read(len(_DATABASE)) == _DATABASE:
                raise Refusal(
                    f"{path} is a campaign or a database, and would be lost.", "Name another file."
                )
    except OSError as error:
        raise _unwritable(path, error) from None


@contextmanager
def whole_file(path: Path, *, replace: bool = True) -> Iterator[Path]:
    """A scratch path to write to. It takes the place of `path` only if the block finishes."""
    check_writable(path, replace=replace)
    final = path.resolve()
    scratch = final.with_name(f".crewlog-{os.urandom(6).hex()}.part")
    try:
        scratch.touch(exist_ok=False)
        yield scratch
        _flush(scratch)
        if replace:
            scratch.replace(final)
        else:
            _claim(scratch, final)
        with suppress(OSError):  # Not every system can flush a folder.
            _flush(final.parent)
    except FileExistsError:
        raise _exists(path) from None
    except OSError as error:
        raise _unwritable(path, error) from None
    finally:
        with suppress(OSError):
            scratch.unlink()


def write_whole(path: Path, content: bytes) -> None:
    with whole_file(path) as scratch:
        scratch.write_bytes(content)


def file_stem(name: str) -> str:
    """A name as part of a file name that every system accepts."""
    words = "".join(char if char.isalnum() else " " for char in name.lower().replace("'", ""))
    return "-".join(words.split())[:60].strip("-") or "campaign"


def _claim(scratch: Path, final: Path) -> None:
    try:
        os.link(scratch, final)
    except FileExistsError:
        raise
    except OSError:  # A memory stick's file system has no links.
        final.touch(exist_ok=False)
        scratch.replace(final)


def _flush(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def _exists(path: Path) -> Refusal:
    return Refusal(f"{path} exists, and is never overwritten.", "Name another file.")


def _unwritable(path: Path, error: OSError) -> Problem:
    return Problem(f"{path} cannot be written: {error.strerror}.", "Name another path.")
