"""The sheets of the GM's notebook, which every game has: factions, places and threads."""

from typing import ClassVar

from rules.core.base_sheets import WANTS, Sheet
from rules.core.fields import Draft, Field, Number, Switch, Text
from rules.core.links import FACTION, WHERE
from rules.core.naming import Name
from rules.core.prose import GM_NOTES, NOTES
from rules.errors import Refusal


class Status(Number, frozen=True):
    def value_of(self, text: str, draft: Draft) -> int:
        best = draft.ruling.state.status_max
        return Number(self.name, low=-best, high=best, firm=True).value_of(text, draft)


class Faction(Sheet, kw_only=True):
    FIELDS: ClassVar[tuple[Field, ...]] = (
        Name("name"),
        Switch("secret"),
        Number("tier", high=10, firm=True),
        Status("status", signed=True),
        NOTES,
        GM_NOTES,
        WHERE,
        WANTS,
    )

    tier: int = 0
    status: int = 0
    notes: str = ""
    where: str = ""
    wants: str = ""


class Place(Sheet, kw_only=True):
    FIELDS: ClassVar[tuple[Field, ...]] = (
        Name("name"),
        Switch("secret"),
        Text("kind", aliases=("type",)),
        WHERE,
        FACTION,
        Text("look"),
        NOTES,
        GM_NOTES,
    )

    kind: str = ""
    where: str = ""
    faction: str = ""
    look: str = ""
    notes: str = ""


class Wording(Text, frozen=True):
    def value_of(self, text: str, draft: Draft) -> str:
        if not text.strip():
            raise Refusal("A thread needs its text.", "`thread close WORDS` closes one.")
        return " ".join(text.split())


class Thread(Sheet, kw_only=True):
    """A loose end or a job idea. Its name is its whole text."""

    FIELDS: ClassVar[tuple[Field, ...]] = (
        Wording("name", aliases=("text",)),
        Switch("secret"),
        Switch("closed"),
        NOTES,
        GM_NOTES,
    )

    closed: bool = False
    notes: str = ""
