"""After a job: the payoff, upkeep and damage to the ship."""

from collections.abc import Iterator

from rules.amounts import Amount, clamp
from rules.core.base import CREW, Event, Intent, Names
from rules.dice import RollOutcome
from rules.fitd.money import change_purse, spend_cred
from rules.fitd.pools import Part, PoolRoll, kept_face, throw_pool
from rules.fitd.state import FitdRuling, FitdState
from rules.fitd.terms import SHIP_SYSTEMS
from rules.wording import count

FAULT = "a minor fault"
DAMAGE = "a damaged system"


def _skips_in_a_row(state: FitdState) -> Part:
    """A die for each upkeep skipped in a row, counting the one being skipped now."""
    skips = state.crew.upkeep_skipped + 1
    return Part(f"{count(skips, 'skip')} in a row", skips)


class PaidOff(Event, frozen=True, tag="payoff.taken/1"):
    cred: int

    def apply(self, state: FitdState) -> None:
        state.job.settle("payoff")

    def tell(self, names: Names) -> str:
        return f"Payoff: {self.cred} {names.game.say('{money}')}"


class UpkeepPaid(Event, frozen=True, tag="upkeep.paid/1"):
    cred: int

    def apply(self, state: FitdState) -> None:
        state.crew.upkeep_skipped = 0
        state.job.settle("upkeep")

    def tell(self, names: Names) -> str:
        return f"Upkeep paid: {self.cred} {names.game.say('{money}')}"


class UpkeepSkipped(PoolRoll, frozen=True, tag="upkeep.skipped/1"):
    closed_words = {"trouble": (FAULT, DAMAGE)}

    trouble: str = ""

    def apply(self, state: FitdState) -> None:
        super().apply(state)
        state.crew.upkeep_skipped += 1
        state.job.settle("upkeep")
        if self.trouble == DAMAGE:
            state.job.owed.append("damage")

    def heading(self, names: Names) -> tuple[str, ...]:
        return ("Upkeep skipped",)

    def tone(self) -> RollOutcome:
        """A high die is the bad news here."""
        if not self.trouble:
            return "success"
        return "failure" if self.trouble == DAMAGE else "partial"

    def verdict(self) -> str:
        return self.trouble or "she holds"

    def parts_in(self, state: FitdState) -> Iterator[Part]:
        yield _skips_in_a_row(state)


class SystemDamaged(Event, frozen=True, tag="ship.damaged/1"):
    closed_words = {"system": SHIP_SYSTEMS}
    only_counts = True
    follows = "setback"

    system: str
    amount: Amount
    cause: str = ""

    def apply(self, state: FitdState) -> None:
        damage = state.crew.damage
        if self.system in damage:
            damage[self.system] = clamp(self.amount.onto(damage[self.system]), 0, None)
        if self.amount.value > 0:
            state.job.settle("damage")

    def tell(self, names: Names) -> str:
        return "" if self.cause else f"{self.system.title()} · damage {self.amount}"


class TakePayoff(Intent, frozen=True, tag="payoff/1"):
    cred: int
    tier: int | None = None
    """The target's tier. None means the same tier as the crew."""
    rep: int | None = None
    """The rep to award, instead of the amount worked out from the tiers."""

    def decide(self, ruling: FitdRuling) -> None:
        state = ruling.state
        ruling.emit(PaidOff(self.cred))
        change_purse(ruling, CREW, "cred", Amount(self.cred), "payoff")
        above = 0 if self.tier is None else self.tier - state.crew.quality
        rep = max(0, state.house_for(CREW).rep_per_job + above) if self.rep is None else self.rep
        if state.game.has("rep") and rep:
            change_purse(ruling, CREW, "rep", Amount(rep), "payoff")


class PayUpkeep(Intent, frozen=True, tag="upkeep.pay/1"):
    def decide(self, ruling: FitdRuling) -> None:
        cost, held = ruling.state.upkeep, ruling.state.crew.cred
        if held < cost:
            ruling.forbid(
                f"Upkeep is {cost} {ruling.state.game.money}, and the crew has {held}.",
                "`upkeep skip` risks a fault.",
            )
        ruling.emit(UpkeepPaid(cost))
        spend_cred(ruling, CREW, cost, "upkeep")


class SkipUpkeep(Intent, frozen=True, tag="upkeep.skip/1"):
    def decide(self, ruling: FitdRuling) -> None:
        house, skips = ruling.state.house, _skips_in_a_row(ruling.state)
        pool = (skips,)
        dice, outcome = throw_pool(ruling, "The crew", pool)
        face = kept_face(skips.dice, dice)
        trouble = FAULT if face >= house.upkeep_fault_from else ""
        trouble = DAMAGE if face >= house.upkeep_damage_from else trouble
        ruling.emit(UpkeepSkipped(None, dice, outcome, pool, trouble))


class DamageSystem(Intent, frozen=True, tag="damage/1"):
    closed_words = {"system": SHIP_SYSTEMS}

    system: str
    amount: Amount

    def decide(self, ruling: FitdRuling) -> None:
        crew = ruling.state.crew
        damage = self.amount.onto(crew.damage[self.system])
        ruling.remark_on_range("Damage", damage, None)
        works_at = max(0, crew.systems[self.system] - max(0, damage))
        ruling.remark(f"Now rolls {works_at}d.")
        ruling.emit(SystemDamaged(self.system, self.amount))


KINDS = (
    PaidOff,
    UpkeepPaid,
    UpkeepSkipped,
    SystemDamaged,
    TakePayoff,
    PayUpkeep,
    SkipUpkeep,
    DamageSystem,
)
