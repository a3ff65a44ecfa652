"""The words in stored records that the rules look up, and that the records' types leave open.

A record can decode, and still name a field, an action or a choice that only a later release has.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache
from importlib import import_module
from typing import Any

import msgspec

from rules.core.base import CREW, HOUSE, Id, Stored
from rules.core.campaign import CampaignCreated
from rules.core.fields import (
    Choice,
    Contents,
    Field,
    FieldSet,
    ItemListed,
    ItemUnlisted,
    Number,
    Path,
    Switch,
    Text,
)
from rules.core.game import Game
from rules.core.state import Sheet

Words = Mapping[str, Mapping[str, Collection[object]]]
"""By a kind's name: where its closed words are, such as `awards.*.track`, and what each may be."""
LastKeys = Mapping[str, Collection[str]]
"""For a sheet's table whose rows the players name: the keys that a row may have."""

_FIELD_EVENTS = (FieldSet, ItemListed, ItemUnlisted)
_VALUE_TYPES: dict[type[Field], type] = {
    Number: int,
    Switch: bool,
    Text: str,
    Choice: str,
    Contents: tuple,
}


class Vocabulary:
    """A game's package has a module `vocabulary`, with its WORDS and LAST_KEYS."""

    def __init__(self, game: Game) -> None:
        module = import_module(f"rules.{game.key}.vocabulary")
        words: Words = module.WORDS
        self._words = {
            kind: [(where.split("."), known) for where, known in places.items()]
            for kind, places in words.items()
        }
        self._last_keys: LastKeys = module.LAST_KEYS
        self._state = game.blank_state()
        self._character = self._state.new_character()
        known = {type(sheet) for sheet in (self._character, self._state.crew, self._state.house)}
        self._other_sheets = [kind() for kind in _sheet_kinds(Sheet, game) if kind not in known]

    def novelty_in(self, record: Stored) -> str:
        """What this release does not know in a record, in a few words. Empty if it knows all."""
        if isinstance(record, CampaignCreated) and (novelty := self._in_house(record.house)):
            return novelty
        for steps, known in self._words.get(_name_of(type(record)), ()):
            for word in _values_at(record, steps):
                if word and word not in known:
                    return f'an unknown {steps[-1]}, "{word}"'
        if isinstance(record, _FIELD_EVENTS):
            value = record.value if isinstance(record, FieldSet) else ()
            found = [self._in_field(s, record.path, value) for s in self._sheets_for(record.who)]
            return found[0] if found and all(found) else ""
        return ""

    def _sheets_for(self, who: Id) -> Sequence[Sheet]:
        if who in (CREW, HOUSE):
            return [self._state.sheet(who)]
        return [self._character] if who.startswith("p") else self._other_sheets or [Sheet()]

    def _in_house(self, table: dict[str, Any]) -> str:
        house = self._state.house
        try:
            msgspec.convert(table, type(house))
        except msgspec.ValidationError:
            unknown = [name for name in table if name not in house.__struct_fields__]
            return f'an unknown house rule, "{unknown[0]}"' if unknown else "unknown house rules"
        found = (self._in_field(house, path, value) for path, value in _leaves(table, ()))
        return next(filter(None, found), "")

    def _in_field(self, sheet: Sheet, path: Path, value: object) -> str:
        fields = _fields_by_path(type(sheet))
        field = fields.get(path)
        if field is None and not self._is_open(sheet, path):
            return f'an unknown field, "{".".join(path)}"'
        kinds = (kind for base, kind in _VALUE_TYPES.items() if isinstance(field, base))
        fits = isinstance(value, next(kinds, object))
        if not fits or (isinstance(field, Choice) and value and value not in field.options):
            return f'an unknown value of {".".join(path)}, "{value}"'
        return ""

    def _is_open(self, sheet: Sheet, path: Path) -> bool:
        """Whether a path that no field declares is still one that the sheet has room for."""
        if not path or path[0] not in sheet.__struct_fields__:
            return False
        if len(path) == 1:
            return True
        if path[0] in self._last_keys:
            return len(path) == 3 and path[-1] in self._last_keys[path[0]]
        declared = any(other[0] == path[0] for other in _fields_by_path(type(sheet)))
        return isinstance(getattr(sheet, path[0]), dict) and not declared


@cache
def _name_of(kind: type[Stored]) -> str:
    return str(kind.__struct_config__.tag).partition("/")[0]


@cache
def _fields_by_path(kind: type[Sheet]) -> dict[Path, Field]:
    return {field.path: field for field in kind.FIELDS}


def _sheet_kinds(base: type[Sheet], game: Game) -> Iterator[type[Sheet]]:
    for kind in base.__subclasses__():
        if kind.FIELDS and kind.__module__.startswith(("rules.core.", f"rules.{game.key}.")):
            yield kind
        yield from _sheet_kinds(kind, game)


def _values_at(record: object, steps: Sequence[str]) -> list[Any]:
    values: list[Any] = [record]
    for step in steps:
        if step == "*":
            values = [
                v for many in values for v in (many.values() if isinstance(many, dict) else many)
            ]
        else:
            found = (v.get(step) if isinstance(v, dict) else getattr(v, step, None) for v in values)
            values = [value for value in found if value is not None]
    return values


def _leaves(table: dict[str, Any], above: Path) -> Iterator[tuple[Path, object]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _leaves(value, (*above, key))
        else:
            yield (*above, key), tuple(value) if isinstance(value, list) else value
