"""What any table can owe, whatever the game."""

from collections.abc import Iterator

from rules.core.state import AnyState, Due, Sheet
from rules.names import key_of, matches
from rules.wording import quoted


def handle(state: AnyState, sheet: Sheet) -> str:
    """A short way to type this sheet's name that finds it and no other."""
    first = sheet.name.split()[0].lower()
    others = [(other.name, who) for who, other in state.sheets().items() if other.name]
    return quoted(first if len(matches(first, others)) == 1 else key_of(sheet.name))


def full_clocks(state: AnyState) -> Iterator[Due]:
    for clock in state.clocks.values():
        if clock.full:
            line = f"clock close {quoted(key_of(clock.name))}"
            yield Due(f"{clock.name} is full", line, urgent=True)
