"""The short form of any sheet: who or what it is, and what it is tied to."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from exports.text.mentions import Mentions
from exports.views import View, clock_view, signed
from rules.core.base import CREW, HOUSE, Id
from rules.core.base_sheets import CHARACTER_FIELDS, Character, Sheet
from rules.core.links import FACTION, WHERE, Link
from rules.core.notebook_sheets import Faction, Place, Thread
from rules.core.secret_values import secrets_on
from rules.core.state import AnyState
from rules.names import unaccented
from rules.wording import only_if, series

Kind = Literal["character", "npc", "crew", "faction", "place", "thread"]
HEADINGS: dict[Kind, str] = {
    "character": "Characters",
    "crew": "Crew",
    "npc": "NPCs",
    "faction": "Factions",
    "place": "Places",
    "thread": "Threads",
}
_BACK_LINKS = {WHERE: "Here", FACTION: "Theirs"}


class Card(Struct, kw_only=True):
    """Templates get these as plain dicts, under the same names."""

    key: Id
    kind: Kind
    name: str
    role: str = ""
    """Who an NPC is, what kind of place it is, or how a faction stands."""
    flags: list[str] = []
    secret: bool = False
    facts: dict[str, str] = {}
    """Whichever of Where, Faction, Wants, Look, Known as, Here, Theirs and In notes on are set."""
    notes: str = ""
    gm_notes: str = ""
    """Always empty in the players' edition."""
    secret_values: list[str] = []
    """What secret lines have written on the sheet, each after its field's label."""
    numbers: dict[str, str] = {}
    """Whatever else is filled in on an NPC's sheet."""
    clocks: list[View] = []


class Notebook:
    """Every card of one reader's state."""

    def __init__(self, state: AnyState, *, gm: bool) -> None:
        self.state = state
        self.mentions = Mentions(state)
        self.uncarded: dict[str, list[str]] = {}
        """The friends, rivals and contacts who have no sheet yet, each with who lists them."""
        self._gm = gm
        self._names = state.names()
        self._known_as: dict[Id, list[str]] = {}
        self._noted_by: dict[Id, list[str]] = {}
        self._pointing: dict[tuple[Link, Id], list[str]] = {}
        sheets = {who: sheet for who, sheet in state.sheets().items() if who != HOUSE}
        for who, sheet in sheets.items():
            self._note_ties(who, sheet)
        self.cards = {who: self._card(who, sheet) for who, sheet in sheets.items()}

    def of_kind(self, kind: Kind) -> list[Card]:
        """The cards of one kind, sorted by name. Threads stay in the order they were opened."""
        cards = [card for card in self.cards.values() if card.kind == kind]
        return cards if kind == "thread" else sorted(cards, key=lambda card: unaccented(card.name))

    def _note_ties(self, who: Id, sheet: Sheet) -> None:
        owner = self.state.game.say("the {crew}") if who == CREW else sheet.name
        for relation, text in sheet.ties():
            # "Sol's mother" is not Sol, so the name must open the text and not be possessive.
            first = next(self.mentions.spans(text), None)
            if first and not first.start and text[first.end : first.end + 1] not in ("'", "’"):
                self._known_as.setdefault(first.who, []).append(f"{relation} of {owner}")
            else:
                self.uncarded.setdefault(text, []).append(f"{relation} of {owner}")
        notes = "\n".join(getattr(sheet, name, "") for name in ("wants", "notes", "gm_notes"))
        for named in self.mentions.in_text(notes) - {who}:
            self._noted_by.setdefault(named, []).append(owner)
        for link in _links_of(sheet):
            if target := link.target(sheet, self.state):
                self._pointing.setdefault((link, target), []).append(sheet.name)

    def _card(self, who: Id, sheet: Sheet) -> Card:
        state = self.state
        facts = {link.name.title(): self._shown(link, sheet) for link in _links_of(sheet)}
        facts |= {name.title(): getattr(sheet, name, "") for name in ("wants", "look")}
        facts["Known as"] = series(self._known_as.get(who, ()))
        for link, label in _BACK_LINKS.items():
            facts[label] = series(self._pointing.get((link, who), ()))
        facts["In notes on"] = series(self._noted_by.get(who, ()))
        is_npc = isinstance(sheet, Character) and sheet.npc
        return Card(
            key=who,
            kind=_kind_of(sheet),
            name=sheet.name or self.state.game.say("The {crew}"),
            role=self._role(sheet),
            flags=list(_flags(sheet)),
            secret=sheet.secret,
            facts={label: text for label, text in facts.items() if text},
            notes=getattr(sheet, "notes", ""),
            gm_notes=sheet.gm_notes,
            secret_values=list(secrets_on(state, sheet)),
            numbers=dict(self._numbers(sheet)) if is_npc else {},
            clocks=[
                clock_view(state.clocks[key], gm=self._gm)
                for key in sheet.clocks
                if key in state.clocks
            ],
        )

    def _shown(self, link: Link, sheet: Sheet) -> str:
        target = link.target(sheet, self.state)
        return self._names[target] if target else str(link.reading(sheet, self._names))

    def _role(self, sheet: Sheet) -> str:
        if isinstance(sheet, Faction):
            war = only_if(sheet.status <= -self.state.status_max, "at war")
            return ", ".join([f"tier {sheet.tier}", f"status {signed(sheet.status)}", *war])
        return sheet.kind if isinstance(sheet, Place) else getattr(sheet, "role", "")

    def _numbers(self, sheet: Sheet) -> Iterator[tuple[str, str]]:
        blank = self.state.readings(self.state.blank_of(sheet), self._names)
        on_the_card = {field.label for field in CHARACTER_FIELDS}
        for label, value in self.state.readings(sheet, self._names).items():
            if label not in on_the_card and value != blank.get(label):
                yield label, ", ".join(value) if isinstance(value, tuple) else str(value)


def _links_of(sheet: Sheet) -> list[Link]:
    return [
        field
        for field in (CHARACTER_FIELDS if isinstance(sheet, Character) else sheet.FIELDS)
        if isinstance(field, Link)
    ]


def _kind_of(sheet: Sheet) -> Kind:
    if isinstance(sheet, Character):
        return "npc" if sheet.npc else "character"
    kinds: dict[type[Sheet], Kind] = {Faction: "faction", Place: "place", Thread: "thread"}
    return kinds.get(type(sheet), "crew")


def _flags(sheet: Sheet) -> Iterator[str]:
    if isinstance(sheet, Character) and sheet.status != "present":
        yield sheet.status
    if isinstance(sheet, Thread) and sheet.closed:
        yield "closed"
