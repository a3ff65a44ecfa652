"""Downtime."""

import re
from collections.abc import Iterable, Sequence
from typing import Annotated

from msgspec.structs import replace

from recorder.games.fitd.kinds import (
    BONUS,
    Abilities,
    FitdContext,
    FitdCursor,
    FitdSpeller,
    Payer,
    StarSystem,
    actions,
    bonus_word,
    is_bonus,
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
    of_the_game,
)
from recorder.language.parameters import Kind, argument, counted, option, switch
from recorder.language.rewrite import Rewrite
from recorder.language.speller import FlagValue, spelled
from recorder.language.suggestions import Suggestion, characters, plain
from recorder.language.words import SortedWords
from rules import limits, names
from rules.core.base import CREW, Id, Intent
from rules.errors import NotUnderstood
from rules.fitd.activities import Acquire, LayLow, Recover, Repair, Train, WorkOnProject
from rules.fitd.downtime import DOINGS, Activity
from rules.fitd.game import Excess, FitdGame
from rules.fitd.vice import Indulge, PayForExcess, SkipVice

_QUALITY = re.compile(r"([0-9]{1,2})[dD]6?")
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


def _activities(game: FitdGame) -> dict[str, str]:
    """Each by the game's word for it."""
    kinds = (kind for kind in (*DOINGS, "skip-vice") if kind != "repair" or game.has("ship"))
    return {game.cooling if kind == "lay-low" else kind: kind for kind in kinds}


def _read_activity(context: FitdContext, typed: str) -> str:
    game = context.state.game
    word = typed.lower().replace("laylow", "lay-low").replace("indulge", "vice")
    word = word.replace("lay-low", game.cooling)
    return names.find(word, _activities(game).items(), "activity")


def _subjects(cursor: FitdCursor) -> Iterable[Suggestion]:
    game = cursor.state.game
    match names.matches(cursor.before[1], _activities(game).items()):
        case [(_, "project" | "craft" | "lay-low")]:
            return actions(cursor)
        case [(_, "train")]:
            return plain(game.xp_tracks)
        case [(_, "repair")]:
            return plain(game.ship_systems)
        case [(_, "recover")]:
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


def _spell_out_bonus(rewrite: Rewrite) -> None:
    """In a recovery, `2d` may be a healer's quality, and is then no pool to make up."""
    is_a_recovery = any("recover".startswith(w.text.lower()) for w in rewrite.words.positional[1:2])
    has_a_healer = is_a_recovery and rewrite.state.game.has("healers")
    if BONUS.spell_out and not has_a_healer:
        BONUS.spell_out(rewrite)


_ACTIVITY = Kind("ACTIVITY", _read_activity, lambda at: plain(_activities(at.state.game)))
_SUBJECT = Kind(
    "ACTION|TRACK|SYSTEM",
    suggest=lambda at: at.once(_subjects(at)),
    extent="words",
    known=CHARACTER.known,
    spell_out=_spell_out_subject,
    terms=lambda state: (*state.game.actions, *state.game.xp_tracks, *state.game.ship_systems),
)
_PRICE = of_the_game("price", lambda game: game.excesses, "PRICE")
_COST = number("The cost", low=0).or_empty()


@play_command(
    "downtime sol vice 4",
    "downtime sol recover --doctor bram 6 2",
    "downtime bram project study --clock forge",
    "downtime bram craft rig --clock drone --contact",
    "downtime bram lay-low sway 5 --boost",
    "downtime sol train insight",
    'downtime sol acquire --asset "A fast skiff"',
    "downtime bram repair engines --cost 1",
    "downtime sol train prowess --from rep",
    "downtime sol skip-vice",
)
def downtime(
    context: FitdContext,
    who: Who,
    kind: Annotated[
        str,
        argument(
            _ACTIVITY,
            "vice, recover, project, craft, lay-low, train, acquire, skip-vice; a ship's repair.",
        ),
    ],
    words: Annotated[Sequence[str], argument(_SUBJECT)] = (),
    bonus: Annotated[int, argument(replace(BONUS, spell_out=_spell_out_bonus))] = 0,
    dice: Dice = None,
    clock: Annotated[
        Id | None, option("--clock", CLOCK, "The project's clock.", implied=True)
    ] = None,
    doctor: Annotated[
        Id | None, option("--doctor", CHARACTER.or_empty(), "Who treats them.")
    ] = None,
    system: StarSystem = "",
    asset: Annotated[str, option("--asset", TEXT, "What is acquired.")] = "",
    cost: Annotated[
        int | None, option("--cost", _COST, "Crew cred for a repair.").only_with("ship")
    ] = None,
    contact: Annotated[bool, switch("--contact", "A contact helps: +1d.")] = False,
    boost: Annotated[int, counted("--boost", "1 cred lifts the result a band.")] = 0,
    abilities: Abilities = (),
    payer: Payer = "",
) -> Intent:
    """Take a downtime activity. Two are free after each job, and more cost 1 cred each."""
    if kind == "lay-low" and words and words[0].lower() in ("low", "heat"):
        words = words[1:]
    game = context.state.game
    named = game.say(kind)
    given = (clock, doctor, system, asset, cost is not None, contact, boost, abilities)
    for (flag, kinds), value in zip(_ONLY_FOR.items(), given, strict=True):
        if value and kind not in kinds:
            raise NotUnderstood(f"{flag} means nothing for {named}.", "Drop it.")
    if kind == "repair" and cost is None and dice and len(dice.faces) == 1:
        (cost,) = dice.faces  # Nothing is rolled for a repair, so a bare number is its cost.
        context.dice.clear()
    if kind not in _ROLLED and (bonus or context.dice):
        raise NotUnderstood(f"Nothing is rolled for {kind}.", "Drop the dice.")
    activity = Activity(who, bonus, contact, boost, payer == CREW, abilities, payer == "rep")
    examples = (f"For example: {example}" for example in context.examples if f" {named}" in example)
    context.hint = next(examples, context.hint)

    match kind:
        case "project" | "craft":
            action = _one_term(context, words, "action", game.actions)
            if clock is None:
                raise context.misread("The project's --clock is missing.")
            return WorkOnProject(activity, action, clock, kind == "craft")
        case "lay-low":
            return LayLow(activity, _one_term(context, words, "action", game.actions), system)
        case "train" if len(words) == 1:
            return Train(activity, track_named(game, words[0]))
        case "repair":
            return Repair(
                activity, _one_term(context, words, "system", game.ship_systems), cost or 0
            )
        case "recover":
            return _recovery(context, activity, words, doctor)
        case "acquire":
            if words:  # Bare words here could be taken for flags, so they are never its name.
                raise context.misread("The asset's name goes in quotes after --asset.")
            return Acquire(activity, asset)
        case "vice" | "skip-vice":
            match_terms(context, words, {})
            return Indulge(activity) if kind == "vice" else SkipVice(who)
    raise context.misread("Name one XP track to train.")


