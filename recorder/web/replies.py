"""The reply to a seat's line. It is kept, so that a retry gets the same one."""

import json
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from recorder.answers import outcomes
from recorder.answers.entries import Recorded, brief_text
from recorder.app.outcome import Outcome
from recorder.app.seats.taps import ID_DIGITS, IdInUse, Stale, check_is_a_retry
from recorder.files.private import PrivateFile
from recorder.text.formatter import Formatter
from rules.errors import Forbidden, NotUnderstood, Refusal

_MOST_KEPT, _LONGEST_KEPT = 2000, 20_000
_PLAIN = Formatter()


class Reply(Struct, frozen=True):
    status: int
    text: str
    entry: int | None = None
    brief: str = ""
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
        brief = "" if is_gm or not recorded else _PLAIN.text_of(brief_text(recorded[0]))
        return Reply(200, text, outcome.entry.number if outcome.entry else None, brief)
    text = _PLAIN.text_of(outcomes.complaint(problem))
    if isinstance(problem, Forbidden | IdInUse):
        return Reply(409 if isinstance(problem, IdInUse) else 403, text)
    if isinstance(problem, NotUnderstood | Refusal):
        quoted, offers = outcomes.around_the_word(problem), tuple(problem.offers)
        return Reply(422, text, is_stale=isinstance(problem, Stale), quoted=quoted, offers=offers)
    # A message about the file may quote it, so only the GM sees that.
    return Reply(503, text if is_gm else "The campaign cannot be written just now. Tell the GM.")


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
            check_is_a_retry(earlier, mark)
        except IdInUse as problem:
            return reply_to(Outcome(problem=problem), is_gm=False)
        return reply

    def keep(self, mark: str, reply: Reply) -> None:
        if reply.status < 500 and reply.status != 409 and len(reply.text) <= _LONGEST_KEPT:
            self._kept[mark[:ID_DIGITS]] = mark, reply
            self._file.append(json.dumps(msgspec.to_builtins((mark, reply))))
            if len(self._kept) > _MOST_KEPT:
                del self._kept[next(iter(self._kept))]
