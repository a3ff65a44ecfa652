"""A table's own templates folder. It may have come from someone else, with their campaign.

Every file that a document takes from it is read here, so nothing outside it is ever read.
"""

import os
import stat
from pathlib import Path

from rules.errors import Refusal

FOUND_UNASKED = "crewlog-templates"
"""The name of the folder that is used when it is beside a campaign."""
WAY_OUT = "Mend it, or delete the file to use the built-in one."
MOST_TEXT_BYTES = 2_000_000
MOST_ASSET_BYTES = 30_000_000


class TemplateFolder:
    def __init__(self, path: Path) -> None:
        self.path = Path(os.path.realpath(path))
        self._drives = {path.absolute().drive, self.path.drive}
        in_place = Path(os.path.realpath(path.parent)) / path.name
        if path.name == FOUND_UNASKED and self.path != in_place:
            raise Refusal(
                f"{path} is a link to {self.path}, and a link is not followed unasked.",
                "If you trust that folder, name it with --templates, or copy it here.",
            )

    def text(self, name: str) -> str | None:
        """A template or a style sheet, if the folder has one of that name."""
        path = self.path / name
        if not os.path.lexists(path):
            return None
        try:
            text = self.read(path, MOST_TEXT_BYTES).decode("utf-8-sig")
        except UnicodeDecodeError:
            raise Refusal(f"{path} is not saved as UTF-8.", WAY_OUT) from None
        return text.replace("\r\n", "\n")

    def read(self, path: Path, most: int = MOST_ASSET_BYTES) -> bytes:
        # Merely looking at a Windows share would sign the user in to its server.
        is_on_another_share = path.drive.startswith("\\") and path.drive not in self._drives
        real = path if is_on_another_share else Path(os.path.realpath(path))
        if not real.is_relative_to(self.path):
            raise Refusal(
                f"{path} leads out of the templates folder, and only files in it are read.",
                "Delete the link, or put a copy of the file in its place.",
            )
        try:
            # Merely opening a pipe or a device can block for ever.
            if not stat.S_ISREG(real.stat().st_mode):
                raise Refusal(f"{path} is not an ordinary file.", WAY_OUT)
            with real.open("rb") as file:
                content = file.read(most + 1)
        except OSError as error:
            raise Refusal(f"{path} cannot be read: {error.strerror}.", WAY_OUT) from None
        if len(content) > most:
            raise Refusal(f"{path} is over {most // 1_000_000} MB, which is too large.", WAY_OUT)
        return content
