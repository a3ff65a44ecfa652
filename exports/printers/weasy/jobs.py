"""A job through WeasyPrint. Each part is laid out alone, so the work grows in step with it."""

from contextlib import nullcontext

from exports.printers.job import Document, Job, Progress
from exports.printers.weasy.printer import Part, Printer
from exports.printers.weasy.slimming import slimming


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
            # Their first layout gave their length. This one has the page numbers.
            parts[0] = printer.lay_out(job.parts[0](numbers), *job.styles)
        content = printer.bind(parts)
    if job.origins:
        from exports.forms.widgets import with_form
        from exports.printers.weasy.spots import spots_in

        content = with_form(content, list(spots_in(parts)), job.origins)
    return Document(content, pages, printer.warnings)
