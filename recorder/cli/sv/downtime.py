"""Downtime."""

from typing import Annotated

from recorder.cli.command import argument, counted, option, order
from recorder.cli.line import Who, is_dice
from recorder.cli.sv.reading import (
    From,
    SvLine,
    System,
    With,
    abilities_named,
    crew_pays,
    needed,
    sort_out,
    system_named,
    take_bonus,
    track_named,
)
from rules import limits, names
from rules.amounts import read_number
from rules.core.base import Intent
from rules.errors import NotUnderstood
from rules.sv.activities import Acquire, LayLow, Recover, Repair, Train, WorkOnProject
from rules.sv.downtime import DOINGS, Activity
from rules.sv.terms import ACTIONS, SHIP_SYSTEMS, XP_TRACKS
from rules.sv.vice import EXCESSES, Indulge, PayForExcess, SkipVice

_ACTIVITIES = (*DOINGS, "skip-vice")
_ROLLED = ("vice", "recover", "project", "craft", "lay-low", "acquire")
_ONLY_FOR = {
    "--clock": ("project", "craft"),
    "--doctor": ("recover",),
    "--system": ("lay-low",),
    "--asset": ("acquire",),
    "--cost": ("repair",),
    "--contact": _ROLLED,
    "--boost": _ROLLED,
    "--with": _ROLLED,
}


@order(
    "downtime sol vice 4",
    "downtime sol recover --doctor bram 6 2",
    "downtime bram project doctor --clock forge",
    "downtime bram craft rig --clock drone --contact",
    "downtime bram lay-low sway 5 --boost",
    "downtime sol train insight",
    'downtime sol acquire --asset "A fast skiff"',
    "downtime bram repair engines --cost 1",
    "downtime sol skip-vice",
    vocabulary=lambda state: (*ACTIONS, *XP_TRACKS, *SHIP_SYSTEMS),
    leading=2,
    dice=True,
)
def downtime(
    line: SvLine,
    who: Who,
    kind: Annotated[str, argument("ACTIVITY", f"{', '.join(_ACTIVITIES)}.")],
    words: Annotated[list[str] | None, argument("[ACTION|TRACK|SYSTEM] [+Nd] [DICE]")] = None,
    clock: Annotated[str | None, option("--clock", "The project's clock.", "CLOCK")] = None,
    doctor: Annotated[str | None, option("--doctor", "Who treats them.", "WHO")] = None,
    system: System = None,
    asset: Annotated[str | None, option("--asset", "What is acquired.", "TEXT")] = None,
    cost: Annotated[str | None, option("--cost", "Crew cred for a repair.", "N")] = None,
    contact: Annotated[bool, option("--contact", "A contact helps: +1d.")] = False,
    boost: Annotated[int, counted("--boost", "1 cred lifts the result a band.")] = 0,
    abilities: With = None,
    payer: From = None,
) -> Intent:
    """Take a downtime activity. Two are free after each job, and more cost 1 cred each."""
    character, words = line.character(who), words or []
    kind = names.choose(kind.lower().replace("laylow", "lay-low"), _ACTIVITIES, "activity")
    if kind == "lay-low" and words and words[0].lower() == "low":
        del words[0]
    given = (clock, doctor, system, asset, cost, contact, boost, abilities)
    for (flag, kinds), value in zip(_ONLY_FOR.items(), given, strict=True):
        if value and kind not in kinds:
            raise NotUnderstood(f"{flag} means nothing for {kind}.", "Drop it.")
    if kind == "repair" and cost is None and words and is_dice(words[-1]):
        *words, cost = words
    bonus, others = take_bonus(line.take_dice(words))
    if kind not in _ROLLED and (bonus or line.dice):
        raise NotUnderstood(f"Nothing is rolled for {kind}.", "Drop the dice.")
    helps = abilities_named(line, abilities, character)
    activity = Activity(character, bonus, contact, boost, crew_pays(payer), helps)
    example = f"For example: {next(e for e in downtime.examples if f' {kind}' in e)}"

    match kind:
        case "project" | "craft":
            action = needed(sort_out(line, others, action=ACTIONS), "action", example)
            if clock is None:
                raise NotUnderstood("The project's --clock is missing.", example)
            return WorkOnProject(activity, action, line.clock(clock), kind == "craft")
        case "lay-low":
            action = needed(sort_out(line, others, action=ACTIONS), "action", example)
            return LayLow(activity, action, system_named(line, system))
        case "train" if len(others) == 1:
            return Train(activity, track_named(others[0]))
        case "repair":
            part = needed(sort_out(line, others, system=SHIP_SYSTEMS), "system", example)
            price = limits.within(
                "The cost", read_number(cost or "0", "The cost"), 0, limits.NUMBER
            )
            return Repair(activity, part, price)
        case "recover":
            # Without its dashes, --doctor reads as the action of that name.
            named = [word for word in others if not "doctor".startswith(word.lower())] or others[1:]
            if len(named := [*named, *filter(None, [doctor])]) != 1:
                raise NotUnderstood("Name one --doctor: a crewmate, or themselves.", example)
            return Recover(activity, line.character(named[0]))
        case "acquire":
            if others:  # Bare words here could be taken for flags, so they are never its name.
                raise NotUnderstood("The asset's name goes in quotes after --asset.", example)
            return Acquire(activity, asset or "")
        case "vice" | "skip-vice":
            sort_out(line, others)
            return Indulge(activity) if kind == "vice" else SkipVice(character)
    raise NotUnderstood("Name one XP track to train.", example)


@order("overindulge sol heat")
def overindulge(
    line: SvLine, who: Who, price: Annotated[str, argument("|".join(EXCESSES))]
) -> Intent:
    """Pay for overindulging: lose stash, add debt, take heat, or vanish for weeks."""
    return PayForExcess(line.character(who), names.find(price, ((e, e) for e in EXCESSES), "price"))
