"""Special abilities. The table writes their text; crewlog knows only the dice that they add."""

from typing import Any, Protocol

from msgspec import Struct

from rules import limits, names
from rules.core.base import Id, Intent, Names
from rules.core.fields import Draft, Items, SheetEvent
from rules.core.listed import abilities_named, remark_on_a_typo
from rules.core.ruling import AnyRuling
from rules.wording import series


class Ability(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    name: str
    text: str = ""
    dice: int = 0
    always_on: tuple[str, ...] = ()
    """The rolls that get its dice unasked: actions, attributes, or "engagement"."""

    def bonus(self) -> str:
        if not self.dice:
            return ""
        return f"{self.dice:+}d" + (f" to {series(self.always_on)}" if self.always_on else "")

    def __str__(self) -> str:
        name = f"{self.name} ({self.bonus()})" if self.dice else self.name
        return f"{name}: {self.text}" if self.text else name


class HasAbilities(Protocol):
    abilities: list[Ability]


class AbilityGained(SheetEvent, frozen=True, tag="ability.gained/1"):
    """It replaces an ability of the same name."""

    may_copy = ("name",)

    ability: Ability

    @property
    def name(self) -> str:
        return self.ability.name

    def write_on(self, sheet: HasAbilities) -> None:
        for index, held in enumerate(sheet.abilities):
            if names.comparable(held.name) == names.comparable(self.ability.name):
                sheet.abilities[index] = self.ability
                return
        sheet.abilities.append(self.ability)

    def tell(self, names: Names) -> str:
        return f"{names[self.who]} gains {self.ability.name}"


def read_ability(text: str) -> Ability:
    """From "Name: what it does"."""
    name, _, rest = text.partition(": ")
    return Ability(name.strip(), rest.strip())


def as_listed(game: Any, sheet: object, ability: Ability) -> Ability:
    """A bare name gets the text and the dice that the game's file has for it."""
    if ability != Ability(ability.name):
        return ability
    lists = ([(one.name, one) for one in some] for some in game.abilities_for(sheet))
    return names.listed_as(ability.name, lists) or ability


class Abilities(Items, frozen=True):
    def add(self, draft: Draft, text: str) -> None:
        game = draft.ruling.state.game
        for name in abilities_named(game, text):
            draft.emit(AbilityGained(draft.who, as_listed(game, draft.sheet, read_ability(name))))


class GiveAbility(Intent, frozen=True, tag="ability/1"):
    who: Id
    ability: Ability

    def decide(self, ruling: AnyRuling) -> None:
        sheet = ruling.state.sheet(self.who)
        names.new_name(self.ability.name, (), "ability")
        limits.within("An ability's dice", self.ability.dice, -10, 10)
        ability = as_listed(ruling.state.game, sheet, self.ability)
        remark_on_a_typo(ruling, ability.name, ability.text)
        ruling.emit(AbilityGained(self.who, ability))


KINDS = (AbilityGained, GiveAbility)
