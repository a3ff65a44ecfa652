"""Damage: a weapon's dice expression plus the damage bonus. What it does is the MC's call."""

from collections.abc import Callable
from typing import Self

from msgspec.structs import replace

from rules.core.base import Id, Intent, Names
from rules.core.rolls import Thrown
from rules.errors import Refusal
from rules.pbta.expressions import read_expression
from rules.pbta.state import Hit, PbtaRuling, PbtaState
from rules.pbta.throwing import throw_expression
from rules.wording import quoted

_MOST_WAITING = 20
"""A limit on waiting hits, which would pile up at a table that deals no wounds for damage."""


class DamageRolled(Thrown, frozen=True, tag="damage.rolled/1"):
    follows = "effect"

    who: Id
    expression: str
    total: int
    bonus: int = 0
    weapon: str = ""
    # A plain string, so that a public roll at a secret target still counts for the players.
    target: str = ""

    def apply(self, state: PbtaState) -> None:
        if self.target in state.characters:
            state.hits.append(Hit(state.line_id, self.who, Id(self.target), self.total))
            del state.hits[:-_MOST_WAITING]

    def sides(self) -> tuple[int, ...]:
        """The sides of each die, or 0 for each if the expression is not known."""
        if not self.expression:
            return (0,) * len(self.dice.faces)
        return read_expression(self.expression).sides

    def parties(self) -> set[Id]:
        return super().parties() | ({Id(self.target)} if self.target else set())

    def as_known(
        self, state: PbtaState, is_secret: Callable[[str], bool]
    ) -> tuple[Self, list[str]]:
        character, left_out = state.character(self.who), []
        known = self if self.target in state.characters else replace(self, target="")
        if self.bonus and self.bonus != character.damage_bonus:
            known, left_out = replace(known, bonus=0), [f"damage bonus {self.bonus:+}"]
        damage = next((w.damage for w in character.weapons if w.name == self.weapon), None)
        if self.weapon and damage is None:
            return replace(known, weapon="", expression=""), [*left_out, self.weapon]
        if self.weapon and not (damage and self.expression.startswith(damage)):
            return replace(known, expression=""), [*left_out, self.expression]
        return known, left_out

    def heading(self, names: Names) -> tuple[str, ...]:
        target = names[Id(self.target)] if self.target else ""
        return tuple(filter(None, (names[self.who], "Damage", self.weapon, target)))

    def verdict(self) -> str:
        return f"{self.total} damage"

    def working(self, names: Names) -> str:
        bonus = f"damage bonus {self.bonus:+}" if self.bonus else ""
        return ", ".join(filter(None, (self.expression, bonus)))


class RollDamage(Intent, frozen=True, tag="damage/1"):
    who: Id
    weapon: str = ""
    expression: str = ""
    modifier: int = 0
    target: Id | None = None

    def decide(self, ruling: PbtaRuling) -> None:
        ruling.check_can_act(self.who)
        character = ruling.state.character(self.who)
        weapon = next((w for w in character.weapons if w.name == self.weapon), None)
        text = self.expression or (weapon.damage if weapon else "")
        if not text:
            raise Refusal(
                f"{self.weapon} has no damage on {character.name}'s sheet.",
                f"Give it some: `weapon WHO {quoted(self.weapon)} damage=1d6`.",
            )
        if weapon and weapon.trouble:
            ruling.remark(f"Remember: {weapon.name} {weapon.trouble}.")
        text += f"{self.modifier:+}" if self.modifier else ""
        bonus = character.damage_bonus
        dice, total = throw_expression(ruling, text, "That damage", bonus, least=0)
        ruling.emit(
            DamageRolled(self.who, dice, text, total, bonus, self.weapon, self.target or "")
        )


KINDS = (DamageRolled, RollDamage)
