"""Questions that the prompt asks one after another, each with the start of its line filled in."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Protocol

from msgspec.structs import replace

from recorder.answers.guiding import question_text
from recorder.answers.retelling import asking_about
from recorder.app.outcome import Outcome
from recorder.games.guiding import steps_of
from recorder.games.making import Option, Step, line_for, start_of_line, words_of_edits
from recorder.language.names import written
from recorder.language.words import in_quotes
from recorder.text.blocks import Blocks, Span, paragraph
from rules.amounts import plain_signs
from rules.core.base import Id
from rules.core.fields import Edit
from rules.core.sheets import CharacterAdded
from rules.core.state import AnyState
from rules.errors import NotUnderstood
from rules.names import find, listed_as
from rules.wording import shortened

if TYPE_CHECKING:
    from exports.recap.untold import Untold

_HOW = "Type a number or a name. Enter skips, `undo` takes the last back, and `stop` leaves."


class Interview(Protocol):
    ends_at_an_undo: bool

    def start(self, state: AnyState) -> str:
        """The start of the line that answers the present question. Empty if there is none."""

    def question(self, state: AnyState) -> Blocks: ...

    def line(self, state: AnyState, answer: str) -> str:
        """The line that an answer stands for. Empty if it passes the question over."""

    def move_on(self, state: AnyState, outcome: Outcome | None) -> None:
        """Go past the question, which `outcome` has answered. With None, it was skipped."""


def interview_after(outcome: Outcome) -> Interview | None:
    if outcome.to_make is not None:
        return Making(Id(outcome.to_make))
    return Retelling(outcome.to_retell) if outcome.to_retell else None


class Retelling:
    ends_at_an_undo = True

    def __init__(self, moments: Sequence["Untold"]) -> None:
        self._moments = list(moments)

    def start(self, state: AnyState) -> str:
        return f"amend {self._moments[0].entry}: " if self._moments else ""

    def question(self, state: AnyState) -> Blocks:
        return map(asking_about, self._moments[:1])

    def line(self, state: AnyState, answer: str) -> str:
        return answer and self.start(state) + answer

    def move_on(self, state: AnyState, outcome: Outcome | None) -> None:
        del self._moments[0]


class Making:
    """Asks for a name if there is no sheet yet, then for each step, and last offers to print."""

    ends_at_an_undo = False

    def __init__(self, who: Id) -> None:
        self._who, self._skipped = who, set[str]()
        self._is_over = self._has_said_how = False

    def start(self, state: AnyState) -> str:
        if self._is_over:
            return ""
        if not state.sheet_if_any(self._who):
            return "add "
        if not (step := self._step(state)):
            return f"sheet {written(state, self._who)}"
        field = f"{step.typed.field}{step.typed.sign}" if step.typed else ""
        return f"{start_of_line(state, self._who)} {field}"

    def question(self, state: AnyState) -> Blocks:
        if not state.sheet_if_any(self._who):
            yield paragraph(Span("Their name", "strong"))
        elif step := self._step(state):
            yield from question_text(step, is_numbered=True)
            if not self._has_said_how:
                yield paragraph(Span(_HOW, "quiet"))
            self._has_said_how = True
        else:
            yield paragraph("That is all. Enter prints the sheet, and `stop` leaves.")

    def line(self, state: AnyState, answer: str) -> str:
        if not state.sheet_if_any(self._who):
            return answer and f"add {in_quotes(answer)}"
        if not (step := self._step(state)):
            return f"{self.start(state)} {answer}".strip()
        if option := _option_named(step, answer):
            return line_for(state, self._who, option)
        if not answer or ("=" in answer and not step.typed):
            return answer and self.start(state) + answer
        return f"{start_of_line(state, self._who)} {words_of_edits(_edits_for(step, answer))}"

    def move_on(self, state: AnyState, outcome: Outcome | None) -> None:
        events = outcome.entry.events if outcome and outcome.entry else ()
        if added := [event.who for event in events if isinstance(event, CharacterAdded)]:
            self._who = added[0]
        elif not events:
            step = self._step(state) if state.sheet_if_any(self._who) else None
            self._is_over = step is None
            self._skipped.update([step.key] if step else [])

    def _step(self, state: AnyState) -> Step | None:
        left = (step for step in steps_of(state, self._who) if not step.is_done)
        return next((step for step in left if step.key not in self._skipped), None)


def _option_named(step: Step, answer: str) -> Option | None:
    numbered = {str(number): option for number, option in enumerate(step.options, 1)}
    named = [
        (option.label.partition(" → ")[0].rstrip(" 0123456789"), option) for option in step.options
    ]
    return numbered.get(answer) or (listed_as(answer, [named]) if answer else None)


def _edits_for(step: Step, answer: str) -> list[Edit]:
    """An answer that is no option: the player's own words, or the numbers of the ratings."""
    if step.typed and not answer.isdecimal():
        return [replace(step.typed, text=answer.strip("\"'"))]
    if not step.ratings:
        way_out = "Type it in words." if step.typed else "Give one of those listed, at a time."
        raise NotUnderstood(f'"{shortened(answer, 40)}" is not on offer.', way_out)
    words = plain_signs(answer).replace(",", " ").split()
    if len(words) == len(step.ratings) and all(word.lstrip("+-").isdecimal() for word in words):
        return [Edit(one.field, word) for one, word in zip(step.ratings, words, strict=True)]
    if len(words) % 2:
        first = step.ratings[0].label
        raise NotUnderstood("Which is which?", f"Give a number for each, or as in: {first} 1")
    named = [(one.label, one.field) for one in step.ratings]
    pairs = zip(words[::2], words[1::2], strict=True)
    return [Edit(find(name, named, "rating"), number) for name, number in pairs]
