"""What is agreed before an action roll: the stakes that the GM sets, and offers of help."""

from msgspec.structs import replace

from rules.core.base import Event, Id, Intent, Names
from rules.core.dues import handle
from rules.errors import Refusal
from rules.fitd.effort import assist_parts
from rules.fitd.stakes import Stakes
from rules.fitd.state import FitdRuling, FitdState
from rules.fitd.terms import Effect, Position
from rules.fitd.waiting import NextStakes


class StakesSet(Event, frozen=True, tag="stakes.set/1"):
    """The GM sets the next roll's stakes. An empty event clears any that were set."""

    who: Id | None = None
    position: Position | None = None
    effect: Effect | None = None
    beside_others: bool = False
    """Whether to keep the stakes that are set for anyone else."""

    def apply(self, state: FitdState) -> None:
        state.stakes = [one for one in state.stakes if self.beside_others and one.who != self.who]
        if self.position or self.effect or (self.who and not self.beside_others):
            state.stakes.append(NextStakes(self.who, self.position, self.effect))

    def tell(self, names: Names) -> str:
        whose = f"{names[self.who]}'s" if self.who else "The"
        told = ", ".join(filter(None, (self.position, self.effect)))
        return f"{whose} next roll is {told or 'as usual'}"


class StakesAimed(Event, frozen=True, tag="stakes.aimed/1"):
    """The stakes' clock, as a separate event so that it can be secret while the position is not."""

    clock: Id
    whose: Id | None = None

    def apply(self, state: FitdState) -> None:
        # Up to revision 3 there was one set of stakes, so this event named no character.
        aimed = [one for one in state.stakes if one.who == self.whose or state.revision < 4]
        if not aimed:
            state.stakes += (aimed := [NextStakes(self.whose)])
        aimed[0].clock = self.clock

    def tell(self, names: Names) -> str:
        return f"It is aimed at {names[self.clock]}"


class SetStakes(Intent, frozen=True, tag="stakes/1"):
    who: Id | None = None
    position: Position | None = None
    effect: Effect | None = None
    clock: Id | None = None
    for_anyone: bool = False
    """If set alone, this clears the stakes for anyone but keeps each character's own."""

    def decide(self, ruling: FitdRuling) -> None:
        if self.who:
            ruling.state.character(self.who)
        is_one_of_several = ruling.revision > 3 and self != SetStakes()
        ruling.emit(StakesSet(self.who, self.position, self.effect, is_one_of_several))
        if self.clock:
            ruling.state.clock(self.clock)
            ruling.emit(StakesAimed(self.clock, self.who if is_one_of_several else None))


def as_agreed(state: FitdState, who: Id, typed: Stakes) -> Stakes:
    """Fill in what the line leaves out from the stakes that the GM has set."""
    if (agreed := state.stakes_for(who)) == NextStakes():
        return typed
    return replace(
        typed,
        position=typed.position or agreed.position,
        effect=typed.effect or agreed.effect,
        clock=typed.clock or agreed.clock,
    )


class HelpOffered(Event, frozen=True, tag="help.offered/1"):
    """With no ally, the offer is taken back."""

    who: Id
    ally: Id | None = None

    def apply(self, state: FitdState) -> None:
        state.offers.pop(self.who, None)
        if self.ally:
            state.offers[self.who] = self.ally
            state.end_idle_offers()

    def tell(self, names: Names) -> str:
        if self.ally is None:
            return f"{names[self.who]} no longer offers to assist"
        return f"{names[self.who]} offers to assist {names[self.ally]}"


class OfferHelp(Intent, frozen=True, tag="offer/1"):
    who: Id
    ally: Id | None = None

    def decide(self, ruling: FitdRuling) -> None:
        helper = ruling.state.character(self.who)
        if self.ally:
            ruling.state.character(self.ally)
            assist_parts(ruling, self.ally, self.who)
            trial = replace(ruling.state, offers={self.who: self.ally})
            trial.end_idle_offers()
            if ruling.revision > 3 and not trial.offers:
                ruling.forbid("One of the two cannot act just now.", "`show` says who is here.")
        elif self.who not in ruling.state.offers:
            raise Refusal(f"{helper.name} has offered nothing.", "Name the ally to assist.")
        ruling.emit(HelpOffered(self.who, self.ally))


def waiting_assists(state: FitdState, who: Id, helper: Id | None) -> dict[str, str]:
    """For a roll with no helper, map the words that accept each offer to the helper's name."""
    sheets = map(state.character, () if helper else state.helpers_of(who))
    return {f"assist {handle(state, sheet)}": sheet.name for sheet in sheets}


KINDS = (StakesSet, StakesAimed, SetStakes, HelpOffered, OfferHelp)
