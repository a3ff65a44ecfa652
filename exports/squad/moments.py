"""The squad game's lines, as story."""

from functools import partial

from exports.recap.model import Moment
from exports.recap.teller import Step, dice_of, ended
from exports.sheets import signed
from rules.core.base import Id
from rules.dice import RollOutcome
from rules.squad.choosing import Picked
from rules.squad.contacts import ContactChanged
from rules.squad.damage import DamageRolled
from rules.squad.kit import GearLost, Reloaded, WeaponFailed
from rules.squad.rolling import MoveRolled
from rules.squad.state import SquadState
from rules.squad.tracks import TrackChanged
from rules.squad.turning import RollTurned
from rules.wording import count, series

_ENDINGS: dict[RollOutcome, str] = {
    "success": "and it works",
    "partial": "and it half works",
    "failure": "and it goes wrong",
}


def moment(step: Step[SquadState]) -> Moment | None:
    def says(who: Id, text: str) -> Moment:
        return Moment(kind="consequence", who=step.names[who], text=ended(text))

    match step.beat.events[0]:
        case MoveRolled() as roll:
            return _roll(step, roll)
        case Picked() as picked:
            return _picks(step, picked)
        case DamageRolled() as damage:
            return _damage(step, damage)
        case TrackChanged(track="wounds", amount=amount) if not amount.sets:
            return _wounds(step)
        case Reloaded(who=who, weapon=weapon) if step.after.session_open and step.moved(
            lambda state: len(state.character(who).troubles())
        ):
            return says(who, f"has {weapon or 'their weapon'} ready again")
        case WeaponFailed(who=who, weapon=weapon, trouble=trouble):
            return says(who, f"has trouble with {weapon or 'a weapon'}: {trouble}")
        case ContactChanged():
            return Moment(kind="consequence", text=" ".join(_fallout(step)))
    return None


def sentence(step: Step[SquadState], roll: MoveRolled) -> str:
    """What follows the roller's name, when the table gave the roll no words of its own."""
    move = f"goes for {step.names[roll.move]}" if roll.move else ""
    move = move or (f"relies on {roll.stat.title()}" if roll.stat else "trusts to luck")
    return f"{move}{_aim(step, roll)}, {_ENDINGS[roll.outcome]}."


def _wounds(step: Step[SquadState]) -> Moment | None:
    """Those whose wounds moved alike share a sentence."""
    alike: dict[int, list[str]] = {}
    for who in dict.fromkeys(e.who for e in step.beat.events if isinstance(e, TrackChanged)):
        if more := step.moved(partial(_wounds_of, who)):
            alike.setdefault(more, []).append(step.names[who])
    told = [(series(people), _wounded(more, len(people))) for more, people in alike.items()]
    if not told:
        return None
    (first, text), *others = told
    text = " ".join([text, *(f"{people} {what}" for people, what in others)])
    return Moment(kind="consequence", who=first, text=text)


def _wounds_of(who: Id, state: SquadState) -> int:
    return state.character(who).wounds


def _wounded(more: int, people: int) -> str:
    one, several = ("takes", "each take") if more > 0 else ("recovers from", "each recover from")
    return f"{one if people == 1 else several} {count(abs(more), 'wound')}."


def _roll(step: Step[SquadState], roll: MoveRolled) -> Moment:
    names = step.names
    final = next((event for event in step.final if isinstance(event, MoveRolled)), roll)
    move = step.before.house.moves.get(roll.move) if roll.move else None
    dice = dice_of(final, f"{roll.total} · {final.outcome}".replace("-", "−"))
    if roll.dice.source == "called":
        dice.faces = ()
    facts = [f"{names[roll.move]}{_aim(step, roll)}"] if roll.move and step.beat.note else []
    facts += [f"{m.label} {signed(m.value)}".strip() for m in roll.modifiers]
    if roll.weapon:
        facts.append(roll.weapon)
    if final.outcome != roll.outcome:
        facts.append(f"a {roll.outcome}, until a squadmate meddled")
    result = move.result(final.outcome) if move else None
    if result and result.text and not result.picks:  # Where there are picks, they say more.
        facts.append(result.text.rstrip("."))
    return Moment(
        kind="roll",
        who=names[roll.who],
        text="" if step.beat.note else sentence(step, final),
        result=" ".join(_fallout(step)),
        facts=facts,
        dice=dice,
    )


def _aim(step: Step[SquadState], roll: MoveRolled | DamageRolled) -> str:
    """A target whom the reader does not know of is not mentioned at all."""
    if isinstance(roll, MoveRolled) and roll.contact:
        return f" with {step.names[roll.contact]}"
    target = step.before.characters.get(Id(roll.target))
    if target is None or roll.target == roll.who:
        return ""
    return f" {'against' if target.npc else 'on'} {step.names[Id(roll.target)]}"


def _picks(step: Step[SquadState], picked: Picked) -> Moment:
    names = step.names
    if not picked.numbers:
        text = f"The MC rules: {picked.texts[0]}" if picked.texts else "Nothing more comes of it"
    else:
        text = f"{'The MC picks' if picked.by_mc else 'picks'}: {'; '.join(picked.texts)}"
    turns = [f"So {names[t.who]}'s roll is a {t.outcome} after all." for t in step.all(RollTurned)]
    return Moment(
        kind="consequence",
        who="" if picked.by_mc else names[picked.who],
        text=" ".join([ended(text), *turns, *_fallout(step)]),
        facts=[] if step.final else ["set aside when the roll was turned"],
    )


def _damage(step: Step[SquadState], roll: DamageRolled) -> Moment:
    dice = dice_of(roll)
    if roll.dice.source == "called":
        dice.faces = ()
    weapon = f" with {roll.weapon}" if roll.weapon else ""
    return Moment(
        kind="consequence",
        who=step.names[roll.who],
        text=ended(f"deals {roll.total} damage{_aim(step, roll)}{weapon}"),
        facts=list(filter(None, [roll.working(step.names)])),
        dice=dice,
    )


def _fallout(step: Step[SquadState]) -> list[str]:
    """What happened to weapons, gear and contacts, which no number tells."""
    names = step.names
    told = [f"{e.weapon}: {e.trouble}" for e in step.all(WeaponFailed) if e.weapon]
    told += [f"Lost: {lost.item}" for lost in step.all(GearLost)]
    for change in step.all(ContactChanged):
        away = change.status == "away" and change.sessions
        told.append(
            change.tell(names) + (f" for {count(change.sessions, 'session')}" if away else "")
        )
    return list(map(ended, told))
