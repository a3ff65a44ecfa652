"""The sheet of the crew, with its ship if the game has one."""

from collections.abc import Iterator
from typing import Any, ClassVar, Literal

from rules import names
from rules.core.base import CREW, HOUSE
from rules.core.base_sheets import Sheet
from rules.core.fields import (
    Choice,
    Draft,
    Edit,
    Field,
    ItemListed,
    Items,
    ItemUnlisted,
    Number,
    Path,
    Reading,
    Text,
)
from rules.core.own_fields import own_fields
from rules.core.prose import GM_NOTES, NOTES
from rules.fitd.abilities import Abilities, Ability, Upgrade
from rules.fitd.character import Listed, swap_starting_abilities, with_whole_name
from rules.fitd.game import FitdGame
from rules.wording import only_if, quoted, series

_SYSTEM_MAX = 4
HOLDS = ("strong", "weak")


def house_limit(rule: str) -> Any:
    return lambda draft: getattr(draft.ruling.state.house, rule)


def upgrade_as_listed(game: FitdGame, crew: "Crew", text: str) -> ItemListed:
    """The event for gaining an upgrade. One that the game lists goes where the game puts it."""
    others = (one for book in game.crews.values() for one in book.offers)
    lists = ([(one.name, one) for one in some] for some in (game.upgrades_for(crew.ship), others))
    steps = (one for one in game.upgrades_for(crew.ship) if _is_a_step_of(text, one.name))
    following = next((one for one in steps if not crew.where_listed(one.name)), None)
    listed = names.listed_as(text, lists) or following or Upgrade(text)
    return ItemListed(CREW, listed.path, listed.name)


def _is_a_step_of(typed: str, name: str) -> bool:
    """Whether the name is that of one step of an upgrade, as "Vault 2" is of "vault"."""
    stem, _, number = name.rpartition(" ")
    return number.isdecimal() and names.comparable(stem) == names.comparable(typed)


class Upgrades(Items, frozen=True):
    def add(self, draft: Draft, text: str) -> None:
        draft.emit(upgrade_as_listed(draft.ruling.state.game, draft.sheet, text))


class Claims(Listed, frozen=True):
    def add(self, draft: Draft, text: str) -> None:
        if names.comparable(text) == "turf":
            line = f"set {CREW} turf={draft.sheet.turf + 1}"
            draft.ruling.forbid("Turf is counted apart from the other claims.", f"Type `{line}`.")
        super().add(draft, text)


def star_system(state: Any, typed: str) -> str:
    """The region that `typed` names, such as a star system."""
    hint = f"`house {state.game.regions_field}+={quoted(typed)}` adds one."
    return names.choose(typed, state.house.systems, state.game.region, hint)


class CrewType(Field, frozen=True):
    """A crew's type brings its systems, abilities and upgrades. The table's own changes stay."""

    def edit(self, draft: Draft, edit: Edit) -> None:
        game, ships = draft.ruling.state.game, draft.ruling.state.house.ships
        edit = with_whole_name(edit, ships)
        was, now = game.crew_type(draft.sheet.ship), game.crew_type(edit.text)
        old = ships.get(names.key_of(draft.sheet.ship), {})
        new = ships.get(names.key_of(edit.text), {})
        is_known = names.key_of(edit.text) in ships
        text = edit.text.lower() if is_known else edit.text
        super().edit(draft, Edit(edit.field, text, edit.sign))
        if edit.text and ships and game.ship_systems and not is_known:
            draft.ruling.remark(f"No starting systems: only {series(ships)} have them.")
        for system in game.ship_systems:
            rating = draft.sheet.systems[system]
            if rating == old.get(system, 0) and rating != new.get(system, 0):
                draft.put(("systems", system), new.get(system, 0))
        swap_starting_abilities(draft, was, now)
        for name in (name for name in was.items if name not in now.items):
            if path := draft.sheet.where_listed(name):
                draft.emit(ItemUnlisted(draft.who, path, name))
        for name in (name for name in now.items if not draft.sheet.where_listed(name)):
            draft.emit(upgrade_as_listed(game, draft.sheet, name))


class StarSystem(Field, frozen=True):
    def value_of(self, text: str, draft: Draft) -> str:
        ruling = draft.ruling
        if ruling.forced and not names.matches(text, ((s, s) for s in ruling.state.house.systems)):
            name = names.new_name(text, (), ruling.state.game.region)
            ruling.emit(ItemListed(HOUSE, ("systems",), name))
            return name
        return star_system(ruling.state, text)


class OptionalNumber(Number, frozen=True):
    """A number that is stored as -1 while unset, which leaves it to the rules."""

    def read(self, sheet: Sheet) -> Reading:
        value = super().read(sheet)
        return "" if value == -1 else value

    def value_of(self, text: str, draft: Draft) -> int:
        return super().value_of(text, draft) if text else -1


def _system_limit(system: str) -> Any:
    return lambda draft: draft.sheet.system_max(system, draft.ruling.state.house.ships)


