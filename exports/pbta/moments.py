"""A 2d6 game's lines, as moments of a recap."""

from collections.abc import Iterator
from functools import partial

from exports.pbta.picks import fallout, helped, picks
from exports.recap.model import Moment
from exports.recap.teller import Step, dice_of
from exports.recap.voice import Common, Key
from exports.views import signed
from rules.core.base import Id
from rules.core.tracks import TrackChanged
from rules.pbta.abilities import AbilityGained
from rules.pbta.advances import Advanced
from rules.pbta.choosing import Picked
from rules.pbta.contacts import ContactChanged
from rules.pbta.damage import DamageRolled
from rules.pbta.dice_fields import FieldRolled
from rules.pbta.kit import Reloaded, WeaponFailed
from rules.pbta.modifiers import ConditionChanged, HoldChanged
from rules.pbta.rolling import MoveRolled
from rules.pbta.state import PbtaState
from rules.wording import ended, only_if, series

_BADLY = 3
"""So many wounds at once are told as a bad hurt."""


def moment(step: Step[PbtaState]) -> Moment | None:
    match step.beat.events[0]:
        case MoveRolled() as roll:
            return _roll(step, roll)
        case Picked() as picked:
            return picks(step, picked)
        case DamageRolled() as damage:
            return _damage(step, damage)
        case FieldRolled() as rolled:
            return _field_roll(step, rolled)
        case TrackChanged(is_harm=True, amount=amount) if (
            step.before.session_open or not amount.sets
        ):
            return _wounds(step)
        case TrackChanged(who=who, track=name) if (
            step.after.session_open and who in step.before.characters
        ):
            return _own_track(step, who, name)
        case HoldChanged(who=who) if (spent := -step.moved(lambda s: s.character(who).hold)) > 0:
            return step.tell("event", who, "modifier.spent", "bookkeeping", hold=spent)
        case ConditionChanged(who=who, condition=name, marked=marked) if (
            name in step.after.game.conditions
        ):
            label = step.after.game.conditions[name].label
            if marked:
                told = step.tell("consequence", who, "modifier.marked", condition=label)
                told.link, told.weight, told.words = "setback", 2, label
                return told
            return step.tell("event", who, "modifier.cleared", condition=label)
        case Advanced(who=who, stat=stat):
            gained = series(event.name for event in step.all(AbilityGained))
            label = stat and step.after.game.stat_label(stat)
            told = step.tell("event", who, "advance.any", stat=label, ability=gained)
            told.is_housekeeping, told.mark, told.words = True, "advance", gained or label
            return told
        case Reloaded(who=who, weapon=weapon) if step.after.session_open and step.moved(
            lambda state: len(state.character(who).troubles())
        ):
            return step.tell(
                "consequence", who, "kit.ready", "bookkeeping", weapon=weapon or "weapon"
            )
        case WeaponFailed() | ContactChanged():
            return Moment(kind="event", text=" ".join(fallout(step)))
    return None


def _told(step: Step[PbtaState], roll: MoveRolled) -> Moment:
    """The roll in its move's own sentence, or else in a shared one with the move's deed."""
    name = step.names[roll.move] if roll.move else ""
    wording = step.voice.look_up(("move", name))
    if wording.get("takes_sides") and step.is_npc(roll.who):
        wording = {}
    target, stat = _target(step, roll), step.after.game.stat_label(roll.stat)
    deeds: list[Key] = [("move", name, "deeds")] if wording else only_if(name, "deed.move")
    called = f"{name or stat} roll".strip()
    moment = step.roll(roll, roll.outcome, called, *deeds, "deed.any", move=name, target=target)
    if roll.outcome in wording:
        own = step.tell("roll", roll.who, ("move", name, roll.outcome), target=target)
        moment.text, moment.deed, moment.has_the_note = own.text, "", False
        moment.says_more = bool(target or step.beat.note) or "effort" not in wording
    effort = ("move", name, "effort") if name else ("effort", stat.lower())
    moment.effort = step.voice.say(effort)
    moment.is_always_done, moment.words = bool(wording.get("always_done")), name or stat
    return moment


def _own_track(step: Step[PbtaState], who: Id, name: str) -> Moment | None:
    """Tell a change to a plain track that has a top, such as luck. Others are bookkeeping."""
    track = step.after.game.character.track(name)
    if not (track and track.kind == "plain" and step.after.top_of(track, step.after.sheet(who))):
        return None
    if not (more := step.moved(lambda state: state.character(who).number(name))):
        return None
    key = "modifier.risen" if more > 0 else "modifier.fallen"
    return step.tell(
        "event", who, key, "bookkeeping", amount=abs(more), track=step.after.game.label(name)
    )


def _wounds(step: Step[PbtaState]) -> Moment | None:
    """Tell the line's wounds. Characters whose wounds changed equally share a sentence."""
    alike: dict[int, list[Id]] = {}
    for who in dict.fromkeys(e.who for e in step.beat.events if isinstance(e, TrackChanged)):
        if more := step.moved(partial(_wounds_of, who)):
            alike.setdefault(more, []).append(who)
    if not alike:
        return None
    first, *others = (_wounded(step, people, more) for more, people in alike.items())
    first.text = " ".join([first.text, *(f"{one.who} {one.text}" for one in others)])
    first.plainly = " ".join([first.plainly, *(f"{one.who} {one.plainly}" for one in others)])
    return first


