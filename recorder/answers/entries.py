"""The answer to a recorded line: what it was, what changed, and what is due because of it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from exports.secrecy.notices import Seen
from recorder.answers.report import Report
from recorder.campaign.findings import Finding
from recorder.campaign.telling import Told, ToldThrow, as_spans, told
from recorder.store.entries import Entry, Op
from recorder.text.blocks import (
    Blocks,
    Span,
    Style,
    Text,
    items,
    paragraph,
)
from recorder.text.sheet_rows import dial, ticked
from rules.core.base import Id, Names
from rules.core.changes import Change, ClockChange
from rules.core.state import Clock, Due
from rules.dice import RollOutcome
from rules.wording import count, ended, series

INDENT = 4
_MOST_LISTED = 20
_VERBS = {
    "undo": "Strikes",
    "redo": "Restores",
    "amend": "Amends",
    "accept": "Accepts the finding on",
}
_DONE = {"undo": "Taken back", "redo": "Brought back", "accept": "It stands"}
_STYLES: dict[RollOutcome, Style] = {
    "critical": "good",
    "success": "good",
    "partial": "mixed",
    "failure": "bad",
}


class SessionMark(Struct, frozen=True, array_like=True, gc=False):
    number: int
    is_open: bool


class QuotedLine(Struct, frozen=True, array_like=True, gc=False):
    line_id: int
    said: str


class SessionOpening(Struct, frozen=True):
    """Where things stand as a session starts."""

    standing: tuple[str, ...]
    clocks: tuple[Clock, ...]
    dues: tuple[Due, ...]
    waiting: int = 0
    """How many other dues are still owed. The table has already been reminded of them."""


class Recorded(Report, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    """The report on one recorded entry.

    It holds no game state, so that the reports on a long file of lines stay small.
    """

    number: int
    op: Op = "play"
    target: int = 0
    targets: tuple[int, ...] = ()
    """For an undo or a redo: every entry that it was asked to strike or restore."""
    said: str
    secret: bool = False
    seen: Seen = ""
    """Whether the players can see the line. A player's own report leaves this empty."""
    story: str = ""
    """The line's story, if the parser picked it out of loose words."""
    dry_run: bool = False
    told: tuple[Told, ...] = ()
    sessions: tuple[SessionMark, SessionMark] | None = None
    """The session before and after the entry, if they differ."""
    changes: tuple[Change, ...] = ()
    clock_changes: tuple[ClockChange, ...] = ()
    closed_clocks: tuple[ClockChange, ...] = ()
    """Clocks that have been closed since the corrected line, and now end on different ticks."""
    overruled: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()
    secrecy: tuple[str, ...] = ()
    """Notices of what the players see of the entry, where that needs saying."""
    dues: tuple[Due, ...] = ()
    """The dues that the entry has made urgent, each with the line that settles it."""
    opening: SessionOpening | None = None
    removed: tuple[QuotedLine, ...] = ()
    """The lines that a correction took out of the timeline."""
    added: tuple[QuotedLine, ...] = ()
    findings: tuple[Finding, ...] = ()
    """The later entries that no longer fit because of this one."""
    settled: tuple[int, ...] = ()
    """The line ids of the lines that now fit again."""
    names_of_commands: tuple[str, ...] = ()
    """New characters whose names a line would take for a command."""

    def text(self, width: int | None) -> Blocks:
        number = Span("Dry run: " if self.dry_run else f"#{self.number} ", "strong")
        seen = Span(
            f" ({self.seen})" if self.seen else "", "quiet" if self.seen == "public" else "mixed"
        )
        changed = list(changes_text(self))
        events = [event for event in self.told if not (changed and event.only_counts)]
        if self.op != "play":
            yield from _correction(self, number, seen)
        elif events:
            yield from _events(events, (number, seen))
        else:
            first = changed.pop(0) if changed else f"{self.said}: no change"
            yield paragraph(number, first, seen, hang=INDENT)
        if self.story:
            yield paragraph(Span("Story: ", "quiet"), self.story, indent=INDENT, hang=2)
        yield items(changed, indent=INDENT, hang=2)
        if not changed and self.op != "play":
            yield paragraph("No number changes.", indent=INDENT)
        for text in self.overruled:
            yield paragraph(Span(f"Forced: {text}", "mixed"), indent=INDENT)
        for text in self.remarks:
            yield paragraph(
                Span(text, "notice"), indent=INDENT, hang=5 if text.startswith(" ") else 2
            )
        yield from secrecy_text(self.secrecy)
        yield from dues_text(self.dues, INDENT)
        if self.opening:
            yield from _opening(self.opening)
        yield from _knock_on(self)
        for name in self.names_of_commands:
            yield paragraph(
                f"That is also a command, so type `roll {name}` to roll.", indent=INDENT
            )


