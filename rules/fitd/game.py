"""What the file of a pool game defines."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Literal, TypeVar, get_args

from msgspec import field

from rules.core.game import Data, Game
from rules.fitd.abilities import Ability, Upgrade
from rules.names import comparable, key_of
from rules.wording import only_if, plural

A = TypeVar("A", bound=Ability)
Subsystem = Literal["gambits", "ship", "debt", "rep", "cohorts", "prison"]
SUBSYSTEMS: tuple[Subsystem, ...] = get_args(Subsystem)
Excess = Literal["stash", "debt", "heat", "vanish", "entanglement", "purveyor"]
Healing = Literal["all at once", "level by level"]
Cooling = Literal["lay-low", "reduce-heat"]
_PLAIN_ROLLS = ("engagement", "vice", "recover", "acquire")
GATHERING, PRISON, LIFESTYLE = "gathering", "prison", "lifestyle"
CHOSEN_FIELDS = ("heritage", "background", "vice", "reputation", "types", "edges", "flaws")
"""The fields whose usual values a game can list. The last three are a cohort's."""


class Action(Data, frozen=True):
    attribute: str
    about: str = ""
    use: str = ""
    """A description short enough to print beside the action's dots."""
    deeds: tuple[str, ...] = ()
    """Phrases for the recap. Each starts with a verb in its plain form."""


class Playbook(Data, frozen=True):
    """What a playbook or a type of crew offers. Its numbers are among the house rules."""

    about: str = ""
    abilities: tuple[Ability, ...] = ()
    starts_with: tuple[str, ...] = ()
    items: dict[str, int] = {}
    """A playbook's items with their loads, or a crew's upgrades."""
    xp: tuple[str, ...] = ()
    friends: tuple[str, ...] = ()
    """The people from whom a friend and a rival, or a crew's contact, are usually chosen."""
    offers: tuple[Upgrade, ...] = ()
    """The upgrades that a crew can gain."""
    claims: tuple[Ability, ...] = ()


_NO_PLAYBOOK = Playbook()


