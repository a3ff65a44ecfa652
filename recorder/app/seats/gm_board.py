"""The GM's questions and controls that are always in view. The rest are in `panes.py`."""

from collections.abc import Container, Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from exports.edition import Edition
from exports.games import views_of
from recorder.app.following import Sight
from recorder.app.seats.dues import due_rows
from recorder.app.seats.editing import details_form
from recorder.app.seats.keys import GM
from recorder.app.seats.news import private_notes, with_stories
from recorder.app.seats.panels import controls_in, filled, rows_of
from recorder.app.seats.timeline import finding_rows, revealing, undoing
from recorder.campaign.disclosure import unknown_to
from recorder.games.engines import engine_of
from recorder.language.controls import Control, Panel, Row, opening, question, stepper
from recorder.language.words import in_quotes
from rules.core.base import CREW
from rules.core.state import AnyState
from rules.wording import only_if

_LOOKS_BACK = 100


def parts(sight: Sight) -> dict[str, Any]:
    history, state = sight.history, sight.gm.state
    players = [who for who, sheet in state.characters.items() if not sheet.npc]
    secret = [key for key, clock in state.clocks.items() if clock.visibility != "public"]
    shown = [*players, *(one["key"] for one in views_of(state.ENGINE).now(state).outsiders)]
    secret += (who for who in shown if state.character(who).secret)
    return {
        "who": GM,
        "entry": history.entry,
        "guide": [] if state.session or state.last_roll else list(_first_steps(state)),
        "is_between": not state.session_open or engine_of(state).seating().is_downtime(state),
        "tools": tools(state),
        "questions": _keyed(waiting(sight)),
        "dues": _keyed(due_rows(sight)),
        "undo": undoing(sight),
        "unknown": unknown_to(sight.players.state, state, (*players, CREW)),
        "reveals": {key: revealing(history.names[key]) for key in secret},
        "ticks": {
            key: stepper(clock.name, "", f"tick {in_quotes(clock.name)} {{}}").controls
            for key, clock in state.clocks.items()
        },
    }


def waiting(sight: Sight) -> list[Row]:
    history = sight.history
    notes = private_notes(history.timeline, history.sessions, history.names)
    return [*finding_rows(sight), *questions(sight), *notes]


def asked(sight: Sight) -> Iterator[Control]:
    """Every control of the GM's that has an `about`, with the likeliest first."""
    state = sight.gm.state
    seating = engine_of(state).seating()
    yield from controls_in(questions(sight))
    yield from controls_in(due_rows(sight))
    sheets = [*state.cast(), *reversed(state.characters)]
    yield from controls_in(rows_of(state, CREW, CREW))
    for who in dict.fromkeys(sheets):
        yield from controls_in(seating.questions(state, who))
        for panel in filled(state, who, seating.panels(state, who)):
            yield from controls_in(panel.rows)


def tools(state: AnyState) -> list[Control]:
    own = [panel for panel in engine_of(state).seating().gm_panels(state) if panel.is_open]
    panels = filled(state, CREW, [Panel("session", ""), *own, Panel("story", "")])
    found = [one for panel in panels for one in controls_in(panel.rows)]
    found += only_if(state.session and not state.session_open, opening("Retell", "retell"))
    return [*found, opening("More", "more")]


def _first_steps(state: AnyState) -> Iterator[dict[str, Any]]:
    """What a new campaign needs, in order. It is shown until the first session starts."""
    adding = [one for one in controls_in(rows_of(state, CREW, "people")) if one.line == "add"]
    crew = state.game.say("the {crew}")
    steps = (
        ("Add the characters", adding, bool(state.cast())),
        (f"Name {crew}", [replace(details_form(state, CREW), label="Name it")], state.crew.name),
        ("Give each player their link", [opening("Show the links", "players")], False),
        ("Start the first session", controls_in(rows_of(state, CREW, "session")), False),
    )
    return ({"text": text, "controls": some, "is_done": bool(done)} for text, some, done in steps)


def questions(sight: Sight) -> Iterator[Row]:
    """What waits for an answer, with the oldest first, so that a new row moves no other."""
    rows = _marked(questions_in(sight.gm), questions_in(sight.players), sight.gm.secrets.line_ids)
    return with_stories(sorted(rows, key=lambda row: row.line_id), sight.gm)


def questions_in(edition: Edition) -> Iterable[Row]:
    """What waits for the GM, as far as this edition's reader knows."""
    seating = engine_of(edition.state).seating()
    return seating.gm_questions(edition.state, edition.timeline[-_LOOKS_BACK:])


def _marked(rows: Iterable[Row], public: Iterable[Row], unseen: Container[int]) -> Iterator[Row]:
    """Mark the questions that the players do not see.

    An answer to a secret entry gets --secret, whatever has been recorded since.
    """
    known = {row.label for row in public}
    for row in rows:
        if row.line_id in unseen:
            controls = [replace(control, is_secret=True) for control in row.controls]
            yield replace(row, controls=controls, is_secret=True, reveal=revealing(row.line_id))
        else:
            yield replace(row, is_secret=row.label not in known)


def _keyed(rows: Iterable[Row]) -> list[Row]:
    """Give each row an id by which the page keeps it in its place."""
    keyed: dict[str, Row] = {}
    for row in rows:
        key = row.key or question(row.line_id or row.label)
        while key in keyed:
            key = question(key)
        keyed[key] = replace(row, key=key)
    return list(keyed.values())
