"""Rolling on one of the tables of a game's file."""

from typing import Annotated

from recorder.language.command import play_command
from recorder.language.context import AnyContext
from recorder.language.kinds import Dice, of_the_game
from recorder.language.parameters import argument
from recorder.language.speller import AnySpeller, spelled
from recorder.language.words import SortedWords
from rules.core.base import Intent
from rules.core.tables import RollTable

_TABLE = of_the_game("table", lambda game: game.tables, "TABLE")


@play_command("table weather", "table weather 3")
def table(context: AnyContext, name: Annotated[str, argument(_TABLE)], dice: Dice = None) -> Intent:
    """Roll on one of the game's tables, with a die that has a side for each entry."""
    return RollTable(name)


@table.spells(RollTable)
def _spell_table(speller: AnySpeller, intent: RollTable) -> SortedWords:
    return spelled(intent.table)
