"""Abilities, load and items."""

from typing import Annotated

from msgspec.structs import replace

from recorder.games.abilities import name_and_text, name_runs_on
from recorder.games.fitd.kinds import (
    FitdContext,
    FitdCursor,
    FitdSpeller,
    ability_names,
    sheet_at,
)
from recorder.language.command import play_command
from recorder.language.kinds import (
    CHARACTER,
    NAME,
    TEXT,
    Who,
    WhoOrCrew,
    of_the_game,
    required_text,
)
from recorder.language.parameters import Kind, argument, option, repeated, switch
from recorder.language.rewrite import Rewrite
from recorder.language.speller import spelled
from recorder.language.suggestions import Suggestion, characters, plain
from recorder.language.words import SortedWords
from rules import names
from rules.amounts import read_number
from rules.core.base import Intent
from rules.fitd.abilities import Ability, GiveAbility
from rules.fitd.character import LOADS
from rules.fitd.load import Carry, ChooseLoads, Loadout


def _read_loadouts(context: FitdContext, words: list[str]) -> tuple[Loadout, ...]:
    if len(words) % 2:
        raise context.misread("Give a name and a load, for each character.")
    pairs = zip(words[::2], words[1::2], strict=True)
    return tuple(
        Loadout(context.character(who), names.choose(size, LOADS, "load")) for who, size in pairs
    )


def _items(cursor: FitdCursor) -> list[Suggestion]:
    sheet = sheet_at(cursor)
    game = cursor.state.game
    common = game.items if game.listed_loads else ()
    return list(plain([*(item.name for item in sheet.items), *common])) if sheet else []


def _spell_out_load(rewrite: Rewrite) -> None:
    """A small number after the item is its load."""
    *item, last = rewrite.texts
    if item and last in ("0", "1", "2", "3"):
        rewrite.put([f"{' '.join(item)} ({last})"])


_ADDED_DICE = Kind("N", lambda _, typed: read_number(typed.lower().removesuffix("d"), "Its dice"))
_ROLL = of_the_game("kind of roll", lambda game: game.roll_kinds, "ROLL")
_LOADOUTS = Kind(
    "WHO light|normal|heavy...",
    _read_loadouts,
    lambda at: plain(LOADS) if len(at.within) % 2 else characters(at.state),
    extent="words",
    known=CHARACTER.known,
    everyone=CHARACTER.everyone,
)
_ITEM = replace(
    required_text("ITEM", "item"),
    suggest=_items,
    extent="text",
    is_prose=False,
    spell_out=_spell_out_load,
)
_ABOUT_AN_ABILITY = replace(TEXT, extent="text", spell_out=name_runs_on)


@play_command(
    'ability kira "Hot Hands" Flies best under fire. --dice 1',
    "ability dex Ironhide --dice 1 --for prowess",
)
def ability(
    context: FitdContext,
    who: WhoOrCrew,
    name: Annotated[str, argument(replace(NAME, suggest=ability_names))],
    text: Annotated[str, argument(_ABOUT_AN_ABILITY, "What it does, in your words.")] = "",
    dice: Annotated[
        int | None, option("--dice", _ADDED_DICE.or_empty(), "What it adds to a roll --with it.")
    ] = None,
    rolls: Annotated[
        tuple[str, ...], repeated("--for", _ROLL, "Add them unasked to this action or resistance.")
    ] = (),
) -> Intent:
    """Give an ability, or rewrite one, with any dice that it adds."""
    if dice is None:
        dice = 1 if rolls else 0
    return GiveAbility(who, Ability(*name_and_text(context.state.game, name, text), dice, rolls))


@ability.spells(GiveAbility)
def _spell_ability(speller: FitdSpeller, intent: GiveAbility) -> SortedWords:
    given = intent.ability
    dice = str(given.dice) if given.dice or given.always_on else ""
    return spelled(
        speller.name(intent.who), given.name, given.text, dice=dice, for_=given.always_on
    )


@play_command("load kira light dex heavy", several=True)
def load(
    context: FitdContext, loadouts: Annotated[tuple[Loadout, ...], argument(_LOADOUTS)]
) -> Intent:
    """Choose each character's load for the job."""
    return ChooseLoads(loadouts)


@load.spells(ChooseLoads)
def _spell_load(speller: FitdSpeller, intent: ChooseLoads) -> SortedWords:
    return spelled(*(word for one in intent.loadouts for word in (speller.name(one.who), one.load)))


@play_command("carry kira mag boots", 'carry dex "Rail rifle (2)"')
def carry(
    context: FitdContext,
    who: Who,
    item: Annotated[str, argument(_ITEM, "A new one is added; (2) after it is its load.")],
    drop: Annotated[bool, switch("--drop", "Untick it.")] = False,
) -> Intent:
    """Tick an item against the load, until the job ends."""
    return Carry(who, item, not drop)


@carry.spells(Carry)
def _spell_carry(speller: FitdSpeller, intent: Carry) -> SortedWords:
    return spelled(speller.name(intent.who), intent.item, drop=not intent.carried)
