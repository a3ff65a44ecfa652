"""The checks that a line from a player's seat is about their own character.

Each is given the players' state, so that no refusal can depend on a secret.
"""

from typing import Any, NoReturn

from msgspec.structs import replace

from rules.amounts import Amount
from rules.core.base import Id, Intent
from rules.core.state import AnyState
from rules.core.tracks import ChangeTrack
from rules.errors import Forbidden, Refusal


def deny(why: str) -> NoReturn:
    raise Forbidden(why, "Ask the GM.")


def check_own(who: Id, *owners: Id | None) -> None:
    if any(owner not in (who, None) for owner in owners):
        deny("A seat acts only for its own character.")


def anyones(intent: Intent, who: Id, known: AnyState) -> Intent:
    return intent


def own(intent: Any, who: Id, known: AnyState) -> Intent:
    check_own(who, intent.who)
    check_pays_alone(intent, known)
    checked: Intent = intent
    return checked


def own_number(intent: Any, who: Id, known: AnyState) -> Intent:
    """Check a player's change to their own number.

    It becomes a step within the value that they see, so any secret part is kept.
    """
    check_own(who, intent.who)
    sheet, track = known.character(who), None
    if hasattr(intent, "track"):
        held, track = sheet.number(intent.track), known.own_fields(who).track(intent.track)
    else:
        held = getattr(sheet, getattr(intent, "purse", "stress"))
    step = intent.amount.value - held * intent.amount.sets
    # The rules refuse to overspend, but they let any other number stop at its lowest.
    is_money = hasattr(intent, "purse") or (track is not None and track.kind == "money")
    if step < 0 and not is_money and not (step := max(step, (track.low if track else 0) - held)):
        raise Refusal("There is none left to take off.")
    if intent.amount.sets or step != intent.amount.value:
        intent = replace(intent, amount=Amount(step))
    checked: Intent = intent
    return checked


def own_track(intent: ChangeTrack, who: Id, known: AnyState) -> Intent:
    """Check a player's change to a track. It answers a hit only if it marks all of the damage."""
    hits = getattr(known, "hits", ())
    if any(hit.line_id == intent.roll and hit.damage != intent.amount.value for hit in hits):
        intent = replace(intent, roll=None)
    is_counted = known.own_fields(who).track(intent.track)
    return own_number(intent, who, known) if is_counted else own(intent, who, known)


def check_pays_alone(costly: object, known: AnyState) -> None:
    if getattr(costly, "rep_pays", False):
        deny("Only the GM can spend the crew's rep.")
    if getattr(costly, "crew_pays", False):
        check_may_spend(known)


def check_may_spend(known: AnyState) -> None:
    if not known.house.seats_spend:
        deny(known.game.say("Only the GM can spend the crew's {money}."))
