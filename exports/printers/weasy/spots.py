"""Where WeasyPrint has put the elements that become form fields."""

from collections.abc import Iterator, Sequence
from typing import Any

from exports.forms.fields import Spot, is_marked
from exports.printers.weasy.printer import Part

_POINTS_IN_A_PIXEL = 0.75


def spots_in(parts: Sequence[Part]) -> Iterator[Spot]:
    pages = ((index, page) for index, part in enumerate(parts) for page in part.pages)
    for number, (index, page) in enumerate(pages):
        for box in _marked(page._page_box):
            left, top = box.padding_box_x(), page.height - box.padding_box_y()
            corners = (left, top - box.padding_height(), left + box.padding_width(), top)
            left, bottom, right, top = (corner * _POINTS_IN_A_PIXEL for corner in corners)
            size = box.style["font_size"] * _POINTS_IN_A_PIXEL
            centred = box.style["text_align_all"] == "center"
            yield Spot(box.element, index, number, (left, bottom, right, top), size, centred)


def _marked(box: Any) -> Iterator[Any]:
    if box.element is not None and is_marked(box.element):
        yield getattr(box, "_box", box)
    else:
        for child in getattr(box, "children", ()):
            yield from _marked(child)
