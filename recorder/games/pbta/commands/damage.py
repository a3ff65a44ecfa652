"""Damage rolls."""

from collections.abc import Iterator
from typing import Annotated

from recorder.games.pbta.kinds import MODIFIER, WEAPON, PbtaContext, PbtaScan, Target
from recorder.games.rolling import check_is_dice_or_a_total
from recorder.language.command import play_command
from recorder.language.controls import (
    SUMMED_DICE,
    Control,
    Row,
    optional,
    others_than,
)
from recorder.language.kinds import Who, as_is, dice
from recorder.language.known import Match
from recorder.language.names import written
from recorder.language.ownership import (
    own,
)
from recorder.language.parameters import Kind, argument
from recorder.language.words import in_quotes
from rules import names
from rules.core.base import Id
from rules.dice import Throw
from rules.errors import NotUnderstood
from rules.pbta.damage import RollDamage
from rules.pbta.expressions import Expression, is_expression, read_expression, tidy
from rules.pbta.state import PbtaState


def expression_at(scan: PbtaScan, at: int) -> Match | None:
    text = scan.tokens[at].text
    is_dice = (
        scan.tokens[at].kind in ("word", "quoted") and "d" in text.lower() and is_expression(text)
    )
    return Match(at + 1, tidy(text)) if is_dice else None


def _rolled(scan: PbtaScan) -> Expression | None:
    weapons = scan.state.characters[scan.who].weapons if scan.who else []
    named = [one for one in weapons if one.name == scan.value("weapon") or len(weapons) == 1]
    text = scan.value("expression") or (named[0].damage if named else "")
    return read_expression(text) if text else None


def _highest(scan: PbtaScan, rolled: Expression) -> int:
    bonus = scan.state.characters[scan.who].damage_bonus if scan.who else 0
    return rolled.total(rolled.sides) + bonus + (scan.value("modifier") or 0)


def _are_faces(scan: PbtaScan, digits: str) -> bool:
    """Whether the digits are faces: one for each die, and too high to be a total."""
    rolled = _rolled(scan)
    return (
        rolled is not None
        and len(digits) == len(rolled.dice)
        and int(digits) > _highest(scan, rolled)
    )


_EXPRESSION = Kind("EXPRESSION", "number", expression_at, write=as_is, noun="damage")


@play_command(
    "damage ghost rifle 5 3 at sniper",
    "damage anvil 2d8+1",
    needs="weapons",
    players={RollDamage: own},
)
def damage(
    context: PbtaContext,
    who: Who,
    weapon: Annotated[str, argument(WEAPON)] = "",
    expression: Annotated[str, argument(_EXPRESSION)] = "",
    modifier: Annotated[int, argument(MODIFIER.called("+N"))] = 0,
    dice: Annotated[Throw | None, argument(dice(_are_faces))] = None,
    target: Target = None,
) -> RollDamage:
    """Roll a weapon's damage, plus the damage bonus. It changes no sheet."""
    weapons = context.state.character(who).weapons
    if expression and not any((one.name, one.damage) == (weapon, expression) for one in weapons):
        if weapon:
            raise context.misread(f"{weapon} does not deal {expression}. Give one of the two.")
        return RollDamage(who, "", expression, modifier, target)
    if not weapon and len(weapons) != 1:
        listed = names.choices_among([one.name for one in weapons], "")
        raise NotUnderstood("Name the weapon, or give dice such as 2d6+1.", listed or context.hint)
    return RollDamage(who, weapon or weapons[0].name, "", modifier, target)


@damage.checks
def _check_total(scan: PbtaScan) -> None:
    if rolled := _rolled(scan):
        check_is_dice_or_a_total(scan, rolled.sides)
        _check_one_dies_total(scan, rolled)


def _check_one_dies_total(scan: PbtaScan, rolled: Expression) -> None:
    """Refuse a total for one die with a bonus, since a lone number is read as the die's face."""
    added = _highest(scan, rolled) - sum(rolled.sides)
    for piece in scan.filled.get("dice", ()) if len(rolled.sides) == 1 and added else ():
        if any(scan.words.end_of(at, "total") for at in range(piece.start, piece.end)):
            hint = f"Give the die's face, and crewlog adds the {added:+}."
            scan.refuse(piece.start, "That damage has one die, so it takes no total.", hint)


@damage.on_seats("rolls")
def _controls(state: PbtaState, who: Id) -> Iterator[Row]:
    sheet, name = state.character(who), written(state, who)
    target = optional("At", "--target", others_than(state, who))
    if controls := [
        Control(
            weapon.name,
            f"damage {name} {in_quotes(weapon.name)}",
            weapon.damage,
            [*target, SUMMED_DICE],
            f"Damage with {weapon.name}",
            submit="Roll",
            preview="pool",
        )
        for weapon in sheet.weapons
        if weapon.damage
    ]:
        yield Row("Damage", controls)
