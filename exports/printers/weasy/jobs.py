"""A job through WeasyPrint. Each part is laid out alone, so the work grows in step with it."""

from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from typing import Any

from exports.forms.fields import Spot, is_marked
from exports.printers.job import Document, Job, Progress
from exports.printers.weasy.printer import Part, Printer
from exports.printers.weasy.slimming import slimming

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


def print_job(printer: Printer, job: Job, progress: Progress | None) -> Document:
    parts: list[Part] = []
    numbers: dict[str, int] = {}
    pages = 0
    with slimming() if job.has_contents else nullcontext() as slim:
        for done, html_of in enumerate(job.parts):
            if progress:
                progress(done, len(job.parts) * 3 // 2 + 1)  # Binding takes a third of the time.
            html = html_of(numbers)
            if len(job.parts) == 1:
                printer.expect_only(html)
            parts.append(printer.lay_out(html, *job.styles, first_page=pages + 1))
            for page in parts[-1].pages:
                pages += 1
                numbers.update({anchor: pages for anchor in page.anchors if anchor not in numbers})
            if slim:
                slim(parts[-1])
        if job.has_contents:
            # Lay out the contents again with page numbers. The first layout gave their length.
            parts[0] = printer.lay_out(job.parts[0](numbers), *job.styles)
        content = printer.bind(parts)
    if job.origins:
        from exports.forms.widgets import with_form

        content = with_form(content, list(spots_in(parts)), job.origins)
    return Document(content, pages, printer.warnings)
