"""Reading a text file, in UTF-8. Every format that we read comes through here."""

import codecs
import io
import os
import re
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import suppress

from exports.writing.output import is_held_open
from recorder.files.fence import is_fenced, out_of_reach
from recorder.files.locating import expanded
from rules.errors import Problem

MEGABYTE = 1024 * 1024
LARGEST_FILE = 200 * MEGABYTE
MOST_LINES = 1_000_000
MOST_ACCENTS = 50

RIGHT_FILE = "Check that it is the right file."
_SAVE_AS_UTF8 = (
    "Save it as UTF-8: an editor has that under Encoding in Save As."
    ' From a spreadsheet, use .xlsx or the type "CSV UTF-8".'
)
_ENCODING = "utf-8-sig"
_NOT_TEXT = {
    b"PK\x03\x04": "a Word, Excel or zip file",
    b"\xd0\xcf\x11\xe0": "a Word or Excel file",
    b"{\\rtf": "a rich text file",
    b"%PDF": "a PDF",
    b"SQLite format 3": "a database",
    b"\x1f\x8b": "compressed",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
_COLOUR = re.compile(r"\x1b\[[0-9;]{0,30}m")
_SYMBOLS = re.compile(rf"(?<![^\w\x00-\x7f])[^\w\x00-\x7f]{{{MOST_ACCENTS},}}")


def label_of(name: str) -> str:
    return "Standard input" if name == "-" else name


def read_bytes(name: str, largest: int = LARGEST_FILE) -> bytes:
    """Read a file of at most `largest` bytes. The name `-` means standard input."""
    if is_fenced():
        raise out_of_reach()
    try:
        if name == "-":
            data = sys.stdin.buffer.read(largest + 1) if sys.stdin else b""
        else:
            with expanded(name).open("rb") as file:
                size = os.fstat(file.fileno()).st_size
                check_size(size, largest, name)
                data = file.read((size or largest) + 1)  # A pipe or a device has no size.
    except (OSError, ValueError) as error:
        if is_held_open(expanded(name), error):
            raise Problem(
                f"{name} cannot be read: it seems to be open in another program.",
                "Close it there, and try again.",
            ) from None
        reason = getattr(error, "strerror", None) or error
        raise Problem(f"{name} cannot be read: {reason}.", "Check the path.") from None
    check_size(len(data), largest, name)
    return data


def check_size(size: int, largest: int, name: str) -> None:
    if size > largest:
        raise Problem(f"{label_of(name)} is larger than {largest // MEGABYTE} MB.", RIGHT_FILE)


class TextFile:
    """A file's bytes, checked to be text. It is decoded only as far as it is read."""

    def __init__(self, data: bytes, name: str) -> None:
        self.name = label_of(name)
        self.size = len(data)
        self._data = data
        for signature, kind in _NOT_TEXT.items():
            if data.startswith(signature):
                raise Problem(
                    f"{self.name} is {kind}, not plain text.",
                    "Save it as plain text; a roster may also be .xlsx, .ods or CSV.",
                )
        blocks = (data[at : at + MEGABYTE] for at in range(0, len(data), MEGABYTE))
        with suppress(UnicodeError):
            if not any("\0" in text for text in codecs.iterdecode(blocks, _ENCODING)):
                return
        raise Problem(f"{self.name} is not text in UTF-8.", _SAVE_AS_UTF8)

    def start(self, length: int) -> str:
        return self._stream().read(length)

    def text(self) -> str:
        """The whole text, with every kind of line end turned into LF."""
        text = self._data.decode(_ENCODING).replace("\r\n", "\n").replace("\r", "\n")
        text = uncoloured(text.removeprefix("\ufeff").rstrip("\x1a"))
        # Remove a code fence copied from a chat. A blank line is left, to keep the line numbers.
        fenced = re.fullmatch(r"\s*+```\w*+(\n.*\n)```\s*+", text, re.DOTALL)
        return fenced[1] if fenced else text

    def lines(self, longest: int) -> Iterator[str]:
        """Yield the lines with their line ends, so that a long file is not held in memory twice."""
        if max(self._data.count(b"\n"), self._data.count(b"\r")) > MOST_LINES:
            raise Problem(f"{self.name} has more than {MOST_LINES:,} lines.", RIGHT_FILE)
        read_line = self._stream().readline
        number = 0
        while line := read_line(longest + 2):
            number += 1
            if len(line) > longest + 1:
                raise Problem(
                    f"{self.name}, line {number} is too long: the most is {longest:,} characters.",
                    RIGHT_FILE,
                )
            yield line

    def _stream(self) -> io.TextIOWrapper:
        return io.TextIOWrapper(io.BytesIO(self._data), _ENCODING)


def read_text(name: str, largest: int = LARGEST_FILE) -> str:
    return composed(TextFile(read_bytes(name, largest), name).text(), name)


def uncoloured(text: str) -> str:
    """The text without the colour codes that come with a copy from a terminal."""
    return _COLOUR.sub("", text, count=MOST_LINES) if "\x1b" in text else text


def composed(text: str, name: str) -> str:
    """The text in Unicode's composed form.

    Sorting a letter's accents takes quadratic time, so a letter with too many is refused.
    """
    if text.isascii():
        return text
    for run in _SYMBOLS.finditer(text):
        if sum(map(bool, map(unicodedata.combining, run[0]))) >= MOST_ACCENTS:
            raise Problem(
                f"{label_of(name)} piles {MOST_ACCENTS} accents or more on one letter.",
                "Take them off.",
            )
    return unicodedata.normalize("NFC", text)
