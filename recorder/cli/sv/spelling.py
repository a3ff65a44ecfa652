"""Each intent of Scum and Villainy as a line. See `recorder.cli.spelling`."""

from recorder.cli.spelling import (
    FlagValue,
    Spelled,
    Speller,
    dice_words,
    edit_words,
    spelled,
    visibility_flags,
)
from recorder.cli.sv.stakes import TERMS
from rules.core.base import CREW, Intent
from rules.sv.abilities import GiveAbility
from rules.sv.actions import RollAction
from rules.sv.activities import Acquire, LayLow, Recover, Repair, Train, WorkOnProject
from rules.sv.aftermath import DamageSystem, Entangle, PayUpkeep, SkipUpkeep, TakePayoff
from rules.sv.bargains import PayBargain, Price
from rules.sv.consequences import Complicate, LoseOpportunity, ReduceEffect, WorsenPosition
from rules.sv.downtime import Activity
from rules.sv.effort import Effort
from rules.sv.experience import Advance, MarkXp
from rules.sv.factions import AddFaction, AssignClock, ChangeStatus, NewFactionClock
from rules.sv.flashbacks import Flashback
from rules.sv.fortune import RollFortune
from rules.sv.groups import RollGroup
from rules.sv.harm import Harm, Heal, UseArmor
from rules.sv.heat import ChangeHeat, ChangeWanted
from rules.sv.jobs import EndJob, Engage, Plan, StartJob
from rules.sv.load import Carry, ChooseLoads
from rules.sv.money import ChangePurse
from rules.sv.resistance import Protect, Resist
from rules.sv.stakes import Stakes
from rules.sv.state import SvState
from rules.sv.stress import ChangeStress, TakeTrauma
from rules.sv.vice import Indulge, PayForExcess, SkipVice

SvSpeller = Speller[SvState]


def spell(speller: SvSpeller, intent: Intent) -> Spelled | None:
    kinds = (_roll, _consequence, _track, _job, _downtime, _sheet)
    return next(filter(None, (kind(speller, intent) for kind in kinds)), None)


def _roll(speller: SvSpeller, intent: Intent) -> Spelled | None:
    name = speller.name
    match intent:
        case RollAction(effort, stakes, action, withdraw, past):
            return spelled(
                "roll",
                *(name(effort.who), action, stakes.position, stakes.effect, _bonus(effort.bonus)),
                push=effort.push,
                push_effect=effort.push_effect,
                push_act=effort.push_act,
                gambit=effort.gambit,
                assist=name(effort.helper),
                bargain=_price(speller, effort.bargain) if effort.bargain else "",
                with_=effort.abilities,
                **_stakes(speller, stakes),
                hurt=effort.hurt,
                withdraw=withdraw,
                past=past,
            )
        case RollGroup(leader, action, members, stakes, past):
            return spelled(
                "group",
                *(name(leader), action, stakes.position, stakes.effect),
                *(_member(speller, member) for member in members),
                push=[name(member.who) for member in members if member.push],
                gambit=[name(member.who) for member in members if member.gambit],
                hurt=[name(member.who) for member in members if member.hurt],
                **_stakes(speller, stakes),
                past=past,
            )
        case RollFortune(dice, trait, faction, bonus, abilities, clock, past):
            what = trait or name(faction) if dice is None else f"{dice}d"
            flags: dict[str, FlagValue] = {"clock": name(clock), "with_": abilities, "past": past}
            return spelled("fortune", what, _bonus(bonus), **flags)
        case Flashback(who, text, stress, downtime, crew_pays):
            cost = "downtime" if downtime else str(stress)
            return spelled("flashback", name(who), cost, text, from_=crew_pays and CREW)
        case PayBargain(place):
            return spelled("paid", str(place or ""))
    return None


def _consequence(speller: SvSpeller, intent: Intent) -> Spelled | None:
    name = speller.name
    match intent:
        case Harm(who, level, text, armor, special):
            return spelled("harm", name(who), str(level), text, armor=armor, special=special)
        case ReduceEffect(who, now):
            return spelled("consequence", name(who), "reduced-effect", now=now)
        case WorsenPosition(who):
            return spelled("consequence", name(who), "worse-position")
        case LoseOpportunity(who):
            return spelled("consequence", name(who), "lost-opportunity")
        case Complicate(grade, clock, heat):
            return spelled("complication", grade, clock=name(clock), heat=heat)
        case Resist(who, attribute, aim, on, bonus, helper, abilities):
            return spelled(
                "resist",
                *(name(who), attribute, _bonus(bonus)),
                assist=name(helper),
                with_=abilities,
                avoid=aim == "avoid",
                cost_only=aim == "cost-only",
                on=str(on or ""),
            )
        case Protect(who, ally, armor):
            return spelled("protect", name(who), name(ally), armor=armor)
        case UseArmor(who, special):
            return spelled("armor", name(who), special=special)
        case Heal(who, text):
            return spelled("heal", name(who), text)
    return None


