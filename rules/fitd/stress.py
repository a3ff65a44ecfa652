"""Stress and trauma."""

from rules import names
from rules.amounts import Amount, clamp
from rules.core.base import Event, Id, Intent, Names
from rules.fitd.character import trauma_as_stored
from rules.fitd.state import FitdRuling, FitdState
from rules.wording import titled

ASSIST = "assist"


class StressChanged(Event, frozen=True, tag="stress.changed/1"):
    only_counts = True
    follows = "effect"

    who: Id
    amount: Amount
    cause: str = ""

    def apply(self, state: FitdState) -> None:
        if self.cause == ASSIST:
            state.offers.pop(self.who, None)
        character = state.character(self.who)
        most = state.house_of(character).stress_max
        character.stress = clamp(self.amount.onto(character.stress), 0, most)

    def tell(self, names: Names) -> str:
        return "" if self.cause else f"{names[self.who]} · stress {self.amount}"


class TraumaTaken(Event, frozen=True, tag="trauma.taken/1"):
    follows = "effect"
    may_copy = ("condition",)

    who: Id
    condition: str
    from_prison: bool = False

    def apply(self, state: FitdState) -> None:
        character = state.character(self.who)
        character.traumas.append(self.condition)
        if self.from_prison:
            character.traumas_owed = max(0, character.traumas_owed - 1)
        else:
            character.stress = 0
        character.retired |= len(character.traumas) >= state.house_of(character).trauma_max
        character.has_a_new_trauma = state.game.has("rep") and state.revision > 3
        state.end_idle_offers()

    def tell(self, names: Names) -> str:
        return f"{names[self.who]} takes a trauma: {titled(self.condition)}"


def change_stress(ruling: FitdRuling, who: Id, amount: Amount, cause: str = "") -> None:
    character = ruling.state.character(who)
    stress = amount.onto(character.stress)
    if character.cohort and stress > 0:
        ruling.forbid(
            f"{character.name} is a cohort, and has no stress.", "Deal it `harm` instead."
        )
    most = ruling.state.house_of(character).stress_max
    ruling.remark_on_range(f"{character.name}'s stress", stress, most)
    ruling.emit(StressChanged(who, amount, cause))


class ChangeStress(Intent, frozen=True, tag="stress/1"):
    who: Id
    amount: Amount

    def decide(self, ruling: FitdRuling) -> None:
        change_stress(ruling, self.who, self.amount)


class TakeTrauma(Intent, frozen=True, tag="trauma/1"):
    who: Id
    condition: str

    def decide(self, ruling: FitdRuling) -> None:
        character, house = ruling.state.character(self.who), ruling.state.house_for(self.who)
        condition = self._listed(ruling)
        if not ruling.state.trauma_due(character):
            ruling.forbid(
                f"No trauma is due: {character.name}'s stress is {character.stress}"
                f" of {house.stress_max}.",
                "Record the stress first.",
            )
        if condition in character.traumas:
            ruling.forbid(f"{character.name} is {condition} already.", "Pick another condition.")
        if len(character.traumas) + 1 >= house.trauma_max:
            ruling.remark(f"That is one trauma too many: {character.name} retires.")
        ruling.emit(TraumaTaken(self.who, condition, character.traumas_owed > 0))

    def _listed(self, ruling: FitdRuling) -> str:
        conditions = ruling.state.house.traumas
        if ruling.forced and not names.matches(self.condition, ((c, c) for c in conditions)):
            return trauma_as_stored(names.new_name(self.condition, (), "trauma"), ruling)
        return names.choose(self.condition, conditions, "trauma", "With --force, any is taken.")


KINDS = (StressChanged, TraumaTaken, ChangeStress, TakeTrauma)
