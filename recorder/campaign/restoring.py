"""Which entries a `redo` brings back, and which it must not."""

from collections.abc import Collection, Mapping, Sequence

from exports.secrecy.amending import shows_more
from recorder.campaign.knock_on import AffectedTimeline
from recorder.store.entries import Entry
from recorder.store.log import Log
from recorder.store.resolution import Resolution
from rules.core.timeline import made_in
from rules.errors import Refusal


def struck_last(numbers: Sequence[int], struck_by: Mapping[int, Entry]) -> set[int]:
    """The numbers that the most recent strike took out. The rest were struck for other reasons."""
    strikers = {n: struck_by[n].number for n in numbers if n in struck_by}
    latest = max(strikers.values(), default=0)
    return {number for number, striker in strikers.items() if striker == latest}


def with_dependants(
    log: Log, affected: AffectedTimeline, targets: Sequence[int]
) -> tuple[int, ...]:
    """The targets, and any entry struck along with them that amends them or needs them.

    So a line comes back as it last stood, and hidden if it was.
    """
    struck_by = affected.resolution.struck_by
    strikers = {struck_by[number].number: struck_by[number] for number in targets}
    found = list(targets)
    for striker in strikers.values():
        along = map(log.entry, affected.still_struck_by(striker))
        found += _depending(log, {e.number: affected.resolution.version(e) for e in along}, targets)
    return tuple(dict.fromkeys(found))


def _depending(log: Log, struck: Mapping[int, Entry], targets: Sequence[int]) -> list[int]:
    found = {number: struck[number] for number in targets if number in struck}
    while True:
        made = made_in(list(found.values()))
        more = {
            number: entry
            for number, entry in sorted(struck.items())
            if number not in found
            and entry.is_play
            and (entry.line_id in found or (made and made & log.codec.needs(entry)))
        }
        if not more:
            return list(found)
        found |= more


def check_publishes_nothing(resolution: Resolution[Entry], restores: Collection[int]) -> None:
    """Refuse to restore an amendment that would publish its line.

    An amendment keeps the secrecy that its line had at the time, and the line may have been hidden
    since.
    """
    last = resolution.entries[-1]
    if set(last.strikes) == set(restores):
        return  # This redo only reverses the entry just before it.
    struck_by = resolution.struck_by
    for entry in (e for e in resolution.entries if e.op == "amend" and e.number in restores):
        comes_back_with_its_line = struck_by.get(entry.line_id) is struck_by[entry.number]
        if not comes_back_with_its_line:
            _check_amendment(resolution, entry, restores)


def _check_amendment(
    resolution: Resolution[Entry], entry: Entry, restores: Collection[int]
) -> None:
    original, *amendments = resolution.versions(entry.line_id)
    standing = (
        a for a in amendments if a.number in restores or a.number not in resolution.struck_by
    )
    versions = [original, *standing]
    if not shows_more(entry, versions[versions.index(entry) - 1]):
        return
    is_a_reveal = shows_more(entry, resolution.replaced_by(entry))
    if not is_a_reveal:
        raise Refusal(
            f"Entry {entry.number} would show the players what entry {entry.line_id} now hides.",
            f"Type the change again with `amend {entry.line_id}`, which keeps the secret.",
        )
    # The redo would do nothing now, and would publish the line if the later amendment were undone.
    if versions[-1].number not in restores and shows_more(entry, versions[-1]):
        raise Refusal(
            f"Entry {versions[-1].number} has amended entry {entry.line_id} since, and is secret.",
            f"`reveal {entry.line_id}` shows it as it now stands.",
        )
