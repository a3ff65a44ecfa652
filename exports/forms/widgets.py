"""Adding a form to a printed PDF, as ISO 32000 describes in 12.7.

Each field has an appearance of its own, and all that a viewer needs to make a new one.
"""

import io
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from pypdf import PageObject, PdfWriter
from pypdf.generic import (
    ArrayObject,
    DictionaryObject,
    FloatObject,
    IndirectObject,
    NameObject,
    NumberObject,
    PdfObject,
    StreamObject,
    TextStringObject,
)

from exports.forms.fields import SPOT_SCHEME, FormField, Rectangle, Shape, SheetFields, Spot
from exports.forms.lifting import as_bytes, lift_text
from exports.forms.stamp import Origin, Stamp, encoded

_HIDDEN, _PRINTED = 2, 4
_MULTILINE = 1 << 12
_STAMP_LABEL = "crewlog"
_TICKS: dict[Shape, tuple[str, str]] = {
    "square": ("n", "0 0 1 1 re f"),
    "dot": ("l", "1 w 1 J .5 .5 m .501 .5 l S"),
    "ring": (
        "4",
        ".012 w .5 .04 m .99 .04 .99 .04 .99 .5 c .99 .96 .99 .96 .5 .96 c"
        " .01 .96 .01 .96 .01 .5 c .01 .04 .01 .04 .5 .04 c S",
    ),
}
"""For each shape: a ZapfDingbats letter for viewers that draw their own tick, and our drawing."""


def with_form(pdf: bytes, spots: Sequence[Spot], origins: Sequence[Origin]) -> bytes:
    form = _Form(PdfWriter(clone_from=io.BytesIO(pdf), keep_initial_header=True))
    titles: Counter[str] = Counter()
    for index, origin in enumerate(origins):
        title = origin.title[:200].replace(".", "")
        titles[title] += 1
        title += f" ({titles[title]})" if titles[title] > 1 else ""
        form.add_sheet(SheetFields(title, (spot for spot in spots if spot.part == index)), origin)
    return form.finished()


