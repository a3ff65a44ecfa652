"""The ship's sheet, and the house rules that its upgrades change."""

import re
from collections.abc import Iterator

from recorder.games.fitd.foundry.limits import raised_limits
from recorder.games.fitd.foundry.terms import SHIP_SYSTEMS, abilities, copied, named, notes
from recorder.imports.foundry.actors import Actor
from recorder.imports.foundry.documents import Document
from recorder.imports.placing import Placer
from rules.core.base import CREW, HOUSE
from rules.core.fields import Edit
from rules.fitd.house import House
from rules.names import key_of

_FIELDS = {
    "look": "look",
    "quality": "systems.crew",
    **{system: f"systems.{system}" for system in SHIP_SYSTEMS},
    **{f"damage.{system}": f"systems.{system}.damage" for system in SHIP_SYSTEMS},
    "upkeep_skipped": "systems.upkeep.damage",
    "gambits": "gambits",
    "debt": "debt",
    "xp": "crew_experience",
}
# An upgrade's class names its system. So does the letter before its name, as in "(E) Skip Coil".
_MODULE_FIELDS = {system: f"modules.{system}" for system in SHIP_SYSTEMS} | {"auxiliary": "modules"}
_MODULE_FIELDS |= {kind[0]: field for kind, field in _MODULE_FIELDS.items()}
_BLANK_SYSTEM_MAX = 4


def place_ship(placer: Placer, actor: Actor) -> None:
    house, stored = placer.state.house, actor.text("ship_class")
    kind = next((item.short_name for item in actor.take("crew_type", most=1)), stored)
    kind = re.sub(r"\([^()]*\)$", "", kind).strip()
    ship = key_of(kind or placer.state.crew.ship)
    rules = [*raised_limits(actor, house), *_system_limits(actor, house, ship)]
    edits = [Edit("name", actor.name), *_sheet(actor, kind)]
    # Foundry's new ship has 0 gambits a job, and its items' effects give the real number.
    gambits = actor.number("gambits.refresh")
    if gambits and gambits != house.ships.get(ship, {}).get("gambits", house.gambits_without_ship):
        if "gambits.refresh" not in actor.affected:
            edits.append(Edit("gambits_per_job", str(gambits)))
        else:  # Set a house rule instead, so that a Scoundrel's gambit is still added.
            rule = f"ship.{ship}.gambits" if ship in house.ships else "gambits_without_ship"
            rules.append(Edit(rule, str(gambits)))
    placer.change(actor.where, HOUSE, rules)
    placer.change(actor.where, CREW, edits)


def _sheet(actor: Actor, kind: str) -> Iterator[Edit]:
    if kind:
        yield Edit("ship", kind)
    yield from named(actor, "reputation", "crew_reputation")
    yield from copied(actor, _FIELDS)
    yield from notes(actor)
    purses = [cred for path in ("coins", "vault") if (cred := actor.number(path)) is not None]
    if purses:
        yield Edit("cred", str(sum(purses)))
    yield from abilities(actor, "crew_ability")
    for upgrade in actor.take("crew_upgrade"):
        yield Edit(_upgrade_field(upgrade), upgrade.short_name, "+=")
    for contact in actor.take("friend"):
        if contact.peek("status") == "1":  # Neutral, as a new contact is.
            contact.pass_over("status")
        yield Edit("contacts", contact.short_name, "+=")


def _upgrade_field(upgrade: Document) -> str:
    by_class, by_letter = upgrade.peek("class").lower(), upgrade.prefix.lower()
    return _MODULE_FIELDS.get(by_class) or _MODULE_FIELDS.get(by_letter, "upgrades")


def _system_limits(actor: Actor, house: House, ship: str) -> Iterator[Edit]:
    """Edits for the limits on a ship's systems.

    A ship that the house rules do not know keeps the usual limits, and its own are reported.
    """
    if ship not in house.ships:
        return
    for system in SHIP_SYSTEMS:
        path = f"systems.{system}.max"
        most = actor.number(path)
        is_given = most != _BLANK_SYSTEM_MAX or path in actor.affected
        if most and is_given and most != house.ships[ship].get(f"{system}_max"):
            yield Edit(f"ship.{ship}.{system}_max", str(most))