class FitdGame(Game, frozen=True, kw_only=True, tag="fitd"):
    attributes: dict[str, str] = {}
    """Each attribute, with what it resists."""
    actions: dict[str, Action] = {}
    traumas: dict[str, str] = {}
    """What each trauma means. The list of traumas is a house rule."""
    plans: dict[str, str] = {}
    """Each plan, with the recap's words for it."""
    items: dict[str, int] = {}
    """What anyone may carry, with its load."""
    listed_loads: bool = True
    """Whether `carry` gives an item from `items` its listed load when none is typed."""
    playbooks: dict[str, Playbook] = {}
    crews: dict[str, Playbook] = {}
    anyone: Playbook = _NO_PLAYBOOK
    any_crew: Playbook = _NO_PLAYBOOK
    """These two have what belongs to no playbook, and to no type of crew."""
    prison_claims: tuple[Ability, ...] = ()
    choices: dict[str, dict[str, str]] = {}
    """The usual values of some fields, each with a few words about it."""
    money: str = "cred"
    job: str = "job"
    vehicle: str = "ship"
    uses: tuple[Subsystem, ...] = ()
    region: str = field(default="", name="place")
    """The game's word for a region, such as "star system". Empty if heat has one track."""
    ship_systems: tuple[str, ...] = ()
    lucky_playbook: str = ""
    """The playbook that gives the crew more gambits when a member has it."""
    healing: Healing = "all at once"
    healer: str = ""
    """The action that treats harm."""
    cooling: Cooling = "lay-low"
    excesses: tuple[Excess, ...] = ()
    vanishing_heals: bool = False
    trains_once: bool = False
    mastery: str = ""
    """The crew's upgrade that allows one more dot in an action."""
    entanglements: Literal["", "wanted", "heat"] = ""
    """What chooses the row of the table."""
    past_the_table: str = ""

    def own_terms(self) -> dict[str, str]:
        is_lying_low = self.cooling == "lay-low"
        return {
            "money": self.money,
            "job": self.job,
            "ship": self.vehicle,
            "region": self.region or "place",
            "cooling": self.cooling,
            "cool_down": "lay low" if is_lying_low else "reduce heat",
            "cools_down": "lays low" if is_lying_low else "reduces heat",
        }

    def label(self, name: str) -> str:
        return {"cred": self.money, "quality": self.quality}.get(name) or super().label(name)

    def has(self, part: str) -> bool:
        others = {
            "places": self.region,
            "entanglements": self.entanglements,
            "plans": self.plans,
            "healers": self.healing == "level by level",
        }
        return part in self.uses or bool(others.get(part)) or super().has(part)

    def books(self) -> Mapping[str, Playbook]:
        return self.crews | self.playbooks

    def abilities(self) -> Iterator[tuple[tuple[str, str], Ability]]:
        yield from super().abilities()
        for key, book in (("any one", self.anyone), ("any crew", self.any_crew)):
            yield from (((key, ability.name), ability) for ability in book.abilities)

    def ability_names(self) -> list[str]:
        return self.remembered("ability names", lambda: [a.name for a in self._every_ability()])

    def _every_ability(self) -> list[Ability]:
        return _once_each(ability for _, ability in self.abilities())

    def is_sound(self) -> bool:
        has_attributes = {action.attribute for action in self.actions.values()}
        is_whole = has_attributes == self.attributes.keys() and self.healer in self.actions
        return is_whole and super().is_sound()

    @property
    def quality(self) -> str:
        """What the crew's own rating is called."""
        return "tier" if self.has("rep") else "quality"

    @property
    def region_field(self) -> str:
        """The crew's field for its current region: `system`, for a star system."""
        return self.region.rpartition(" ")[2]

    @property
    def regions_field(self) -> str:
        return plural(self.region_field)

    @property
    def type_field(self) -> str:
        return self.vehicle if self.has("ship") else "type"

    @cached_property
    def actions_by_attribute(self) -> Mapping[str, tuple[str, ...]]:
        return {
            attribute: tuple(name for name, a in self.actions.items() if a.attribute == attribute)
            for attribute in self.attributes
        }

    @property
    def xp_tracks(self) -> tuple[str, ...]:
        return (*self.attributes, "playbook")

    @property
    def stored_tracks(self) -> tuple[str, ...]:
        return (*self.xp_tracks, "crew")

    @property
    def fortune_traits(self) -> tuple[str, ...]:
        return (*self.ship_systems, "quality", *only_if(self.has("rep"), LIFESTYLE))

    @property
    def roll_kinds(self) -> tuple[str, ...]:
        """What an ability can always add its dice to."""
        return (*self.actions, *self.attributes, *self.ship_systems, *_PLAIN_ROLLS)

    @property
    def listed_roll_kinds(self) -> tuple[str, ...]:
        """The same in a game's file. A plan is its engagement, and a cohort's type its rolls."""
        types = (name.lower() for name in self.choices.get("types", ()))
        return (*self.roll_kinds, GATHERING, PRISON, *self.plans, *types)

    @property
    def ship_numbers(self) -> tuple[str, ...]:
        gambits = ["gambits"] if self.has("gambits") else []
        return (*gambits, *self.ship_systems, *(f"{name}_max" for name in self.ship_systems))

    def attribute_of(self, action: str) -> str:
        """The action's attribute. Empty if the word is not an action."""
        return self.actions[action].attribute if action in self.actions else ""

    def ratings(self, actions: Mapping[str, int]) -> dict[str, int]:
        """Each attribute's rating: the count of its actions that have a dot, not their sum."""
        return {
            attribute: sum(actions[action] > 0 for action in its_own)
            for attribute, its_own in self.actions_by_attribute.items()
        }

    def playbook(self, name: str) -> Playbook:
        return self.playbooks.get(key_of(name), _NO_PLAYBOOK)

    def crew_type(self, name: str) -> Playbook:
        return self.crews.get(key_of(name), _NO_PLAYBOOK)

    def abilities_for(self, sheet: object) -> Iterable[Iterable[Ability]]:
        """Two lists of abilities: the sheet's own playbook's or crew type's, then everyone's."""
        playbook = getattr(sheet, "playbook", None)
        books = self.crews if playbook is None else self.playbooks
        common = self.any_crew if playbook is None else self.anyone
        own = books.get(key_of(playbook or getattr(sheet, "ship", "")), _NO_PLAYBOOK)
        every = (ability for book in (*books.values(), common) for ability in book.abilities)
        return own.abilities or common.abilities, _once_each(every)

    def upgrades_for(self, crew_type: str) -> list[Upgrade]:
        """The upgrades that such a crew is offered, its own first."""
        return _once_each((*self.crew_type(crew_type).offers, *self.any_crew.offers))

    def claims_for(self, crew_type: str) -> tuple[Ability, ...]:
        return self.crew_type(crew_type).claims or self.any_crew.claims

    def holdings(self, crew_type: str) -> Mapping[str, Ability]:
        """Every upgrade and claim, by its comparable name. The crew's own type wins a tie."""

        def every() -> dict[str, Ability]:
            books = (self.crew_type(crew_type), self.any_crew, *self.crews.values())
            listed = [one for book in books for one in (*book.offers, *book.claims)]
            return {comparable(one.name): one for one in [*listed, *self.prison_claims][::-1]}

        return self.remembered(("holdings", crew_type), every)

    def holding(self, crew_type: str, text: str) -> Ability | None:
        """The upgrade or claim that a sheet's line names, as "Tavern: The Eel" names Tavern."""
        if not (known := self.holdings(crew_type)):
            return None
        name = text.partition(":")[0].partition(" (")[0]
        return known.get(comparable(text)) or known.get(comparable(name))


def _once_each(abilities: Iterable[A]) -> list[A]:
    """The first of each name."""
    found: dict[str, A] = {}
    for ability in abilities:
        found.setdefault(comparable(ability.name), ability)
    return list(found.values())
