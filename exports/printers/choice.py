"""Which printer makes a PDF: WeasyPrint if it loads, and otherwise a browser."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from exports.printers.job import FREE_MEMORY, Document, Job, Progress
from exports.printers.memory import minding_memory
from exports.printers.support import CannotPrint, require_pango
from exports.templating.rendering import Renderer
from rules import names
from rules.errors import Problem

if TYPE_CHECKING:
    from exports.printers.weasy.printer import Printer

PRINTER_VARIABLE = "CREWLOG_PRINTER"
WEASYPRINT, BROWSER = "weasyprint", "browser"


class NoPrinter(Problem):
    def __init__(self, reasons: list[str]) -> None:
        super().__init__(" ".join(reasons), "`crewlog doctor` says what to install.")


def allowed_printers() -> list[str]:
    """The printers to try, in order."""
    chosen = os.environ.get(PRINTER_VARIABLE)
    if not chosen:
        return list(_PRINTERS)
    return [names.choose(chosen, _PRINTERS, f"printer for {PRINTER_VARIABLE}")]


def print_pdf(renderer: Renderer, job: Job, progress: Progress | None = None) -> Document:
    reasons = []
    for printer in allowed_printers():
        try:
            return _PRINTERS[printer](renderer, job, progress)
        except CannotPrint as failure:
            reasons.append(failure.message)
    raise NoPrinter(reasons)


@contextmanager
def weasyprint_for(renderer: Renderer, if_memory_fails: str = FREE_MEMORY) -> Iterator["Printer"]:
    with minding_memory(if_memory_fails):
        require_pango()
        from exports.printers.weasy.printer import Printer

        with Printer(renderer) as printer:
            yield printer


def _with_weasyprint(renderer: Renderer, job: Job, progress: Progress | None) -> Document:
    with weasyprint_for(renderer, job.if_memory_fails) as printer:
        from exports.printers.weasy.jobs import print_job

        return print_job(printer, job, progress)


def _with_a_browser(renderer: Renderer, job: Job, progress: Progress | None) -> Document:
    from exports.printers.browser.jobs import print_job

    with minding_memory(job.if_memory_fails):
        return print_job(renderer, job, progress)[1]


_PRINTERS: dict[str, Callable[[Renderer, Job, Progress | None], Document]] = {
    WEASYPRINT: _with_weasyprint,
    BROWSER: _with_a_browser,
}
