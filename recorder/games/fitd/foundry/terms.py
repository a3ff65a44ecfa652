"""The Foundry systems of pool games, their names for things, and helpers that copy values."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from recorder.imports.foundry.actors import Actor
from recorder.imports.foundry.documents import Document, as_text
from recorder.imports.report import Work, clipped
from rules.core.fields import Edit
from rules.fitd.game import FitdGame
from rules.gamefiles.parts import LONGEST_LABEL


class System(NamedTuple):
    id: str
    title: str
    crew: str
    """The type of its crew's actor."""
    attributes: dict[str, tuple[str, ...]]
    uses: tuple[str, ...]
    """The subsystems that its sheets have boxes for."""

    @property
    def attribute_of(self) -> dict[str, str]:
        return {action: name for name, actions in self.attributes.items() for action in actions}


_RESOLVE = ("attune", "command", "consort", "sway")
SCUM = System(
    "scum-and-villainy",
    "Scum and Villainy",
    "ship",
    {
        "insight": ("doctor", "hack", "rig", "study"),
        "prowess": ("helm", "scramble", "scrap", "skulk"),
        "resolve": _RESOLVE,
    },
    ("ship", "gambits", "debt"),
)
BLADES = System(
    "blades-in-the-dark",
    "Blades in the Dark",
    "crew",
    {
        "insight": ("hunt", "study", "survey", "tinker"),
        "prowess": ("finesse", "prowl", "skirmish", "wreck"),
        "resolve": _RESOLVE,
    },
    ("rep", "cohorts"),
)
SYSTEMS = {system.id: system for system in (SCUM, BLADES)}
SHIP_SYSTEMS = ("hull", "engines", "comms", "weapons")

_OUR_NAMES = {"+ heavy": "Heavy Armor", "training personal exp": "Playbook Training"}
_TRACKS = ("insight", "prowess", "resolve", "playbook")


def suits(system: System, game: FitdGame) -> bool:
    """Whether the game has every field that this system's sheets fill in."""
    has_ratings = all(game.attribute_of(a) == its for a, its in system.attribute_of.items())
    has_the_ship = (
        (game.vehicle, game.region_field, game.quality) == ("ship", "system", "quality")
        and set(SHIP_SYSTEMS) <= set(game.ship_systems)
    ) or "ship" not in system.uses
    return has_ratings and has_the_ship and all(map(game.has, system.uses))


def plain_name(name: str) -> str:
    """A name that can be typed in a line, and that the rules know if they look for it."""
    name = " ".join(re.sub("[:;]", " ", name).split())
    if (track := name.lower().removeprefix("training ")) in _TRACKS:
        return f"{track.title()} Training"
    # A number in brackets would be read as the item's load.
    name = re.sub(r" \(([0-9])\)$", r" ×\1", _OUR_NAMES.get(name.lower(), name))
    return clipped(name, LONGEST_LABEL)


def upgrade_system(upgrade: Document, game: FitdGame) -> str:
    """The system that a ship's upgrade is a module of, by its class or its letter, as in "(E)"."""
    systems = {system: system for system in game.ship_systems} | {"auxiliary": "other"}
    by_letter = {kind[0]: system for kind, system in systems.items()}
    found = systems.get(upgrade.peek("class").lower()) or by_letter.get(upgrade.prefix.lower())
    return found if found and game.has("ship") else ""


def copied(document: Document, paths: dict[str, str]) -> Iterator[Edit]:
    """Edits that copy values. `paths` maps each of our fields to its path in Foundry."""
    return (Edit(field, text) for field, path in paths.items() if (text := document.text(path)))


def notes(actor: Document) -> Iterator[Edit]:
    if text := actor.text("description", is_html=True):
        yield Edit("notes", text)


def named(actor: Actor, field: str, item_type: str) -> Iterator[Edit]:
    """An edit that puts the names of all items of a type, such as two vices, in one field."""
    if items := actor.take(item_type):
        yield Edit(field, ", ".join(item.short_name for item in items))


def abilities(actor: Actor, item_type: str) -> Iterator[Edit]:
    for item in actor.take(item_type):
        name, text = ability_name(item), item.text("description", is_html=True)
        yield Edit("abilities", f"{name}: {text}" if text else name, "+=")


def ability_name(item: Document) -> str:
    return " ".join(item.short_name.split())


def acquaintances(actor: Actor) -> Iterator[tuple[str, str]]:
    """Each name on a sheet of Blades, with "friend", "rival" or "neutral"."""
    listed = actor.values.get("acquaintances")
    if isinstance(listed, list) and all(isinstance(one, dict) for one in listed):
        actor.report.spend(Work.VALUES, len(listed))
        actor.pass_over("acquaintances")
        for one in listed:
            if name := actor.report.public_text(actor.where, "a name", as_text(one.get("name"))):
                yield name, as_text(one.get("standing"))


def without_its_key(text: str) -> str:
    """Foundry stores some words as the keys of their translations, as in "BITD.Turf"."""
    return text.removeprefix("BITD.")
