"""The parts that every game's sheets have: whose sheet it is, and the clocks."""

from typing import Any

from recorder.imports.paper.filling import tidied
from recorder.imports.paper.merging import Merge
from rules.amounts import Amount
from rules.core.base import Id
from rules.core.clocks import ChangeClock, NewClock, Tick
from rules.core.sheets import AddCharacter
from rules.core.state import AnyState
from rules.errors import Refusal


def character_of(merge: Merge[Any]) -> Id:
    """The one whose sheet it is. A blank adds one."""
    if merge.origin.key:
        who = Id(merge.origin.key)
        if who not in merge.state.characters:
            raise Refusal(
                "they are no longer in the campaign.", "`log --all` shows what was struck."
            )
        merge.text("Name", who, "name")
        return who
    if not (name := " ".join(merge.filled.text("Name").split())):
        raise Refusal("a new character needs a name.", "Write one at the top of the sheet.")
    merge.title = name
    return merge.add("Name", AddCharacter(name))


def rows_of(merge: Merge[Any], title: str, table: str) -> list[tuple[str, Id | None]]:
    """The label of each row of a table, with the id of what was printed there, if anything."""
    printed = merge.origin.rows.get(table, [])
    labels = merge.filled.lines(title)
    return [(label, printed[n] if n < len(printed) else None) for n, label in enumerate(labels)]


def merge_clocks(merge: Merge[Any]) -> None:
    for label, clock in rows_of(merge, "Clock", "clocks"):
        with merge.listing_problems(label):
            if clock:
                _merge_ticks(merge, merge.printed.text(label), clock)
                _merge_clock_name(merge, label, clock)
            elif name := merge.filled.text(label):
                _merge_ticks(
                    merge, label, merge.add(label, NewClock(name, merge.filled.size(label)))
                )


def _merge_ticks(merge: Merge[AnyState], label: str, clock: Id) -> None:
    merge.value(
        label,
        clock,
        lambda sheet: sheet.ticks(label),
        lambda state: state.clock(clock).ticks,
        lambda ticks: [Tick(clock, Amount(ticks, sets=True))],
    )


def _merge_clock_name(merge: Merge[AnyState], label: str, clock: Id) -> None:
    merge.value(
        label,
        clock,
        lambda sheet: sheet.text(label),
        lambda state: tidied(state.clock(clock).name),
        lambda renamed: [ChangeClock(clock, renamed)],
    )
