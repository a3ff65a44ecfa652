"""The squad game, as the rest of crewlog sees it."""

from typing import Any

import msgspec

from rules.core.game import Game, game_data
from rules.games import TITLES
from rules.squad import choosing, damage, movebook
from rules.squad.dues import dues
from rules.squad.state import blank_state

MODULES = (choosing, damage, movebook)
"""Between them these import every module that defines a stored kind."""


def rule_table() -> dict[str, Any]:
    from rules.squad.movefile import read_moves

    moves = read_moves(game_data("squad", "moves"), "moves.toml")
    by_id = {f"m1.{index}": move for index, move in enumerate(moves)}
    return game_data("squad", "house") | {"moves": msgspec.json.decode(msgspec.json.encode(by_id))}


GAME = Game("squad", TITLES["squad"], blank_state, dues, rule_table)