def _fields(game: FitdGame) -> Iterator[Field]:
    has_ship, systems = game.has("ship"), game.ship_systems
    yield Text("name", shown_as=f"{game.vehicle if has_ship else 'crew'}'s name")
    yield CrewType(game.type_field, ("ship",), aliases=("type",), goes_first=True)
    yield from (Text("reputation"), Text("look"), NOTES, GM_NOTES)
    if game.region:
        yield StarSystem(game.region_field, ("system",), game.region, goes_first=True)
    yield Number(
        game.quality, ("quality",), f"crew {game.quality}", high=house_limit("quality_max")
    )
    if game.has("rep"):
        yield Choice("hold", options=HOLDS)
        yield Number("turf", high=house_limit("turf_max"))
        yield Number(
            "rep", high=lambda draft: draft.sheet.rep_room(draft.ruling.state.house), firm=True
        )
        yield Claims("claims", aliases=("claim",))
    yield from only_if(game.has("prison"), Listed("prison_claims"))
    if has_ship:
        yield from (Number(s, ("systems", s), high=_system_limit(s)) for s in systems)
        yield from (
            Number(f"damage.{s}", shown_as=f"{s} damage", high=20, firm=True) for s in systems
        )
        yield from (Items(f"modules.{s}", shown_as=f"{s} modules") for s in systems)
        yield Items("modules", ("modules", "other"))
    if game.has("gambits"):
        yield Number("gambits")
        yield OptionalNumber(f"gambits_per_{game.job}", ("gambits_per_job",), high=100, firm=True)
    yield Number(game.money, ("cred",), f"crew {game.money}")
    yield from only_if(game.has("debt"), Number("debt"))
    yield from only_if(has_ship, Number("upkeep_skipped", high=50, firm=True))
    yield Number("xp", shown_as="crew XP")
    yield Abilities("abilities", shown_as="crew abilities", aliases=("ability",), prose=True)
    yield Upgrades("upgrades", aliases=("upgrade",))
    yield Items("contacts", aliases=("contact",))
    yield from own_fields(game.crew)


class Crew(Sheet, kw_only=True):
    FROM_THE_GAME = ("systems", "damage", "modules")
    PICKED: ClassVar[tuple[str, ...]] = ("system", "heat", "wanted")
    TIES: ClassVar[dict[str, str]] = {"contact": "contacts"}

    ship: str = ""
    """The type of ship, or of crew."""
    reputation: str = ""
    look: str = ""
    notes: str = ""
    system: str = ""
    quality: int = 0
    """The crew's quality, which a game with rep calls its tier."""
    hold: str = "strong"
    rep: int = 0
    turf: int = 0
    claims: list[str] = []
    systems: dict[str, int] = {}
    damage: dict[str, int] = {}
    modules: dict[str, list[str]] = {}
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
    """`heat` and `wanted` are keyed by region. In a game with one track, the key is empty."""
    xp_reviewed: bool = False
    prison_claims: list[str] = []
    assets: list[str] = []
    """What the crew has acquired, in order, if that makes it easier to get again."""
    lost_to_war: Literal["hold", "tier", "nothing"] | None = None
    """What war has cost the crew, or None in peace. `hold` and `quality` include the loss."""

    @classmethod
    def fields_in(cls, game: FitdGame) -> tuple[Field, ...]:
        return tuple(_fields(game))

    @classmethod
    def special_fields_in(cls, game: FitdGame) -> tuple[str, ...]:
        forms = ("{}", *only_if(game.region, f"{{}}.{game.region_field.upper()}"))
        return tuple(form.format(track) for track in ("heat", "wanted") for form in forms)

    def listed_abilities(self) -> list[Any]:
        return self.abilities

    def fit(self, game: FitdGame) -> None:
        systems = game.ship_systems
        self.systems = {system: self.systems.get(system, 0) for system in systems}
        self.damage = {system: self.damage.get(system, 0) for system in systems}
        self.modules = {part: self.modules.get(part, []) for part in (*systems, "other")}
        self.fit_own(game.crew)

    def where_listed(self, upgrade: str) -> Path:
        """The list that has this upgrade or module, if any."""
        lists = {("upgrades",): self.upgrades} | {
            ("modules", k): v for k, v in self.modules.items()
        }
        return next((path for path, held in lists.items() if upgrade in held), ())

    def benefits(self, game: FitdGame) -> list[Ability]:
        """The crew's abilities, and what the game says of its upgrades and claims."""
        if not game.holdings(self.ship):
            return self.abilities
        modules = (module for held in self.modules.values() for module in held)
        held = (*self.upgrades, *modules, *self.claims, *self.prison_claims)
        listed = dict.fromkeys(filter(None, (game.holding(self.ship, text) for text in held)))
        return [*self.abilities, *listed]

    def rep_room(self, house: Any) -> int:
        room: int = max(1, house.rep_max - min(self.turf, house.turf_max))
        return room

    def bear_war(self, is_at_war: bool, *, weakens: bool) -> None:
        """War weakens a strong hold, or else costs a tier. Peace gives that step back."""
        if is_at_war and self.lost_to_war is None:
            self.lost_to_war = "nothing"
            if weakens and self.hold == "strong":
                self.hold, self.lost_to_war = "weak", "hold"
            elif weakens and self.quality:
                self.quality, self.lost_to_war = self.quality - 1, "tier"
        elif not (is_at_war and weakens):  # An ability can end the loss before the war ends.
            if self.lost_to_war == "hold" and self.hold == "weak":
                self.hold = "strong"
            elif self.lost_to_war == "hold":  # The crew has developed during the war.
                self.hold, self.quality = "weak", self.quality + 1
            self.quality += self.lost_to_war == "tier"
            self.lost_to_war = "nothing" if is_at_war else None

    def working(self, system: str) -> int:
        return max(0, self.systems[system] - self.damage[system])

    def system_max(self, system: str, ships: dict[str, dict[str, int]]) -> int:
        return ships.get(names.key_of(self.ship), {}).get(f"{system}_max", _SYSTEM_MAX)

    def special_field(self, name: str, state: Any) -> Field | None:
        track, _, place = name.lower().partition(".")
        if track not in ("heat", "wanted") or (place and not state.game.region):
            return None
        system = star_system(state, place) if place else state.system_of(self)
        high = house_limit(f"{track}_max")
        key = names.key_of(system)
        return Number(name, (track, key), state.star_label(track, key), high=high, firm=True)
