"""Special abilities. Their text is the table's; crewlog applies their dice, limits and armor."""

from typing import Any, ClassVar, Protocol

from msgspec import Struct
from msgspec.structs import replace

from rules import limits, names
from rules.core.base import Id, Intent, Names
from rules.core.fields import Draft, Items, Path, SheetEvent
from rules.core.listed import abilities_named, remark_on_a_typo
from rules.core.ruling import AnyRuling
from rules.wording import series


class Ability(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    name: str
    text: str = ""
    dice: int = 0
    always_on: tuple[str, ...] = ()
    """The rolls that always get this ability's dice: actions, attributes, or "engagement"."""
    raises: tuple[tuple[str, int], ...] = ()
    """What it adds to each of some house rules, by their stored keys. A crew's counts for all."""
    special_armor: int = 0
    """The uses of special armor that it brings. A character has those of their best ability."""

    SHOWN_IF_SET: ClassVar[tuple[str, ...]] = ("raises", "special_armor")

    def bonus(self) -> str:
        if not self.dice:
            return ""
        return f"{self.dice:+}d" + (f" to {series(self.always_on)}" if self.always_on else "")

    def __str__(self) -> str:
        name = f"{self.name} ({self.bonus()})" if self.dice else self.name
        return f"{name}: {self.text}" if self.text else name


class Upgrade(Ability, frozen=True):
    cost: int = 1
    system: str = ""
    """For a ship's module: the system that it is listed under, or "other"."""

    @property
    def path(self) -> Path:
        return ("modules", self.system) if self.system else ("upgrades",)


class HasAbilities(Protocol):
    abilities: list[Ability]


class AbilityGained(SheetEvent, frozen=True, tag="ability.gained/1"):
    """A sheet gains an ability, which replaces any of the same name."""

    is_an_edit = True
    path: ClassVar[Path] = ("abilities",)
    may_copy = ("name",)

    ability: Ability
    rewords: bool = False
    """If set, a held ability of this name keeps its dice, and its text if the new one has none."""

    @property
    def name(self) -> str:
        return self.ability.name

    def write_on(self, sheet: HasAbilities) -> None:
        for index, held in enumerate(sheet.abilities):
            if names.comparable(held.name) == names.comparable(self.ability.name):
                reworded = replace(held, name=self.name, text=self.ability.text or held.text)
                sheet.abilities[index] = reworded if self.rewords else self.ability
                return
        sheet.abilities.append(self.ability)

    def tell(self, names: Names) -> str:
        return f"{names[self.who]} gains {self.ability.name}"


def read_ability(text: str) -> Ability:
    """Parse "Name: what it does"."""
    name, _, rest = text.partition(": ")
    return Ability(name.strip(), rest.strip())


def as_listed(game: Any, sheet: object, ability: Ability) -> Ability:
    """A bare name gets the text and the dice that the game's file has for it."""
    if ability != Ability(ability.name):
        return ability
    lists = ([(one.name, one) for one in some] for some in game.abilities_for(sheet))
    return names.listed_as(ability.name, lists) or ability


def gained(ruling: AnyRuling, who: Id, sheet: Any, typed: Ability) -> AbilityGained:
    """The event for a typed ability.

    If no dice are typed, it keeps the dice on the sheet, or else those in the game's file.
    """
    game = ruling.state.game
    listed = as_listed(game, sheet, Ability(typed.name))
    is_that_one = names.comparable(listed.name) == names.comparable(typed.name)
    if ruling.revision < 4 or typed != Ability(typed.name, typed.text):
        new = as_listed(game, sheet, typed)
        same = (
            a for a in sheet.abilities if names.comparable(a.name) == names.comparable(new.name)
        )
        known = next(same, listed if is_that_one else new)
        return AbilityGained(who, _filled_in(new, known))
    new = replace(listed if is_that_one else typed, text=typed.text) if typed.text else listed
    return AbilityGained(who, new, rewords=True)


def _filled_in(typed: Ability, known: Ability) -> Ability:
    """New dice leave an ability's limits and armor as they were, and new limits its dice."""
    if (typed.raises or typed.special_armor) and not (typed.dice or typed.always_on):
        text = typed.text or known.text
        typed = replace(typed, text=text, dice=known.dice, always_on=known.always_on)
    raises = dict(known.raises) | dict(typed.raises)
    return replace(
        typed,
        raises=tuple((rule, by) for rule, by in raises.items() if by),
        special_armor=typed.special_armor or known.special_armor,
    )


class Abilities(Items, frozen=True):
    def add(self, draft: Draft, text: str) -> None:
        for name in abilities_named(draft.ruling.state.game, text):
            draft.emit(gained(draft.ruling, draft.who, draft.sheet, read_ability(name)))


class GiveAbility(Intent, frozen=True, tag="ability/1"):
    who: Id
    ability: Ability
    has_no_dice: bool = False
    """Whether the line said that the ability has no dice, which removes any that it had."""

    def decide(self, ruling: AnyRuling) -> None:
        sheet = ruling.state.sheet(self.who)
        names.new_name(self.ability.name, (), "ability")
        limits.within("An ability's dice", self.ability.dice, -10, 10)
        event = gained(ruling, self.who, sheet, self.ability)
        if self.has_no_dice:
            event = AbilityGained(self.who, replace(event.ability, dice=0, always_on=()))
        remark_on_a_typo(ruling, event.name, event.ability.text)
        ruling.emit(event)


KINDS = (AbilityGained, GiveAbility)
