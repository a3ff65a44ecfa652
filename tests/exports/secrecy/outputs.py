"""Everything that the players can be given, as text."""

import msgspec

from exports.book import book_job
from exports.documents import recap_html, recap_markdown, sheet_html
from exports.games import sheets_of, views_of
from exports.live import LiveView
from exports.recaps import recaps
from exports.rendering import Renderer
from recorder.app.documents import imprint_of
from recorder.campaign.editions import edition_of

_RENDERER = Renderer()


def players(table, at=None):
    now = table.campaign.history()
    return edition_of(now) if at is None else edition_of(table.campaign.history(at), now=now)


def known_to(edition):
    """All that any document could be made from."""
    return msgspec.json.encode([edition.story, edition.state, edition.names]).decode()


def page(table):
    """The stream sends this same board."""
    return LiveView(players(table)).page()


def recap(table):
    edition = players(table)
    return "".join(recap_markdown(_RENDERER, told).content.decode() for told in recaps(edition))


def documents(edition):
    """The page, each sheet, the card, each recap in both forms, and the book."""
    sessions, imprint = list(recaps(edition)), imprint_of(edition)
    views = [*sheets_of(edition), views_of(edition.game.key).reference(edition.state)]
    book = book_job(_RENDERER, edition, imprint)
    texts = [LiveView(edition).page(), *(part({}) for part in book.parts)]
    texts += [sheet_html(_RENDERER, view, imprint, view["title"]) for view in views]
    for told in sessions:
        texts.append(recap_markdown(_RENDERER, told).content.decode())
        texts.append(recap_html(_RENDERER, told, embed_fonts=False).content.decode())
    return "\n".join(texts)
