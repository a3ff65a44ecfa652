"""The state of a campaign of the squad game."""

from collections.abc import Iterator
from typing import Any, ClassVar

from msgspec import Struct

from rules.core.base import Id, Names
from rules.core.base_sheets import Sheet
from rules.core.fields import Choice, Field, Number, Reading, Text
from rules.core.prose import GM_NOTES, NOTES
from rules.core.references import Reference, name_behind, referred_to
from rules.core.ruling import Ruling
from rules.core.state import State, lookup
from rules.names import key_of
from rules.squad.character import SquadCharacter
from rules.squad.moves import STORED_STATS, Move
from rules.wording import count, only_if


class Squad(Sheet, kw_only=True):
    FIELDS: ClassVar[tuple[Field, ...]] = (
        Text("name", shown_as="squad's name"),
        Reference("leader"),
        NOTES,
        GM_NOTES,
    )

    leader: str = ""
    notes: str = ""


class House(Sheet, kw_only=True):
    CLOSED_WORDS = {"moves.*.stat": STORED_STATS}
    FIELDS: ClassVar[tuple[Field, ...]] = (
        Choice("dice", options=("strict", "loose"), about="loose takes any count of dice"),
        Number("wounds_max", shown_as="wounds_max", high=100, firm=True, about="0 for no maximum"),
    )

    dice: str = ""
    wounds_max: int = 0
    moves: dict[Id, Move] = {}

    def readings(self, names: Names) -> dict[str, Reading]:
        return super().readings(names) | {"moves": tuple(m.name for m in self.moves.values())}


class Hit(Struct, forbid_unknown_fields=True):
    """Damage that was rolled at someone. Whether it wounds them is the MC's call."""

    place: int
    target: Id
    damage: int


class SquadState(State[SquadCharacter, Squad, House], kw_only=True):
    GAME: ClassVar[str] = "squad"

    choosing: list[Id] = []
    """Who has a list open, the latest last."""
    hit: Hit | None = None
    wounds_spared: int = 0
    """Picks of "take one wound fewer" that no wound to the squad has used yet, in this scene."""

    def new_character(self) -> SquadCharacter:
        return SquadCharacter()

    @property
    def leader(self) -> str:
        return name_behind(self, self.crew.leader)

    def readings(self, sheet: Sheet, names: Names) -> dict[str, Reading]:
        readings = sheet.readings(names)
        if isinstance(sheet, SquadCharacter):
            bonds = sheet.named_bonds(self, names)
            return readings | {f"Bond with {name}": bond for name, bond in bonds.items()}
        if isinstance(sheet, Squad):
            leader = referred_to(self, sheet.leader)
            readings["leader"] = names[leader] if leader else self.leader
        return readings

    def move(self, move: Id) -> Move:
        return lookup(self.house.moves, move, "move")

    def stop_choosing(self, who: Id) -> None:
        if who in self.choosing:
            self.choosing.remove(who)

    def offer_list(self, who: Id) -> None:
        """Make this character's list the latest one, if their latest roll gives any picks."""
        self.stop_choosing(who)
        latest = self.character(who).latest
        if latest and latest.move and self.move(latest.move).result(latest.outcome).picks:
            self.choosing.append(who)

    def names(self) -> Names:
        names = super().names()
        names.update({key: move.name for key, move in self.house.moves.items()})
        for character in self.characters.values():
            names.update({key: contact.name for key, contact in character.contacts.items()})
        return names

    def open_session(self, title: str = "") -> None:
        super().open_session(title)
        for character in self.characters.values():
            for contact in character.contacts.values():
                contact.pass_session()

    def close_session(self) -> None:
        super().close_session()
        self.wounds_spared = 0

    def start_scene(self) -> None:
        self.wounds_spared = 0

    def settle(self, changed: Id) -> None:
        if self.house.wounds_max:
            for character in self.characters_under(changed):
                character.wounds = min(character.wounds, self.house.wounds_max)

    def known_values(self, field: str) -> list[str]:
        return [sheet.name for sheet in self.cast().values()] if field == "leader" else []

    def standing(self) -> Iterator[str]:
        for c in self.cast().values():
            forward = only_if(c.forward, f"{c.forward:+} forward")
            missing = [f"{k.name} is {k.status}" for k in c.contacts.values() if k.status == "away"]
            yield f"{c.name}: {', '.join([count(c.wounds, 'wound'), *forward, *missing])}"

    def derived(self, sheet: Sheet) -> dict[str, Any]:
        if isinstance(sheet, House):
            return {"moves": {move.short: move for move in sheet.moves.values()}}
        if isinstance(sheet, Squad):
            return {"leader": self.leader}
        if not isinstance(sheet, SquadCharacter):
            return {}
        return {
            "contacts": {key_of(contact.name): contact for contact in sheet.contacts.values()},
            "weapon_trouble": sheet.troubles(),
            "bonds": {key_of(name): bond for name, bond in sheet.named_bonds(self).items()},
        }


SquadRuling = Ruling[SquadState]


def blank_state() -> SquadState:
    return SquadState(crew=Squad(), house=House())
