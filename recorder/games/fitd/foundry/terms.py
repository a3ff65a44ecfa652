"""The names under which that system's actors keep their numbers."""

from rules.core.game import Game
from rules.fitd.game import FitdGame

ATTRIBUTES = {
    "insight": ("doctor", "hack", "rig", "study"),
    "prowess": ("helm", "scramble", "scrap", "skulk"),
    "resolve": ("attune", "command", "consort", "sway"),
}
ATTRIBUTE_OF = {action: name for name, actions in ATTRIBUTES.items() for action in actions}
ACTIONS = tuple(ATTRIBUTE_OF)
SHIP_SYSTEMS = ("hull", "engines", "comms", "weapons")


def suits(game: Game) -> bool:
    """Whether it has every field that such actors fill in."""
    assert isinstance(game, FitdGame)
    is_alike = (game.money, game.vehicle, game.place_field) == ("cred", "ship", "system")
    has_ratings = all(game.attribute_of(action) == ATTRIBUTE_OF[action] for action in ACTIONS)
    has_a_ship = set(SHIP_SYSTEMS) <= set(game.ship_systems) and game.quality == "quality"
    return is_alike and has_ratings and has_a_ship and game.has("gambits") and game.has("debt")
