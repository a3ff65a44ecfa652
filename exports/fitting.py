"""Sharing a column of a sheet between its boxes, before anything is laid out.

Text gets the room that it needs, what is left becomes lines for a pencil, and what has no room
is handed back for a further page. Lengths are in millimetres, and match sheet.css. They are
estimates on the safe side: if one is wrong the page runs over, and nothing is lost.
"""

from collections.abc import Sequence
from math import ceil
from typing import Any

from rules.core.fields import Reading

Box = dict[str, Any]
Line = dict[str, Any]

RULED_LINE = 5.6
_WRAPPED_LINE = 3.8
_HEADING = 8.6
_LABEL = 21.0
_TICK_BOX = 5.0
_EM = 3.0
_WIDTHS = {
    **dict.fromkeys("abcdeghknopqsuvxyz", 0.56),
    **dict.fromkeys("fijlrt .,:;'!()-/", 0.33),
    **dict.fromkeys("mwMW@%—", 0.9),
}


def line(text: Reading, lead: str = "", ticked: bool | None = None) -> Line:
    """One item of a box. `lead` comes first, in bold; `ticked` gives it a box to tick."""
    return {"text": str(text), "lead": lead, "ticked": ticked}


def field(title: str, text: str, lines: int = 1, share: int = 0) -> Box:
    """One value beside its label."""
    return listing(title, text, share) | {"labelled": True, "least": lines}


def listing(
    title: str,
    lines: str | Sequence[str | Line],
    share: int = 1,
    aside: str = "",
    ticks: bool = False,
) -> Box:
    """Items under a heading. `share` is its part of the spare lines; `aside` joins the heading."""
    items = [lines] if isinstance(lines, str) else lines
    return {
        "title": title,
        "lines": [line(item) if isinstance(item, str) else item for item in items if item],
        "share": share,
        "aside": aside,
        "ticks": ticks,
        "labelled": False,
        "least": 1,
    }


def pack(height: float, width: float, boxes: Sequence[Box]) -> list[Box]:
    """The boxes, each with its lines that are `shown`, the `rest`, and a count of `spare` ones."""
    costs = [[_height_of(item, width, box) for item in box["lines"]] for box in boxes]
    used = [0.0] * len(boxes)
    shown: list[set[int]] = [set() for _ in boxes]

    def taken(index: int, more: float = 0) -> float:
        """A list always keeps one line, for the pencil or for saying where the rest is."""
        box = boxes[index]
        if box["labelled"]:
            return float(max(used[index] + more, box["least"] * RULED_LINE))
        return _HEADING + used[index] + more + RULED_LINE

    room = height - sum(map(taken, range(len(boxes))))
    # The boxes take turns, so that one long list cannot crowd out the others.
    for turn in range(max(map(len, costs), default=0)):
        waiting = [index for index, cost in enumerate(costs) if turn < len(cost)]
        for index in sorted(waiting, key=lambda index: costs[index][turn]):
            growth = taken(index, costs[index][turn]) - taken(index)
            if growth <= max(0, room if costs[index][turn] < height / 2 else room / 2):
                room -= growth
                used[index] += costs[index][turn]
                shown[index].add(turn)

    spare = [
        int((taken(n) - used[n] - (0 if box["labelled"] else _HEADING) + 0.1) / RULED_LINE)
        for n, box in enumerate(boxes)
    ]
    sharing = [index for index, box in enumerate(boxes) if box["share"]]
    for _ in range(int(room / RULED_LINE) if sharing else 0):
        spare[min(sharing, key=lambda n: (spare[n] + len(shown[n]) / 2) / boxes[n]["share"])] += 1
    return [
        box
        | {
            "shown": [item for n, item in enumerate(box["lines"]) if n in shown[index]],
            "rest": [item for n, item in enumerate(box["lines"]) if n not in shown[index]],
            "spare": spare[index],
        }
        for index, box in enumerate(boxes)
    ]


def rows_of(text: str, width: float, em: float = _EM) -> int:
    """How many lines the text takes, when it is broken between words."""
    rows = 0
    for paragraph in text.split("\n"):
        rows, used = rows + 1, 0.0
        for word in paragraph.split():
            length = em * sum(_WIDTHS.get(c, 0.66 if c < "\u2000" else 1.3) for c in word)
            if used and used + length > width:
                rows, used = rows + 1, 0.0
            broken = max(0, ceil(length / width) - 1)
            rows, used = rows + broken, used + length - broken * width + em * 0.26
    return rows


def _height_of(item: Line, width: float, box: Box) -> float:
    if box["labelled"]:
        width -= _LABEL
    if box["ticks"]:
        width -= _TICK_BOX
    rows = rows_of(f"{item['lead']} {item['text']}", width)
    return RULED_LINE + (rows - 1) * _WRAPPED_LINE
