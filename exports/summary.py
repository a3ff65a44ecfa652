"""The GM's whole state as plain data: what `show --json` prints."""

from typing import Any

from msgspec import Struct, structs

from rules.core.base import Id
from rules.core.base_sheets import Sheet
from rules.core.links import Link
from rules.core.state import AnyState
from rules.names import key_of


def summary(state: AnyState, entry: int, only: Id | None = None) -> dict[str, Any]:
    """With `only` a character, the other characters are left out."""
    characters = {only: state.characters[only]} if only in state.characters else state.characters
    names, owners = state.names(), state.clock_owners()
    last_roll = state.last_roll and structs.asdict(state.last_roll)
    if last_roll and last_roll["who"]:
        last_roll["who"] = key_of(names[last_roll["who"]])
    whole = {
        "game": state.GAME,
        "name": state.name,
        "entry": entry,
        "session": state.session,
        "session_open": state.session_open,
        "characters": {key_of(sheet.name): sheet for sheet in characters.values()},
        "crew": state.crew,
        "clocks": {
            key_of(c.name): {
                "name": c.name,
                "size": c.size,
                "ticks": c.ticks,
                "visibility": c.visibility,
                "owner": key_of(names[owners[key]]) if key in owners else None,
            }
            for key, c in state.clocks.items()
        },
        "factions": {key_of(sheet.name): sheet for sheet in state.factions.values()},
        "places": {key_of(sheet.name): sheet for sheet in state.places.values()},
        "threads": list(state.threads.values()),
        "last_roll": last_roll,
        **state.extras(),
        "house": state.house,
    }
    return {key: _plain(value, state) for key, value in whole.items()}


def _plain(value: Any, state: AnyState) -> Any:
    if isinstance(value, Sheet):
        # What no line can set, and the game does not derive, is the fold's own business.
        shown = (
            field.path[0] for field in value.FIELDS if field.path[0] in value.__struct_fields__
        )
        value = {name: getattr(value, name) for name in shown} | _derived(value, state)
    elif isinstance(value, Struct):
        value = structs.asdict(value)
    if isinstance(value, dict):
        return {key: _plain(inner, state) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(inner, state) for inner in value]
    return value


def _derived(sheet: Sheet, state: AnyState) -> dict[str, Any]:
    if sheet is state.house:
        return state.derived(sheet)
    clocks = [key_of(state.clocks[key].name) for key in sheet.clocks if key in state.clocks]
    links = (field for field in sheet.FIELDS if isinstance(field, Link) and field.read(sheet))
    names = {field.name: field.reading(sheet, state.names()) for field in links}
    return {"clocks": clocks, **names, **state.derived(sheet)}
