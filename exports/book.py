"""The campaign book: a cover, the contents, every recap, charts of it all, and the sheets."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from exports.documents import (
    FREE_MEMORY,
    Document,
    Imprint,
    Progress,
    printer_for,
    recap_for_print,
    sheet_html,
)
from exports.edition import Edition
from exports.games import table_sheets, views_of
from exports.recap.model import Recap
from exports.recaps import Corrections, recaps
from exports.rendering import Renderer
from exports.sheets import View
from exports.slimming import slimming
from exports.volumes import in_volumes
from rules.dice import OUTCOMES

if TYPE_CHECKING:
    from exports.pdf import Printer

_BOOK_STYLES = ("recap.css", "book.css")


def book_pdf(
    renderer: Renderer,
    edition: Edition,
    imprint: Imprint,
    corrections: Corrections | None = None,
    progress: Progress | None = None,
    volume: range | None = None,
) -> Document:
    """With a `volume`, only those sessions are told. The sheets are as the edition leaves them."""
    numbers = volume or range(1, edition.state.session + 1)
    way_out = in_volumes(numbers, len(numbers) // 2) if len(numbers) > 1 else FREE_MEMORY
    with printer_for(renderer, way_out) as printer:
        sessions = list(recaps(edition, corrections, only=volume))
        book = {"imprint": imprint._asdict(), "volume": "", **overview(edition, sessions)}
        if volume:
            first, last = volume[0], volume[-1]
            book["volume"] = f"Session {first}" if first == last else f"Sessions {first} to {last}"
        return _bound(printer, book, sessions, table_sheets(edition), imprint, progress)


def _bound(
    printer: "Printer",
    book: View,
    sessions: Sequence[Recap],
    sheets: Sequence[View],
    imprint: Imprint,
    progress: Progress | None,
) -> Document:
    """Each chapter is laid out alone, so the work grows in step with the campaign."""
    renderer = printer.renderer

    def chapters() -> Iterator[tuple[str, tuple[str, ...]]]:
        for recap in sessions:
            yield recap_for_print(renderer, recap), ("recap.css",)
        if sessions:
            yield renderer.html("charts.html.j2", book=book), _BOOK_STYLES
        for sheet in sheets:
            yield sheet_html(renderer, sheet, imprint, sheet["title"]), ("sheet.css",)

    def front(pages: dict[str, int]) -> Any:
        html = renderer.html("book.html.j2", book=book, sheets=sheets, pages=pages)
        return printer.lay_out(html, *_BOOK_STYLES)

    # The contents are laid out once to learn their length, and again with the page numbers.
    parts, starts = [front({})], {}
    pages = len(parts[0].pages)
    with slimming() as slim:
        for done, (html, styles) in enumerate(chapters()):
            if progress:
                progress(done, len(sessions) * 3 // 2 + len(sheets) + 2)
            parts.append(printer.lay_out(html, *styles, first_page=pages + 1))
            slim(parts[-1])
            starts.update(dict.fromkeys(parts[-1].pages[0].anchors, pages + 1))
            pages += len(parts[-1].pages)
        parts[0] = front(starts)
        return Document(printer.bind(parts), pages, printer.warnings)


def overview(edition: Edition, sessions: Sequence[Recap]) -> View:
    """The campaign from end to end, for the cover and the charts."""
    teller = views_of(edition.game.key).teller
    everyone = {member.id: member for recap in sessions for member in recap.cast}
    strain: dict[str, list[int]] = {who: [] for who in everyone}
    outcomes: dict[str, Counter[str]] = {who: Counter() for who in everyone}
    marks, length = [], 0
    for recap in sessions:
        marks.append((length, recap.number))
        played = {member.id: member.strain for member in recap.cast}
        span = max(map(len, played.values()), default=1)
        length += span
        for who, values in strain.items():
            values += played.get(who) or (values[-1:] or [0]) * span
            outcomes[who].update(outcome for roller, outcome in recap.rolls if roller == who)
    return {
        "sessions": [
            {
                "number": r.number,
                "title": r.title,
                "date": r.date,
                "secret": r.secret_title,
                "outcomes": [OUTCOMES.index(outcome) for _, outcome in r.rolls],
            }
            for r in sessions
        ],
        "cast": [
            {
                "name": member.name,
                "role": member.role,
                "player": member.player,
                "secret": member.secret,
                "strain": strain[who],
                "outcomes": {outcome: outcomes[who][outcome] for outcome in teller.OUTCOMES},
                "rolls": outcomes[who].total(),
            }
            for who, member in everyone.items()
        ],
        "outcomes": teller.OUTCOMES,
        "strain_name": teller.STRAIN,
        "strain_top": max((recap.strain_top for recap in sessions), default=0),
        "session_marks": marks,
    }
