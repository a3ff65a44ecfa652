"""The notebook on paper: the GM's prep, and cards."""

from collections.abc import Sequence
from functools import partial

from exports.documents import Formats, Imprint, part, printable
from exports.edition import Edition
from exports.notebook.cards import Card
from exports.notebook.prep import Section
from exports.notebook.prep_page import on_one_page
from exports.printers.job import Document, Job
from exports.templating.rendering import PAPERS, Renderer
from exports.views import picture
from rules.core.portraits import portraits_in


def prep_formats(
    renderer: Renderer, sections: Sequence[Section], session: int, imprint: Imprint
) -> Formats:
    context = {"session": session, "imprint": imprint._asdict()}

    def html() -> str:
        columns = on_one_page(sections, PAPERS[renderer.paper])
        return renderer.html("prep.html.j2", columns=columns, **context)

    markdown = partial(renderer.markdown, "prep.md.j2", sections=sections, **context)
    on_paper = printable(renderer, Job(("prep.css",), [part(html)]))
    return {**on_paper, ".md": lambda _: Document(markdown().encode())}


def cards_job(
    renderer: Renderer, edition: Edition, cards: Sequence[Card], heading: str, imprint: Imprint
) -> Job:
    images = portraits_in(edition.timeline)
    html = partial(
        renderer.html,
        "cards.html.j2",
        cards=cards,
        portraits={card.key: picture(images[card.key]) for card in cards if card.key in images},
        heading=heading,
        title=f"{heading or cards[0].name} · {imprint.campaign}",
        imprint=imprint._asdict(),
    )
    return Job(("recap.css", "profile.css", "cards.css"), [part(html)])
