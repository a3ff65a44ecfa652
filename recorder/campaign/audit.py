"""Checking a whole campaign: the hash chain, the cache, and each entry against the rules."""

from collections.abc import Iterator

from msgspec import Struct

from recorder.campaign.clashes import is_a_clash, with_clashes
from recorder.campaign.file import CampaignFile
from recorder.campaign.findings import Finding, judge, review
from recorder.campaign.history import History
from recorder.store.entries import Entry
from recorder.store.failures import Damaged
from recorder.store.log import Tail
from recorder.store.resolution import Resolution
from recorder.store.snapshots import maker
from rules.core.base import REVISION
from rules.core.rolls import Thrown, throws_in
from rules.core.state import AnyState
from rules.core.timeline import fold

# A roll made this many entries after a strike, or fewer, is taken for the same attempt.
_REROLL_WINDOW = 3


class Audit(Struct):
    """The result of an audit. Only `findings` fail it. The other lists are for information."""

    entries: int
    findings: list[Finding] = []
    forced: list[Finding] = []
    rerolled: list[Finding] = []
    accepted: list[Finding] = []
    older_rules: list[Finding] = []

    @property
    def ok(self) -> bool:
        return not self.findings


def damage_finding(damage: Damaged) -> Finding:
    return Finding(damage.entry or 0, damage.message, fixes=("salvage",))


def audit(campaign: CampaignFile) -> Audit:
    """Audit a campaign. Raises Damaged for a broken file or chain, since nothing can be trusted."""
    store, log = campaign.store, campaign.log
    with store.reading():
        report = Audit(last := store.head().number)
        store.check_whole()
        log.check_known()
        history = History(campaign.rules, log.whole(last))
        snapshots = {
            number: log.cached_state(number)
            for number, _ in store.snapshot_index()
            if store.snapshot(number).fold_version == maker(campaign.rules.key)
        }
    findings, replayed = review(log.codec, history.start(), history.timeline)
    report.findings += _cache_findings(snapshots, history, replayed)
    versions = {entry.line_id: entry for entry in history.timeline} if findings else {}
    for finding in with_clashes(log.codec, history.resolution, findings):
        if finding.key in history.resolution.accepted:
            report.accepted.append(finding)
        elif not is_a_clash(finding) and _only_the_rules_changed(
            campaign, history, versions[finding.entry], finding
        ):
            report.older_rules.append(finding)
        else:
            report.findings.append(finding)
    if loss := campaign.loss():
        report.findings.append(Finding(0, loss.message, fixes=("merge", "merge --let-go")))
    report.forced = [
        Finding(e.line_id, "Forced by the GM.", e.said) for e in history.timeline if e.forced
    ]
    report.rerolled = list(_rerolls(history.resolution))
    return report


def _cache_findings(
    snapshots: dict[int, AnyState | None], history: History, replayed: AnyState
) -> Iterator[Finding]:
    entries = history.resolution.entries
    for number, state in snapshots.items():
        later = entries[number:]
        if number > len(entries):
            message = f"The cache has seen entry {number}, but the log ends at {len(entries)}."
            yield Finding(len(entries) + 1, message, fixes=("audit --rebuild-cache",))
        elif state is None or (
            all(entry.alters > number for entry in later)
            and fold(state, Resolution(later).timeline) != replayed
        ):
            message = f"The cached state at entry {number} is not what the log gives."
            yield Finding(number, message, fixes=("audit --rebuild-cache",))


def _only_the_rules_changed(
    campaign: CampaignFile, history: History, entry: Entry, finding: Finding
) -> bool:
    """Whether a finding comes only from a change in crewlog's rules.

    That is so if an older crewlog decided the entry, and today's rules give the same finding on the
    log as it stood then.
    """
    if entry.revision >= REVISION:
        return False
    entries = history.resolution.entries
    # Use the version that was last decided. A later one may only have added a story or secrecy.
    entry = next(e for e in entries if e.line_id == entry.line_id and _same_play(e, entry))
    anchor = entry.line_id if entry.op == "play" else entry.alters
    if all(later.op == "play" or later.alters > anchor for later in entries[entry.number :]):
        return True
    then = History(campaign.rules, Tail(history.start(), 0, list(entries[: entry.number])))
    state = fold(then.start(), then.timeline[: then.timeline.index(entry)])
    found = judge(campaign.log.codec, entry, state)
    return found is not None and found.message == finding.message


def _same_play(one: Entry, other: Entry) -> bool:
    return [e.made_aside() for e in one.events] == [e.made_aside() for e in other.events]


def _rerolls(resolution: Resolution[Entry]) -> Iterator[Finding]:
    """Rolls that were struck and made again, and amendments that changed the dice."""
    entries = resolution.entries
    for number, striker in sorted(resolution.struck_by.items()):
        struck = entries[number - 1]
        if struck.op == "amend" or not (old := _first_throw(struck)):
            continue
        for entry in entries[number : striker.number + _REROLL_WINDOW]:
            new = _first_throw(entry)
            if new and type(new) is type(old) and new.who == old.who and entry.op != "amend":
                message = f"Struck with {_faces(old)}, and rolled again in #{entry.number}"
                yield Finding(number, f"{message} with {_faces(new)}.", struck.said)
                break
    for entry in resolution.timeline:
        if entry.op == "amend" and (changes := list(_changes_of_dice(resolution, entry))):
            yield Finding(entry.line_id, f"Amended {', and '.join(reversed(changes))}.", entry.said)


def _changes_of_dice(resolution: Resolution[Entry], version: Entry) -> Iterator[str]:
    """Describe each amendment that changed the line's dice, with the latest first."""
    while version.op == "amend":
        before = resolution.replaced_by(version)
        old, new = _all_faces(before), _all_faces(version)
        if old and new and throws_in(before.events) != throws_in(version.events):
            yield f"by #{version.number} from {old} to {new}"
        version = before


def _first_throw(entry: Entry) -> Thrown | None:
    return next((event for event in entry.events if isinstance(event, Thrown)), None)


def _all_faces(entry: Entry) -> str:
    return " / ".join(_faces(event) for event in entry.events if isinstance(event, Thrown))


def _faces(event: Thrown) -> str:
    return " ".join(map(str, event.dice.faces))
