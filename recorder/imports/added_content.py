"""A game's file, with the content that was added to the campaign since."""

import tomllib
from collections.abc import Iterable
from typing import Any

import tomli_w

from rules.names import key_of

_OF_ABILITIES = ("abilities", "offers", "claims", "prison_claims")
_BY_NAME = ("playbooks", "crews", "any_crew", "choices")
"""The tables to which content adds entries. It replaces any other key."""


def with_added(text: str, additions: Iterable[str]) -> str:
    document = {key.lower(): value for key, value in tomllib.loads(text).items()}
    for addition in map(tomllib.loads, additions):
        for key, value in addition.items():
            document[key] = _named(document.get(key)) | _named(value) if key in _BY_NAME else value
    return tomli_w.dumps(_in_full(document))


def _in_full(table: dict[str, Any], is_of_abilities: bool = False) -> dict[str, Any]:
    """Give each ability a table, since the writer would put those that are bare texts first."""
    if is_of_abilities:
        return {name: {"text": one} if isinstance(one, str) else one for name, one in table.items()}
    return {
        key: _in_full(value, key in _OF_ABILITIES) if isinstance(value, dict) else value
        for key, value in table.items()
    }


def _named(things: Any) -> dict[str, Any]:
    """Named things as a table. A file may also list them, by bare names or as tables."""
    if isinstance(things, dict):
        return {name if "_" in name else key_of(name): one for name, one in things.items()}
    listed = things if isinstance(things, list) else [things] if things else []
    tables = (one if isinstance(one, dict) else {"name": one} for one in listed)
    lowered = [{key.lower(): value for key, value in table.items()} for table in tables]
    return {key_of(table.pop("name")): table for table in lowered}
