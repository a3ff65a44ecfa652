"""The words in stored records that the rules look up, and that the records' types leave open.

A record can decode, and still name a field, an action or a choice that only a later release has.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from rules.core.base import CREW, HOUSE, Id, Stored, unknown_word
from rules.core.base_sheets import Sheet
from rules.core.campaign import CampaignCreated
from rules.core.engine import EngineRules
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
from rules.core.game import game_from
from rules.core.game_loading import GameLoaded
from rules.core.links import Link
from rules.core.own_rules import OWN_RULES, key_of_rule
from rules.core.prose import TextAdded
from rules.core.state import AnyState
from rules.migrations.definitions import first_game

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
    """The words that one campaign knows: those of any game that it has played."""

    def __init__(self, rules: EngineRules) -> None:
        self._rules = rules
        self._games: list[_GameVocabulary] = []

    def novelty_in(self, record: Stored) -> str:
        """What this release does not know in a record, in a few words. Empty if it knows all."""
        if isinstance(record, CampaignCreated | GameLoaded):
            return self.learn(record.definition, record.house) or self._games[0].in_house(
                record.house
            )
        if not record.closed_words and not isinstance(record, _FIELD_EVENTS):
            return ""
        if not self._games:
            self.learn(None, first_game(self._rules.key)["rules"])
        found = [game.novelty_in(record) for game in self._games]
        return found[0] if all(found) else ""

    def learn(self, definition: dict[str, Any] | None, house: dict[str, Any]) -> str:
        """Add a game's words. Returns what this release does not know in the game, if anything."""
        state = self._rules.blank_state()
        try:
            game = game_from(type(state.game), definition, house)
        except msgspec.ValidationError:
            return "an unknown key or value in its game"
        if not game.is_sound():
            return "a game that this release cannot play"
        state.play_by(game)
        others = [known for known in self._games if known.game is not game]
        self._games = [_GameVocabulary(state), *others]
        return ""


class _GameVocabulary:
    def __init__(self, state: AnyState) -> None:
        self._state = state
        self.game = state.game

    def novelty_in(self, record: Stored) -> str:
        if unknown := record.unknown_word(self.game):
            return _told(unknown)
        if isinstance(record, _FIELD_EVENTS):
            value = record.text if isinstance(record, TextAdded) else getattr(record, "value", ())
            found = [self._in_field(s, record.path, value) for s in self._sheets_for(record.who)]
            return found[0] if found and all(found) else ""
        return ""

    def _sheets_for(self, who: Id) -> Sequence[Sheet]:
        if who in (CREW, HOUSE):
            return [self._state.sheet(who)]
        if who.startswith("p"):
            return [self._state.new_character()]
        return [kind() for kind in self._state.OTHER_SHEETS]

    def in_house(self, table: dict[str, Any]) -> str:
        house = self._state.house
        try:
            msgspec.convert(table, type(house))
        except msgspec.ValidationError:
            unknown = [name for name in table if name not in house.__struct_fields__]
            return f'an unknown house rule, "{unknown[0]}"' if unknown else "unknown house rules"
        found = (self._in_field(house, path, value) for path, value in _leaves(table, ()))
        return next(filter(None, found), "") or _told(
            unknown_word(table, house.CLOSED_WORDS, self.game)
        )

    def _in_field(self, sheet: Sheet, path: Path, value: object) -> str:
        fields = self._fields_by_path(sheet)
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
        if path[0] == OWN_RULES:
            known = map(key_of_rule, self._state.personal_rules().values())
            return len(path) == 2 and path[1] in known
        if path[0] in (rows := sheet.row_keys_in(self.game)):
            return len(path) == 3 and path[-1] in rows[path[0]]
        if path[0] in sheet.FROM_THE_GAME:
            return False
        declared = any(other[0] == path[0] for other in self._fields_by_path(sheet))
        return isinstance(getattr(sheet, path[0]), dict) and not declared

    def _fields_by_path(self, sheet: Sheet) -> dict[Path, Field]:
        return self.game.remembered(
            ("by path", type(sheet)),
            lambda: {field.path: field for field in self._state.fields_of(sheet)},
        )


def _told(unknown: tuple[str, object] | None) -> str:
    return f'an unknown {unknown[0]}, "{unknown[1]}"' if unknown else ""


def _leaves(table: dict[str, Any], above: Path) -> Iterator[tuple[Path, object]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _leaves(value, (*above, key))
        else:
            yield (*above, key), tuple(value) if isinstance(value, list) else value
