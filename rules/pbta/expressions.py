"""Dice expressions, such as `2d6+1`."""

import re

from msgspec import Struct

from rules import limits
from rules.amounts import plain_signs
from rules.errors import Refusal

_TERM = r"(?:[0-9]{0,4}d[0-9]{1,4}|[0-9]{1,6})"
_EXPRESSION = re.compile(rf"[+-]?{_TERM}(?:[+-]{_TERM})*")
_MOST_SIDES = 1000


class Expression(Struct, frozen=True):
    dice: tuple[int, ...]
    """The sides of each die; negative for a die that is taken away."""
    constant: int

    @property
    def sides(self) -> tuple[int, ...]:
        return tuple(abs(die) for die in self.dice)

    @property
    def ends(self) -> tuple[int, int]:
        """The lowest total, and the highest."""
        lowest = sum(min(die, 1) for die in self.dice)
        return lowest + self.constant, sum(max(die, -1) for die in self.dice) + self.constant

    def total(self, faces: tuple[int, ...]) -> int:
        signed = (face if die > 0 else -face for die, face in zip(self.dice, faces, strict=True))
        return sum(signed) + self.constant


def tidy(text: str) -> str:
    return "".join(part.strip() for part in re.split(r"([+-])", plain_signs(text).lower()))


def is_expression(text: str) -> bool:
    return bool(_EXPRESSION.fullmatch(tidy(text)))


def read_expression(text: str) -> Expression:
    if not is_expression(text):
        raise Refusal(f'"{text}" is not a dice expression.', "Write it like 2d6+1, d8 or 3.")
    dice: list[int] = []
    constant = 0
    for sign, number, sides in re.findall(r"([+-]?)(?=[0-9d])([0-9]*)(?:d([0-9]+))?", tidy(text)):
        direction = -1 if sign == "-" else 1
        if not sides:
            constant += direction * int(number)
            continue
        limits.within("A die's sides", int(sides), 2, _MOST_SIDES)
        dice += [direction * int(sides)] * int(number or 1)
        limits.within("The number of dice", len(dice), 1, limits.POOL_DICE)
    return Expression(tuple(dice), constant)
