"""What a roll cost, and what was done about it."""

from collections.abc import Iterator

from exports.recap.fragments import in_lower_case
from exports.recap.model import Moment, Standing
from exports.recap.naming import harm_as_words
from exports.recap.teller import Step, dice_of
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
from rules.wording import ended, titled

_OF_A_GRADE = {"minor": 0, "standard": 1, "serious": 3}
_SCARRING, _MOST_WORDS_OF_A_NAME = 3, 2


def consequence(step: Step[FitdState]) -> Moment | None:
    def setback(who: Id, key: str, **values: object) -> Moment:
        moment = step.tell("consequence", who, ("consequence", key), "bookkeeping", **values)
        moment.link, moment.weight = "setback", 1
        return moment

    match step.beat.events[0]:
        case Complicated() as complication:
            return _complication(step, complication)
        case HarmTaken() as harm:
            return _harm(step, harm)
        case EffectReduced(who=who):
            return setback(who, "less_next")
        case EffectReducedNow(who=who):
            return setback(who, "less_now")
        case PositionWorsened(who=who, position=position):
            return setback(who, "position", position=position)
        case OpportunityLost(who=who):
            return setback(who, "lost")
        case Protected(who=who, ally=ally):
            key = "consequence.takes_over" if step.all(TakenOver) else "consequence.protects"
            moment = step.tell("consequence", who, key, ally=step.names[ally])
            moment.link, moment.weight, moment.others = "relief", 3, [ally]
            moment.help = [(who, ally)]
            return moment
        case TraumaTaken() as trauma:
            return _trauma(step, trauma)
        case ResistanceRolled() as roll:
            return _resistance(step, roll)
        case ArmorUsed(who=who, special=special):
            if relief := _relief(step, who, "armor"):
                return relief
            armor = "special armor" if special else "armor"
            return step.tell("consequence", who, "consequence.armor", "bookkeeping", armor=armor)
        case StressChanged(who=who) if (
            step.beat.note and step.moved(lambda state: state.character(who).stress) > 0
        ):
            amount = step.moved(lambda state: state.character(who).stress)
            return step.tell("consequence", who, "consequence.stress", "bookkeeping", amount=amount)
        case StressChanged() | HeatChanged() | WantedChanged() | TrackChanged() if (
            step.after.session_open
        ):
            return step.untold("consequence")
    return None


def _complication(step: Step[FitdState], complication: Complicated) -> Moment:
    moment = step.say("consequence", ("complication", complication.grade), "bookkeeping")
    moment.plainly = step.voice.say("complication.told")
    moment.link, moment.weight = "setback", _OF_A_GRADE[complication.grade]
    moment.wants_words = True
    return moment


def _harm(step: Step[FitdState], harm: HarmTaken) -> Moment:
    left = harm.level - harm.armor
    final = next((one for one in step.final if isinstance(one, HarmTaken)), None)
    kept = final.level - final.armor if final and final.who == harm.who else 0
    key = ("harm_faced" if kept < left else "harm") + ("_after_armor" if harm.armor else "")
    key = "armor_stops" if left <= 0 else key
    name, story = name_and_story(harm.text)
    level, text = HARM_LEVELS.get(left, ""), in_lower_case(name)
    sheet = step.after.characters.get(harm.who)
    if sheet and sheet.cohort and sheet.harm_levels() and final == harm:
        state = COHORT_HARM[max(sheet.harm_levels())]
        moment = step.say("consequence", "standing.cohort", who=step.names[harm.who], state=state)
        moment.others = [harm.who]
    else:
        moment = step.tell("consequence", harm.who, ("consequence", key), level=level, harm=text)
        moment.result = " ".join(map(ended, _piled_up(step, harm))) if final == harm else ""
        ending = HARM_LEVELS.get(kept, "threatens" if left > 0 else "escaped")
        moment.plainly = _in_plain_words(step, ending, harm.text)
        moment.standing = "news" if kept > 0 else "bookkeeping"
    moment.link, moment.weight = "setback", 1 + max(left, 0)
    moment.outcome, moment.words = "harm" if kept > 0 else "averted", name
    moment.note = "\n".join(filter(None, (story, step.beat.note)))
    moment.mark = "scar" if kept == _SCARRING else ""
    return moment


def _in_plain_words(step: Step[FitdState], ending: str, harm: str) -> str:
    words = harm_as_words(name_and_story(harm)[0], step.telling.people)
    return step.voice.about(("hurt", ending), **words).text


def name_and_story(harm: str) -> tuple[str, str]:
    """A harm keeps its colon, as "Burned: left hand" does. More words than that are its story."""
    name, _, rest = harm.partition(": ")
    return (name, rest) if len(rest.split()) > _MOST_WORDS_OF_A_NAME else (harm, "")


def _piled_up(step: Step[FitdState], harm: HarmTaken) -> Iterator[str]:
    voice, left = step.voice, harm.level - harm.armor
    was, now = (state.characters.get(harm.who) for state in (step.before, step.after))
    for level, name in HARM_LEVELS.items():
        if was and now and level > left and now.harm[str(level)] != was.harm[str(level)]:
            yield voice.say("consequence.piled_up", level=name)


def _trauma(step: Step[FitdState], trauma: TraumaTaken) -> Moment:
    name, sheet = titled(trauma.condition), step.after.characters.get(trauma.who)
    moment = step.tell("consequence", trauma.who, "consequence.trauma", trauma=name)
    if sheet and sheet.retired:
        moment.result = ended(step.voice.say("consequence.retires", who=moment.who))
    moment.outcome, moment.words, moment.mark, moment.wants_words = "trauma", name, "scar", True
    return moment


def _resistance(step: Step[FitdState], roll: ResistanceRolled) -> Moment:
    moment = _relief(step, roll.who, "resistance") or step.tell(
        "consequence", roll.who, "resistance.only_the_cost", "bookkeeping"
    )
    helpers = (f"helped by {step.names[part.helper]}" for part in roll.pool if part.helper)
    moment.facts = [f"{roll.attribute.title()} resistance", *helpers]
    answered = {resisted.on for resisted in step.all(Resisted)}
    moment.facts += [
        f"now {c.label}" for c in step.after.consequences if c.grade and c.line_id in answered
    ]
    cost = {-1: "critical", 0: "no stress"}.get(roll.cost, f"{roll.cost} stress")
    moment.dice = dice_of(roll, cost)
    return moment


def _relief(step: Step[FitdState], who: Id, table: str) -> Moment | None:
    """What resisting, or armor, achieved. It is read from the later state, so all of it counts."""
    line_id = next(iter(step.beat.reaches()), None)
    was, now = (
        next((c for c in (*state.consequences, *state.lapsed) if c.line_id == line_id), None)
        for state in (step.before, step.after)
    )
    if was is None or (now and (now.grade, now.level) == (was.grade, was.level)):
        return None
    level = ""
    if now and now.who and now.level:
        old, new = step.before.character(now.who).harm, step.after.character(now.who).harm
        gained = (name for n, name in HARM_LEVELS.items() if len(new[str(n)]) > len(old[str(n)]))
        if not (level := next(gained, "")):
            return None
    key = ("harm_" if was.level else "") + ("lessened" if now else "escaped")
    # Prose tells a harm as it ended, and a complication that was only lessened still happened.
    standing: Standing = "bookkeeping" if now else "routine"
    moment = step.tell("consequence", who, (table, key), standing, level=level)
    moment.link = "relief"
    if now:
        moment.plainly = step.voice.about((table, "lessened")).text
    elif was.level:
        moment.plainly = _in_plain_words(step, "escaped", was.harm)
    return moment
