"""An import that also brings factions."""

from rules.amounts import Amount
from rules.core.base import Intent
from rules.core.clocks import ClockTicked, make_clock
from rules.core.importing import ImportSheets
from rules.sv.factions import AddFaction, ClockAssigned
from rules.sv.state import SvRuling


class ImportFaction(AddFaction, frozen=True, tag="import.faction/1"):
    goal_size: int = 0
    goal_ticks: int = 0

    def decide(self, ruling: SvRuling) -> None:
        faction = self.add(ruling)
        if self.goal_size:
            clock = make_clock(ruling, f"{self.name}: goal", self.goal_size, "public")
            ruling.emit(ClockAssigned(faction, clock))
            ruling.emit(ClockTicked(clock, Amount(self.goal_ticks, sets=True), "import"))


class ImportSector(ImportSheets, frozen=True, tag="import.sector/1"):
    factions: tuple[ImportFaction, ...] = ()

    def steps(self) -> tuple[Intent, ...]:
        return (*super().steps(), *self.factions)
