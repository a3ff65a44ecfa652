"""Filling in a form, as a player's PDF program would."""

import io
from pathlib import Path

from pypdf import PdfWriter

from tests.exports.paper import printed_by_any


def filled_in(content, values, *, name="filled.pdf"):
    """With pypdf's defaults. A key is a field's name without its sheet's, and True is a tick."""
    writer = PdfWriter(clone_from=io.BytesIO(content))
    fields = [widget.get_object()["/T"] for page in writer.pages for widget in page["/Annots"]]
    names = {full.partition(": ")[2]: full for full in reversed(fields)}
    states = {True: "/Yes", False: "/Off"}
    typed = {names[label]: states.get(value, value) for label, value in values.items()}
    writer.update_page_form_field_values(None, typed)
    writer.write(name)
    return Path(name)


def form_of(table, *words):
    return printed_by_any(table, "sheet", *words, "--fillable").content


def ticks(label, number):
    return {f"{label} {n}": True for n in range(1, number + 1)}
