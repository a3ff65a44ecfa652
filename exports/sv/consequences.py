"""What a roll cost, and what was done about it."""

from exports.recap.model import Moment
from exports.recap.teller import Step, dice_of, ended
from rules.sv.consequences import (
    Complicated,
    EffectReduced,
    EffectReducedNow,
    OpportunityLost,
    PositionWorsened,
)
from rules.sv.harm import ArmorUsed, HarmTaken
from rules.sv.heat import HeatChanged, WantedChanged
from rules.sv.resistance import Protected, ResistanceRolled, Resisted, TakenOver
from rules.sv.state import SvState
from rules.sv.stress import StressChanged, TraumaTaken
from rules.sv.terms import GRADES, HARM_LEVELS, stepped
from rules.wording import titled


def consequence(step: Step[SvState]) -> Moment | None:
    def says(who: str, text: str) -> Moment:
        return Moment(kind="consequence", who=who, text=ended(text))

    names = step.names
    match step.beat.events[0]:
        case Complicated(grade=grade):
            return says("", "A complication" if grade == "standard" else f"A {grade} complication")
        case HarmTaken() as harm:
            return says(names[harm.who], _harm(step, harm))
        case EffectReduced(who=who):
            return says(names[who], "will have less effect on the next roll")
        case EffectReducedNow(who=who):
            return says(names[who], "achieves less than they hoped")
        case PositionWorsened(who=who, position=position):
            return says(names[who], f"is left in a {position} position")
        case OpportunityLost(who=who):
            return says(names[who], "loses the chance")
        case ArmorUsed(who=who, special=special):
            return says(names[who], f"uses {'special ' if special else ''}armor")
        case Protected(who=who, ally=ally):
            takes = "takes it for" if step.all(TakenOver) else "protects"
            armor = ", using armor" if step.all(ArmorUsed) else ""
            return says(names[who], f"{takes} {names[ally]}{armor}")
        case TraumaTaken(who=who, condition=condition):
            sheet = step.after.characters.get(who)
            retires = ", and retires" if sheet and sheet.retired else ""
            return says(names[who], f"breaks under the strain: {titled(condition)}{retires}")
        case ResistanceRolled() as roll:
            return _resistance(step, roll)
        case StressChanged() | HeatChanged() | WantedChanged() if step.after.session_open:
            return says("", "")
    return None


def _harm(step: Step[SvState], harm: HarmTaken) -> str:
    text = ended(f"suffers {HARM_LEVELS[harm.level]} harm: {harm.text}")
    left = harm.level - harm.armor
    if harm.armor:
        text += f" Armor makes it {HARM_LEVELS[left]}." if left > 0 else " Armor stops it."
    was, now = (state.characters.get(harm.who) for state in (step.before, step.after))
    for level, name in HARM_LEVELS.items():
        if was and now and level > left and now.harm[str(level)] != was.harm[str(level)]:
            text += f" On top of the rest, it is {name}."
    return text


def _resistance(step: Step[SvState], roll: ResistanceRolled) -> Moment:
    resisted = next(iter(step.all(Resisted)), None)
    helpers = [f"helped by {step.names[part.helper]}" for part in roll.pool if part.helper]
    cost = {-1: "critical", 0: "no stress"}.get(roll.cost, f"{roll.cost} stress")
    return Moment(
        kind="consequence",
        who=step.names[roll.who],
        text=f"resists with {roll.attribute.title()}{_relief(step, resisted) if resisted else ''}.",
        facts=helpers,
        dice=dice_of(roll, cost),
    )


def _relief(step: Step[SvState], resisted: Resisted) -> str:
    """Read from the consequence as it stands afterwards, so armor and protection count."""
    if resisted.aim == "cost-only" or all(c.place != resisted.on for c in step.before.consequences):
        return ""
    left = next((c for c in step.after.consequences if c.place == resisted.on), None)
    if left is None:
        return ", and escapes it"
    if left.grade:
        return f", and brings it down from {stepped(GRADES, left.grade, 1)} to {left.grade}"
    if left.who is None:
        return ""
    was, now = step.before.character(left.who).harm, step.after.character(left.who).harm
    landed = [name for n, name in HARM_LEVELS.items() if len(now[str(n)]) > len(was[str(n)])]
    return f", and the harm is only {landed[0]}" if landed else ", but the harm stays"
