"""Indulging a vice, overdoing it, and going without."""

from typing import Literal

from rules.amounts import Amount
from rules.core.base import CREW, Event, Id, Intent, Names
from rules.core.fields import FieldSet
from rules.errors import Refusal
from rules.sv.downtime import Activity, roll_activity, take_activity
from rules.sv.heat import change_heat
from rules.sv.money import change_purse
from rules.sv.pools import rated
from rules.sv.state import SvRuling, SvState
from rules.sv.stress import StressChanged, change_stress
from rules.sv.terms import ATTRIBUTES

Excess = Literal["stash", "debt", "heat", "vanish"]
EXCESSES: dict[Excess, str] = {
    "stash": "burns through their savings",
    "debt": "runs up a debt",
    "heat": "brags where the wrong people hear",
    "vanish": "vanishes for weeks",
}


class Overindulged(Event, frozen=True, tag="vice.overindulged/1"):
    who: Id

    def apply(self, state: SvState) -> None:
        state.character(self.who).overindulged = True

    def tell(self, names: Names) -> str:
        return f"{names[self.who]} overindulges"


class ExcessPaid(Event, frozen=True, tag="vice.excess-paid/1"):
    who: Id
    excess: Excess

    def apply(self, state: SvState) -> None:
        state.character(self.who).overindulged = False

    def tell(self, names: Names) -> str:
        return f"{names[self.who]} {EXCESSES[self.excess]}"


class ViceSkipped(Event, frozen=True, tag="vice.skipped/1"):
    who: Id

    def apply(self, state: SvState) -> None:
        state.character(self.who).vice_settled = True

    def tell(self, names: Names) -> str:
        return f"{names[self.who]} goes without their vice"


class Indulge(Intent, frozen=True, tag="downtime.vice/1"):
    activity: Activity

    def decide(self, ruling: SvRuling) -> None:
        who, character = self.activity.who, ruling.state.character(self.activity.who)
        if self.activity.boosts:
            raise Refusal("A vice clears the die itself, so cred cannot lift it.", "Drop --boost.")
        take_activity(ruling, self.activity, "vice")
        lowest = min(ATTRIBUTES, key=character.attribute)
        base = rated(lowest, character.attribute(lowest))
        cleared = roll_activity(ruling, self.activity, "vice", base, "vice").kept_face
        ruling.emit(StressChanged(who, Amount(-cleared), "vice"))
        if cleared > character.stress:
            ruling.emit(Overindulged(who))


class PayForExcess(Intent, frozen=True, tag="overindulge/1"):
    who: Id
    excess: Excess

    def decide(self, ruling: SvRuling) -> None:
        character = ruling.state.character(self.who)
        if not character.overindulged:
            ruling.forbid(
                f"{character.name} has not overindulged.", "That takes clearing more than was held."
            )
        ruling.emit(ExcessPaid(self.who, self.excess))
        price = ruling.state.house.overindulge.get(self.excess, 0)
        if self.excess == "stash":
            change_purse(ruling, self.who, "stash", Amount(-price), "overindulgence")
        elif self.excess == "debt":
            change_purse(ruling, CREW, "debt", Amount(price), "overindulgence")
        elif self.excess == "heat":
            change_heat(ruling, Amount(price), "overindulgence")
        else:
            ruling.emit(FieldSet(self.who, ("status",), "away"))


class SkipVice(Intent, frozen=True, tag="downtime.skip-vice/1"):
    """It is not an activity, and uses none."""

    who: Id

    def decide(self, ruling: SvRuling) -> None:
        character = ruling.state.character(self.who)
        if character.vice_settled:
            ruling.forbid(
                f"{character.name}'s vice is settled for this downtime.",
                "`next` lists what is due.",
            )
        ruling.emit(ViceSkipped(self.who))
        if stress := len(character.traumas) * ruling.state.house.stress_per_trauma:
            change_stress(ruling, self.who, Amount(stress), "going without")


KINDS = (Overindulged, ExcessPaid, ViceSkipped, Indulge, PayForExcess, SkipVice)
