"""A game's definition, as earlier releases stored it.

They stored none for Scum and Villainy and the squad game. `fitd.json` and `pbta.json` are what
those campaigns play, so nothing in them but the layout of the sheets may ever change.
"""

import os
from typing import Any

import msgspec

FIRST_GAMES = {"sv": "fitd", "squad": "pbta"}
"""The games whose definitions were not stored, with their engines."""

_OF_THE_SQUADS_TEMPLATES = ("roster", "tell_effects")


def first_game(engine: str) -> dict[str, Any]:
    path = os.path.join(os.path.dirname(__file__), f"{engine}.json")  # noqa: PTH118, PTH120
    with open(path, "rb") as file:  # noqa: PTH123 - A line of play does not import pathlib for this.
        game: dict[str, Any] = msgspec.json.decode(file.read())
    return game


def present_definition(engine: str, stored: dict[str, Any] | None) -> dict[str, Any]:
    if stored is None:
        return first_game(engine)
    definition = dict(stored)
    if isinstance(arrangement := definition.pop("arrangement", None), dict):
        definition["order"] = arrangement.get("answers", [])
        if definition.get("group") == "squad":
            definition["mate"] = "squadmate"
        if definition.get("key") == "squad":
            definition["wording"] = "squad"
    if definition.pop("layout", ""):  # Such a game was printed with the first game's templates.
        first = first_game(engine)
        definition |= {key: first[key] for key in _OF_THE_SQUADS_TEMPLATES if key in first}
        definition |= {key: first[key] for key in ("character", "crew") if key in first}
    return definition
