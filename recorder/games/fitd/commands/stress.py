"""Stress and trauma."""

from typing import Annotated

from recorder.games.fitd.kinds import FitdContext, FitdSpeller, sheet_at
from recorder.language.command import play_command
from recorder.language.kinds import By, Who
from recorder.language.parameters import Kind, argument
from recorder.language.speller import spelled
from recorder.language.suggestions import plain
from recorder.language.words import SortedWords
from rules import names
from rules.core.base import Intent
from rules.errors import NotUnderstood
from rules.fitd.character import FitdCharacter
from rules.fitd.state import FitdState
from rules.fitd.stress import ChangeStress, TakeTrauma


def _free_traumas(state: FitdState, sheet: FitdCharacter | None) -> list[str]:
    return [name for name in state.house.traumas if not sheet or name not in sheet.traumas]


_CONDITION = Kind(
    "CONDITION",
    suggest=lambda at: plain(_free_traumas(at.state, sheet_at(at)), at.state.game.traumas),
    extent="text",
)


@play_command("stress kira +2", "stress kira -1", "stress kira to 0", several=True)
def stress(context: FitdContext, who: Who, amount: By) -> Intent:
    """Take or clear stress."""
    return ChangeStress(who, amount)


@stress.spells(ChangeStress)
def _spell_stress(speller: FitdSpeller, intent: ChangeStress) -> SortedWords:
    return spelled(speller.name(intent.who), intent.amount)


@play_command("trauma dex reckless")
def trauma(
    context: FitdContext, who: Who, condition: Annotated[str, argument(_CONDITION)] = ""
) -> Intent:
    """Name the trauma that is due. Stress goes back to 0."""
    if not condition:
        free = _free_traumas(context.state, context.state.character(who))
        raise NotUnderstood("The condition is missing.", names.choices_among(free, ""))
    return TakeTrauma(who, condition)


@trauma.spells(TakeTrauma)
def _spell_trauma(speller: FitdSpeller, intent: TakeTrauma) -> SortedWords:
    return spelled(speller.name(intent.who), intent.condition)
