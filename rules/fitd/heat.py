"""Heat and wanted levels, kept for each region or in one track."""

from rules.amounts import Amount, clamp
from rules.core.base import Event, Intent, Names
from rules.fitd.house import House
from rules.fitd.state import FitdRuling, FitdState
from rules.names import key_of


def rolled_over(heat: int, wanted: int, house: House) -> tuple[int, int]:
    """Each full track raises the wanted level and keeps the excess, until wanted is at its top."""
    levels = clamp(heat // house.heat_max, 0, max(0, house.wanted_max - wanted))
    return clamp(heat - levels * house.heat_max, 0, house.heat_max), wanted + levels


def in_place(system: str) -> str:
    """The words that end a sentence with its region. Empty if heat has only one track."""
    return f" in {system}" if system else ""


class HeatChanged(Event, frozen=True, tag="heat.changed/1"):
    only_counts = True
    follows = "setback"
    copies = ("system",)

    system: str
    amount: Amount
    cause: str = ""

    def apply(self, state: FitdState) -> None:
        crew, key = state.crew, key_of(self.system)
        heat = self.amount.onto(crew.heat.get(key, 0))
        crew.heat[key], crew.wanted[key] = rolled_over(heat, crew.wanted.get(key, 0), state.house)
        if not self.cause and state.job.phase == "downtime":
            state.job.settle("heat")
        if state.consequences and state.consequences[-1].line_id == state.line_id:
            state.consequences[-1].as_heat = True

    def tell(self, names: Names) -> str:
        return "" if self.cause else f"Heat {self.amount}{in_place(self.system)}"


class WantedChanged(Event, frozen=True, tag="wanted.changed/1"):
    only_counts = True
    follows = "setback"
    copies = ("system",)

    system: str
    amount: Amount
    cause: str = ""

    def apply(self, state: FitdState) -> None:
        wanted, key = state.crew.wanted, key_of(self.system)
        wanted[key] = clamp(self.amount.onto(wanted.get(key, 0)), 0, state.house.wanted_max)

    def tell(self, names: Names) -> str:
        return "" if self.cause else f"Wanted level {self.amount}{in_place(self.system)}"


def change_heat(ruling: FitdRuling, amount: Amount, cause: str = "", system: str = "") -> None:
    state = ruling.state
    system = system or state.current_system
    key, house = key_of(system), state.house
    declared, wanted = amount.onto(state.crew.heat.get(key, 0)), state.crew.wanted.get(key, 0)
    raised = rolled_over(declared, wanted, house)[1] - wanted
    if raised:
        ruling.remark(f"The heat boils over: wanted level {wanted + raised}{in_place(system)}.")
    ruling.remark_on_range("Heat", declared - raised * house.heat_max, house.heat_max)
    ruling.emit(HeatChanged(system, amount, cause))


class ChangeHeat(Intent, frozen=True, tag="heat/1"):
    amount: Amount
    system: str = ""

    def decide(self, ruling: FitdRuling) -> None:
        change_heat(ruling, self.amount, system=self.system)


class ChangeWanted(Intent, frozen=True, tag="wanted/1"):
    amount: Amount
    system: str = ""

    def decide(self, ruling: FitdRuling) -> None:
        state = ruling.state
        system = self.system or state.current_system
        level = self.amount.onto(state.crew.wanted.get(key_of(system), 0))
        ruling.remark_on_range("The wanted level", level, state.house.wanted_max)
        ruling.emit(WantedChanged(system, self.amount))


KINDS = (HeatChanged, WantedChanged, ChangeHeat, ChangeWanted)
