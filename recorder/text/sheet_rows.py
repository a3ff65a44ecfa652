"""Labelled rows, tracks and clocks, from which `show` and the answers are laid out."""

from collections.abc import Iterable

from recorder.text.blocks import Blocks, Paragraph, Span, paragraph
from recorder.text.widths import padded
from rules.core.state import Clock

_LABEL_WIDTH = 13


_LONGEST_BAR = 16


def boxes(filled: int, size: int, marks: str = "■□") -> str:
    if size > _LONGEST_BAR:
        return ""
    filled = max(0, min(filled, size))
    return marks[0] * filled + marks[1] * (size - filled)


def track(filled: int, size: int) -> str:
    return f"{boxes(filled, size)} {filled}/{size}".strip()


def dial(clock: Clock) -> str:
    return f"{clock.name} {track(clock.ticks, clock.size)}"


def ticked(old: Clock | None, new: Clock) -> str:
    if old is None or old.ticks == new.ticks:
        return dial(new)
    return f"{new.name} {boxes(new.ticks, new.size)} {old.ticks} → {new.ticks}/{new.size}"


def row(label: str, value: str | Iterable[object]) -> Blocks:
    """A labelled row, or nothing if there is nothing to put in it."""
    text = value if isinstance(value, str) else " · ".join(str(item) for item in value if item)
    if text:
        heading = Span(padded(f"{label} ", _LABEL_WIDTH), "quiet")
        yield paragraph(heading, text, indent=2, hang=_LABEL_WIDTH)


def rows(label: str, items: Iterable[object]) -> Blocks:
    """A separate row for each item, for items that are too long to share one."""
    for index, item in enumerate(items):
        yield from row("" if index else label, str(item))


def title(name: str, *details: str) -> Paragraph:
    rest = "".join(f" · {detail}" for detail in details if detail)
    return paragraph(Span(name, "strong"), rest, hang=2)
