"""Downtime."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from recorder.games.sv.kinds import (
    Abilities,
    Bonus,
    CrewPays,
    StarSystem,
    SvContext,
    SvCursor,
    SvSpeller,
    actions,
    bonus_word,
    is_bonus,
    sheet_at,
    track_named,
)
from recorder.language.binding import match_terms
from recorder.language.command import play_command
from recorder.language.dice_words import is_dice
from recorder.language.kinds import (
    CHARACTER,
    CLOCK,
    TEXT,
    Dice,
    Who,
    number,
    one_of,
)
from recorder.language.parameters import Kind, argument, counted, option, switch
from recorder.language.rewrite import Rewrite
from recorder.language.speller import FlagValue, spelled
from recorder.language.suggestions import Suggestion, characters, plain
from recorder.language.words import SortedWords
from rules import names
from rules.core.base import CREW, Id, Intent
from rules.errors import NotUnderstood
from rules.sv.activities import Acquire, LayLow, Recover, Repair, Train, WorkOnProject
from rules.sv.downtime import DOINGS, Activity
from rules.sv.terms import ACTIONS, SHIP_SYSTEMS, XP_TRACKS
from rules.sv.vice import EXCESSES, Excess, Indulge, PayForExcess, SkipVice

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


def _read_activity(context: SvContext, typed: str) -> str:
    word = typed.lower().replace("laylow", "lay-low").replace("indulge", "vice")
    return names.choose(word, _ACTIVITIES, "activity")


def _subjects(cursor: SvCursor) -> Iterable[Suggestion]:
    match names.matches(cursor.before[1], ((doing, doing) for doing in DOINGS)):
        case [("project" | "craft" | "lay-low", _)]:
            return actions(sheet_at(cursor))
        case [("train", _)]:
            return plain(XP_TRACKS)
        case [("repair", _)]:
            return plain(SHIP_SYSTEMS)
        case [("recover", _)]:
            return characters(cursor.state)
    return ()


def _spell_out_subject(rewrite: Rewrite) -> None:
    """What is acquired needs no flag, and vice may be said twice: `indulges vice`."""
    kind = rewrite.words.positional[rewrite.start - 1].text.lower()
    counts = [text for text in rewrite.texts if is_dice(text) or is_bonus(text)]
    others = [text for text in rewrite.texts if not (is_dice(text) or is_bonus(text))]
    if others and len(kind) > 2 and "acquire".startswith(kind):
        rewrite.put(counts)
        rewrite.add_flag("--asset", " ".join(others))
    elif kind == "vice" and others[-1:] == ["vice"] and len(others) <= 2:
        rewrite.put(counts)


_ACTIVITY = Kind("ACTIVITY", _read_activity, lambda _: plain(_ACTIVITIES))
_SUBJECT = Kind(
    "ACTION|TRACK|SYSTEM",
    suggest=lambda at: at.once(_subjects(at)),
    extent="words",
    known=CHARACTER.known,
    spell_out=_spell_out_subject,
    terms=lambda _: (*ACTIONS, *XP_TRACKS, *SHIP_SYSTEMS),
)
_COST = number("The cost", low=0).or_empty()


@play_command(
    "downtime sol vice 4",
    "downtime sol recover --doctor bram 6 2",
    "downtime bram project doctor --clock forge",
    "downtime bram craft rig --clock drone --contact",
    "downtime bram lay-low sway 5 --boost",
    "downtime sol train insight",
    'downtime sol acquire --asset "A fast skiff"',
    "downtime bram repair engines --cost 1",
    "downtime sol skip-vice",
)
def downtime(
    context: SvContext,
    who: Who,
    kind: Annotated[str, argument(_ACTIVITY, f"{', '.join(_ACTIVITIES)}.")],
    words: Annotated[Sequence[str], argument(_SUBJECT)] = (),
    bonus: Bonus = 0,
    dice: Dice = None,
    clock: Annotated[
        Id | None, option("--clock", CLOCK, "The project's clock.", implied=True)
    ] = None,
    doctor: Annotated[
        Id | None, option("--doctor", CHARACTER.or_empty(), "Who treats them.")
    ] = None,
    system: StarSystem = "",
    asset: Annotated[str, option("--asset", TEXT, "What is acquired.")] = "",
    cost: Annotated[int | None, option("--cost", _COST, "Crew cred for a repair.")] = None,
    contact: Annotated[bool, switch("--contact", "A contact helps: +1d.")] = False,
    boost: Annotated[int, counted("--boost", "1 cred lifts the result a band.")] = 0,
    abilities: Abilities = (),
    crew_pays: CrewPays = False,
) -> Intent:
    """Take a downtime activity. Two are free after each job, and more cost 1 cred each."""
    if kind == "lay-low" and words and words[0].lower() == "low":
        words = words[1:]
    given = (clock, doctor, system, asset, cost is not None, contact, boost, abilities)
    for (flag, kinds), value in zip(_ONLY_FOR.items(), given, strict=True):
        if value and kind not in kinds:
            raise NotUnderstood(f"{flag} means nothing for {kind}.", "Drop it.")
    if kind == "repair" and cost is None and dice and len(dice.faces) == 1:
        (cost,) = dice.faces  # Nothing is rolled for a repair, so a bare number is its cost.
        context.dice.clear()
    if kind not in _ROLLED and (bonus or context.dice):
        raise NotUnderstood(f"Nothing is rolled for {kind}.", "Drop the dice.")
    activity = Activity(who, bonus, contact, boost, crew_pays, abilities)
    context.hint = f"For example: {next(e for e in downtime.examples if f' {kind}' in e)}"

    match kind:
        case "project" | "craft":
            action = _one_term(context, words, "action", ACTIONS)
            if clock is None:
                raise context.misread("The project's --clock is missing.")
            return WorkOnProject(activity, action, clock, kind == "craft")
        case "lay-low":
            return LayLow(activity, _one_term(context, words, "action", ACTIONS), system)
        case "train" if len(words) == 1:
            return Train(activity, track_named(words[0]))
        case "repair":
            return Repair(activity, _one_term(context, words, "system", SHIP_SYSTEMS), cost or 0)
        case "recover":
            return Recover(activity, _doctor(context, words, doctor))
        case "acquire":
            if words:  # Bare words here could be taken for flags, so they are never its name.
                raise context.misread("The asset's name goes in quotes after --asset.")
            return Acquire(activity, asset)
        case "vice" | "skip-vice":
            match_terms(context, words, {})
            return Indulge(activity) if kind == "vice" else SkipVice(who)
    raise context.misread("Name one XP track to train.")


def _one_term(context: SvContext, words: Sequence[str], noun: str, terms: Iterable[str]) -> str:
    if not (found := match_terms(context, words, {noun: terms})):
        raise context.misread(f"The {noun} is missing.")
    return found[noun]


def _doctor(context: SvContext, words: Sequence[str], flagged: Id | None) -> Id:
    # Without its dashes, --doctor reads as the action of that name, and so is among the words.
    typed = [word for word in words if not "doctor".startswith(word.lower())] or words[1:]
    if len(typed) != (0 if flagged else 1):
        raise context.misread("Name one --doctor: a crewmate, or themselves.")
    return flagged or context.character(typed[0])


def _taken(
    speller: SvSpeller, activity: Activity, kind: str, word: str = "", **flags: FlagValue
) -> SortedWords:
    return spelled(
        *(speller.name(activity.who), kind, word, bonus_word(activity.bonus)),
        **flags,
        contact=activity.contact,
        boost=activity.boosts,
        with_=activity.abilities,
        from_=activity.crew_pays and CREW,
    )


@downtime.spells(Indulge)
def _spell_vice(speller: SvSpeller, intent: Indulge) -> SortedWords:
    return _taken(speller, intent.activity, "vice")


@downtime.spells(Recover)
def _spell_recover(speller: SvSpeller, intent: Recover) -> SortedWords:
    return _taken(speller, intent.activity, "recover", doctor=speller.name(intent.doctor))


@downtime.spells(WorkOnProject)
def _spell_project(speller: SvSpeller, intent: WorkOnProject) -> SortedWords:
    kind = "craft" if intent.crafting else "project"
    return _taken(speller, intent.activity, kind, intent.action, clock=speller.name(intent.clock))


@downtime.spells(LayLow)
def _spell_lay_low(speller: SvSpeller, intent: LayLow) -> SortedWords:
    return _taken(speller, intent.activity, "lay-low", intent.action, system=intent.system)


@downtime.spells(Train)
def _spell_train(speller: SvSpeller, intent: Train) -> SortedWords:
    return _taken(speller, intent.activity, "train", intent.track)


@downtime.spells(Acquire)
def _spell_acquire(speller: SvSpeller, intent: Acquire) -> SortedWords:
    return _taken(speller, intent.activity, "acquire", asset=intent.asset)


@downtime.spells(Repair)
def _spell_repair(speller: SvSpeller, intent: Repair) -> SortedWords:
    return _taken(speller, intent.activity, "repair", intent.system, cost=str(intent.cost or ""))


@downtime.spells(SkipVice)
def _spell_skip_vice(speller: SvSpeller, intent: SkipVice) -> SortedWords:
    return _taken(speller, Activity(intent.who), "skip-vice")


@play_command("overindulge sol heat")
def overindulge(
    context: SvContext, who: Who, price: Annotated[Excess, argument(one_of("price", EXCESSES))]
) -> Intent:
    """Pay for overindulging: lose stash, add debt, take heat, or vanish for weeks."""
    return PayForExcess(who, price)


@overindulge.spells(PayForExcess)
def _spell_overindulge(speller: SvSpeller, intent: PayForExcess) -> SortedWords:
    return spelled(speller.name(intent.who), intent.excess)
