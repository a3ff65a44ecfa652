"""The store's errors and notices, and the translation of SQLite's errors into a GM's words."""

import sqlite3
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from rules.errors import Problem

SALVAGE = (
    "`crewlog salvage` copies every entry that can be read into a new file,"
    " and `crewlog restore` lists the backups."
)
EDITED_ROW_ERRORS = (LookupError, AttributeError, TypeError, ValueError, ArithmeticError)
"""What the rules raise on a row that has been edited, and still decodes."""


class Notices(NamedTuple):
    waiting: Callable[[str], None]
    """Called when another program holds the file. The text is useful only if shown at once."""
    changed: Callable[[str], None]
    """Called when a file is not the expected one. The text must reach the user, however late."""


IGNORED_NOTICES = Notices(lambda text: None, lambda text: None)


class Damaged(Problem):
    def __init__(self, message: str, entry: int | None = None) -> None:
        super().__init__(message, SALVAGE)
        self.entry = entry


class TooNew(Problem):
    def __init__(self, what: str, novelty: str = "") -> None:
        detail = f": it has {novelty}" if novelty else ""
        super().__init__(
            f"{what} was written by a newer crewlog{detail}.",
            "Upgrade crewlog; the file is untouched.",
        )


class NoFile(Problem):
    def __init__(self, path: Path) -> None:
        super().__init__(
            f"There is no campaign at {path}.",
            "Check the path, or start one with `crewlog new NAME --game sv`."
            " If there was one, `crewlog restore` lists its backups.",
        )


class NotACampaign(Problem):
    def __init__(self, path: Path) -> None:
        super().__init__(
            f"{path} is not a crewlog campaign.",
            "Name another file with --campaign, or start one with `crewlog new`."
            " If it was one, `crewlog restore` lists its backups,"
            " and `crewlog salvage` may still read its entries.",
        )


class Overwritten(Problem):
    def __init__(self, path: Path) -> None:
        super().__init__(
            f"Another program overwrote {path} while this line was using it.",
            "Try again once that copy or sync has finished.",
        )


class EntriesLost(Problem):
    def __init__(self, message: str) -> None:
        super().__init__(
            message,
            "Before anything else is recorded, `merge` must bring back what is lost,"
            " or `merge --let-go` give it up.",
        )


UNUSABLE_FILE_ERRORS = (Damaged, NoFile, NotACampaign)
"""The errors that mean the path holds no sound campaign. A copy in progress gives them too."""


def read_only(path: Path) -> Problem:
    hint = "Give yourself permission to write there, or work on a copy."
    if sys.platform == "win32":  # SQLite says the same of a file that a program keeps to itself.
        hint += " If another program has it open, close it there."
    return Problem(f"{path} or its folder is read-only, or cannot be opened.", hint)


def code_of(error: sqlite3.Error) -> int | None:
    """SQLite's primary error code, or None for an error that Python's module raised."""
    code: int | None = getattr(error, "sqlite_errorcode", None)
    return None if code is None else code & 0xFF


def is_busy(error: sqlite3.Error) -> bool:
    return code_of(error) == sqlite3.SQLITE_BUSY


def explained(error: sqlite3.Error, path: Path) -> Problem:
    match code_of(error):
        case sqlite3.SQLITE_NOTADB:
            return NotACampaign(path)
        case sqlite3.SQLITE_CORRUPT:
            return Damaged(f"{path} is damaged ({error}).")
        case sqlite3.SQLITE_ERROR if "unsupported file format" in str(error):
            return Damaged(f"{path} is damaged (its header is garbled).")
        case None if str(error).startswith("Could not decode"):
            return Damaged(f"{path} is damaged (some of its text is garbled).")
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
            return Problem(f"Another program is holding {path}.", "Close it, and try again.")
        case sqlite3.SQLITE_FULL:
            return Problem(
                f"The disk that holds {path} is full.", "Free some space, and try again."
            )
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_PERM | sqlite3.SQLITE_CANTOPEN:
            return read_only(path)
        case sqlite3.SQLITE_IOERR:
            return Problem(
                f"{path} could not be read or written: the disk may be full or unplugged.",
                "Check it, and try again.",
            )
    return Problem(
        f"SQLite could not use {path}: {error}.",
        "Try again. If it goes on, `crewlog audit` checks the file.",
    )
