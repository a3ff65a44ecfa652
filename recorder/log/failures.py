"""SQLite's errors in a GM's words, translated in this one place."""

import sqlite3
from pathlib import Path

from rules.errors import Problem

SALVAGE = "`crewlog salvage` copies every entry that can be read into a new file."
NONSENSE = (LookupError, AttributeError, TypeError, ValueError, ArithmeticError)
"""What the rules raise on a row that has been edited, and still decodes."""


class Damaged(Problem):
    def __init__(self, message: str, entry: int | None = None) -> None:
        super().__init__(message, SALVAGE)
        self.entry = entry


class TooNew(Problem):
    def __init__(self, what: str) -> None:
        super().__init__(
            f"{what} was written by a newer crewlog.", "Upgrade crewlog; the file is untouched."
        )


def not_a_campaign(path: Path) -> Problem:
    return Problem(
        f"{path} is not a crewlog campaign.",
        "Name another file with --campaign, or start one with `crewlog new`."
        " If it was one, `crewlog salvage` may still read its entries.",
    )


def explained(error: sqlite3.Error, path: Path) -> Problem:
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
    match code:
        case sqlite3.SQLITE_NOTADB:
            return not_a_campaign(path)
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
            return Problem(f"Another program is holding {path}.", "Close it, and try again.")
        case sqlite3.SQLITE_FULL:
            return Problem(
                f"The disk that holds {path} is full.", "Free some space, and try again."
            )
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_PERM | sqlite3.SQLITE_CANTOPEN:
            return Problem(
                f"{path} or its folder is read-only, or cannot be opened.",
                "Give yourself permission to write there, or work on a copy.",
            )
        case sqlite3.SQLITE_IOERR:
            return Problem(
                f"{path} could not be read or written: the disk may be full or unplugged.",
                "Check it, and try again.",
            )
    return Damaged(f"{path} is damaged ({error}).")
