"""Everything that reaches the terminal goes through here, where users' text is made harmless."""

import codecs
import json
import os
import re
import shutil
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, Literal, NamedTuple, TextIO

from exports.direction import CLOSE, OPEN, balanced, isolated

Style = Literal["", "strong", "quiet", "good", "mixed", "bad", "notice"]


class Span(NamedTuple):
    text: str
    style: Style = ""


Text = str | Span

_CODES = {
    "strong": "1",
    "quiet": "2",
    "good": "1;32",
    "mixed": "1;33",
    "bad": "1;31",
    "notice": "36",
}
# Control characters, and those that reorder the text around them.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]")
_PLAIN = {"→": "->", "·": "|", "■": "#", "□": ".", "●": "*", "○": ".", "−": "-", "–": "-"}
_PLAIN |= {"…": "...", "›": ">", "↵": "/", "─": "-", "✓": "x", "“": '"', "”": '"', "’": "'"}
_PLAIN |= {"‘": "'", "—": "--", "×": "x", "│": "|", OPEN: "", CLOSE: ""}


def harmless(text: str) -> str:
    def shown(found: re.Match[str]) -> str:
        return {"\n": " ↵ ", "\t": " "}.get(found[0]) or ascii(found[0])[1:-1]

    return _UNSAFE.sub(shown, text)


def width_of(text: str) -> int:
    if text.isascii():
        return len(text)
    visible = (char for char in text if unicodedata.category(char) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in visible)


def padded(text: str, width: int) -> str:
    return text + " " * (width - width_of(text))


def clipped(text: str, width: int, mark: str = "…") -> str:
    if width_of(text) <= width:
        return text
    text = text[: 2 * width]
    while text and width_of(text + mark) > width:
        text = text[:-1]
    return balanced(text.rstrip())[0] + mark


def _in_plain_letters(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    chars = error.object[error.start : error.end]
    bare = (
        unicodedata.normalize("NFKD", char).encode("ascii", "ignore").decode() for char in chars
    )
    return "".join(_PLAIN.get(c, b or "?") for c, b in zip(chars, bare, strict=True)), error.end


codecs.register_error("crewlog-plain", _in_plain_letters)


class Terminal:
    def __init__(self, stream: TextIO) -> None:
        self.stream = stream
        self.is_screen = stream.isatty()
        dumb = os.environ.get("TERM") == "dumb"
        self.colour = self.is_screen and not dumb and not os.environ.get("NO_COLOR")
        self._held: list[str] | None = None

    @property
    def width(self) -> int:
        """Nothing is wrapped for a pipe, whose reader wants whole lines."""
        return max(20, shutil.get_terminal_size().columns) if self.is_screen else 10**6

    def shown(self, text: str) -> str:
        """The text as it will appear: harmless, in order, and in letters that this console has."""
        return self._encodable(isolated(harmless(text)))

    def say(self, *parts: Text, indent: int = 0, hang: int = 0) -> None:
        """One line. On a screen it wraps between words, `hang` further in."""
        spans = [Span(part) if isinstance(part, str) else part for part in parts]
        spans = [Span(self.shown(text), style) for text, style in spans if text]
        inside = False
        for number, row in enumerate(self._rows(spans, indent, hang)):
            margin = " " * (indent + hang if number else indent)
            line, inside = balanced("".join(map(self._styled, row)).rstrip(), inside=inside)
            self.write((margin + line).rstrip() + "\n")

    def say_all(self, items: Iterable[str], *, indent: int = 0, hang: int = 0) -> None:
        """Short items in a row, none of them broken across lines unless it must be."""
        row, width = "", self.width
        for item in items:
            if row and self.is_screen and width_of(self.shown(f"{row} · {item}")) + indent >= width:
                self.say(row, indent=indent, hang=hang)
                row = ""
            row = f"{row} · {item}" if row else item
        if row:
            self.say(row, indent=indent, hang=hang)

    def say_json(self, value: Any) -> None:
        self.write(json.dumps(value, indent=2) + "\n")

    def write(self, text: str) -> None:
        """For text of our own, which needs no making harmless."""
        if self._held is not None:
            self._held.append(text)
            return
        self.stream.write(self._encodable(text))

    @contextmanager
    def holding(self) -> Iterator[None]:
        """Say nothing until the block has finished, and nothing at all if it fails."""
        held: list[str] = []
        self._held = held
        try:
            yield
        finally:
            self._held = None
        for start in range(0, len(held), 1000):
            self.write("".join(held[start : start + 1000]))

    def _encodable(self, text: str) -> str:
        if text.isascii():
            return text
        encoding = self.stream.encoding or "utf-8"
        return text.encode(encoding, "crewlog-plain").decode(encoding)

    def _styled(self, span: Span) -> str:
        if self.colour and span.style:
            return f"\x1b[{_CODES[span.style]}m{span.text}\x1b[0m"
        return span.text

    def _rows(self, spans: list[Span], indent: int, hang: int) -> Iterator[list[Span]]:
        room = self.width - indent - 1
        if not self.is_screen or sum(width_of(span.text) for span in spans) <= room:
            yield spans
            return
        row: list[Span] = []
        used = 0
        for text, style in spans:
            for word in re.findall(r"\s+|\S+(?: → \S+)?", text):
                if used + width_of(word) > room and used > hang:
                    yield row
                    row, used = [], hang
                    if word.isspace():
                        continue
                row.append(Span(word, style))
                used += width_of(word)
        yield row
