"""What a correction does to the rest of the timeline."""

from collections.abc import Sequence
from functools import cached_property
from typing import Self

from exports.secrecy.amending import check_cascade_shows_nothing, check_nothing_slips_out
from recorder.campaign.clashes import with_clashes
from recorder.campaign.file import CampaignFile
from recorder.campaign.findings import Finding, review
from recorder.campaign.receipt import Receipt
from recorder.store.entries import Entry
from recorder.store.resolution import Resolution
from rules.core.answering import setbacks_of
from rules.core.changes import closed_clock_changes
from rules.core.rolls import Roll
from rules.core.state import AnyState
from rules.core.timeline import Beat, fold, made_in
from rules.core.waiting import WaitEnded
from rules.errors import Refusal
from rules.wording import count, some_of

_MOST_LISTED = 8


class AffectedTimeline:
    """The timeline from just before the given entries to the present. Use it while writing."""

    def __init__(self, campaign: CampaignFile, *numbers: int) -> None:
        self._campaign = campaign
        self._numbers = numbers
        last, self._present = campaign.present()
        self.number = last + 1
        self.alters = min(map(campaign.log.anchor, numbers))
        # Undoing an acceptance reopens a finding that stands earlier than the acceptance.
        named = list(map(campaign.log.entry, numbers))
        named += [campaign.log.entry(entry.target) for entry in named if entry.op == "accept"]
        # If two copies started a session, go back to the other copy's start as well.
        earlier = [e.number for e in named] + [c.other for e in named for c in e.clashes if c.other]
        first = min(map(campaign.log.anchor, earlier))
        self._tail = campaign.log.tail(last, before=first)
        self.resolution = Resolution(self._tail.entries)

    def widened(self, *numbers: int) -> Self:
        if all(self._campaign.log.anchor(number) >= self.alters for number in numbers):
            return self
        return type(self)(self._campaign, *self._numbers, *numbers)

    @cached_property
    def findings(self) -> list[Finding]:
        return self._review(self.resolution)[0]

    def check_standing(self, entry: Entry) -> None:
        if entry.op == "lost":
            raise Refusal(f"Entry {entry.number} was lost.", "`insert` puts a line in its place.")
        if self.resolution.is_struck(entry):
            number = entry.line_id if entry.line_id in self.resolution.struck_by else entry.number
            raise Refusal(f"Entry {number} is struck already.", f"`redo {number}` brings it back.")

    def still_struck_by(self, striker: Entry) -> tuple[int, ...]:
        by = self.resolution.struck_by
        return tuple(n for n in striker.strikes if n in by and by[n].number == striker.number)

    def state_before(self, line_id: int) -> AnyState:
        """The state before a line as the table saw it then, without any later reach-back."""
        timeline = self.resolution.timeline
        index = next(index for index, entry in enumerate(timeline) if entry.line_id == line_id)
        return fold(self._tail.start.copy(), timeline[:index])

    def state_after(self, number: int) -> AnyState:
        earlier = set()
        for entry in self.resolution.in_timeline_order():
            earlier.add(entry.number)
            if entry.number == number:
                break
        timeline = [entry for entry in self.resolution.timeline if entry.line_id in earlier]
        return fold(self._tail.start.copy(), timeline)

    def with_present_names(self, state: AnyState) -> AnyState:
        """A copy of the state in which anything renamed since also answers to its new name."""
        state, present = state.copy(), self._present.names()
        for key, thing in (*state.characters.items(), *state.clocks.items()):
            if present.get(key, thing.name) != thing.name:
                thing.former_names.append(present[key])
        return state

    def correct(self, entry: Entry, *, cascade: bool, dry_run: bool) -> Receipt:
        entries = [*self._tail.entries, entry]
        corrected = Resolution(entries)
        if orphans := self._orphans(corrected):
            if not cascade:
                raise _would_orphan(orphans, entry)
            entry.strikes += tuple(orphan.line_id for orphan in orphans)
            corrected = Resolution(entries)
        findings, after = self._review(corrected)
        if orphans:
            check_cascade_shows_nothing(orphans, self._present, after)
        if entry.op == "amend":
            check_nothing_slips_out(entry, self._present, after)
        old, new = ({e.number for e in r.timeline} for r in (self.resolution, corrected))
        known, remaining = ({f.key for f in found} for found in (self.findings, findings))
        if not dry_run:
            self._campaign.append(entry, after)
        return Receipt(
            entry=entry,
            before=self._present,
            after=after,
            removed=[e for e in self.resolution.timeline if e.number not in new],
            added=[e for e in corrected.timeline if e.number not in old],
            findings=[finding for finding in findings if finding.key not in known],
            settled=[
                finding
                for finding in self.findings
                if finding.key not in remaining and all(f.entry != finding.entry for f in findings)
            ],
            closed_clocks=list(
                closed_clock_changes(self._tail.start, self.resolution.timeline, corrected.timeline)
            ),
            dry_run=dry_run,
        )

    def _review(self, resolution: Resolution[Entry]) -> tuple[list[Finding], AnyState]:
        codec, start = self._campaign.log.codec, self._tail.start.copy()
        findings, state = review(codec, start, resolution.timeline)
        findings = with_clashes(codec, resolution, findings)
        return [finding for finding in findings if finding.key not in resolution.accepted], state

    def _orphans(self, corrected: Resolution[Entry]) -> list[Entry]:
        """The lines that would stand without a character, clock, contact or move that they need."""
        standing = {entry.number for entry in self.resolution.timeline}
        gone = made_in(self.resolution.timeline) - made_in(corrected.timeline)
        known = set(self._tail.start.names())
        orphans = []
        for entry in corrected.timeline:
            made = made_in([entry])
            if entry.number not in standing:
                missing = self._campaign.log.codec.needs(entry) - known - made
            else:
                missing = gone and gone & self._campaign.log.codec.needs(entry)
            if missing:
                orphans.append(entry)
                gone |= made
            else:
                known |= made
                if entry.number == 1:
                    known |= set(fold(self._tail.start.copy(), [entry]).names())
        return orphans


