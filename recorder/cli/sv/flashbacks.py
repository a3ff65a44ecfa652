"""Flashbacks."""

from typing import Annotated

from recorder.cli.command import argument, order
from recorder.cli.line import Who, some_text
from recorder.cli.sv.reading import (
    From,
    SvLine,
    crew_pays,
)
from rules import limits
from rules.amounts import is_number, read_number
from rules.core.base import Intent
from rules.errors import NotUnderstood
from rules.sv.flashbacks import Flashback


@order(
    'flashback oré 1 "Asked a guard about the shifts"',
    "flashback oré downtime Bought a key --from crew",
    prose_from=2,
)
def flashback(
    line: SvLine,
    who: Who,
    cost: Annotated[str, argument("0|1|2|downtime", "Stress; or a cred for a downtime activity.")],
    text: Annotated[str, argument("TEXT")],
    payer: From = None,
) -> Intent:
    """Tell what was done earlier. Their roll is part of it, if that comes next."""
    character, text = line.character(who), some_text(text, "flashback")
    if is_number(cost):
        if payer:
            raise NotUnderstood("--from pays cred, and this costs stress.", flashback.hint)
        return Flashback(character, text, limits.within("The cost", read_number(cost, "It"), 0, 99))
    if not "downtime".startswith(cost.lower() or "?"):
        raise NotUnderstood("Its cost comes first: 0, 1, 2 or downtime.", flashback.hint)
    return Flashback(character, text, downtime=True, crew_pays=crew_pays(payer))
