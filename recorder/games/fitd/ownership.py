"""What a player may add to a roll of their own."""

from recorder.language.ownership import (
    check_own,
    deny,
)
from rules.core.base import Id
from rules.errors import Forbidden
from rules.fitd.effort import Effort
from rules.fitd.state import FitdState


def check_may_tick(clock: Id | None, who: Id, known: FitdState) -> None:
    if clock not in (None, known.stakes_for(who).clock, *known.projects_of(who)):
        deny("A seat ticks only its own project, or the clock that the GM's stakes name.")


def check_help(helper: Id | None, who: Id, known: FitdState) -> None:
    if helper and helper not in known.helpers_of(who):
        name = known.character(helper).name
        raise Forbidden(f"{name} has not offered to assist you.", "They offer it from their seat.")


def check_effort(effort: Effort, who: Id, known: FitdState) -> None:
    check_own(who, effort.who)
    check_help(effort.helper, who, known)
    check_may_tick(effort.bargain.clock if effort.bargain else None, who, known)
