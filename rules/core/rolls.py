"""The interface that every game's rolls share."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, ClassVar, Self

from rules.core.base import Event, Id, Names
from rules.dice import MAIN_SLOT, RollOutcome, Throw

if TYPE_CHECKING:
    from fractions import Fraction


class Thrown(Event, frozen=True):
    """An event with dice in it. Every die of the campaign is in one of these."""

    opens_session: ClassVar[bool] = True

    who: Id | None
    dice: Throw

    def heading(self, names: Names) -> tuple[str, ...]:
        """Who threw, followed by the throw's details: its action, its stakes, its target."""
        raise NotImplementedError

    def tell(self, names: Names) -> str:
        return " · ".join(self.heading(names))

    def slot(self) -> str | None:
        """Whose dice these are within the line. None if they repeat another event's."""
        return MAIN_SLOT

    def dice_due(self) -> int:
        """How many dice the rules asked for."""
        return len(self.dice.faces)

    def sides(self) -> tuple[int, ...]:
        """How many sides the die behind each face has."""
        return (6,) * len(self.dice.faces)

    def kept(self) -> tuple[int, ...]:
        """The indexes of the faces that decide the result, when only some do."""
        return ()

    def verdict(self) -> str:
        raise NotImplementedError

    def tone(self) -> RollOutcome | None:
        """How good the news is, for its colour. None if it is neither good nor bad."""
        return None

    def working(self, names: Names) -> str:
        """Where the dice and the modifiers came from."""
        return ""

    def draws_on_any_sheet(self) -> bool:
        """Whether what anyone has done can add to it, as to a throw that is nobody's own."""
        return not self.who

    def as_known(self, state: Any, is_secret: Callable[[str], bool]) -> tuple[Self, list[str]]:
        """This throw without the modifiers that `state` cannot explain, and the ones left out.

        `is_secret` judges text that may have been either typed in the line or picked from a sheet.
        """
        return self, []


class Roll(Thrown, frozen=True):
    """Dice that were read as an outcome."""

    outcome: RollOutcome

    def verdict(self) -> str:
        return self.outcome

    def tone(self) -> RollOutcome | None:
        return self.outcome

    def chances(self, better_by: int = 0) -> dict[RollOutcome, "Fraction"]:
        """The exact chance that each outcome had, or would have had with a bonus."""
        raise NotImplementedError

    def makeup(self, names: Names) -> str:
        """The part of `working` that is known before the dice fall."""
        return self.working(names)

    def bonus_name(self) -> str:
        """What one step of `better_by` is called."""
        raise NotImplementedError

    def forecast(self, state: Any, better_by: int = 0) -> dict[str, str]:
        """Any further figures that are worth knowing before the dice fall."""
        return {}


def throws_in(events: Iterable[Event]) -> dict[str, Throw]:
    return {
        slot: event.dice
        for event in events
        if isinstance(event, Thrown) and event.dice.faces and (slot := event.slot()) is not None
    }
