"""Checking a file of moves. Every refusal names the file, the move and the field."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, get_args

import msgspec

from rules import limits
from rules.errors import Refusal
from rules.names import comparable, key_of
from rules.pbta.game import PbtaGame
from rules.pbta.moves import (
    COUNTED,
    RESULTS,
    TURNS,
    Choice,
    Deed,
    Effect,
    Move,
    Result,
)
from rules.wording import series

FIX_IT = "Fix it and load the file again."
MOST_MOVES = 200
_MOST_CHOICES = 100
_WORDS = ("stat", "kind", "target", "chooser", "do", "who", "track", "condition", "playbook")
_MOST_HOLD = 100
_AS_WRITTEN = {"mc": "gm", "squad": "others"}
_OF_ONE_GAME = ("wounds", "bitcreds")
_SUBSYSTEM_OF = {
    **dict.fromkeys(("jam", "empty", "must-reload"), "weapons"),
    **dict.fromkeys(("contact-owed", "contact-away", "contact-lost"), "contacts"),
}
_KINDS = {"str": "text in quotes", "int": "a whole number", "bool": "true or false"}
_KINDS |= {"array": "a list in [ ]", "object": "a table"}


class _Mistake(Exception):
    def __init__(self, field: str, problem: str) -> None:
        self.field, self.problem = field, problem


def read_moves(document: dict[str, Any], file: str, game: PbtaGame) -> tuple[Move, ...]:
    listed: list[Any] = []
    strays = []
    for key, value in document.items():
        if key.lower() == "move" and isinstance(value, dict | list):
            listed += value if isinstance(value, list) else [value]
        else:
            strays.append(key)
    if strays or not listed:
        found = f'has "{strays[0]}" at its top' if strays else "has no moves"
        raise Refusal(f"{file} {found}.", "Start each move with a line [[move]].")
    limits.within(f"The number of moves in {file}", len(listed), 1, MOST_MOVES)
    moves: list[Move] = []
    for number, table in enumerate(listed, 1):
        name = table.get("name") if isinstance(table, dict) else None
        try:
            moves.append(_checked(_converted(_tidied(table, game), game), moves, game))
        except _Mistake as mistake:
            which = f'"{name}"' if isinstance(name, str) and name else f"number {number}"
            raise Refusal(
                f"{file}, move {which}, field {mistake.field}: {mistake.problem}.",
                FIX_IT,
            ) from None
    return tuple(moves)


def read_effects(listed: Any, file: str, key: str, game: PbtaGame) -> tuple[Effect, ...]:
    """Read the effects that follow every roll with a given result, such as `on_failure`."""
    try:
        table = {"name": key, "stat": "none", "failure": {"effects": listed}}
        return _checked(_converted(_tidied(table, game), game), [], game).failure.effects
    except _Mistake as mistake:
        where = mistake.field.replace("failure.effects", key)
        raise Refusal(f"{file}, key {where}: {mistake.problem}.", FIX_IT) from None


def _tidied(value: Any, game: PbtaGame, key: str = "") -> Any:
    """Normalise a move's table: lower-case keys and fixed words, and expand bare text."""
    if isinstance(value, dict):
        spelt = Counter(map(str.lower, value))
        if twice := [name for name, times in spelt.items() if times > 1]:
            raise _Mistake(twice[0], "it is given twice, in different letter cases")
        table = {name.lower(): _tidied(inner, game, name.lower()) for name, inner in value.items()}
        # A track's name is short for marking it.
        if (deed := table.get("do")) not in get_args(Deed) and deed in list(game.track_names()):
            table |= {"do": "mark", "track": deed}
        return table
    if isinstance(value, list):
        return [_tidied(inner, game, key) for inner in value]
    if not isinstance(value, str):
        return value
    if key in (*RESULTS, "choices"):
        return {"text": value.strip()}
    if key not in _WORDS:
        return value.strip()
    word = " ".join(value.lower().split())
    if key in ("stat", "track", "condition"):
        return word.replace(" ", "_")
    others = {"gm": "mc", game.gm.lower(): "mc", "others": "squad", game.group.lower(): "squad"}
    return others.get(word, word) if key in ("chooser", "who") and word != "player" else word


def _converted(table: Any, game: PbtaGame) -> Move:
    try:
        return msgspec.convert(table, Move)
    except msgspec.ValidationError as error:
        problem, _, where = str(error).partition(" - at `$.")
    path = re.sub(r"\[(\d+)\]", lambda index: f"[{int(index[1]) + 1}]", where.rstrip("`"))
    owner = _owner_of(path)
    if named := re.fullmatch(
        r"Object (contains unknown|missing required) field `(.*)`", problem, re.S
    ):
        field = f"{path}.{named[2]}".lstrip(".")
        if named[1] == "missing required":
            raise _Mistake(field, "it is missing")
        raise _Mistake(
            field, f"there is no such field; use {series(owner.__struct_fields__, 'or')}"
        )
    if problem.startswith("Invalid enum value"):
        parent, _, last = path.rpartition(".")
        options = next(f.type for f in msgspec.structs.fields(_owner_of(parent)) if f.name == last)
        had = (word for word in get_args(options) if word not in _OF_ONE_GAME)
        had = (word for word in had if word not in _SUBSYSTEM_OF or game.has(_SUBSYSTEM_OF[word]))
        tracks = game.track_names() if last == "do" else ()
        words = dict.fromkeys([*(_AS_WRITTEN.get(word, word) for word in had), *tracks])
        raise _Mistake(path, f"it must be {series(words, 'or')}")
    expected = re.match(r"Expected `(\w+)", problem)
    raise _Mistake(path or "move", f"it must be {_KINDS[expected[1]]}" if expected else problem)


