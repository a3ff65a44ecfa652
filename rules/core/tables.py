"""Rolling on one of the game's own tables."""

from rules.core.base import Intent, Names
from rules.core.rolls import Thrown
from rules.core.ruling import AnyRuling
from rules.dice import Throw, check_faces
from rules.errors import Refusal
from rules.wording import capital


class TableRolled(Thrown, frozen=True, tag="table.rolled/1"):
    table: str
    size: int
    result: str

    def sides(self) -> tuple[int, ...]:
        return (self.size,)

    def heading(self, names: Names) -> tuple[str, ...]:
        return capital(self.table.replace("_", " ")), self.result

    def verdict(self) -> str:
        return f"on a d{self.size}"


class RollTable(Intent, frozen=True, tag="table/1"):
    """Roll one die, with a side for each entry of the table."""

    closed_words = {"table": lambda game: game.tables}
    table: str

    def decide(self, ruling: AnyRuling) -> None:
        entries = ruling.state.game.tables[self.table]
        dice = ruling.cup.throw(1, sides=[len(entries)])
        if len(dice.faces) != 1:
            raise Refusal(f"That table takes one die, a d{len(entries)}.", "Give one number.")
        check_faces(dice, [len(entries)])
        dice = Throw(dice.faces, "typed") if dice.source == "called" else dice
        ruling.emit(TableRolled(None, dice, self.table, len(entries), entries[dice.faces[0] - 1]))


KINDS = (TableRolled, RollTable)
