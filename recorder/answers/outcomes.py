"""The three parts of what a user reads: the answer, any warnings, and any complaint."""

from collections.abc import Iterable

from recorder.answers.entries import entry_text
from recorder.app.outcome import MEANT, Outcome
from recorder.app.recorded import Recorded
from recorder.text.blocks import Blocks, Span, paragraph
from rules.errors import Problem


def answer(outcome: Outcome, width: int | None = None) -> Blocks:
    """Only help needs the width, since it is wrapped before it gets here."""
    for report in outcome.reports:
        if isinstance(report, Recorded):
            yield from entry_text(report)
        else:
            # A line of play is answered without loading the wording of every other report.
            from recorder.answers.reports import report_text

            yield from report_text(report, width)


def warnings(texts: Iterable[str]) -> Blocks:
    return (paragraph(Span("Warning: ", "mixed"), text) for text in texts)


def complaint(problem: Problem, *, changed_campaign: bool = False) -> Blocks:
    if problem.where:
        yield paragraph(problem.where)
    yield paragraph(Span(problem.message, "bad"))
    nothing = "" if changed_campaign else "Nothing was recorded."
    # A line to type has no full stop after it, so that it can be copied.
    if problem.meant:
        way_out = problem.hint.partition(MEANT)[0]
        yield paragraph(way_out, Span(nothing, "quiet"))
        yield paragraph(MEANT, Span(problem.meant, "strong"), hang=4)
    elif problem.hint.endswith((".", "?")) or not problem.hint:
        yield paragraph(f"{problem.hint} ".lstrip(), Span(nothing, "quiet"))
    else:
        yield paragraph(Span(f"{nothing} ".lstrip(), "quiet"), problem.hint)
