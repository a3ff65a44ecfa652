"""Which command is where. Only the module of the one that is typed gets imported."""

from collections.abc import Iterator, Sequence
from functools import cache
from importlib import import_module
from types import ModuleType

from recorder.cli.command import Command
from rules.titles import TITLES

Section = dict[str, str]
"""From a command's name to its module, in which the function has that name, with underscores."""


def section(**modules: str) -> Section:
    return {name.strip(): m for m, listed in modules.items() for name in listed.split(",")}


SHARED: dict[str, Section] = {
    "Start": section(starting="new", demo="demo", running="run", live="play, serve, completion"),
    "Record": section(
        sheets="add, set, rename, house",
        story="session start, session end, session summary, scene, note",
        clocks="clock new, tick, clock set, clock close",
    ),
    "Look": section(
        showing="show, next, fields", listing="log", explaining="why, odds", auditing="audit, stats"
    ),
    "Correct": section(
        correcting="undo, redo, amend, insert, refit, accept", revealing="reveal", also="also"
    ),
    "Print": section(
        printing="sheet, recap, book, reference, templates, doctor", portraits="portrait"
    ),
    "Keep": section(importing="import", keeping="export, backup, restore, salvage"),
}
LATER = ("restore",)
"""Commands that came after the first release. They take no prefix or name away from a line."""


def game_package(game: str) -> ModuleType:
    """It has COMMANDS, a Section; and a module `show`."""
    return import_module(f"recorder.cli.{game}")


@cache
def modules_for(game: str | None) -> dict[str, str]:
    """Every command of a game, or with None those that all games share."""
    shared = {n: f"recorder.cli.commands.{m}" for part in SHARED.values() for n, m in part.items()}
    own = game_package(game).COMMANDS if game else {}
    return shared | {name: f"recorder.cli.{game}.{module}" for name, module in own.items()}


@cache
def first_words(game: str | None) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name.split()[0] for name in modules_for(game)))


def earlier_with_prefix(game: str | None, typed: str) -> list[str]:
    """The commands of the first release that start so."""
    return [n for n in first_words(game) if n.startswith(typed.lower()) and n not in LATER]


def subcommands(game: str | None, first: str) -> list[str]:
    return [name.split()[1] for name in modules_for(game) if name.startswith(f"{first} ")]


def games_with(first: str) -> list[str]:
    return [game for game in TITLES if first in first_words(game)]


@cache
def load(game: str | None, name: str) -> Command:
    module = import_module(modules_for(game)[name])
    attribute = name.replace(" ", "_").replace("-", "_")
    # A name that Python has taken, such as `set`, has an underscore after it.
    command: Command = getattr(module, f"{attribute}_", None) or getattr(module, attribute)
    return command


def sections(games: Sequence[str] = tuple(TITLES)) -> Iterator[tuple[str, str | None, list[str]]]:
    """Each heading of the help, with its game and its commands."""
    for heading, commands in SHARED.items():
        yield heading, None, list(commands)
    for game in games:
        title = TITLES[game]
        yield f"{title[0].upper()}{title[1:]} only", game, list(game_package(game).COMMANDS)
