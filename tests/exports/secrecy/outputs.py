"""Everything that the players can be given, as text."""

import msgspec

from exports.book.job import book_job
from exports.documents import (
    recap_html,
    recap_markdown,
    reference_job,
    sheet_html,
    short_formats,
    story_formats,
)
from exports.games import reference_of, sheets_of, teller_of
from exports.live import Headings, LiveView, live_view
from exports.notebook.cards import Notebook
from exports.notebook.documents import cards_job
from exports.notebook.previously import previously
from exports.recap.life import Biographer
from exports.recap.voice import Style
from exports.recaps import recaps
from exports.templating.rendering import Renderer
from exports.vault.pages import pages_of
from recorder.app.channel.board import board
from recorder.app.channel.posts import Posts
from recorder.app.documents import imprint_of
from recorder.campaign.history import edition_of

_RENDERER = Renderer()


def players(table, at=None):
    now = table.campaign.history()
    return edition_of(now) if at is None else edition_of(table.campaign.history(at), now=now)


def known_to(edition):
    """All that any document could be made from."""
    return msgspec.json.encode([edition.timeline, edition.state, edition.names]).decode()


def page(table):
    return page_of(players(table))


def page_of(edition):
    """The stream sends this same board."""
    view = LiveView(edition)
    return view.page(view.board)


def page_data(table):
    edition = players(table)
    return live_view(edition, Headings().through(edition), {})


def recap(table):
    edition = players(table)
    return "".join(recap_markdown(_RENDERER, told).content.decode() for told in recaps(edition))


def _live(edition):
    """The page, and the posts and the board of a Discord channel."""
    return [page_of(edition), repr(Posts((), None).of(edition)), repr(board(edition.state))]


def documents(edition):
    """The page, the sheets and cards, every form of each recap, the book and the vault."""
    sessions, imprint = list(recaps(edition)), imprint_of(edition)
    views = sheets_of(edition, [*edition.state.characters, "crew", "clocks"])
    book = book_job(_RENDERER, edition, imprint)
    texts = [part({}) for part in book.parts] + ([] if edition.gm else _live(edition))
    texts += [sheet_html(_RENDERER, view, imprint, view.title) for view in views]
    texts.append(reference_job(_RENDERER, reference_of(edition.state), imprint).parts[0]({}))
    for told in sessions:
        texts.append(recap_markdown(_RENDERER, told).content.decode())
        texts.append(recap_html(_RENDERER, told, embed_fonts=False).content.decode())
        tellings = (story_formats(_RENDERER, told), short_formats(_RENDERER, told))
        texts += [formats[".md"](None).content.decode() for formats in tellings]
        texts.append(_RENDERER.html("recap-story.html.j2", recap=told))
        texts.append(repr(previously(edition, told.number)))
    for who in list(edition.state.characters)[:2] if sessions else ():
        teller = teller_of(edition.rules.key)
        texts.append(repr(Biographer(edition, teller, who, sessions, Style()).life()))
    texts += map(repr, recaps(edition, style=Style(own_words=True)))
    cards = list(Notebook(edition.state, gm=False).cards.values())
    texts += [part({}) for part in cards_job(_RENDERER, edition, cards, "All", imprint).parts]
    texts += ["\n".join(page) for page in pages_of(edition, {})]
    return "\n".join(texts)
