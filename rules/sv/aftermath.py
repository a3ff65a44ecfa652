"""After a job: the payoff, upkeep, damage to the ship and the entanglement."""

from collections.abc import Iterator

from rules.amounts import Amount, clamp
from rules.core.base import CREW, Event, Intent, Names
from rules.core.rolls import Thrown
from rules.core.state import LastRoll
from rules.dice import MAIN_SLOT, RollOutcome, check_faces
from rules.errors import Refusal
from rules.names import key_of
from rules.sv.money import change_purse, spend_cred
from rules.sv.pools import Part, PoolRoll, kept_face, outcome_of, throw_pool
from rules.sv.state import SvRuling, SvState
from rules.sv.terms import SHIP_SYSTEMS
from rules.wording import count

WARSHIP = "A warship comes"
FAULT = "a minor fault"
DAMAGE = "a damaged system"


def entanglement_slot(rerolls: int) -> str:
    return f"again {rerolls}" if rerolls else MAIN_SLOT


def _skips_in_a_row(state: SvState) -> Part:
    """With the one that is being made."""
    skips = state.crew.upkeep_skipped + 1
    return Part(f"{count(skips, 'skip')} in a row", skips)


class PaidOff(Event, frozen=True, tag="payoff.taken/1"):
    cred: int

    def apply(self, state: SvState) -> None:
        state.job.settle("payoff")

    def tell(self, names: Names) -> str:
        return f"Payoff: {self.cred} cred"


class UpkeepPaid(Event, frozen=True, tag="upkeep.paid/1"):
    cred: int

    def apply(self, state: SvState) -> None:
        state.crew.upkeep_skipped = 0
        state.job.settle("upkeep")

    def tell(self, names: Names) -> str:
        return f"Upkeep paid: {self.cred} cred"


class UpkeepSkipped(PoolRoll, frozen=True, tag="upkeep.skipped/1"):
    closed_words = {"trouble": (FAULT, DAMAGE)}

    trouble: str = ""

    def apply(self, state: SvState) -> None:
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

    def parts_in(self, state: SvState) -> Iterator[Part]:
        yield _skips_in_a_row(state)


class SystemDamaged(Event, frozen=True, tag="ship.damaged/1"):
    closed_words = {"system": SHIP_SYSTEMS}
    only_counts = True
    follows = "setback"

    system: str
    amount: Amount
    cause: str = ""

    def apply(self, state: SvState) -> None:
        damage = state.crew.damage
        damage[self.system] = clamp(self.amount.onto(damage[self.system]), 0, None)
        if self.amount.value > 0:
            state.job.settle("damage")

    def tell(self, names: Names) -> str:
        return "" if self.cause else f"{self.system.title()} · damage {self.amount}"


class EntanglementRolled(Thrown, frozen=True, tag="entanglement.rolled/1"):
    row: int
    rerolls: int = 0

    def slot(self) -> str:
        return entanglement_slot(self.rerolls)

    def apply(self, state: SvState) -> None:
        outcome = outcome_of(1, self.dice)
        state.last_roll = LastRoll(
            entry=state.place, who=None, dice=self.dice.faces, outcome=outcome, pool=1
        )

    def heading(self, names: Names) -> tuple[str, ...]:
        return (f"Row for wanted {self.row}",)

    def verdict(self) -> str:
        return "one row down" if self.dice.faces == (6,) else "kept"


class Entangled(Event, frozen=True, tag="entanglement.met/1"):
    may_copy = ("name",)

    name: str

    def apply(self, state: SvState) -> None:
        state.job.settle("entanglement")

    def tell(self, names: Names) -> str:
        return f"Entanglement: {self.name}"


class TakePayoff(Intent, frozen=True, tag="payoff/1"):
    cred: int

    def decide(self, ruling: SvRuling) -> None:
        ruling.emit(PaidOff(self.cred))
        change_purse(ruling, CREW, "cred", Amount(self.cred), "payoff")


class PayUpkeep(Intent, frozen=True, tag="upkeep.pay/1"):
    def decide(self, ruling: SvRuling) -> None:
        cost, held = ruling.state.upkeep, ruling.state.crew.cred
        if held < cost:
            ruling.forbid(
                f"Upkeep is {cost} cred, and the crew has {held}.", "`upkeep skip` risks a fault."
            )
        ruling.emit(UpkeepPaid(cost))
        spend_cred(ruling, CREW, cost, "upkeep")


class SkipUpkeep(Intent, frozen=True, tag="upkeep.skip/1"):
    def decide(self, ruling: SvRuling) -> None:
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

    def decide(self, ruling: SvRuling) -> None:
        crew = ruling.state.crew
        damage = self.amount.onto(crew.damage[self.system])
        ruling.remark_on_range("Damage", damage, None)
        works_at = max(0, crew.systems[self.system] - max(0, damage))
        ruling.remark(f"Now rolls {works_at}d.")
        ruling.emit(SystemDamaged(self.system, self.amount))


class Entangle(Intent, frozen=True, tag="entanglement/1"):
    """A die in the row for the wanted level here. A 6 rolls again, one row down."""

    chosen: str = ""

    def decide(self, ruling: SvRuling) -> None:
        rolls: list[EntanglementRolled] = []
        name = self.chosen or self._roll(ruling, rolls)
        if ruling.cup.typed(entanglement_slot(len(rolls))):
            raise Refusal(
                f"That takes {count(len(rolls), 'die', 'dice')} here: only a 6 is rolled again,"
                " and past the last row none is rolled.",
                "Drop the extra dice.",
            )
        ruling.emit(Entangled(name), *rolls)

    def _roll(self, ruling: SvRuling, rolls: list[EntanglementRolled]) -> str:
        state = ruling.state
        row = state.crew.wanted.get(key_of(state.current_system), 0)
        while results := state.house.entanglements.get(str(row)):
            die = ruling.cup.throw(1, entanglement_slot(len(rolls)))
            check_faces(die)
            if len(die.faces) != 1:
                raise Refusal("An entanglement is one die.", "Type the die in the line.")
            rolls.append(EntanglementRolled(None, die, row, len(rolls)))
            if die.faces[0] < 6:
                return results[min(die.faces[0], 4) - 1]
            row += 1
        return WARSHIP


KINDS = (
    PaidOff,
    UpkeepPaid,
    UpkeepSkipped,
    SystemDamaged,
    EntanglementRolled,
    Entangled,
    TakePayoff,
    PayUpkeep,
    SkipUpkeep,
    DamageSystem,
    Entangle,
)
