"""The guide on a player's seat: their character's steps, and the crew's."""

from collections.abc import Iterator

from recorder.games.guiding import open_to_a_player
from recorder.games.making import Step, line_for, start_of_line, words_of_edits
from recorder.language.controls import Control, Input, Panel, Row, decision, download, needed_text
from rules.core.base import CREW, Id
from rules.core.state import AnyState
from rules.wording import count, only_if

_LONGEST_DETAIL = 30


def panels(state: AnyState, who: Id) -> Iterator[Panel]:
    """In play they start folded, so that a missing detail does not push the rolls out of sight."""
    steps, is_open = open_to_a_player(state, who), not state.session_open
    left = [_row(state, who, step) for step in steps if not step.is_done]
    title = f"Make your character · {count(len(left), 'step')} left" if left else "Ready to play"
    if left or (steps and is_open):
        printing = Row("", [download("Download your sheet", "sheet")])
        yield Panel("making", title, [*left, printing], is_open=is_open)
    if done := [row for step in steps if step.is_done and (row := _row(state, who, step)).controls]:
        yield Panel("remaking", "Change a choice", done)
    if crew := [_row(state, CREW, step) for step in open_to_a_player(state, CREW)]:
        yield Panel("making crew", state.game.say("Make the {crew}, together"), crew)


def _row(state: AnyState, who: Id, step: Step) -> Row:
    start, controls = start_of_line(state, who), []
    if any(len(one.about) > _LONGEST_DETAIL and one.edits for one in step.options):
        told = (": ".join(filter(None, (one.label, one.about))) for one in step.options)
        options = zip(told, (words_of_edits(one.edits) for one in step.options), strict=True)
        inputs = [decision(step.question, options)]
        controls.append(Control("Choose…", start, "", inputs, step.question, submit="Choose"))
    else:
        controls += (
            Control(
                one.label,
                line_for(state, who, one),
                one.about,
                title=f"{step.question}: {one.label}",
            )
            for one in step.options
        )
    if typed := step.typed:
        inputs = [needed_text(step.question, f"{typed.field}{typed.sign}{{}}")]
        label = "Something else…" if step.options else "Write it…"
        controls.append(Control(label, start, "", inputs, step.question, submit="Save"))
    numbers = [
        Input("number", one.label, f"{one.field}={{}}", value=str(one.value), limits=one.limits)
        for one in step.ratings
    ]
    controls += only_if(numbers, Control("Set…", start, "", numbers, step.question, submit="Save"))
    return Row(step.question, controls, key=f"{who}-{step.key}")
