"""Reading back the widgets of a 2d6 game's forms that hold more than one field's value."""

import re
from collections.abc import Iterable, Iterator, Sequence

from recorder.imports.paper.filling import Filling, tidied
from recorder.imports.paper.lists import PaperList, Row, merge_list
from recorder.imports.paper.merging import Merge, edit
from recorder.imports.paper.widgets import Readers, merge_shown_text
from rules.amounts import Amount, read_number
from rules.core.base import Id, Intent
from rules.core.references import name_behind
from rules.core.together import together
from rules.errors import Refusal
from rules.names import comparable
from rules.pbta.contacts import ChangeContact, Contact, Standing
from rules.pbta.expressions import is_expression, tidy
from rules.pbta.game import PbtaGame
from rules.pbta.kit import FailWeapon, Reload
from rules.pbta.modifiers import ChangeHold
from rules.pbta.state import PbtaState
from rules.pbta.weapons import TROUBLES, Arm, Weapon

_DETAILS = ("type", "range", "damage")
_TROUBLE_BOXES = ("jam", "empty", "reload")
_STANDING = re.compile(
    r"(?:available|(?P<lost>lost)|(?P<away>away)(?: for)?(?: (?P<sessions>[0-9]{1,3}))?"
    r"(?: more)?(?: sessions?)?)?,? ?"
    r"(?:(?P<owed>owed)(?: (?P<favours>[0-9]{1,3})| a)?(?: favou?rs?)?)?"
)


def readers(game: PbtaGame) -> Readers:
    return {
        "playbook": lambda merge, who, text: merge_shown_text(merge, who, text, game.stats),
        "leader": merge_shown_text,
        "hold": _merge_hold,
        "bonds": lambda merge, who, _: merge_list(merge, Bonds(merge, who)),
        "weapons": lambda merge, who, _: merge_list(merge, Weapons("Weapons", who, "weapons")),
        "contacts": lambda merge, who, _: merge_list(merge, Contacts(merge, who)),
    }


def _merge_hold(merge: Merge[PbtaState], who: Id, _: object) -> None:
    merge.value(
        "Hold",
        who,
        lambda sheet: sheet.number("Hold"),
        lambda state: state.character(who).hold,
        lambda hold: [ChangeHold(who, Amount(hold, sets=True))],
    )


class Weapons(PaperList[PbtaState]):
    """A row is a weapon's name, type, range and damage, and the troubles that are ticked."""

    def rows_at(self, sheet: Filling, label: str) -> Sequence[Row]:
        *details, damage = (sheet.text(f"{label}, {detail}") for detail in _DETAILS)
        details.append(tidy(damage) if is_expression(damage) else damage)
        boxes = zip(_TROUBLE_BOXES, TROUBLES, strict=True)
        ticked = [trouble for box, trouble in boxes if sheet.ticks(f"{label}, {box}")]
        return [(sheet.text(label), *details, ", ".join(ticked))]

    def row_of(self, thing: Weapon) -> Row:
        return (*map(tidied, (thing.name, thing.type, thing.range, thing.damage)), thing.trouble)

    def added(self, row: Row) -> Iterable[Intent]:
        return self._changes(Weapon(""), row)

    def changed(self, thing: Weapon, row: Row) -> Iterable[Intent]:
        return self._changes(thing, row) if row[0] == thing.name else super().changed(thing, row)

    def _changes(self, weapon: Weapon, row: Row) -> Iterator[Intent]:
        name, *details, ticked = row
        held = self.row_of(weapon)
        # The damage is a separate step, so that a mistake in it does not lose the weapon.
        if row[:3] != held[:3]:
            yield Arm(self.who, name, *details[:2])
        if row[3] != held[3]:
            yield Arm(self.who, name, damage=row[3])
        # A weapon has one trouble, so a new tick counts even if the old one was not rubbed out.
        if new := [
            trouble for trouble in TROUBLES if trouble in ticked and trouble != weapon.trouble
        ]:
            yield FailWeapon(self.who, new[0], name)
        elif weapon.trouble and not ticked:
            yield Reload(self.who, name)


class Contacts(PaperList[PbtaState]):
    """A row is a contact's name, and how they stand: "away for 2 more sessions, owed 1 favour"."""

    def __init__(self, merge: Merge[PbtaState], who: Id) -> None:
        super().__init__("Contacts", who, "contacts")
        self._merge = merge

    def rows_at(self, sheet: Filling, label: str) -> Sequence[Row]:
        written = sheet.text(f"{label}, away, lost or owed")
        contact = _contact_from(written)
        return [(sheet.text(label), contact.standing() if contact else written)]

    def things(self, state: PbtaState) -> Sequence[Contact]:
        return list(state.character(self.who).contacts.values())

    def row_of(self, thing: Contact) -> Row:
        return tidied(thing.name), thing.standing()

    def added(self, row: Row) -> Iterator[Intent]:
        yield edit(self.who, self.field, row[0], "+=")
        yield from self._standing(row)  # By now the contact has been added, and has an id.

    def changed(self, thing: Contact, row: Row) -> Iterator[Intent]:
        if row[0] != tidied(thing.name):
            yield together([self.removed(thing), next(self.added(row))])
        yield from self._standing(row)

    def _standing(self, row: Row) -> Iterator[Intent]:
        if (wanted := _contact_from(row[1])) is None:
            raise Refusal(
                f'"{row[1][:100]}" is not a standing. Write away, away 2, lost or owed 1.'
            )
        for key, now in self._merge.state.character(self.who).contacts.items():
            if comparable(now.name) == comparable(row[0]) and now.standing() != wanted.standing():
                favours = wanted.favours_owed - now.favours_owed
                yield ChangeContact(self.who, key, wanted.status, wanted.sessions_away, favours)


def _contact_from(standing: str) -> Contact | None:
    if not (found := _STANDING.fullmatch(standing.lower())):
        return None
    status: Standing = "lost" if found["lost"] else "away" if found["away"] else "available"
    favours = int(found["favours"] or 1) if found["owed"] else 0
    return Contact("", status, int(found["sessions"] or 0), favours)


class Bonds(PaperList[PbtaState]):
    """A row is a squadmate's name and the bond. A line with no number is no bond."""

    def __init__(self, merge: Merge[PbtaState], who: Id) -> None:
        super().__init__("Bonds", who, "bonds")
        self._state = merge.state

    def rows_at(self, sheet: Filling, label: str) -> Sequence[Row]:
        name, bond = sheet.text(label), sheet.text(f"{label}, bond")
        name = name and tidied(name_behind(self._state, name))  # The squadmate may have a new name.
        return [(name, str(read_number(bond, "A bond"))) if bond else ("", "")]

    def things(self, state: PbtaState) -> Sequence[tuple[str, int]]:
        return list(state.character(self.who).named_bonds(state).items())

    def row_of(self, thing: tuple[str, int]) -> Row:
        return tidied(thing[0]), str(thing[1])

    def added(self, row: Row) -> Iterable[Intent]:
        return [edit(self.who, f"{self._state.game.bond}.{row[0]}", row[1])]

    def removed(self, thing: tuple[str, int]) -> Intent:
        return edit(self.who, f"{self._state.game.bond}.{thing[0]}", "0")

    def changed(self, thing: tuple[str, int], row: Row) -> Iterable[Intent]:
        return self.added(row) if row[0] == tidied(thing[0]) else super().changed(thing, row)
