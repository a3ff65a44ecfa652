"""What this user keeps about a campaign, such as the prompt's history and the page's link.

These files are secret, so they are not put beside the campaign, whose folder may be shared. On a
read-only home, nothing is kept.
"""

import os
import sys
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from platformdirs import user_state_path

from exports.writing.scratch import put_in_place, scratch_in


class PrivateFile:
    def __init__(self, campaign: Path, ending: str) -> None:
        folder = user_state_path("crewlog", appauthor=False)
        name = sha256(os.fsencode(_one_spelling(campaign))).hexdigest()[:16]
        self.path = folder / f"{name}.{ending}" if folder.is_absolute() else None

    def read(self) -> list[str]:
        with suppress(OSError):
            if self.path:
                return self.path.read_text("utf-8", "replace").splitlines()
        return []

    def made(self) -> Path:
        """The file's path. It is made if it is not there, or else OSError is raised."""
        if not self.path:
            raise FileNotFoundError
        self.path.parent.mkdir(0o700, parents=True, exist_ok=True)
        self.path.touch(0o600)
        return self.path

    def append(self, line: str) -> None:
        with suppress(OSError), self.made().open("a", encoding="utf-8", errors="replace") as file:
            file.write(f"{line}\n")

    def replace(self, lines: Iterable[str]) -> bool:
        """Replace the lines atomically. Returns whether they were written."""
        with suppress(OSError):
            if self.path:
                self.path.parent.mkdir(0o700, parents=True, exist_ok=True)
                with scratch_in(self.path.parent, 0o600) as scratch:
                    with scratch.open("w", encoding="utf-8", errors="replace") as file:
                        file.writelines(f"{line}\n" for line in lines)
                        file.flush()
                        os.fsync(file.fileno())
                    put_in_place(scratch, self.path)
                return True
        return False


def _one_spelling(campaign: Path) -> str:
    """The path in one canonical spelling.

    A Mac ignores a name's case and the form of its accents, but `resolve` keeps both.
    """
    path = str(campaign.resolve())
    return unicodedata.normalize("NFC", path).casefold() if sys.platform == "darwin" else path
