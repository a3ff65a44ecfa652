"""What each seat's page has beyond the table: its questions and its controls, as plain data."""

from collections.abc import Container, Iterable, Iterator
from typing import Any

import msgspec
from msgspec.structs import replace

from exports.views import View
from recorder.app.following import Sight
from recorder.app.seats.keys import GM, seated
from recorder.app.seats.news import done_to, private_notes
from recorder.app.seats.panels import CARD, filled, rows_of
from recorder.app.seats.permissions import latest_seen, may_take_back
from recorder.campaign.disclosure import marked, unknown_to
from recorder.games.controls import (
    Control,
    Input,
    Panel,
    Row,
    choice,
    needed_text,
    question,
    stepper,
)
from recorder.games.engines import engine_of
from recorder.language.lines.sheets import may_edit
from recorder.language.names import written
from recorder.language.words import in_quotes
from recorder.store.entries import Entry
from rules.core.base import CREW, Id
from rules.core.fields import Choice, Items, Switch, value_at
from rules.core.state import AnyState
from rules.wording import capital, only_if, shortened

_LOG_LINES = 8
_LONGEST_LINE = 160


def seat_view(sight: Sight, seat: Id) -> View:
    parts = _gm_view(sight) if seat == GM else _player_view(sight, seat)
    view: View = msgspec.to_builtins(parts)
    return view


def open_questions(sight: Sight, seat: Id) -> set[str]:
    """The `about` of each control that the seat has."""
    parts = _gm_view(sight) if seat == GM else _player_view(sight, seat)
    rows = [*parts["questions"], *(row for panel in parts["panels"] for row in panel.rows)]
    return {control.about for row in rows for control in row.controls}


def renewal(name: str) -> Control:
    """The control that renews a seat's link. It asks first, since the old link is lost for good."""
    confirmed = Input(
        "choice", "Their present link stops working", options=[("Make a new one", "")]
    )
    line = f"seats renew {in_quotes(name)}"
    return Control(
        "New link", line, inputs=[confirmed], title=f"New link for {name}", submit="Renew"
    )


def _player_view(sight: Sight, who: Id) -> dict[str, Any]:
    """A player's view. It uses only the players' edition, except to find what they may undo."""
    state = sight.players.state
    seating, latest = engine_of(state).seating(), latest_seen(sight, who)
    story = Control("Add a line of story", "note", inputs=[needed_text("What happens")])
    private = Control("Tell the GM in private", "note --private", inputs=[needed_text("Your note")])
    return {
        "who": who,
        "name": state.character(who).name,
        "questions": [*seating.questions(state, who), *done_to(sight.players, who)],
        "panels": [
            *filled(state, who, seating.panels(state, who)),
            Panel("own", "Edit your sheet", list(_own_words(state, who))),
        ],
        "often": [
            story,
            private,
            *(_undo(latest, "Take back") if may_take_back(latest, who) else ()),
        ],
    }


def _undo(entry: Entry, label: str) -> Iterator[Control]:
    said = shortened(entry.line, _LONGEST_LINE)
    yield Control(label, f"undo {entry.number}", shortened(said, 40), title=f"{label}: {said}")


def _own_words(state: AnyState, who: Id) -> Iterator[Row]:
    sheet, start, texts, lists = state.character(who), f"set {written(state, who)}", [], []
    for field in state.fields_of(sheet):
        label, held = capital(field.label), field.read(sheet)
        if not may_edit(field, state.game) or isinstance(field, Switch):
            continue
        if isinstance(field, Items):
            items = [getattr(item, "name", item) for item in value_at(sheet, field.path)]
            add = [needed_text("What", f"{field.name}+={{}}")]
            controls = [Control("Add", start, inputs=add, title=f"Add to {field.label}")]
            if items:
                which = choice(
                    "Which", ((item, f"{field.name}-={in_quotes(item)}") for item in items)
                )
                controls.append(
                    Control("Remove", start, inputs=[which], title=f"Remove from {field.label}")
                )
            lists.append(Row(label, controls))
        elif isinstance(field, Choice):
            options = sorted(field.options, key=lambda option: option != held)
            which = choice(label, ((one, f"{field.name}={in_quotes(one)}") for one in options))
            texts.append(Control(label, start, inputs=[which]))
        else:
            box = Input("text", label, f"{field.name}={{}}", value=str(held), may_be_empty=True)
            texts.append(
                Control(label, start, inputs=[box], submit="Save", about=question(field.name, held))
            )
    yield Row("", texts)
    yield from lists


def _gm_view(sight: Sight) -> dict[str, Any]:
    history, state = sight.history, sight.gm.state
    seating, struck = engine_of(state).seating(), history.resolution.struck_by
    questions, public = map(seating.gm_questions, (state, sight.players.state))
    notes = private_notes(history.timeline, history.sessions, history.names)
    standing = (
        entry
        for entry in reversed(sight.entries[1:])
        if entry.op not in ("undo", "redo", "lost")
        if entry.number not in struck and entry.line_id not in struck
    )
    latest = next(standing, None)
    dues = [
        Row(due.text, [Control("Type it", due.line, title=f"Type: {due.line}", fills=True)])
        for due in marked(history.rules.dues(state), history.rules.dues(sight.players.state))
    ]
    return {
        "who": GM,
        "name": "The GM",
        "questions": list(_marked(questions, public, sight.gm.secrets.line_ids)),
        "unknown": unknown_to(sight.players.state, state),
        "panels": [
            *only_if(notes, Panel("notes", f"Private notes · {len(notes)}", notes, is_open=True)),
            *filled(state, CREW, seating.gm_panels(state)),
            Panel("dues", f"Still due · {len(dues)}", dues),
        ],
        "often": list(_undo(latest, "Undo")) if latest else [],
        "cards": {who: rows_of(state, who, CARD) for who in seated(state)},
        "ticks": [
            stepper(c.name, "", f"tick {in_quotes(c.name)} {{}}").controls
            for c in state.clocks.values()
        ],
        "log": [
            {
                "number": entry.number,
                "line": shortened(entry.line, _LONGEST_LINE),
                "by": history.names[Id(entry.by)] if entry.by else "",
                "secret": entry.is_play and entry.line_id in sight.gm.secrets.line_ids,
                "struck": entry.number in struck,
            }
            for entry in sight.entries[: -_LOG_LINES - 1 : -1]
        ],
    }


def _marked(rows: Iterable[Row], public: Iterable[Row], unseen: Container[int]) -> Iterator[Row]:
    """Label the GM's questions that the players do not see.

    An answer to a secret entry gets --secret, whatever has been recorded since.
    """
    known = {row.label for row in public}
    for row in rows:
        if row.line_id in unseen or row.label not in known:
            flag = " --secret" * (row.line_id in unseen)
            controls = [replace(control, line=control.line + flag) for control in row.controls]
            yield Row(f"{row.label} (secret)", controls, row.line_id)
        else:
            yield row
