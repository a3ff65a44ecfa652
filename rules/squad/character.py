"""The character sheet, and its fields."""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

from msgspec import Struct, field

from rules import names
from rules.core.base import Id, Names
from rules.core.base_sheets import CHARACTER_FIELDS, Character
from rules.core.fields import Field, Items, Number, Reading, Text
from rules.core.references import name_behind, referred_to
from rules.core.state import AnyState, by_name
from rules.dice import RollOutcome
from rules.squad.contacts import Contact, Contacts
from rules.squad.moves import STATS
from rules.squad.weapons import Trouble, Weapon, Weapons
from rules.wording import only_if, titled

_STAT_RANGE = 20


class LatestRoll(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """A character's latest roll: what its picks need to know, and what Help can still turn."""

    place: int
    session: int
    outcome: RollOutcome
    move: Id | None = None
    target: Id | None = None
    contact: Id | None = None
    weapon: str = ""
    answered_in: int | None = None


def _stat(name: str, path: tuple[str, ...]) -> Number:
    return Number(name, path, name.title(), low=-_STAT_RANGE, high=_STAT_RANGE, firm=True)


class SquadCharacter(Character, kw_only=True):
    FIELDS: ClassVar[tuple[Field, ...]] = (
        *CHARACTER_FIELDS,
        *(Text(name) for name in ("callsign", "position", "crime", "why", "punishment")),
        Text("birthplace"),
        Items("careers", aliases=("career",)),
        Items("events", aliases=("event",), prose=True),
        Text("scars", aliases=("injuries",)),
        Text("features", aliases=("defining_features",)),
        *(_stat(stat, ("stats", stat)) for stat in STATS),
        Number("wounds", high=lambda draft: draft.ruling.state.house.wounds_max or None, firm=True),
        Number("forward", signed=True),
        Number("armour", aliases=("armor",)),
        Number("grit"),
        Number("damage_bonus", signed=True),
        Text("armour_worn", aliases=("armor_worn",)),
        Number("shield"),
        Number("points"),
        Weapons("weapons", aliases=("weapon",), prose=True),
        Items("cybernetics"),
        Number("threshold"),
        Items("moves", prose=True),
        Items("tags", aliases=("tag",)),
        Items("gear"),
        Number("bitcreds", shown_as="BitCreds"),
        Contacts("contacts", aliases=("contact",)),
    )
    SPECIAL_FIELDS: ClassVar[tuple[str, ...]] = ("bond.NAME",)

    callsign: str = ""
    position: str = ""
    crime: str = ""
    why: str = ""
    punishment: str = ""
    birthplace: str = ""
    careers: list[str] = []
    events: list[str] = []
    scars: str = ""
    features: str = ""
    stats: dict[str, int] = field(default_factory=lambda: dict.fromkeys(STATS, 0))
    bonds: dict[str, int] = {}
    """By the squadmate's id; or by name, if they were not in the campaign when it was set."""
    wounds: int = 0
    forward: int = 0
    armour: int = 0
    grit: int = 0
    damage_bonus: int = 0
    armour_worn: str = ""
    shield: int = 0
    points: int = 0
    weapons: list[Weapon] = []
    weapon_trouble: Trouble = ""
    """Trouble with a weapon that nobody named."""
    cybernetics: list[str] = []
    threshold: int = 0
    moves: list[str] = []
    tags: list[str] = []
    gear: list[str] = []
    bitcreds: int = 0
    contacts: dict[Id, Contact] = {}
    latest: LatestRoll | None = None

    def nicknames(self) -> list[str]:
        return [*super().nicknames(), *only_if(self.callsign, self.callsign)]

    def ties(self) -> Iterator[tuple[str, str]]:
        yield from (("contact", contact.name) for contact in self.contacts.values())

    def rename_tie(self, was: str, name: str) -> None:
        for contact in self.contacts.values():
            contact.name = name if contact.name == was else contact.name

    def bond_with(self, who: Id, spellings: Sequence[str]) -> int | None:
        if who in self.bonds:
            return self.bonds[who]
        named = [(name, who) for name in spellings]
        return next((bond for key, bond in self.bonds.items() if names.matches(key, named)), None)

    def named_bonds(self, state: AnyState, known: Names | None = None) -> dict[str, int]:
        """`known` has later names for them. A bond with someone who is not there is left out."""
        bonds = {}
        for key, bond in self.bonds.items():
            if who := referred_to(state, key):
                if who == key or who not in self.bonds:
                    bonds[known[who] if known else state.character(who).name] = bond
            elif name := name_behind(state, key):
                bonds[titled(name)] = bond
        return bonds

    def troubles(self) -> tuple[str, ...]:
        named = [f"{weapon.name} {weapon.trouble}" for weapon in self.weapons if weapon.trouble]
        return (*named, *([self.weapon_trouble] if self.weapon_trouble else []))

    def special_field(self, name: str, state: Any) -> Field | None:
        stat, _, squadmate = name.partition(".")
        if stat.lower() != "bond" or not squadmate:
            return None
        if names.matches(squadmate, by_name(state.characters)):
            return _stat(
                name, ("bonds", names.find(squadmate, by_name(state.characters), "character"))
            )
        return _stat(name, ("bonds", names.key_of(squadmate).replace(".", "")))

    def readings(self, names: Names) -> dict[str, Reading]:
        return super().readings(names) | {
            **{f"contact {c.name}": c.standing() for c in self.contacts.values()},
            "weapon trouble": self.troubles(),
        }
