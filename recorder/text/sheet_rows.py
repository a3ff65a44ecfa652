"""Labelled rows, from which `show` is laid out."""

from collections.abc import Iterable

from recorder.text.blocks import Blocks, Paragraph, Span, paragraph
from recorder.text.widths import padded

_LABEL_WIDTH = 13


def row(label: str, value: str | Iterable[object]) -> Blocks:
    """A labelled row, or nothing if there is nothing to put in it."""
    text = value if isinstance(value, str) else " · ".join(str(item) for item in value if item)
    if text:
        heading = Span(padded(f"{label} ", _LABEL_WIDTH), "quiet")
        yield paragraph(heading, text, indent=2, hang=_LABEL_WIDTH)


def rows(label: str, items: Iterable[object]) -> Blocks:
    """A row for each item, for those that are long."""
    for index, item in enumerate(items):
        yield from row("" if index else label, str(item))


def title(name: str, *details: str) -> Paragraph:
    rest = "".join(f" · {detail}" for detail in details if detail)
    return paragraph(Span(name, "strong"), rest, hang=2)
