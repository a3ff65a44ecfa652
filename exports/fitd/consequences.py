"""What a roll cost, and what was done about it."""

from collections.abc import Iterator

from exports.recap.model import Moment
from exports.recap.teller import Step, dice_of
from exports.recap.voice import Sentence
from rules.core.base import Id
from rules.core.tracks import TrackChanged
from rules.fitd.consequences import (
    Complicated,
    EffectReduced,
    EffectReducedNow,
    OpportunityLost,
    PositionWorsened,
)
from rules.fitd.harm import ArmorUsed, HarmTaken
from rules.fitd.heat import HeatChanged, WantedChanged
from rules.fitd.resistance import Protected, ResistanceRolled, Resisted, TakenOver
from rules.fitd.state import FitdState
from rules.fitd.stress import StressChanged, TraumaTaken
from rules.fitd.terms import COHORT_HARM, HARM_LEVELS
from rules.wording import capital, ended, titled

_USUAL_ATTRIBUTES = ("insight", "prowess", "resolve")
"""The attributes that the wording files have sentences for."""


def consequence(step: Step[FitdState]) -> Moment | None:
    def tell(who: Id, key: str, ending: str = "", **values: object) -> Moment:
        lead, text = step.voice.about(f"consequence.{key}", **values)
        return step.moment("consequence", who, Sentence(lead, text + ending))

    match step.beat.events[0]:
        case Complicated(grade=grade):
            return Moment(kind="consequence", text=step.voice.say(f"complication.{grade}"))
        case HarmTaken() as harm:
            moment = tell(harm.who, "harm", level=HARM_LEVELS[harm.level], harm=harm.text)
            moment.text = " ".join([moment.text, *_what_it_came_to(step, harm)])
            moment.weight = harm.level
            return moment
        case EffectReduced(who=who):
            return tell(who, "less_next")
        case EffectReducedNow(who=who):
            return tell(who, "less_now")
        case PositionWorsened(who=who, position=position):
            return tell(who, "position", position=position)
        case OpportunityLost(who=who):
            return tell(who, "lost")
        case ArmorUsed(who=who, special=special):
            return tell(who, "armor", armor="special armor" if special else "armor")
        case Protected(who=who, ally=ally):
            key = "takes_over" if step.all(TakenOver) else "protects"
            armor = ", using armor" if step.all(ArmorUsed) else ""
            return tell(who, key, armor, ally=step.names[ally])
        case TraumaTaken(who=who, condition=condition):
            sheet = step.after.characters.get(who)
            retires = ", and retires" if sheet and sheet.retired else ""
            return tell(who, "trauma", retires, trauma=titled(condition))
        case ResistanceRolled() as roll:
            return _resistance(step, roll)
        case StressChanged() | HeatChanged() | WantedChanged() | TrackChanged() if (
            step.after.session_open
        ):
            return Moment(kind="consequence")
    return None


def _what_it_came_to(step: Step[FitdState], harm: HarmTaken) -> Iterator[str]:
    voice, left = step.voice, harm.level - harm.armor
    if harm.armor and left > 0:
        yield voice.say("consequence.armor_lessens", level=HARM_LEVELS[left])
    elif harm.armor:
        yield voice.say("consequence.armor_stops")
    was, now = (state.characters.get(harm.who) for state in (step.before, step.after))
    if now and now.cohort and now.harm_levels():
        state = COHORT_HARM[max(now.harm_levels())]
        yield voice.say("standing.cohort", who=step.names[harm.who], state=state)
        return
    for level, name in HARM_LEVELS.items():
        if was and now and level > left and now.harm[str(level)] != was.harm[str(level)]:
            yield voice.say("consequence.piled_up", level=name)


def _resistance(step: Step[FitdState], roll: ResistanceRolled) -> Moment:
    relief = next((_relief(step, resisted) for resisted in step.all(Resisted)), "")
    is_usual = roll.attribute in _USUAL_ATTRIBUTES
    lead, text = step.voice.about(("resistance", roll.attribute if is_usual else "any"))
    sentence = Sentence(lead, f"{text}, and {relief}" if relief else text)
    moment = step.moment("consequence", roll.who, sentence)
    moment.verdict = ended(capital(relief))
    helpers = (f"helped by {step.names[part.helper]}" for part in roll.pool if part.helper)
    moment.facts = [f"{roll.attribute.title()} resistance", *helpers]
    answered = {resisted.on for resisted in step.all(Resisted)}
    moment.facts += [
        f"now {c.label}" for c in step.after.consequences if c.grade and c.line_id in answered
    ]
    cost = {-1: "critical", 0: "no stress"}.get(roll.cost, f"{roll.cost} stress")
    moment.dice = dice_of(roll, cost)
    return moment


def _relief(step: Step[FitdState], resisted: Resisted) -> str:
    """What resisting achieved. It is read from the later state, so armor and protection count."""
    if resisted.aim == "cost-only" or all(
        c.line_id != resisted.on for c in step.before.consequences
    ):
        return ""
    voice = step.voice
    left = next((c for c in step.after.consequences if c.line_id == resisted.on), None)
    if left is None:
        return voice.say("resistance.escaped")
    if left.grade:
        return voice.say("resistance.lessened")
    if left.who is None:
        return ""
    was, now = step.before.character(left.who).harm, step.after.character(left.who).harm
    for level, name in HARM_LEVELS.items():
        if len(now[str(level)]) > len(was[str(level)]):
            return voice.say("resistance.harm_lessened", level=name)
    return voice.say("resistance.harm_stays")
