"""The job's plan, its flashbacks, what came after it, and downtime."""

from collections.abc import Iterator

from exports.recap.model import Dice, Moment
from exports.recap.teller import Step, dice_of
from rules.core.base import CREW
from rules.core.clocks import ClockTicked
from rules.core.fields import ItemListed
from rules.core.rolls import Thrown
from rules.fitd.abilities import AbilityGained
from rules.fitd.activities import AssetAcquired, CohortEased
from rules.fitd.aftermath import (
    PaidOff,
    SystemDamaged,
    UpkeepPaid,
    UpkeepSkipped,
)
from rules.fitd.bargains import BargainPaid
from rules.fitd.character import ItemOwned
from rules.fitd.downtime import ActivityTaken, DowntimeRolled
from rules.fitd.entanglements import Entangled
from rules.fitd.experience import Advanced
from rules.fitd.flashbacks import FlashedBack
from rules.fitd.heat import HeatChanged, in_place
from rules.fitd.jobs import JobEnded, JobStarted, Planned
from rules.fitd.load import ItemCarried
from rules.fitd.money import PurseChanged
from rules.fitd.standing import Developed, PrisonRolled
from rules.fitd.state import FitdState
from rules.fitd.terms import FORTUNES
from rules.fitd.vice import EXCESSES, ExcessPaid, Overindulged, ViceSkipped
from rules.names import key_of
from rules.wording import ended, series

AFTER, DOWNTIME = "After the {job}", "Downtime"
_ARTICLES = ("a", "an", "the", "some", "my", "his", "her", "their")
_OF_A_PAYOFF = 6
"""The weight that a payoff adds to its moment."""


def during_the_job(step: Step[FitdState]) -> Moment | None:
    voice = step.voice
    match step.beat.events[0]:
        case JobStarted(title=title):
            return Moment(kind="job", text=title, label=step.after.game.say("The {job}"))
        case Planned(plan=plan, detail=detail):
            text = voice.say("job.plan", plan=step.after.game.plans.get(plan, plan))
            text += f" {ended(voice.say('job.detail', detail=detail))}" if detail else ""
            return Moment(kind="event", text=text, is_plan=step.before.job.phase != "running")
        case FlashedBack(who=who, text=text):
            told = "\n".join(filter(None, (text, step.beat.note)))
            return Moment(kind="event", who=step.names[who], about=who, note=told, past=True)
        case BargainPaid(struck_in=place):
            paid = (bargain.text for bargain in step.before.bargains if bargain.line_id == place)
            text = voice.say("job.bargain_due", bargain=next(paid, ""))
            return Moment(kind="event", text=ended(text))
        case SystemDamaged(system=system, amount=amount) if amount.value > 0 and not amount.sets:
            return Moment(kind="consequence", text=voice.say("job.damage", system=system))
        case Advanced() as advance:
            return _advance(step, advance)
    is_kit = all(isinstance(done, ItemCarried | ItemOwned) for done in step.beat.events)
    for item in step.all(ItemCarried):
        if item.carried and is_kit:
            has_article = item.name.split()[0].lower() in _ARTICLES or item.name[0].isdigit()
            name = item.name if has_article else f"the {item.name}"
            return step.tell("event", item.who, "job.item", item=name)
    return None


def _advance(step: Step[FitdState], advance: Advanced) -> Moment:
    abilities = (gained.ability.name for gained in step.all(AbilityGained))
    gains = series([*abilities, *(upgrade.item for upgrade in step.all(ItemListed))])
    key = "advance.dot" if advance.action else "advance.ability"
    moment = step.tell("event", advance.who, key, action=advance.action.title(), ability=gains)
    if advance.who == CREW:
        moment.who = "The crew"
    moment.by_character = step.before.job.phase == "downtime"
    moment.is_housekeeping = True
    return moment


def after_the_job(step: Step[FitdState]) -> Moment | None:
    game = step.after.game
    after = game.say(AFTER)

    def stage(title: str, text: str) -> Moment:
        weight = _OF_A_PAYOFF if title == "The payoff" else 0
        return Moment(kind="event", who=title, text=ended(text), phase=after, weight=weight)

    about, owed = step.voice.about, step.before.job.owed
    match step.beat.events[0]:
        case JobEnded():
            return Moment(kind="event", phase=after)
        case PaidOff(cred=cred):
            return stage("The payoff", about("after.payoff", cred=cred).text)
        case PurseChanged(amount=amount) if "payoff" in set(owed) - set(step.after.job.owed):
            return stage(
                "The payoff", f"{'leaves' if amount.sets else 'is'} {amount.value} {game.money}"
            )
        case UpkeepPaid(cred=cred):
            return stage("Upkeep", about("after.upkeep", cred=cred).text)
        case UpkeepSkipped(trouble=trouble) as roll:
            ending = f"and the {game.vehicle} " + (
                f"has {trouble}" if trouble else "holds together"
            )
            moment = stage("Upkeep", f"is skipped, {ending}")
            moment.dice = dice_of(roll, "trouble" if trouble else "she holds")
            return moment
        case HeatChanged(system=system, cause="") if "heat" in owed:
            return stage("Heat", f"{in_place(system)} {_heat_taken(step, key_of(system))}".lstrip())
        case Entangled(name=name):
            moment = stage("The entanglement", about("after.entanglement", name=name).text)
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
            moment.who, moment.weight = "The crew", _OF_A_PAYOFF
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
            text = " ".join(map(ended, filter(None, _activity(step, activity, roll))))
            sheet = step.before.characters.get(who)
            past = bool(sheet and sheet.activities_prepaid)
        case ExcessPaid(who=who, excess=excess):
            text = f"{EXCESSES[excess]}."
        case ViceSkipped(who=who):
            text = step.voice.about("downtime.skipped").text
        case _:
            return None
    in_downtime = not past and step.before.job.phase != "running"
    return Moment(
        kind="event",
        who=step.names[who],
        about=who,
        text=text,
        dice=dice_of(roll, _downtime_verdict(step, roll)) if roll else None,
        facts=[step.after.game.say("lifted with {money}")] if roll and roll.boosts else [],
        past=past,
        phase=DOWNTIME if in_downtime else "",
        by_character=in_downtime,
    )


def _activity(
    step: Step[FitdState], activity: ActivityTaken, roll: DowntimeRolled | None
) -> Iterator[str]:
    names, voice, kind = step.names, step.voice, activity.activity
    was, now = (state.characters.get(activity.who) for state in (step.before, step.after))
    detail = activity.detail or series(names[tick.clock] for tick in step.all(ClockTicked))
    if kind == "vice" and was:
        detail = was.vice
    if kind == "recuperate":
        detail = series(names[eased.who] for eased in step.all(CohortEased))
    if voice.look_up(("downtime", f"{kind}_of")) and detail:
        doing = voice.about(("downtime", f"{kind}_of"), detail=detail).text
    else:
        doing = voice.about(("downtime", kind)).text + (f": {detail}" if detail else "")
    if roll and kind == "recover" and (doctor := roll.pool[0].helper):
        alone = doctor == activity.who
        doing += ", with no doctor but themselves" if alone else f" in the care of {names[doctor]}"
    yield doing
    if step.all(Overindulged):
        yield voice.say("downtime.too_far")
    for asset in step.all(AssetAcquired):
        yield f"It is of quality {asset.quality}"
    if was and now and was.harm != now.harm:
        left = [harm for slots in now.harm.values() for harm in slots]
        healed = [harm for slots in was.harm.values() for harm in slots if harm not in left]
        yield f"Healed: {series(healed)}" if healed else "The harm is a level less"
