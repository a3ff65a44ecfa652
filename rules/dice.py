"""Dice as they fell, and the cup that hands them to the rules."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal

from msgspec import Struct

from rules import limits
from rules.errors import Refusal
from rules.wording import count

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


class DiceWouldBeLost(Refusal):
    """Dice added to a recorded roll neither complete its throw nor make a whole new one."""


class Cup:
    """Gives each slot of a line its dice: those typed, else those kept, else fresh ones.

    A line with one roll has one slot. A group action has a slot for each roller.
    """

    def __init__(
        self,
        typed: Mapping[str, Throw],
        roller: Roller | None = None,
        kept: Mapping[str, Throw] | None = None,
        kept_sizes: Mapping[str, int] | None = None,
    ) -> None:
        """With `kept_sizes`, the size of each kept pool, the typed dice are added to that pool."""
        self._typed = typed
        self._roller = roller
        self._kept = kept or {}
        self._sizes = kept_sizes or {}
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
            is_late = slot in self._sizes and slot in self._typed
            return self._with_late(slot, number) if is_late else given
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

    def _with_late(self, slot: str, number: int) -> Throw:
        """Add the typed dice to the kept throw if they complete it. A whole throw replaces it."""
        old, late = self._kept[slot], self._typed[slot]
        faces = old.faces + late.faces
        if old.source != "called" and len(faces) == number:
            return Throw(faces, "typed" if old.source == "typed" else "mixed")
        if old.source == "called" and number - self._sizes[slot] == len(late.faces):
            return Throw((6, 6) if faces.count(6) > 1 else (max(faces),), "called")
        if len(late.faces) == number:
            return late
        was, new = (" ".join(map(str, throw.faces)) for throw in (old, late))
        raise DiceWouldBeLost(
            f"That roll takes {count(number, 'die', 'dice')}, so {new} cannot join {was}.",
            "Type only the new dice, or all of them.",
        )
