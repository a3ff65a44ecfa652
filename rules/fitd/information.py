"""Gathering information: a fortune roll of an action's rating, with nothing at stake."""

from rules.core.base import Id, Intent, Names
from rules.fitd.effort import Effort, pay_for, pool_for, remind_of_harm
from rules.fitd.game import GATHERING
from rules.fitd.pools import PoolRoll, throw_pool
from rules.fitd.state import FitdRuling
from rules.fitd.terms import ACTIONS, FORTUNES


class InformationGathered(PoolRoll, frozen=True, tag="information.gathered/1"):
    """This roll has no position, so it earns no gambit or XP, and leaves consequences open."""

    closed_words = {"action": ACTIONS}

    who: Id
    action: str
    past: bool = False

    def heading(self, names: Names) -> tuple[str, ...]:
        return f"{names[self.who]} gathers information", self.action.title()

    def verdict(self) -> str:
        return FORTUNES[self.outcome]


class GatherInformation(Intent, frozen=True, tag="gather/1"):
    closed_words = {"action": ACTIONS}

    effort: Effort
    action: str
    past: bool = False

    def decide(self, ruling: FitdRuling) -> None:
        who, pool = self.effort.who, pool_for(ruling, self.effort, self.action, GATHERING)
        dice, outcome = throw_pool(ruling, ruling.state.character(who), pool)
        ruling.emit(InformationGathered(who, dice, outcome, pool, self.action, self.past))
        pay_for(ruling, self.effort)
        remind_of_harm(ruling, self.effort)


KINDS = (InformationGathered, GatherInformation)
