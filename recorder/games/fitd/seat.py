"""The panels of a pool game's seats. Each command declares the panel that its controls go in."""

from collections.abc import Iterator

from recorder.games.fitd.seat_of_the_gm import gm_questions, steps_due
from recorder.games.fitd.seat_questions import questions
from recorder.language.controls import POOL_DICE as DICE
from recorder.language.controls import Panel
from rules.core.base import Id
from rules.fitd.state import FitdState
from rules.wording import count

__all__ = [
    "DICE",
    "gm_panels",
    "gm_questions",
    "is_downtime",
    "panels",
    "questions",
    "steps_due",
]


def panels(state: FitdState, who: Id) -> Iterator[Panel]:
    left = state.activities_left(state.character(who))
    title = f"Downtime · {count(left, 'free activity', 'free activities')} left"
    yield Panel("vitals", "Stress and harm", is_open=True)
    if not state.character(who).is_an_outsider:
        yield Panel("downtime", title, is_open=True)
    yield Panel("rolls", "Roll", is_open=True)
    yield Panel("team", "Teamwork")
    yield Panel("load", "Load")
    yield Panel("numbers", f"XP and {state.game.money}")


def gm_panels(state: FitdState) -> Iterator[Panel]:
    yield Panel("job phase", "", is_open=True)
    yield Panel("next roll", "", is_open=True)
    yield Panel("dice", "Rolls")
    yield Panel("job", state.game.say("The {job}"))


def is_downtime(state: FitdState) -> bool:
    return state.job.phase == "downtime"
