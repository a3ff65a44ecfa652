"""A roll as one beat of the story."""

from collections.abc import Iterator

from exports.recap.model import Moment
from exports.recap.teller import Step, dice_of
from rules.core.base import CREW, Names
from rules.dice import RollOutcome
from rules.sv.actions import ActionRolled, StakedRoll
from rules.sv.bargains import BargainStruck
from rules.sv.fortune import FortuneRolled
from rules.sv.groups import MemberRolled
from rules.sv.information import InformationGathered
from rules.sv.jobs import OPENINGS, EngagementRolled
from rules.sv.pools import PoolRoll
from rules.sv.stakes import SetUp
from rules.sv.state import SvState
from rules.sv.terms import FORTUNES
from rules.wording import count, series

ATTEMPTS = {
    "doctor": "put their learning to use",
    "hack": "hack a way in",
    "rig": "rig something up",
    "study": "work it out",
    "helm": "handle the helm",
    "scramble": "scramble through",
    "scrap": "fight it out",
    "skulk": "go unnoticed",
    "attune": "attune to the Way",
    "command": "take command",
    "consort": "work a connection",
    "sway": "talk someone round",
    "": "make it happen",
}
_ENDINGS: dict[RollOutcome, str] = {
    "critical": "and it could not go better",
    "success": "and it works",
    "partial": "and it works, at a price",
    "failure": "and it goes wrong",
}
_FINDINGS: dict[RollOutcome, str] = {
    "critical": "learns more than was asked",
    "success": "gets a good answer",
    "partial": "gets part of an answer",
    "failure": "learns little",
}
_EFFORTS = {"push": "pushed", "gambit": "spent a gambit", "bargain": "took a devil's bargain"}


def roller(step: Step[SvState], roll: StakedRoll) -> str:
    """A group whose leader the reader does not know of has the crew's id."""
    return "The group" if roll.who == CREW else step.names[roll.who]


def sentence(step: Step[SvState], roll: StakedRoll) -> str:
    """What follows the roller's name, when the table gave the roll no words of its own."""
    others = series(step.names[m.who] for m in step.all(MemberRolled) if m.who != roll.who)
    tries = f"leads {others} as they try" if others and roll.who != CREW else "tries"
    ending = "then thinks better of it" if _withdrew(roll) else _ENDINGS[roll.outcome]
    return f"{tries} to {ATTEMPTS[roll.action]}, {ending}."


def action(step: Step[SvState], roll: StakedRoll) -> Moment:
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
    return Moment(
        kind="roll",
        who=roller(step, roll),
        text="" if step.beat.note else sentence(step, roll),
        facts=facts,
        dice=dice_of(roll, "withdrew" if withdrew else roll.outcome),
        group=[dice_of(member, who=names[member.who]) for member in members],
        follows=[
            Moment(kind="consequence", text="The bargain:", note=bargain.text)
            for bargain in step.all(BargainStruck)
        ],
        past=roll.past or step.before.flashback in (roll.who, *(m.who for m in members)),
    )


def fortune(step: Step[SvState], roll: FortuneRolled) -> Moment:
    names, verdict = step.names, FORTUNES[roll.outcome]
    subject = names[roll.who] if roll.who else f"the ship's {roll.trait}" if roll.trait else ""
    subject = "the crew's quality" if roll.trait == "quality" else subject
    text = f"tests {subject}" if subject else "decides"
    return Moment(
        kind="roll",
        who="Fortune",
        text="" if step.beat.note else f"{text}, and the result is {verdict}.",
        facts=[count(roll.size, "die", "dice") + (f" for {subject}" if subject else "")],
        dice=dice_of(roll),
        past=roll.past,
    )


def information(step: Step[SvState], roll: InformationGathered) -> Moment:
    return Moment(
        kind="roll",
        who=step.names[roll.who],
        text="" if step.beat.note else f"looks into it, and {_FINDINGS[roll.outcome]}.",
        facts=[f"gathering information with {roll.action.title()}", *_extras(roll, step.names)],
        dice=dice_of(roll),
        past=roll.past or step.before.flashback == roll.who,
    )


def engagement(step: Step[SvState], roll: EngagementRolled) -> Moment:
    further = ", already past the first obstacle" if roll.outcome == "critical" else ""
    return Moment(
        kind="roll",
        text=f"The job opens from a {OPENINGS[roll.outcome]} position{further}.",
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
