"""Factions."""

from typing import Annotated

from recorder.cli.command import argument, order
from recorder.cli.commands.clocks import NameOnly, name_and_size, visibility_of
from recorder.cli.line import AmountWords, find_in, read_edits
from recorder.cli.sv.reading import SvLine
from rules.amounts import is_number, read_amount
from rules.core.base import Id, Intent
from rules.sv.factions import AddFaction, AssignClock, ChangeStatus, NewFactionClock
from rules.wording import quoted

FactionName = Annotated[str, argument("FACTION")]


def _faction(line: SvLine, typed: str) -> Id:
    return find_in(
        line.state.factions, typed, "faction", f"`faction new {quoted(typed)}` adds one."
    )


@order('faction new "Tollgate Combine" tier=3 status=-1', owns_secret=True)
def faction_new(
    line: SvLine,
    name: Annotated[str, argument("NAME")],
    fields: Annotated[list[str] | None, argument("[tier=N] [status=N] [notes=TEXT]")] = None,
) -> Intent:
    """Add a faction. `set` and `show` take its name too."""
    return AddFaction(name, read_edits(fields), line.secret)


@order("faction status tollgate -1")
def faction_status(line: SvLine, faction: FactionName, amount: AmountWords) -> Intent:
    """Change a faction's status with the crew, from -3 (war) to +3."""
    return ChangeStatus(_faction(line, faction), read_amount(amount))


@order(
    'faction clock tollgate "Close the lanes" 8 --name-only',
    "faction clock tollgate alarm",
    owns_secret=True,
)
def faction_clock(
    line: SvLine,
    faction: FactionName,
    words: Annotated[list[str], argument("NAME SIZE | CLOCK")],
    name_only: NameOnly = False,
) -> Intent:
    """Give a faction a new clock, or one that exists."""
    owner = _faction(line, faction)
    if is_number(words[-1]) or line.secret or name_only:
        return NewFactionClock(owner, *name_and_size(words), visibility_of(line, name_only))
    return AssignClock(owner, line.clock(" ".join(words)))
