"""Throwing the dice of an expression, such as `2d6+1`."""

from rules.core.ruling import AnyRuling
from rules.dice import Throw, check_faces
from rules.errors import Refusal
from rules.pbta.expressions import read_expression
from rules.wording import count


def throw_expression(
    ruling: AnyRuling, text: str, what: str, bonus: int = 0, least: int | None = None
) -> tuple[Throw, int]:
    """The dice and their total. A lone number is the face of a lone die, and else the total."""

    def with_bonus(total: int) -> int:
        return total + bonus if least is None else max(least, total + bonus)

    expression = read_expression(text)
    due = len(expression.dice)
    if not due and not ruling.cup.given():
        return Throw((), "typed"), with_bonus(expression.constant)
    dice = ruling.cup.throw(due, sides=expression.sides)
    if dice.source == "called" and len(dice.faces) == 1 and due > 1:
        low, high = map(with_bonus, expression.ends)
        if ruling.revision > 3 and not low <= dice.faces[0] <= high:
            ruling.forbid(
                f"{what} can total {low} to {high}, not {dice.faces[0]}.",
                "Put a space between the dice, and give any bonus with its sign.",
            )
        return dice, dice.faces[0]
    if len(dice.faces) != due:
        raise Refusal(
            f"{text} is {count(due, 'die', 'dice')}, but you gave {len(dice.faces)}.",
            "Give each die in that order, or none and crewlog rolls.",
        )
    check_faces(dice, expression.sides)
    dice = Throw(dice.faces, "typed") if dice.source == "called" else dice
    return dice, with_bonus(expression.total(dice.faces))