def _one_term(context: FitdContext, words: Sequence[str], noun: str, terms: Iterable[str]) -> str:
    if not (found := match_terms(context, words, {noun: terms})):
        raise context.misread(f"The {noun} is missing.")
    return found[noun]


def _recovery(
    context: FitdContext, activity: Activity, words: Sequence[str], flagged: Id | None
) -> Recover:
    """Where the game has healers with no sheet, `2d` is the quality of one. Nobody need treat."""
    game, quality = context.state.game, None
    sizes = [size for size in map(_QUALITY.fullmatch, words) if size and game.has("healers")]
    if sizes:
        quality = limits.within("A healer's quality", int(sizes[-1][1]), 0, 10)
        words = [word for word in words if not _QUALITY.fullmatch(word)]
    # Without its dashes, --doctor may read as an action, and so be among the words.
    noise = ("doctor", game.healer)
    typed = [w for w in words if not any(n.startswith(w.lower()) for n in noise)] or words[1:]
    if not (typed or flagged) and game.has("healers"):
        return Recover(activity, None, quality)
    if len(typed) != (0 if flagged else 1):
        raise context.misread("Name one --doctor: a crewmate, or themselves.")
    return Recover(activity, flagged or context.character(typed[0]), quality)


def _taken(
    speller: FitdSpeller, activity: Activity, kind: str, word: str = "", **flags: FlagValue
) -> SortedWords:
    return spelled(
        *(
            speller.name(activity.who),
            speller.state.game.say(kind),
            word,
            bonus_word(activity.bonus),
        ),
        **flags,
        contact=activity.contact,
        boost=activity.boosts,
        with_=activity.abilities,
        from_="rep" if activity.rep_pays else activity.crew_pays and CREW,
    )


@downtime.spells(Indulge)
def _spell_vice(speller: FitdSpeller, intent: Indulge) -> SortedWords:
    return _taken(speller, intent.activity, "vice")


@downtime.spells(Recover)
def _spell_recover(speller: FitdSpeller, intent: Recover) -> SortedWords:
    quality = "" if intent.quality is None else f"{intent.quality}d"
    return _taken(speller, intent.activity, "recover", quality, doctor=speller.name(intent.doctor))


@downtime.spells(WorkOnProject)
def _spell_project(speller: FitdSpeller, intent: WorkOnProject) -> SortedWords:
    kind = "craft" if intent.crafting else "project"
    return _taken(speller, intent.activity, kind, intent.action, clock=speller.name(intent.clock))


@downtime.spells(LayLow)
def _spell_lay_low(speller: FitdSpeller, intent: LayLow) -> SortedWords:
    return _taken(speller, intent.activity, "lay-low", intent.action, system=intent.system)


@downtime.spells(Train)
def _spell_train(speller: FitdSpeller, intent: Train) -> SortedWords:
    return _taken(speller, intent.activity, "train", intent.track)


@downtime.spells(Acquire)
def _spell_acquire(speller: FitdSpeller, intent: Acquire) -> SortedWords:
    return _taken(speller, intent.activity, "acquire", asset=intent.asset)


@downtime.spells(Repair)
def _spell_repair(speller: FitdSpeller, intent: Repair) -> SortedWords:
    return _taken(speller, intent.activity, "repair", intent.system, cost=str(intent.cost or ""))


@downtime.spells(SkipVice)
def _spell_skip_vice(speller: FitdSpeller, intent: SkipVice) -> SortedWords:
    return _taken(speller, Activity(intent.who), "skip-vice")


@play_command("overindulge sol heat")
def overindulge(
    context: FitdContext, who: Who, price: Annotated[Excess, argument(_PRICE)]
) -> Intent:
    """Pay for overindulging, with one of the prices that `next` lists."""
    return PayForExcess(who, price)


@overindulge.spells(PayForExcess)
def _spell_overindulge(speller: FitdSpeller, intent: PayForExcess) -> SortedWords:
    return spelled(speller.name(intent.who), intent.excess)
