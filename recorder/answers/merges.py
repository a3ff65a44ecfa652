"""What a merge brought, as text."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from recorder.answers.entries import INDENT, findings_text, secrecy_text
from recorder.answers.report import Report
from recorder.campaign.telling import as_moves, as_spans
from recorder.text.blocks import Blocks, Span, paragraph
from rules.wording import count, quoted, series, shortened, some_of

if TYPE_CHECKING:
    from recorder.keeping.merging.hiding import LinesAndThings
    from recorder.keeping.merging.merge import Arrival, Merged

_MOST_LINES = 5
_MOST_LISTED = 8
_LONGEST_LINE = 80


class MergeDone(Report, frozen=True):
    merged: "Merged"
    passed_over: Sequence[str] = ()
    record: Path | None = None
    """The path of this machine's record, shown if a bare `merge` found nothing."""

    def text(self, width: int | None) -> Blocks:
        merged = self.merged
        opening = Span("Dry run: " if merged.dry_run else "", "strong")
        if merged.changes_the_log:
            yield paragraph(opening, _headline(merged))
            yield from _changes(merged)
        else:
            where = (
                series(merged.sources)
                or "the copies beside it, its backups or this machine's record"
            )
            yield paragraph(
                opening, f"Nothing to merge: {merged.path.name} lacks no entry of {where}."
            )
            if self.record:
                yield paragraph(f"The record is {self.record}", indent=INDENT)
        for text in self.passed_over:
            yield paragraph(Span("Left out: ", "mixed"), text, indent=INDENT, hang=2)
        if merged.changes_the_log:
            last = "Nothing was recorded." if merged.dry_run else "`merge --undo` takes it back."
            yield paragraph(last, indent=INDENT)


class Rebuilt(Report, frozen=True):
    path: Path
    entries: int
    kept: Path | None
    dry_run: bool

    def text(self, width: int | None) -> Blocks:
        yield paragraph(
            Span("Dry run: " if self.dry_run else "", "strong"),
            f"{self.path} was damaged or missing, and is rebuilt from this machine's record,"
            f" with {_entries(self.entries)}.",
        )
        if self.kept:
            yield paragraph(f"The damaged file is kept as {self.kept}", indent=INDENT)
        if self.dry_run:
            yield paragraph("Nothing was recorded.", indent=INDENT)


class EntriesLetGo(Report, frozen=True):
    entries: int
    kept: Path
    kept_hidden: "LinesAndThings"

    def text(self, width: int | None) -> Blocks:
        yield paragraph(f"Let {_entries(self.entries)} go. Play goes on from the file as it is.")
        yield paragraph(f"To get them after all: merge {quoted(self.kept.name)}", indent=INDENT)
        yield from kept_hidden_text([self.kept_hidden], "since those entries hid it")


def _headline(merged: "Merged") -> str:
    sources = [f"{_entries(n)} from {name}" for name, n in merged.sources.items() if n]
    if not sources:
        return f"No entry came in. Those here now have the order of {series(merged.sources)}"
    return f"Merged {series(sources)}"


def _changes(merged: "Merged") -> Blocks:
    for arrival in merged.arrivals:
        yield from _arrival(arrival)
    changes = {
        "Entry numbers have changed, so that the two copies are the same": merged.moved,
        "What was recorded on this machine has new numbers": merged.recorded_moved,
    }
    for text in (f"{what}: {as_moves(moved)}." for what, moved in changes.items() if moved):
        yield paragraph(Span(text, "notice"), indent=INDENT, hang=2)
    yield from kept_hidden_text(merged.kept_hidden, "since one of the copies hides it")
    if shown := some_of(_named(merged.revealed), _MOST_LISTED):
        yield from secrecy_text([f"Revealed in the other copy, so the players now see {shown}."])
    yield from secrecy_text(merged.notices)
    yield from findings_text(merged.findings, "entry needs a look", "entries need a look")


def _arrival(arrival: "Arrival") -> Blocks:
    heading = f"{'Before session' if arrival.is_still_to_come else 'Session'} {arrival.session}"
    heading += f", {arrival.title}" if arrival.title else ""
    spans = some_of([f"#{s}" for s in as_spans(e.number for e in arrival.entries)], _MOST_LISTED)
    yield paragraph(
        Span(heading, "strong"), f": {_entries(len(arrival.entries))}, {spans}", indent=INDENT
    )
    corrections = [entry for entry in arrival.entries if entry.op not in ("play", "insert")]
    for line in arrival.lines[:_MOST_LINES]:
        said = shortened(line.said, _LONGEST_LINE)
        yield paragraph(Span(f"#{line.line_id} ", "quiet"), said, indent=INDENT + 2, hang=2)
    rest = {
        ("more line", "more lines"): len(arrival.lines[_MOST_LINES:]),
        ("struck line", "struck lines"): len(arrival.entries)
        - len(arrival.lines)
        - len(corrections),
        ("correction", "corrections"): len(corrections),
    }
    if parts := [count(number, *words) for words, number in rest.items() if number]:
        text = f"{'and ' * bool(arrival.lines)}{', '.join(parts)}"
        yield paragraph(Span(text, "quiet"), indent=INDENT + 2)


def kept_hidden_text(hidden: Iterable["LinesAndThings"], why: str) -> Blocks:
    if named := _named(hidden):
        first = quoted(named[0].removeprefix("#"))
        text = f"Kept from the players, {why}: {some_of(named, _MOST_LISTED)}."
        yield from secrecy_text([f"{text} `reveal {first}` shows {'one' if named[1:] else 'it'}."])


def _named(several: Iterable["LinesAndThings"]) -> list[str]:
    return [name for one in several for name in (*one.things, *(f"#{n}" for n in one.lines))]


def _entries(number: int) -> str:
    return count(number, "entry", "entries")
