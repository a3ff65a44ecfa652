"""The dice of a move, and the totals at which its results start."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import TYPE_CHECKING, Literal

from rules.core.game import Data
from rules.dice import RollOutcome

if TYPE_CHECKING:
    from fractions import Fraction

Edge = Literal["", "adv", "dis"]
"""Advantage or disadvantage: roll one more die, and leave out the lowest or the highest."""
EDGES = {"adv": "advantage", "dis": "disadvantage"}


class Scale(Data, frozen=True):
    dice: tuple[int, ...] = (6, 6)
    """The number of sides of each die."""
    constant: int = 0
    partial: int = 7
    success: int = 10
    critical: int | None = None

    def __str__(self) -> str:
        dice = "+".join(f"{number}d{sides}" for sides, number in Counter(self.dice).items())
        return dice + (f"{self.constant:+}" if self.constant else "")

    def outcome_of(self, total: int) -> RollOutcome:
        if self.critical is not None and total >= self.critical:
            return "critical"
        if total >= self.success:
            return "success"
        return "partial" if total >= self.partial else "failure"

    def bands(self) -> dict[RollOutcome, str]:
        """Each outcome on this scale with its range of totals, such as "10+". The best is first."""
        bands: dict[RollOutcome, str] = {}
        if self.critical is not None:
            bands["critical"] = f"{self.critical}+"
        bands["success"] = _span(self.success, self.critical)
        if self.partial < self.success:
            bands["partial"] = _span(self.partial, self.success)
        return bands | {"failure": f"{self.partial - 1}−"}

    def sides(self, edge: Edge = "") -> tuple[int, ...]:
        return (*self.dice, self.dice[0]) if edge else self.dice

    def chances(self, bonus: int, edge: Edge = "") -> dict[RollOutcome, "Fraction"]:
        from fractions import Fraction

        totals = _totals(self.sides(edge), edge)
        ways = dict.fromkeys(reversed(self.bands()), 0)
        for total, number in totals.items():
            ways[self.outcome_of(total + self.constant + bonus)] += number
        return {outcome: Fraction(number, totals.total()) for outcome, number in ways.items()}


def kept_dice(faces: Sequence[int], edge: Edge) -> tuple[int, ...]:
    """The indexes of the dice that count."""
    left_out = faces.index(min(faces) if edge == "adv" else max(faces)) if edge else None
    return tuple(index for index in range(len(faces)) if index != left_out)


def sum_kept(faces: Sequence[int], edge: Edge) -> int:
    return sum(faces[index] for index in kept_dice(faces, edge))


def _span(low: int, next_band: int | None) -> str:
    if next_band is None:
        return f"{low}+"
    return f"{low}–{next_band - 1}" if next_band - 1 > low else str(low)


@lru_cache(maxsize=16)
def _totals(sides: tuple[int, ...], edge: Edge) -> Counter[int]:
    throws = product(*(range(1, number + 1) for number in sides))
    return Counter(sum_kept(faces, edge) for faces in throws)
