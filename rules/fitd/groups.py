"""The group action."""

from collections.abc import Callable, Container, Sequence
from math import prod
from typing import TYPE_CHECKING, Self

from msgspec.structs import replace

from rules.amounts import Amount
from rules.core.base import CREW, Event, Id, Intent, Names
from rules.dice import OUTCOMES, RollOutcome, Throw
from rules.errors import Refusal
from rules.fitd.actions import StakedRoll
from rules.fitd.effort import Effort, check_can_roll, effect_steps, pay_for, pool_for
from rules.fitd.next_roll import as_agreed
from rules.fitd.pools import PoolRoll, pool_chances, throw_pool
from rules.fitd.stakes import (
    Stakes,
    final_effect,
    final_position,
    make_progress,
    offer_consequences,
    reward,
)
from rules.fitd.state import FitdRuling, FitdState
from rules.fitd.stress import change_stress
from rules.fitd.terms import ACTIONS

if TYPE_CHECKING:
    from fractions import Fraction


class GroupRolled(StakedRoll, frozen=True, tag="group.rolled/1"):
    """`who` leads. The dice and the pool repeat those of the best roll."""

    closed_words = {"action": ACTIONS}

    sizes: tuple[int, ...] = ()

    def slot(self) -> None:
        return None

    def heading(self, names: Names) -> tuple[str, ...]:
        leader = "The group" if self.who == CREW else f"{names[self.who]} leads"
        return leader, self.action.title(), f"{self.position}, {self.effect}"

    def kept(self) -> tuple[int, ...]:
        return super().kept() if self.dice.faces else ()

    def among(self, others: Sequence[Event], unknown: Container[Id]) -> Self | None:
        """Keep the outcome. Show dice for it only if a member in `others` rolled that outcome."""
        members = [event for event in others if isinstance(event, MemberRolled)]
        if not members:
            return None
        best = _best(members)
        shown = best.outcome == self.outcome
        return replace(
            self,
            who=CREW if self.who in unknown else self.who,
            dice=best.dice if shown else Throw((), "typed"),
            pool=best.pool if shown else (),
            sizes=tuple(member.size for member in members),
        )

    def as_known(
        self, state: FitdState, is_secret: Callable[[str], bool]
    ) -> tuple[Self, list[str]]:
        """Hide nothing here: the pool repeats a member's, and `among` copies it from them."""
        return self, []

    def working(self, names: Names) -> str:
        return ""

    def chances(self, better_by: int = 0) -> dict[RollOutcome, "Fraction"]:
        """The best of several rolls is at most X only if every one of them is."""
        from fractions import Fraction

        sizes = sorted(self.sizes)
        sizes[-1] += better_by
        each = [pool_chances(size) for size in sizes]
        at_most = [
            prod(
                (sum((one[o] for o in OUTCOMES[:n]), Fraction(0)) for one in each),
                start=Fraction(1),
            )
            for n in range(len(OUTCOMES) + 1)
        ]
        return {outcome: at_most[n + 1] - at_most[n] for n, outcome in enumerate(OUTCOMES)}

    def bonus_name(self) -> str:
        return "+1d for the best"


class MemberRolled(PoolRoll, frozen=True, tag="group.member-rolled/1"):
    who: Id

    def slot(self) -> str:
        return self.who

    def apply(self, state: FitdState) -> None:
        """The group's roll is the one that counts, for each of its members."""
        leader = state.last_roll.who if state.last_roll else None
        if leader in state.own_actions:
            action = state.own_actions[self.who] = state.own_actions[leader]
            if self.who != leader and state.last_action == action:
                state.move_on(self.who)
        if state.rolls_waiting and state.rolls_waiting[-1].line_id == state.line_id:
            state.rolls_waiting[-1].members.append(self.who)

    def heading(self, names: Names) -> tuple[str, ...]:
        return (names[self.who],)


def _best(rolls: Sequence[MemberRolled]) -> MemberRolled:
    return max(rolls, key=lambda roll: (OUTCOMES.index(roll.outcome), roll.kept_face))


class RollGroup(Intent, frozen=True, tag="group/1"):
    closed_words = {"action": ACTIONS}

    leader: Id
    action: str
    members: tuple[Effort, ...]
    stakes: Stakes
    past: bool = False
    aside: bool = False

    def decide(self, ruling: FitdRuling) -> None:
        if (leader := check_can_roll(ruling, self.leader)).cohort:
            ruling.forbid(f"{leader.name} is a cohort, and cannot lead.", "Name a character first.")
        rollers = [member.who for member in self.members]
        if len(set(rollers)) < len(rollers):
            raise Refusal("Someone is listed twice.", "List each roller once, as WHO=DICE.")
        stakes = as_agreed(ruling.state, self.leader, self.stakes)
        position = final_position(ruling, stakes, None)
        rolls = [self._roll(ruling, member) for member in self.members]
        best = _best(rolls)
        steps = effect_steps(ruling, self.members[rolls.index(best)])
        effect = final_effect(ruling, stakes, steps, best.outcome)

        headline = GroupRolled(
            who=self.leader,
            dice=best.dice,
            outcome=best.outcome,
            pool=best.pool,
            action=self.action,
            position=position,
            effect=effect,
            past=self.past,
            aside=self.aside,
            sizes=tuple(roll.size for roll in rolls),
        )
        ruling.emit(headline, *rolls)
        for member in self.members:
            pay_for(ruling, member)
        if failures := sum(roll.outcome == "failure" for roll in rolls):
            change_stress(ruling, self.leader, Amount(failures), "leading")
        make_progress(ruling, stakes, effect, achieved=best.outcome != "failure")
        spent = any(member.gambit for member in self.members)
        reward(ruling, rollers, self.action, position, best.outcome, spent_gambit=spent)
        offer_consequences(ruling, position, best.outcome)

    def _roll(self, ruling: FitdRuling, member: Effort) -> MemberRolled:
        pool = pool_for(ruling, member, self.action)
        roller = ruling.state.character(member.who)
        return MemberRolled(member.who, *throw_pool(ruling, roller, pool, slot=member.who), pool)


KINDS = (GroupRolled, MemberRolled, RollGroup)
