"""The finished documents, as the bytes of a file."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from exports.edition import Edition
from exports.forms.stamp import Origin
from exports.games import teller_of
from exports.printers.choice import print_pdf
from exports.printers.job import Document, Job, PageNumbers, Progress, foot_css, foot_in
from exports.recap.life import Biographer, Life
from exports.recap.model import Recap
from exports.recap.short import short_text
from exports.recap.voice import Style
from exports.recaps import recaps
from exports.sheets.model import SheetView
from exports.sheets.paper import laid_out
from exports.templating.rendering import PAPERS, Renderer
from exports.views import View, picture
from rules.core.base import Id
from rules.core.portraits import portraits_in

Formats = Mapping[str, Callable[[Progress | None], Document]]
"""How to make one document, keyed by file extension. The first is the default."""

_STORY_STYLES = ("recap.css", "prose.css")


class Imprint(NamedTuple):
    """The details that trace a printout back to the log. A blank sheet has only its game."""

    game: str
    campaign: str = ""
    session: int = 0
    entry: int = 0
    gm: bool = False


def printable(renderer: Renderer, job: Job) -> Formats:
    return {".pdf": partial(print_pdf, renderer, job), ".html": lambda _: _one_file(renderer, job)}


def sheets_job(
    renderer: Renderer,
    sheets: Sequence[SheetView],
    imprint: Imprint,
    origins: Sequence[Origin] = (),
) -> Job:
    subject = sheets[0].title if len(sheets) == 1 else "Sheets"
    title = f"{subject} · {imprint.campaign or imprint.game}"
    parts = [part(partial(sheet_html, renderer, sheet, imprint, title)) for sheet in sheets]
    return Job(("sheet.css",), parts, origins=origins)


def reference_job(renderer: Renderer, card: View, imprint: Imprint) -> Job:
    frame = {"imprint": imprint._asdict(), "title": f"Reference · {imprint.game}"}
    html = partial(renderer.html, card["template"], sheet=card, **frame)
    return Job(("reference.css",), [part(html)])


def sheet_html(renderer: Renderer, sheet: SheetView, imprint: Imprint, title: str) -> str:
    sheet, page = laid_out(sheet, PAPERS[renderer.paper])
    frame = {"page": page, "imprint": imprint._asdict()}
    return renderer.html("sheet.html.j2", sheet=sheet, title=title, **frame)


def part(html: Callable[[], str]) -> Callable[[PageNumbers], str]:
    """Wrap a part of a print job that does not need the page numbers."""
    return lambda _: html()


def recap_formats(renderer: Renderer, recap: Recap) -> Formats:
    job = Job(("recap.css",), [part(partial(recap_for_print, renderer, recap))])
    return {
        ".pdf": partial(print_pdf, renderer, job),
        ".html": lambda _: recap_html(renderer, recap),
        ".md": lambda _: recap_markdown(renderer, recap),
    }


def story_formats(renderer: Renderer, recap: Recap) -> Formats:
    html = partial(renderer.html, "recap-story.html.j2", recap=recap)
    job = Job(_STORY_STYLES, [part(html)])
    return {
        ".pdf": partial(print_pdf, renderer, job),
        ".html": lambda _: _web_page(renderer, html, *_STORY_STYLES),
        ".md": lambda _: Document(renderer.markdown("recap-story.md.j2", recap=recap).encode()),
    }


def short_formats(renderer: Renderer, recap: Recap) -> Formats:
    def render(short: View) -> str:
        return renderer.markdown("recap-short.md.j2", short=short)

    return {".md": lambda _: Document(short_text(recap, render).encode())}


def life_formats(
    renderer: Renderer,
    edition: Edition,
    who: Id,
    session: int | None,
    style: Style,
    *,
    short: bool = False,
) -> Formats:
    """One character's story: in one session, or else in all."""
    sessions = recaps(edition, only=None if session is None else (session,), style=style)
    biographer = Biographer(edition, teller_of(edition.rules.key), who, sessions, style)

    def markdown(life: Life) -> str:
        return renderer.markdown("recap-who.md.j2", life=life, is_short=short)

    if short:
        return {".md": lambda _: Document(biographer.post(markdown).encode())}
    life = biographer.life()
    life.portrait = picture(portraits_in(edition.timeline).get(who))
    html = partial(renderer.html, "recap-who.html.j2", life=life)
    return {
        ".pdf": partial(print_pdf, renderer, Job(_STORY_STYLES, [part(html)])),
        ".html": lambda _: _web_page(renderer, html, *_STORY_STYLES),
        ".md": lambda _: Document(markdown(life).encode()),
    }


def recap_for_print(renderer: Renderer, recap: Recap) -> str:
    return renderer.html("recap.html.j2", recap=recap, css="")


def recap_html(renderer: Renderer, recap: Recap, *, embed_fonts: bool = True) -> Document:
    html = partial(renderer.html, "recap.html.j2", recap=recap)
    return _web_page(renderer, html, "recap.css", embed_fonts=embed_fonts)


def recap_markdown(renderer: Renderer, recap: Recap) -> Document:
    return Document(renderer.markdown("recap.md.j2", recap=recap).encode())


def _web_page(
    renderer: Renderer, html_with: Callable[..., str], *styles: str, embed_fonts: bool = True
) -> Document:
    """A self-contained HTML file, with no script and no requests."""
    first, *others = styles
    html = html_with(css=renderer.inline_css(first, "screen.css", *others, embed_fonts=embed_fonts))
    on_paper = renderer.paper_css + foot_css(foot_in(html))
    return Document(html.replace("<style>", f"<style>{on_paper}\n", 1).encode())


def _one_file(renderer: Renderer, job: Job) -> Document:
    from exports.printers.one_file import OneFile

    file = OneFile(renderer, job.styles, (html_of({}) for html_of in job.parts))
    return Document(file.html(), warnings=file.warnings)