def amendment_to_a_success(resolution: Resolution[Entry], version: Entry) -> Entry | None:
    """The amendment that made this roll succeed. A later one may have changed only its story."""
    while version.op == "amend" and _succeeds(version):
        earlier = resolution.replaced_by(version)
        if not _succeeds(earlier):
            return version
        version = earlier
    return None


def _succeeds(entry: Entry) -> bool:
    roll = next(iter(entry.events), None)
    return isinstance(roll, Roll) and roll.tone() in ("success", "critical")


def setbacks_left_by(amendment: Entry, timeline: Sequence[Beat]) -> list[Beat]:
    """What was dealt for a roll before it was amended into a success, unless the GM lets it stand.

    The rules allow a setback after any roll, so none of these is a finding.
    """
    if not _succeeds(amendment):
        return []
    later = (beat for beat in timeline if beat.line_id > amendment.number)
    if any(WaitEnded(amendment.line_id) in beat.events for beat in later):
        return []
    setbacks = setbacks_of(timeline, amendment.line_id)
    return setbacks if setbacks and setbacks[0].line_id < amendment.number else []


def _would_orphan(orphans: list[Entry], correction: Entry) -> Refusal:
    first = orphans[0]
    if first.line_id in correction.restores:
        return Refusal(
            f"Entry {first.line_id} ({first.said}) needs something that has been struck.",
            "Redo the entry that made it first: `log --all` shows it.",
        )
    listed = some_of([f"#{orphan.line_id}" for orphan in orphans], _MOST_LISTED)
    return Refusal(
        f"That would leave {count(len(orphans), 'entry', 'entries')} without a character, clock,"
        f" contact or move: {listed}.",
        "Add --cascade to strike those too, and --dry-run to see it first.",
    )
