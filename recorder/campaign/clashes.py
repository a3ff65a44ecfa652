"""The findings that a merge leaves, where two copies did one thing in two ways."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from recorder.campaign.findings import Finding
from recorder.campaign.telling import as_spans
from recorder.store.entries import Clash, Codec, Entry
from recorder.store.resolution import Resolution
from rules.core.renumbering import place_of
from rules.core.sessions import SessionEnded, SessionStarted
from rules.wording import only_if


def with_clashes(
    codec: Codec, resolution: Resolution[Entry], found: list[Finding]
) -> list[Finding]:
    """The clashes come first, since they may cause the rules' findings."""
    lines = {line.place: line for line in resolution.story} if found else {}

    def with_redo(finding: Finding) -> Finding:
        """A line may need what the other copy struck."""
        needed = map(place_of, codec.needs(lines[finding.entry]))
        struck = sorted({place for place in needed if place in resolution.struck_by})
        redo = only_if(bool(struck), f"redo {' '.join(as_spans(struck))}")
        return replace(finding, fixes=(*redo, *finding.fixes))

    return [*_clash_findings(resolution), *map(with_redo, found)]


def is_a_clash(finding: Finding) -> bool:
    return finding.difference.endswith(":clash")


def _clash_findings(resolution: Resolution[Entry]) -> list[Finding]:
    """A clash over a line lasts until that line is corrected again."""
    if not any(entry.clashes for entry in resolution.entries):
        return []
    entries = {entry.number: entry for entry in resolution.entries}
    open_clashes: dict[tuple[int, str], tuple[Clash, int]] = {}
    for entry in resolution.entries:
        for place in places_corrected_by(entry, entries):
            open_clashes.pop((place, "correction"), None)
        open_clashes |= {(c.place, c.kind): (c, entry.number) for c in entry.clashes}
    found = []
    for clash, number in open_clashes.values():
        if clash.place in entries and (clash.other in entries or not clash.other):
            describe = _of_sessions if clash.kind == "session" else _of_corrections
            shown = resolution.version(entries[clash.place])
            for message, fixes in describe(resolution, shown, entries.get(clash.other)):
                fixes = (*fixes, f"accept {clash.place}")
                found.append(Finding(clash.place, message, shown.said, fixes, f"{number}:clash"))
    return found


def places_corrected_by(entry: Entry, entries: Mapping[int, Entry]) -> set[int]:
    named = (entries[n] for n in (*entry.strikes, *entry.restores) if n in entries)
    places = {other.place for other in named if other.is_play}
    return places | {entry.place} if entry.op == "amend" else places


def _of_corrections(
    resolution: Resolution[Entry], shown: Entry, other: Entry | None
) -> Iterator[tuple[str, tuple[str, ...]]]:
    place, start = shown.place, "It was corrected in both copies."
    if other is None:
        yield f"{start} One struck it, and it stands.", (f"undo {place}",)
    elif resolution.is_struck(shown):
        yield f"{start} One kept it, and it is struck.", (f"redo {place}",)
    else:
        later = (v.number for v in resolution.versions(place) if v.number > other.number)
        standing = [number for number in later if number not in resolution.struck_by]
        message = f"{start} One made it “{other.said}”, which the undo brings back. This stands:"
        yield message, (f"undo {' '.join(as_spans(standing))}",)


def _of_sessions(
    resolution: Resolution[Entry], shown: Entry, other: Entry | None
) -> Iterator[tuple[str, tuple[str, ...]]]:
    if other is None or resolution.is_struck(shown) or resolution.is_struck(other):
        return
    between = [line for line in resolution.story if other.place < line.place <= shown.place]
    starts = [e.place for e in between if any(isinstance(v, SessionStarted) for v in e.events)]
    ends = [e.place for e in between if SessionEnded() in e.events]
    if starts or ends:
        message = f"This session was started in both copies, here and at entry {other.place}."
        if shown.place not in starts:
            message = "One copy ended this session, and the other played on in it from here."
        if ends[1:] or set(starts) - {shown.place}:
            yield f"{message} It now counts as a later one.", ()
        else:
            joining = f"undo {' '.join(as_spans({*starts, *ends}))}"
            yield f"{message} It now counts as two, which the undo joins.", (joining,)
