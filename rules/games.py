"""Finding a game's rules. Only the game in use is imported."""

from collections.abc import Callable

from rules import names
from rules.core.game import Game
from rules.titles import TITLES


def _sv() -> Game:
    from rules.sv.game import GAME

    return GAME


def _squad() -> Game:
    from rules.squad.game import GAME

    return GAME


_GAMES: dict[str, Callable[[], Game]] = {"sv": _sv, "squad": _squad}


def game_named(typed: str) -> Game:
    """By its key or its title, or the start of either."""
    named = [*((key, key) for key in TITLES), *((title, key) for key, title in TITLES.items())]
    return _GAMES[names.find(typed, named, "game")]()
