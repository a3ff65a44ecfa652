"""A player's questions and controls. They come from the players' edition alone."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from msgspec.structs import replace

from exports.sentences import sentence
from recorder.app.following import Sight
from recorder.app.seats import making
from recorder.app.seats.news import done_to, with_stories
from recorder.app.seats.panels import controls_in, filled
from recorder.app.seats.permissions import latest_seen, may_take_back
from recorder.games.engines import engine_of
from recorder.language.controls import Control, Panel, Row, needed_text, question
from recorder.language.field_controls import field_input, list_rows
from recorder.language.lines.sheets import may_edit
from recorder.language.names import written
from rules.core.base import Id
from rules.core.fields import Contents, Switch
from rules.core.state import AnyState
from rules.core.timeline import revised
from rules.core.waiting import WaitEnded
from rules.wording import only_if

_LINES_OF_STORY = 20


def parts(sight: Sight, who: Id) -> dict[str, Any]:
    state = sight.players.state
    story = Control("Add a line of story", "note", inputs=[needed_text("What happens")])
    private = Control("Tell the GM in private", "note --private", inputs=[needed_text("Your note")])
    return {
        "who": who,
        "name": state.character(who).name,
        "questions": [*questions(sight, who), *done_to(sight.players, who)],
        "panels": list(panels(state, who)),
        "often": [story, private],
        "take_back": _taking_back(sight, who),
        "story": list(islice(_story(sight), _LINES_OF_STORY)),
    }


def asked(sight: Sight, who: Id) -> Iterator[Control]:
    yield from controls_in(questions(sight, who))
    for panel in panels(sight.players.state, who):
        yield from controls_in(panel.rows)


def questions(sight: Sight, who: Id) -> Iterator[Row]:
    state = sight.players.state
    return with_stories(engine_of(state).seating().questions(state, who), sight.players)


def panels(state: AnyState, who: Id) -> Iterator[Panel]:
    yield from making.panels(state, who)
    for panel in engine_of(state).seating().panels(state, who):
        for one in filled(state, who, [panel]):
            yield replace(one, rows=list(map(_without_the_gms_inputs, one.rows)))
    yield Panel("own", "Edit your sheet", list(_own_words(state, who)))


def _without_the_gms_inputs(row: Row) -> Row:
    controls = [
        replace(control, inputs=[one for one in control.inputs if not one.is_the_gms] or ())
        for control in row.controls
        if not any(one.needed and one.is_the_gms for one in control.inputs)
    ]
    return replace(row, controls=controls)


def _taking_back(sight: Sight, who: Id) -> dict[str, Any] | None:
    """The entry that the player may take back. Only this needs a look at the GM's log."""
    latest = latest_seen(sight, who)
    if not may_take_back(latest, who):
        return None
    seen = latest if latest.secret else sight.players.timeline[-1]
    told = sentence(seen.events, sight.players.names)
    control = Control("Take back", f"undo {latest.number}", told, title=f"Take back: {told}")
    return {"entry": latest.number, "control": control}


def _story(sight: Sight) -> Iterator[dict[str, Any]]:
    """The latest lines that are more than bookkeeping, newest first."""
    recent, names = sight.players.timeline[-4 * _LINES_OF_STORY :], sight.players.names
    for beat, events in zip(reversed(recent), reversed(revised(recent)), strict=True):
        if events and isinstance(events[0], WaitEnded):
            yield from only_if(beat.note, {"text": "", "story": beat.note})
        elif events and (beat.note or not (events[0].only_counts or events[0].is_an_edit)):
            yield {"text": sentence(events, names), "story": beat.note}


def _own_words(state: AnyState, who: Id) -> Iterator[Row]:
    sheet, start = state.character(who), f"set {written(state, who)}"
    fields = [field for field in state.fields_of(sheet) if may_edit(field, state.game)]
    texts = []
    for field in (one for one in fields if not isinstance(one, Contents | Switch)):
        box = field_input(state, sheet, field)
        control = Control(box.label, start, inputs=[box], submit="Save")
        texts.append(replace(control, about=question(field.name, field.read(sheet))))
    yield Row("", texts)
    yield from list_rows(sheet, fields, start)
