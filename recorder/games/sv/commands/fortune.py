"""Fortune rolls."""

import re
from typing import Annotated

from msgspec.structs import replace

from recorder.games.sv.kinds import (
    BONUS,
    ClockToTick,
    InFlashback,
    SvContext,
    SvSpeller,
    ability_option,
    bonus_word,
)
from recorder.language.command import play_command
from recorder.language.context import spellings_of
from recorder.language.kinds import Dice
from recorder.language.parameters import Kind, argument
from recorder.language.speller import spelled
from recorder.language.suggestions import factions, plain
from recorder.language.words import SortedWords
from rules import limits, names
from rules.core.base import Id, Intent
from rules.core.state import by_name
from rules.sv.fortune import RollFortune
from rules.sv.terms import FORTUNE_TRAITS

_Source = tuple[int | None, str, Id | None]
"""Where the pool comes from: a number of dice, a trait of the crew, or a faction."""

_HOW_MANY = "Say how many dice it has, such as 2d, or what to roll."
_NO_SOURCE: _Source = (None, "", None)


def _read_source(context: SvContext, words: list[str]) -> _Source:
    if len(words) > 1:
        raise context.misread(_HOW_MANY)
    if size := re.fullmatch(r"([0-9]{1,9})d6?", words[0], re.IGNORECASE):
        return limits.within("A pool", int(size[1]), 0, limits.POOL_DICE), "", None
    known = [*((trait, Id(trait)) for trait in FORTUNE_TRAITS), *by_name(context.state.factions)]
    found = names.find(words[0], known, "ship's system or faction", "Or give dice: 2d.")
    return (None, found, None) if found in FORTUNE_TRAITS else (None, "", found)


_SOURCE = Kind(
    "Nd|SYSTEM|quality|FACTION",
    _read_source,
    lambda at: at.once([*plain(FORTUNE_TRAITS), *factions(at)]),
    extent="words",
    known=lambda state: spellings_of(state.factions.values()),
    terms=lambda state: (*FORTUNE_TRAITS, *(faction.name for faction in state.factions.values())),
)


@play_command('fortune 2d 4 1 -m "Is the cargo intact?"', "fortune engines --clock escape")
def fortune(
    context: SvContext,
    source: Annotated[_Source, argument(_SOURCE)] = _NO_SOURCE,
    bonus: Annotated[int, argument(replace(BONUS, spell_out=None))] = 0,
    dice: Dice = None,
    clock: ClockToTick = None,
    abilities: Annotated[tuple[str, ...], ability_option(lambda context: ())] = (),
    past: InFlashback = False,
) -> Intent:
    """Make a fortune roll: so many dice, a ship's system, crew quality or a faction's tier."""
    if source == _NO_SOURCE and not bonus:
        raise context.misread(_HOW_MANY)
    return RollFortune(*source, bonus, abilities, clock, past)


@fortune.spells(RollFortune)
def _spell_fortune(speller: SvSpeller, intent: RollFortune) -> SortedWords:
    source = intent.trait or speller.name(intent.faction)
    return spelled(
        source if intent.dice is None else f"{intent.dice}d",
        bonus_word(intent.bonus),
        clock=speller.name(intent.clock),
        with_=intent.abilities,
        past=intent.past,
    )