class Batch(Report, frozen=True):
    reports: Iterable[Report]
    entries: int
    dry_run: bool

    def text(self, width: int | None) -> Blocks:
        for report in self.reports:
            yield from report.text(width)
        made = count(self.entries, "entry", "entries")
        yield paragraph(
            f"Dry run: {made} would be recorded." if self.dry_run else f"Recorded {made}."
        )


def brief_text(entry: Recorded) -> Blocks:
    """A one-line answer for a phone, whose page already shows the roll."""
    said = [e.throw.verdict.upper() if e.throw else e.text for e in entry.told if not e.only_counts]
    changed = changes_text(replace(entry, sessions=None))
    parts = (
        [*said[:1], *changed] if entry.op == "play" else [_DONE.get(entry.op, "Changed"), *changed]
    )
    yield paragraph(ended(" · ".join(parts) or "Recorded"))


def news_text(entry: Entry, names: Names) -> Blocks:
    """Announce an entry that was recorded elsewhere.

    A player's line is shown with its events, since the GM has not seen its answer.
    """
    source = f"from {names[Id(entry.by)]}" if entry.by else "meanwhile"
    source += ", in private" * bool(entry.by and entry.secret)
    yield paragraph(Span(f"#{entry.number} {source}: ", "notice"), entry.line, hang=INDENT)
    for event in told(entry.events, names) if entry.by else ():
        if not event.only_counts:
            yield paragraph(*headline(event), indent=INDENT, hang=2)


def headline(event: Told) -> list[Text]:
    if (throw := event.throw) is None:
        return [event.text]
    style = _STYLES[throw.tone] if throw.tone else "strong"
    return [event.text, f"    {faces_of(throw)}    ", Span(throw.verdict.upper(), style)]


def secrecy_text(notices: Iterable[str]) -> Blocks:
    return (paragraph(Span(text, "mixed"), indent=INDENT, hang=2) for text in notices)


def dues_text(dues: Iterable[Due], indent: int = 0) -> Blocks:
    for due in dues:
        text = Span(due.text, "mixed" if due.urgent else "")
        yield paragraph(text, "  ›  ", Span(due.line, "strong"), indent=indent, hang=2)


def finding_text(finding: Finding, indent: int = 0) -> Blocks:
    where = f"entry {finding.entry}" if finding.entry else "the file"
    yield paragraph(Span(where, "strong"), f": {finding.message}", indent=indent, hang=2)
    if finding.line:
        yield paragraph(Span(finding.line, "quiet"), indent=indent + 2)
    if finding.fixes:
        yield paragraph(
            "Settle it with: ", Span("  or  ".join(finding.fixes), "strong"), indent=indent + 2
        )


def findings_text(found: Sequence[Finding], one: str, several: str) -> Blocks:
    """List the findings that a correction or a merge has caused, under a count of them.

    `one` and `several` are the singular and plural wording of the count.
    """
    if found:
        text = f"{count(len(found), one, several)}. What was played stands until you settle it."
        yield paragraph(Span(text, "mixed"), indent=INDENT)
    for finding in found[:_MOST_LISTED]:
        yield from finding_text(finding, INDENT)
    if len(found) > _MOST_LISTED:
        yield paragraph(f"`audit` lists the other {len(found) - _MOST_LISTED}.", indent=INDENT)


