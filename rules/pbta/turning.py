"""Help or Hinder turning someone's partial result, with all that followed from it."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.core.base import Event, Id, Names, ReachBack
from rules.dice import RollOutcome
from rules.errors import Refusal
from rules.pbta.effects import Consequence, aim_of_roll, result_of
from rules.pbta.rolling import MoveRolled, explain
from rules.pbta.state import PbtaRuling, PbtaState


class RollTurned(ReachBack, frozen=True, tag="roll.turned/1"):
    who: Id
    outcome: RollOutcome
    effects: tuple[Consequence, ...] = ()
    """The new outcome's effects. They replace the old ones, on the roll's own line."""

    def revise(self, events: Sequence[Event]) -> Sequence[Event]:
        if not events or not isinstance(roll := events[0], MoveRolled) or roll.who != self.who:
            return events
        return [replace(roll, outcome=self.outcome, called=""), *self.effects]

    def apply(self, state: PbtaState) -> None:
        if self.who in state.choosing:
            state.offer_list(self.who)

    def tell(self, names: Names) -> str:
        return f"{names[self.who]}'s partial in #{self.on} is now a {self.outcome}"


class PickSetAside(ReachBack, frozen=True, tag="pick.set-aside/1"):
    def revise(self, events: Sequence[Event]) -> Sequence[Event]:
        return ()

    def tell(self, names: Names) -> str:
        return f"The pick in #{self.on} is set aside"


def turn(ruling: PbtaRuling, who: Id, outcome: RollOutcome) -> None:
    state = ruling.state
    character = state.character(who)
    latest = character.latest
    if latest is None or latest.session != state.coming_session:
        raise Refusal(
            f"{character.name} has not rolled in this session, so there is nothing to turn.",
            "Pick another choice.",
        )
    if latest.outcome != "partial":
        ruling.forbid(
            f"{character.name}'s last roll, #{latest.line_id}, is a {latest.outcome}.",
            "Only a partial can be turned: pick another choice.",
        )
    move = state.move(latest.move) if latest.move else None
    explain(ruling, move, outcome, character.name)
    aim = aim_of_roll(state, move, who, latest.target, latest.contact, latest.weapon)
    effects = tuple(result_of(ruling, latest.move, outcome, aim))
    ruling.emit(RollTurned(latest.line_id, who, outcome, effects))
    if latest.answered_in is not None:
        ruling.emit(PickSetAside(latest.answered_in))


KINDS = (RollTurned, PickSetAside)
