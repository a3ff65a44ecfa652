"""The ship's sheet, and the house rules that its upgrades change."""

import re
from collections.abc import Iterator

from recorder.games.fitd.foundry.limits import raised_limits
from recorder.games.fitd.foundry.terms import (
    SHIP_SYSTEMS,
    abilities,
    copied,
    named,
    notes,
    plain_name,
    upgrade_system,
)
from recorder.imports.foundry.actors import Actor
from recorder.imports.placing import Placer
from rules.core.base import CREW, HOUSE
from rules.core.fields import Edit
from rules.fitd.game import FitdGame
from rules.fitd.house import House
from rules.fitd.state import FitdState
from rules.names import key_of
from rules.wording import only_if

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
_BLANK_SYSTEM_MAX = 4


def place_ship(placer: Placer, actor: Actor) -> None:
    assert isinstance(placer.state, FitdState)
    game, house, stored = placer.state.game, placer.state.house, actor.text("ship_class")
    kind = next((item.short_name for item in actor.take("crew_type", most=1)), stored)
    kind = re.sub(r"\([^()]*\)$", "", kind).strip()
    ship = key_of(kind or placer.state.crew.ship)
    placer.change(actor.where, HOUSE, list(_system_limits(actor, house, ship)))
    placer.change(actor.where, CREW, [Edit("name", actor.name), *_sheet(actor, kind, game)])
    placer.change(actor.where, HOUSE, list(raised_limits(actor, placer.state)))
    _place_gambits(placer, actor, ship)


def _place_gambits(placer: Placer, actor: Actor, ship: str) -> None:
    """Foundry's new ship has 0 gambits a job, and its items' effects give the real number."""
    assert isinstance(placer.state, FitdState)
    house, gambits = placer.state.house_for(CREW), actor.number("gambits.refresh")
    usual = house.ships.get(ship, {}).get("gambits", house.gambits_without_ship)
    if not gambits or gambits == usual + house.extra_gambits:
        return
    if "gambits.refresh" not in actor.affected:
        placer.change(actor.where, CREW, [Edit("gambits_per_job", str(gambits))])
    else:  # Set a house rule instead, so that a Scoundrel's gambit is still added.
        rule = f"ship.{ship}.gambits" if ship in house.ships else "gambits_without_ship"
        placer.change(actor.where, HOUSE, [Edit(rule, str(gambits - house.extra_gambits))])


def _sheet(actor: Actor, kind: str, game: FitdGame) -> Iterator[Edit]:
    if kind:
        yield Edit("ship", kind)
    yield from named(actor, "reputation", "crew_reputation")
    yield from copied(actor, _FIELDS)
    yield from notes(actor)
    purses = [cred for path in ("coins", "vault") if (cred := actor.number(path)) is not None]
    if purses:
        yield Edit(game.money, str(sum(purses)))
    yield from abilities(actor, "crew_ability")
    for upgrade in actor.take("crew_upgrade"):
        name, system = plain_name(upgrade.short_name), upgrade_system(upgrade, game)
        field = {"": "upgrades", "other": "modules"}.get(system, f"modules.{system}")
        yield from only_if(name not in game.crew_type(kind).items, Edit(field, name, "+="))
    for contact in actor.take("friend"):
        if contact.peek("status") == "1":  # Neutral, as a new contact is.
            contact.pass_over("status")
        yield Edit("contacts", contact.short_name, "+=")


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
