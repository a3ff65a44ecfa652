"""Notes on a sheet, which can be added to as well as replaced."""

from typing import Any

from rules.core.fields import Draft, Edit, Path, SheetEvent, Text, value_at
from rules.errors import NotUnderstood
from rules.wording import ended


class TextAdded(SheetEvent, frozen=True, tag="text.added/1"):
    """Stores only the added text, since the earlier text may be secret or be struck later."""

    is_an_edit = True

    path: Path
    text: str

    def write_on(self, sheet: Any) -> None:
        setattr(sheet, self.path[0], f"{ended(value_at(sheet, self.path))} {self.text}".lstrip())


class Prose(Text, frozen=True):
    def edit(self, draft: Draft, edit: Edit) -> None:
        if edit.sign == "=":
            old = str(self.read(draft.sheet))
            if edit.text and old and old not in edit.text:
                draft.ruling.remark(f"That replaces the {self.label}. {self.name}+=TEXT adds.")
            super().edit(draft, edit)
        elif edit.sign == "+=" and edit.text:
            draft.emit(TextAdded(draft.who, self.path, edit.text))
        else:
            raise NotUnderstood(
                f"{self.name} is not a list." if edit.text else "There is nothing to add.",
                f"{self.name}+=TEXT adds to them, and {self.name}=TEXT replaces them.",
            )


NOTES = Prose("notes")
GM_NOTES = Prose("gm_notes", shown_as="GM notes", aliases=("gm_note",))

KINDS = (TextAdded,)
