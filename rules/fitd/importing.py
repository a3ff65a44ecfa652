"""An import that also brings factions, clocks and what each character carries."""

from msgspec import Struct

from rules.amounts import Amount
from rules.core.base import Id, Intent, Visibility
from rules.core.clocks import ClockTicked, make_clock
from rules.core.factions import AddFaction, ClockAssigned
from rules.core.importing import ImportSheets
from rules.core.ruling import AnyRuling
from rules.fitd.load import ItemCarried


class ImportFaction(AddFaction, frozen=True, tag="import.faction/1"):
    goal_size: int = 0
    goal_ticks: int = 0

    def decide(self, ruling: AnyRuling) -> None:
        faction = self.add(ruling)
        if self.goal_size:
            seen: Visibility = "secret" if self.secret else "public"
            clock = make_clock(ruling, goal_of(self.name), self.goal_size, seen)
            ruling.emit(ClockAssigned(faction, clock), _ticked(clock, self.goal_ticks))


class ImportedClock(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    name: str
    size: int
    ticks: int = 0
    visibility: Visibility = "public"


class ImportedLoad(Struct, frozen=True, forbid_unknown_fields=True):
    character: int
    """An index into the import's characters, which have no ids until it is decided."""
    items: tuple[str, ...]


class ImportSector(ImportSheets, frozen=True, tag="import.sector/1"):
    factions: tuple[ImportFaction, ...] = ()
    clocks: tuple[ImportedClock, ...] = ()
    loads: tuple[ImportedLoad, ...] = ()

    def is_empty(self) -> bool:
        return super().is_empty() and not self.clocks

    def steps(self) -> tuple[Intent, ...]:
        return (*super().steps(), *self.factions)

    def decide(self, ruling: AnyRuling) -> None:
        known = set(ruling.state.characters)
        super().decide(ruling)
        added = [who for who in ruling.state.characters if who not in known]
        for load in self.loads:
            ruling.emit(*(ItemCarried(added[load.character], item) for item in load.items))
        for clock in self.clocks:
            made = make_clock(ruling, clock.name, clock.size, clock.visibility)
            ruling.emit(_ticked(made, clock.ticks))


def goal_of(owner: str) -> str:
    """The name of a goal clock."""
    return f"{owner}: goal"


def _ticked(clock: Id, ticks: int) -> ClockTicked:
    return ClockTicked(clock, Amount(ticks, sets=True), "import")


KINDS = (ImportFaction, ImportSector)
