"""Flashbacks."""

import re
from typing import Annotated

from recorder.campaign.parsed_line import Doubt, ParsedLine
from recorder.games.fitd.kinds import (
    FitdContext,
    FitdSpeller,
    Payer,
)
from recorder.language.command import play_command
from recorder.language.kinds import Who, required_text
from recorder.language.parameters import Kind, argument
from recorder.language.speller import spelled
from recorder.language.suggestions import plain
from recorder.language.words import SortedWords
from rules import limits
from rules.amounts import is_number, read_number
from rules.core.base import CREW, Intent
from rules.fitd.flashbacks import Flashback
from rules.fitd.state import FitdState


def _read_cost(context: FitdContext, typed: str) -> int | None:
    """The stress; or None for a downtime activity."""
    if is_number(typed):
        return limits.within("The cost", read_number(typed, "It"), 0, 99)
    if not typed or not "downtime".startswith(typed.lower()):
        raise context.misread("Its cost comes first: 0, 1, 2 or downtime.")
    return None


_COST = Kind("0|1|2|downtime", _read_cost, lambda _: plain(["downtime"]))


@play_command(
    'flashback oré 1 "Asked a guard about the shifts"',
    "flashback oré downtime Bought a key --from crew",
)
def flashback(
    context: FitdContext,
    who: Who,
    stress: Annotated[int | None, argument(_COST, "Stress; or a cred for a downtime activity.")],
    text: Annotated[str, argument(required_text("TEXT", "flashback").as_text())],
    payer: Payer = "",
) -> Intent:
    """Tell what was done earlier. Their roll is part of it, if that comes next."""
    if stress is None:
        return Flashback(who, text, downtime=True, crew_pays=payer == CREW, rep_pays=payer == "rep")
    if payer:
        raise context.misread(context.state.game.say("--from pays cred, and this costs stress."))
    return Flashback(who, text, stress)


@flashback.spells(Flashback)
def _spell_flashback(speller: FitdSpeller, intent: Flashback) -> SortedWords:
    cost = "downtime" if intent.downtime else str(intent.stress)
    return spelled(
        speller.name(intent.who),
        cost,
        intent.text,
        from_="rep" if intent.rep_pays else intent.crew_pays and CREW,
    )


@flashback.doubts
def _doubt_flashback(state: FitdState, intent: Flashback, line: ParsedLine) -> Doubt | None:
    if unit := re.match(r"stress: *", intent.text):
        return Doubt('"stress:" was taken as part of the story.', line.said.replace(unit[0], "", 1))
    return None
