"""Answering the guide, and taking over the gear of a character who is gone."""

from typing import Annotated

from recorder.games.guiding import open_to_a_player
from recorder.language.command import play_command
from recorder.language.context import AnyContext
from recorder.language.kinds import CHARACTER, Who, WhoOrCrew
from recorder.language.lines.sheets import FIELDS
from recorder.language.ownership import check_own, deny
from recorder.language.parameters import argument, option
from rules.core.base import CREW, Id, Intent
from rules.core.fields import Edit
from rules.core.making import Inherit, MakeSheet
from rules.core.state import AnyState
from rules.errors import NotUnderstood


def _own_answer(intent: MakeSheet, who: Id, known: AnyState) -> Intent:
    check_own(who, None if intent.who == CREW else intent.who)
    if not any(step.allows(intent.edits) for step in open_to_a_player(known, intent.who)):
        deny("That has been chosen already, or is not on offer.")
    return intent


def _own_inheritance(intent: Inherit, who: Id, known: AnyState) -> Intent:
    check_own(who, intent.who)
    if known.character(intent.gone).npc or not known.is_new(known.character(who)):
        deny("Only a new character takes over the gear of another player character.")
    return intent


@play_command("guide set kira pronouns=she/her", players={MakeSheet: _own_answer})
def guide_set(
    context: AnyContext, who: WhoOrCrew, edits: Annotated[tuple[Edit, ...], argument(FIELDS)]
) -> MakeSheet:
    """Answer one of the guide's steps. It is `set`, but a player may use it on a new sheet."""
    return MakeSheet(who, edits)


@play_command("inherit sol from kira", players={Inherit: _own_inheritance})
def inherit(
    context: AnyContext,
    who: Who,
    gone: Annotated[Id | None, option("--from", CHARACTER, "Whose.", implied=True)] = None,
) -> Inherit:
    """Give a character the gear of one who is dead or retired."""
    if gone is None:
        raise NotUnderstood("Whose gear is it?", inherit.hint)
    return Inherit(who, gone)
