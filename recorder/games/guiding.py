"""The steps of making a sheet, and which of them a player may take from a seat."""

from recorder.games.engines import engine_of
from recorder.games.making import Step
from rules.core.base import CREW, Id
from rules.core.state import AnyState


def steps_of(state: AnyState, who: Id) -> list[Step]:
    """Every step that can be answered, or has been."""
    every = engine_of(state).making(state, who)
    return [step for step in every if step.is_done or step.options or step.typed or step.ratings]


def open_to_a_player(state: AnyState, who: Id) -> list[Step]:
    """A new sheet's gaps. Until a session is open, a player can also change their own choices."""
    if who == CREW:
        return [] if state.session else [one for one in steps_of(state, who) if not one.is_done]
    if not state.is_new(state.character(who)):
        return []
    return [step for step in steps_of(state, who) if not (step.is_done and state.session_open)]
