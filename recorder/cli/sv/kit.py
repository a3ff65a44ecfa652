"""Abilities, load and items."""

from typing import Annotated

from recorder.cli.command import argument, option, order
from recorder.cli.line import Who, some_text
from recorder.cli.sv.reading import SvLine
from recorder.cli.sv.tracks import WhoOrCrew
from rules import names
from rules.amounts import read_number
from rules.core.base import Intent
from rules.errors import NotUnderstood
from rules.sv.abilities import Ability, GiveAbility
from rules.sv.character import LOADS
from rules.sv.load import Carry, ChooseLoads, Loadout
from rules.sv.terms import ACTIONS, ATTRIBUTES, SHIP_SYSTEMS

_ROLLS = (*ACTIONS, *ATTRIBUTES, *SHIP_SYSTEMS, "engagement", "vice", "recover", "acquire")


@order(
    'ability kira "Hot Hands" Flies best under fire. --dice 1',
    "ability dex Ironhide --dice 1 --for prowess",
    prose_from=2,
)
def ability(
    line: SvLine,
    who: WhoOrCrew,
    name: Annotated[str, argument("NAME")],
    text: Annotated[str, argument("[TEXT]", "What it does, in your words.")] = "",
    dice: Annotated[str | None, option("--dice", "What it adds to a roll --with it.", "N")] = None,
    always: Annotated[
        list[str] | None, option("--for", "Add them unasked to this action or resistance.", "ROLL")
    ] = None,
) -> Intent:
    """Give an ability, or rewrite one, with any dice that it adds."""
    bonus = read_number(dice.lower().removesuffix("d"), "Its dice") if dice else int(bool(always))
    rolls = tuple(names.choose(typed, _ROLLS, "kind of roll") for typed in always or ())
    return GiveAbility(line.character_or_crew(who), Ability(name.strip(), text, bonus, rolls))


@order("load kira light dex heavy")
def load(
    line: SvLine, words: Annotated[list[str], argument("WHO light|normal|heavy...")]
) -> Intent:
    """Choose each character's load for the job."""
    if len(words) % 2:
        raise NotUnderstood("Give a name and a load, for each character.", load.hint)
    pairs = zip(words[::2], words[1::2], strict=True)
    return ChooseLoads(
        tuple(
            Loadout(line.character(who), names.choose(size, LOADS, "load")) for who, size in pairs
        )
    )


@order("carry kira mag boots", 'carry dex "Rail rifle (2)"', prose_from=1)
def carry(
    line: SvLine,
    who: Who,
    item: Annotated[str, argument("ITEM", "A new one is added; (2) after it is its load.")],
    drop: Annotated[bool, option("--drop", "Untick it.")] = False,
) -> Intent:
    """Tick an item against the load, until the job ends."""
    return Carry(line.character(who), some_text(item, "item"), not drop)
