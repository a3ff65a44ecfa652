"""Fitting the GM's prep on one page of two columns. Lengths are millimetres, as in prep.css."""

from collections.abc import Sequence

from msgspec.structs import replace

from exports.notebook.prep import Item, Section
from exports.sheets.fitting.measuring import rows_of
from exports.views import View
from rules.wording import shortened

_MARGINS_ACROSS, _MARGINS_DOWN, _HEADER, _GUTTER = 28.0, 34.0, 25.0, 7.0
_HEADING, _LINE, _BETWEEN_ITEMS = 10.0, 3.9, 1.2
_LONGEST_LEAD = 60
_LONGEST_TEXTS = (700, 320)
"""The length limits for the first section's only item, and for every other item."""
_TAG = " MMMMMM"
"""A placeholder as wide as the tag that marks a secret."""


def on_one_page(sections: Sequence[Section], paper: tuple[float, float]) -> list[list[View]]:
    """Each column's rows. The sections take turns, so that one cannot crowd out the others."""
    width = (paper[0] - _MARGINS_ACROSS - _GUTTER) / 2
    height = paper[1] - _MARGINS_DOWN - _HEADER
    shown, growing = [1 for _ in sections], list(range(len(sections)))
    while growing:
        index = growing.pop(0)
        if shown[index] < len(sections[index].items):
            shown[index] += 1
            if len(_columns(sections, shown, width, height)) > 2:
                shown[index] -= 1
            else:
                growing.append(index)
    # Use the least height that fits, so that a short page is split evenly between the columns.
    heights = [*range(20, int(height), 5), height]
    for whole in (True, False):
        for columns in (_columns(sections, shown, width, h, whole=whole) for h in heights):
            if len(columns) <= 2 and max(_used(column, width) for column in columns) <= height:
                return [*columns, []][:2]
    return [columns[0], [row for column in columns[1:] for row in column]]


def _used(column: Sequence[View], width: float) -> float:
    return sum(_height(row["item"], width) + _HEADING * bool(row["title"]) for row in column)


def _columns(
    sections: Sequence[Section],
    shown: Sequence[int],
    width: float,
    height: float,
    *,
    whole: bool = False,
) -> list[list[View]]:
    """With `whole`, no section is divided between columns."""
    columns: list[list[View]] = [[]]
    used = 0.0
    for section, count in zip(sections, shown, strict=True):
        longest = _LONGEST_TEXTS[section is not sections[0] or bool(section.items[1:])]
        items = [_cut(item, longest) for item in section.items[:count]]
        if left_out := len(section.items) - count:
            items.append(Item(text=f"And {left_out} more: type {section.rest}"))
        heights = [_height(item, width) for item in items]
        for index, item in enumerate(items):
            needed = heights[index] + (0 if index else _HEADING)
            kept_together = sum(heights[1:]) if whole and not index else 0
            if columns[-1] and used + needed + kept_together > height and not (whole and index):
                columns.append([])
                used, needed = 0, heights[index] + _HEADING
            title = section.title if not index or not columns[-1] else ""
            is_rest = bool(left_out) and index == count
            columns[-1].append({"title": title, "item": item, "is_rest": is_rest})
            used += needed
    return columns


def _cut(item: Item, longest: int) -> Item:
    return replace(
        item, lead=shortened(item.lead, _LONGEST_LEAD), text=shortened(item.text, longest)
    )


def _height(item: Item, width: float) -> float:
    boxes = "MM" * item.clock[1] if item.clock else ""
    text = f"{item.lead} {boxes} {item.text}{_TAG if item.secret else ''}".strip()
    return rows_of(text, width, bold=len(item.lead)) * _LINE + _BETWEEN_ITEMS
