"""The lists whose items are more than a text."""

import re
from collections.abc import Iterable, Sequence

from recorder.imports.paper.filling import Filling, tidied
from recorder.imports.paper.lists import PaperList, Place, ProseList, Row
from recorder.imports.paper.merging import edit
from rules import names
from rules.core.base import Id, Intent
from rules.fitd.abilities import Ability, GiveAbility
from rules.fitd.character import Item, read_item
from rules.fitd.game import FitdGame
from rules.fitd.load import Carry
from rules.fitd.state import FitdState
from rules.fitd.terms import HARM_LEVELS
from rules.wording import only_if, titled

_AFTER_THE_NAME = re.compile(r":\s|:$|\n")
_BONUS = re.compile(r"(.+) \(([-+−][0-9]{1,2})d(?: to ([^()]+))?\)")
_BETWEEN_ROLLS = re.compile(r",? and |, ?")


class Abilities(ProseList[FitdState]):
    """Each is "Name (+1d to hack): what it does". A row is its name, dice, rolls and text."""

    def __init__(self, who: Id, game: FitdGame) -> None:
        super().__init__("Abilities", who, "abilities")
        self._roll_kinds = game.roll_kinds

    def rows_at(self, sheet: Filling, label: str) -> Sequence[Row]:
        return [_ability_row(text) for (text,) in super().rows_at(sheet, label)]

    def row_of(self, thing: Ability) -> Row:
        return _ability_row(tidied(str(thing)))

    def added(self, row: Row) -> Iterable[Intent]:
        name, dice, rolls, text = row
        typed = filter(None, _BETWEEN_ROLLS.split(rolls))
        always_on = tuple(names.choose(roll, self._roll_kinds, "kind of roll") for roll in typed)
        return [GiveAbility(self.who, Ability(name, text, int(dice or 0), always_on))]

    def changed(self, thing: Ability, row: Row) -> Iterable[Intent]:
        # One that keeps its name keeps its place.
        return self.added(row) if row[0] == thing.name else super().changed(thing, row)


def _ability_row(written: str) -> Row:
    name, text = [*_AFTER_THE_NAME.split(written, 1), ""][:2]
    if bonus := _BONUS.fullmatch(name):
        return bonus[1], bonus[2].replace("−", "-"), bonus[3] or "", text.strip()
    return name.strip(), "", "", text.strip()


class Gear(PaperList[FitdState]):
    """A row is an item's name, its load as written, and whether it is ticked."""

    def rows_at(self, sheet: Filling, label: str) -> Sequence[Row]:
        item = read_item(sheet.text(label))
        item.carried = bool(sheet.ticks(f"{label}, ticked"))
        return [self.row_of(item)]

    def row_of(self, thing: Item) -> Row:
        return tidied(thing.name), f"({thing.load})" if thing.load != 1 else "", thing.carried

    def added(self, row: Row) -> Iterable[Intent]:
        name, load, is_ticked = row
        listed = edit(self.who, self.field, f"{name} {load}", "+=")
        return [listed, *only_if(is_ticked, Carry(self.who, name))]

    def changed(self, thing: Item, row: Row) -> Iterable[Intent]:
        if row[:2] == self.row_of(thing)[:2]:
            return [Carry(self.who, thing.name, row[2])]
        return super().changed(thing, row)


class Harm(PaperList[FitdState]):
    """A row is a harm and its level. It is one list, since harm moves between the levels."""

    def read(self, sheet: Filling) -> dict[Place, Row]:
        return {
            (label, 0): (sheet.text(label), str(level))
            for level in HARM_LEVELS
            for label in sheet.lines(f"{self.title} {level}, slot")
        }

    def things(self, state: FitdState) -> Sequence[Row]:
        harm = state.character(self.who).harm
        return [(text, level) for level, slots in harm.items() for text in slots]

    def row_of(self, thing: Row) -> Row:
        return tidied(thing[0]), thing[1]

    def added(self, row: Row) -> Iterable[Intent]:
        return [edit(self.who, f"{self.field}.{row[1]}", row[0], "+=")]

    def removed(self, thing: Row) -> Intent:
        return edit(self.who, f"{self.field}.{thing[1]}", thing[0], "-=")


class Traumas(PaperList[FitdState]):
    def read(self, sheet: Filling) -> dict[Place, Row]:
        return {(word, 0): (word,) for word in sheet.ringed()}

    def row_of(self, thing: str) -> Row:
        return (tidied(titled(thing)),)
