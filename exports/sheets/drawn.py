"""The sizes of the widgets that are drawn, and not written on lines.

Each function takes a column's width. `as` names the macro of widgets.html.j2 that draws the result.
"""

from collections.abc import Sequence
from math import ceil

from exports.sheets.fitting.measuring import rows_of
from exports.sheets.model import Aid, Choice, Figure, Gauge, Items, Line, Row, Slots, Switch
from exports.views import View

HINT_EM, HINT_LINE = 2.47, 3.1

_MOST_IN_A_ROW, _MOST_DRAWN = 12, 40
_BOXES_WITH_NO_TOP = 12
_FIGURES_IN_A_ROW = 6
_LABEL = 29


def lone_gauge(gauge: Gauge, width: float) -> View:
    """A gauge under its own heading. It needs no label, and is drawn as large as possible."""
    size = gauge.size or _BOXES_WITH_NO_TOP
    per_row = size if size <= _MOST_IN_A_ROW else 20
    side = min(6.6 if size <= _MOST_IN_A_ROW else 2.9, width / per_row - 1.3)
    rows = ceil(size / per_row) if size <= _MOST_DRAWN else 1
    height = 2.2 + max(6.6, rows * (side + 0.75) + 4 * (gauge.value > size > _MOST_IN_A_ROW))
    shape = {"size": size, "side": side, "per_row": per_row, "most": _MOST_DRAWN}
    return {"as": "lone_gauge", "height": height, "gauge": gauge, **shape}


def labelled_gauge(gauge: Gauge, width: float) -> View:
    size, hint = gauge.size or _BOXES_WITH_NO_TOP, _hint(gauge.about, width, 2)
    side = min(4.8, (width - _LABEL - 1 - 8 * (gauge.value > size)) / size - 1.1)
    height = 7.4 + HINT_LINE * rows_of(hint, width, HINT_EM) * bool(hint)
    shape = {"size": size, "side": side, "hint": hint, "most": size if side >= 1.2 else 0}
    return {"as": "labelled_gauge", "height": height, "gauge": gauge, **shape}


def ratings(gauges: Sequence[Gauge], width: float) -> View:
    def hint(gauge: Gauge) -> str:
        is_short = gauge.size <= 4 and rows_of(gauge.label, 16.5) == 1
        return _hint(gauge.about, width - 17 - gauge.size * 4, 1) if is_short else ""

    rows = [{"gauge": gauge, "hint": hint(gauge)} for gauge in gauges]
    return {"as": "ratings", "height": 4.6 * len(rows), "rows": rows}


def figures(listed: Sequence[Figure], width: float) -> View:
    count = ceil(len(listed) / min(_FIGURES_IN_A_ROW, int(width / 15)))
    per_row = ceil(len(listed) / count)
    rows = [listed[start : start + per_row] for start in range(0, len(listed), per_row)]
    has_captions = any(figure.caption for figure in listed)
    return {
        "as": "figures",
        "height": len(rows) * (21 if has_captions else 15.2),
        "has_captions": has_captions,
        "rows": [
            {"width": min(len(row) * 32, width), "figures": [(one, one.text) for one in row]}
            for row in rows
        ],
    }


def stats(listed: Sequence[Figure], width: float) -> View:
    """A row is as tall as its longest hint. Many stats leave no room for long hints."""
    across, most = 2 if len(listed) in (2, 4) else 3, 7 if len(listed) <= 6 else 2
    room, cells, height = width / across - 11.5, [], 1.9
    for row in (listed[start : start + across] for start in range(0, len(listed), across)):
        hints = [_hint(stat.about, room, most) for stat in row]
        tall = 5 + HINT_LINE * max(2, *(rows_of(hint, room, HINT_EM) for hint in hints))
        height += tall
        cells += [
            {"label": stat.on_paper, "text": stat.text, "hint": hint, "height": tall}
            for stat, hint in zip(row, hints, strict=True)
        ]
    return {"as": "stats", "height": height, "across": across, "cells": cells}


def switches(listed: Sequence[Switch], width: float) -> View:
    return {"as": "switches", "height": ceil(len(listed) / 2) * 5.6, "switches": listed}


def brief_choice(choice: Choice, width: float) -> View:
    return {"as": "brief_choice", "height": 7.4, "choice": choice}


def rings(items: Items, width: float) -> View:
    # Measure with an extra letter after each word, to allow for its ring.
    words = "t ".join(line.text for line in items.lines)
    return {"as": "rings", "height": 2 + 4.8 * rows_of(words, width - 3, 2.55), "items": items}


def slots(harm: Slots, width: float) -> View:
    rows = [
        {
            "row": row,
            "slots": [
                {"label": label, "text": text, "is_long": is_long}
                for label, text, is_long in slots_in(harm, row, width)
            ],
        }
        for row in harm.rows
    ]
    return {"as": "slots", "height": 8.6 * len(rows), "rows": rows}


def slots_in(harm: Slots, row: Line, width: float) -> list[tuple[str, str, bool]]:
    """Each slot's name in a form, its text, and whether the text is too long for the slot."""
    room = max((width - 20) / max(1, len(row.cells)) - 1.5, 1)
    return [
        (f"{harm.on_paper} {row.lead}, slot {number}", str(text), rows_of(str(text), room) > 2)
        for number, text in enumerate(row.cells, 1)
    ]


def row(gauges: Row, width: float) -> View:
    if not gauges.label:
        return {"as": "side_by_side", "height": 14, "gauges": gauges.gauges}
    first, last = gauges.gauges
    label = rows_of(f"{gauges.label} mmmm", width - 62) * 3.8
    height = 1.8 + max(label, ceil(first.size / 10) * 4, ceil(last.size / 10) * 4)
    return {"as": "two_gauges", "height": height, "row": gauges, "last": max(last.size * 4, 20)}


def aid(shown: Aid, width: float) -> View:
    if shown.style == "checklist":
        height = 1.0 + ceil(len(shown.lines) / 2) * 4
    elif shown.style == "prompts":
        height = 1.4 + 3.4 * sum(rows_of(t, width - 3, 2.65) for t in (shown.about, *shown.lines))
    else:
        height = 2.5 + HINT_LINE * rows_of(" ".join(shown.lines), width, HINT_EM)
    return {"as": shown.style, "height": height, "aid": shown}


def _hint(text: str, width: float, most_rows: int) -> str:
    return text if rows_of(text, width, HINT_EM) <= most_rows else ""
