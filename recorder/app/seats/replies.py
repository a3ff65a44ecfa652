"""The reply to a seat's line."""

from collections.abc import Sequence

from msgspec import Struct

from recorder.answers import outcomes
from recorder.answers.entries import Recorded, brief_text
from recorder.app.outcome import Outcome
from recorder.app.seats.jargon import without_jargon
from recorder.app.seats.taps import IdInUse, Stale
from recorder.text.formatter import Formatter
from rules.errors import Forbidden, NotUnderstood, Refusal
from rules.wording import count, only_if

_PLAIN = Formatter()


class Reply(Struct, frozen=True):
    status: int
    text: str
    entry: int | None = None
    brief: str = ""
    """The same for someone who only taps: with no command, flag or entry number."""
    is_stale: bool = False
    """Whether the question that the tap answered has changed."""
    quoted: tuple[str, str, str] | None = None
    """A refused line: what is before the word at fault, that word, and what is after it."""
    offers: tuple[str, ...] = ()
    moves_to: str = ""
    """The seat's new path, if the line has renewed its own link."""


def reply_to(outcome: Outcome, *, is_gm: bool) -> Reply:
    problem = outcome.problem
    if problem is None or outcome.changed_campaign:
        warnings = [*outcome.warnings, *([str(problem)] if problem else [])]
        text = _PLAIN.text_of([*outcomes.answer(outcome.reports), *outcomes.warnings(warnings)])
        recorded = [report for report in outcome.reports if isinstance(report, Recorded)]
        brief = _brief(recorded[0], warnings if is_gm else []) if recorded else "Done."
        return Reply(200, text, outcome.entry.number if outcome.entry else None, brief)
    text = _PLAIN.text_of(outcomes.complaint(problem))
    brief = without_jargon(f"{problem.message} {problem.hint}") or "That cannot be recorded."
    if isinstance(problem, Forbidden | IdInUse):
        return Reply(409 if isinstance(problem, IdInUse) else 403, text, brief=brief)
    if isinstance(problem, NotUnderstood | Refusal):
        quoted, offers = outcomes.around_the_word(problem), tuple(problem.offers)
        return Reply(422, text, None, brief, isinstance(problem, Stale), quoted, offers)
    # A message about the file may quote it, so only the GM sees that.
    text = text if is_gm else "The campaign cannot be written just now. Tell the GM."
    return Reply(503, text, brief=text)


def _brief(entry: Recorded, warnings: Sequence[str]) -> str:
    seen = only_if(entry.seen not in ("", "public"), f"It is {entry.seen}.")
    found = len(entry.findings)
    unfit = only_if(found, f"{count(found, 'later entry', 'later entries')} will need a look.")
    said = (without_jargon(text) for text in (*entry.secrecy, *warnings))
    return " ".join(filter(None, (_PLAIN.text_of(brief_text(entry)).strip(), *seen, *said, *unfit)))
