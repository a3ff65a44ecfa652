"""Writing a file whole, or not at all."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from exports.writing.scratch import SCRATCH_NAME, put_in_place, scratch_in
from rules.errors import Problem, Refusal

COMPANION_ENDINGS = ("-journal", "-wal", "-shm")
"""SQLite treats a database's name plus one of these as its own file, and may delete it."""
BACKUPS_ENDING = "-backups"

_DATABASE = b"SQLite format 3\0"
_OWNER, _GROUP, _EVERYONE = 0o600, 0o060, 0o666
DEVICES = {"con", "prn", "aux", "nul"}
DEVICES |= {port + digit for port in ("com", "lpt") for digit in "123456789¹²³"}
"""Windows takes a file of such a name for a device, whatever its ending."""


def check_writable(path: Path, *, replace: bool = True) -> None:
    """Refuse a path that could not be written, before any slow work is done for it."""
    try:
        if sys.platform == "win32":
            _check_windows_name(path)
        if path.is_dir():
            raise Refusal(f"{path} is a folder.", "Name a file in it.")
        if not path.parent.is_dir():
            raise Refusal(f"There is no folder {path.parent}.", "Create it, or name another path.")
        check_not_reserved(path)
        if not os.path.lexists(path):
            return
        if not replace:
            raise _exists(path)
        if not path.is_file():
            raise Refusal(f"{path} is not an ordinary file.", "Name another path.")
        if path.suffix.lower() == ".crewlog" or is_database(path):
            raise Refusal(
                f"{path} is a campaign or a database, and would be lost.", "Name another file."
            )
    except OSError as error:
        raise _unwritable(path, error) from None


def is_database(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(_DATABASE)) == _DATABASE


def check_not_reserved(path: Path) -> None:
    if _is_reserved(path) or _is_reserved(_followed(path)):
        raise Refusal(
            f"{path} has a name that crewlog keeps for a campaign's working files.",
            "Give it another name.",
        )


@contextmanager
def whole_file(path: Path, *, replace: bool = True, source: Path | None = None) -> Iterator[Path]:
    """A scratch path to write to. It replaces `path` only if the block finishes.

    The file is no more readable than its `source`, or than the file that it replaces.
    """
    check_writable(path, replace=replace)
    with placed_whole(path, replace=replace, source=source) as scratch:
        yield scratch


@contextmanager
def placed_whole(path: Path, *, replace: bool, source: Path | None) -> Iterator[Path]:
    """Like `whole_file`, for a caller that has already made sure that `path` may be replaced."""
    final = _followed(path)
    models = [model for model in (source, final) if model]
    mode = _EVERYONE
    for status in filter(None, map(_status, models)):
        mode &= status.st_mode | _OWNER
    try:
        with scratch_in(final.parent, mode) as scratch:
            for model in models:
                keep_as_private(scratch, model)
            yield scratch
            _flush(scratch)
            if replace:
                put_in_place(scratch, final)
            else:
                _claim(scratch, final)
        with suppress(OSError):  # Not every system can flush a folder.
            _flush(final.parent)
    except FileExistsError:
        raise _exists(path) from None
    except OSError as error:
        raise _unwritable(path, error) from None


def write_whole(path: Path, content: bytes, *, source: Path | None = None) -> None:
    with whole_file(path, source=source) as scratch:
        scratch.write_bytes(content)


def keep_as_private(path: Path, model: Path) -> None:
    """Take from a file every permission that `model` does not give to the same people."""
    own, wanted = _status(path), _status(model)
    if own is None or wanted is None:
        return
    allowed = wanted.st_mode | _OWNER
    if sys.platform != "win32" and own.st_gid != wanted.st_gid:
        try:
            os.chown(path, -1, wanted.st_gid)
        except OSError:  # Another group's members get what everyone gets.
            allowed &= ~_GROUP | allowed << 3
    with suppress(OSError):  # A memory stick's file system has no permissions.
        path.chmod(own.st_mode & allowed & _EVERYONE)


def file_stem(name: str) -> str:
    """A name as part of a file name that every system accepts."""
    words = "".join(char if char.isalnum() else " " for char in name.lower().replace("'", ""))
    stem = "-".join(words.split())[:60].strip("-") or "campaign"
    return f"{stem}_" if stem in DEVICES else stem


def is_held_open(path: Path, error: Exception) -> bool:
    """Whether another program is the likely cause. Windows reports that as a lack of permission."""
    if sys.platform == "win32" and isinstance(error, PermissionError):
        named = (Path(name) for name in (error.filename, error.filename2) if name)
        is_about_it = _followed(path) in map(_followed, named)
        return is_about_it and os.path.isfile(path) and os.access(path, os.W_OK)  # noqa: PTH113
    return False


def _check_windows_name(path: Path) -> None:
    # After a colon, Windows would write into a hidden part of another file.
    if mark := re.search(r'[<>:"|?*]', path.name):
        raise Refusal(f"Windows allows no {mark[0]} in a file's name: {path}.", "Leave it out.")
    if path.name.partition(".")[0].rstrip().lower() in DEVICES:
        raise Refusal(f"{path} is the name of a device on Windows.", "Give it another name.")


def _is_reserved(path: Path) -> bool:
    # Many disks ignore case, and Windows ignores a last dot or space.
    name = path.name.rstrip(". ").casefold()
    if name.endswith(BACKUPS_ENDING):
        campaign = path.name.rstrip(". ")[: -len(BACKUPS_ENDING)]
        return campaign.casefold().endswith(".crewlog") or (path.parent / campaign).is_file()
    return name.endswith(COMPANION_ENDINGS) or bool(SCRATCH_NAME.fullmatch(name))


def _followed(path: Path) -> Path:
    """Where a link leads. Unlike Path's own method, it does not raise on a loop of links."""
    return Path(os.path.realpath(path))


def _status(path: Path) -> os.stat_result | None:
    with suppress(OSError):
        return path.stat()
    return None


def _claim(scratch: Path, final: Path) -> None:
    try:
        os.link(scratch, final)
    except FileExistsError:
        raise
    except OSError:  # A memory stick's file system has no links.
        final.touch(exist_ok=False)
        put_in_place(scratch, final)


def _flush(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    try:
        os.fsync(descriptor)
        if sys.platform == "darwin":  # On macOS, fsync leaves the data in the disk's own cache.
            import fcntl

            with suppress(OSError):  # A network disk cannot do this.
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    finally:
        os.close(descriptor)


def _exists(path: Path) -> Refusal:
    return Refusal(f"{path} exists, and is never overwritten.", "Name another file.")


def _unwritable(path: Path, error: OSError) -> Problem:
    if is_held_open(path, error):
        return Problem(
            f"{path} cannot be written: it seems to be open in another program.",
            "Close it there and try again, or name another path.",
        )
    return Problem(f"{path} cannot be written: {error.strerror}.", "Name another path.")
