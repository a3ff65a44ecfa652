"""Working out the log that holds the entries of two copies. Nothing is written here."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from exports.secrecy.merging import Withheld
from recorder.campaign.findings import difference_of, ruled_again
from recorder.keeping.merging.copies import Copy
from recorder.keeping.merging.draft import DraftLog
from recorder.keeping.merging.hiding import (
    LinesAndThings,
    claims_of,
    hidden_and_shown,
    keep_hidden,
    naming_notices,
)
from recorder.keeping.merging.rivals import Rivals
from recorder.store.comparing import identity
from recorder.store.entries import NO_INTENT, Entry, raw_intent
from rules.core.renumbering import Renumbering
from rules.core.timeline import walk
from rules.errors import Problem


class Combined(Struct):
    log: Copy
    kept_hidden: LinesAndThings
    revealed: LinesAndThings
    notices: list[str] = []


def combined(ours: Copy, theirs: Copy) -> Combined:
    """Combine two logs.

    If theirs holds all of ours, take its order, so both copies end the same.
    """
    missing = theirs.lacked_by(ours)
    if not ours.lacked_by(theirs):
        claims = claims_of((ours, ours.renumbering(theirs)), (theirs, None))
        withheld = Withheld(theirs.codec.rules, theirs.history.record)
        return Combined(theirs, *hidden_and_shown(claims[0], withheld, theirs.history.names))
    if not missing:
        return Combined(ours, LinesAndThings(), LinesAndThings())
    renumbering = theirs.renumbering(ours, missing)
    draft = DraftLog(ours, "So it stands after a merge.")
    added = [draft.add(_renumbered(theirs, number, renumbering)) for number in missing]
    _carry_acceptances(draft, added, renumbering.reversed())
    rivals = Rivals(draft, theirs, renumbering)
    hidden = LinesAndThings(rivals.keep_one_sided_corrections())
    claims = claims_of((ours, None), (theirs, renumbering))
    hidden |= keep_hidden(draft, claims)
    closed, revealed = hidden_and_shown(claims[0], draft.withheld, draft.history.names)
    notices = naming_notices(claims, draft.withheld, draft.history.state)
    rivals.note_clashes()
    return Combined(draft.finished(), hidden | closed, revealed, notices)


def _renumbered(copy: Copy, number: int, renumbering: Renumbering) -> Entry:
    entry, new = copy.entries[number - 1], renumbering.number
    version, _, difference = entry.accepts.partition(":")
    has_intent = entry.intent != NO_INTENT
    return replace(
        entry,
        origin=identity(copy.rows[number - 1]),
        was=entry.was or number,
        events=tuple(map(renumbering.record, entry.events)),
        intent=raw_intent(renumbering.record(copy.codec.intent(entry)))
        if has_intent
        else NO_INTENT,
        target=new(entry.target),
        strikes=tuple(map(new, entry.strikes)),
        restores=tuple(map(new, entry.restores)),
        accepts=f"{new(int(version))}:{difference}" if difference else "",
        by=renumbering.id(entry.by),
        clashes=tuple(
            replace(c, line_id=new(c.line_id), other=new(c.other)) for c in entry.clashes
        ),
    )


def _carry_acceptances(draft: DraftLog, added: Sequence[Entry], back: Renumbering) -> None:
    """Update the merged acceptances, whose digests cover events with the old numbers."""
    acceptances = [entry for entry in added if entry.op == "accept"]
    if not (line_ids := {entry.target for entry in acceptances}):
        return
    history = draft.history
    for line, state in walk(history.start(), history.timeline):
        if line and line.line_id in line_ids:
            try:
                expected = ruled_again(draft.codec, line, state)
            except Problem:
                continue
            as_it_was = difference_of(line, tuple(map(back.record, expected)))
            for entry in (entry for entry in acceptances if entry.accepts == as_it_was):
                entry.accepts = difference_of(line, expected)
    draft.forget_history()
