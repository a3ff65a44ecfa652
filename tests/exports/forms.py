"""Filling in a form, as a player's PDF program would."""

import io
from functools import lru_cache
from pathlib import Path

from pypdf import PdfWriter
from pypdf.generic import NameObject, TextStringObject

from tests.exports.paper import printed_by_any


@lru_cache(maxsize=4)
def _opened(content):
    writer = PdfWriter(clone_from=io.BytesIO(content))
    return writer, [widget.get_object() for page in writer.pages for widget in page["/Annots"]]


def filled_in(content, values, *, name="filled.pdf"):
    """A key is a field's name without its sheet's, and True is a tick."""
    writer, widgets = _opened(content)
    by_label = {widget["/T"].partition(": ")[2]: widget for widget in reversed(widgets)}
    as_printed = [(by_label[label], dict(by_label[label])) for label in values]
    for label, value in values.items():
        widget = by_label[label]
        if widget["/FT"] == "/Btn":
            state = NameObject({True: "/Yes", False: "/Off"}.get(value, value))
            widget.update({NameObject("/V"): state, NameObject("/AS"): state})
        else:
            widget[NameObject("/V")] = TextStringObject(value)
    writer.write(name)
    for widget, entries in as_printed:
        widget.clear()
        widget.update(entries)
    return Path(name)


def form_of(table, *words):
    return printed_by_any(table, "sheet", *words, "--fillable").content


def ticks(label, number):
    return {f"{label} {n}": True for n in range(1, number + 1)}
