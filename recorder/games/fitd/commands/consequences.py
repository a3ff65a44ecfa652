"""Harm, setbacks and complications."""

from typing import Annotated

from msgspec.structs import replace

from recorder.games.fitd.kinds import Armor, FitdContext, FitdSpeller
from recorder.language.binding import match_terms
from recorder.language.command import play_command
from recorder.language.kinds import (
    CLOCK,
    Who,
    required_text,
    term,
)
from recorder.language.parameters import Kind, argument, counted, option, switch
from recorder.language.speller import spelled
from recorder.language.suggestions import plain
from recorder.language.words import SortedWords
from rules import names
from rules.core.base import Id, Intent
from rules.errors import NotUnderstood, Refusal
from rules.fitd.consequences import Complicate, LoseOpportunity, ReduceEffect, WorsenPosition
from rules.fitd.glossary import glossary
from rules.fitd.harm import Harm
from rules.fitd.terms import COHORT_HARM, GRADES, HARM_LEVELS, Grade

_SETBACKS = ("reduced-effect", "worse-position", "lost-opportunity")
_LEVELS = [(name, n) for n, word in HARM_LEVELS.items() for name in (word, str(n))]


def _read_level(context: FitdContext, typed: str) -> int:
    is_cohort = context.state.character(context.who).cohort
    if is_cohort and (
        found := names.matches(typed, ((word, n) for n, word in COHORT_HARM.items()))
    ):
        return found[0][1]
    if not names.matches(typed, _LEVELS):
        raise Refusal(f'Harm has no level "{typed}".', "Give 1 to 4, or its name, before the text.")
    return names.find(typed, _LEVELS, "level")


def _read_setback(context: FitdContext, words: list[str]) -> str:
    if words[0].lower() in ("harm", "complication"):
        raise NotUnderstood(f"`{words[0]}` is a command of its own.", "Start the line with it.")
    return match_terms(context, words, {"consequence": _SETBACKS})["consequence"]


_LEVEL = Kind(
    "LEVEL", _read_level, lambda at: plain(HARM_LEVELS.values(), glossary(at.state.game)["harm"])
)
_SETBACK = replace(term("|".join(_SETBACKS), _SETBACKS), read=_read_setback, extent="words")


@play_command("harm dex 3 Shot in the chest --armor", "harm kira lesser Winded")
def harm(
    context: FitdContext,
    who: Who,
    level: Annotated[int, argument(_LEVEL, "1 to 4, or lesser, moderate, severe or fatal.")],
    text: Annotated[
        str, argument(required_text("TEXT", "harm").as_text(), optional_with="cohorts")
    ] = "",
    armor: Armor = 0,
    special: Annotated[int, counted("--special", "The same, with special armor.")] = 0,
) -> Intent:
    """Deal harm. A full level passes it up."""
    cohort = context.state.character(who).cohort
    if not (text or cohort):
        raise context.misread("harm: Missing argument 'TEXT'.")
    return Harm(who, level, text or ("Losses" if cohort == "gang" else "Wounds"), armor, special)


@harm.spells(Harm)
def _spell_harm(speller: FitdSpeller, intent: Harm) -> SortedWords:
    words = speller.name(intent.who), str(intent.level), intent.text
    return spelled(*words, armor=intent.armor, special=intent.special_armor)


@play_command(
    "consequence kira worse-position", "consequence kira reduced-effect --now", bare_story=True
)
def consequence(
    context: FitdContext,
    who: Who,
    setback: Annotated[str, argument(_SETBACK)],
    now: Annotated[bool, switch("--now", "Reduce the effect of their latest roll.")] = False,
) -> Intent:
    """Deal a setback. Reduced effect and worse position wait for their next action roll."""
    if setback == "reduced-effect":
        return ReduceEffect(who, now)
    if now:
        raise NotUnderstood("--now is for reduced-effect only.", "Drop it.")
    return WorsenPosition(who) if setback == "worse-position" else LoseOpportunity(who)


@consequence.spells(ReduceEffect)
def _spell_reduced_effect(speller: FitdSpeller, intent: ReduceEffect) -> SortedWords:
    return spelled(speller.name(intent.who), "reduced-effect", now=intent.now)


@consequence.spells(WorsenPosition)
def _spell_worse_position(speller: FitdSpeller, intent: WorsenPosition) -> SortedWords:
    return spelled(speller.name(intent.who), "worse-position")


@consequence.spells(LoseOpportunity)
def _spell_lost_opportunity(speller: FitdSpeller, intent: LoseOpportunity) -> SortedWords:
    return spelled(speller.name(intent.who), "lost-opportunity")


@play_command(
    "complication serious clock alarm: Every light turns red",
    "complication minor heat",
    bare_story=True,
)
def complication(
    context: FitdContext,
    grade: Annotated[Grade, argument(term("|".join(GRADES), GRADES))] = "standard",
    clock: Annotated[Id | None, option("--clock", CLOCK, "1, 2 or 3 ticks.", implied=True)] = None,
    heat: Annotated[bool, switch("--heat", "1, 1 or 2 heat.")] = False,
) -> Intent:
    """Add a complication: in the story, on a clock, or as heat."""
    return Complicate(grade, clock, heat)


@complication.spells(Complicate)
def _spell_complication(speller: FitdSpeller, intent: Complicate) -> SortedWords:
    return spelled(intent.grade, clock=speller.name(intent.clock), heat=intent.heat)
