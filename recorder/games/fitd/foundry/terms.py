"""The names in Foundry's `scum-and-villainy` system, and helpers that copy its values."""

from collections.abc import Iterator

from recorder.imports.foundry.actors import Actor
from recorder.imports.foundry.documents import Document
from rules.core.fields import Edit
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


def copied(document: Document, paths: dict[str, str]) -> Iterator[Edit]:
    """Edits that copy values. `paths` maps each of our fields to its path in Foundry."""
    return (Edit(field, text) for field, path in paths.items() if (text := document.text(path)))


def notes(actor: Actor) -> Iterator[Edit]:
    if text := actor.text("description", is_html=True):
        yield Edit("notes", text)


def named(actor: Actor, field: str, item_type: str) -> Iterator[Edit]:
    """An edit that puts the names of all items of a type, such as two vices, in one field."""
    if items := actor.take(item_type):
        yield Edit(field, ", ".join(item.short_name for item in items))


def abilities(actor: Actor, item_type: str) -> Iterator[Edit]:
    for item in actor.take(item_type):
        text = item.text("description", is_html=True)
        yield Edit("abilities", f"{item.short_name}: {text}" if text else item.short_name, "+=")


def suits(game: Game) -> bool:
    """Whether the game has every field that these actors fill in."""
    assert isinstance(game, FitdGame)
    is_alike = (game.money, game.vehicle, game.region_field) == ("cred", "ship", "system")
    has_ratings = all(game.attribute_of(action) == ATTRIBUTE_OF[action] for action in ACTIONS)
    has_a_ship = set(SHIP_SYSTEMS) <= set(game.ship_systems) and game.quality == "quality"
    return is_alike and has_ratings and has_a_ship and game.has("gambits") and game.has("debt")
