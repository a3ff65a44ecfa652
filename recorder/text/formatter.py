"""Turning blocks into lines. Every answer passes through here, so users' text is made safe once."""

import re
from collections.abc import Iterable, Iterator

from msgspec import Struct

from exports.text.direction import CLOSE, OPEN, balanced, is_marked, isolated
from recorder.text.blocks import Block, Items, Paragraph, Span
from recorder.text.escaping import encodable, harmless, with_plain_signs
from recorder.text.widths import width_of

_CODES = {
    "strong": "1",
    "quiet": "2",
    "good": "1;32",
    "mixed": "1;33",
    "bad": "1;31",
    "notice": "36",
}


class Formatter(Struct, frozen=True):
    width: int | None = None
    """None for a pipe or a program, which wants whole lines."""
    colour: bool = False
    encoding: str = "utf-8"
    plain_signs: bool = False
    """Whether to use ASCII for signs, for a reader that may assume another encoding."""

    def shown(self, text: str) -> str:
        """The text as it will appear: harmless, in order, and in letters that the reader has."""
        if is_marked(text):
            parts = re.split(f"([{OPEN}{CLOSE}])", text)
            return self._readable("".join(p if p in (OPEN, CLOSE) else harmless(p) for p in parts))
        return self._readable(isolated(harmless(text)))

    def text_of(self, blocks: Iterable[Block]) -> str:
        return "".join(self.lines_of(blocks))

    def lines_of(self, blocks: Iterable[Block]) -> Iterator[str]:
        for block in blocks:
            if isinstance(block, Paragraph):
                yield from self._lines(block)
            elif isinstance(block, Items):
                for row in self._joined(block):
                    yield from self._lines(Paragraph((row,), block.indent, block.hang))
            else:
                yield self._readable(block.text)

    def _readable(self, text: str) -> str:
        return encodable(with_plain_signs(text) if self.plain_signs else text, self.encoding)

    def _lines(self, paragraph: Paragraph) -> Iterator[str]:
        indent, hang = paragraph.indent, paragraph.hang
        spans = [Span(part) if isinstance(part, str) else part for part in paragraph.parts]
        spans = [Span(self.shown(span.text), span.style) for span in spans if span.text]
        in_isolate = False
        for number, row in enumerate(self._wrapped(spans, indent, hang)):
            margin = " " * (indent + hang if number else indent)
            text = "".join(map(self._styled, row)).rstrip()
            line, in_isolate = balanced(text, inside=in_isolate)
            yield self._readable((margin + line).rstrip() + "\n")

    def _joined(self, block: Items) -> Iterator[str]:
        row = ""
        for item in block.items:
            longer = f"{row} · {item}" if row else item
            if row and self.width and width_of(self.shown(longer)) + block.indent >= self.width:
                yield row
                longer = item
            row = longer
        if row:
            yield row

    def _styled(self, span: Span) -> str:
        if self.colour and span.style:
            return f"\x1b[{_CODES[span.style]}m{span.text}\x1b[0m"
        return span.text

    def _wrapped(self, spans: list[Span], indent: int, hang: int) -> Iterator[list[Span]]:
        room = None if self.width is None else self.width - indent - 1
        if room is None or sum(width_of(span.text) for span in spans) <= room:
            yield spans
            return
        row: list[Span] = []
        used = 0
        for span in spans:
            for word in re.findall(r"\s+|\S+(?: → \S+)?", span.text):
                if used + width_of(word) > room and used > hang:
                    yield row
                    row, used = [], hang
                    if word.isspace():
                        continue
                row.append(Span(word, span.style))
                used += width_of(word)
        yield row
