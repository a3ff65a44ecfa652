"""What any table can owe, whatever the game."""

from collections.abc import Iterator
from functools import lru_cache

from rules.core.base import CREW
from rules.core.state import AnyState, Due, Sheet
from rules.names import key_of, matches
from rules.wording import quoted


def handle(state: AnyState, sheet: Sheet) -> str:
    """A short way to type this sheet's name that finds it and no other."""
    return quoted(short_name(state, sheet))


def short_name(state: AnyState, sheet: Sheet) -> str:
    """The same, without any quotes that it needs in a line."""
    return _short_name(sheet.name, tuple(other.name for other in state.characters.values()))


@lru_cache(maxsize=256)
def _short_name(name: str, everyone: tuple[str, ...]) -> str:
    first = name.split()[0].lower()
    finds_them = matches(first, ((other, other) for other in (*everyone, CREW))) == [(name, name)]
    return first if finds_them else key_of(name)


def full_clocks(state: AnyState) -> Iterator[Due]:
    for clock in state.clocks.values():
        if clock.full:
            line = f"clock close {quoted(key_of(clock.name))}"
            yield Due(f"{clock.name} is full", line, urgent=True)
