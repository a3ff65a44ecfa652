"""A few words on each of the game's terms, for Tab, `?` and the printouts."""

from functools import cache
from typing import Any

from rules.core.game import game_data


@cache
def glossary() -> dict[str, Any]:
    return game_data("sv", "glossary")
