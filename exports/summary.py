"""The GM's whole state as plain data: what `show --json` prints."""

from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any

from msgspec import Struct, structs

from rules.core.base import Id
from rules.core.base_sheets import Character, Sheet
from rules.core.links import Link
from rules.core.state import AnyState
from rules.names import key_of


def summary(state: AnyState, entry: int, only: Id | None = None) -> dict[str, Any]:
    """The state as plain data. If `only` is a character, the other characters are left out."""
    characters = {only: state.characters[only]} if only in state.characters else state.characters
    names, owners = state.names(), state.clock_owners()
    last_roll = state.last_roll and structs.asdict(state.last_roll)
    if last_roll and last_roll["who"]:
        last_roll["who"] = key_of(names[last_roll["who"]])
    whole = {
        "game": state.game.key,
        "name": state.name,
        "entry": entry,
        "session": state.session,
        "session_open": state.session_open,
        "characters": _by_key((sheet.name, sheet) for sheet in characters.values()),
        "crew": state.crew,
        "clocks": _by_key(
            (
                c.name,
                {
                    "name": c.name,
                    "size": c.size,
                    "ticks": c.ticks,
                    "visibility": c.visibility,
                    "owner": key_of(names[owners[key]]) if key in owners else None,
                },
            )
            for key, c in state.clocks.items()
        ),
        "factions": _by_key((sheet.name, sheet) for sheet in state.factions.values()),
        "places": _by_key((sheet.name, sheet) for sheet in state.places.values()),
        "threads": list(state.threads.values()),
        "last_roll": last_roll,
        **state.extras(),
        "house": state.house,
    }
    return {key: _plain(value, state) for key, value in whole.items()}


def _by_key(named: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    """Key things by name. A merge can leave two with one name, and the second is then `name~2`."""
    found: dict[str, Any] = {}
    for name, thing in named:
        keys = (key_of(name) + f"~{n}" * (n > 1) for n in count(1))
        found[next(key for key in keys if key not in found)] = thing
    return found


def _plain(value: Any, state: AnyState) -> Any:
    if isinstance(value, Sheet):
        # Show only the fields and derived values. The rest is internal to the fold.
        value = dict(_fields(value, state)) | _derived(value, state)
    elif isinstance(value, Struct):
        optional = getattr(value, "SHOWN_IF_SET", ())
        value = {k: v for k, v in structs.asdict(value).items() if v or k not in optional}
    if isinstance(value, dict):
        return {key: _plain(inner, state) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(inner, state) for inner in value]
    return value


def _fields(sheet: Sheet, state: AnyState) -> Iterator[tuple[str, Any]]:
    """The sheet's stored values. An attribute that is one field takes the game's name for it."""
    for field in state.fields_of(sheet):
        attribute, *keys = field.path
        if attribute in sheet.own:
            yield attribute, sheet.own[attribute]
        elif attribute in sheet.__struct_fields__:
            yield attribute if keys else field.name, getattr(sheet, attribute)


def _derived(sheet: Sheet, state: AnyState) -> dict[str, Any]:
    if sheet is state.house:
        return state.derived(sheet)
    clocks = [key_of(state.clocks[key].name) for key in sheet.clocks if key in state.clocks]
    links = (
        field for field in state.fields_of(sheet) if isinstance(field, Link) and field.read(sheet)
    )
    names = {field.name: field.reading(sheet, state.names()) for field in links}
    derived = {"clocks": clocks, **names, **state.derived(sheet)}
    if isinstance(sheet, Character) and (own_rules := state.own_rules_of(sheet)):
        derived["own_rules"] = own_rules
    if sheet is state.crew or isinstance(sheet, Character):
        own = state.game.crew if sheet is state.crew else state.game.character
        derived["tracks"] = {track.name: sheet.number(track.name) for track in own.tracks}
    return derived
