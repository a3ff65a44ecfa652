"""The downtime activities, but for vice."""

from rules.amounts import Amount
from rules.core.base import CREW, Event, Id, Intent, Names
from rules.core.clocks import tick
from rules.sv.aftermath import SystemDamaged
from rules.sv.downtime import Activity, roll_activity, take_activity, treatment
from rules.sv.effort import check_can_roll
from rules.sv.experience import XpMarked
from rules.sv.heat import change_heat
from rules.sv.money import spend_cred
from rules.sv.pools import rated
from rules.sv.state import SvRuling, SvState
from rules.sv.stress import change_stress
from rules.sv.terms import ACTIONS, SHIP_SYSTEMS, STORED_TRACKS


class Recovered(Event, frozen=True, tag="harm.recovered/1"):
    who: Id
    ticks: int

    def apply(self, state: SvState) -> None:
        character = state.character(self.who)
        character.harm["1"].clear()
        character.healing = character.healing + self.ticks if character.harm_levels() else 0
        if character.healing >= state.house.healing_clock:
            character.healing = 0
            for slots in character.harm.values():
                slots.clear()


class AssetAcquired(Event, frozen=True, tag="asset.acquired/1"):
    who: Id
    quality: int

    def tell(self, names: Names) -> str:
        return f"Its quality is {self.quality}"


def _ticks_for(ruling: SvRuling, activity: Activity, kind: str, action: str) -> int:
    rating = ruling.state.character(activity.who).actions[action]
    roll = roll_activity(ruling, activity, kind, rated(action, rating), action)
    return ruling.state.house.ticks[roll.band]


class Recover(Intent, frozen=True, tag="downtime.recover/1"):
    activity: Activity
    doctor: Id

    def decide(self, ruling: SvRuling) -> None:
        who, house = self.activity.who, ruling.state.house
        take_activity(ruling, self.activity, "recover")
        check_can_roll(ruling, self.doctor)
        base = treatment(ruling.state, self.doctor)
        roll = roll_activity(ruling, self.activity, "recover", base, "recover")
        ruling.emit(Recovered(who, house.ticks[roll.band]))
        if self.doctor == who and house.self_treatment_stress:
            change_stress(ruling, who, Amount(house.self_treatment_stress), "self-treatment")
        if not ruling.state.character(who).harm_levels():
            ruling.remark("There was no harm to heal.")


class WorkOnProject(Intent, frozen=True, tag="downtime.project/1"):
    closed_words = {"action": ACTIONS}

    activity: Activity
    action: str
    clock: Id
    crafting: bool = False

    def decide(self, ruling: SvRuling) -> None:
        kind = "craft" if self.crafting else "project"
        take_activity(ruling, self.activity, kind)
        tick(ruling, self.clock, Amount(_ticks_for(ruling, self.activity, kind, self.action)), kind)


class LayLow(Intent, frozen=True, tag="downtime.lay-low/1"):
    closed_words = {"action": ACTIONS}

    activity: Activity
    action: str
    system: str = ""

    def decide(self, ruling: SvRuling) -> None:
        take_activity(ruling, self.activity, "lay-low")
        ticks = _ticks_for(ruling, self.activity, "lay-low", self.action)
        change_heat(ruling, Amount(-ticks), "laying low", self.system)


class Train(Intent, frozen=True, tag="downtime.train/1"):
    closed_words = {"track": STORED_TRACKS}

    activity: Activity
    track: str

    def decide(self, ruling: SvRuling) -> None:
        take_activity(ruling, self.activity, "train", self.track)
        xp = Amount(ruling.state.house.training_xp)
        ruling.emit(XpMarked(self.activity.who, self.track, xp, "training"))


class Acquire(Intent, frozen=True, tag="downtime.acquire/1"):
    activity: Activity
    asset: str = ""

    def decide(self, ruling: SvRuling) -> None:
        quality = ruling.state.crew.quality
        take_activity(ruling, self.activity, "acquire", self.asset)
        roll = roll_activity(ruling, self.activity, "acquire", rated("quality", quality), "acquire")
        ruling.emit(AssetAcquired(self.activity.who, quality + ruling.state.house.asset[roll.band]))


class Repair(Intent, frozen=True, tag="downtime.repair/1"):
    """One level of damage. The ship is the crew's, so the crew pays for the parts."""

    closed_words = {"system": SHIP_SYSTEMS}

    activity: Activity
    system: str
    cost: int = 0

    def decide(self, ruling: SvRuling) -> None:
        take_activity(ruling, self.activity, "repair", self.system)
        if not ruling.state.crew.damage[self.system]:
            ruling.forbid(f"There is no damage to the {self.system}.", "`show crew` lists it.")
        ruling.emit(SystemDamaged(self.system, Amount(-1), "repair"))
        spend_cred(ruling, CREW, self.cost, "repair")


KINDS = (Recovered, AssetAcquired, Recover, WorkOnProject, LayLow, Train, Acquire, Repair)