def _wounds_of(who: Id, state: PbtaState) -> int:
    return state.harm_of(state.character(who))


def _wounded(step: Step[PbtaState], people: list[Id], more: int) -> Moment:
    key = f"hurt.{'all_' if people[1:] else ''}{'wounded' if more > 0 else 'healed'}"
    told = step.tell(
        "consequence" if more > 0 else "event", people[0], key, wounds=step.after.counted(abs(more))
    )
    is_again = all(_wounds_of(who, step.before) for who in people)
    how = "healed" if more < 0 else "badly" if more >= _BADLY else "again" if is_again else "hurt"
    told.plainly = ended(step.voice.about(("all_hurt" if people[1:] else "one_hurt", how)).text)
    if people[1:]:
        told.who, told.about = series(step.names[who] for who in people), ""
        told.others = list(people)
    if more > 0 and not step.is_npc(people[0]):
        told.link, told.weight, told.outcome = "setback", 1 + min(more, 3), "harm"
        told.wants_words = told.is_implied = True
    else:
        told.standing = "bookkeeping"
    return told


def _roll(step: Step[PbtaState], roll: MoveRolled) -> Moment:
    names = step.names
    final = next((event for event in step.final if isinstance(event, MoveRolled)), roll)
    dice = dice_of(final, f"{str(roll.total).replace('-', '−')} · {final.called or final.outcome}")
    if roll.dice.source == "called":
        dice.faces = ()
    facts = [f"{names[roll.move]}{_aim(step, roll)}"] if roll.move else []
    facts += [f"{m.label} {signed(m.value)}".strip() for m in roll.modifiers]
    facts += only_if(roll.edge, "advantage" if roll.edge == "adv" else "disadvantage")
    if roll.weapon:
        facts.append(roll.weapon)
    if final.outcome != roll.outcome:
        facts.append(f"a {roll.outcome}, until {step.after.game.terms['a_mate']} meddled")
    move = step.before.house.moves.get(roll.move) if roll.move else None
    if move and not step.voice.look_up(("move", move.name)):
        # A table's own move has no recap wording, so show its rules text.
        result = move.result(final.outcome)
        facts += only_if(result.text and not result.picks, result.text.rstrip("."))
    # A bare roll is told as it fell, since the Help that turned it is told next.
    moment = _told(step, final if step.beat.note or _target(step, roll) else roll)
    moment.outcome = final.outcome
    moment.result = " ".join([*fallout(step), *_hurt_by(step)])
    moment.facts, moment.dice = facts, dice
    if _known_target(step, roll):
        moment.others = [roll.target]
        moment.help = helped(step, roll.who)
    return moment


def _hurt_by(step: Step[PbtaState]) -> Iterator[str]:
    """The wounds that a roll deals by itself."""
    for who in dict.fromkeys(one.who for one in step.all(TrackChanged) if one.is_harm):
        if (more := step.moved(partial(_wounds_of, who))) > 0:
            told = _wounded(step, [who], more)
            yield f"{told.who} {told.plainly}"


def _known_target(step: Step[PbtaState], roll: MoveRolled | DamageRolled) -> str:
    """A target whom the reader does not know of is not mentioned at all."""
    target = Id(roll.target)
    return step.names[target] if target != roll.who and target in step.before.characters else ""


def _target(step: Step[PbtaState], roll: MoveRolled) -> str:
    """The name of the roll's contact or target. Empty for a move that falls on the roller."""
    if roll.contact:
        return step.names[roll.contact]
    move = step.before.house.moves.get(roll.move) if roll.move else None
    is_on_roller = any(e.who == roll.who and e.is_harm for e in step.all(TrackChanged))
    is_on_another = move and move.target == "roller by default" and not is_on_roller
    return _known_target(step, roll) or (Common("someone") if is_on_another else "")


def _aim(step: Step[PbtaState], roll: MoveRolled) -> str:
    if roll.contact:
        return f" with {step.names[roll.contact]}"
    return f" on {target}" if (target := _known_target(step, roll)) else ""


def _damage(step: Step[PbtaState], roll: DamageRolled) -> Moment:
    values = {"total": roll.total, "target": _known_target(step, roll), "weapon": roll.weapon}
    told = step.tell("consequence", roll.who, "hurt.damage", "bookkeeping", **values)
    return _with_dice(told, step, roll)


def _field_roll(step: Step[PbtaState], roll: FieldRolled) -> Moment:
    values = {"total": roll.total, "track": step.after.game.label(roll.field)}
    told = step.tell("event", roll.who, "modifier.rolled", "bookkeeping", **values)
    return _with_dice(told, step, roll)


def _with_dice(told: Moment, step: Step[PbtaState], roll: DamageRolled | FieldRolled) -> Moment:
    told.facts, told.dice = list(filter(None, [roll.working(step.names)])), dice_of(roll)
    if roll.dice.source == "called":
        told.dice.faces = ()
    return told
