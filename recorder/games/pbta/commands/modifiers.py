"""Hold, ongoing modifiers and conditions."""

from contextlib import suppress
from typing import Annotated

from msgspec.structs import replace

from recorder.games.pbta.kinds import MOVE_OR_STAT, PbtaContext, PbtaSpeller
from recorder.language.command import play_command
from recorder.language.kinds import By, Who, number
from recorder.language.parameters import Kind, argument, option, switch
from recorder.language.speller import spelled
from recorder.language.suggestions import Suggestion
from recorder.language.words import SortedWords
from rules.amounts import Amount
from rules.core.base import Id, Intent
from rules.core.together import together
from rules.errors import UnknownName
from rules.pbta.character import condition_named
from rules.pbta.modifiers import ChangeCondition, ChangeHold, ChangeOngoing


def _read_move(context: PbtaContext, typed: str) -> Id:
    if (rolled := Id(MOVE_OR_STAT.read(context, typed))) not in context.state.house.moves:
        raise context.misread("Hold comes from a move, and that is a stat.")
    return rolled


def _short(speller: PbtaSpeller, move: Id | None) -> str:
    moves = speller.state.house.moves
    return moves[move].short if move in moves else ""


def _read_conditions(context: PbtaContext, typed: str) -> list[str]:
    """One, several, or `all` that are marked."""
    game, marked = context.state.game, context.state.character(context.who).conditions
    if typed.lower() == "all" and marked:
        return list(marked)
    words = [word for word in typed.replace(",", " ").split() if word != "and"]
    with suppress(UnknownName):
        return [condition_named(game, typed)]
    return list(dict.fromkeys(condition_named(game, word) for word in words or [typed]))


_CONDITION = Kind(
    "CONDITION...",
    _read_conditions,
    lambda at: (Suggestion(name, one.about) for name, one in at.state.game.conditions.items()),
    extent="text",
)
FromMove = Annotated[
    Id | None, option("--for", replace(MOVE_OR_STAT, label="MOVE", read=_read_move), "That move's.")
]


@play_command(
    "ongoing ghost -1", "ongoing ghost +1 --for stealth", "ongoing ghost to 0", several=True
)
def ongoing(
    context: PbtaContext,
    who: Who,
    amount: By,
    rolled: Annotated[str, option("--for", MOVE_OR_STAT, "Only for these rolls.")] = "",
) -> Intent:
    """Add to every roll, or take from it, until it is changed again."""
    if rolled in context.state.house.moves:
        return ChangeOngoing(who, amount, Id(rolled))
    return ChangeOngoing(who, amount, stat=rolled)


@ongoing.spells(ChangeOngoing)
def _spell_ongoing(speller: PbtaSpeller, intent: ChangeOngoing) -> SortedWords:
    rolled = _short(speller, intent.move) or intent.stat
    return spelled(speller.name(intent.who), intent.amount, for_=rolled)


@play_command("hold ghost 2", "hold ghost to 0", several=True)
def hold(context: PbtaContext, who: Who, amount: By, move: FromMove = None) -> Intent:
    """Give hold, or take it away. A move with hold gives its own."""
    return ChangeHold(who, amount, move)


@hold.spells(ChangeHold)
def _spell_hold(speller: PbtaSpeller, intent: ChangeHold) -> SortedWords:
    return spelled(speller.name(intent.who), intent.amount, for_=_short(speller, intent.move))


@play_command("spend ghost", "spend ghost 2: Asks who is in charge", bare_story=True)
def spend(
    context: PbtaContext,
    who: Who,
    amount: Annotated[int, argument(number("The hold spent", 1, 1000))] = 1,
    move: FromMove = None,
) -> Intent:
    """Spend hold: 1, unless you say. It comes off the latest first."""
    return ChangeHold(who, Amount(-amount), move)


@play_command("condition ghost angry", "condition ghost angry --clear")
def condition(
    context: PbtaContext,
    who: Who,
    conditions: Annotated[list[str], argument(_CONDITION)],
    clear: Annotated[bool, switch("--clear", "Take it off.")] = False,
) -> Intent:
    """Mark the game's conditions, or clear them. `all` is those that are marked."""
    return together([ChangeCondition(who, name, not clear) for name in conditions])


@condition.spells(ChangeCondition)
def _spell_condition(speller: PbtaSpeller, intent: ChangeCondition) -> SortedWords:
    return spelled(speller.name(intent.who), intent.condition, clear=not intent.marked)
