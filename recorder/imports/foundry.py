"""Actors of Foundry VTT's `scum-and-villainy` system: characters, a ship, the universe."""

import re
from collections.abc import Iterator

from recorder.imports.actors import Document
from recorder.imports.placing import Placer
from rules.core.base import CREW, HOUSE
from rules.core.fields import Edit
from rules.core.sheets import AddCharacter, SetFields
from rules.errors import Refusal
from rules.names import comparable, key_of
from rules.sv.character import LOADS
from rules.sv.house import House
from rules.sv.importing import ImportFaction, ImportSector
from rules.sv.state import SvState
from rules.sv.terms import ATTRIBUTES, SHIP_SYSTEMS

_CHARACTER_FIELDS = {
    "alias": "alias",
    "look": "look",
    "stress": "stress",
    "healing": "healing-clock",
    "xp.playbook": "experience",
    "cred": "coins",
    "stash": "coins_stashed",
    **{f"xp.{attribute}": f"attributes.{attribute}.exp" for attribute in ATTRIBUTES},
}
_HARM = {"light": 1, "medium": 2, "heavy": 3, "deadly": 4}
_SHIP_FIELDS = {
    "quality": "systems.crew",
    **{system: f"systems.{system}" for system in SHIP_SYSTEMS},
    **{f"damage.{system}": f"systems.{system}.damage" for system in SHIP_SYSTEMS},
    "upkeep_skipped": "systems.upkeep.damage",
    "gambits": "gambits",
    "gambits_per_job": "gambits.refresh",
    "debt": "debt",
    "xp": "crew_experience",
}
_RIVAL = 2
_NEUTRAL_STATUS = 4


def place_actors(placer: Placer, actors: list[tuple[str, Document]]) -> ImportSector:
    """Each actor comes with the name of its file."""
    state = placer.state
    if not isinstance(state, SvState):
        raise Refusal(
            "Foundry actors are for Scum and Villainy.", "Import a roster in CSV or TOML."
        )
    factions = []
    for file, actor in actors:
        where = f"{file}, {actor.name}"
        if actor.type == "character":
            edits = tuple(_character(placer, where, actor, state.house))
            placer.add(where, AddCharacter(actor.name, edits))
        elif actor.type == "ship":
            placer.change(where, SetFields(CREW, tuple(_ship(placer, where, actor))))
        elif actor.type == "universe":
            factions += list(_universe(placer, file, actor, state))
        else:
            placer.leave_out(where, f'an actor of type "{actor.type}" has no sheet here.')
    return ImportSector(tuple(placer.changes), tuple(placer.characters), tuple(factions))


def _copied(actor: Document, paths: dict[str, str]) -> Iterator[Edit]:
    return (Edit(field, text) for field, path in paths.items() if (text := actor.scalar(path)))


def _ability(item: Document) -> Edit:
    text = item.prose("description")
    return Edit("abilities", f"{item.short_name}: {text}" if text else item.short_name, "+=")


def _leave_item(placer: Placer, where: str, item: Document) -> None:
    placer.leave_out(where, f'"{item.name}" is of type {item.type}, which has no box here.')


def _character(placer: Placer, where: str, actor: Document, house: House) -> Iterator[Edit]:
    playbook = next((item.short_name for item in actor.items() if item.type == "class"), "")
    if playbook:
        yield Edit("playbook", playbook)
    # A playbook's own dots may be stored only as an effect of its item.
    starting = house.playbooks.get(key_of(playbook), {})
    for attribute, actions in ATTRIBUTES.items():
        for action in actions:
            path = f"attributes.{attribute}.skills.{action}"
            rating = actor.number(path)
            if actor.scalar(path) and (rating is None or rating > starting.get(action, 0)):
                yield Edit(action, actor.scalar(path))
    yield from _copied(actor, _CHARACTER_FIELDS)
    yield from _burdens(actor, house)
    if notes := actor.prose("description"):
        yield Edit("notes", notes)
    if load := _load(actor, house):
        yield Edit("load", load)
    for item in actor.items():
        if item.type == "ability":
            yield _ability(item)
        elif item.type in ("heritage", "background", "vice"):
            yield Edit(item.type, item.short_name)
        elif item.type == "item":
            size = item.number("load")
            yield Edit("items", f"{item.short_name} ({1 if size is None else min(size, 9)})", "+=")
        elif item.type == "friend":
            yield Edit(
                "rivals" if item.number("status") == _RIVAL else "friends", item.short_name, "+="
            )
        elif item.type != "class":
            _leave_item(placer, where, item)


