"""The sheets in a PDF that has come back, or why it cannot be read."""

from typing import NamedTuple

from exports.forms import stamp
from exports.forms.stamp import Box, Origin, Stamp
from recorder.files.text import MEGABYTE, RIGHT_FILE, check_size
from recorder.imports.child_process import json_from
from recorder.imports.paper.filling import Filling
from recorder.imports.report import storable
from rules.errors import Refusal

LARGEST_PDF = 20 * MEGABYTE

_READER = "recorder.imports.paper.pdf_values"
_BYTES_OF_JUNK = 1024
"""A PDF may have this many bytes before its header."""
_SAVE_IT = "Ask for it again, saved from the PDF viewer with Save, and not with Print."
_FAULTS = {
    "damaged": ("is damaged, or was cut short.", _SAVE_IT),
    "locked": ("is encrypted.", "Save a copy with no password."),
    "too costly": ("takes too long, or too much memory, to read.", RIGHT_FILE),
    "too much": ("has more than {detail}.", "Save only the sheets that were changed."),
    "flat": (
        "has no form fields: it has been flattened, or was printed without --fillable.",
        _SAVE_IT,
    ),
    "foreign": (
        "is a form, but not one that this crewlog printed.",
        "Print the sheet with `sheet --fillable`, and fill in that.",
    ),
    "newer": ("was printed by a newer crewlog.", "Upgrade crewlog."),
    "incomplete": (
        "has lost some of the fields of {detail}: a page is gone, or it was flattened.",
        _SAVE_IT,
    ),
}


class Returned(NamedTuple):
    file: str
    origin: Origin
    printed: Filling
    filled: Filling
    stamp: str


def is_pdf(data: bytes, name: str) -> bool:
    """Whether a file is a PDF. The name alone does not decide, since a roster may have any name."""
    start = data[:_BYTES_OF_JUNK]
    is_binary = not start or b"\0" in start or b"%PDF" in start
    return start.startswith(b"%PDF") or (name.lower().endswith(".pdf") and is_binary)


def sheets_returned(data: bytes, file: str) -> list[Returned]:
    check_size(len(data), LARGEST_PDF, file)
    # Given a cut file, pypdf would read an earlier save, and so lose what was filled in.
    if not data.rstrip(b"\0\x1a \t\r\n").endswith(b"%%EOF"):
        raise _refusal(file, "damaged")
    values = _values_in(data, file)
    # The stamp is also its field's default value, which survives if a program fills every field.
    stamps = [
        next(text for text in reversed(said) if text.startswith(stamp.MARK))
        for said in values.values()
        if any(text.startswith(stamp.MARK) for text in said)
    ]
    if not stamps:
        raise _refusal(file, "foreign" if values else "flat")
    return [_returned(file, text, values) for text in stamps]


def _values_in(data: bytes, file: str) -> dict[str, list[str]]:
    if (answer := json_from(_READER, data)) is None:
        raise _refusal(file, "too costly")
    if "fault" in answer:
        raise _refusal(file, **answer)
    return dict(answer["values"])


def _decoded(text: str, file: str) -> Stamp:
    try:
        return stamp.decoded(text)
    except stamp.NewerStamp:
        raise _refusal(file, "newer") from None
    except ValueError:
        raise _refusal(file, "damaged") from None


def _returned(file: str, text: str, values: dict[str, list[str]]) -> Returned:
    stamped = _decoded(text, file)
    boxes = stamped.boxes
    lost = sum(box.name not in values for box in boxes)
    if lost:
        raise _refusal(file, "flat" if lost == len(boxes) else "incomplete", stamped.origin.title)
    printed = Filling(boxes, {box.name: box.printed for box in boxes})
    filled = Filling(boxes, {box.name: _value(box, *values[box.name][:2]) for box in boxes})
    return Returned(file, stamped.origin, printed, filled, storable(text))


def _value(box: Box, value: str, shown: str) -> str:
    if box.kind == "text":
        return value
    # Some programs set only a checkbox's value, and some only the state that it shows.
    states = [stamp.TICKED if state not in ("", "Off") else "" for state in (value, shown or value)]
    return next((state for state in states if state != box.printed), box.printed)


def _refusal(file: str, fault: str, detail: str = "") -> Refusal:
    what, hint = _FAULTS[fault]
    return Refusal(f"{file} {what.format(detail=detail[:200])}", hint)
