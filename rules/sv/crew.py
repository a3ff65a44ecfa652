"""The sheet of the crew with its ship."""

from typing import Any, ClassVar

from msgspec import field

from rules import names
from rules.core.base import HOUSE
from rules.core.base_sheets import Sheet
from rules.core.fields import Draft, Edit, Field, ItemListed, Items, Number, Reading, Text
from rules.core.prose import GM_NOTES, NOTES
from rules.sv.abilities import Abilities, Ability
from rules.sv.character import house_limit
from rules.sv.terms import SHIP_SYSTEMS
from rules.wording import quoted, series

_SYSTEM_MAX = 4


def star_system(state: Any, typed: str) -> str:
    hint = f"`house systems+={quoted(typed)}` adds one."
    return names.choose(typed, state.house.systems, "star system", hint)


class Ship(Field, frozen=True):
    """It brings its starting systems. Ratings that the table has changed stay as they are."""

    def edit(self, draft: Draft, edit: Edit) -> None:
        ships = draft.ruling.state.house.ships
        old = ships.get(names.key_of(draft.sheet.ship), {})
        new = ships.get(names.key_of(edit.text), {})
        super().edit(draft, Edit(edit.field, edit.text.lower() if new else edit.text, edit.sign))
        if edit.text and not new:
            draft.ruling.remark(f"No starting systems: only {series(ships)} have them.")
        for system in SHIP_SYSTEMS:
            rating = draft.sheet.systems[system]
            if rating == old.get(system, 0) and rating != new.get(system, 0):
                draft.put(("systems", system), new.get(system, 0))


class StarSystem(Field, frozen=True):
    def value_of(self, text: str, draft: Draft) -> str:
        ruling = draft.ruling
        if ruling.forced and not names.matches(text, ((s, s) for s in ruling.state.house.systems)):
            name = names.new_name(text, (), "star system")
            ruling.emit(ItemListed(HOUSE, ("systems",), name))
            return name
        return star_system(ruling.state, text)


class OptionalNumber(Number, frozen=True):
    """Stored as -1 while it is left to the rules."""

    def read(self, sheet: Sheet) -> Reading:
        value = super().read(sheet)
        return "" if value == -1 else value

    def value_of(self, text: str, draft: Draft) -> int:
        return super().value_of(text, draft) if text else -1


def _system_limit(system: str) -> Any:
    return lambda draft: draft.sheet.system_max(system, draft.ruling.state.house.ships)


class Crew(Sheet, kw_only=True):
    FIELDS: ClassVar[tuple[Field, ...]] = (
        Text("name", shown_as="ship's name"),
        Ship("ship", aliases=("type",), goes_first=True),
        *(Text(name) for name in ("reputation", "look")),
        NOTES,
        GM_NOTES,
        StarSystem("system", shown_as="star system", goes_first=True),
        Number("quality", shown_as="crew quality", high=house_limit("quality_max")),
        *(Number(s, ("systems", s), high=_system_limit(s)) for s in SHIP_SYSTEMS),
        *(Number(f"damage.{s}", shown_as=f"{s} damage", high=20, firm=True) for s in SHIP_SYSTEMS),
        *(Items(f"modules.{s}", shown_as=f"{s} modules") for s in SHIP_SYSTEMS),
        Items("modules", ("modules", "other")),
        Number("gambits"),
        OptionalNumber("gambits_per_job", high=100, firm=True),
        Number("cred", shown_as="crew cred"),
        Number("debt"),
        Number("upkeep_skipped", high=50, firm=True),
        Number("xp", shown_as="crew XP"),
        Abilities("abilities", shown_as="crew abilities", aliases=("ability",), prose=True),
        Items("upgrades", aliases=("upgrade",)),
        Items("contacts", aliases=("contact",)),
    )
    SPECIAL_FIELDS: ClassVar[tuple[str, ...]] = ("heat", "heat.SYSTEM", "wanted", "wanted.SYSTEM")
    PICKED: ClassVar[tuple[str, ...]] = ("system", "heat", "wanted")
    TIES: ClassVar[dict[str, str]] = {"contact": "contacts"}

    ship: str = ""
    reputation: str = ""
    look: str = ""
    notes: str = ""
    system: str = ""
    quality: int = 0
    systems: dict[str, int] = field(default_factory=lambda: dict.fromkeys(SHIP_SYSTEMS, 0))
    damage: dict[str, int] = field(default_factory=lambda: dict.fromkeys(SHIP_SYSTEMS, 0))
    modules: dict[str, list[str]] = field(
        default_factory=lambda: {part: [] for part in (*SHIP_SYSTEMS, "other")}
    )
    gambits: int = 0
    gambits_per_job: int = -1
    cred: int = 0
    debt: int = 0
    upkeep_skipped: int = 0
    xp: int = 0
    abilities: list[Ability] = []
    upgrades: list[str] = []
    contacts: list[str] = []
    heat: dict[str, int] = {}
    wanted: dict[str, int] = {}
    xp_reviewed: bool = False

    def working(self, system: str) -> int:
        return max(0, self.systems[system] - self.damage[system])

    def system_max(self, system: str, ships: dict[str, dict[str, int]]) -> int:
        return ships.get(names.key_of(self.ship), {}).get(f"{system}_max", _SYSTEM_MAX)

    def special_field(self, name: str, state: Any) -> Field | None:
        track, _, place = name.lower().partition(".")
        if track not in ("heat", "wanted"):
            return None
        system = star_system(state, place) if place else self.system or state.current_system
        high = house_limit(f"{track}_max")
        key = names.key_of(system)
        return Number(name, (track, key), state.star_label(track, key), high=high, firm=True)
