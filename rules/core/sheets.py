"""Adding characters, and changing any sheet's fields."""

from typing import Self

from msgspec.structs import replace

from rules.core.base import Event, Id, Intent, Names, Visibility
from rules.core.editing import apply_edits
from rules.core.fields import Draft, Edit
from rules.core.naming import free_name
from rules.core.ruling import AnyRuling
from rules.core.state import AnyState


class CharacterAdded(Event, frozen=True, tag="character.added/1"):
    who: Id
    name: str
    npc: bool = False
    secret: bool = False

    def apply(self, state: AnyState) -> None:
        sheet = state.characters[self.who] = state.new_character()
        sheet.name, sheet.npc, sheet.secret = self.name, self.npc, self.secret
        sheet.new_until = state.coming_session

    def tell(self, names: Names) -> str:
        role = "enters the story" if self.npc else names.game.say("joins the {crew}")
        return f"{names[self.who]} {role}{', in secret' if self.secret else ''}"

    def makes(self) -> tuple[Id, str]:
        return self.who, self.name


class AddsSheet(Intent, frozen=True):
    """An intent with a field `secret`, which hides the sheet that it makes."""

    def hiding(self, thing: Id | None, visibility: Visibility) -> Self | None:
        if thing:
            return None
        return replace(self, secret=True) if visibility == "secret" else self


class AddCharacter(AddsSheet, frozen=True, tag="add/1"):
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


class SetFields(Intent, frozen=True, tag="set/1"):
    who: Id
    edits: tuple[Edit, ...]

    def decide(self, ruling: AnyRuling) -> None:
        from copy import deepcopy

        apply_edits(Draft(ruling, self.who, deepcopy(ruling.state.sheet(self.who))), self.edits)

    def hiding(self, thing: Id | None, visibility: Visibility) -> Self | None:
        """Put `secret=yes` first, so that a `secret=no` in the line overrides it."""
        if thing != self.who:
            return None
        hide = Edit("secret", "yes")
        return self if hide in self.edits else replace(self, edits=(hide, *self.edits))


KINDS = (CharacterAdded, AddCharacter, SetFields)