def _track(speller: SvSpeller, intent: Intent) -> Spelled | None:
    name = speller.name
    match intent:
        case ChangeStress(who, amount):
            return spelled("stress", name(who), amount)
        case TakeTrauma(who, condition):
            return spelled("trauma", name(who), condition)
        case MarkXp(awards):
            each = ((name(a.who), "" if a.who == CREW else a.track, a.amount) for a in awards)
            return spelled("xp", *(word for words in each for word in words))
        case Advance(who, action, ability):
            return spelled("advance", name(who), action, ability=str(ability or ""))
        case ChangePurse(_, "gambits", amount):
            return spelled("gambit", amount)
        case ChangePurse(who, "cred", amount, payer):
            return spelled("cred", name(who), amount, from_=name(payer))
        case ChangePurse(who, "stash", amount, payer):
            return spelled("stash", name(who), amount, cred=payer is not None)
        case ChangePurse(_, "debt", amount, payer):
            return spelled("debt", amount, cred=payer is not None)
        case ChangeHeat(amount, system):
            return spelled("heat", amount, system=system)
        case ChangeWanted(amount, system):
            return spelled("wanted", amount, system=system)
    return None


def _job(speller: SvSpeller, intent: Intent) -> Spelled | None:
    match intent:
        case StartJob(title):
            return spelled("job start", title)
        case EndJob():
            return spelled("job end")
        case Plan(plan, detail):
            return spelled("plan", plan, detail)
        case Engage(bonus, edges, drawbacks, abilities):
            return spelled(
                "engagement", _bonus(bonus), edge=edges, drawback=drawbacks, with_=abilities
            )
        case TakePayoff(cred):
            return spelled("payoff", str(cred))
        case PayUpkeep():
            return spelled("upkeep")
        case SkipUpkeep():
            return spelled("upkeep skip")
        case DamageSystem(system, amount):
            return spelled("damage", system, amount)
        case Entangle(chosen):
            return spelled("entanglement", pick=chosen)
    return None


def _downtime(speller: SvSpeller, intent: Intent) -> Spelled | None:
    def taken(activity: Activity, kind: str, word: str = "", **flags: FlagValue) -> Spelled:
        return spelled(
            "downtime",
            *(speller.name(activity.who), kind, word, _bonus(activity.bonus)),
            **flags,
            contact=activity.contact,
            boost=activity.boosts,
            with_=activity.abilities,
            from_=activity.crew_pays and CREW,
        )

    match intent:
        case Indulge(activity):
            return taken(activity, "vice")
        case Recover(activity, doctor):
            return taken(activity, "recover", doctor=speller.name(doctor))
        case WorkOnProject(activity, action, clock, crafting):
            kind = "craft" if crafting else "project"
            return taken(activity, kind, action, clock=speller.name(clock))
        case LayLow(activity, action, system):
            return taken(activity, "lay-low", action, system=system)
        case Train(activity, track):
            return taken(activity, "train", track)
        case Acquire(activity, asset):
            return taken(activity, "acquire", asset=asset)
        case Repair(activity, system, cost):
            return taken(activity, "repair", system, cost=str(cost or ""))
        case SkipVice(who):
            return taken(Activity(who), "skip-vice")
        case PayForExcess(who, excess):
            return spelled("overindulge", speller.name(who), excess)
    return None


def _sheet(speller: SvSpeller, intent: Intent) -> Spelled | None:
    name = speller.name
    match intent:
        case GiveAbility(who, ability):
            dice = str(ability.dice) if ability.dice or ability.always_on else ""
            words = name(who), ability.name, ability.text
            return spelled("ability", *words, dice=dice, for_=ability.always_on)
        case ChooseLoads(loadouts):
            return spelled(
                "load", *(word for one in loadouts for word in (name(one.who), one.load))
            )
        case Carry(who, item, carried):
            return spelled("carry", name(who), item, drop=not carried)
        case AddFaction(title, edits, secret):
            return spelled("faction new", title, *edit_words(edits), secret=secret)
        case ChangeStatus(faction, amount):
            return spelled("faction status", name(faction), amount)
        case NewFactionClock(faction, title, size, seen):
            return spelled(
                "faction clock", name(faction), title, str(size), **visibility_flags(seen)
            )
        case AssignClock(faction, clock):
            return spelled("faction clock", name(faction), name(clock))
    return None


def _bonus(dice: int) -> str:
    return f"{dice:+}d" if dice else ""


def _price(speller: SvSpeller, price: Price) -> str:
    if price.clock:
        return f"tick:{speller.name(price.clock)}"
    return price.text or (price.kind if price.amount == 1 else f"{price.kind}:{price.amount}")


def _stakes(speller: SvSpeller, stakes: Stakes) -> dict[str, FlagValue]:
    return {
        "trade": stakes.trade,
        "clock": speller.name(stakes.clock),
        "setup": speller.names(stakes.sets_up_effect),
        "setup_position": speller.names(stakes.sets_up_position),
        "follow": stakes.follows,
    }


def _member(speller: SvSpeller, member: Effort) -> str:
    name, throw = speller.name(member.who), speller.throws.get(member.who)
    given = ",".join(dice_words([throw] if throw else ())) + _bonus(member.bonus)
    return f"{name}={given}" if given or name in TERMS else name