def _burdens(actor: Document, house: House) -> Iterator[Edit]:
    marked = actor.at("trauma.list")
    marked = (
        [key for key, ticked in marked.items() if ticked] if isinstance(marked, dict) else marked
    )
    traumas = (
        [t for t in marked if isinstance(t, str) and not t.isdigit()]
        if isinstance(marked, list)
        else []
    )
    for trauma in traumas:
        yield Edit("traumas", re.sub(r"(?i)^\w+\.trauma|[\ud800-\udfff]", "", trauma), "+=")
    if len(traumas) >= house.trauma_max:
        yield Edit("retired", "yes")
    for name, level in _HARM.items():
        slots = (actor.scalar(f"harm.{name}.{slot}") for slot in ("one", "two"))
        yield from (Edit(f"harm.{level}", text, "+=") for text in slots if text)
    # A ticked box is armor that has been used on this job.
    armor, heavy, special = (
        bool(actor.number(f"armor-uses.{kind}")) for kind in ("armor", "heavy", "special")
    )
    if heavy:
        yield Edit("heavy_armor", "1")
    if armor or heavy:
        yield Edit("armor_left", str(int(not armor)))
    if special:
        yield from (Edit("special_armor", "1"), Edit("special_armor_left", "0"))


def _load(actor: Document, house: House) -> str:
    """By its name, perhaps within a translation key; or by how many items it holds."""
    planned, size = actor.scalar("loadout.planned"), actor.number("loadout.planned")
    if size is None:
        return next((load for load in LOADS if load in planned.lower()), planned)
    return next((load for load in LOADS if size <= house.load[load]), "heavy") if size else ""


def _ship(placer: Placer, where: str, actor: Document) -> Iterator[Edit]:
    yield Edit("name", actor.name)
    for item in actor.items():
        if item.type == "crew_type":
            yield Edit("ship", re.sub(r"\s*\([^()]*\)$", "", item.short_name))
        elif item.type == "crew_reputation":
            yield Edit("reputation", item.short_name)
        elif item.type == "crew_ability":
            yield _ability(item)
        elif item.type in ("crew_upgrade", "friend"):
            yield Edit("contacts" if item.type == "friend" else "upgrades", item.short_name, "+=")
        else:
            _leave_item(placer, where, item)
    yield from _copied(actor, _SHIP_FIELDS)
    yield Edit("cred", str((actor.number("coins") or 0) + (actor.number("vault") or 0)))
    if actor.number("systems.crew.damage"):
        placer.leave_out(where, "damage to the crew's quality has no box here.")


def _universe(
    placer: Placer, file: str, actor: Document, state: SvState
) -> Iterator[ImportFaction]:
    for item in actor.items():
        where = f"{file}, {item.name}"
        if item.type == "star_system":
            system = re.sub(r"(?i)\s+system$", "", item.short_name)
            if comparable(system) not in map(comparable, state.house.systems):
                placer.change(where, SetFields(HOUSE, (Edit("systems", system, "+="),)))
            tracks = {f"heat.{system}": "heat", f"wanted.{system}": "wanted"}
            placer.change(where, SetFields(CREW, tuple(_copied(item, tracks))))
        elif item.type == "faction":
            status = (item.number("status") or _NEUTRAL_STATUS) - _NEUTRAL_STATUS
            edits = (*_copied(item, {"tier": "tier"}), Edit("status", str(status)))
            size, ticks = item.number("goal_clock.max") or 0, item.number("goal_clock") or 0
            faction = ImportFaction(item.short_name, edits, goal_size=size, goal_ticks=ticks)
            if placed := placer.fitted(where, faction):
                yield placed
        else:
            _leave_item(placer, file, item)
