"""Flashbacks."""

from rules.amounts import Amount
from rules.core.base import CREW, Event, Id, Intent, Names
from rules.fitd.money import pay_for_activity
from rules.fitd.state import FitdRuling, FitdState
from rules.fitd.stress import change_stress
from rules.fitd.terms import FLASHBACK_COSTS


class FlashedBack(Event, frozen=True, tag="flashback.told/1"):
    who: Id
    text: str
    stress: int = 0
    downtime: bool = False

    def apply(self, state: FitdState) -> None:
        state.flashback = self.who
        state.character(self.who).activities_prepaid += self.downtime

    def tell(self, names: Names) -> str:
        return f"{names[self.who]} · flashback: {self.text}"


class Flashback(Intent, frozen=True, tag="flashback/1"):
    who: Id
    text: str
    stress: int = 0
    downtime: bool = False
    crew_pays: bool = False
    rep_pays: bool = False

    def decide(self, ruling: FitdRuling) -> None:
        ruling.check_can_act(self.who)
        if self.stress not in FLASHBACK_COSTS:
            ruling.forbid(f"A flashback cannot cost {self.stress} stress.", "Give 0, 1 or 2.")
        ruling.emit(FlashedBack(self.who, self.text, self.stress, self.downtime))
        if self.stress:
            change_stress(ruling, self.who, Amount(self.stress), "flashback")
        if self.downtime:
            payer = CREW if self.crew_pays else self.who
            pay_for_activity(ruling, self.who, payer, "flashback", with_rep=self.rep_pays)


KINDS = (FlashedBack, Flashback)
