"""Each intent of the squad game as a line. See `recorder.cli.spelling`."""

from recorder.cli.spelling import Spelled, Speller, spelled
from rules.amounts import Amount
from rules.core.base import Intent
from rules.squad.choosing import Choose, Rule
from rules.squad.contacts import AddContact, ChangeContact
from rules.squad.damage import RollDamage
from rules.squad.kit import FailWeapon, Reload
from rules.squad.rolling import RollMove
from rules.squad.state import SquadState
from rules.squad.tracks import ChangeTrack
from rules.squad.weapons import Arm


def spell(speller: Speller[SquadState], intent: Intent) -> Spelled | None:
    name, moves = speller.name, speller.state.house.moves
    match intent:
        case RollMove(who, move, stat, modifier, target, contact, weapon):
            rolled = moves[move].short if move in moves else stat
            words = name(who), rolled, _signed(modifier)
            return spelled(
                "roll", *words, target=name(target), contact=name(contact), weapon=weapon
            )
        case Choose(who, picks, target, sessions, weapon, item):
            return spelled(
                "choose",
                name(who),
                *(f"{p.number}={name(p.aimed_at)}" if p.aimed_at else str(p.number) for p in picks),
                target=name(target),
                sessions="" if sessions == 1 else str(sessions),
                weapon=weapon,
                item=item,
            )
        case Rule(who, text):
            return spelled("choose", name(who), text or "none")
        case RollDamage(who, weapon, expression, modifier, target):
            words = name(who), weapon or expression, _signed(modifier)
            return spelled("damage", *words, target=name(target))
        case ChangeTrack(who, "wounds", Amount(value, False)) if value < 0:
            return spelled("heal", name(who), str(-value))
        case ChangeTrack(who, track, amount):
            return spelled("wound" if track == "wounds" else track, name(who), amount)
        case AddContact(who, title):
            return spelled("contact", name(who), title)
        case ChangeContact(who, known, status, sessions, favours):
            return spelled(
                "contact",
                *(name(who), name(known)),
                status=status,
                sessions=str(sessions) if status == "away" else "",
                owed=favours > 0,
                repaid=favours < 0,
            )
        case Arm(who, title, kind, reach, damage):
            details = {"type": kind, "range": reach, "damage": damage}
            given = (f"{key}={value}" for key, value in details.items() if value is not None)
            return spelled("weapon", name(who), title, *given)
        case FailWeapon(who, trouble, weapon):
            return spelled("jam", name(who), weapon, empty=trouble == "out of ammo")
        case Reload(who, weapon):
            return spelled("reload", name(who), weapon)
    return None


def _signed(modifier: int) -> str:
    return f"{modifier:+}" if modifier else ""
