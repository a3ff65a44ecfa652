"""A sheet's name, which no other sheet may have."""

from typing import Any

from rules import names
from rules.core.base import CREW, Event, Id
from rules.core.fields import Draft, Edit, Field, FieldSet, SheetEvent


class Renamed(SheetEvent, frozen=True, tag="sheet.renamed/1"):
    name: str

    def write_on(self, sheet: Any) -> None:
        sheet.former_names.append(sheet.name)
        sheet.name = self.name


class TieRenamed(SheetEvent, frozen=True, tag="tie.renamed/1"):
    """A friend, rival or contact on this sheet is a character who has been renamed."""

    copies = ("was",)

    person: Id
    was: str
    name: str

    def write_on(self, sheet: Any) -> None:
        sheet.rename_tie(self.was, self.name)


def new_name_in(event: Event) -> tuple[Id, str] | None:
    """The thing that an event renames, and its new name. A thread's name is a plain field."""
    if type(event) is Renamed:
        return event.who, event.name
    if type(event) is FieldSet and event.path == ("name",):
        return event.who, str(event.value)
    return event.renames()


class Name(Field, frozen=True):
    def edit(self, draft: Draft, edit: Edit) -> None:
        if edit.sign != "=":
            super().edit(draft, edit)
        state, was = draft.ruling.state, draft.sheet.name
        name = free_name(state, edit.text, draft.who)
        draft.emit(Renamed(draft.who, name))
        if draft.who in state.characters:
            for owner, sheet in state.sheets().items():
                if listed := _listed_as(sheet, was):
                    draft.ruling.emit(TieRenamed(owner, draft.who, listed, name))


def _listed_as(sheet: Any, name: str) -> str:
    ties = (text for _, text in sheet.ties())
    return next((text for text in ties if names.comparable(text) == names.comparable(name)), "")


def free_name(state: Any, typed: str, own: Id | None = None, kind: str = "character") -> str:
    taken = [sheet.name for who, sheet in state.named_sheets().items() if who != own]
    return names.new_name(typed, [*taken, CREW], kind)


KINDS = (Renamed, TieRenamed)
