"""Weapons that jam or run dry, and gear that is lost."""

from rules.core.base import Event, Id, Intent, Names
from rules.pbta.state import PbtaRuling, PbtaState
from rules.pbta.weapons import Trouble


class WeaponFailed(Event, frozen=True, tag="weapon.failed/1"):
    only_counts = True
    follows = "setback"
    may_copy = ("weapon",)

    who: Id
    trouble: Trouble
    weapon: str = ""

    def apply(self, state: PbtaState) -> None:
        character = state.character(self.who)
        if weapon := next((w for w in character.weapons if w.name == self.weapon), None):
            weapon.trouble = self.trouble
        else:
            character.weapon_trouble = self.trouble

    def tell(self, names: Names) -> str:
        return f"{names[self.who]}'s {self.weapon or 'weapon'}: {self.trouble}"


class Reloaded(Event, frozen=True, tag="weapon.readied/1"):
    """A weapon is ready again. With no weapon named, all of the character's are."""

    follows = "effect"
    copies = ("weapon",)

    who: Id
    weapon: str = ""

    def apply(self, state: PbtaState) -> None:
        character = state.character(self.who)
        character.weapon_trouble = ""
        for weapon in character.weapons:
            if self.weapon in ("", weapon.name):
                weapon.trouble = ""

    def tell(self, names: Names) -> str:
        return f"{names[self.who]} has {self.weapon or 'their weapon'} ready again"


class GearLost(Event, frozen=True, tag="gear.lost/1"):
    only_counts = True
    may_copy = ("item",)

    who: Id
    item: str

    def apply(self, state: PbtaState) -> None:
        character = state.character(self.who)
        if self.item in character.gear:
            character.gear.remove(self.item)
        else:
            character.weapons = [w for w in character.weapons if w.name != self.item]

    def tell(self, names: Names) -> str:
        return f"{names[self.who]} loses: {self.item}"


class Reload(Intent, frozen=True, tag="reload/1"):
    who: Id
    weapon: str = ""

    def decide(self, ruling: PbtaRuling) -> None:
        if not ruling.state.character(self.who).troubles():
            ruling.remark("Nothing was jammed or empty.")
        ruling.emit(Reloaded(self.who, self.weapon))


class FailWeapon(Intent, frozen=True, tag="weapon.fail/1"):
    who: Id
    trouble: Trouble
    weapon: str = ""

    def decide(self, ruling: PbtaRuling) -> None:
        ruling.state.character(self.who)
        ruling.emit(WeaponFailed(self.who, self.trouble, self.weapon))


KINDS = (WeaponFailed, Reloaded, GearLost, Reload, FailWeapon)
