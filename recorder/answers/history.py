"""The past as text: `log` and `why`."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Any

import msgspec

from recorder.answers.entries import headline
from recorder.answers.report import JsonReport, with_lists
from recorder.campaign.listing import ListedEntry, Listing
from recorder.campaign.telling import as_spans, told
from recorder.text.blocks import Blocks, Paragraph, Span, paragraph
from recorder.text.widths import padded
from rules.core.base import CREW, Id, Names
from rules.core.changes import Change
from rules.core.fields import Reading
from rules.core.rolls import Thrown
from rules.names import key_of

if TYPE_CHECKING:
    from recorder.campaign.why import Step

_NUMBER_WIDTH = 7


class Logged(JsonReport, frozen=True):
    listing: Listing

    def text(self, width: int | None) -> Blocks:
        listing = self.listing
        renamed = listing.renamed
        for session, rows in groupby(listing.rows, lambda row: row.session):
            heading = "Before session" if session > listing.latest_session else "Session"
            yield paragraph(Span(f"{heading} {session}", "strong"))
            for row in rows:
                yield _row(row, listing.names)
                # The typed line is enough, so only throws and events about something renamed are
                # added.
                events = row.shown.events if row.entry.op != "amend" else ()
                unsaid = (
                    e for e in events if isinstance(e, Thrown) or not renamed.isdisjoint(e.ids())
                )
                for event in told(unsaid, listing.names):
                    yield paragraph(*headline(event), indent=_NUMBER_WIDTH + 2, hang=2)
        if not listing.rows:
            yield paragraph("No entry matches.")

    def json(self) -> Any:
        listing = self.listing
        return [_entry_json(row, listing.names, listing.answers) for row in listing.rows]


class Trail(JsonReport, frozen=True):
    """Every entry behind one number."""

    title: str
    steps: Sequence["Step"]
    now: Reading | None

    def text(self, width: int | None) -> Blocks:
        for step in self.steps:
            moved = Change(CREW, "", "", step.before, step.after).difference()
            number = Span(f"{step.entry.line_id:>5}  ", "quiet")
            yield paragraph(
                number, Span(padded(f"{moved}  ", 10), "strong"), step.entry.said, hang=17
            )
        now = ", ".join(self.now) if isinstance(self.now, tuple) else self.now
        unchanged = "" if self.steps else ", and no entry has changed it"
        yield paragraph(f"{self.title}: {'none' if now in (None, '') else now}{unchanged}.")

    def json(self) -> Any:
        return [
            {
                "entry": step.entry.line_id,
                "line": step.entry.said,
                "before": with_lists(step.before),
                "after": with_lists(step.after),
            }
            for step in self.steps
        ]


def _row(row: ListedEntry, names: Names) -> Paragraph:
    entry, shown = row.entry, row.shown
    marks = {
        "struck": row.struck,
        f"amended by #{shown.number}": shown is not entry,
        "inserted": entry.op == "insert",
        "merged": bool(entry.origin and not entry.is_play),
        f"merged, amends #{entry.target}": bool(entry.origin and entry.op == "amend"),
        f"strikes {_spans(entry.strikes)}": bool(entry.strikes),
        f"restores {_spans(entry.restores)}": bool(entry.restores),
        "secret": shown.secret,
        "forced": shown.forced,
        f"{entry.by and names[Id(entry.by)]}'s seat": bool(entry.by),
    }
    marked = ", ".join(mark for mark, holds in marks.items() if holds)
    return paragraph(
        Span(f"{entry.number:>{_NUMBER_WIDTH - 2}}  ", "quiet"),
        Span(row.line, "quiet" if row.struck else ""),
        Span(f"  ({marked})" if marked else "", "notice"),
        hang=_NUMBER_WIDTH,
    )


def _spans(numbers: Iterable[int]) -> str:
    return " ".join(f"#{span}" for span in as_spans(numbers))


def _entry_json(row: ListedEntry, names: Names, answers: Mapping[int, int]) -> dict[str, Any]:
    entry, shown = row.entry, row.shown
    return {
        "entry": entry.number,
        "line": row.line,
        "struck": row.struck,
        "op": entry.op,
        "time": entry.second,
        "session": row.session,
        "note": shown.note,
        "secret": shown.secret,
        "forced": shown.forced,
        "by": key_of(names[Id(entry.by)]) if entry.by else None,
        "origin": entry.origin or None,
        "target": entry.target or None,
        "strikes": list(entry.strikes),
        "restores": list(entry.restores),
        "amended_by": None if shown is entry else shown.number,
        "answers": answers.get(entry.number),
        "told": [text for event in shown.events if (text := event.tell(names))],
        "events": with_lists(msgspec.to_builtins(shown.events)),
    }
