"""Fortune rolls."""

import re
from collections.abc import Iterable
from typing import Annotated

from msgspec.structs import replace

from recorder.games.fitd.kinds import (
    BONUS,
    ClockToTick,
    FitdContext,
    FitdSpeller,
    InFlashback,
    ability_option,
    bonus_word,
)
from recorder.language.command import play_command
from recorder.language.context import spellings_of
from recorder.language.kinds import Dice
from recorder.language.parameters import Kind, argument
from recorder.language.speller import spelled
from recorder.language.suggestions import Suggestion, factions, named, plain
from recorder.language.words import SortedWords
from rules import limits, names
from rules.core.base import Id, Intent
from rules.core.notebook_sheets import Faction
from rules.core.state import by_name
from rules.fitd.character import FitdCharacter
from rules.fitd.fortune import RollFortune
from rules.fitd.state import FitdState

_Source = tuple[int | None, str, Id | None]
"""Where the pool comes from: a number of dice, a trait of the crew, or a faction."""

_HOW_MANY = "Say how many dice it has, such as 2d, or what to roll."
_NO_SOURCE: _Source = (None, "", None)


def _traits(state: FitdState) -> dict[str, str]:
    """Each by the game's word for it."""
    game = state.game
    return {game.quality if trait == "quality" else trait: trait for trait in game.fortune_traits}


def _rated(state: FitdState) -> dict[Id, Faction | FitdCharacter]:
    return {**state.factions, **state.cohorts()}


def _read_source(context: FitdContext, words: list[str]) -> _Source:
    if len(words) > 1:
        raise context.misread(_HOW_MANY)
    if size := re.fullmatch(r"([0-9]{1,9})d6?", words[0], re.IGNORECASE):
        return limits.within("A pool", int(size[1]), 0, limits.POOL_DICE), "", None
    traits, state = _traits(context.state), context.state
    known = [*((word, Id(trait)) for word, trait in traits.items()), *by_name(_rated(state))]
    kind = state.game.say("ship's system or faction") if state.game.has("ship") else "faction"
    found = names.find(words[0], known, kind, "Or give dice: 2d.")
    return (None, found, None) if found in traits.values() else (None, "", found)


def _cohorts(state: FitdState) -> Iterable[Suggestion]:
    return (named(cohort.name) for cohort in state.cohorts().values())


_SOURCE = Kind(
    "Nd|RATING|FACTION",
    _read_source,
    lambda at: at.once([*plain(_traits(at.state)), *factions(at), *_cohorts(at.state)]),
    extent="words",
    known=lambda state: spellings_of(_rated(state).values()),
    terms=lambda state: (*_traits(state), *(one.name for one in _rated(state).values())),
)


@play_command('fortune 2d 4 1 -m "Is the cargo intact?"', "fortune engines --clock escape")
def fortune(
    context: FitdContext,
    source: Annotated[_Source, argument(_SOURCE)] = _NO_SOURCE,
    bonus: Annotated[int, argument(replace(BONUS, spell_out=None))] = 0,
    dice: Dice = None,
    clock: ClockToTick = None,
    abilities: Annotated[tuple[str, ...], ability_option(lambda context: ())] = (),
    past: InFlashback = False,
) -> Intent:
    """Make a fortune roll: so many dice, one of the crew's ratings, or a faction's tier."""
    if source == _NO_SOURCE and not bonus:
        raise context.misread(_HOW_MANY)
    return RollFortune(*source, bonus, abilities, clock, past)


@fortune.spells(RollFortune)
def _spell_fortune(speller: FitdSpeller, intent: RollFortune) -> SortedWords:
    source = speller.state.game.label(intent.trait) or speller.name(intent.faction)
    return spelled(
        source if intent.dice is None else f"{intent.dice}d",
        bonus_word(intent.bonus),
        clock=speller.name(intent.clock),
        with_=intent.abilities,
        past=intent.past,
    )
