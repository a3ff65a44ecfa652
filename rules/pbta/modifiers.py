"""What waits for a character's rolls: hold, ongoing modifiers and conditions."""

from typing import Any

from rules.amounts import Amount
from rules.core.base import Event, Following, Id, Intent, Names
from rules.errors import Refusal
from rules.pbta.game import Condition
from rules.pbta.moves import STORED_STATS
from rules.pbta.state import PbtaRuling, PbtaState


def _conditions(game: Any) -> dict[str, Condition]:
    conditions: dict[str, Condition] = game.conditions
    return conditions


class HoldChanged(Event, frozen=True, tag="hold.changed/1"):
    """Hold is gained or spent. With no move named, the latest hold is spent first."""

    only_counts = True
    follows = "effect"
    who: Id
    amount: Amount
    move: Id | None = None

    def apply(self, state: PbtaState) -> None:
        character, key = state.character(self.who), self.move or ""
        held = character.holds.get(key, 0) if self.move else character.hold
        change = max(0, self.amount.onto(held)) - held
        if change > 0 or self.move:
            character.holds[key] = character.holds.pop(key, 0) + change
        else:
            for source in reversed(character.holds):
                taken = min(-change, character.holds[source])
                character.holds[source] -= taken
                change += taken
        character.holds = {source: n for source, n in character.holds.items() if n}

    def tell(self, names: Names) -> str:
        if self.amount.value < 0 and not self.amount.sets:
            return f"{names[self.who]} spends {-self.amount.value} hold"
        return f"{names[self.who]} · hold {self.amount}"


class ChangeHold(Intent, frozen=True, tag="hold/1"):
    who: Id
    amount: Amount
    move: Id | None = None

    def decide(self, ruling: PbtaRuling) -> None:
        character = ruling.state.character(self.who)
        held = character.holds.get(self.move, 0) if self.move else character.hold
        source = f" from {ruling.state.move(self.move).name}" if self.move else ""
        if (after := self.amount.onto(held)) < 0:
            ruling.forbid(
                f"{character.name} has {held or 'no'} hold{source}, and this takes {held - after}.",
                "A move gives hold, and so does `hold WHO N`.",
            )
        ruling.emit(HoldChanged(self.who, self.amount, self.move))


class OngoingChanged(Event, frozen=True, tag="ongoing.changed/1"):
    """An ongoing modifier changes. With no move and no stat, it applies to every roll."""

    closed_words = {"stat": STORED_STATS}
    only_counts = True
    follows = "effect"
    who: Id
    amount: Amount
    move: Id | None = None
    stat: str = ""

    def apply(self, state: PbtaState) -> None:
        character = state.character(self.who)
        if not (key := self.move or self.stat):
            character.ongoing = self.amount.onto(character.ongoing)
        elif value := self.amount.onto(character.ongoing_for.pop(key, 0)):
            character.ongoing_for[key] = value

    def tell(self, names: Names) -> str:
        roll = names[self.move] if self.move else self.stat and names.game.label(self.stat)
        return f"{names[self.who]} · ongoing {self.amount}" + (f" for {roll}" if roll else "")


class ChangeOngoing(Intent, frozen=True, tag="ongoing/1"):
    closed_words = {"stat": STORED_STATS}
    who: Id
    amount: Amount
    move: Id | None = None
    stat: str = ""

    def decide(self, ruling: PbtaRuling) -> None:
        state, character = ruling.state, ruling.state.character(self.who)
        if self.move:
            state.move(self.move)
        elif self.amount.sets and not self.stat and (others := state.ongoing_for(character)):
            listed = ", ".join(f"{n:+} for {roll}" for roll, n in others.items())
            ruling.remark(f"Still ongoing: {listed}. --for names one of those.")
        ruling.emit(OngoingChanged(self.who, self.amount, self.move, self.stat))


class ConditionChanged(Event, frozen=True, tag="condition.changed/1"):
    closed_words = {"condition": _conditions}
    who: Id
    condition: str
    marked: bool = True

    def apply(self, state: PbtaState) -> None:
        character = state.character(self.who)
        known = state.game.conditions.get(self.condition)
        marks = character.conditions.count(self.condition) + (1 if self.marked else -1)
        others = [name for name in character.conditions if name != self.condition]
        character.conditions = others + [self.condition] * min(marks, known.boxes if known else 0)

    def presumes(self, state: PbtaState) -> str:
        sheet = state.characters.get(self.who)
        is_there = self.marked or (sheet and self.condition in sheet.conditions)
        return "" if is_there else self.condition

    def following(self) -> Following:
        return "setback" if self.marked else "effect"

    def tell(self, names: Names) -> str:
        known = _conditions(names.game).get(self.condition)
        label = known.label if known else self.condition
        return f"{names[self.who]} {'marks' if self.marked else 'clears'} {label}"


class ChangeCondition(Intent, frozen=True, tag="condition/1"):
    closed_words = {"condition": _conditions}
    who: Id
    condition: str
    marked: bool = True

    def decide(self, ruling: PbtaRuling) -> None:
        character = ruling.state.character(self.who)
        known = ruling.state.game.conditions[self.condition]
        label = known.label
        if self.marked and character.conditions.count(self.condition) >= known.boxes:
            raise Refusal(f"{character.name} has marked {label} already.", "Mark another.")
        if not self.marked and self.condition not in character.conditions:
            raise Refusal(f"{character.name} has not marked {label}.", "`show` lists who has what.")
        ruling.emit(ConditionChanged(self.who, self.condition, self.marked))


KINDS = (HoldChanged, ChangeHold, OngoingChanged, ChangeOngoing, ConditionChanged, ChangeCondition)
