"""The games that crewlog plays. Only the one in use is imported."""

from importlib import import_module

from rules import names
from rules.core.game import Game

TITLES = {"sv": "Scum and Villainy", "squad": "the squad game"}


def game_named(typed: str) -> Game:
    key = names.find(
        typed, [*((k, k) for k in TITLES), *((t, k) for k, t in TITLES.items())], "game"
    )
    game: Game = import_module(f"rules.{key}.game").GAME
    return game
