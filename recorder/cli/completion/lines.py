"""Completing a word from the live state, for the prompt and for the shell.

A command's metavars say what each argument is: `WHO`, `CLOCK`, `light|normal|heavy`. A game's own
`completing` module knows the rest of them.
"""

import re
from collections.abc import Iterator, Sequence
from importlib import import_module
from types import ModuleType
from typing import Any

from recorder.cli import catalog
from recorder.cli.command import Command
from recorder.cli.completion.fields import field_suggestions
from recorder.cli.completion.paths import path_suggestions
from recorder.cli.completion.suggestions import (
    Spot,
    Suggestion,
    characters,
    clocks,
    fitting,
    named,
    plain,
)
from recorder.cli.flags import Sorted, sort_words
from recorder.cli.grammar import Call, call_of
from recorder.cli.words import Word
from rules.core.base import CREW, HOUSE
from rules.core.state import AnyState
from rules.errors import Problem
from rules.titles import TITLES

# It stands for the word being typed, so that the parser's own sorting says what that word is.
_CURSOR = Word("\0", quoted=True)
_SLOT = re.compile(r"[A-Z]+=[A-Z]+|[a-z]+=|(?<![+\w])[A-Za-z][A-Za-z0-9-]*")
_PATHS = {"FILE", "FOLDER", "IMAGE", "PATH"}
_OTHER_SHEETS = {
    "show": (CREW, "clocks", HOUSE),
    "why": (CREW, HOUSE),
    **dict.fromkeys(("set", "sheet", "rename", "log", "xp", "portrait"), (CREW,)),
}


def complete(
    words: Sequence[Word], typed: str, state: AnyState | None, *, inner: bool = False
) -> list[Suggestion]:
    """What could stand after `words` and start as `typed`. An `inner` line is a line of play."""
    try:
        return _complete(words, typed, state, inner)
    except Problem:
        return []


def _complete(
    words: Sequence[Word], typed: str, state: AnyState | None, inner: bool
) -> list[Suggestion]:
    game = state.GAME if state else None
    if not words:
        return _first_words(typed, state, inner)
    first = words[0].text.lower()
    if first == "help":
        return _first_words(typed, state, inner) if len(words) == 1 else []
    found: list[Suggestion] = []
    if len(words) == 1 and (seconds := catalog.subcommands(game, first)):
        found = [
            Suggestion(one.text, catalog.load(game, f"{first} {one.text}").summary)
            for one in fitting(typed, plain(seconds))
        ]
        if first not in catalog.modules_for(game):
            return found
    return found + _in_call(call_of(words, lambda: state), typed, state)


def _first_words(typed: str, state: AnyState | None, inner: bool) -> list[Suggestion]:
    game = state.GAME if state else None
    found = []
    for one in fitting(
        typed, [*(characters(state) if state else ()), *plain(catalog.first_words(game))]
    ):
        if one.name:
            found.append(one)
        elif one.text not in catalog.modules_for(game):
            found.append(one._replace(about=", ".join(catalog.subcommands(game, one.text))))
        elif (command := catalog.load(game, one.text)).is_order or not inner:
            found.append(one._replace(about=command.summary))
    return found


def _in_call(call: Call, typed: str, state: AnyState | None) -> list[Suggestion]:
    command = call.command
    placed = sort_words(command, [*call.words, _CURSOR], state)
    if not placed.inner_line:
        return _in_place(call.name, command, placed, typed, state)
    if state and call.name == "also":
        return _added(placed.inner_line, typed, state)
    if typed.startswith("-") and len(placed.inner_line) == 1:
        return fitting(typed, _flags(command, placed, "--"))
    return complete(placed.inner_line[:-1], typed, state, inner=True)


def _added(words: Sequence[Word], typed: str, state: AnyState) -> list[Suggestion]:
    """`also` takes the words of whichever line it adds to."""
    found: list[Suggestion] = []
    for name in _game(state).OFTEN_ADDED_TO:
        command = catalog.load(state.GAME, name)
        try:
            placed = sort_words(command, words, state, added=True)
        except Problem:
            continue
        if placed.flags and placed.flags[-1][1] is _CURSOR:
            return _in_place(name, command, placed, typed, state)
        found += _flags(command, placed, "--" if typed.startswith("-") else "")
        found += (named(word) for word in command.words_of(state))
    return fitting(typed, found)


