"""Progress clocks."""

from typing import Self

from msgspec.structs import replace

from rules import limits, names
from rules.amounts import Amount, clamp
from rules.core.base import CREW, Event, Id, Intent, Names, Visibility
from rules.core.ruling import AnyRuling
from rules.core.state import AnyState, Clock
from rules.errors import Refusal

_SEEN_AS: dict[Visibility, str] = {
    "public": "public",
    "name-only": "known by name only",
    "secret": "secret",
}


class ClockMade(Event, frozen=True, tag="clock.made/1"):
    clock: Id
    name: str
    size: int
    visibility: Visibility = "public"

    def apply(self, state: AnyState) -> None:
        state.clocks[self.clock] = Clock(self.name, self.size, visibility=self.visibility)

    def tell(self, names: Names) -> str:
        seen = "" if self.visibility == "public" else f", {_SEEN_AS[self.visibility]}"
        return f"New clock{seen}: {names[self.clock]}"

    def makes(self) -> tuple[Id, str]:
        return self.clock, self.name


class ClockTicked(Event, frozen=True, tag="clock.ticked/1"):
    only_counts = True
    follows = "effect"

    clock: Id
    amount: Amount
    cause: str = ""

    def apply(self, state: AnyState) -> None:
        clock = state.clock(self.clock)
        clock.ticks = clamp(self.amount.onto(clock.ticks), 0, clock.size)

    def tell(self, names: Names) -> str:
        return "" if self.cause else f"{names[self.clock]} {self.amount}"


class ClockChanged(Event, frozen=True, tag="clock.changed/1"):
    clock: Id
    name: str | None = None
    size: int | None = None
    visibility: Visibility | None = None

    def apply(self, state: AnyState) -> None:
        clock = state.clock(self.clock)
        if self.name:
            clock.former_names.append(clock.name)
            clock.name = self.name
        clock.size = self.size or clock.size
        clock.ticks = min(clock.ticks, clock.size)
        clock.visibility = self.visibility or clock.visibility

    def tell(self, names: Names) -> str:
        if self.visibility:
            return f"{names[self.clock]} is now {_SEEN_AS[self.visibility]}"
        return f"Clock changed: {self.name or names[self.clock]}"

    def renames(self) -> tuple[Id, str] | None:
        return (self.clock, self.name) if self.name else None


class ClockClosed(Event, frozen=True, tag="clock.closed/1"):
    clock: Id

    def apply(self, state: AnyState) -> None:
        state.clocks.pop(self.clock, None)

    def tell(self, names: Names) -> str:
        return f"Clock closed: {names[self.clock]}"


class ClockOwned(Event, frozen=True, tag="clock.owned/1"):
    """With no owner, the clock is nobody's again."""

    changes_any_sheet = True

    owner: Id | None
    clock: Id

    def apply(self, state: AnyState) -> None:
        owner = state.sheet(self.owner) if self.owner else None
        for sheet in state.sheets().values():
            sheet.clocks = [c for c in sheet.clocks if c != self.clock and c in state.clocks]
        if owner:
            owner.clocks.append(self.clock)

    def tell(self, names: Names) -> str:
        crew = names.game.say("the {crew}")
        owner = crew if self.owner == CREW else names[self.owner] if self.owner else "nobody"
        return f"{names[self.clock]} is a clock of {owner}"


def tick(ruling: AnyRuling, clock: Id, amount: Amount, cause: str = "") -> None:
    dial = ruling.state.clock(clock)
    ruling.remark_on_range(dial.name, amount.onto(dial.ticks), dial.size)
    ruling.emit(ClockTicked(clock, amount, cause))


def _free_name(state: AnyState, typed: str, own: Id | None = None) -> str:
    taken = [dial.name for clock, dial in state.clocks.items() if clock != own]
    return names.new_name(typed, taken, "clock")


def _checked_size(size: int) -> int:
    return limits.within("A clock's size", size, 1, limits.CLOCK_SIZE)


def make_clock(ruling: AnyRuling, name: str, size: int, visibility: Visibility) -> Id:
    clock = ruling.new_id("c")
    ruling.emit(ClockMade(clock, _free_name(ruling.state, name), _checked_size(size), visibility))
    return clock


class NewClock(Intent, frozen=True, tag="clock.new/1"):
    name: str
    size: int
    visibility: Visibility = "public"
    owner: Id | None = None

    def decide(self, ruling: AnyRuling) -> None:
        hidden = self.owner and ruling.state.sheet(self.owner).secret
        clock = make_clock(ruling, self.name, self.size, "secret" if hidden else self.visibility)
        if self.owner:
            ruling.emit(ClockOwned(self.owner, clock))

    def hiding(self, thing: Id | None, visibility: Visibility) -> Self | None:
        if thing:
            return None
        return replace(self, visibility=visibility) if self.visibility == "public" else self


class Tick(Intent, frozen=True, tag="tick/1"):
    clock: Id
    amount: Amount

    def decide(self, ruling: AnyRuling) -> None:
        tick(ruling, self.clock, self.amount)


class ChangeClock(Intent, frozen=True, tag="clock.change/1"):
    clock: Id
    name: str | None = None
    size: int | None = None
    visibility: Visibility | None = None

    def decide(self, ruling: AnyRuling) -> None:
        dial = ruling.state.clock(self.clock)
        if self.name is None and self.size is None and self.visibility == dial.visibility:
            raise Refusal(
                f"{dial.name} is {_SEEN_AS[dial.visibility]} already.", "`show` lists the clocks."
            )
        name = None if self.name is None else _free_name(ruling.state, self.name, self.clock)
        size = None if self.size is None else _checked_size(self.size)
        ruling.emit(ClockChanged(self.clock, name, size, self.visibility))

    def hiding(self, thing: Id | None, visibility: Visibility) -> Self | None:
        if thing != self.clock:
            return None
        return replace(self, visibility=self.visibility or visibility)


class GiveClock(Intent, frozen=True, tag="clock.give/1"):
    clock: Id
    owner: Id | None = None

    def decide(self, ruling: AnyRuling) -> None:
        ruling.state.clock(self.clock)
        if self.owner:
            ruling.state.sheet(self.owner)
        ruling.emit(ClockOwned(self.owner, self.clock))


class CloseClock(Intent, frozen=True, tag="clock.close/1"):
    clock: Id

    def decide(self, ruling: AnyRuling) -> None:
        ruling.state.clock(self.clock)
        ruling.emit(ClockClosed(self.clock))


KINDS = (
    *(ClockMade, ClockTicked, ClockChanged, ClockOwned, ClockClosed),
    *(NewClock, Tick, ChangeClock, GiveClock, CloseClock),
)
