"""Turning a move's effects into events, once it is known whom they fall on."""

from collections.abc import Iterator

from msgspec import Struct

from rules.amounts import Amount
from rules.core.base import Id
from rules.squad.contacts import ContactChanged
from rules.squad.kit import GearLost, WeaponFailed
from rules.squad.moves import Deed, Effect, Move
from rules.squad.state import SquadRuling, SquadState
from rules.squad.tracks import TrackChanged
from rules.squad.weapons import Trouble

Consequence = TrackChanged | WeaponFailed | GearLost | ContactChanged

TROUBLES: dict[Deed, Trouble] = {
    "jam": "jammed",
    "empty": "out of ammo",
    "must-reload": "must reload",
}


class Aim(Struct, frozen=True):
    """Who and what a result or a pick can fall on."""

    roller: Id
    target: Id | None = None
    ally: Id | None = None
    enemy: Id | None = None
    contact: Id | None = None
    weapon: str = ""
    item: str = ""
    sessions: int = 1


def aim_of_roll(
    state: SquadState, move: Move, roller: Id, target: Id | None, contact: Id | None, weapon: str
) -> Aim:
    """A target who is a player character is an ally; any other is an enemy."""
    hostile = target is not None and state.character(target).npc
    return Aim(
        roller,
        target or (roller if move.target == "roller by default" else None),
        ally=None if hostile else target,
        enemy=target if hostile else None,
        contact=contact,
        weapon=weapon,
    )


def subjects(state: SquadState, effect: Effect, aim: Aim) -> list[Id]:
    if effect.who == "squad":
        return [who for who in state.cast() if who != aim.roller]
    subject: Id | None = getattr(aim, effect.who)
    return [subject] if subject else []


def consequences(ruling: SquadRuling, effect: Effect, aim: Aim) -> Iterator[Consequence]:
    """An effect with nobody or nothing to fall on is only recorded."""
    match effect.do:
        case "wounds" | "forward" | "bitcreds" as track:
            whom = subjects(ruling.state, effect, aim)
            if not whom and effect.who != "squad":
                ruling.remark(f"No {effect.who} was named, so that is only recorded.")
            yield from (TrackChanged(who, track, Amount(effect.amount)) for who in whom)
        case "jam" | "empty" | "must-reload":
            yield WeaponFailed(aim.roller, TROUBLES[effect.do], aim.weapon)
        case "lose-gear" if aim.item:
            yield GearLost(aim.roller, aim.item)
        case "lose-gear":
            ruling.remark("No item was named: `also item NAME` takes one off the sheet.")
        case _ if aim.contact is None:
            ruling.remark("No contact was named on the roll, so that is only recorded.")
        case "contact-owed":
            yield ContactChanged(aim.roller, aim.contact, favours=1)
        case "contact-away":
            yield ContactChanged(aim.roller, aim.contact, "away", aim.sessions)
        case "contact-lost":
            yield ContactChanged(aim.roller, aim.contact, "lost")
