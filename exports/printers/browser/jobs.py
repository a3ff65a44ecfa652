"""A job through a browser. Its parts are printed together, as one file."""

import io
from pathlib import Path

from pypdf import PdfReader
from pypdf.errors import PyPdfError

from exports.forms.widgets import with_form
from exports.printers.browser import spots
from exports.printers.browser.finding import installed_browsers
from exports.printers.browser.running import TookTooLong, printed_by
from exports.printers.job import Document, Job, PageNumbers, Progress
from exports.printers.one_file import OneFile
from exports.printers.support import CannotPrint
from exports.templating.rendering import Renderer


def print_job(renderer: Renderer, job: Job, progress: Progress | None) -> tuple[Path, Document]:
    """The first browser that could print it, and what it printed."""
    failures = []
    for browser in installed_browsers():
        try:
            return browser, _print(browser, renderer, job, progress)
        except TookTooLong:
            raise
        except CannotPrint as failure:
            failures.append(failure.message)
        except PyPdfError:
            failures.append(f"{browser} made a PDF that cannot be read.")
    raise CannotPrint(" ".join(failures))


def _print(browser: Path, renderer: Renderer, job: Job, progress: Progress | None) -> Document:
    """Print the job. A table of contents needs a second run, with the first's page numbers."""
    numbers: PageNumbers = {}
    runs = 2 if job.has_contents else 1
    for run in range(runs):
        if progress:
            progress(run, runs)
        file = OneFile(renderer, job.styles, (html_of(numbers) for html_of in job.parts))
        spotter = spots.Spotter(file.parts if job.origins else ())
        content = printed_by(browser, file.html(spots.CSS if job.origins else ""))
        pdf = PdfReader(io.BytesIO(content))
        numbers = _page_numbers(pdf)
    if job.origins:
        content = with_form(content, list(spotter.spots_in(pdf)), job.origins)
    return Document(content, len(pdf.pages), file.warnings)


def _page_numbers(pdf: PdfReader) -> PageNumbers:
    """The page of each `id` that a link leads to, which a browser records in its PDF."""
    places = pdf.named_destinations.items()
    pages = {name.lstrip("/"): pdf.get_destination_page_number(place) for name, place in places}
    return {anchor: page + 1 for anchor, page in pages.items() if page is not None}
