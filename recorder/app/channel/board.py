"""The pinned message: the sheets' tracks and the clocks, from the players' state."""

from collections.abc import Iterator

from exports.games import sheet_of, views_of
from exports.sheets.model import SheetView
from exports.sheets.screens import glance
from exports.views import clock_views
from recorder.app.channel import limits
from recorder.app.channel.controls import ROLLS
from recorder.app.channel.messages import Button, Field, Message, as_text, clipped, of_lines
from recorder.text.sheet_rows import track
from rules.core.base import CREW
from rules.core.state import AnyState
from rules.wording import only_if

_LONGEST_NAME = 80
_BUTTONS = (Button("Roll", "menu", "", ROLLS), Button("Everything else", "menu", "", ""))


def board(state: AnyState) -> Message:
    cast = [sheet_of(state, who) for who in list(state.cast())[: limits.EMBED_FIELDS - 2]]
    crew = sheet_of(state, CREW)
    parts = [
        *((sheet.title, list(_at_a_glance(sheet)) or ["–"]) for sheet in cast),
        (crew.name or state.game.say("The {crew}"), list(_at_a_glance(crew))),
        ("Clocks", list(_clocks(state))),
    ]
    filled = [(clipped(as_text(name), _LONGEST_NAME), lines) for name, lines in parts if lines]
    room = min(limits.EMBED_FIELD, limits.EMBED // max(len(filled), 1) - _LONGEST_NAME)
    fields = [Field(name, of_lines(map(as_text, lines), room)) for name, lines in filled]
    # The session is left out, since a secret line can open one.
    now = " · ".join(filter(None, views_of(state.ENGINE).now(state).phase))
    return Message(of_lines([f"## {as_text(state.name)}", as_text(now)]), _BUTTONS, fields)


def _at_a_glance(sheet: SheetView) -> Iterator[str]:
    shown = glance(sheet)
    for gauge in shown.gauges:
        drawn = f"{gauge.label} {track(gauge.value, gauge.size) if gauge.size else gauge.value}"
        yield " · ".join(filter(None, (drawn, gauge.alert)))
    for row in shown.rows:
        if row.tag or any(gauge.value for gauge in row.gauges):
            drawn = " · ".join(f"{gauge.short} {gauge.held()[0].text}" for gauge in row.gauges)
            yield f"{row.label}: {drawn}" if row.label else drawn
    yield from only_if(shown.figures, " · ".join(map(" ".join, shown.figures)))
    yield from (f"Harm {harm.lead}: {harm.text}" for harm in shown.harm)
    yield from (f"{label}: {', '.join(map(str, lines))}" for label, lines in shown.marks)


def _clocks(state: AnyState) -> Iterator[str]:
    for clock in clock_views(state).values():
        yield f"{clock['name']} {track(clock['ticks'], clock['size']) if clock['size'] else '?'}"
