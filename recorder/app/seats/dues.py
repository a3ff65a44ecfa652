"""What is still due, as things to tap. Each due's line says which controls settle it."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, partial

from recorder.app.following import Sight
from recorder.app.seats.jargon import without_jargon
from recorder.app.seats.panels import controls_in, rows_of
from recorder.games.engines import engine_of
from recorder.language.controls import Control, Row, opening, question
from recorder.language.words import words_of
from rules.core.base import CREW, Id
from rules.core.state import AnyState, Due

_BLANK = re.compile(r"\b[A-Z]+\b|\|")
_QUOTED = re.compile(r'"[^"]*"')
_MOST_LISTED = 30
_LOOKS_BACK = 400


def due_rows(sight: Sight) -> Iterator[Row]:
    state, rules = sight.gm.state, sight.history.rules
    seating = engine_of(state).seating()
    yield from seating.steps_due(state, sight.gm.timeline[-_LOOKS_BACK:])
    public = {due.text for due in rules.dues(sight.players.state)}
    offered = cache(partial(_offered, state))
    dues = [due for due in rules.dues(state) if not due.is_of_the_moment]
    for due in dues[:_MOST_LISTED]:
        text, is_secret = without_jargon(due.text) or due.text, due.text not in public
        controls = _settling(due, offered(due.who)) or [_direct(due, text, is_secret)]
        yield Row(text, controls, key=question(due.line), is_secret=is_secret)


def _offered(state: AnyState, who: Id | None) -> list[Control]:
    if who is None:
        return controls_in(row for panel in ("job", "due") for row in rows_of(state, CREW, panel))
    return controls_in(engine_of(state).seating().questions(state, who))


def _settling(due: Due, offered: Sequence[Control]) -> list[Control]:
    """The controls whose line starts as the due's does. A character's name may be spelled apart."""
    verb, *rest = (word.text for word in words_of(due.line))
    found = []
    for control in offered:
        its_verb, *more = (word.text for word in words_of(control.line))
        if its_verb == verb and (not due.who or more[1:] == rest[1 : len(more)]):
            found.append(control)
    choices = set(re.split(r"[ |]", due.line))
    narrowed = [one for one in found if not choices.isdisjoint(_first_words(one))]
    return narrowed if narrowed and due.who else found


def _first_words(control: Control) -> Iterator[str]:
    for one in control.inputs[:1]:
        yield from (words.partition(" ")[0] for words in (one.words, *dict(one.options).values()))


def _direct(due: Due, text: str, is_secret: bool) -> Control:
    """The due's own line; or, if that has blanks, the sheet that has the controls for it."""
    if _BLANK.search(_QUOTED.sub("", due.line)):
        first = due.line.partition(" ")[0]
        return opening("Open", "sheet", title=f"Open: {text}", who=due.who or CREW, at=first)
    label = "Close it" if due.line.startswith("clock close") else "Done"
    return Control(label, due.line, title=f"{label}: {text}", is_secret=is_secret)
