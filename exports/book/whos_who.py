"""The book's index of people, factions and places."""

from collections.abc import Container, Iterator, Sequence

from exports.edition import Edition
from exports.games import teller_of
from exports.notebook.cards import Card, Notebook
from exports.recap.model import Moment, Recap
from exports.views import View
from rules.core.base import Id
from rules.names import unaccented

_IN_BRIEF = {"Where": "at {}", "Faction": "of {}", "Wants": "wants: {}", "Known as": "{}"}


def whos_who(
    edition: Edition, notebook: Notebook, sessions: Sequence[Recap], with_a_page: Container[str]
) -> list[View]:
    """The index's entries. Anyone without a page is listed by first mention in each session.

    The moment of each such mention is given an anchor, so that its page number can be found.
    """
    people = {
        who: _person(edition, notebook.cards[who], has_a_page=who in with_a_page)
        for who in edition.state.named_sheets()
    }
    for recap in sessions:
        found: set[Id] = set()
        for scene in recap.scenes:
            for moment in scene.moments:
                text = "\n".join([scene.title, *_texts(moment)])
                for who in (notebook.mentions.in_text(text) & people.keys()) - found:
                    found.add(who)
                    if who not in with_a_page:
                        moment.anchor = f"entry-{moment.line_id}"
                        place = {"session": recap.number, "anchor": moment.anchor}
                        people[who]["mentions"].append(place)
    return sorted(people.values(), key=lambda person: unaccented(person["name"]))


def _person(edition: Edition, card: Card, *, has_a_page: bool) -> View:
    sheet = edition.state.characters.get(card.key)
    if sheet:
        role = card.role or teller_of(edition.rules.key).role(edition.state, sheet)
    else:
        role = ", ".join(filter(None, (card.kind.title(), card.role)))
    facts = (
        form.format(card.facts[label]) for label, form in _IN_BRIEF.items() if label in card.facts
    )
    return {
        "name": card.name,
        "role": role,
        "status": sheet.status if sheet else "",
        "secret": card.key in edition.secrets.hidden,
        "anchor": f"sheet-{card.key}" if has_a_page else "",
        "about": "" if has_a_page else " · ".join(filter(None, (*facts, card.notes))),
        "gm_notes": "" if has_a_page else card.gm_notes,
        "mentions": [],
    }


def _texts(moment: Moment) -> Iterator[str]:
    yield from (moment.lead, moment.who, moment.text, moment.note, moment.result, *moment.facts)
    for follower in moment.follows:
        yield from _texts(follower)
