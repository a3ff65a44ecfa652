"""The job's plan, its flashbacks, what came after it, and downtime."""

from exports.fitd.consequences import name_and_story
from exports.recap.fragments import after_a_colon, in_lower_case
from exports.recap.model import Dice, Moment, Standing
from exports.recap.teller import Step, dice_of
from rules.core.base import CREW
from rules.core.clocks import ClockTicked
from rules.core.fields import ItemListed
from rules.core.rolls import Thrown
from rules.fitd.abilities import AbilityGained
from rules.fitd.activities import AssetAcquired
from rules.fitd.aftermath import (
    PaidOff,
    SystemDamaged,
    UpkeepPaid,
    UpkeepSkipped,
)
from rules.fitd.bargains import UNNAMED, BargainPaid
from rules.fitd.character import ItemOwned
from rules.fitd.cohorts import CohortEased, CohortRecruited
from rules.fitd.downtime import ActivityTaken, DowntimeRolled
from rules.fitd.entanglements import EITHER, Entangled
from rules.fitd.experience import Advanced
from rules.fitd.flashbacks import FlashedBack
from rules.fitd.heat import HeatChanged, in_place
from rules.fitd.jobs import JobEnded, JobStarted, Planned
from rules.fitd.load import ItemCarried
from rules.fitd.money import PurseChanged
from rules.fitd.standing import Developed, PrisonRolled
from rules.fitd.state import FitdState
from rules.fitd.terms import FORTUNES
from rules.fitd.vice import ExcessPaid, Overindulged, ViceSkipped
from rules.names import key_of
from rules.wording import ended, series

AFTER, DOWNTIME = "After the {job}", "Downtime"
_ARTICLES = ("a", "an", "the", "some", "my", "his", "her", "their")
_OF_A_PLAN = 3
_OF_A_PAYOFF = 6
"""The weight that a payoff adds to its moment."""


def during_the_job(step: Step[FitdState]) -> Moment | None:
    match step.beat.events[0]:
        case JobStarted(title=title):
            return Moment(kind="job", text=title, label=step.after.game.say("The {job}"))
        case Planned(plan=plan, detail=detail):
            plan = step.after.game.plans.get(plan, plan)
            moment = step.say("event", "job.plan", plan=plan, detail=in_lower_case(detail))
            moment.is_plan, moment.words = step.before.job.phase != "running", detail
            moment.weight = _OF_A_PLAN if detail else 0
            return moment
        case FlashedBack(who=who, text=text):
            told = "\n".join(filter(None, (text, step.beat.note)))
            return Moment(kind="event", who=step.names[who], about=who, note=told, past=True)
        case BargainPaid(struck_in=line_id):
            return _bargain_paid(step, line_id)
        case SystemDamaged(system=system, amount=amount) if amount.value > 0 and not amount.sets:
            moment = step.say("consequence", "job.damage", "routine", system=system)
            moment.link, moment.weight = "setback", 1
            return moment
        case Advanced() as advance:
            return _advance(step, advance)
    is_kit = all(isinstance(done, ItemCarried | ItemOwned) for done in step.beat.events)
    for item in step.all(ItemCarried):
        if item.carried and is_kit:
            has_article = item.name.split()[0].lower() in _ARTICLES or item.name[0].isdigit()
            name = item.name if has_article else f"the {item.name}"
            return step.tell("event", item.who, "job.item", "bookkeeping", item=name)
    return None


def _bargain_paid(step: Step[FitdState], line_id: int) -> Moment:
    paid = next((one for one in step.before.bargains if one.line_id == line_id), None)
    who, text = (step.names[paid.who], paid.text) if paid and paid.text != UNNAMED else ("", "")
    bargain = after_a_colon(text)
    values = {"who": who, "bargain": bargain, "since": step.since(line_id)}
    moment = step.say("event", "job.bargain_due", "news", **values)
    moment.weight, moment.words, moment.others = _OF_A_PAYOFF, text, [paid.who] if paid else []
    return moment


def _advance(step: Step[FitdState], advance: Advanced) -> Moment:
    abilities = (gained.ability.name for gained in step.all(AbilityGained))
    gains = series([*abilities, *(upgrade.item for upgrade in step.all(ItemListed))])
    key = "advance.dot" if advance.action else "advance.ability"
    moment = step.tell("event", advance.who, key, action=advance.action.title(), ability=gains)
    moment.mark, moment.words = "advance", gains or advance.action.title()
    moment.by_character = step.before.job.phase == "downtime"
    moment.is_housekeeping = True
    return moment


