"""The downtime activities, except vice."""

from rules import limits
from rules.amounts import Amount
from rules.core.base import CREW, Event, Id, Intent, Names
from rules.core.clocks import tick
from rules.fitd.aftermath import SystemDamaged
from rules.fitd.downtime import (
    Activity,
    asset_again,
    asset_key,
    roll_activity,
    take_activity,
    treatment,
)
from rules.fitd.effort import check_can_roll
from rules.fitd.experience import XpMarked
from rules.fitd.heat import change_heat
from rules.fitd.money import spend_cred
from rules.fitd.pools import HEALER, UNTREATED, Part, rated
from rules.fitd.state import FitdRuling, FitdState
from rules.fitd.stress import change_stress
from rules.fitd.terms import ACTIONS, SHIP_SYSTEMS, STORED_TRACKS
from rules.names import words_in
from rules.wording import only_if


class Recovered(Event, frozen=True, tag="harm.recovered/1"):
    who: Id
    ticks: int

    def apply(self, state: FitdState) -> None:
        character = state.character(self.who)
        character.harm["1"].clear()
        character.healing = character.healing + self.ticks if character.harm_levels() else 0
        if character.healing >= state.house_of(character).healing_clock:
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
            character.healing + self.ticks, state.house_of(character).healing_clock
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
    return ruling.state.house_for(activity.who).ticks[roll.band]


class Recover(Intent, frozen=True, tag="downtime.recover/1"):
    activity: Activity
    doctor: Id | None = None
    quality: int | None = None
    """The quality of a healer with no sheet. With no doctor or quality, there is no treatment."""

    def decide(self, ruling: FitdRuling) -> None:
        who, state = self.activity.who, ruling.state
        house = state.house_for(who)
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
        state, house = ruling.state, ruling.state.house_of(character)
        teaching = [
            one for one in state.crew.upgrades if {self.track, "training"} <= {*words_in(one)}
        ]
        # A game with no rep has this rule only if its file lists such an upgrade.
        is_listed = any(state.game.holding(state.crew.ship, one) for one in teaching)
        is_taught = teaching and (state.game.has("rep") or is_listed) and ruling.revision > 3
        xp = house.training_xp + house.upgrade_xp * bool(is_taught)
        ruling.emit(XpMarked(self.activity.who, self.track, Amount(xp), "training"))


class Acquire(Intent, frozen=True, tag="downtime.acquire/1"):
    activity: Activity
    asset: str = ""

    def decide(self, ruling: FitdRuling) -> None:
        state, who, boosts = ruling.state, self.activity.who, self.activity.boosts
        house, quality = state.house_for(who), state.crew.quality
        take_activity(ruling, self.activity, "acquire", self.asset)
        is_again = house.asset_again and asset_key(self.asset) in state.crew.assets
        roll = roll_activity(
            ruling,
            self.activity,
            "acquire",
            rated(state.game.quality, quality),
            "acquire",
            *only_if(is_again, asset_again(self.asset, house.asset_again)),
        )
        beyond = boosts - roll.boosts if house.asset_step_cost else 0
        spend_cred(ruling, self.activity.payer, beyond * house.asset_step_cost, "better asset")
        ruling.emit(AssetAcquired(who, quality + house.asset[roll.band] + beyond))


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
    Acquire,
    Repair,
)
