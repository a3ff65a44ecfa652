"""The book's index of people and factions."""

import re
from collections.abc import Container, Iterator, Sequence

from exports.edition import Edition
from exports.games import views_of
from exports.recap.model import Moment, Recap
from exports.sheets import View
from rules.names import unaccented


def whos_who(
    edition: Edition, sessions: Sequence[Recap], with_a_page: Container[str]
) -> list[View]:
    """Those with no page of their own get the first mention in each session.

    The moment of each such mention is given an anchor, for its page to be found by.
    """
    state, teller = edition.state, views_of(edition.game.key).teller
    people: dict[str, View] = {
        sheet.name: {
            "name": sheet.name,
            "role": teller.role(state, sheet) if who in state.characters else "Faction",
            "status": getattr(sheet, "status", "") if who in state.characters else "",
            "secret": who in edition.secrets.hidden,
            "anchor": f"sheet-{who}" if who in with_a_page else "",
            "mentions": [],
        }
        for who, sheet in state.named_sheets().items()
    }
    # The longest come first, so that "Sol Marr" is no mention of Sol.
    names = "|".join(map(re.escape, sorted(people, key=len, reverse=True)))
    mention = re.compile(rf"(?<!\w)(?:{names})(?!\w)")
    for recap in sessions if people else ():
        found: set[str] = set()
        for moment in (moment for scene in recap.scenes for moment in scene.moments):
            for name in set(mention.findall("\n".join(_texts(moment)))) - found:
                found.add(name)
                if not people[name]["anchor"]:
                    moment.anchor = f"entry-{moment.place}"
                    place = {"session": recap.number, "anchor": moment.anchor}
                    people[name]["mentions"].append(place)
    return sorted(people.values(), key=lambda person: unaccented(person["name"]))


def _texts(moment: Moment) -> Iterator[str]:
    yield from (moment.who, moment.text, moment.note, moment.result, *moment.facts)
    for follower in moment.follows:
        yield from _texts(follower)
