"""The downtime activities, except vice."""

from rules import limits
from rules.amounts import Amount
from rules.core.base import CREW, Event, Id, Intent, Names
from rules.core.clocks import tick
from rules.errors import Refusal
from rules.fitd.aftermath import SystemDamaged
from rules.fitd.downtime import Activity, roll_activity, take_activity, treatment
from rules.fitd.effort import check_can_roll
from rules.fitd.experience import XpMarked
from rules.fitd.heat import change_heat
from rules.fitd.money import spend_cred
from rules.fitd.pools import HEALER, UNTREATED, Part, rated
from rules.fitd.state import FitdRuling, FitdState
from rules.fitd.stress import change_stress
from rules.fitd.terms import ACTIONS, FATAL, SHIP_SYSTEMS, STORED_TRACKS
from rules.names import words_in


class Recovered(Event, frozen=True, tag="harm.recovered/1"):
    who: Id
    ticks: int

    def apply(self, state: FitdState) -> None:
        character = state.character(self.who)
        character.harm["1"].clear()
        character.healing = character.healing + self.ticks if character.harm_levels() else 0
        if character.healing >= state.house.healing_clock:
            character.healing = 0
            for slots in character.harm.values():
                slots.clear()


class HarmEased(Event, frozen=True, tag="harm.eased/1"):
    """Each time the healing clock fills, every harm drops a level. Spare ticks carry over."""

    who: Id
    ticks: int

    def apply(self, state: FitdState) -> None:
        character = state.character(self.who)
        fillings, character.healing = divmod(
            character.healing + self.ticks, state.house.healing_clock
        )
        for _ in range(fillings):
            character.ease_harm()


class AssetAcquired(Event, frozen=True, tag="asset.acquired/1"):
    who: Id
    quality: int

    def tell(self, names: Names) -> str:
        return f"Its quality is {self.quality}"


def _ticks_for(ruling: FitdRuling, activity: Activity, kind: str, action: str) -> int:
    rating = ruling.state.character(activity.who).actions[action]
    roll = roll_activity(ruling, activity, kind, rated(action, rating), action)
    return ruling.state.house.ticks[roll.band]


class Recover(Intent, frozen=True, tag="downtime.recover/1"):
    activity: Activity
    doctor: Id | None = None
    quality: int | None = None
    """The quality of a healer with no sheet. With no doctor or quality, there is no treatment."""

    def decide(self, ruling: FitdRuling) -> None:
        who, state, house = self.activity.who, ruling.state, ruling.state.house
        take_activity(ruling, self.activity, "recover")
        stress, cause = 0, ""
        if self.doctor:
            check_can_roll(ruling, self.doctor)
        if self.quality is not None:
            base = Part(HEALER, limits.within("A quality", self.quality, 0, 10), self.doctor)
        elif self.doctor:
            base = treatment(state, self.doctor)
            stress, cause = house.self_treatment_stress * (self.doctor == who), "self-treatment"
        else:
            base, stress, cause = Part(UNTREATED, 0), house.untreated_stress, "going without"
        ticks = house.ticks[roll_activity(ruling, self.activity, "recover", base, "recover").band]
        ruling.emit(
            (HarmEased if state.game.healing == "level by level" else Recovered)(who, ticks)
        )
        if stress:
            change_stress(ruling, who, Amount(stress), cause)
        if not ruling.state.character(who).harm_levels():
            ruling.remark("There was no harm to heal.")


class WorkOnProject(Intent, frozen=True, tag="downtime.project/1"):
    closed_words = {"action": ACTIONS}

    activity: Activity
    action: str
    clock: Id
    crafting: bool = False

    def decide(self, ruling: FitdRuling) -> None:
        kind = "craft" if self.crafting else "project"
        take_activity(ruling, self.activity, kind)
        tick(ruling, self.clock, Amount(_ticks_for(ruling, self.activity, kind, self.action)), kind)


class LayLow(Intent, frozen=True, tag="downtime.lay-low/1"):
    closed_words = {"action": ACTIONS}

    activity: Activity
    action: str
    system: str = ""

    def decide(self, ruling: FitdRuling) -> None:
        take_activity(ruling, self.activity, "lay-low")
        ticks = _ticks_for(ruling, self.activity, "lay-low", self.action)
        change_heat(ruling, Amount(-ticks), "laying low", self.system)


class Train(Intent, frozen=True, tag="downtime.train/1"):
    closed_words = {"track": STORED_TRACKS}

    activity: Activity
    track: str

    def decide(self, ruling: FitdRuling) -> None:
        take_activity(ruling, self.activity, "train", self.track)
        character = ruling.state.character(self.activity.who)
        if ruling.state.game.trains_once and self.track in character.trained:
            ruling.forbid(
                f"{character.name} has trained {self.track} in this downtime already.",
                "Train another track.",
            )
        state, xp = ruling.state, ruling.state.house.training_xp
        upgrades = (words_in(upgrade) for upgrade in state.crew.upgrades)
        is_taught = any({self.track, "training"} <= set(words) for words in upgrades)
        if is_taught and state.game.has("rep") and ruling.revision > 3:
            xp += state.house.upgrade_xp
        ruling.emit(XpMarked(self.activity.who, self.track, Amount(xp), "training"))


class CohortEased(Event, frozen=True, tag="cohort.eased/1"):
    who: Id

    def apply(self, state: FitdState) -> None:
        state.character(self.who).ease_harm()


class Recuperate(Intent, frozen=True, tag="downtime.recuperate/1"):
    """A cohort heals one more level in this downtime."""

    activity: Activity
    cohort: Id

    def decide(self, ruling: FitdRuling) -> None:
        cohort = ruling.state.character(self.cohort)
        if not cohort.cohort:
            raise Refusal(f"{cohort.name} is no cohort.", "A character's own harm takes `recover`.")
        if not (levels := cohort.harm_levels()):
            ruling.forbid(f"{cohort.name} has no harm.", "Spend the activity on something else.")
        if FATAL in levels:
            ruling.forbid(f"{cohort.name} is dead.", "`cohort` adds one in its place.")
        take_activity(ruling, self.activity, "recuperate")
        ruling.emit(CohortEased(self.cohort))


class Acquire(Intent, frozen=True, tag="downtime.acquire/1"):
    activity: Activity
    asset: str = ""

    def decide(self, ruling: FitdRuling) -> None:
        quality = ruling.state.crew.quality
        take_activity(ruling, self.activity, "acquire", self.asset)
        base = rated(ruling.state.game.quality, quality)
        roll = roll_activity(ruling, self.activity, "acquire", base, "acquire")
        ruling.emit(AssetAcquired(self.activity.who, quality + ruling.state.house.asset[roll.band]))


class Repair(Intent, frozen=True, tag="downtime.repair/1"):
    """Repair one level of damage. The ship is the crew's, so the crew pays for the parts."""

    closed_words = {"system": SHIP_SYSTEMS}

    activity: Activity
    system: str
    cost: int = 0

    def decide(self, ruling: FitdRuling) -> None:
        take_activity(ruling, self.activity, "repair", self.system)
        if not ruling.state.crew.damage[self.system]:
            ruling.forbid(f"There is no damage to the {self.system}.", "`show crew` lists it.")
        ruling.emit(SystemDamaged(self.system, Amount(-1), "repair"))
        spend_cred(ruling, CREW, self.cost, "repair")


KINDS = (
    Recovered,
    HarmEased,
    AssetAcquired,
    Recover,
    WorkOnProject,
    LayLow,
    Train,
    CohortEased,
    Recuperate,
    Acquire,
    Repair,
)
