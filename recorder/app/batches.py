"""Playing many lines in one transaction: all of them, or none."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, suppress
from functools import partial

import msgspec
from msgspec.structs import replace

from recorder.answers.entries import Batch, Recorded
from recorder.answers.report import Report
from recorder.app.comments import without_comment
from recorder.app.dispatch import carry_out
from recorder.app.outcome import FollowUp, Outcome, Request
from recorder.imports.notes import lines_of, lines_of_play
from recorder.language.words import words_of
from rules.errors import Problem

_LONGEST_QUOTE = 120


class PackedReports:
    """Reports stored as bytes, which take a third of the memory that the objects do."""

    def __init__(self) -> None:
        self._reports: list[bytes | Report] = []

    def extend(self, reports: Iterable[Report]) -> None:
        self._reports += (
            msgspec.msgpack.encode(report) if isinstance(report, Recorded) else report
            for report in reports
        )

    def __iter__(self) -> Iterator[Report]:
        decoder = msgspec.msgpack.Decoder(Recorded)
        return (decoder.decode(one) if isinstance(one, bytes) else one for one in self._reports)


class _DryRunDone(Exception):
    """Raised to leave the transaction without committing it."""


def run_text(request: Request, text: str, name: str) -> Outcome:
    return run_lines(request, lines_of(text), name)


def run_lines(
    request: Request, lines: Iterable[str], name: str, *, dry_run: bool = False
) -> Outcome:
    """Play the lines in one transaction.

    A refused line leaves no trace, since files are written only after the commit.
    """
    in_a_file = replace(request, actor=replace(request.actor, channel="file"))
    outcome, reports = Outcome(), PackedReports()
    entries, is_new = 0, False
    # Each session's end asks for the same backup, and one is enough.
    asked_by: dict[FollowUp, str] = {}
    with suppress(_DryRunDone), ExitStack() as transaction:
        for index, (number, line) in enumerate(lines_of_play(lines, name)):
            if index == 0 and not (is_new := _starts_a_campaign(line)):
                transaction.enter_context(request.campaign.writing())
            step = _play(in_a_file, line, name, number)
            reports.extend(step.reports)
            outcome.add(replace(step, reports=[], follow_ups=[]))
            for follow_up in step.follow_ups:
                asked_by[follow_up] = _where(name, number, line)
            if step.entry:
                entries += 1
        if dry_run:
            raise _DryRunDone
    if is_new and not dry_run:
        outcome.warnings += request.handle.save()
    outcome.reports = [Batch(reports, entries, dry_run)]
    outcome.changed_campaign = bool(entries) and not dry_run
    if not dry_run:
        outcome.follow_ups = [partial(_follow_up, *one, bool(entries)) for one in asked_by.items()]
    return outcome


def _starts_a_campaign(line: str) -> bool:
    return line.lower().removeprefix("crewlog").split()[:1] == ["new"]


def _play(request: Request, line: str, name: str, number: int) -> Outcome:
    try:
        return carry_out(request, words_of(without_comment(line, request.handle)))
    except Problem as problem:
        problem.where = _where(name, number, line)
        raise


def _follow_up(follow_up: FollowUp, where: str, has_recorded: bool, request: Request) -> Outcome:
    try:
        return follow_up(request)
    except Problem as problem:
        problem.where = where
        if has_recorded:
            problem.message += " The lines of play are recorded all the same."
        raise


def _where(name: str, number: int, line: str) -> str:
    shown = line if len(line) <= _LONGEST_QUOTE else f"{line[:_LONGEST_QUOTE]}…"
    return f"{name}, line {number}: {shown}"
