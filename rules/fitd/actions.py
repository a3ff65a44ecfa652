"""The action roll."""

from msgspec.structs import replace

from rules.core.base import Id, Intent, Names
from rules.core.dues import handle
from rules.dice import RollOutcome, Throw
from rules.errors import Refusal
from rules.fitd.effort import Effort, effect_steps, pay_for, pool_for, remind_of_harm
from rules.fitd.next_roll import as_agreed, waiting_assists
from rules.fitd.pools import Part, Pool, PoolRoll, throw_pool
from rules.fitd.stakes import (
    Stakes,
    final_effect,
    final_position,
    is_set_up,
    make_progress,
    offer_consequences,
    reward,
)
from rules.fitd.state import FitdRuling, FitdState, LastAction
from rules.fitd.terms import ACTIONS, Effect, Position
from rules.fitd.waiting import WaitingRoll


class StakedRoll(PoolRoll, frozen=True):
    """A roll with a position and an effect. Both are the final ones."""

    who: Id
    action: str
    position: Position
    effect: Effect
    past: bool = False
    """Whether the line said that the roll is in a flashback.

    A roll just after a flashback is in it too, without this flag.
    """
    aside: bool = False
    """Whether the roll was hidden from the players.

    If so, it ends nothing that lasts until their next roll.
    """

    def apply(self, state: FitdState) -> None:
        flashback = state.flashback
        self.note_as_last(state, self.outcome, self.position, self.effect)
        state.actions_rolled += 1
        action = LastAction(state.line_id, self.position, self.effect, state.actions_rolled)
        state.own_actions[self.who] = action
        if self.aside:
            state.flashback = None if flashback == self.who else flashback
        else:
            state.last_action = action
            state.job.opening = None
            state.public_turns += 1
            state.use_up_what_was_agreed(self.who)
            state.move_on(self.who)
        kind = (self.who, self.aside)
        state.rolls_waiting = [r for r in state.rolls_waiting if (r.who, r.is_aside) != kind]
        if self.outcome in ("partial", "failure") and self.who in state.characters:
            waiting = (
                state.line_id,
                self.who,
                self.position,
                self.outcome,
                action.turn,
                self.aside,
            )
            state.rolls_waiting.append(WaitingRoll(*waiting))


class ActionRolled(StakedRoll, frozen=True, tag="action.rolled/1"):
    closed_words = {"action": ACTIONS}

    withdrew: bool = False

    def apply(self, state: FitdState) -> None:
        super().apply(state)
        if self.withdrew:
            state.let_go(state.line_id)
        state.character(self.who).stop_waiting()

    def heading(self, names: Names) -> tuple[str, ...]:
        parts = (names[self.who], self.action.title(), f"{self.position}, {self.effect}")
        return tuple(filter(None, parts))

    def verdict(self) -> str:
        return f"{self.outcome}, withdrawn" if self.withdrew else self.outcome


class RollAction(Intent, frozen=True, tag="roll/1"):
    closed_words = {"action": ACTIONS}

    effort: Effort
    stakes: Stakes
    action: str = ""
    withdraw: bool = False
    past: bool = False
    aside: bool = False

    def decide(self, ruling: FitdRuling) -> None:
        effort, stakes = self.effort, as_agreed(ruling.state, self.effort.who, self.stakes)
        character = ruling.state.character(effort.who)
        if ruling.revision > 3 and is_set_up(ruling.state, character):
            stakes = replace(stakes, follows=False)
        pool = pool_for(ruling, effort, self.action)
        pool = pool if self.action or character.cohort else self._as_given(ruling, pool)
        position = final_position(ruling, stakes, character)
        waiting = waiting_assists(ruling.state, effort.who, effort.helper)
        dice, outcome = throw_pool(ruling, character, pool, assists=tuple(waiting))
        steps = character.next_effect + effect_steps(ruling, effort)
        effect = final_effect(ruling, stakes, steps, outcome)
        withdrew = self.withdraw and self._may_withdraw(ruling, position, dice, outcome)

        ruling.emit(
            ActionRolled(
                who=effort.who,
                dice=dice,
                outcome=outcome,
                pool=pool,
                action=self.action,
                position=position,
                effect=effect,
                past=self.past,
                aside=self.aside,
                withdrew=withdrew,
            )
        )
        pay_for(ruling, effort)
        make_progress(ruling, stakes, effect, achieved=outcome != "failure" and not withdrew)
        reward(ruling, [effort.who], self.action, position, outcome, spent_gambit=effort.gambit)
        remind_of_harm(ruling, effort)
        for words, name in waiting.items():
            ruling.remark(f"{name} had offered to assist: `also {words}` takes that up.")
        if not withdrew:
            offer_consequences(ruling, position, outcome)

    def _as_given(self, ruling: FitdRuling, pool: Pool) -> Pool:
        """With no action named, the dice on the table are the pool."""
        given = ruling.cup.given()
        if given is None or given.source == "rolled":
            if not self.effort.bonus:
                character = ruling.state.character(self.effort.who)
                example = (
                    f"{handle(ruling.state, character)} {next(iter(ruling.state.game.actions))}"
                )
                raise Refusal(
                    "There is nothing to roll.", f"Name an action, or give the dice: `{example}`."
                )
            return pool
        unexplained = len(given.faces) - sum(part.dice for part in pool)
        return (Part("as given", unexplained), *pool)

    def _may_withdraw(
        self, ruling: FitdRuling, position: Position, dice: Throw, outcome: RollOutcome
    ) -> bool:
        if position != "controlled":
            ruling.forbid(
                f"Only a controlled roll can be withdrawn from, and this one is {position}.",
                "Drop --withdraw.",
            )
        if outcome in ("success", "critical"):
            if dice.source == "rolled":
                return False  # Refusing here would throw away a good roll of crewlog's dice.
            ruling.forbid(f"A {outcome} has nothing to withdraw from.", "Drop --withdraw.")
        return True


KINDS = (ActionRolled, RollAction)
