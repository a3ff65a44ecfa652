"""Damage rolls."""

from typing import Annotated

from recorder.games.pbta.kinds import (
    MODIFIER,
    WEAPON,
    PbtaContext,
    PbtaSpeller,
    Target,
    modifier_word,
    weapon_named,
)
from recorder.language.command import play_command
from recorder.language.kinds import Dice, Who
from recorder.language.parameters import Kind, argument
from recorder.language.speller import spelled
from recorder.language.words import SortedWords
from rules import names
from rules.core.base import Intent
from rules.errors import NotUnderstood
from rules.pbta.damage import RollDamage
from rules.pbta.expressions import is_expression, tidy

_WEAPON_OR_DICE = Kind(
    "WEAPON|EXPRESSION",
    lambda _, words: " ".join(words),
    WEAPON.suggest,
    extent="words",
    known=WEAPON.known,
    terms=lambda state: [w.name for sheet in state.characters.values() for w in sheet.weapons],
)


@play_command("damage ghost rifle 5 3 at sniper", "damage anvil 2d8+1")
def damage(
    context: PbtaContext,
    who: Who,
    typed: Annotated[str, argument(_WEAPON_OR_DICE)] = "",
    modifier: Annotated[int, argument(MODIFIER.called("+N"))] = 0,
    dice: Dice = None,
    target: Target = None,
) -> Intent:
    """Roll a weapon's damage, plus the damage bonus. It changes no sheet."""
    aimed = context.maybe_character(target)
    if is_expression(typed):
        return RollDamage(who, "", tidy(typed), modifier, aimed)
    weapons = context.state.character(who).weapons
    if not typed and len(weapons) != 1:
        listed = names.choices_among([weapon.name for weapon in weapons], "")
        raise NotUnderstood("Name the weapon, or give dice such as 2d6+1.", listed or context.hint)
    weapon = weapon_named(context, who, typed or weapons[0].name)
    return RollDamage(who, weapon, "", modifier, aimed)


@damage.spells(RollDamage)
def _spell_damage(speller: PbtaSpeller, intent: RollDamage) -> SortedWords:
    words = intent.weapon or intent.expression, modifier_word(intent.modifier)
    return spelled(speller.name(intent.who), *words, target=speller.name(intent.target))