def _in_place(
    name: str, command: Command, placed: Sorted, typed: str, state: AnyState | None
) -> list[Suggestion]:
    before = [word.text for word in placed.positional if word is not _CURSOR]
    if placed.flags and placed.flags[-1][1] is _CURSOR:
        flag = placed.flags[-1][0]
        return fitting(typed, _values(name, _option(command, flag), before, [], typed, state, flag))
    if typed.startswith("-"):
        flag, equals, value = typed.partition("=")
        if not equals or flag.lstrip("-") not in command.flags:
            return fitting(typed, _flags(command, placed, "--"))
        values = fitting(
            value, _values(name, _option(command, flag), before, [], value, state, flag)
        )
        return [one._replace(text=f"{flag}={one.text}") for one in values]

    arguments = [p for p in command.parser.params if p.param_type_name == "argument"]
    index = min(len(before), len(arguments) - 1)
    found: list[Suggestion] = []
    if arguments and (index == len(before) or arguments[index].nargs == -1):
        found += _values(name, arguments[index], before, before[index:], typed, state)
    if command.vocabulary and len(before) >= command.leading:
        found += _flags(command, placed, "")
    elif not found and not typed and command.prose_from is None and _enough(arguments, before):
        found += _flags(command, placed, "--")
    return fitting(typed, found)


def _enough(arguments: Sequence[Any], before: Sequence[str]) -> bool:
    return len(before) >= sum(argument.required for argument in arguments)


def _option(command: Command, flag: str) -> Any:
    spelling = command.flags[flag.lstrip("-")][0]
    return next(parameter for parameter in command.parser.params if spelling in parameter.opts)


def _flags(command: Command, placed: Sorted, dashes: str) -> Iterator[Suggestion]:
    given = {spelling for spelling, _ in placed.flags}
    for option in command.parser.params:
        if option.param_type_name == "option" and (
            option.opts[0] not in given or option.multiple or option.count
        ):
            spelling = max(option.opts[:2], key=lambda text: text.startswith("--"))
            yield Suggestion(dashes + spelling.lstrip("-"), option.help or "")


def _values(
    command: str,
    parameter: Any,
    before: Sequence[str],
    within: Sequence[str],
    typed: str,
    state: AnyState | None,
    flag: str = "",
) -> Iterator[Suggestion]:
    slots = _SLOT.findall(parameter.metavar or "")
    if _PATHS.intersection(slots):
        yield from path_suggestions(typed)
    if "GAME" in slots:
        yield from plain(TITLES, TITLES)
    if state:
        spot = Spot(state, command, before, within)
        own = _game(state).suggest(spot, flag or " ".join(slots), typed)
        if own is not None:
            yield from own
            return
        for slot in slots:
            yield from _shared(spot, slot, typed)
    yield from plain(slot for slot in slots if slot.islower())


def _shared(spot: Spot[AnyState], slot: str, typed: str) -> Iterator[Suggestion]:
    state, asks_why = spot.state, spot.command == "why"
    if spot.command == "reveal" and slot == "NAME":
        yield from (named(sheet.name) for sheet in state.sheets().values() if sheet.secret)
        yield from (named(c.name) for c in state.clocks.values() if c.visibility != "public")
    elif slot in ("WHO", "ALLY", "LEADER") and not (asks_why and spot.within):
        yield from characters(state)
        yield from plain(_OTHER_SHEETS.get(spot.command, ()))
        if spot.command in ("set", "show", "rename", "why"):
            yield from (
                named(sheet.name)
                for who, sheet in state.sheets().items()
                if who not in (*state.characters, CREW, HOUSE)
            )
    elif slot == "CLOCK" and not (asks_why and spot.within):
        yield from spot.once(clocks(state))
    elif slot in ("FIELD=VALUE", "RULE=VALUE") or (slot == "FIELD" and len(spot.within) == 1):
        yield from field_suggestions(spot, typed, _game(state).values_of)


def _game(state: AnyState) -> ModuleType:
    return import_module(f"recorder.cli.{state.GAME}.completing")
