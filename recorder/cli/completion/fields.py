"""Completing FIELD=VALUE: first the field, then what it can hold."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from recorder.cli.completion.suggestions import Spot, Suggestion, fitting, plain
from recorder.cli.line import sheet_named
from rules.core.base import HOUSE
from rules.core.editing import field_named
from rules.core.fields import Choice, Contents, Field, Switch
from rules.core.state import AnyState, Sheet

ValuesOf = Callable[[Any, str], Iterable[str]]
"""A game's known values for one of its fields, such as the playbooks."""


def field_suggestions(
    spot: Spot[AnyState], typed: str, values_of: ValuesOf
) -> Iterator[Suggestion]:
    sheet = _sheet(spot)
    name, equals, value = typed.partition("=")
    if not equals:
        ending = "" if spot.command == "why" else "="
        for field in sheet.FIELDS:
            now = "" if spot.command == "add" else _reading(field, sheet)
            yield Suggestion(field.name + ending, field.about or now)
        return
    field = field_named(sheet, name.rstrip("+-"), spot.state)
    known = values_of(spot.state, field.name)
    if isinstance(field, Choice):
        known = field.options
    elif isinstance(field, Switch):
        known = ("yes", "no")
    elif isinstance(field, Contents) and name.endswith("-"):
        held = field.read(sheet)
        # An item is taken off by its name, without its load or its text.
        known = [i.split(" (")[0].split(":")[0] for i in held] if isinstance(held, tuple) else ()
    yield from (Suggestion(f"{name}={one.text}") for one in fitting(value, plain(known)))


def _sheet(spot: Spot[AnyState]) -> Sheet:
    state = spot.state
    if spot.command == HOUSE or (spot.command == "why" and spot.before[0].lower() == HOUSE):
        return state.sheet(HOUSE)
    if spot.command in ("set", "why"):
        return state.sheet(sheet_named(state, spot.before[0]))
    blank: Sheet = state.new_character()
    return blank


def _reading(field: Field, sheet: Sheet) -> str:
    reading = field.read(sheet)
    return ", ".join(reading) if isinstance(reading, tuple) else str(reading)
