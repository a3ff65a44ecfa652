"""What a template puts in a column. They are plain dicts, so that templates can read them."""

from collections.abc import Sequence
from typing import Any

from exports.trimming import with_few_lines
from rules.core.fields import Reading

Box = dict[str, Any]
Line = dict[str, Any]
Cell = dict[str, Any]

_TICK_CELL = 7.0


def line(
    text: Reading, lead: str = "", ticked: bool | None = None, cells: Sequence[str | bool] = ()
) -> Line:
    """One item of a box. `lead` comes first, in bold; `ticked` gives it a box to tick.

    In a box with cells, its `cells` are shown in place of its text.
    """
    return {"text": str(text), "lead": lead, "ticked": ticked, "cells": list(cells)}


def cell(title: str, width: float = _TICK_CELL, *, tick: bool = False, boxed: bool = False) -> Cell:
    """A further column of a list: text, a number in a frame if `boxed`, or a box to `tick`."""
    return {"title": title, "width": width, "tick": tick, "boxed": boxed}


def field(title: str, text: str, lines: int = 1, share: int = 0, portrait: bool = False) -> Box:
    """One value beside its label."""
    box = listing(title, text, share, least=lines, portrait=portrait, labelled=True)
    return box | {"lines": [item | {"label": title} for item in box["lines"]]}


def listing(
    title: str,
    lines: str | Sequence[str | Line],
    share: int = 1,
    aside: str = "",
    ticks: bool = False,
    *,
    cells: Sequence[Cell] = (),
    least: int = 1,
    paired: bool = False,
    field_lines: int = 1,
    portrait: bool = False,
    labelled: bool = False,
    kept: bool = False,
) -> Box:
    """Items under a heading, which `aside` joins. `share` is its part of the spare lines.

    It has `least` rows while there is room, and is always in two columns if `paired`. On a form,
    `field_lines` spare lines make one field. With `portrait`, it stands beside the portrait.
    One that is `kept` stays while it is empty, until nothing else is left to give up.
    """
    given = [lines] if isinstance(lines, str) else lines
    items = [line(item) if isinstance(item, str) else item for item in given if item]
    return {
        "title": title,
        "lines": [_numbered(item, f"{title} {number}") for number, item in enumerate(items, 1)],
        "share": share,
        "aside": aside,
        "ticks": ticks,
        "cells": list(cells),
        "least": least,
        "paired": paired,
        "field_lines": field_lines,
        "portrait": portrait,
        "labelled": labelled,
        "kept": kept,
        "continued": False,
        "part": 1,
    }


def continuation(box: Box, lines: Sequence[Line], part: int) -> Box:
    """The rest of a box, to stand somewhere else."""
    moved = {"labelled": False, "portrait": False, "continued": True, "aside": "", "share": 0}
    return box | moved | {"lines": list(lines), "least": 1, "part": part}


def _numbered(item: Line, label: str) -> Line:
    """`label` names its form field. A text that is cut has a `piece` after each `joint`."""
    text = with_few_lines(item["text"])
    return {"cells": [], **item, "text": text, "label": label, "piece": 0, "joint": ""}
