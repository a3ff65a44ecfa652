"""What goes in a column. They are plain dicts, so that templates can read them."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from exports.text.trimming import with_few_lines

Box = dict[str, Any]
Line = dict[str, Any]
Heading = dict[str, Any]


def line(text: str = "") -> Line:
    return {"text": text, "lead": "", "ticked": None, "cells": [], "boxes": 1, "marks": 0}


def heading(title: str, about: str = "") -> Heading:
    return {"title": title, "about": about, "beside": [], "rating": None}


def field(title: str, text: str, lines: int = 1, share: int = 0) -> Box:
    """One value beside its label."""
    box = listing(title, [text], share, least=lines, labelled=True, heading=None)
    return box | {"lines": [item | {"label": title} for item in box["lines"]]}


def listing(title: str, lines: Sequence[str | Line], share: int = 1, **options: Any) -> Box:
    """Items under a heading. `share` is its part of the spare lines."""
    items = [line(item) if isinstance(item, str) else item for item in lines if item]
    return {
        "title": title,
        "heading": heading(title),
        "lines": [_numbered(item, f"{title} {number}") for number, item in enumerate(items, 1)],
        "share": share,
        "ticks": False,
        "cells": [],
        "least": 1,  # The rows that the box keeps while there is room.
        "paired": False,  # Whether the box is always in two columns.
        "field_lines": 1,  # On a form, this many spare lines make one field.
        "portrait": False,  # Whether the box stands beside the portrait.
        "labelled": False,
        "kept": False,  # Whether the box stays when empty, except at the tightest setting.
        "draw": None,
        "is_an_aid": False,
        "continued": False,
        "part": 1,
    } | options


def drawn(draw: Callable[[float], dict[str, Any]], *, is_an_aid: bool = False) -> Box:
    """A box that is never cut. For a width, `draw` gives its `height` and the template's data."""
    return listing("", [line()], 0, heading=None, draw=cache(draw), is_an_aid=is_an_aid)


def continuation(box: Box, lines: Sequence[Line], part: int) -> Box:
    """The rest of a box, to stand somewhere else."""
    moved = {"portrait": False, "continued": True, "lines": list(lines)}
    if box["draw"]:
        return box | moved
    title = heading(part_title(box, part))
    return box | moved | {"labelled": False, "heading": title, "share": 0, "least": 1, "part": part}


def part_title(box: Box, part: int) -> str:
    return f"{box['title']}, {'continued' if part == 2 else f'part {part}'}"


def _numbered(item: Line, label: str) -> Line:
    """Give a line its form field's `label`. `piece` and `joint` are used if its text is cut."""
    return item | {"text": with_few_lines(item["text"]), "label": label, "piece": 0, "joint": ""}
