"""The entanglement after a job, from a table by the wanted level or by the heat."""

from collections.abc import Iterator

from rules import names
from rules.core.base import Event, Intent, Names
from rules.core.rolls import Thrown
from rules.core.state import LastRoll
from rules.dice import MAIN_SLOT, OUTCOMES, RollOutcome, check_faces
from rules.errors import Refusal
from rules.fitd.pools import Part, PoolRoll, outcome_of, rated, throw_pool
from rules.fitd.state import FitdRuling, FitdState
from rules.wording import count

EITHER = " or "
"""Separates the entanglements of one result, among which the GM chooses."""


def entanglement_slot(rerolls: int) -> str:
    return f"again {rerolls}" if rerolls else MAIN_SLOT


class EntanglementRolled(Thrown, frozen=True, tag="entanglement.rolled/1"):
    row: int
    rerolls: int = 0

    def slot(self) -> str:
        return entanglement_slot(self.rerolls)

    def apply(self, state: FitdState) -> None:
        outcome = outcome_of(1, self.dice)
        state.last_roll = LastRoll(
            entry=state.line_id, who=None, dice=self.dice.faces, outcome=outcome, pool=1
        )

    def heading(self, names: Names) -> tuple[str, ...]:
        return (f"Row for wanted {self.row}",)

    def verdict(self) -> str:
        return "one row down" if self.dice.faces == (6,) else "kept"


class Entangled(Event, frozen=True, tag="entanglement.met/1"):
    may_copy = ("name",)

    name: str

    def apply(self, state: FitdState) -> None:
        state.job.settle("entanglement")

    def tell(self, names: Names) -> str:
        return f"Entanglement: {self.name}"


class EntanglementPoolRolled(PoolRoll, frozen=True, tag="entanglement.pool-rolled/1"):
    heat: int

    def heading(self, names: Names) -> tuple[str, ...]:
        return (f"At heat {self.heat}",)

    def verdict(self) -> str:
        return f"kept {self.kept_face}"

    def tone(self) -> RollOutcome | None:
        return None

    def parts_in(self, state: FitdState) -> Iterator[Part]:
        yield rated("wanted", state.wanted)


def results_by_heat(state: FitdState) -> list[str]:
    """The row with the highest heat threshold that the crew has reached."""
    rows = {int(heat): results for heat, results in state.house.entanglements.items()}
    return rows[max((heat for heat in rows if heat <= state.heat), default=min(rows))]


class Entangle(Intent, frozen=True, tag="entanglement/1"):
    chosen: str = ""

    def decide(self, ruling: FitdRuling) -> None:
        if ruling.state.game.entanglements == "heat":
            self._by_heat(ruling)
        else:
            self._by_wanted_level(ruling)

    def _by_heat(self, ruling: FitdRuling) -> None:
        """Roll the wanted level as a pool. A pick given with dice must be among their results."""
        state = ruling.state
        if self.chosen and not ruling.cup.given():
            ruling.emit(Entangled(self.chosen))
            return
        pool = (rated("wanted", state.wanted),)
        dice, outcome = throw_pool(ruling, "The crew", pool)
        results = results_by_heat(state)
        name = results[min(OUTCOMES.index(outcome), len(results) - 1)]
        if self.chosen:
            offered = names.matches(self.chosen, ((one, one) for one in name.split(EITHER)))
            if len(offered) != 1:
                ruling.forbid(f"Those dice give {name}.", "Pick from that, or give no dice.")
            name = offered[0][0] if len(offered) == 1 else self.chosen
        elif EITHER in name:
            ruling.remark("The GM chooses: `also pick NAME` records which.")
        ruling.emit(Entangled(name), EntanglementPoolRolled(None, dice, outcome, pool, state.heat))

    def _by_wanted_level(self, ruling: FitdRuling) -> None:
        """Roll one die on the row for the wanted level. A 6 rolls again, one row down."""
        rolls: list[EntanglementRolled] = []
        name = self.chosen or self._roll(ruling, rolls)
        if ruling.cup.typed(entanglement_slot(len(rolls))):
            raise Refusal(
                f"That takes {count(len(rolls), 'die', 'dice')} here: only a 6 is rolled again,"
                " and past the last row none is rolled.",
                "Drop the extra dice.",
            )
        ruling.emit(Entangled(name), *rolls)

    def _roll(self, ruling: FitdRuling, rolls: list[EntanglementRolled]) -> str:
        state = ruling.state
        row = state.wanted
        while results := state.house.entanglements.get(str(row)):
            die = ruling.cup.throw(1, entanglement_slot(len(rolls)))
            check_faces(die)
            if len(die.faces) != 1:
                raise Refusal("An entanglement is one die.", "Type the die in the line.")
            rolls.append(EntanglementRolled(None, die, row, len(rolls)))
            if die.faces[0] < 6:
                return results[min(die.faces[0], 4) - 1]
            row += 1
        return state.game.past_the_table


KINDS = (EntanglementRolled, EntanglementPoolRolled, Entangled, Entangle)
