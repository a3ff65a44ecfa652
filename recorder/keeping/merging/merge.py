"""Merging other copies into the campaign's file, and saying what came of it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from itertools import groupby
from pathlib import Path

from msgspec import Struct

from recorder.campaign.clashes import with_clashes
from recorder.campaign.file import CampaignFile
from recorder.campaign.findings import Finding, review
from recorder.keeping.merging.combining import combined
from recorder.keeping.merging.copies import Copy
from recorder.keeping.merging.hiding import LinesAndThings
from recorder.store.backups import keep_backup
from recorder.store.comparing import identity
from recorder.store.entries import Entry
from recorder.store.failures import EDITED_ROW_ERRORS
from recorder.store.let_go import LastMerge
from recorder.store.store import Store
from rules.core.sessions import SessionStarted
from rules.core.timeline import fold
from rules.errors import Refusal

Sources = Callable[[Callable[[], Copy]], Iterable[Copy]]
"""A function that yields the copies to merge. Its argument returns the log as merged so far."""


class Arrival(Struct, frozen=True):
    """The entries that came into one session."""

    session: int
    title: str
    is_still_to_come: bool
    entries: Sequence[Entry]
    lines: Sequence[Entry]
    """The new lines that stand in the timeline, in their current versions."""


class Merged(Struct):
    path: Path
    dry_run: bool
    sources: dict[str, int] = {}
    """How many entries each copy brought."""
    arrivals: list[Arrival] = []
    moved: dict[int, int] = {}
    """The new number of each of our entries that was renumbered, by its old number."""
    recorded_moved: dict[int, int] = {}
    """The new numbers of the entries that came back from this machine's record."""
    notices: list[str] = []
    kept_hidden: list[LinesAndThings] = []
    revealed: list[LinesAndThings] = []
    findings: list[Finding] = []

    @property
    def changes_the_log(self) -> bool:
        return bool(self.arrivals or self.moved)


def merge(campaign: CampaignFile, sources: Sources, *, dry_run: bool) -> Merged:
    """Merge in one transaction, after a backup. The lock is held from the first read."""
    store = campaign.store
    report = Merged(campaign.path, dry_run)
    with store.reading() if dry_run else store.writing():
        campaign.loss()  # This sets aside the record of another campaign.
        store.check_whole()
        log = ours = Copy(str(campaign.path), list(store.rows()))
        offered: set[str] = set()

        def as_it_stands() -> Copy:
            return log

        for theirs in sources(as_it_stands):
            report.sources[theirs.name] = len(theirs.lacked_by(log))
            offered |= theirs.numbers.keys()
            try:
                step = combined(log, theirs)
            except EDITED_ROW_ERRORS as error:
                raise Refusal(
                    f"The entries of {theirs.name} do not add up: {error!r}.",
                    "Name a whole copy, or one of its backups.",
                ) from None
            _carry_numbers(report, log, step.log)
            report.kept_hidden.append(step.kept_hidden)
            report.revealed.append(step.revealed)
            report.notices += step.notices
            log = step.log
        if log.rows[-1].hash == ours.rows[-1].hash:
            if not dry_run:
                campaign.log.drop_stray_snapshots()
            return report
        report.moved = {n: log.numbers[k] for k, n in ours.numbers.items() if log.numbers[k] != n}
        if store.acknowledged and store.acknowledged.lacked_by(store):
            now = ((r.number, log.numbers.get(identity(r))) for r in store.acknowledged.rows())
            report.recorded_moved = {old: new for old, new in now if new and new != old}
        new = [n for key, n in log.numbers.items() if key in offered and key not in ours.numbers]
        report.arrivals = list(_arrivals(log, new))
        report.findings = _new_findings(ours, log)
        if dry_run:
            return report
        # A connection that is writing cannot be copied from, so the backup takes another.
        with closing(Store.open(campaign.path)) as reader:
            backup = keep_backup(reader, "merge", is_checked=True)
        campaign.rewrite(log.rows, log.history.state)
    LastMerge(campaign.path).keep(backup, log.rows[-1].hash)
    return report


def _carry_numbers(report: Merged, old: Copy, new: Copy) -> None:
    """Update the report's line ids, since merging a further copy may renumber the lines again."""
    for listed in (*report.kept_hidden, *report.revealed):
        if listed.lines:
            listed.lines = list(map(old.renumbering(new).number, listed.lines))


def _arrivals(log: Copy, numbers: Sequence[int]) -> Iterator[Arrival]:
    history = log.history
    sessions, shown = history.sessions_of_entries, {line.line_id: line for line in history.timeline}
    # A correction goes with the line that it corrects.
    sessions = sessions | {
        entry.number: sessions[log.entries[entry.target - 1].line_id]
        for entry in (log.entries[number - 1] for number in numbers)
        if entry.op not in ("play", "insert")
    }
    titles = {
        sessions[line.line_id]: event.title
        for line in history.timeline
        for event in line.events[:1]
        if isinstance(event, SessionStarted)
    }
    for session, group in groupby(sorted(numbers, key=sessions.__getitem__), sessions.__getitem__):
        entries = [log.entries[number - 1] for number in group]
        lines = [shown[entry.number] for entry in entries if entry.number in shown]
        is_to_come = session > history.state.session
        yield Arrival(session, titles.get(session, ""), is_to_come, entries, lines)


def _new_findings(ours: Copy, log: Copy) -> list[Finding]:
    """The findings that the merge caused. The timeline is reviewed only from its first change."""
    old, new = ours.history, log.history
    pairs = enumerate(zip(old.timeline, new.timeline, strict=False))
    same = Copy("", log.rows, ours).same_through
    start = next(
        (at for at, (a, b) in pairs if a.number != b.number or a.number > same),
        min(len(old.timeline), len(new.timeline)),
    )
    index_of = {line.line_id: at for at, line in enumerate(new.timeline[:start])}
    waiting = [*old.timeline[start:], *new.timeline[start:]]
    while waiting:
        reached = min((index_of.get(p, start) for p in waiting.pop().reaches()), default=start)
        waiting += new.timeline[reached:start]
        start = min(start, reached)
    state = fold(new.start(), new.timeline[:start])
    found = []
    for copy, history in ((ours, old), (log, new)):
        findings, history.state = review(copy.codec, state.copy(), history.timeline[start:])
        findings = with_clashes(copy.codec, history.resolution, findings)
        found.append([f for f in findings if f.key not in history.resolution.accepted])
    moved = ours.renumbering(log)
    known = {(moved.number(finding.entry), finding.message) for finding in found[0]}
    return sorted((f for f in found[1] if (f.entry, f.message) not in known), key=lambda f: f.entry)
