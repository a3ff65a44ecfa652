"""The consequences other than harm."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.amounts import Amount
from rules.core.base import Event, Id, Intent, Names, ReachBack
from rules.core.clocks import ClockTicked, tick
from rules.errors import Refusal
from rules.fitd.actions import StakedRoll
from rules.fitd.heat import change_heat
from rules.fitd.stakes import PROGRESS
from rules.fitd.state import FitdRuling, FitdState, LastAction
from rules.fitd.terms import (
    COMPLICATION_HEAT,
    COMPLICATION_TICKS,
    EFFECT_TICKS,
    EFFECTS,
    POSITIONS,
    Grade,
    Position,
    stepped,
)
from rules.fitd.waiting import Consequence, WaitingRoll

COMPLICATION = "complication"


class Setback(Event, frozen=True, kw_only=True):
    follows = "setback"

    roll: int | None = None
    """The line id of the roll behind this setback, which stays secret as long as that roll does."""

    def answers(self) -> int | None:
        return self.roll


class Complicated(Setback, frozen=True, tag="complication.arose/1"):
    serves_its_clock = True

    grade: Grade

    def apply(self, state: FitdState) -> None:
        state.deal(Consequence(state.line_id, None, "complication", grade=self.grade), self.roll)

    def tell(self, names: Names) -> str:
        return f"A {self.grade} complication"


class EffectReduced(Setback, frozen=True, tag="effect.reduced/1"):
    who: Id

    def apply(self, state: FitdState) -> None:
        state.character(self.who).next_effect -= 1
        state.deal(Consequence(state.line_id, self.who, "reduced effect"), self.roll)

    def tell(self, names: Names) -> str:
        return f"{names[self.who]} · reduced effect on the next roll"


class EffectReducedNow(ReachBack, frozen=True, tag="effect.reduced-now/1"):
    follows = "setback"

    who: Id

    def apply(self, state: FitdState) -> None:
        state.deal(Consequence(state.line_id, self.who, "reduced effect"), self.on)

    def revise(self, events: Sequence[Event]) -> Sequence[Event]:
        if not events or not isinstance(roll := events[0], StakedRoll):
            return events
        effect = stepped(EFFECTS, roll.effect, -1)
        return [replace(roll, effect=effect)] + [
            replace(event, amount=Amount(EFFECT_TICKS[effect]))
            if isinstance(event, ClockTicked) and event.cause == PROGRESS
            else event
            for event in events[1:]
        ]

    def tell(self, names: Names) -> str:
        return f"{names[self.who]} · reduced effect on the roll just made"


class PositionWorsened(Setback, frozen=True, tag="position.worsened/1"):
    who: Id
    position: Position

    def apply(self, state: FitdState) -> None:
        state.character(self.who).next_position = self.position
        for agreed in state.stakes if state.revision > 3 else ():
            if agreed.who == self.who:
                agreed.position = None  # This position replaces the one that the GM set earlier.
        state.deal(Consequence(state.line_id, self.who, "worse position"), self.roll)

    def tell(self, names: Names) -> str:
        return f"{names[self.who]} · left in a {self.position} position"


class OpportunityLost(Setback, frozen=True, tag="opportunity.lost/1"):
    who: Id

    def apply(self, state: FitdState) -> None:
        state.deal(Consequence(state.line_id, self.who, "lost opportunity"), self.roll)

    def tell(self, names: Names) -> str:
        return f"{names[self.who]} · lost opportunity"


class Complicate(Intent, frozen=True, tag="complication/1"):
    grade: Grade
    clock: Id | None = None
    heat: bool = False
    roll: int | None = None

    def decide(self, ruling: FitdRuling) -> None:
        if self.clock and self.heat:
            ruling.forbid("A complication ticks a clock or adds heat.", "Record one for each.")
        ruling.emit(Complicated(self.grade, roll=self.roll))
        if self.clock:
            tick(ruling, self.clock, Amount(COMPLICATION_TICKS[self.grade]), COMPLICATION)
        if self.heat:
            change_heat(ruling, Amount(COMPLICATION_HEAT[self.grade]), COMPLICATION)


class ReduceEffect(Intent, frozen=True, tag="consequence.reduced-effect/1"):
    who: Id
    now: bool = False
    roll: int | None = None

    def decide(self, ruling: FitdRuling) -> None:
        state, name = ruling.state, ruling.state.character(self.who).name
        if not self.now:
            ruling.emit(EffectReduced(self.who, roll=self.roll))
            return
        roll = state.own_actions.get(self.who)
        if roll is None:
            hint = "Drop --now, and it waits."
            if state.last_action is None:
                raise Refusal("No action has been rolled this session.", hint)
            ruling.forbid(f"{name} has rolled no action this session.", hint)
            roll = state.last_action
        ruling.remark(f"#{roll.line_id} now has {stepped(EFFECTS, roll.effect, -1)} effect.")
        ruling.emit(EffectReducedNow(roll.line_id, self.who))


class WorsenPosition(Intent, frozen=True, tag="consequence.worse-position/1"):
    who: Id
    roll: int | None = None

    def answered(self, state: FitdState) -> int | None:
        own = [roll.line_id for roll in state.rolls_waiting if roll.who == self.who]
        return self.roll if self.roll in own else None

    def decide(self, ruling: FitdRuling) -> None:
        state = ruling.state
        state.character(self.who)
        own = state.own_actions.get(self.who)
        known: list[LastAction | WaitingRoll] = [*state.own_actions.values(), *state.rolls_waiting]
        named = next((one for one in known if one.line_id == self.roll), None)
        if self.roll and named is None:
            hint = f"`insert {self.roll} LINE` puts the consequence there."
            raise Refusal(f"Entry {self.roll} is nobody's latest action.", hint)
        roll = named or state.roll_just_made(self.who)
        position: Position = roll.position if roll else "risky"
        if own and roll and own.position != position:
            ruling.remark(f"That is a step below #{roll.line_id}, which was {position}.")
        ruling.emit(PositionWorsened(self.who, stepped(POSITIONS, position, -1), roll=self.roll))


class LoseOpportunity(Intent, frozen=True, tag="consequence.lost-opportunity/1"):
    who: Id
    roll: int | None = None

    def decide(self, ruling: FitdRuling) -> None:
        ruling.state.character(self.who)
        ruling.emit(OpportunityLost(self.who, roll=self.roll))


KINDS = (
    Complicated,
    EffectReduced,
    EffectReducedNow,
    PositionWorsened,
    OpportunityLost,
    Complicate,
    ReduceEffect,
    WorsenPosition,
    LoseOpportunity,
)
