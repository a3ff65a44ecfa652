"""The findings that a merge leaves, where two copies did one thing in two ways."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from recorder.campaign.findings import Finding
from recorder.campaign.telling import as_spans
from recorder.store.entries import Clash, Codec, Entry
from recorder.store.resolution import Resolution
from rules.core.renumbering import line_id_of
from rules.core.sessions import SessionEnded, SessionStarted
from rules.wording import only_if


def with_clashes(
    codec: Codec, resolution: Resolution[Entry], found: list[Finding]
) -> list[Finding]:
    """Add the merge clashes to the findings. They come first, since they may cause the rest."""
    lines = {line.line_id: line for line in resolution.timeline} if found else {}

    def with_redo(finding: Finding) -> Finding:
        """Add `redo` to the fixes if the line needs something that the other copy struck."""
        needed = map(line_id_of, codec.needs(lines[finding.entry]))
        struck = sorted({line_id for line_id in needed if line_id in resolution.struck_by})
        redo = only_if(bool(struck), f"redo {' '.join(as_spans(struck))}")
        return replace(finding, fixes=(*redo, *finding.fixes))

    return [*_clash_findings(resolution), *map(with_redo, found)]


def is_a_clash(finding: Finding) -> bool:
    return finding.difference.endswith(":clash")


def _clash_findings(resolution: Resolution[Entry]) -> list[Finding]:
    """The findings for open clashes. A clash lasts until its line is corrected again."""
    if not any(entry.clashes for entry in resolution.entries):
        return []
    entries = {entry.number: entry for entry in resolution.entries}
    open_clashes: dict[tuple[int, str], tuple[Clash, int]] = {}
    for entry in resolution.entries:
        for line_id in lines_corrected_by(entry, entries):
            open_clashes.pop((line_id, "correction"), None)
        open_clashes |= {(c.line_id, c.kind): (c, entry.number) for c in entry.clashes}
    found = []
    for clash, number in open_clashes.values():
        if clash.line_id in entries and (clash.other in entries or not clash.other):
            describe = _of_sessions if clash.kind == "session" else _of_corrections
            shown = resolution.version(entries[clash.line_id])
            for message, fixes in describe(resolution, shown, entries.get(clash.other)):
                fixes = (*fixes, f"accept {clash.line_id}")
                found.append(Finding(clash.line_id, message, shown.said, fixes, f"{number}:clash"))
    return found


def lines_corrected_by(entry: Entry, entries: Mapping[int, Entry]) -> set[int]:
    named = (entries[n] for n in (*entry.strikes, *entry.restores) if n in entries)
    line_ids = {other.line_id for other in named if other.is_play}
    return line_ids | {entry.line_id} if entry.op == "amend" else line_ids


def _of_corrections(
    resolution: Resolution[Entry], shown: Entry, other: Entry | None
) -> Iterator[tuple[str, tuple[str, ...]]]:
    line_id, start = shown.line_id, "It was corrected in both copies."
    if other is None:
        yield f"{start} One struck it, and it stands.", (f"undo {line_id}",)
    elif resolution.is_struck(shown):
        yield f"{start} One kept it, and it is struck.", (f"redo {line_id}",)
    else:
        later = (v.number for v in resolution.versions(line_id) if v.number > other.number)
        standing = [number for number in later if number not in resolution.struck_by]
        message = f"{start} One made it “{other.said}”, which the undo brings back. This stands:"
        yield message, (f"undo {' '.join(as_spans(standing))}",)


def _of_sessions(
    resolution: Resolution[Entry], shown: Entry, other: Entry | None
) -> Iterator[tuple[str, tuple[str, ...]]]:
    if other is None or resolution.is_struck(shown) or resolution.is_struck(other):
        return
    between = [
        line for line in resolution.timeline if other.line_id < line.line_id <= shown.line_id
    ]
    starts = [e.line_id for e in between if any(isinstance(v, SessionStarted) for v in e.events)]
    ends = [e.line_id for e in between if SessionEnded() in e.events]
    if starts or ends:
        message = f"This session was started in both copies, here and at entry {other.line_id}."
        if shown.line_id not in starts:
            message = "One copy ended this session, and the other played on in it from here."
        if ends[1:] or set(starts) - {shown.line_id}:
            yield f"{message} It now counts as a later one.", ()
        else:
            joining = f"undo {' '.join(as_spans({*starts, *ends}))}"
            yield f"{message} It now counts as two, which the undo joins.", (joining,)