class _Form:
    def __init__(self, writer: PdfWriter) -> None:
        self._writer = writer
        self._fields = ArrayObject()
        self._ticks: dict[tuple[Shape, float, float], IndirectObject] = {}
        # What is typed later is set in fonts that every viewer has whole.
        font = {"Type": _name("Font"), "Subtype": _name("Type1")}
        helvetica = {"BaseFont": _name("Helvetica"), "Encoding": _name("WinAnsiEncoding")}
        self._fonts = {
            "Helv": self._add(_pdf(font | helvetica)),
            "ZaDb": self._add(_pdf(font | {"BaseFont": _name("ZapfDingbats")})),
        }
        for page in writer.pages:
            links = (link for link in page.annotations or () if not _is_a_spot(link.get_object()))
            page[_name("Annots")] = ArrayObject(links)

    def add_sheet(self, sheet: SheetFields, origin: Origin) -> None:
        numbers = sorted({field.spot.page for field in sheet.fields})
        for number in numbers:
            page = self._writer.pages[number]
            fields = [field for field in sheet.fields if field.spot.page == number]
            texts = self._texts(page, [field for field in fields if not field.shape])
            for field in fields:
                entries = self._checkbox(field) if field.shape else next(texts)
                self._add_widget(page, field.box.name, field.area, entries | {"TU": field.hint})
            page.compress_content_streams()
        if numbers:
            stamp = encoded(Stamp(origin, [field.box for field in sheet.fields]))
            area = (0, 0, 1, 1)
            look = {"N": self._appearance(area, b"/Tx BMC\nEMC", {"Font": self._fonts})}
            entries = _text_entries(stamp, 1) | {"F": _HIDDEN, "AP": look}
            page = self._writer.pages[numbers[0]]
            self._add_widget(page, sheet.name_for(_STAMP_LABEL), area, entries)

    def finished(self) -> bytes:
        form = {"Fields": self._fields, "DR": {"Font": self._fonts}, "DA": "/Helv 9 Tf 0 g"}
        self._writer.root_object[_name("AcroForm")] = self._add(_pdf(form))
        output = io.BytesIO()
        self._writer.write(output)
        return output.getvalue()

    def _texts(self, page: PageObject, fields: list[FormField]) -> Iterator[dict[str, Any]]:
        lifted = lift_text(page, [field.area for field in fields])
        page_fonts = page.get("/Resources", _pdf({})).get_object().get("/Font", _pdf({}))
        for field, operations in zip(fields, lifted, strict=True):
            used = {operands[0] for operands, operator in operations if operator == b"Tf"}
            fonts = {font[1:]: page_fonts.get_object().raw_get(font) for font in sorted(used)}
            text = b"q\nBT\n%bET\nQ\n" % as_bytes(operations) if operations else b""
            resources = {"Font": fonts | {"Helv": self._fonts["Helv"]}}
            yield _text_entries(field.box.printed, field.spot.font_size) | {
                "Ff": _MULTILINE if field.is_multiline else 0,
                "Q": int(field.spot.centred),
                "AP": {"N": self._appearance(field.area, b"/Tx BMC\n%bEMC" % text, resources)},
            }

    def _checkbox(self, field: FormField) -> dict[str, Any]:
        state = _name(field.box.printed or "Off")
        looks = {"Yes": self._tick(field.shape, field.area), "Off": self._tick("", field.area)}
        # A viewer that draws its own tick must not cover a ringed word with it.
        size = min(_size(field.area)) * (0.6 if field.shape == "ring" else 1)
        return {
            **{"FT": _name("Btn"), "V": state, "DV": state, "AS": state, "AP": {"N": looks}},
            **{"DA": f"/ZaDb {size:.1f} Tf 0 g", "MK": {"CA": _TICKS[field.shape][0]}},
            "BS": {"W": 0},
        }

    def _tick(self, shape: Shape, area: Rectangle) -> IndirectObject:
        width, height = _size(area)
        if (shape, width, height) not in self._ticks:
            drawing = f"q {width} 0 0 {height} 0 0 cm {_TICKS[shape][1]} Q" if shape else ""
            self._ticks[shape, width, height] = self._appearance(area, drawing.encode(), {})
        return self._ticks[shape, width, height]

    def _appearance(self, area: Rectangle, data: bytes, resources: dict[str, Any]) -> Any:
        stream = StreamObject()
        stream.set_data(data)
        kind = {"Type": _name("XObject"), "Subtype": _name("Form")}
        stream.update(_pdf(kind | {"BBox": (0, 0, *_size(area)), "Resources": resources}))
        return self._add(stream)

    def _add_widget(
        self, page: PageObject, name: str, area: Rectangle, entries: dict[str, Any]
    ) -> None:
        kind = {"Type": _name("Annot"), "Subtype": _name("Widget"), "F": _PRINTED}
        place = {"T": name, "Rect": area, "P": page.indirect_reference}
        widget = self._add(_pdf(kind | place | entries))
        self._fields.append(widget)
        page[_name("Annots")] = ArrayObject([*(page.annotations or ()), widget])

    def _add(self, thing: PdfObject) -> IndirectObject:
        return self._writer._add_object(thing)  # pypdf has no public way to add an object.


def _text_entries(value: str, font_size: float) -> dict[str, Any]:
    return {"FT": _name("Tx"), "V": value, "DV": value, "DA": f"/Helv {font_size:.1f} Tf 0 g"}


def _is_a_spot(annotation: Any) -> bool:
    return "/A" in annotation and annotation["/A"].get("/URI", "").startswith(SPOT_SCHEME)


def _size(area: Rectangle) -> tuple[float, float]:
    left, bottom, right, top = (round(side, 2) for side in area)
    return round(right - left, 2), round(top - bottom, 2)


def _name(word: str) -> NameObject:
    return NameObject(f"/{word}")


def _pdf(value: Any) -> Any:
    """Plain Python values as pypdf's objects."""
    match value:
        case PdfObject():
            return value
        case dict():
            return DictionaryObject({_name(key): _pdf(inner) for key, inner in value.items()})
        case tuple():
            return ArrayObject(map(_pdf, value))
        case int():
            return NumberObject(value)
        case float():
            return FloatObject(round(value, 2))
        case _:
            return TextStringObject(value)
