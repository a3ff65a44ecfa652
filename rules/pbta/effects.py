"""Turning a move's effects into events, once it is known whom they fall on."""

from collections.abc import Iterator

from msgspec import Struct

from rules.amounts import Amount
from rules.core.base import CREW, Id
from rules.core.tracks import TrackChanged, track_changed
from rules.dice import RollOutcome
from rules.pbta.contacts import ContactChanged
from rules.pbta.kit import GearLost, WeaponFailed
from rules.pbta.modifiers import ConditionChanged, HoldChanged, OngoingChanged
from rules.pbta.moves import Deed, Effect, Move
from rules.pbta.state import PbtaRuling, PbtaState
from rules.pbta.weapons import Trouble

Consequence = (
    TrackChanged
    | HoldChanged
    | OngoingChanged
    | ConditionChanged
    | WeaponFailed
    | GearLost
    | ContactChanged
)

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
    state: PbtaState,
    move: Move | None,
    roller: Id,
    target: Id | None,
    contact: Id | None,
    weapon: str,
) -> Aim:
    """A target who is a player character is an ally; any other is an enemy."""
    hostile = target is not None and state.character(target).npc
    return Aim(
        roller,
        target or (roller if move and move.target == "roller by default" else None),
        ally=None if hostile else target,
        enemy=target if hostile else None,
        contact=contact,
        weapon=weapon,
    )


def subjects(state: PbtaState, effect: Effect, aim: Aim) -> list[Id]:
    if effect.who == "squad":
        return [who for who in state.cast() if who != aim.roller]
    subject: Id | None = getattr(aim, effect.who)
    return [subject] if subject else []


def result_of(
    ruling: PbtaRuling, key: Id | None, outcome: RollOutcome, aim: Aim
) -> Iterator[Consequence]:
    """All that follows at once from a roll of this move, or of a bare stat."""
    state = ruling.state
    if key:
        result = state.move(key).result(outcome)
        for effect in result.effects:
            yield from consequences(ruling, effect, aim)
        if result.hold:
            yield HoldChanged(aim.roller, Amount(result.hold), key)
    is_a_miss = outcome == "failure" and (not key or state.move(key).on_failure)
    if is_a_miss and not state.character(aim.roller).npc:
        for effect in state.game.on_failure:
            yield from consequences(ruling, effect, aim)


def _on_a_sheet(state: PbtaState, effect: Effect, who: Id) -> Iterator[Consequence]:
    """The effect's events for one sheet.

    A track or a condition that the game has dropped is skipped, since a move loaded separately may
    still name it.
    """
    amount = Amount(effect.amount)
    if effect.do == "hold":
        yield HoldChanged(who, amount)
    elif effect.do == "ongoing":
        yield OngoingChanged(who, amount)
    elif effect.do == "condition" and effect.condition in state.game.conditions:
        yield ConditionChanged(who, effect.condition)
    elif effect.do == "clear" and effect.condition in state.character(who).conditions:
        yield ConditionChanged(who, effect.condition, marked=False)
    elif effect.marks in state.game.track_names():
        yield track_changed(state, who, effect.marks, amount)


def consequences(ruling: PbtaRuling, effect: Effect, aim: Aim) -> Iterator[Consequence]:
    """An effect with nobody or nothing to fall on is only recorded."""
    match effect.do:
        case "mark" if effect.track and ruling.state.game.crew.track(effect.track):
            yield track_changed(ruling.state, CREW, effect.track, Amount(effect.amount))
        case (
            "mark" | "wounds" | "forward" | "bitcreds" | "hold" | "ongoing" | "condition" | "clear"
        ):
            whom = subjects(ruling.state, effect, aim)
            if not whom and effect.who != "squad":
                ruling.remark(f"No {effect.who} was named, so that is only recorded.")
            yield from (change for who in whom for change in _on_a_sheet(ruling.state, effect, who))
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