def after_the_job(step: Step[FitdState]) -> Moment | None:
    game = step.after.game
    after = game.say(AFTER)

    def stage(title: str, text: str, standing: Standing = "bookkeeping") -> Moment:
        weight = _OF_A_PAYOFF if title == "The payoff" else 0
        told = Moment(kind="event", who=title, text=ended(text), phase=after, weight=weight)
        told.standing = standing
        return told

    about, owed = step.voice.about, step.before.job.owed
    match step.beat.events[0]:
        case JobEnded():
            return Moment(kind="event", phase=after)
        case PaidOff(cred=cred):
            key = "after.payoff" if cred else "after.no_payoff"
            return stage("The payoff", about(key, cred=cred).text, "news")
        case PurseChanged(amount=amount) if "payoff" in set(owed) - set(step.after.job.owed):
            gained = step.moved(lambda state: state.crew.cred) if amount.sets else amount.value
            return stage("The payoff", about("after.payoff", cred=gained).text, "news")
        case UpkeepPaid(cred=cred):
            return stage("Upkeep", about("after.upkeep", cred=cred).text)
        case UpkeepSkipped(trouble=trouble) as roll:
            ending = f"has {trouble}" if trouble else "holds together"
            text = f"is skipped, and the {game.vehicle} {ending}"
            moment = stage("Upkeep", text, "routine" if trouble else "bookkeeping")
            moment.dice = dice_of(roll, "trouble" if trouble else "she holds")
            return moment
        case HeatChanged(system=system, cause="") if "heat" in owed:
            return stage("Heat", f"{in_place(system)} {_heat_taken(step, key_of(system))}".lstrip())
        case Entangled(name=name):
            moment = stage("The entanglement", about("after.entanglement", name=name).text, "news")
            # Its name alone tells nothing, and with EITHER in it the GM has not chosen.
            moment.standing = "news" if step.beat.note and EITHER not in name else "bookkeeping"
            moment.words, moment.wants_words, moment.weight = name, True, 2
            if rolls := step.all(Thrown):
                faces = tuple(face for roll in rolls for face in roll.dice.faces)
                moment.dice = Dice(faces=faces, verdict="")
            return moment
    return None


def standing(step: Step[FitdState]) -> Moment | None:
    match step.beat.events[0]:
        case Developed(rises=rises):
            key = "standing.tier" if rises else "standing.hold"
            moment = step.tell("event", CREW, key, tier=step.after.crew.quality)
            moment.weight = _OF_A_PAYOFF
        case PrisonRolled(who=who) as roll:
            moment = step.tell("event", who, f"standing.{roll.outcome}")
            moment.dice, moment.weight = dice_of(roll, roll.outcome), _OF_A_PAYOFF
        case _:
            return None
    return moment


def _heat_taken(step: Step[FitdState], system: str) -> str:
    """How the heat moved, counting any that left the track to raise the wanted level."""
    levels = step.moved(lambda state: state.crew.wanted.get(system, 0))
    heat = step.moved(lambda state: state.crew.heat.get(system, 0))
    if taken := heat + levels * step.after.house.heat_max:
        return f"{'rises' if taken > 0 else 'falls'} by {abs(taken)}"
    return f"stays at {step.after.crew.heat.get(system, 0)}"


def _downtime_verdict(step: Step[FitdState], roll: DowntimeRolled) -> str:
    if roll.activity != "vice":
        return FORTUNES[roll.band]
    return f"clears {-step.moved(lambda state: state.character(roll.who).stress)}"


def downtime(step: Step[FitdState]) -> Moment | None:
    roll, past = next(iter(step.all(DowntimeRolled)), None), False
    match step.beat.events[0]:
        case ActivityTaken(who=who) as activity:
            moment = _activity(step, activity, roll)
            sheet = step.before.characters.get(who)
            past = bool(sheet and sheet.activities_prepaid)
        case ExcessPaid(who=who, excess=excess):
            moment = step.tell("event", who, ("excess", excess), "routine")
        case ViceSkipped(who=who):
            moment = step.tell("event", who, "downtime.skipped", "routine")
        case _:
            return None
    in_downtime = not past and step.before.job.phase != "running"
    moment.dice = dice_of(roll, _downtime_verdict(step, roll)) if roll else None
    moment.facts += [step.after.game.say("lifted with {money}")] if roll and roll.boosts else []
    moment.past, moment.by_character = past, in_downtime
    moment.phase = DOWNTIME if in_downtime else ""
    return moment


def _activity(
    step: Step[FitdState], activity: ActivityTaken, roll: DowntimeRolled | None
) -> Moment:
    names, kind, who = step.names, activity.activity, activity.who
    was, now = (state.characters.get(who) for state in (step.before, step.after))
    detail = activity.detail or series(names[tick.clock] for tick in step.all(ClockTicked))
    standing: Standing = "bookkeeping" if kind == "train" else "routine"
    if cohorts := [e.who for e in step.beat.events if isinstance(e, CohortEased | CohortRecruited)]:
        detail = series(map(names.__getitem__, cohorts))
    if step.all(Overindulged):
        kind, standing = "overindulged", "news"
    if was and now and was.harm != now.harm:
        left = [harm for slots in now.harm.values() for harm in slots]
        if healed := [harm for slots in was.harm.values() for harm in slots if harm not in left]:
            kind, standing, detail = (
                "healed",
                "news",
                series(f"“{name_and_story(one)[0]}”" for one in healed),
            )
    healer = roll.pool[0].helper if roll and kind == "recover" else None
    doctor = names[healer] if healer and healer != who else ""
    detail = in_lower_case(detail) if kind == "acquire" else detail
    moment = step.tell("event", who, ("downtime", kind), standing, detail=detail, doctor=doctor)
    moment.facts = [f"quality {asset.quality}" for asset in step.all(AssetAcquired)]
    moment.words = detail if kind in ("acquire", "project", "craft") else ""
    return moment
