"""The GM's forms for editing any sheet."""

from collections.abc import Iterator

from exports.games import sheet_of
from exports.sheets.model import Figure, Gauge
from recorder.language.controls import Control, Input, Row
from recorder.language.field_controls import field_input, list_rows
from recorder.language.names import written
from rules.core.base import CREW, Id
from rules.core.base_sheets import Character
from rules.core.fields import Contents, Number
from rules.core.state import AnyState

_OF_AN_NPC = ("role", "where", "faction", "wants")
_OF_ANYONE = ("status", "look", "notes", "gm_notes")
_SET_ELSEWHERE = ("secret", "npc")


def editing_rows(state: AnyState, who: Id) -> Iterator[Row]:
    sheet, name = state.sheet(who), written(state, who)
    controls = [details_form(state, who), *_ratings_form(state, who)]
    if who != CREW:
        box = Input("text", "New name", "{}", value=sheet.name, needed=True)
        controls.append(Control("Rename", f"rename {name}", inputs=[box]))
    yield Row("", controls)


def lists_of(state: AnyState, who: Id) -> list[Row]:
    sheet = state.sheet(who)
    return list(list_rows(sheet, state.fields_of(sheet), f"set {written(state, who)}"))


def details_form(state: AnyState, who: Id) -> Control:
    sheet = state.sheet(who)

    def is_rare(name: str) -> bool:
        if not isinstance(sheet, Character) or name in _OF_ANYONE:
            return False
        return sheet.npc != (name in _OF_AN_NPC)

    inputs = [
        field_input(state, sheet, field, is_rare=is_rare(field.name))
        for field in state.fields_of(sheet)
        if not isinstance(field, Number | Contents) and field.name not in _SET_ELSEWHERE
        if field.name != "name" or who == CREW
    ]
    title = sheet.name or state.game.say("The {crew}")
    return Control("Details", f"set {written(state, who)}", "", inputs, title, submit="Save")


def _ratings_form(state: AnyState, who: Id) -> Iterator[Control]:
    """The form for the numbers that have no buttons of their own."""
    sheet, has_widgets = state.sheet(who), who == CREW or who in state.characters
    widgets = (
        [p for one in sheet_of(state, who).widgets() for p in one.parts()] if has_widgets else []
    )
    with_buttons = {widget.field for widget in widgets if widget.command}
    ratings = {
        widget.field
        for widget in widgets
        if (isinstance(widget, Gauge) and widget.shape == "dots")
        or (isinstance(widget, Figure) and widget.is_stat)
    }
    inputs = [
        field_input(state, sheet, field, is_rare=bool(ratings) and field.name not in ratings)
        for field in state.fields_of(sheet)
        if isinstance(field, Number) and field.name not in with_buttons
    ]
    if inputs:
        title = f"Ratings · {sheet.name}" if sheet.name else ""
        yield Control("Ratings", f"set {written(state, who)}", "", inputs, title, submit="Save")
