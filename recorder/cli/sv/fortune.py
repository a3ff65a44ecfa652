"""Fortune rolls."""

import re
from typing import Annotated

from recorder.cli.command import argument, order
from recorder.cli.sv.reading import (
    ClockOption,
    Past,
    SvLine,
    With,
    abilities_named,
    take_bonus,
)
from rules import limits, names
from rules.core.base import Id, Intent
from rules.core.state import by_name
from rules.errors import NotUnderstood
from rules.sv.fortune import RollFortune
from rules.sv.terms import SHIP_SYSTEMS

_TRAITS = (*SHIP_SYSTEMS, "quality")


@order(
    'fortune 2d 4 1 -m "Is the cargo intact?"',
    "fortune engines --clock escape",
    vocabulary=lambda state: (*_TRAITS, *(faction.name for faction in state.factions.values())),
    dice=True,
)
def fortune(
    line: SvLine,
    words: Annotated[list[str], argument("Nd|SYSTEM|quality|FACTION [+Nd] [DICE]")],
    clock: ClockOption = None,
    abilities: With = None,
    past: Past = False,
) -> Intent:
    """Make a fortune roll: so many dice, a ship's system, crew quality or a faction's tier."""
    bonus, others = take_bonus(line.take_dice(words))
    if len(others) != 1 and (others or not bonus):
        raise NotUnderstood("Say how many dice it has, such as 2d, or what to roll.", fortune.hint)
    dice, trait, faction = None, "", None
    if others and (size := re.fullmatch(r"([0-9]{1,9})d6?", others[0], re.IGNORECASE)):
        dice = limits.within("A pool", int(size[1]), 0, limits.POOL_DICE)
    elif others:
        named = [*((t, Id(t)) for t in _TRAITS), *by_name(line.state.factions)]
        subject = names.find(others[0], named, "ship's system or faction", "Or give dice: 2d.")
        trait, faction = (subject, None) if subject in _TRAITS else ("", subject)
    helps = abilities_named(line, abilities)
    return RollFortune(dice, trait, faction, bonus, helps, line.maybe_clock(clock), past)
