"""Filling a seat's panels from the commands' declarations, and from its sheet's widgets."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from exports.games import sheet_of
from exports.sheets.model import Figure, Gauge, Switch
from recorder.app.commands_table import CATALOG
from recorder.games.controls import STORY_INPUT, Control, Input, Panel, Row, choice, stepper, toggle
from recorder.games.engines import engine_of
from recorder.language.command import PlayCommand
from recorder.language.names import written
from recorder.language.parameters import Slot
from recorder.language.signature import AMOUNT, DICE, FORCE, SECRET, STORY
from recorder.language.suggestions import Cursor
from recorder.language.words import in_quotes
from rules.core.base import CREW, Id
from rules.core.state import AnyState
from rules.wording import capital, only_if

CARD = "card"
"""The panel on each character's card at the GM's seat."""

_WITH_THE_SHEETS_BUTTONS = ("numbers", CARD)
_AMOUNTS, _NUMBERS = ("+1", "+2", "+3", "-1", "-2", "-3"), tuple("12345678")


def filled(state: AnyState, who: Id, panels: Iterable[Panel]) -> list[Panel]:
    """Fill each panel's rows, and drop the empty panels. For the GM's panels, `who` is the crew."""
    every = (replace(panel, rows=rows_of(state, who, panel.key)) for panel in panels)
    return [panel for panel in every if panel.rows]


def rows_of(state: AnyState, who: Id, panel: str) -> list[Row]:
    rows = list(_sheet_rows(state, who)) if panel in _WITH_THE_SHEETS_BUTTONS else []
    commands = state.game.remembered("seated", lambda: list(CATALOG.of(state.game).play_commands()))
    for name, command in commands:
        made = [row for at, make in command.controls if at == panel for row in make(state, who)]
        if command.button and command.button[0] == panel:
            made.append(Row("", [_form(state, who, name, command)]))
        for row in made:
            if rows and not (row.label or rows[-1].label):
                row = Row("", [*rows.pop().controls, *row.controls])
            rows.append(row)
    return rows


def _form(state: AnyState, who: Id, name: str, command: PlayCommand) -> Control:
    """A form for a command, with an input for each argument, each switch and the story."""
    assert command.button
    signature, label = command.signature, command.button[1]
    subject = signature.subject if who != CREW else None
    slots = [*signature.arguments, *(slot for slot in signature.options if not slot.kind)]
    inputs = [
        _input(state, who, slot)
        for slot in slots
        if slot is not subject and slot.name not in (SECRET, FORCE, STORY)
    ]
    line = " ".join(command.spelled(name, only_if(subject, written(state, who))))
    title = f"{label} · {state.sheet(who).name}" if subject else ""
    return Control(label, line, inputs=[*inputs, STORY_INPUT], title=title)


def _input(state: AnyState, who: Id, slot: Slot) -> Input:
    label = slot.help.rstrip(".") or capital(slot.noun)
    if slot.kind is None:
        return toggle(label, slot.flag, is_rare=True)
    if slot.name == DICE:
        return engine_of(state).seating().DICE
    if slot.kind.shape in ("term", "thing"):
        found = slot.kind.suggest(Cursor("", state, {"who": who}))
        named = (
            (one.name, in_quotes(one.name)) if one.name else (one.text, one.text) for one in found
        )
        options = [(capital(text.replace("-", " ")), words) for text, words in named]
    elif slot.kind.shape == "number":
        options = [(n, n) for n in (_AMOUNTS if slot.name == AMOUNT else _NUMBERS)]
    else:
        return Input("text", label, "{}", needed=slot.is_required)
    return choice(label, [*only_if(not slot.is_required, ("None", "")), *options])


def _sheet_rows(state: AnyState, who: Id) -> Iterator[Row]:
    """Buttons for each widget of that sheet that has a command."""
    name = written(state, who)
    parts = (part for widget in sheet_of(state, who).widgets() for part in widget.parts())
    for widget in (part for part in parts if part.command):
        line, label = widget.command.replace("{who}", name), widget.label
        if isinstance(widget, Gauge | Figure):
            yield stepper(label, widget.value, line, getattr(widget, "steps", (-1, 1)))
        elif isinstance(widget, Switch):
            turn, value = ("Clear", "no") if widget.value else ("Mark", "yes")
            control = Control(turn, value.join(line.rsplit("{}", 1)), title=f"{turn} {label}")
            yield Row(label, [control])
