"""Position and effect, and what an action earns by them."""

from collections.abc import Sequence

from msgspec import Struct

from rules.amounts import Amount
from rules.core.base import CREW, Event, Id, Names
from rules.core.clocks import tick
from rules.dice import RollOutcome
from rules.fitd.character import FitdCharacter
from rules.fitd.experience import XpMarked
from rules.fitd.money import PurseChanged
from rules.fitd.state import FitdRuling, FitdState
from rules.fitd.terms import (
    EFFECT_TICKS,
    EFFECTS,
    GM_CHOICES,
    POSITIONS,
    Effect,
    Gain,
    Position,
    stepped,
)

PROGRESS = "progress"


class Stakes(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What the line says of an action's position, effect and aim."""

    position: Position | None = None
    effect: Effect | None = None
    trade: Gain | None = None
    follows: bool = False
    clock: Id | None = None
    sets_up_effect: tuple[Id, ...] = ()
    sets_up_position: tuple[Id, ...] = ()


class SetUp(Event, frozen=True, tag="setup.made/1"):
    who: Id
    gain: Gain

    def apply(self, state: FitdState) -> None:
        character = state.character(self.who)
        character.next_effect += self.gain == "effect"
        character.next_position_steps += self.gain == "position"
        state.job.last_setup = self.gain

    def tell(self, names: Names) -> str:
        return f"Sets up {names[self.who]} for +1 {self.gain}"


def final_position(ruling: FitdRuling, stakes: Stakes, waiting: FitdCharacter | None) -> Position:
    """The position after setups and trades.

    `waiting` is the roller whose pending steps count, or None for a group.
    """
    left = waiting.next_position if waiting else None
    position = stakes.position or left or ruling.state.job.opening or "risky"
    steps = (waiting.next_position_steps if waiting else 0) + _claims(ruling, stakes, "position")
    position = stepped(POSITIONS, position, steps)
    if stakes.trade is None:
        return position
    traded = stepped(POSITIONS, position, 1 if stakes.trade == "position" else -1)
    if traded == position:
        verb = "gain" if stakes.trade == "position" else "give up"
        ruling.forbid(
            f"The position is {position} already, so there is no step to {verb}.", "Drop the trade."
        )
    return traded


def final_effect(ruling: FitdRuling, stakes: Stakes, steps: int, outcome: RollOutcome) -> Effect:
    steps += _claims(ruling, stakes, "effect") + (outcome == "critical")
    steps += (stakes.trade == "effect") - (stakes.trade == "position")
    return stepped(EFFECTS, stakes.effect or "standard", steps)


def make_progress(ruling: FitdRuling, stakes: Stakes, effect: Effect, *, achieved: bool) -> None:
    allies: list[tuple[Id, Gain]] = [(ally, "effect") for ally in stakes.sets_up_effect]
    allies += [(ally, "position") for ally in stakes.sets_up_position]
    for ally, gain in allies:
        ruling.state.character(ally)
        if achieved:
            ruling.emit(SetUp(ally, gain))
    if stakes.clock:
        ruling.state.clock(stakes.clock)
        if achieved:
            tick(ruling, stakes.clock, Amount(EFFECT_TICKS[effect]), PROGRESS)


def reward(
    ruling: FitdRuling,
    rollers: Sequence[Id],
    action: str,
    position: Position,
    outcome: RollOutcome,
    *,
    spent_gambit: bool,
) -> None:
    """A desperate roll marks XP; a risky six earns a gambit. Both are for player characters."""
    players = [who for who in rollers if not ruling.state.character(who).npc]
    can_earn = ruling.state.game.has("gambits") and players and not spent_gambit
    if position == "desperate" and action:
        track = ruling.state.game.attribute_of(action)
        ruling.emit(*(XpMarked(who, track, Amount(1), "desperate") for who in players))
    elif position == "desperate" and not all(ruling.state.character(w).cohort for w in rollers):
        ruling.remark("No action was named, so no XP is marked: `also ACTION` names it.")
    elif position == "risky" and outcome in ("success", "critical") and can_earn:
        ruling.emit(PurseChanged(CREW, "gambits", Amount(1), "gambit earned"))


def offer_consequences(ruling: FitdRuling, position: Position, outcome: RollOutcome) -> None:
    if choices := GM_CHOICES.get((position, outcome)):
        ruling.remark(f"GM's choice: {choices}.")


def is_set_up(state: FitdState, character: FitdCharacter) -> bool:
    """Whether the character already has the latest setup's bonus, so following it adds nothing."""
    steps = {"effect": character.next_effect, "position": character.next_position_steps}
    return steps.get(state.job.last_setup or "", 0) > 0


def _claims(ruling: FitdRuling, stakes: Stakes, gain: Gain) -> bool:
    if not stakes.follows:
        return False
    if ruling.state.job.last_setup is None and gain == "effect":
        ruling.forbid("There is no setup to follow through on.", "Roll one with --setup WHO.")
    return (ruling.state.job.last_setup or "effect") == gain


KINDS = (SetUp,)
