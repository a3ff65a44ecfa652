"""Reading back the widgets of a pool game's forms that hold more than one field's value."""

import re
from collections.abc import Iterable, Sequence
from functools import partial

from exports.sheets.model import Figure
from recorder.games.fitd.cohort_forms import Cohorts
from recorder.imports.paper.filling import Filling, tidied
from recorder.imports.paper.lists import PaperList, Place, ProseList, Row, merge_list
from recorder.imports.paper.merging import Merge, edit
from recorder.imports.paper.widgets import Readers, merge_shown_text
from rules import names
from rules.core.base import Id, Intent
from rules.errors import Refusal
from rules.fitd.abilities import Ability, GiveAbility
from rules.fitd.character import Item, read_item
from rules.fitd.game import FitdGame
from rules.fitd.load import Carry
from rules.fitd.state import FitdState
from rules.fitd.terms import HARM_LEVELS
from rules.wording import count, only_if, titled

_AFTER_THE_NAME = re.compile(r":\s|:$|\n")
_BONUS = re.compile(r"(.+) \(([-+−][0-9]{1,2})d(?: to ([^()]+))?\)")
_BETWEEN_ROLLS = re.compile(r",? and |, ?")


def readers(game: FitdGame) -> Readers:
    return {
        "playbook": lambda merge, who, text: merge_shown_text(merge, who, text, game.actions),
        game.type_field: lambda m, who, text: merge_shown_text(m, who, text, game.ship_systems),
        "armor used": partial(_merge_armor, ("Armor used", "Heavy used"), "armor", "armor_left"),
        "special used": partial(_merge_armor, ("Special used",), "special", "special_armor_left"),
        "traumas": lambda merge, who, _: merge_list(merge, Traumas("Trauma", who, "traumas")),
        "harm": lambda merge, who, _: merge_list(merge, Harm("Harm", who, "harm")),
        "abilities": lambda merge, who, _: merge_list(merge, Abilities(who, game)),
        "items": lambda merge, who, _: merge_list(merge, Gear("Load", who, "items")),
        "common items": _merge_common_items,
        "cohorts": lambda merge, who, _: merge_list(merge, Cohorts(who, game)),
        f"gambits_per_{game.job}": _merge_gambits_per_job,
    }


class Abilities(ProseList[FitdState]):
    """Abilities, written "Name (+1d to hack): what it does". A row is name, dice, rolls, text."""

    def __init__(self, who: Id, game: FitdGame) -> None:
        super().__init__("Abilities", who, "abilities")
        self._roll_kinds = game.listed_roll_kinds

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
        # An ability that keeps its name keeps its position in the list.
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
    """Harm, as rows of a text and a level. All levels are one list, since harm moves among them."""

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


def _merge_armor(
    labels: tuple[str, ...], kind: str, field: str, merge: Merge[FitdState], who: Id, _: object
) -> None:
    def uses(state: FitdState) -> tuple[int, int]:
        """How many uses of the armor are spent, and how many are left."""
        character = state.character(who)
        return getattr(character, f"{kind}_used"), getattr(character, f"{kind}_left")

    def write(spent: int) -> Iterable[Intent]:
        most = sum(uses(merge.state))
        if spent > most:
            raise Refusal(f"{spent} is more than they have, which is {count(most, 'use')}.")
        return [edit(who, field, str(most - spent))]

    merge.value(
        labels[0],
        who,
        lambda sheet: sum(map(sheet.number, labels)),
        lambda state: uses(state)[0],
        write,
    )


def _merge_common_items(merge: Merge[FitdState], who: Id, _: object) -> None:
    for name, load in merge.state.game.items.items():
        _merge_common_item(merge, who, name, load)


def _merge_common_item(merge: Merge[FitdState], who: Id, name: str, load: int) -> None:
    def ticks(state: FitdState) -> list[bool]:
        items = state.character(who).items
        return [
            item.carried for item in items if names.comparable(item.name) == names.comparable(name)
        ]

    def write(_: bool) -> Iterable[Intent]:
        listed = edit(who, "items", f"{name} ({load})", "+=")
        return [*only_if(not ticks(merge.state), listed), Carry(who, name)]

    merge.value(
        name,
        who,
        lambda sheet: bool(sheet.ticks(f"Common item: {name}")),
        lambda state: any(ticks(state)),
        write,
    )


def _merge_gambits_per_job(merge: Merge[FitdState], who: Id, figure: Figure) -> None:
    """Take the gambits per job only if the box was changed.

    The rules work the number out until the table sets it, so a blank's printed figure is not kept.
    """
    label = figure.on_paper
    if merge.filled.text(label) != merge.printed.text(label):
        merge.value(
            label,
            who,
            lambda sheet: sheet.number(label),
            lambda state: (
                max(0, state.crew.gambits_per_job) if merge.is_blank else state.gambits_per_job
            ),
            lambda gambits: [edit(who, figure.field, str(gambits))],
        )
