"""A weapon on the sheet."""

from typing import Any, ClassVar, Literal

from msgspec import Struct

from rules import names
from rules.core.base import Id, Intent
from rules.core.fields import Draft, Items, Path, SheetEvent
from rules.core.ruling import AnyRuling
from rules.errors import Refusal
from rules.pbta.expressions import is_expression, read_expression, tidy

Trouble = Literal["", "jammed", "out of ammo", "must reload"]
TROUBLES: tuple[Trouble, ...] = ("jammed", "out of ammo", "must reload")


class Weapon(Struct, omit_defaults=True, forbid_unknown_fields=True):
    name: str
    type: str = ""
    range: str = ""
    damage: str = ""
    trouble: Trouble = ""

    def __str__(self) -> str:
        details = ", ".join(filter(None, (self.type, self.range, self.damage)))
        return f"{self.name} ({details})" if details else self.name


class Armed(SheetEvent, frozen=True, tag="weapon.listed/1"):
    """Adds a weapon to a sheet, or changes the given details of one with the same name."""

    is_an_edit = True
    path: ClassVar[Path] = ("weapons",)
    may_copy = ("name",)

    name: str
    type: str | None = None
    range: str | None = None
    damage: str | None = None

    def write_on(self, sheet: Any) -> None:
        wanted = names.comparable(self.name)
        weapon = next((w for w in sheet.weapons if names.comparable(w.name) == wanted), None)
        if weapon is None:
            sheet.weapons.append(weapon := Weapon(self.name))
        for detail in ("type", "range", "damage"):
            if (value := getattr(self, detail)) is not None:
                setattr(weapon, detail, value)


def _armed(who: Id, name: str, type: str | None, range: str | None, damage: str | None) -> Armed:
    if damage:
        read_expression(damage)
    return Armed(who, names.new_name(name, (), "weapon"), type, range, damage and tidy(damage))


class Weapons(Items, frozen=True):
    """An item is "NAME, TYPE, RANGE, DAMAGE", and all but the name may be left out."""

    def add(self, draft: Draft, text: str) -> None:
        name, *details = (part.strip() for part in text.split(","))
        has_damage = len(details) > 2 or (details and is_expression(details[-1]))
        damage = details.pop() if has_damage else None
        if len(details) > 2:
            raise Refusal(
                f'"{text}" has too many parts for a weapon.',
                'Write "NAME, TYPE, RANGE, DAMAGE", with a semicolon between weapons.',
            )
        type, range = (*details, None, None)[:2]
        draft.emit(_armed(draft.who, name, type, range, damage))

    def add_copy(self, draft: Draft, item: Weapon) -> None:
        draft.emit(Armed(draft.who, item.name, item.type, item.range, item.damage))


class Arm(Intent, frozen=True, tag="weapon/1"):
    who: Id
    name: str
    type: str | None = None
    range: str | None = None
    damage: str | None = None

    def decide(self, ruling: AnyRuling) -> None:
        ruling.state.character(self.who)
        ruling.emit(_armed(self.who, self.name, self.type, self.range, self.damage))


KINDS = (Armed, Arm)
