"""Indulging a vice, overdoing it, and going without."""

from rules.amounts import Amount
from rules.core.base import CREW, Event, Id, Intent, Names
from rules.core.fields import FieldSet
from rules.errors import Refusal
from rules.fitd.downtime import Activity, roll_activity, take_activity
from rules.fitd.game import Excess
from rules.fitd.harm import HarmHealed
from rules.fitd.heat import change_heat
from rules.fitd.money import change_purse
from rules.fitd.pools import rated
from rules.fitd.state import FitdRuling, FitdState
from rules.fitd.stress import StressChanged, change_stress

EXCESSES: dict[Excess, str] = {
    "stash": "burns through their savings",
    "debt": "runs up a debt",
    "heat": "brags where the wrong people hear",
    "vanish": "vanishes for weeks",
    "entanglement": "attracts more trouble",
    "purveyor": "is cut off by their purveyor",
}


class Overindulged(Event, frozen=True, tag="vice.overindulged/1"):
    who: Id

    def apply(self, state: FitdState) -> None:
        state.character(self.who).overindulged = True

    def tell(self, names: Names) -> str:
        return f"{names[self.who]} overindulges"


class ExcessPaid(Event, frozen=True, tag="vice.excess-paid/1"):
    who: Id
    excess: Excess

    def apply(self, state: FitdState) -> None:
        state.character(self.who).overindulged = False
        if self.excess == "entanglement":
            state.job.owed.append("entanglement")

    def tell(self, names: Names) -> str:
        return f"{names[self.who]} {EXCESSES[self.excess]}"


class ViceSkipped(Event, frozen=True, tag="vice.skipped/1"):
    who: Id

    def apply(self, state: FitdState) -> None:
        state.character(self.who).vice_settled = True

    def tell(self, names: Names) -> str:
        return f"{names[self.who]} goes without their vice"


class Indulge(Intent, frozen=True, tag="downtime.vice/1"):
    activity: Activity

    def decide(self, ruling: FitdRuling) -> None:
        who, character = self.activity.who, ruling.state.character(self.activity.who)
        if self.activity.boosts:
            raise Refusal(
                f"A vice clears the die itself, so {ruling.state.game.money} cannot lift it.",
                "Drop --boost.",
            )
        take_activity(ruling, self.activity, "vice")
        base = rated(*min(ruling.state.attributes(character).items(), key=lambda pair: pair[1]))
        cleared = roll_activity(ruling, self.activity, "vice", base, "vice").kept_face
        ruling.emit(StressChanged(who, Amount(-cleared), "vice"))
        if cleared > character.stress:
            ruling.emit(Overindulged(who))


class PayForExcess(Intent, frozen=True, tag="overindulge/1"):
    who: Id
    excess: Excess

    def decide(self, ruling: FitdRuling) -> None:
        character = ruling.state.character(self.who)
        if not character.overindulged:
            ruling.forbid(
                f"{character.name} has not overindulged.", "That takes clearing more than was held."
            )
        ruling.emit(ExcessPaid(self.who, self.excess))
        price = ruling.state.house_of(character).overindulge.get(self.excess, 0)
        if self.excess == "stash":
            change_purse(ruling, self.who, "stash", Amount(-price), "overindulgence")
        elif self.excess == "debt":
            change_purse(ruling, CREW, "debt", Amount(price), "overindulgence")
        elif self.excess == "heat":
            change_heat(ruling, Amount(price), "overindulgence")
        elif self.excess == "entanglement":
            ruling.remark("`entanglement` rolls it.")
        elif self.excess == "purveyor":
            ruling.emit(FieldSet(self.who, ("vice_source",), ""))
        else:
            ruling.emit(FieldSet(self.who, ("status",), "away"))
            if ruling.state.game.vanishing_heals:
                harms = (harm for slots in character.harm.values() for harm in slots)
                ruling.emit(*(HarmHealed(self.who, harm) for harm in harms))


class SkipVice(Intent, frozen=True, tag="downtime.skip-vice/1"):
    """Go without a vice. This does not use up a downtime activity."""

    who: Id

    def decide(self, ruling: FitdRuling) -> None:
        character = ruling.state.character(self.who)
        if character.vice_settled:
            ruling.forbid(
                f"{character.name}'s vice is settled for this downtime.",
                "`next` lists what is due.",
            )
        ruling.emit(ViceSkipped(self.who))
        if character.vice_is_sated:
            ruling.remark("Their new trauma has settled the vice, so that costs nothing.")
        elif stress := len(character.traumas) * ruling.state.house_of(character).stress_per_trauma:
            change_stress(ruling, self.who, Amount(stress), "going without")


KINDS = (Overindulged, ExcessPaid, ViceSkipped, Indulge, PayForExcess, SkipVice)
