"""Rolling on one of the tables of a game's file."""

from typing import Annotated

from recorder.language.command import Button, play_command
from recorder.language.context import AnyContext
from recorder.language.kinds import dice, term
from recorder.language.parameters import argument
from rules.core.tables import RollTable
from rules.dice import Throw

_TABLE = term("TABLE", "table", lambda game: game.tables)
_DIE = dice(lambda scan, digits: False)


@play_command(
    "table weather",
    "table weather 3",
    needs="tables",
    button=Button("telling", "Roll on a table", {"table": "Table", "message": ""}),
)
def table(
    context: AnyContext,
    table: Annotated[str, argument(_TABLE)],
    dice: Annotated[Throw | None, argument(_DIE)] = None,
) -> RollTable:
    """Roll on one of the game's tables, with a die that has a side for each entry."""
    return RollTable(table)
