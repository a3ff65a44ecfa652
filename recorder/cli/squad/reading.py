"""The words that the squad game's commands have in common."""

from collections.abc import Iterator
from typing import Annotated

from recorder.cli.command import option
from recorder.cli.line import Line
from rules import limits, names
from rules.amounts import is_number, read_number
from rules.core.base import Id
from rules.core.state import by_name
from rules.squad.moves import STATS
from rules.squad.state import SquadState
from rules.wording import quoted

SquadLine = Line[SquadState]

Target = Annotated[str | None, option("--target", "Whom it is aimed at.", "WHO")]
WeaponOption = Annotated[str | None, option("--weapon", "The weapon in use.", "NAME")]

_LARGEST_MODIFIER = 100


def take_modifier(words: list[str]) -> tuple[int, list[str]]:
    modifier = sum(read_number(word, "A modifier") for word in words if is_number(word))
    limits.within("The modifier", modifier, -_LARGEST_MODIFIER, _LARGEST_MODIFIER)
    return modifier, [word for word in words if not is_number(word)]


def rollable(state: SquadState) -> Iterator[tuple[str, str]]:
    """Each stat, and each move by its short name, with the stat or the move's id."""
    yield from ((stat, stat) for stat in STATS)
    yield from ((move.short, key) for key, move in state.house.moves.items())


def rollable_matches(state: SquadState, typed: str) -> list[tuple[str, str]]:
    """A short name or its prefix wins over a word of a full name."""
    short = [
        pair
        for pair in rollable(state)
        if names.comparable(pair[0]).startswith(names.comparable(typed))
    ]
    full = [(move.name, str(key)) for key, move in state.house.moves.items()]
    exact = [pair for pair in full if names.comparable(pair[0]) == names.comparable(typed)]
    return exact or names.matches(typed, short or [*rollable(state), *full])


def contact_named(line: SquadLine, who: Id, typed: str) -> Id:
    character = line.state.character(who)
    hint = f"`contact {quoted(names.key_of(character.name))} {quoted(typed)}` adds one."
    return names.find(typed, by_name(character.contacts), "contact", hint)


def weapon_named(line: SquadLine, who: Id, typed: str) -> str:
    held = [weapon.name for weapon in line.state.character(who).weapons]
    return names.choose(typed, held, "weapon", "`weapon` adds one.")


def owned_or_as_typed(typed: str | None, held: list[str], kind: str) -> str:
    """A pick about a weapon or an item is accepted whether or not it is on the sheet."""
    if typed and names.matches(typed, ((name, name) for name in held)):
        return names.choose(typed, held, kind)
    return (typed or "").strip()
