"""The form fields that a sheet's marked elements call for.

An element with `data-field` becomes a text field, one with `data-ring` a word to circle, and
each position in a drawing's `data-marks` a checkbox.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple
from xml.etree.ElementTree import Element

from exports.forms.stamp import TICKED, Box, BoxKind
from exports.text.direction import without_isolates

SPOT_SCHEME = "crewlog-spot:"
"""A printer may leave links with this scheme in its PDF. The form's fields replace them."""

Rectangle = tuple[float, float, float, float]
"""Left, bottom, right and top, in points."""
Shape = Literal["", "square", "dot", "ring"]

_MARKERS = ("data-field", "data-marks", "data-ring")
_EMS_OF_ONE_LINE = 2.4


class Spot(NamedTuple):
    """Where a printer has put a marked element. One that crosses pages has a spot on each."""

    element: Element
    part: int
    page: int
    area: Rectangle
    font_size: float
    centred: bool


class FormField(NamedTuple):
    box: Box
    hint: str
    spot: Spot
    area: Rectangle
    shape: Shape = ""
    """How a checkbox is ticked."""

    @property
    def is_multiline(self) -> bool:
        is_tall = self.area[3] - self.area[1] > _EMS_OF_ONE_LINE * self.spot.font_size
        return is_tall or "\n" in self.box.printed or "data-prose" in self.spot.element.attrib


def is_marked(element: Element) -> bool:
    return any(marker in element.attrib for marker in _MARKERS)


class SheetFields:
    """One sheet's fields, each named after the sheet and its label."""

    def __init__(self, title: str, spots: Iterable[Spot]) -> None:
        self._title = title
        self._names: Counter[str] = Counter()
        self._begun: set[Element] = set()
        # A text's later pieces may stand in an earlier column.
        in_order = sorted(spots, key=lambda spot: spot.element.get("data-piece", "").zfill(9))
        self.fields = [field for spot in in_order for field in self._at(spot)]

    def name_for(self, label: str) -> str:
        # In a PDF, a dot in a field's name makes it a path.
        name = f"{self._title}: {label}".replace(".", "")
        self._names[name] += 1
        return name if self._names[name] == 1 else f"{name} #{self._names[name]}"

    def _at(self, spot: Spot) -> Iterator[FormField]:
        element = spot.element
        text = without_isolates("".join(element.itertext())).strip()
        if (label := element.get("data-field")) is not None:
            printed = "" if element in self._begun else text
            self._begun.add(element)
            box = Box(self.name_for(label), "text", label, printed, element.get("data-joint", " "))
            yield FormField(box, label, spot, spot.area)
        elif (ring := element.get("data-ring")) is not None:
            yield self._checkbox("ring", text, text, ring == "on", spot, spot.area, "ring")
        else:
            yield from self._marks(spot)

    def _marks(self, spot: Spot) -> Iterator[FormField]:
        element, (left, _, right, top) = spot.element, spot.area
        try:
            scale = (right - left) / float(element.get("viewBox", "").split()[2])
            places = [place.split() for place in element.get("data-marks", "").split(";")]
            marks = [[float(number) for number in (x, y, side, on)] for x, y, side, on in places]
        except (ValueError, IndexError, ZeroDivisionError):
            return  # The attribute is malformed, so a table's own template wrote it.
        label = element.get("data-name", "")
        shape: Shape = "square" if element.get("class") == "track" else "dot"
        for number, (x, y, side, on) in enumerate(marks, 1):
            area = _square(left + x * scale, top - y * scale, side * scale)
            hint = f"{label} {number}" if len(marks) > 1 else label
            yield self._checkbox("mark", label, hint, bool(on), spot, area, shape)

    def _checkbox(
        self,
        kind: BoxKind,
        label: str,
        hint: str,
        on: bool,
        spot: Spot,
        area: Rectangle,
        shape: Shape,
    ) -> FormField:
        box = Box(self.name_for(hint), kind, label, TICKED if on else "")
        return FormField(box, hint, spot, area, shape)


def _square(x: float, y: float, side: float) -> Rectangle:
    return x - side / 2, y - side / 2, x + side / 2, y + side / 2
