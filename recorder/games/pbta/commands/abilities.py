"""A character's own moves, and advances."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from recorder.games.abilities import name_and_text, name_runs_on, offered
from recorder.games.pbta.kinds import (
    MOVE_OR_STAT,
    STAT,
    PbtaContext,
    PbtaCursor,
    PbtaSpeller,
    sheet_at,
    stat_named,
)
from recorder.language.command import play_command
from recorder.language.kinds import NAME, TEXT, Who, number, required_text
from recorder.language.parameters import Kind, argument, option, repeated
from recorder.language.speller import spelled
from recorder.language.suggestions import Suggestion, plain
from recorder.language.words import SortedWords
from rules.core.base import Id, Intent
from rules.errors import UnknownName
from rules.pbta.abilities import MOST_BONUS, GiveAbility, listed_ability, name_of
from rules.pbta.advances import Advance
from rules.pbta.game import Ability
from rules.pbta.state import PbtaState


def _offered(cursor: PbtaCursor) -> Iterator[Suggestion]:
    sheet = sheet_at(cursor) or cursor.state.new_character()
    lists = cursor.state.game.abilities_for(sheet.playbook)
    return offered(cursor.typed, lists, map(name_of, sheet.moves))


def _ability_names(state: PbtaState) -> Iterator[list[str]]:
    return ([name] for name in state.known_values("moves"))


def _as_written(text: str) -> Ability:
    """From "Name: what it does"."""
    name, _, rest = text.partition(": ")
    return Ability(name.strip(), rest.strip())


_NAME = replace(NAME, suggest=_offered, known=_ability_names)
_GAIN = Kind(
    "STAT|MOVE", suggest=lambda at: [*plain(at.state.game.stats), *_offered(at)], extent="text"
)


@play_command(
    'ability ghost "Light Step" --bonus 1 --for stealth',
    'ability anvil "Hard Stare" Rolls to charm by menace. --stat tough --for chat',
)
def ability(
    context: PbtaContext,
    who: Who,
    name: Annotated[str, argument(_NAME)],
    text: Annotated[
        str, argument(replace(TEXT, extent="text", spell_out=name_runs_on), "What it does.")
    ] = "",
    bonus: Annotated[
        int | None, option("--bonus", number("A bonus", -MOST_BONUS, MOST_BONUS), "What it adds.")
    ] = None,
    stat: Annotated[str, option("--stat", STAT, "They may roll this instead.")] = "",
    rolls: Annotated[
        tuple[str, ...], repeated("--for", MOVE_OR_STAT, "The rolls that it is for. Else all.")
    ] = (),
) -> Intent:
    """Give a move of their own, or rewrite one, with any standing bonus."""
    moves = context.state.house.moves
    shorts = tuple(moves[Id(rolled)].short if rolled in moves else rolled for rolled in rolls)
    if bonus is None:
        bonus = 1 if rolls and not stat else 0
    return GiveAbility(
        who, Ability(*name_and_text(context.state.game, name, text), bonus, stat, shorts)
    )


@ability.spells(GiveAbility)
def _spell_ability(speller: PbtaSpeller, intent: GiveAbility) -> SortedWords:
    given = intent.ability
    bonus = str(given.bonus) if given.bonus or given.rolls else ""
    words = speller.name(intent.who), given.name, given.text
    return spelled(*words, bonus=bonus, stat=given.stat, for_=given.rolls)


@play_command(
    "advance ghost cool", 'advance ghost --ability "Light Step"', "advance ghost: Gains an ally"
)
def advance(
    context: PbtaContext,
    who: Who,
    gain: Annotated[str, argument(_GAIN, "A stat that gains 1, or a playbook's move.")] = "",
    ability: Annotated[
        str,
        option("--ability", replace(required_text("NAME", "move"), suggest=_offered), "Any move."),
    ] = "",
) -> Intent:
    """Spend a full track of XP on a stat, a move, or whatever the line's story says."""
    state = context.state
    if gain and ability:
        raise context.misread("Name a stat, or an --ability.")
    if not gain:
        return Advance(who, ability=_as_written(ability) if ability else None)
    try:
        return Advance(who, stat_named(state, gain))
    except UnknownName as unknown:
        if listed := listed_ability(state.game, state.character(who).playbook, gain):
            return Advance(who, ability=Ability(listed.name))
        unknown.hint += " A new move goes after --ability, and a story after a colon."
        raise


@advance.spells(Advance)
def _spell_advance(speller: PbtaSpeller, intent: Advance) -> SortedWords:
    return spelled(speller.name(intent.who), intent.stat, ability=str(intent.ability or ""))
