"""The reply to a seat's line. It is kept, so that a retry gets the same one."""

import json
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from recorder.answers import outcomes
from recorder.answers.entries import Recorded, brief_text
from recorder.app.outcome import Outcome
from recorder.app.seats.jargon import without_jargon
from recorder.app.seats.taps import ID_DIGITS, IdInUse, Stale, check_is_a_retry
from recorder.files.private import PrivateFile
from recorder.text.formatter import Formatter
from rules.errors import Forbidden, NotUnderstood, Refusal
from rules.wording import count, only_if

_MOST_KEPT, _LONGEST_KEPT = 2000, 20_000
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


CANCELLED = Reply(410, "It was cancelled.", brief="Cancelled.")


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


class Replies:
    """The replies to recent taps. The log stops a repeated line; this only keeps the wording."""

    def __init__(self, campaign: Path) -> None:
        self._file = PrivateFile(campaign, "replies")
        self._kept: dict[str, tuple[str, Reply]] = {}
        """Each tap's whole mark and its reply, by the digest of the tap's id."""
        lines = self._file.read()
        for line in lines[-_MOST_KEPT:]:
            with suppress(msgspec.DecodeError):  # A crash may have cut the last one short.
                mark, reply = msgspec.json.decode(line, type=tuple[str, Reply])
                self._kept[mark[:ID_DIGITS]] = mark, reply
        if lines[_MOST_KEPT:]:
            self._file.replace(lines[-_MOST_KEPT:])

    def get(self, mark: str) -> Reply | None:
        """The reply to an earlier tap with this id; or the refusal, if its line was another."""
        earlier, reply = self._kept.get(mark[:ID_DIGITS], ("", None))
        try:
            check_is_a_retry(earlier[: len(mark)], mark)
        except IdInUse as problem:
            return reply_to(Outcome(problem=problem), is_gm=False)
        return reply

    def keep(self, mark: str, reply: Reply) -> None:
        if reply.status < 500 and reply.status != 409 and len(reply.text) <= _LONGEST_KEPT:
            self._kept[mark[:ID_DIGITS]] = mark, reply
            self._file.append(json.dumps(msgspec.to_builtins((mark, reply))))
            if len(self._kept) > _MOST_KEPT:
                del self._kept[next(iter(self._kept))]
