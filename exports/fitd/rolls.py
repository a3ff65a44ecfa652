"""A roll as one moment of a recap."""

from collections.abc import Iterator

from exports.recap.model import Moment
from exports.recap.teller import Step, dice_of, verdict_of
from exports.recap.voice import Sentence
from rules.core.base import CREW, Names
from rules.fitd.actions import ActionRolled, StakedRoll
from rules.fitd.bargains import BargainStruck
from rules.fitd.fortune import FortuneRolled
from rules.fitd.groups import MemberRolled
from rules.fitd.information import InformationGathered
from rules.fitd.jobs import OPENINGS, EngagementRolled
from rules.fitd.pools import PoolRoll
from rules.fitd.stakes import SetUp
from rules.fitd.state import FitdState
from rules.fitd.terms import FORTUNES
from rules.wording import count, series

_NO_DICE = "no dice to roll, so the lower of two counts"
_EFFORTS = {"push": "pushed", "gambit": "spent a gambit", "bargain": "took a devil's bargain"}


def roller(step: Step[FitdState], roll: StakedRoll) -> str:
    """The roller's name. A group roll has the crew's id if the reader does not know its leader."""
    return "The group" if roll.who == CREW else step.names[roll.who]


def sentence(step: Step[FitdState], roll: StakedRoll, *, briefly: bool = False) -> Sentence:
    voice, is_named = step.voice, roll.who != CREW
    others = series(step.names[m.who] for m in step.all(MemberRolled) if m.who != roll.who)
    if others and is_named:
        deed = _deed(step, roll)
        return voice.about(f"group.{roll.outcome}", others=others, **deed)
    lead = _opener(step, roll) if is_named and not briefly else ""
    key = "roll.withdrawn" if _withdrew(roll) else f"roll.{roll.outcome}"
    deed = _deed(step, roll)
    told = (voice.about if is_named and not lead else voice.opening_with_who)(key, **deed)
    return Sentence(lead or told.lead, told.text)


def _deed(step: Step[FitdState], roll: StakedRoll) -> dict[str, str]:
    own = ("deed", f"of {roll.action}")
    key = own if step.voice.look_up(own) else ("deed", "named" if roll.action else "any")
    return step.voice.deed(key, action=roll.action.title())


def _opener(step: Step[FitdState], roll: StakedRoll) -> str:
    """The one thing about the roll's circumstances that is most worth saying."""
    names = step.names
    if helper := series(names[part.helper] for part in roll.pool[1:] if part.helper):
        return step.voice.say("opener.helped", helper=helper)
    known = {roll.position, *(part.label for part in roll.pool[1:])}
    worth_saying = (word for word in ("desperate", "push", "gambit", "controlled") if word in known)
    return next((step.voice.say_if_fresh(f"opener.{word}") for word in worth_saying), "")


def action(step: Step[FitdState], roll: StakedRoll) -> Moment:
    names, members, withdrew = step.names, step.all(MemberRolled), _withdrew(roll)
    final = next((event for event in step.final if isinstance(event, StakedRoll)), roll)
    effect = f", {final.effect} effect" if roll.outcome != "failure" and not withdrew else ""
    stakes = (
        f"{roll.position} {'group ' if members else ''}{roll.action.title() or 'action'}{effect}"
    )
    facts = [stakes]
    for member in members:
        facts += [f"{names[member.who]}: {extra}" for extra in _extras(member, names)]
    facts += [] if members else _extras(roll, names)
    facts += [f"sets up {names[setup.who]} for +1 {setup.gain}" for setup in step.all(SetUp)]
    lead, text = sentence(step, roll)
    return Moment(
        kind="roll",
        lead=lead,
        who=roller(step, roll),
        about=roll.who or "",
        text=text,
        verdict=verdict_of(step, "withdrawn" if withdrew else roll.outcome),
        facts=facts,
        dice=dice_of(roll, "withdrew" if withdrew else roll.outcome),
        group=[dice_of(member, who=names[member.who]) for member in members],
        follows=[
            Moment(kind="consequence", text=step.voice.say("job.bargain"), note=bargain.text)
            for bargain in step.all(BargainStruck)
        ],
        past=roll.past or step.before.flashback in (roll.who, *(m.who for m in members)),
    )


def fortune(step: Step[FitdState], roll: FortuneRolled) -> Moment:
    names, verdict = step.names, FORTUNES[roll.outcome]
    game = step.after.game
    system = roll.trait and f"the {game.vehicle}'s {roll.trait}"
    subject = names[roll.who] if roll.who else system
    subject = f"the crew's {game.quality}" if roll.trait == "quality" else subject
    note, key = step.beat.note, "fortune.tested" if subject else "fortune.left"
    return Moment(
        kind="roll",
        who="Fortune",
        text=step.voice.about(key, subject=subject, result=verdict).text,
        verdict=step.voice.say(f"fortune.{roll.outcome}") if note else "",
        facts=[count(roll.size, "die", "dice") + (f" for {subject}" if subject else "")],
        dice=dice_of(roll),
        past=roll.past,
    )


def information(step: Step[FitdState], roll: InformationGathered) -> Moment:
    lead, text = step.voice.about(f"information.{roll.outcome}")
    return Moment(
        kind="roll",
        lead=lead,
        who=step.names[roll.who],
        about=roll.who,
        text=text,
        verdict=verdict_of(step, roll.outcome),
        facts=[f"gathering information with {roll.action.title()}", *_extras(roll, step.names)],
        dice=dice_of(roll),
        past=roll.past or step.before.flashback == roll.who,
    )


def engagement(step: Step[FitdState], roll: EngagementRolled) -> Moment:
    return Moment(
        kind="roll",
        text=step.voice.say(f"engagement.{roll.outcome}"),
        facts=["engagement", *_extras(roll, step.names)],
        dice=dice_of(roll, OPENINGS[roll.outcome]),
    )


def _withdrew(roll: StakedRoll) -> bool:
    return isinstance(roll, ActionRolled) and roll.withdrew


def _extras(roll: PoolRoll, names: Names) -> Iterator[str]:
    """What went into the pool, beyond the rating that it starts with."""
    for part in roll.pool[1:]:
        if part.helper:
            yield f"helped by {names[part.helper]}"
        elif part.label:
            yield _EFFORTS.get(part.label, part.label)
    if not roll.size and roll.dice.source != "called":
        is_double_six = roll.dice.faces == (6, 6)
        yield f"{_NO_DICE}, and two sixes are no critical" if is_double_six else _NO_DICE
