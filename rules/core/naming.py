"""A sheet's name, which no other sheet may have."""

from typing import Any

from rules import names
from rules.core.base import CREW, Id
from rules.core.fields import Draft, Edit, Field, SheetEvent


class Renamed(SheetEvent, frozen=True, tag="sheet.renamed/1"):
    name: str

    def write_on(self, sheet: Any) -> None:
        sheet.former_names.append(sheet.name)
        sheet.name = self.name


class Name(Field, frozen=True):
    def edit(self, draft: Draft, edit: Edit) -> None:
        if edit.sign != "=":
            super().edit(draft, edit)
        draft.emit(Renamed(draft.who, free_name(draft.ruling.state, edit.text, draft.who)))


def free_name(state: Any, typed: str, own: Id | None = None, kind: str = "character") -> str:
    taken = [sheet.name for who, sheet in state.named_sheets().items() if who != own]
    return names.new_name(typed, [*taken, CREW], kind)


KINDS = (Renamed,)
