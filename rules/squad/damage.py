"""Damage: a weapon's dice expression plus the damage bonus. What it does is the MC's call."""

from rules.core.base import Id, Intent, Names
from rules.core.rolls import Thrown
from rules.dice import Throw, check_faces
from rules.errors import Refusal
from rules.squad.expressions import Expression, read_expression
from rules.squad.state import SquadRuling
from rules.wording import count, quoted


class DamageRolled(Thrown, frozen=True, tag="damage.rolled/1"):
    who: Id
    expression: str
    total: int
    bonus: int = 0
    weapon: str = ""
    # A plain string, so that a public roll at a secret target still counts for the players.
    target: str = ""

    def sides(self) -> tuple[int, ...]:
        return read_expression(self.expression).sides

    def heading(self, names: Names) -> tuple[str, ...]:
        target = names[Id(self.target)] if self.target else ""
        return tuple(filter(None, (names[self.who], "Damage", self.weapon, target)))

    def verdict(self) -> str:
        return f"{self.total} damage"

    def working(self, names: Names) -> str:
        return self.expression + (f", damage bonus {self.bonus:+}" if self.bonus else "")


class RollDamage(Intent, frozen=True, tag="damage/1"):
    who: Id
    weapon: str = ""
    expression: str = ""
    modifier: int = 0
    target: Id | None = None

    def decide(self, ruling: SquadRuling) -> None:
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
        dice, total = _throw(ruling, text, read_expression(text), bonus)
        ruling.emit(
            DamageRolled(self.who, dice, text, total, bonus, self.weapon, self.target or "")
        )


def _throw(ruling: SquadRuling, text: str, expression: Expression, bonus: int) -> tuple[Throw, int]:
    """A lone number is the face of a lone die, and otherwise the total as called out."""
    due = len(expression.dice)
    if not due and not ruling.cup.given():
        return Throw((), "typed"), max(0, expression.constant + bonus)
    dice = ruling.cup.throw(due, sides=expression.sides)
    if dice.source == "called" and len(dice.faces) == 1 and due > 1:
        return dice, dice.faces[0]
    if len(dice.faces) != due:
        raise Refusal(
            f"{text} is {count(due, 'die', 'dice')}, but you gave {len(dice.faces)}.",
            "Give each die in that order, or none and crewlog rolls.",
        )
    check_faces(dice, expression.sides)
    dice = Throw(dice.faces, "typed") if dice.source == "called" else dice
    return dice, max(0, expression.total(dice.faces) + bonus)
