"""The finished documents, as the bytes of a file."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple

from exports.budget import minding_memory
from exports.recap.model import Recap
from exports.rendering import Renderer
from exports.sheets import View
from exports.support import require_pdf_support

if TYPE_CHECKING:
    from exports.pdf import Printer

Progress = Callable[[int, int], None]
"""Told how many steps are done, and of how many."""
FREE_MEMORY = "Close other programs, or raise the limit on memory, and try again."


class Document(NamedTuple):
    content: bytes
    pages: int = 0
    warnings: Sequence[str] = ()


class Imprint(NamedTuple):
    """What traces a printout to the log. A blank has only its game."""

    game: str
    campaign: str = ""
    session: int = 0
    entry: int = 0
    gm: bool = False


@contextmanager
def printer_for(renderer: Renderer, if_memory_fails: str = FREE_MEMORY) -> Iterator["Printer"]:
    with minding_memory(if_memory_fails):
        require_pdf_support()
        from exports.pdf import Printer

        with Printer(renderer) as printer:
            yield printer


def sheets_pdf(
    renderer: Renderer, sheets: Sequence[View], imprint: Imprint, progress: Progress | None = None
) -> Document:
    subject = sheets[0]["title"] if len(sheets) == 1 else "Sheets"
    title = f"{subject} · {imprint.campaign or imprint.game}"
    parts, pages = [], 0
    with printer_for(renderer) as printer:
        for done, sheet in enumerate(sheets):
            if progress:
                progress(done, len(sheets) + 1)
            html = sheet_html(renderer, sheet, imprint, title)
            parts.append(printer.lay_out(html, "sheet.css", first_page=pages + 1))
            pages += len(parts[-1].pages)
        return Document(printer.bind(parts), pages, printer.warnings)


def sheet_html(renderer: Renderer, sheet: View, imprint: Imprint, title: str) -> str:
    return renderer.html(sheet["template"], sheet=sheet, imprint=imprint._asdict(), title=title)


def reference_pdf(renderer: Renderer, card: View, imprint: Imprint) -> Document:
    html = sheet_html(renderer, card, imprint, f"Reference · {imprint.game}")
    return _one_part(renderer, html, "reference.css")


def recap_pdf(renderer: Renderer, recap: Recap) -> Document:
    return _one_part(renderer, recap_for_print(renderer, recap), "recap.css")


def recap_for_print(renderer: Renderer, recap: Recap) -> str:
    return renderer.html("recap.html.j2", recap=recap, css="")


def recap_html(renderer: Renderer, recap: Recap, *, embed_fonts: bool = True) -> Document:
    """One file, with no script, that asks for nothing from anywhere."""
    css = renderer.inline_css("recap.css", "screen.css", embed_fonts=embed_fonts)
    return Document(renderer.html("recap.html.j2", recap=recap, css=css).encode())


def recap_markdown(renderer: Renderer, recap: Recap) -> Document:
    return Document(renderer.markdown("recap.md.j2", recap=recap).encode())


RECAP_FORMS: dict[str, Callable[[Renderer, Recap], Document]] = {
    ".pdf": recap_pdf,
    ".html": recap_html,
    ".md": recap_markdown,
}


def _one_part(renderer: Renderer, html: str, style: str) -> Document:
    with printer_for(renderer) as printer:
        part = printer.lay_out(html, style)
        return Document(printer.bind([part]), len(part.pages), printer.warnings)
