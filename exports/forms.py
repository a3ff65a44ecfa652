"""Turning a laid-out sheet into a PDF form, with the same layout as the flat one.

An element with `data-field` becomes a text field, one with `data-ring` a word to circle, and
each place in a drawing's `data-marks` a checkbox. WeasyPrint's own fields leave their look to
the viewer, and several viewers then show no ticks and no Greek. These carry their own.
"""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import Any

import pydyf
from weasyprint.draw.text import draw_text
from weasyprint.formatting_structure import boxes

from exports.direction import without_isolates

Rectangle = tuple[float, float, float, float]
"""Left, top, width and height, in CSS pixels."""

_POINTS = 0.75
_PRINTED = 4
_MULTILINE = 1 << 12
_MARKS = {
    "box": b"0 0 1 1 re f",
    "dot": b"1 w 1 J .5 .5 m .501 .5 l S",
    "ring": b".012 w .5 .04 m .99 .04 .99 .04 .99 .5 c .99 .96 .99 .96 .5 .96 c"
    b" .01 .96 .01 .96 .01 .5 c .01 .04 .01 .04 .5 .04 c S",
}


class Form:
    """Make it before the document is written, and give `finish` as the finisher."""

    def __init__(self, document: Any) -> None:
        self._widgets: list[tuple[int, pydyf.Dictionary, Any]] = []
        self._names: Counter[str] = Counter()
        found = [list(_marked(page._page_box, "")) for page in document.pages]
        fragments = Counter(box.element for on_page in found for _, box in on_page)
        for number, (page, on_page) in enumerate(zip(document.pages, found, strict=True)):
            texts = []
            for sheet, box in on_page:
                widget = partial(self._widget, number, page.height, sheet)
                if box.element.get("data-field") is None:
                    self._add_checkboxes(widget, number, box)
                else:
                    field = widget(box.element.get("data-field"), _area(box))
                    texts.append((field, box, _take_text(field, box, fragments[box.element] == 1)))
            page.paint = partial(self._paint, page.paint, number, texts)

    def finish(self, document: Any, pdf: Any) -> None:
        marks = {name: _appearance(pdf, drawn) for name, drawn in {**_MARKS, "": b""}.items()}
        fields = pydyf.Array()
        for number, widget, look in self._widgets:
            page = pdf.objects[int(pdf.page_references[number].split()[0])]
            if isinstance(look, str):
                normal = pydyf.Dictionary({"Yes": marks[look], "Off": marks[""]})
            else:
                normal = look.reference
            widget.update(P=page.reference, AP=pydyf.Dictionary({"N": normal}))
            pdf.add_object(widget)
            page.setdefault("Annots", pydyf.Array()).append(widget.reference)
            fields.append(widget.reference)
        # What is typed later is set in a font that every viewer has whole.
        font = {"Type": "/Font", "Subtype": "/Type1", "BaseFont": "/Helvetica"}
        helvetica = pydyf.Dictionary(font | {"Encoding": "/WinAnsiEncoding"})
        pdf.add_object(helvetica)
        resources = pydyf.Dictionary({"Font": pydyf.Dictionary({"Helv": helvetica.reference})})
        pdf.catalog["AcroForm"] = pydyf.Dictionary({"Fields": fields, "DR": resources})

    def _widget(self, page: int, top: float, sheet: str, label: str, area: Rectangle) -> Any:
        name = f"{sheet}: {label}".replace(".", "")  # A dot would make it a path.
        self._names[name] += 1
        name += f" #{self._names[name]}" if self._names[name] > 1 else ""
        x, y, width, height = area
        corners = (x, top - y - height, x + width, top - y)
        return pydyf.Dictionary(
            {
                "Type": "/Annot",
                "Subtype": "/Widget",
                "F": _PRINTED,
                "T": pydyf.String(name),
                "TU": pydyf.String(label),
                "Rect": pydyf.Array(round(corner * _POINTS, 2) for corner in corners),
            }
        )

    def _add_checkboxes(self, widget: Any, page: int, box: Any) -> None:
        for label, area, mark, ticked in _checkboxes(box):
            state = "/Yes" if ticked else "/Off"
            field = widget(label, area)
            field.update(FT="/Btn", V=state, AS=state)
            self._widgets.append((page, field, mark))

    def _paint(self, paint: Any, page: int, texts: list[Any], stream: Any, scale: float) -> None:
        """A value is drawn into its field, not on the page, so that editing replaces it."""
        paint(stream, scale)
        for field, box, runs in texts:
            look = stream.add_group(*_area(box))
            look.extra["Matrix"] = pydyf.Array((1, 0, 0, -1, 0, 0))
            del look.extra["Group"]
            for run in runs:
                draw_text(look, run, 0, "clip", "none")
            self._widgets.append((page, field, look))


def _marked(box: Any, sheet: str) -> Iterator[tuple[str, Any]]:
    attributes = box.element.attrib if box.element is not None else {}
    sheet = attributes.get("data-sheet", sheet)
    if not attributes.keys().isdisjoint(("data-field", "data-marks", "data-ring")):
        yield sheet, getattr(box, "_box", box)
    else:
        for child in getattr(box, "children", ()):
            yield from _marked(child, sheet)


def _area(box: Any) -> Rectangle:
    return box.padding_box_x(), box.padding_box_y(), box.padding_width(), box.padding_height()


def _take_text(field: Any, box: Any, is_whole: bool) -> list[Any]:
    """Move the box's text into the field. Text that crosses pages is a field on each."""
    lines = [child for child in box.descendants() if isinstance(child, boxes.LineBox)]
    rows = [[b for b in line.descendants() if isinstance(b, boxes.TextBox)] for line in lines]
    seen = "\n".join("".join(run.text for run in row) for row in rows)
    value = "".join(box.element.itertext()).strip() if is_whole else seen
    size = box.style["font_size"]
    field.update(
        FT="/Tx",
        V=pydyf.String(without_isolates(value)),
        DA=pydyf.String(f"/Helv {size * _POINTS:.1f} Tf 0 g"),
        Ff=_MULTILINE if len(rows) > 1 or box.height > 2.4 * size else 0,
        Q={"center": 1, "right": 2}.get(box.style["text_align_all"], 0),
    )
    box.children = []
    return [run for row in rows for run in row]


def _checkboxes(box: Any) -> Iterator[tuple[str, Rectangle, str, bool]]:
    element = box.element
    if (ring := element.get("data-ring")) is not None:
        yield without_isolates(element.text or ""), _area(box), "ring", ring == "on"
        return
    scale = box.width / float(element.get("viewBox").split()[2])
    mark = "box" if element.get("class") == "track" else "dot"
    places = element.get("data-marks").split(";")
    for index, place in enumerate(places, 1):
        x, y, side, ticked = (float(number) * scale for number in place.split())
        area = box.content_box_x() + x - side / 2, box.content_box_y() + y - side / 2, side, side
        label = element.get("data-name") + (f" {index}" if len(places) > 1 else "")
        yield label, area, mark, bool(ticked)


def _appearance(pdf: Any, drawing: bytes) -> Any:
    form = {"Type": "/XObject", "Subtype": "/Form", "BBox": pydyf.Array((0, 0, 1, 1))}
    stream = pydyf.Stream([drawing], form | {"Resources": pydyf.Dictionary()})
    pdf.add_object(stream)
    return stream.reference
