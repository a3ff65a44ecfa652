"""Adding characters, and changing any sheet's fields."""

from copy import deepcopy
from typing import Self

from msgspec.structs import replace

from rules import names
from rules.core.base import CREW, Event, Id, Intent, Names, Visibility
from rules.core.editing import apply_edits
from rules.core.fields import Choice, Draft, Edit, Field, SheetEvent, Switch, Text
from rules.core.ruling import AnyRuling
from rules.core.state import AnyState, Sheet


class CharacterAdded(Event, frozen=True, tag="character.added/1"):
    who: Id
    name: str
    npc: bool = False
    secret: bool = False

    def apply(self, state: AnyState) -> None:
        sheet = state.characters[self.who] = state.new_character()
        sheet.name, sheet.npc, sheet.secret = self.name, self.npc, self.secret

    def tell(self, names: Names) -> str:
        role = "enters the story" if self.npc else "joins the crew"
        return f"{names[self.who]} {role}{', in secret' if self.secret else ''}"

    def makes(self) -> tuple[Id, str]:
        return self.who, self.name


class Renamed(SheetEvent, frozen=True, tag="sheet.renamed/1"):
    name: str

    def write_on(self, sheet: Sheet) -> None:
        sheet.former_names.append(sheet.name)
        sheet.name = self.name


class Name(Field, frozen=True):
    def edit(self, draft: Draft, edit: Edit) -> None:
        if edit.sign != "=":
            super().edit(draft, edit)
        draft.emit(Renamed(draft.who, free_name(draft.ruling.state, edit.text, draft.who)))


STATUSES = ("present", "away", "dead")

CHARACTER_FIELDS: tuple[Field, ...] = (
    Name("name"),
    Choice("status", options=STATUSES),
    Switch("npc"),
    Switch("secret"),
    Text("player"),
    Text("look"),
    Text("notes"),
)


def free_name(state: AnyState, typed: str, own: Id | None = None, kind: str = "character") -> str:
    taken = [sheet.name for who, sheet in state.named_sheets().items() if who != own]
    return names.new_name(typed, [*taken, CREW], kind)


class AddCharacter(Intent, frozen=True, tag="add/1"):
    name: str
    edits: tuple[Edit, ...] = ()
    npc: bool = False
    secret: bool = False

    def decide(self, ruling: AnyRuling) -> None:
        who, name = ruling.new_id("p"), free_name(ruling.state, self.name)
        ruling.emit(CharacterAdded(who, name, self.npc, self.secret))
        sheet = ruling.state.new_character()
        sheet.name = name
        apply_edits(Draft(ruling, who, sheet), self.edits)

    def hiding(self, thing: Id | None, visibility: Visibility) -> Self | None:
        return None if thing else replace(self, secret=self.secret or visibility == "secret")


class SetFields(Intent, frozen=True, tag="set/1"):
    who: Id
    edits: tuple[Edit, ...]

    def decide(self, ruling: AnyRuling) -> None:
        apply_edits(Draft(ruling, self.who, deepcopy(ruling.state.sheet(self.who))), self.edits)

    def hiding(self, thing: Id | None, visibility: Visibility) -> Self | None:
        """The edit goes first, so that a `secret=no` in the line has the last word."""
        if thing != self.who:
            return None
        hide = Edit("secret", "yes")
        return self if hide in self.edits else replace(self, edits=(hide, *self.edits))


KINDS = (CharacterAdded, Renamed, AddCharacter, SetFields)
