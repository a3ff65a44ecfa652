"""The past as text: `log` and `why`."""

from collections.abc import Iterable
from itertools import groupby

from recorder.answers.entries import headline
from recorder.app.reports import Trail
from recorder.campaign.listing import ListedEntry, Listing
from recorder.campaign.telling import as_spans, told
from recorder.text.blocks import Blocks, Paragraph, Span, paragraph
from recorder.text.widths import padded
from rules.core.base import CREW, Id, Names
from rules.core.changes import Change
from rules.core.rolls import Thrown

_NUMBER_WIDTH = 7


def listing_text(listing: Listing) -> Blocks:
    renamed = listing.renamed
    for session, rows in groupby(listing.rows, lambda row: row.session):
        heading = "Before session" if session > listing.latest_session else "Session"
        yield paragraph(Span(f"{heading} {session}", "strong"))
        for row in rows:
            yield _row(row, listing.names)
            # The line says it all, unless dice were read or a name has changed since.
            events = row.shown.events if row.entry.op != "amend" else ()
            unsaid = (e for e in events if isinstance(e, Thrown) or not renamed.isdisjoint(e.ids()))
            for event in told(unsaid, listing.names):
                yield paragraph(*headline(event), indent=_NUMBER_WIDTH + 2, hang=2)
    if not listing.rows:
        yield paragraph("No entry matches.")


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


def trail_text(trail: Trail) -> Blocks:
    for step in trail.steps:
        moved = Change(CREW, "", "", step.before, step.after).difference()
        place = Span(f"{step.entry.place:>5}  ", "quiet")
        yield paragraph(place, Span(padded(f"{moved}  ", 10), "strong"), step.entry.said, hang=17)
    now = ", ".join(trail.now) if isinstance(trail.now, tuple) else trail.now
    unchanged = "" if trail.steps else ", and no entry has changed it"
    yield paragraph(f"{trail.title}: {'none' if now in (None, '') else now}{unchanged}.")
