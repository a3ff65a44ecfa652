"""Factions: their standing with the crew, and their clocks."""

from typing import Self

from msgspec.structs import replace

from rules.amounts import Amount, clamp
from rules.core.base import Event, Id, Intent, Names, Visibility
from rules.core.clocks import ClockOwned, make_clock
from rules.core.editing import apply_edits
from rules.core.fields import Draft, Edit
from rules.core.naming import free_name
from rules.core.notebook_sheets import Faction
from rules.core.ruling import AnyRuling
from rules.core.sheets import AddsSheet
from rules.core.state import AnyState


class FactionAdded(Event, frozen=True, tag="faction.added/1"):
    faction: Id
    name: str
    secret: bool = False

    def apply(self, state: AnyState) -> None:
        state.factions[self.faction] = Faction(name=self.name, secret=self.secret)

    def tell(self, names: Names) -> str:
        return f"New faction{', secret' if self.secret else ''}: {names[self.faction]}"

    def makes(self) -> tuple[Id, str]:
        return self.faction, self.name


class StatusChanged(Event, frozen=True, tag="faction.status-changed/1"):
    only_counts = True

    faction: Id
    amount: Amount

    def apply(self, state: AnyState) -> None:
        faction, best = state.faction(self.faction), state.status_max
        faction.status = clamp(self.amount.onto(faction.status), -best, best)
        state.settle(self.faction)

    def tell(self, names: Names) -> str:
        return f"{names[self.faction]} · status {self.amount}"


class ClockAssigned(Event, frozen=True, tag="faction.clock-assigned/1"):
    faction: Id
    clock: Id

    def apply(self, state: AnyState) -> None:
        ClockOwned(self.faction, self.clock).apply(state)

    def tell(self, names: Names) -> str:
        return ClockOwned(self.faction, self.clock).tell(names)


class AddFaction(AddsSheet, frozen=True, tag="faction.new/1"):
    name: str
    edits: tuple[Edit, ...] = ()
    secret: bool = False

    def decide(self, ruling: AnyRuling) -> None:
        self.add(ruling)

    def add(self, ruling: AnyRuling) -> Id:
        faction, name = ruling.new_id("f"), free_name(ruling.state, self.name, kind="faction")
        ruling.emit(FactionAdded(faction, name, self.secret))
        apply_edits(Draft(ruling, faction, Faction(name=name)), self.edits)
        return faction


class ChangeStatus(Intent, frozen=True, tag="faction.status/1"):
    faction: Id
    amount: Amount

    def decide(self, ruling: AnyRuling) -> None:
        state = ruling.state
        status, best = self.amount.onto(state.faction(self.faction).status), state.status_max
        if abs(status) > best:
            ruling.remark(f"Status stops at {clamp(status, -best, best):+}.")
        if status <= -best and (cost := state.cost_of_war()):
            ruling.remark(f"That is war: {cost}.")
        ruling.emit(StatusChanged(self.faction, self.amount))


class NewFactionClock(Intent, frozen=True, tag="faction.clock-new/1"):
    faction: Id
    name: str
    size: int
    visibility: Visibility = "public"

    def decide(self, ruling: AnyRuling) -> None:
        hidden = ruling.state.faction(self.faction).secret
        clock = make_clock(ruling, self.name, self.size, "secret" if hidden else self.visibility)
        ruling.emit(ClockAssigned(self.faction, clock))

    def hiding(self, thing: Id | None, visibility: Visibility) -> Self | None:
        if thing:
            return None
        return replace(self, visibility=visibility) if self.visibility == "public" else self


class AssignClock(Intent, frozen=True, tag="faction.clock-assign/1"):
    faction: Id
    clock: Id

    def decide(self, ruling: AnyRuling) -> None:
        ruling.state.faction(self.faction)
        ruling.state.clock(self.clock)
        ruling.emit(ClockAssigned(self.faction, self.clock))


KINDS = (
    FactionAdded,
    StatusChanged,
    ClockAssigned,
    AddFaction,
    ChangeStatus,
    NewFactionClock,
    AssignClock,
)
