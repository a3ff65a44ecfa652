"""Damage rolls."""

from typing import Annotated

from recorder.cli.command import argument, order
from recorder.cli.line import Who
from recorder.cli.squad.reading import (
    SquadLine,
    Target,
    take_modifier,
    weapon_named,
)
from rules import names
from rules.core.base import Intent
from rules.errors import NotUnderstood
from rules.squad.damage import RollDamage
from rules.squad.expressions import is_expression, tidy


@order(
    "damage ghost rifle 5 3 --target sniper",
    "damage anvil 2d8+1",
    vocabulary=lambda state: [w.name for c in state.characters.values() for w in c.weapons],
    leading=1,
    dice=True,
)
def damage(
    line: SquadLine,
    who: Who,
    words: Annotated[list[str] | None, argument("[WEAPON|EXPRESSION] [+N] [DICE]")] = None,
    target: Target = None,
) -> Intent:
    """Roll a weapon's damage, plus the damage bonus. It changes no sheet: use `wound`."""
    roller = line.character(who)
    modifier, others = take_modifier(line.take_dice(words))
    typed, aimed = " ".join(others), line.maybe_character(target)
    if is_expression(typed):
        return RollDamage(roller, "", tidy(typed), modifier, aimed)
    weapons = line.state.character(roller).weapons
    if not typed and len(weapons) != 1:
        listed = names.choices_among([weapon.name for weapon in weapons], "")
        raise NotUnderstood("Name the weapon, or give dice such as 2d6+1.", listed or damage.hint)
    return RollDamage(
        roller, weapon_named(line, roller, typed or weapons[0].name), "", modifier, aimed
    )
