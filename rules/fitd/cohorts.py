"""Helping a cohort to heal, and replacing one that is dead."""

from rules.core.base import CREW, Event, Id, Intent, Names
from rules.errors import Refusal
from rules.fitd.character import FitdCharacter
from rules.fitd.downtime import Activity, take_activity
from rules.fitd.money import spend_cred
from rules.fitd.state import FitdRuling, FitdState
from rules.fitd.terms import FATAL, RECRUITING_ACTIVITIES, RECRUITING_COST


class CohortEased(Event, frozen=True, tag="cohort.eased/1"):
    who: Id

    def apply(self, state: FitdState) -> None:
        state.character(self.who).ease_harm()


class CohortRecruited(Event, frozen=True, tag="cohort.recruited/1"):
    """One activity towards replacing a dead cohort. With the last, it is whole again."""

    who: Id
    is_the_last: bool = False

    def apply(self, state: FitdState) -> None:
        cohort = state.character(self.who)
        cohort.recruiting += 1
        if self.is_the_last:
            cohort.recruiting, cohort.status = 0, "present"
            cohort.harm = {level: [] for level in cohort.harm}

    def tell(self, names: Names) -> str:
        return f"{names[self.who]} is back at full strength" if self.is_the_last else ""


def _cohort(ruling: FitdRuling, who: Id, otherwise: str) -> FitdCharacter:
    cohort = ruling.state.character(who)
    if not cohort.cohort:
        raise Refusal(f"{cohort.name} is no cohort.", otherwise)
    return cohort


class Recuperate(Intent, frozen=True, tag="downtime.recuperate/1"):
    """A cohort heals one more level in this downtime."""

    activity: Activity
    cohort: Id

    def decide(self, ruling: FitdRuling) -> None:
        cohort = _cohort(ruling, self.cohort, "A character's own harm takes `recover`.")
        if not (levels := cohort.harm_levels()):
            ruling.forbid(f"{cohort.name} has no harm.", "Spend the activity on something else.")
        if FATAL in levels:
            ruling.forbid(f"{cohort.name} is dead.", "`downtime WHO recruit COHORT` replaces it.")
        take_activity(ruling, self.activity, "recuperate")
        ruling.emit(CohortEased(self.cohort))


class Recruit(Intent, frozen=True, tag="downtime.recruit/1"):
    activity: Activity
    cohort: Id

    def decide(self, ruling: FitdRuling) -> None:
        state, cohort = ruling.state, _cohort(ruling, self.cohort, "`cohort` adds a new one.")
        if not cohort.is_destroyed:
            ruling.forbid(f"{cohort.name} is not dead.", "`recuperate` helps it to heal.")
        take_activity(ruling, self.activity, "recruit")
        is_the_last = cohort.recruiting + 1 >= RECRUITING_ACTIVITIES
        ruling.emit(CohortRecruited(self.cohort, is_the_last))
        cost = state.crew.quality + RECRUITING_COST
        if is_the_last:
            spend_cred(ruling, CREW, cost, "new cohort")
        else:
            ruling.remark(f"One more activity, and {cost} crew {state.game.money}, replace it.")


KINDS = (CohortEased, CohortRecruited, Recuperate, Recruit)
