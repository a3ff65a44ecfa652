"""Filling a seat's panels from the commands' declarations, and from its sheet's widgets."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from exports.games import sheet_of
from exports.sheets.model import Figure, Gauge, Switch, Widget
from recorder.app.commands_table import CATALOG
from recorder.app.seats.forms import form_for
from recorder.language.controls import Control, Panel, Row, question, stepper
from recorder.language.names import written
from rules.core.base import CREW, Id
from rules.core.state import AnyState

CARD = "card"
"""The panel of what only the GM does to a character."""
VITALS, NUMBERS = "vitals", "numbers"
"""The panels for a sheet's gauges at a glance, such as stress, and for its other numbers.

The crew has one panel for both, under its own id.
"""

CREWS_PANEL = Panel(CREW, "Numbers", is_open=True)

_MOST_BOXES = 12


def filled(state: AnyState, who: Id, panels: Iterable[Panel]) -> list[Panel]:
    """Fill each panel's rows, and drop the empty panels. For the GM's panels, `who` is the crew."""
    every = (replace(panel, rows=rows_of(state, who, panel.key)) for panel in panels)
    return [panel for panel in every if panel.rows]


def rows_of(state: AnyState, who: Id, panel: str) -> list[Row]:
    rows = list(_sheet_rows(state, who, panel)) if panel in (VITALS, NUMBERS, CREW) else []
    commands = state.game.remembered("seated", lambda: list(CATALOG.of(state.game).play_commands()))
    for name, command in commands:
        made = [row for at, make in command.controls if at == panel for row in make(state, who)]
        button = command.button
        if button and button.panel == panel and button.shown_if(state):
            made += (Row("", [form]) for form in form_for(state, who, name, command))
        for row in made:
            if rows and not (row.label or rows[-1].label):
                row = Row("", [*rows.pop().controls, *row.controls])
            rows.append(row)
    return rows


def controls_in(rows: Iterable[Row]) -> list[Control]:
    return [control for row in rows for control in (*row.controls, *row.boxes)]


def _sheet_rows(state: AnyState, who: Id, panel: str) -> Iterator[Row]:
    """Buttons for each widget of that sheet that has a command."""
    name = written(state, who)
    parts = (part for widget in sheet_of(state, who).widgets() for part in widget.parts())
    for widget in (part for part in parts if part.command and panel in (CREW, _panel_of(part))):
        line, label = widget.command.replace("{who}", name), widget.label
        if isinstance(widget, Gauge | Figure):
            row = stepper(label, widget.value, line, getattr(widget, "steps", (-1, 1)))
            yield replace(row, boxes=list(_boxes(widget, line)), filled=widget.value or 0)
        elif isinstance(widget, Switch):
            turn, value = ("Clear", "no") if widget.value else ("Mark", "yes")
            control = Control(turn, value.join(line.rsplit("{}", 1)), title=f"{turn} {label}")
            yield Row(label, [control])


def _panel_of(widget: Widget) -> str:
    return VITALS if isinstance(widget, Gauge) and widget.glance and widget.is_a_limit else NUMBERS


def _boxes(widget: Gauge | Figure, line: str) -> Iterator[Control]:
    """A tap on a box fills the track up to it. A tap on the last filled box clears that one."""
    if isinstance(widget, Gauge) and widget.is_a_limit and widget.size <= _MOST_BOXES:
        about = question(line, widget.value)
        for box in range(1, widget.size + 1):
            step = box - widget.value or -1
            title = f"{widget.label} to {widget.value + step}"
            yield Control(
                str(box), f"{step:+}".join(line.rsplit("{}", 1)), title=title, about=about
            )
