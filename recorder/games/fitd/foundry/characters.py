"""A player character's sheet."""

import re
from collections.abc import Iterator

from recorder.games.fitd.foundry.limits import own_limits
from recorder.games.fitd.foundry.terms import (
    System,
    abilities,
    ability_name,
    acquaintances,
    copied,
    named,
    notes,
    plain_name,
)
from recorder.imports.foundry.actors import Actor
from recorder.imports.foundry.documents import Document, as_text
from recorder.imports.report import Work
from rules.core.fields import Edit
from rules.fitd.abilities import Ability, as_listed
from rules.fitd.character import LOADS
from rules.fitd.house import House
from rules.fitd.state import FitdState
from rules.gamefiles.parts import LONGEST_LABEL
from rules.names import comparable, key_of

_FIELDS = {
    "alias": "alias",
    "look": "look",
    "vice_source": "vice-purveyor",
    "stress": "stress",
    "xp.playbook": "experience",
    "stash": "coins_stashed",
    **{f"xp.{name}": f"attributes.{name}.exp" for name in ("insight", "prowess", "resolve")},
}
_HARM = {"light": 1, "medium": 2, "heavy": 3, "deadly": 4}
_RIVAL = 2


def character_edits(actor: Actor, state: FitdState, system: System) -> Iterator[Edit]:
    """The abilities and the limits come first, since they decide how much stress there can be."""
    game, sheet = state.game, state.new_character()
    stored = actor.text("character_class") or actor.text("playbook")
    sheet.playbook = next((item.short_name for item in actor.take("class", most=1)), stored)
    held = (Ability(ability_name(item)) for item in actor.take("ability"))
    sheet.abilities = [as_listed(game, sheet, ability) for ability in held]
    yield from _playbook_and_actions(actor, sheet.playbook, state.house, system)
    yield from abilities(actor, "ability")
    yield from own_limits(actor, state, sheet)
    yield from copied(actor, _FIELDS | {game.money: "coins"})
    if ticks := max(actor.number(path) or 0 for path in ("healing-clock", "healing_clock")):
        yield Edit("healing", str(ticks))
    yield from notes(actor)
    yield from _traumas(actor, state.house_of(sheet))
    yield from _harm_and_armor(actor)
    if load := _load(actor, state.house):
        yield Edit("load", load)
    yield from _origins(actor)
    brought = set(map(comparable, game.playbook(sheet.playbook).items))
    for item in actor.take("item"):
        name, size = _item_name(item), _weight(item)
        yield from () if comparable(name) in brought else [Edit("items", f"{name} ({size})", "+=")]
    yield from _people(actor)


def _origins(actor: Actor) -> Iterator[Edit]:
    """Each of these is an item on the sheet, or a text, or an item with a text for its details."""
    for field in ("heritage", "background", "vice"):
        items = (edit.text for edit in named(actor, field, field))
        parts = dict.fromkeys([*items, actor.text(field), actor.text(f"{field}-details")])
        if text := ": ".join(filter(None, parts)):
            yield Edit(field, text)


def _people(actor: Actor) -> Iterator[Edit]:
    for friend in actor.take("friend"):
        side = "rivals" if friend.number("status") == _RIVAL else "friends"
        yield Edit(side, friend.short_name, "+=")
    people = list(acquaintances(actor))
    yield from (Edit(f"{tie}s", name, "+=") for name, tie in people if tie in ("friend", "rival"))
    if others := [name for name, tie in people if tie not in ("friend", "rival")]:
        actor.report.leave_out(actor.where, f"neither friend nor rival: {', '.join(others)}.")


def carried_items(actor: Actor) -> tuple[str, ...]:
    """Foundry counts every item on a sheet as carried, unless it is marked as not equipped."""
    items = [item for item in actor.take("item") if item.number("equipped") != 0]
    for path in ("loadout.current", "loadout"):
        if actor.peek(path) == str(sum(map(_weight, items))):
            actor.pass_over(path)
    return tuple(map(_item_name, items))


def _item_name(item: Document) -> str:
    """The name that loading the system gives it. A long one stays whole."""
    name = item.short_name
    return plain_name(name) if len(name) <= LONGEST_LABEL else name


def _weight(item: Document) -> int:
    """An item's load. One that our sheet cannot hold is left unread, and so gets reported."""
    if re.fullmatch(r"[0-9]", item.peek("load")):
        return item.number("load") or 0
    return 1


def _playbook_and_actions(
    actor: Actor, playbook: str, house: House, system: System
) -> Iterator[Edit]:
    if playbook:
        yield Edit("playbook", playbook)
    starting = house.playbooks.get(key_of(playbook), {})
    for action, attribute in system.attribute_of.items():
        rating = actor.text(f"attributes.{attribute}.skills.{action}")
        if rating == "0" and (dots := starting.get(action)):
            actor.report.leave_out(actor.where, f"{action} is 0, and gets the playbook's {dots}.")
        elif rating not in ("", "0"):
            yield Edit(action, rating)


def _traumas(actor: Actor, house: House) -> Iterator[Edit]:
    """Read the traumas, which Foundry stores as a list of names or a table of ticked boxes."""
    listed = actor.values.get("trauma.list")
    marked = []
    if isinstance(listed, list):
        actor.report.spend(Work.VALUES, len(listed))
        marked = [name for name in map(as_text, listed) if name and not name.isdigit()]
        actor.pass_over("trauma.list")
    for path, ticked in list(actor.unread()):
        if path.startswith("trauma.list.") and as_text(ticked) not in ("", "0", "false"):
            key = path.removeprefix("trauma.list.")
            marked.append(as_text(ticked) if key.isdigit() else key)
            actor.pass_over(path)
    for trauma in marked:
        name = actor.report.public_text(actor.where, "a trauma", trauma)
        yield Edit("traumas", re.sub(r"(?i)^\w+\.trauma", "", name), "+=")
    if actor.peek("trauma") == str(len(marked)):
        actor.pass_over("trauma")
    own_limit = actor.number("trauma.max") or 0
    if len(marked) >= max(house.trauma_max, own_limit):
        yield Edit("retired", "yes")


def _harm_and_armor(actor: Actor) -> Iterator[Edit]:
    for name, level in _HARM.items():
        slots = (actor.text(f"harm.{name}.{slot}") for slot in ("one", "two"))
        yield from (Edit(f"harm.{level}", text, "+=") for text in slots if text)
    # A ticked box is armor that has been used on this job.
    armor, heavy, special = (
        bool(actor.number(f"armor-uses.{kind}")) for kind in ("armor", "heavy", "special")
    )
    if heavy:
        yield Edit("heavy_armor", "1")
    if armor or heavy:
        yield Edit("armor_left", "0" if armor else "1")
    if special:
        yield from (Edit("special_armor", "1"), Edit("special_armor_left", "0"))


def _load(actor: Actor, house: House) -> str:
    """The chosen load. Foundry stores a number of items, or a name or its translation key."""
    size = actor.number("loadout.planned")
    if size is None:
        planned = actor.text("loadout.planned") or actor.text("selected_load_level")
        return next((load for load in LOADS if load in planned.lower()), planned)
    return next((load for load in LOADS if size <= house.load[load]), "heavy") if size else ""
