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
from rules.fitd.state import Consequence, FitdRuling, FitdState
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

COMPLICATION = "complication"


class Complicated(Event, frozen=True, tag="complication.arose/1"):
    follows = "setback"
    serves_its_clock = True

    grade: Grade

    def apply(self, state: FitdState) -> None:
        state.consequences.append(Consequence(state.place, None, "complication", grade=self.grade))

    def tell(self, names: Names) -> str:
        return f"A {self.grade} complication"


class EffectReduced(Event, frozen=True, tag="effect.reduced/1"):
    follows = "setback"

    who: Id

    def apply(self, state: FitdState) -> None:
        state.character(self.who).next_effect -= 1
        state.consequences.append(Consequence(state.place, self.who, "reduced effect"))

    def tell(self, names: Names) -> str:
        return f"{names[self.who]} · reduced effect on the next roll"


class EffectReducedNow(ReachBack, frozen=True, tag="effect.reduced-now/1"):
    follows = "setback"

    who: Id

    def apply(self, state: FitdState) -> None:
        state.consequences.append(Consequence(state.place, self.who, "reduced effect"))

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


class PositionWorsened(Event, frozen=True, tag="position.worsened/1"):
    follows = "setback"

    who: Id
    position: Position

    def apply(self, state: FitdState) -> None:
        state.character(self.who).next_position = self.position
        state.consequences.append(Consequence(state.place, self.who, "worse position"))

    def tell(self, names: Names) -> str:
        return f"{names[self.who]} · left in a {self.position} position"


class OpportunityLost(Event, frozen=True, tag="opportunity.lost/1"):
    follows = "setback"

    who: Id

    def apply(self, state: FitdState) -> None:
        state.consequences.append(Consequence(state.place, self.who, "lost opportunity"))

    def tell(self, names: Names) -> str:
        return f"{names[self.who]} · lost opportunity"


class Complicate(Intent, frozen=True, tag="complication/1"):
    grade: Grade
    clock: Id | None = None
    heat: bool = False

    def decide(self, ruling: FitdRuling) -> None:
        if self.clock and self.heat:
            ruling.forbid("A complication ticks a clock or adds heat.", "Record one for each.")
        ruling.emit(Complicated(self.grade))
        if self.clock:
            tick(ruling, self.clock, Amount(COMPLICATION_TICKS[self.grade]), COMPLICATION)
        if self.heat:
            change_heat(ruling, Amount(COMPLICATION_HEAT[self.grade]), COMPLICATION)


class ReduceEffect(Intent, frozen=True, tag="consequence.reduced-effect/1"):
    who: Id
    now: bool = False

    def decide(self, ruling: FitdRuling) -> None:
        state, name = ruling.state, ruling.state.character(self.who).name
        if not self.now:
            ruling.emit(EffectReduced(self.who))
            return
        # Revision 1 took the table's latest roll, whoever had made it.
        roll = state.own_actions.get(self.who) if ruling.revision > 1 else state.last_action
        if roll is None:
            hint = "Drop --now, and it waits."
            if state.last_action is None:
                raise Refusal("No action has been rolled this session.", hint)
            ruling.forbid(f"{name} has rolled no action this session.", hint)
            roll = state.last_action
        ruling.remark(f"#{roll.place} now has {stepped(EFFECTS, roll.effect, -1)} effect.")
        ruling.emit(EffectReducedNow(roll.place, self.who))


class WorsenPosition(Intent, frozen=True, tag="consequence.worse-position/1"):
    who: Id

    def decide(self, ruling: FitdRuling) -> None:
        state = ruling.state
        state.character(self.who)
        own = state.own_actions.get(self.who)
        roll = max(filter(None, (own, state.last_action)), key=lambda r: r.turn, default=None)
        position: Position = roll.position if roll else "risky"
        if own and roll and own.position != position:
            ruling.remark(f"That is a step below #{roll.place}, the table's latest roll.")
        ruling.emit(PositionWorsened(self.who, stepped(POSITIONS, position, -1)))


class LoseOpportunity(Intent, frozen=True, tag="consequence.lost-opportunity/1"):
    who: Id

    def decide(self, ruling: FitdRuling) -> None:
        ruling.state.character(self.who)
        ruling.emit(OpportunityLost(self.who))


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