def faces_of(throw: ToldThrow) -> str:
    faces = throw.dice.faces
    if throw.dice.source == "called":
        return f"called {'crit' if len(faces) > 1 else faces[0]}"
    return " ".join(f"[{face}]" if n in throw.kept else str(face) for n, face in enumerate(faces))


def changes_text(entry: Recorded) -> Iterator[str]:
    if entry.sessions:
        yield _session_change(*entry.sessions)
    for _, of_one_sheet in groupby(entry.changes, lambda change: change.who):
        # The name is given once, for all that changed on that sheet.
        first, *rest = of_one_sheet
        yield ", ".join([str(first), *(f"{c.label} {c.difference()}" for c in rest)])
    for change in entry.clock_changes:
        if change.after:
            yield ticked(change.before, change.after)
        elif change.before:
            yield f"{dial(change.before)} is {'closed' if entry.op == 'play' else 'gone'}"
    for change in entry.closed_clocks:
        if change.after:
            yield f"{ticked(change.before, change.after)}, closed since"


def _session_change(before: SessionMark, after: SessionMark) -> str:
    if not after.number:
        return "no session is open"
    if not after.is_open:
        return f"session {after.number} is over"
    return f"session {after.number} is open{' again' if before.number == after.number else ''}"


def _opening(opening: SessionOpening) -> Blocks:
    if standing := [*opening.standing, *map(dial, opening.clocks)]:
        yield paragraph(Span("Where things stood:", "strong"), indent=INDENT)
        yield from (paragraph(text, indent=INDENT + 2, hang=2) for text in standing)
    yield from dues_text(opening.dues, INDENT)
    if opening.waiting:
        earlier = count(opening.waiting, "earlier reminder")
        yield paragraph(f"`next` still lists {earlier}.", indent=INDENT)


def _events(events: Sequence[Told], around_first: tuple[Span, Span] | None = None) -> Blocks:
    for index, event in enumerate(events):
        if around_first and not index:
            yield paragraph(around_first[0], *headline(event), around_first[1], hang=INDENT)
        else:
            yield paragraph(*headline(event), indent=INDENT, hang=2)
        if event.throw and event.throw.working:
            indent = INDENT + 2 if index else INDENT
            yield paragraph(Span(event.throw.working, "quiet"), indent=indent)


def _correction(entry: Recorded, number: Span, seen: Span) -> Blocks:
    targets = series(f"#{span}" for span in as_spans(entry.targets or [entry.target]))
    verb = _VERBS.get(entry.op, "Inserts after")
    yield paragraph(number, f"{verb} {targets}", seen, hang=INDENT)
    for sign, lines in (("−", entry.removed), ("+", entry.added)):
        for line in lines[:_MOST_LISTED]:
            yield paragraph(
                Span(f"{sign} #{line.line_id} ", "quiet"), line.said, indent=INDENT, hang=2
            )
        if len(lines) > _MOST_LISTED:
            yield paragraph(f"{sign} and {len(lines) - _MOST_LISTED} more", indent=INDENT)
    if any(event.throw for event in entry.told):
        yield from _events([event for event in entry.told if not event.only_counts])


def _knock_on(entry: Recorded) -> Blocks:
    if entry.settled:
        numbers = ", ".join(f"#{line_id}" for line_id in entry.settled[:_MOST_LISTED])
        yield paragraph(Span(f"Settled: {numbers}", "notice"), indent=INDENT)
    yield from findings_text(
        entry.findings, "later entry no longer fits", "later entries no longer fit"
    )
    if entry.dry_run:
        yield paragraph("Nothing was recorded.", indent=INDENT)