def _owner_of(path: str) -> type[msgspec.Struct]:
    last = path.rpartition(".")[2].partition("[")[0]
    if last in RESULTS:
        return Result
    owners: dict[str, type[msgspec.Struct]] = {"effects": Effect, "choices": Choice}
    return owners.get(last, Move)


def _checked(move: Move, earlier: list[Move], game: PbtaGame) -> Move:
    if not 0 < len(move.name) <= limits.NAME_LENGTH:
        raise _Mistake("name", f"it must have 1 to {limits.NAME_LENGTH} characters")
    if move.stat not in game.stored_stats:
        raise _Mistake("stat", f'"{move.stat}" is not {series(game.stored_stats, "or")}')
    short, playbook = key_of(move.short or move.name), key_of(move.playbook)
    if playbook and playbook not in game.playbooks:
        raise _Mistake("playbook", f'the game has no playbook "{move.playbook}"')
    move = msgspec.structs.replace(move, short=short, playbook=playbook)
    taken = {
        *map(comparable, game.stats),
        *(comparable(n) for other in earlier for n in (other.name, other.short)),
    }
    for field in ("name", "short"):
        if comparable(getattr(move, field)) in taken:
            raise _Mistake(field, "a stat or an earlier move in the file has that name")
    for outcome, result in _results(move):
        if not 0 <= result.hold <= _MOST_HOLD:
            raise _Mistake(f"{outcome}.hold", f"it must be from 0 to {_MOST_HOLD}")
        offered = len(result.choices or move.choices)
        if offered > _MOST_CHOICES:
            raise _Mistake("choices", f"a list has {_MOST_CHOICES} at most")
        if not 0 <= result.picks <= offered:
            raise _Mistake(
                f"{outcome}.picks", f"{result.picks} cannot be picked from {offered} choices"
            )
        if result.choices and not result.picks:
            raise _Mistake(
                f"{outcome}.picks", "it is missing, so the choices would never be offered"
            )
    if move.choices and not any(move.result(outcome).picks for outcome in RESULTS):
        raise _Mistake("choices", "no result has picks, so they would never be offered")
    for field, effect, picked in _effects(move):
        _check_effect(field, effect, picked=picked)
        _check_in_game(field, effect, game)
    return move


def _results(move: Move) -> Iterator[tuple[str, Result]]:
    """The results that the move defines, each with its outcome."""
    return ((key, result) for key in RESULTS if (result := getattr(move, key)) is not None)


def _check_in_game(field: str, effect: Effect, game: PbtaGame) -> None:
    for key, deeds, known in (
        ("track", ("mark",), list(game.track_names())),
        ("condition", ("condition", "clear"), list(game.conditions)),
    ):
        name = getattr(effect, key)
        if name and effect.do not in deeds:
            raise _Mistake(f"{field}.{key}", f'it goes only with do = "{deeds[0]}"')
        if effect.do in deeds and name not in known:
            problem = f"it must be {series(known, 'or')}" if known else "the game has none"
            raise _Mistake(f"{field}.{key}", problem)
    if effect.marks and effect.marks not in game.track_names():
        raise _Mistake(f"{field}.do", f"the game has no track {effect.marks}")
    if (needed := _SUBSYSTEM_OF.get(effect.do)) and not game.has(needed):
        raise _Mistake(f"{field}.do", f'{effect.do} needs uses = ["{needed}"] in the game')


def _effects(move: Move) -> Iterator[tuple[str, Effect, bool]]:
    holders: list[tuple[str, Result | Choice]] = []
    holders += [(f"choices[{n}]", choice) for n, choice in enumerate(move.choices, 1)]
    for outcome, result in _results(move):
        holders.append((outcome, result))
        holders += [(f"{outcome}.choices[{n}]", c) for n, c in enumerate(result.choices, 1)]
    for path, holder in holders:
        for number, effect in enumerate(holder.effects, 1):
            yield f"{path}.effects[{number}]", effect, isinstance(holder, Choice)


def _check_effect(field: str, effect: Effect, *, picked: bool) -> None:
    if effect.do in COUNTED:
        if not 0 < abs(effect.amount) <= limits.NUMBER:
            raise _Mistake(f"{field}.amount", f"{effect.do} needs an amount, such as 1 or -1")
    elif effect.amount:
        raise _Mistake(f"{field}.amount", f"{effect.do} takes no amount")
    elif effect.do in TURNS:
        if not picked:
            raise _Mistake(f"{field}.do", f"{effect.do} must be a choice, since it can be refused")
        if effect.who not in ("target", "ally"):
            raise _Mistake(f"{field}.who", "it must be target or ally")
    elif effect.who != "roller" and effect.do not in ("condition", "clear"):
        raise _Mistake(f"{field}.who", f"{effect.do} is always the roller's")
    if effect.who == "ally" and not picked:
        raise _Mistake(f"{field}.who", "only a choice is aimed at an ally; use target")
