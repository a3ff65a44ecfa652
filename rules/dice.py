"""Dice as they fell, and the cup that hands them to the rules."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal

from msgspec import Struct

from rules import limits
from rules.errors import Refusal

RollOutcome = Literal["critical", "success", "partial", "failure"]
OUTCOMES: tuple[RollOutcome, ...] = ("failure", "partial", "success", "critical")

Source = Literal["typed", "called", "rolled", "mixed"]
Roller = Callable[[int], int]
"""Rolls one die with this many sides."""

MAIN_SLOT = ""


class Throw(Struct, frozen=True, forbid_unknown_fields=True):
    """Every face of one throw. A called throw has only the result that a player called out."""

    faces: tuple[int, ...]
    source: Source


def check_faces(throw: Throw, dice: Sequence[int] = ()) -> None:
    for face, sides in zip(throw.faces, dice or [6] * len(throw.faces), strict=True):
        if not 1 <= face <= sides:
            raise Refusal(
                f"A die cannot show {face}.", f"Type each face, 1 to {sides}, with spaces between."
            )


class Cup:
    """Gives each slot of a line its dice: those typed, else those kept, else fresh ones.

    A line with one roll has one slot. A group action has a slot for each roller.
    """

    def __init__(
        self,
        typed: Mapping[str, Throw],
        roller: Roller | None = None,
        kept: Mapping[str, Throw] | None = None,
        extra: Sequence[int] = (),
        kept_count: int = 0,
    ) -> None:
        """`extra` are late dice for a kept throw, which the rules had sized at `kept_count`."""
        self._typed = typed
        self._roller = roller
        self._kept = kept or {}
        self._extra = tuple(extra)
        self._kept_count = kept_count
        self._served: set[str] = set()
        self._rolled = False

    def typed(self, slot: str) -> bool:
        return slot in self._typed

    def given(self, slot: str = MAIN_SLOT) -> Throw | None:
        return self._typed.get(slot) or self._kept.get(slot)

    def throw(self, number: int, slot: str = MAIN_SLOT, sides: Sequence[int] = ()) -> Throw:
        """`sides` has an item for each die, when they are not all d6."""
        self._served.add(slot)
        if given := self.given(slot):
            limits.within("The number of dice", len(given.faces), 1, limits.POOL_DICE)
            return self._with_extra(given, number) if self._extra and slot == MAIN_SLOT else given
        if self._roller is None:
            raise Refusal("The rules would roll dice that were not rolled then.")
        limits.within("The number of dice", number, 1, limits.POOL_DICE)
        self._rolled = True
        return Throw(tuple(map(self._roller, sides or [6] * number)), "rolled")

    def check_nothing_rerolled(self) -> None:
        if self._rolled and self._kept.keys() - self._served:
            raise Refusal(
                "The old dice do not fit the new line, and crewlog never rolls again unasked.",
                "Type the dice in the line.",
            )

    def _with_extra(self, old: Throw, number: int) -> Throw:
        """Late dice join a throw that is short by just that many; otherwise they replace it."""
        faces = old.faces + self._extra
        if old.source != "called" and len(faces) == number:
            return Throw(faces, "typed" if old.source == "typed" else "mixed")
        if old.source == "called" and number - self._kept_count == len(self._extra):
            return Throw((6, 6) if faces.count(6) > 1 else (max(faces),), "called")
        return Throw(self._extra, "called" if len(self._extra) == 1 else "typed")
