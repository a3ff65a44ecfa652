"""Stress and trauma."""

from typing import Annotated

from msgspec.structs import replace

from recorder.games.fitd.kinds import FitdContext, FitdCursor, FitdScan, sheet_at
from recorder.language.command import play_command
from recorder.language.kinds import By, Who, phrase
from recorder.language.known import Fit, Known, known
from recorder.language.names import listed
from recorder.language.ownership import (
    check_own,
    own_number,
)
from recorder.language.parameters import argument
from recorder.language.suggestions import Suggestion, plain
from rules import names
from rules.core.base import Id, Intent
from rules.fitd.state import FitdState
from rules.fitd.stress import ChangeStress, TakeTrauma


def _free_traumas(cursor: FitdCursor) -> list[Suggestion]:
    sheet, state = sheet_at(cursor), cursor.state
    free = (name for name in state.house.traumas if not sheet or name not in sheet.traumas)
    return list(plain(free, state.game.traumas))


def _traumas(scan: FitdScan) -> Known:
    return known(tuple(listed(scan.state.house.traumas)), False)


# The condition is free text, since --force allows one that the house rules lack.
_CONDITION = replace(phrase("CONDITION", "condition"), suggest=_free_traumas, known=_traumas)


@play_command(
    "stress kira +2",
    "kira clears 1 stress",
    "stress kira to 0",
    several=True,
    counts="toll",
    players={ChangeStress: own_number},
)
def stress(context: FitdContext, who: Who, amount: By) -> ChangeStress:
    """Take or clear stress."""
    return ChangeStress(who, amount)


@stress.checks
def _check_names_no_trauma(scan: FitdScan) -> None:
    """Refuse "hits 9 stress and takes Haunted", where the trauma would be lost in the story."""
    for run in scan.told():
        found = _traumas(scan).match(scan.tokens, run.end - 1)
        if found and found.fit == Fit.WHOLE and scan.words.end_of(run.end - 2, "gains"):
            message = f'"{scan.typed(run.end - 1)}" is a trauma, which takes a line of its own.'
            scan.refuse(run.end - 1, message, "Record the stress first.")


def _own_trauma(intent: TakeTrauma, who: Id, known: FitdState) -> Intent:
    check_own(who, intent.who)
    return replace(intent, condition=names.choose(intent.condition, known.house.traumas, "trauma"))


@play_command("trauma dex reckless", players={TakeTrauma: _own_trauma})
def trauma(
    context: FitdContext, who: Who, condition: Annotated[str, argument(_CONDITION)]
) -> TakeTrauma:
    """Name the trauma that is due. Stress goes back to 0."""
    return TakeTrauma(who, condition)
