"""The squad game, as the rest of crewlog sees it."""

from typing import Any

import msgspec

from rules.core.game import Game, game_data
from rules.squad import choosing, contacts, damage, kit, movebook, rolling, tracks, turning, weapons
from rules.squad.dues import dues
from rules.squad.state import blank_state
from rules.titles import TITLES

KINDS = (
    *choosing.KINDS,
    *contacts.KINDS,
    *damage.KINDS,
    *kit.KINDS,
    *movebook.KINDS,
    *rolling.KINDS,
    *tracks.KINDS,
    *turning.KINDS,
    *weapons.KINDS,
)


def rule_table() -> dict[str, Any]:
    from rules.squad.movefile import read_moves

    moves = read_moves(game_data("squad", "moves"), "moves.toml")
    by_id = {f"m1.{index}": move for index, move in enumerate(moves)}
    return game_data("squad", "house") | {"moves": msgspec.json.decode(msgspec.json.encode(by_id))}


GAME = Game("squad", TITLES["squad"], KINDS, blank_state, dues, rule_table)
