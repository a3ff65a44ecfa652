"""The steps of making a sheet, and which of them a player may take from a seat."""

from recorder.games.engines import engine_of
from recorder.games.making import Step
from recorder.language.ownership import check_own, deny
from rules.core.base import CREW, Id, Intent
from rules.core.making import Inherit, MakeSheet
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


def own_answer(intent: MakeSheet, who: Id, known: AnyState) -> Intent:
    check_own(who, None if intent.who == CREW else intent.who)
    if not any(step.allows(intent.edits) for step in open_to_a_player(known, intent.who)):
        deny("That is not among the choices that are left.")
    return intent


def own_inheritance(intent: Inherit, who: Id, known: AnyState) -> Intent:
    check_own(who, intent.who)
    if known.character(intent.gone).npc or not known.is_new(known.character(who)):
        deny("Only a new character takes over the gear of another player character.")
    return intent
