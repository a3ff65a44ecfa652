"""The words in stored records that the rules look up, and that the records' types leave open.

A record can decode, and still name a field, an action or a choice that only a later release has.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import msgspec

from rules.core.base import CREW, HOUSE, ClosedWords, Id, Stored
from rules.core.base_sheets import Sheet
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
from rules.core.links import Link
from rules.core.prose import TextAdded

_FIELD_EVENTS = (FieldSet, ItemListed, ItemUnlisted, TextAdded)
_VALUE_TYPES: dict[type[Field], type] = {
    Number: int,
    Switch: bool,
    Text: str,
    Choice: str,
    Link: str,
    Contents: tuple,
}


class Vocabulary:
    def __init__(self, game: Game) -> None:
        self._state = game.blank_state()
        self._character = self._state.new_character()
        self._other_sheets = [kind() for kind in self._state.OTHER_SHEETS]

    def novelty_in(self, record: Stored) -> str:
        """What this release does not know in a record, in a few words. Empty if it knows all."""
        if isinstance(record, CampaignCreated) and (novelty := self._in_house(record.house)):
            return novelty
        if novelty := _unknown_word(record, record.closed_words):
            return novelty
        if isinstance(record, _FIELD_EVENTS):
            value = record.text if isinstance(record, TextAdded) else getattr(record, "value", ())
            found = [self._in_field(s, record.path, value) for s in self._sheets_for(record.who)]
            return found[0] if found and all(found) else ""
        return ""

    def _sheets_for(self, who: Id) -> Sequence[Sheet]:
        if who in (CREW, HOUSE):
            return [self._state.sheet(who)]
        return [self._character] if who.startswith("p") else self._other_sheets

    def _in_house(self, table: dict[str, Any]) -> str:
        house = self._state.house
        try:
            msgspec.convert(table, type(house))
        except msgspec.ValidationError:
            unknown = [name for name in table if name not in house.__struct_fields__]
            return f'an unknown house rule, "{unknown[0]}"' if unknown else "unknown house rules"
        found = (self._in_field(house, path, value) for path, value in _leaves(table, ()))
        return next(filter(None, found), "") or _unknown_word(table, house.CLOSED_WORDS)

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
        if path[0] in sheet.ROW_KEYS:
            return len(path) == 3 and path[-1] in sheet.ROW_KEYS[path[0]]
        declared = any(other[0] == path[0] for other in _fields_by_path(type(sheet)))
        return isinstance(getattr(sheet, path[0]), dict) and not declared


@cache
def _fields_by_path(kind: type[Sheet]) -> dict[Path, Field]:
    return {field.path: field for field in kind.FIELDS}


def _unknown_word(record: object, closed_words: ClosedWords) -> str:
    for where, known in closed_words.items():
        steps = where.split(".")
        for word in _values_at(record, steps):
            if word and word not in known:
                return f'an unknown {steps[-1]}, "{word}"'
    return ""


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
