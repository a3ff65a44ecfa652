"""A character's own moves, and advances."""

from collections.abc import Iterator
from typing import Annotated

from recorder.games.abilities import ability_name, check_is_an_ability, offered
from recorder.games.pbta.kinds import (
    MOVE_OR_STAT,
    STAT,
    PbtaContext,
    PbtaCursor,
    rollable,
    sheet_at,
)
from recorder.language.command import Button, Values, play_command
from recorder.language.kinds import TEXT, Who, number, phrase
from recorder.language.ownership import (
    own,
)
from recorder.language.parameters import argument, option, repeated
from recorder.language.suggestions import Suggestion
from rules.core.base import Id
from rules.pbta.abilities import MOST_BONUS, GiveAbility, listed_ability, name_of
from rules.pbta.advances import Advance
from rules.pbta.game import Ability
from rules.pbta.state import PbtaState


def _offered(cursor: PbtaCursor) -> Iterator[Suggestion]:
    sheet = sheet_at(cursor) or cursor.state.new_character()
    lists = cursor.state.game.abilities_for(sheet.playbook)
    return offered(cursor.typed, lists, map(name_of, sheet.moves))


@play_command(
    'ability ghost "Light Step" --bonus 1 --for stealth',
    'ability anvil "Hard Stare" Rolls to charm by menace. --stat tough --for chat',
    button=Button("card", "New ability", {"name": "Name", "text": "What it does"}),
)
def ability(
    context: PbtaContext,
    who: Who,
    name: Annotated[str, argument(ability_name(_offered))],
    text: Annotated[str, argument(TEXT, "What it does.")] = "",
    bonus: Annotated[
        int | None, option("--bonus", number("A bonus", -MOST_BONUS, MOST_BONUS), "What it adds.")
    ] = None,
    stat: Annotated[str, option("--stat", STAT, "They may roll this instead.")] = "",
    rolls: Annotated[
        tuple[str, ...], repeated("--for", MOVE_OR_STAT, "The rolls that it is for. Else all.")
    ] = (),
) -> GiveAbility:
    """Give a move of their own, with any standing bonus. New words for one keep its bonus."""
    moves = context.state.house.moves
    shorts = tuple(moves[Id(rolled)].short if rolled in moves else rolled for rolled in rolls)
    has_no_bonus = bonus == 0 and not (stat or rolls)
    if bonus is None:
        bonus = 1 if rolls and not stat else 0
    return GiveAbility(who, Ability(name, text, bonus, stat, shorts), has_no_bonus)


@ability.recalls(GiveAbility)
def _recall_rolls(state: PbtaState, intent: GiveAbility) -> Values:
    given, known = intent.ability, dict(rollable(state))
    rolls = tuple(known.get(short, short) for short in given.rolls)
    return {
        "bonus": given.bonus if given.bonus or rolls or intent.has_no_bonus else None,
        "rolls": rolls,
    }


@play_command(
    "advance ghost cool",
    'advance ghost --ability "Light Step"',
    "advance ghost: Gains an ally",
    needs="advances",
    players={Advance: own},
)
def advance(
    context: PbtaContext,
    who: Who,
    stat: Annotated[str, argument(STAT, "It gains 1.")] = "",
    ability: Annotated[
        str,
        option("--ability", phrase("NAME", "move").suggesting(_offered), "Any move.", implied=True),
    ] = "",
) -> Advance:
    """Spend a full track of XP on a stat, a move, or whatever the line's story says."""
    state = context.state
    if stat and ability:
        raise context.misread("Name a stat, or an --ability.")
    if listed := ability and listed_ability(state.game, state.character(who).playbook, ability):
        return Advance(who, ability=Ability(listed.name))
    name, _, text = ability.partition(": ")
    return Advance(who, stat, Ability(name.strip(), text.strip()) if ability else None)


advance.checks(check_is_an_ability)


@advance.recalls(Advance)
def _recall_gain(state: PbtaState, intent: Advance) -> Values:
    return {"stat": intent.stat, "ability": str(intent.ability or "")}
