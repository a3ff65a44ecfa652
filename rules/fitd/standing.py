"""What changes a crew's standing: developing with rep, and a member's time in prison."""

from collections.abc import Iterator

from rules.amounts import Amount
from rules.core.base import CREW, Event, Id, Intent, Names
from rules.core.dues import handle
from rules.core.factions import StatusChanged
from rules.core.fields import FieldSet, ItemListed
from rules.fitd.game import PRISON
from rules.fitd.heat import WantedChanged, change_heat
from rules.fitd.money import change_purse, spend_cred
from rules.fitd.pools import Part, PoolRoll, ability_parts, bonus_parts, rated, throw_pool
from rules.fitd.state import FitdRuling, FitdState
from rules.names import listed_as
from rules.wording import series

PRISON_CLAIM = "A prison claim"
_TERMS = ("some weeks", "a month or two", "several months", "a year or two", "life")
"""The prison term for each wanted level."""
_IN_PRISON = {
    "failure": "a trauma",
    "partial": "head down",
    "success": "a claim and status",
    "critical": "a claim, status and rep",
}


class Developed(Event, frozen=True, tag="crew.developed/1"):
    """Weak hold becomes strong; or with `rises`, the tier goes up and the hold is weak."""

    rises: bool = False

    def apply(self, state: FitdState) -> None:
        crew = state.crew
        crew.rep, crew.hold = 0, "weak" if self.rises else "strong"
        crew.quality += self.rises

    def tell(self, names: Names) -> str:
        return "The crew rises a tier" if self.rises else "The crew strengthens its hold"


class Develop(Intent, frozen=True, tag="develop/1"):
    def decide(self, ruling: FitdRuling) -> None:
        state, crew = ruling.state, ruling.state.crew
        if crew.rep < state.rep_room:
            ruling.forbid(
                f"The crew has {crew.rep} of the {state.rep_room} rep that developing takes.",
                "`payoff` and `rep` add to it.",
            )
        rises = crew.hold == "strong"
        if rises and crew.quality >= state.house.quality_max:
            ruling.forbid(
                f"Tier {crew.quality} is the highest.", "`house tier_max=N` changes that."
            )
        ruling.emit(Developed(rises))
        if rises:
            spend_cred(ruling, CREW, state.cost_of_next_tier, "new tier")


class PrisonRolled(PoolRoll, frozen=True, tag="prison.rolled/1"):
    who: Id

    def apply(self, state: FitdState) -> None:
        super().apply(state)
        if self.outcome == "failure":
            state.character(self.who).traumas_owed += state.house_for(self.who).prison_traumas

    def heading(self, names: Names) -> tuple[str, ...]:
        return (f"{names[self.who]} serves time",)

    def verdict(self) -> str:
        return _IN_PRISON[self.outcome]

    def parts_in(self, state: FitdState) -> Iterator[Part]:
        yield from super().parts_in(state)
        yield rated("tier", state.crew.quality)


class Incarcerate(Intent, frozen=True, tag="incarcerate/1"):
    who: Id
    bonus: int = 0
    faction: Id | None = None
    """The faction that a 6 wins over."""
    claim: str = ""
    """The prison claim that a 6 brings."""

    def decide(self, ruling: FitdRuling) -> None:
        state, character = ruling.state, ruling.state.character(self.who)
        ruling.check_can_act(self.who)
        if character.cohort:
            ruling.forbid(
                f"{character.name} is a cohort.", "Name the character who takes the fall."
            )
        if not state.wanted:
            ruling.remark("The wanted level was 0 already.")
        if self.faction:
            state.faction(self.faction)
        helps = ability_parts([*character.abilities, *state.benefits], (PRISON,), ())
        pool = (rated("tier", state.crew.quality), *helps, *bonus_parts(self.bonus))
        dice, outcome = throw_pool(ruling, character, pool)
        ruling.emit(PrisonRolled(self.who, dice, outcome, pool))
        ruling.emit(WantedChanged(state.current_system, Amount(-1), PRISON))
        change_heat(ruling, Amount(0, sets=True), PRISON)
        if is_away := ruling.revision > 3:
            ruling.emit(FieldSet(self.who, ("status",), "away"))
            term = _TERMS[min(state.wanted, len(_TERMS) - 1)]
            back = f"set {handle(state, character)} status=present"
            ruling.remark(f"{character.name} is away for {term}. `{back}` brings them back.")
        if outcome not in ("success", "critical"):
            return
        listed = [(claim.name, claim.name) for claim in state.game.prison_claims]
        claim = self.claim and (listed_as(self.claim, [listed]) or self.claim)
        path = ("prison_claims" if is_away else "claims",)
        ruling.emit(ItemListed(CREW, path, claim or PRISON_CLAIM))
        if listed and not claim:
            ruling.remark(f"`also claim NAME` names it: {series((n for n, _ in listed), 'or')}.")
        if self.faction:
            ruling.emit(StatusChanged(self.faction, Amount(1)))
        else:
            ruling.remark("That is also +1 status with a faction: `also faction NAME` gives it.")
        if outcome == "critical":
            change_purse(ruling, CREW, "rep", Amount(state.house.prison_rep), PRISON)


KINDS = (Developed, Develop, PrisonRolled, Incarcerate)
