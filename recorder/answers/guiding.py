"""The guide's questions."""

from collections.abc import Sequence
from typing import Any

from recorder.answers.report import JsonReport
from recorder.games.making import Step, line_for, start_of_line
from recorder.text.blocks import Blocks, Span, paragraph
from rules.core.base import Id
from rules.core.state import AnyState
from rules.wording import shortened

_LONGEST_ABOUT = 200


class StepsLeft(JsonReport, frozen=True):
    state: AnyState
    who: Id
    steps: Sequence[Step]

    def text(self, width: int | None) -> Blocks:
        name = self.state.sheet(self.who).name or self.state.game.say("The {crew}")
        if not self.steps:
            yield paragraph(f"{name} lacks nothing. `sheet` prints the sheet.")
        for step in self.steps:
            yield from question_text(step, is_numbered=False)
            yield paragraph(Span(f"›  {self._line(step)}", "quiet"), indent=2)

    def json(self) -> Any:
        return [
            {
                "step": step.key,
                "question": step.question,
                "options": [
                    {"label": o.label, "about": o.about, "line": line_for(self.state, self.who, o)}
                    for o in step.options
                ],
                "line": self._line(step),
            }
            for step in self.steps
        ]

    def _line(self, step: Step) -> str:
        if step.options and not step.typed:
            return line_for(self.state, self.who, step.options[0])
        blanks = [f"{one.field}=N" for one in step.ratings]
        blanks += [f"{step.typed.field}{step.typed.sign}TEXT"] if step.typed else []
        return " ".join([start_of_line(self.state, self.who), *blanks])


def question_text(step: Step, *, is_numbered: bool) -> Blocks:
    yield paragraph(Span(step.question, "strong"))
    labels = [
        f"{n} {one.label}" if is_numbered else one.label for n, one in enumerate(step.options, 1)
    ]
    if any(one.about for one in step.options):
        for label, one in zip(labels, step.options, strict=True):
            about = Span(f"  {shortened(one.about, _LONGEST_ABOUT)}", "quiet")
            yield paragraph(label, about, indent=2, hang=3)
    elif labels:
        yield paragraph(" · ".join(labels), indent=2)
    if step.ratings:
        yield paragraph(" ".join(f"{one.field}={one.value}" for one in step.ratings), indent=2)
