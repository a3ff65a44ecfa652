"""A table's own templates folder. It may have come from someone else, with their campaign.

Every file that a document takes from it is read here, so nothing outside it is ever read.
"""

import os
import re
import stat
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import templates
from rules.errors import Refusal
from rules.migrations.templates import DROPPED, RESHAPED, UNEDITED

BUILT_IN = Path(templates.__file__).resolve().parent
FOUND_UNASKED = "crewlog-templates"
"""The name of the folder that is used when it is beside a campaign."""
WAY_OUT = "Mend it, or delete the file to use the built-in one."
MOST_TEXT_BYTES = 2_000_000
MOST_ASSET_BYTES = 30_000_000

_STAMP = re.compile(r"\A(?:\{#|/\*|#) Copied from crewlog's ([0-9a-f]{12})\. (?:#\}|\*/|(?=#))")
_ONLY_THE_TABLES = "custom.css"
_LINES_OF_A_COPY = 3


def stamp_of(name: str) -> str:
    """The comment that starts a copy of a built-in file. It adds no line, so line numbers stay."""
    words = f"Copied from crewlog's {_digest(_built_in(name))}."
    comments = {".css": f"/* {words} */", ".toml": f"# {words} "}
    return comments.get(Path(name).suffix, f"{{# {words} #}}")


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
        """The table's own template or style sheet. None for an unedited copy: use the built-in."""
        text = self._text(name)
        if text is None or (_is_unedited(text) and _built_in(name)):
            return None
        if name in RESHAPED and _is_an_old_copy(name, text):
            return None
        return _STAMP.sub("", text)

    def stale_files(self) -> Iterator[str]:
        """A warning for each edited copy of a file that crewlog has since changed or dropped."""
        patterns = ("*.css", "*.j2", "*/*.j2", "*.toml", "*/*.toml")
        paths = (path for pattern in patterns for path in self.path.glob(pattern))
        for path in sorted(paths):
            name, text = path.relative_to(self.path).as_posix(), None
            with suppress(Refusal):  # An unreadable file is refused later, if a document needs it.
                text = self._text(name)
            if text and name != _ONLY_THE_TABLES and not _is_unedited(text):
                yield from (f"{path} {why}" for why in [_why_stale(name, text)] if why)

    def _text(self, name: str) -> str | None:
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


def _why_stale(name: str, text: str) -> str:
    way_out = "`crewlog templates FOLDER` writes today's: make your changes again in that."
    if name in DROPPED or name.partition("/")[0] in DROPPED:
        return f"is no longer used. {way_out}"
    stamp, built_in = _STAMP.match(text), _built_in(name)
    if _is_an_old_copy(name, text) if not stamp else built_in and stamp[1] != _digest(built_in):
        is_used = stamp or name not in RESHAPED
        effect = "may leave things out" if is_used else "was not used"
        return f"is a copy of an earlier release's file, and {effect}. {way_out}"
    return ""


def _is_unedited(text: str) -> bool:
    stamp = _STAMP.match(text)
    return stamp[1] == _digest(text[stamp.end() :]) if stamp else _digest(text) in UNEDITED


def _is_an_old_copy(name: str, text: str) -> bool:
    """Whether the text has no stamp, and is too like the built-in file to be written afresh."""
    if name.endswith(".toml"):  # A table may write only the sentences that it changes.
        return False
    shared = {line for line in text.split("\n") if len(line) > 15} & {*_built_in(name).split("\n")}
    return not _STAMP.match(text) and len(shared) >= _LINES_OF_A_COPY


def _built_in(name: str) -> str:
    path = BUILT_IN / name
    return path.read_text("utf-8") if path.is_file() else ""


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:12]
