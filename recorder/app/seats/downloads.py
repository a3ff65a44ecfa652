"""The documents that a seat can download. A player's come from the players' edition alone."""

from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from exports import recaps
from exports.documents import (
    Formats,
    life_formats,
    printable,
    recap_formats,
    sheets_job,
    short_formats,
)
from exports.games import sheets_of
from exports.notebook.documents import prep_formats
from exports.notebook.prep import Prep
from exports.notebook.previously import next_session
from exports.printers.choice import NoPrinter
from exports.recap.voice import Style
from exports.templating.rendering import Renderer
from exports.writing.output import file_stem
from recorder.app.documents import gm_suffix, imprint_of
from recorder.app.following import Sight
from recorder.app.seats.keys import GM, seated
from recorder.campaign.file import CampaignFile
from rules.core.base import CREW, Id

Download = tuple[str, bytes]
"""A file's name, and its content."""


class NoSuchDocument(Exception):
    """Raised for a document that does not exist, or that the seat may not have."""


def document(
    sight: Sight, seat: Id, what: str, query: Mapping[str, str], templates: Path | None
) -> Download:
    """Print a document. This is slow, and does not touch the campaign's file."""
    name, formats = _formats(sight, seat, what, query, Renderer(templates))
    stem = f"{file_stem(sight.players.state.name)}-{name}"
    if ".pdf" not in formats:
        return f"{stem}.md", formats[".md"](None).content
    try:
        return f"{stem}.pdf", formats[".pdf"](None).content
    except NoPrinter:
        return f"{stem}.html", formats[".html"](None).content


def backup(campaign: CampaignFile) -> Download:
    with TemporaryDirectory() as folder:
        campaign.store.copy_to(copy := Path(folder, "copy"))
        entry, state = campaign.present()
        return f"{file_stem(state.name)}-{entry}.bak", copy.read_bytes()


def _formats(
    sight: Sight, seat: Id, what: str, query: Mapping[str, str], renderer: Renderer
) -> tuple[str, Formats]:
    players, is_gm = sight.players, seat == GM
    state, style = players.state, Style(renderer.own)
    if what == "sheet":
        who = Id(query.get("who", "")) if is_gm else seat
        if who and who not in seated(state):
            raise NoSuchDocument
        sheets = sheets_of(players, [who] if who else [*state.cast(), CREW])
        job = sheets_job(renderer, sheets, imprint_of(players))
        return file_stem(sheets[0].title) if who else "sheets", printable(renderer, job)
    if what == "recap":
        # A player gets a session's recap only once it has ended, as on the page.
        last = state.session - (state.session_open and not is_gm)
        number = next((n for n in range(1, last + 1) if str(n) == query.get("session")), 0)
        if not number:
            raise NoSuchDocument
        edition = sight.gm if is_gm and query.get("gm") else players
        told = recaps.recap(edition, number, style=style)
        if query.get("short"):
            return f"session-{number}-short{gm_suffix(edition.gm)}", short_formats(renderer, told)
        return f"session-{number}{gm_suffix(edition.gm)}", recap_formats(renderer, told)
    if what == "story":
        if (who := Id(query.get("who", "")) if is_gm else seat) not in seated(state):
            raise NoSuchDocument
        formats = life_formats(renderer, players, who, None, style)
        return f"{file_stem(players.names[who])}-story", formats
    if what == "prep" and is_gm:
        number, last_time = next_session(players, renderer.own)
        sections = Prep(sight.gm).sections(last_time)
        formats = prep_formats(renderer, sections, number, imprint_of(sight.gm))
        return f"prep-{number}-gm", formats
    raise NoSuchDocument
