"""Giving stored records the numbers that their entries have in another copy of the log."""

import re
from collections.abc import Collection, Mapping
from typing import Any, TypeVar

from msgspec import Struct, structs

from rules.core.base import Id, id_fields
from rules.core.fields import FieldSet, Path
from rules.core.importing import RememberForm
from rules.core.links import FACTION, WHERE, Link
from rules.core.references import Reference
from rules.core.state import AnyState

LINE_ID_FIELDS = frozenset({"on", "roll", "struck_in"})
"""The names of all the fields, of any stored record, that hold an entry's number."""
_ID_OR_NOTHING = "target"
"""This field of a 2d6 roll holds an id, but is typed as a string since it may be empty."""

_ID = re.compile(r"([a-z])([0-9]{1,9})(\.[0-9]+)")

R = TypeVar("R", bound=Struct)


def line_id_of(thing: str) -> int:
    """The id of the line that made a thing, or 0 for the crew and the house."""
    return int(found[2]) if (found := _ID.fullmatch(thing)) else 0


def pointing_boxes(state: AnyState) -> set[Path]:
    """The boxes that hold an id. In any other box, text that looks like an id is only text."""
    fields = (*state.fields_of(state.new_character()), *state.fields_of(state.crew))
    return {f.path for f in (*fields, WHERE, FACTION) if isinstance(f, Link | Reference)}


class Renumbering:
    """Maps entry numbers to the other copy's. An entry that the other copy lacks becomes 0."""

    def __init__(self, numbers: Mapping[int, int], boxes: Collection[Path] = ()) -> None:
        self.numbers = numbers
        self._boxes = boxes

    def reversed(self) -> "Renumbering":
        return Renumbering({new: old for old, new in self.numbers.items()}, self._boxes)

    def number(self, number: int) -> int:
        return self.numbers.get(number, 0)

    def id(self, thing: str) -> Id:
        found = _ID.fullmatch(thing)
        return Id(f"{found[1]}{self.number(int(found[2]))}{found[3]}" if found else thing)

    def record(self, record: R) -> R:
        ids = (*id_fields(type(record)), _ID_OR_NOTHING)
        values = {
            name: self._value(name, getattr(record, name), is_id=name in ids)
            for name in record.__struct_fields__
        }
        if isinstance(record, FieldSet):
            # A bond is kept under the id of the other character.
            if record.path[0] == "bonds":
                values["path"] = tuple(map(self.id, record.path))
            if record.path in self._boxes and isinstance(record.value, str):
                values["value"] = self.id(record.value)
        elif isinstance(record, RememberForm):
            values["made"] = {box: self.id(made) for box, made in record.made.items()}
        # A value that is left alone stays the same object, so a default is still not stored.
        changed = {name: new for name, new in values.items() if new != getattr(record, name)}
        return structs.replace(record, **changed)

    def _value(self, name: str, value: Any, *, is_id: bool) -> Any:
        if isinstance(value, tuple):
            return tuple(self._value(name, item, is_id=is_id) for item in value)
        if isinstance(value, Struct):
            return self.record(value)
        if is_id and value:
            return self.id(value)
        return self.number(value) if name in LINE_ID_FIELDS and value else value
