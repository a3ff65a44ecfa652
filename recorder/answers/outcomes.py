"""The three parts of what a user reads: the answer, any warnings, and any complaint."""

from collections.abc import Iterable

from recorder.answers.report import Report
from recorder.text.blocks import Blocks, Span, paragraph
from recorder.text.formatter import Formatter
from recorder.text.widths import clipped, width_of
from rules.errors import MEANT, Problem

_WIDEST_QUOTE = 76
_INDENT = 2


def answer(reports: Iterable[Report], width: int | None = None) -> Blocks:
    return (block for report in reports for block in report.text(width))


def warnings(texts: Iterable[str]) -> Blocks:
    return (paragraph(Span("Warning: ", "mixed"), text) for text in texts)


def complaint(
    problem: Problem, *, changed_campaign: bool = False, pointing: Formatter | None = None
) -> Blocks:
    """The text of a problem.

    Given `pointing`, the formatter that will show it, the line is also quoted with a mark under the
    word at fault.
    """
    if problem.where:
        yield paragraph(problem.where)
    yield paragraph(Span(problem.message, "bad"))
    if pointing:
        yield from _pointer(problem, pointing)
    nothing = "" if changed_campaign else "Nothing was recorded."
    # A line to type has no full stop after it, so that it can be copied.
    if problem.hint.endswith((".", "?")) or not problem.hint:
        yield paragraph(f"{problem.hint} ".lstrip(), Span(nothing, "quiet"))
    else:
        yield paragraph(Span(f"{nothing} ".lstrip(), "quiet"), problem.hint)
    for number, line in enumerate(problem.offers):
        opening = "or: ".rjust(len(MEANT)) if number else MEANT
        yield paragraph(opening, Span(line, "strong"), hang=4)


def around_the_word(problem: Problem, width: int = _WIDEST_QUOTE) -> tuple[str, str, str] | None:
    """Split the line into the text before the word at fault, the word, and the text after it.

    The parts are clipped to fit in one row.
    """
    line, (start, end) = problem.line, problem.word
    if not start < end <= len(line):
        return None
    word = clipped(line[start:end], width // 2)
    room = width - width_of(word)
    before = clipped(line[:start][::-1], max(room // 2, room - width_of(line[end:])))[::-1]
    return before, word, clipped(line[end:], room - width_of(before))


def _pointer(problem: Problem, formatter: Formatter) -> Blocks:
    width = min(_WIDEST_QUOTE, (formatter.width or 2 * _WIDEST_QUOTE) - _INDENT - 2)
    if parts := around_the_word(problem, width):
        before, word, after = parts
        yield paragraph(before, Span(word, "bad"), after, indent=_INDENT)
        indent, length = (width_of(formatter.shown(part)) for part in (before, word))
        yield paragraph(Span("^" * max(1, length), "bad"), indent=_INDENT + indent)
