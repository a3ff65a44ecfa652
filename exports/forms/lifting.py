"""Moving text off a page and into the fields that lie over it.

Editing a field then replaces its text. Until then it keeps the printer's own fonts, so it shows
in any script, and looks as it does on a flat sheet.
"""

from collections.abc import Sequence
from typing import Any

from pypdf import PageObject, mult
from pypdf.generic import ContentStream, FloatObject

from exports.forms.fields import Rectangle

Operation = tuple[list[Any], bytes]
Matrix = list[float]

_IDENTITY = [1.0, 0.0, 0.0, 1.0, 0.0, 0.0]
_SHOWING = (b"Tj", b"TJ")
_STYLING = {b"Tf": "font", b"rg": "colour", b"g": "colour", b"Tc": "spacing", b"Ts": "rise"}


def lift_text(page: PageObject, areas: Sequence[Rectangle]) -> list[list[Operation]]:
    """For each area, the operations that draw its text, with the area's corner as their origin."""
    lifted: list[list[Operation]] = [[] for _ in areas]
    content = page.get_contents()
    if content is None:
        return lifted
    pen, kept = _Pen(), []
    taker: list[Operation] | None = None
    for operation in content.operations:
        if operation[1] not in _SHOWING:
            pen.follow(*operation)
            kept.append(operation)
            continue
        if pen.has_moved:
            pen.has_moved, taker = False, None
            matrix = mult(pen.line, pen.space)
            for area, drawn in zip(areas, lifted, strict=True):
                if area[0] - 0.5 <= matrix[4] < area[2] and area[1] < matrix[5] <= area[3]:
                    moved = (*matrix[:4], matrix[4] - area[0], matrix[5] - area[1])
                    taker = drawn
                    taker.append((list(map(FloatObject, moved)), b"Tm"))
                    break
        if taker is None:
            kept.append(operation)
        else:
            taker += [*pen.style.values(), operation]
    content.operations = kept
    page.replace_contents(content)
    return lifted


def as_bytes(operations: list[Operation]) -> bytes:
    stream = ContentStream(None, None)
    stream.operations = operations
    return stream.get_data()


class _Pen:
    """The part of a PDF's graphics state that says where and how the next text is drawn."""

    def __init__(self) -> None:
        self.space: Matrix = _IDENTITY
        self.line: Matrix = _IDENTITY
        self.style: dict[str, Operation] = {}
        self.has_moved = True
        self._saved: list[tuple[Matrix, dict[str, Operation]]] = []

    def follow(self, operands: list[Any], operator: bytes) -> None:
        if operator == b"q":
            self._saved.append((self.space, self.style))
        elif operator == b"Q" and self._saved:
            self.space, self.style = self._saved.pop()
        elif operator == b"cm":
            self.space = mult(list(map(float, operands)), self.space)
        elif operator in _STYLING:
            self.style = self.style | {_STYLING[operator]: (operands, operator)}
        elif operator == b"BT":
            self._move_to(_IDENTITY)
        elif operator == b"Tm":
            self._move_to(list(map(float, operands)))
        elif operator in (b"Td", b"TD"):
            self._move_to(mult([*_IDENTITY[:4], *map(float, operands)], self.line))

    def _move_to(self, line: Matrix) -> None:
        self.line, self.has_moved = line, True
