"""The pieces of an answer, before it is known how wide it may be or whether it has colour."""

from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec import Struct

Style = Literal["", "strong", "quiet", "good", "mixed", "bad", "notice"]


class Span(Struct, frozen=True):
    text: str
    style: Style = ""


Text = str | Span


class Paragraph(Struct, frozen=True):
    """One line. On a screen it wraps between words, and its later rows are `hang` further in."""

    parts: tuple[Text, ...] = ()
    indent: int = 0
    hang: int = 0


class Items(Struct, frozen=True):
    """Short items in a row. None is broken across rows unless it must be."""

    items: tuple[str, ...]
    indent: int = 0
    hang: int = 0


class Verbatim(Struct, frozen=True):
    """Text that is written as it is. A user's text goes in only as part of a rendered document."""

    text: str


Block = Paragraph | Items | Verbatim
Blocks = Iterator[Block]

BLANK_LINE = Paragraph()


def paragraph(*parts: Text, indent: int = 0, hang: int = 0) -> Paragraph:
    return Paragraph(parts, indent, hang)


def items(texts: Iterable[str], *, indent: int = 0, hang: int = 0) -> Items:
    return Items(tuple(texts), indent, hang)
