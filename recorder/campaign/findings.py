"""Deciding each stored intent again on the state before it, for `audit` and for knock-on."""

from collections.abc import Sequence
from hashlib import sha256

import msgspec
from msgspec import Struct

from recorder.store.entries import Codec, Entry
from recorder.store.failures import Damaged
from rules.core.base import Event, Names, ReachBack
from rules.core.changes import clock_changes, sheet_changes
from rules.core.rolls import Thrown, throws_in
from rules.core.ruling import Ruling
from rules.core.state import AnyState
from rules.core.timeline import fold_events, walk
from rules.dice import Cup
from rules.errors import NameTaken, Problem
from rules.wording import series

_REFUSED = "refused"


class Finding(Struct, frozen=True):
    """Something that does not fit, and the lines that would settle it."""

    entry: int
    message: str
    line: str = ""
    fixes: tuple[str, ...] = ()
    difference: str = ""
    """A stable id for this difference, which does not depend on the message's wording."""

    @property
    def key(self) -> tuple[int, str]:
        return self.entry, self.difference


def review(
    codec: Codec, start: AnyState, timeline: Sequence[Entry]
) -> tuple[list[Finding], AnyState]:
    """The lines that the rules would now decide otherwise, and the state at the timeline's end."""
    findings = []
    state = start
    for entry, state in walk(start, timeline):
        if entry and not entry.forced and (finding := judge(codec, entry, state)):
            findings.append(finding)
    return findings, state


def judge(codec: Codec, entry: Entry, state: AnyState) -> Finding | None:
    line_id = entry.line_id
    try:
        expected = ruled_again(codec, entry, state)
    except Damaged:
        raise
    except Problem as problem:
        fixes = (f"undo {line_id}", f"amend {line_id} LINE", f"accept {line_id}")
        if isinstance(problem, NameTaken):
            fixes = (f'amend {line_id} "ANOTHER NAME"', f"undo {line_id} --cascade", fixes[-1])
        return Finding(line_id, problem.message, entry.said, fixes, f"{entry.number}:{_REFUSED}")
    if expected == tuple(entry.events):
        return None
    message, refit = _described(state, entry, expected), (f"refit {line_id}", f"accept {line_id}")
    return Finding(line_id, message, entry.said, refit, difference_of(entry, expected))


def ruled_again(codec: Codec, entry: Entry, state: AnyState) -> tuple[Event, ...]:
    """Decide an entry again with its own dice. Raises Problem if the rules now refuse it."""
    cup = Cup({}, kept=throws_in(entry.events))
    ruling = Ruling(state, entry.line_id, cup, revision=entry.revision)
    ruling.decide(codec.intent(entry))
    return tuple(ruling.events)


def difference_of(entry: Entry, expected: tuple[Event, ...]) -> str:
    return f"{entry.number}:{sha256(msgspec.json.encode(expected)).hexdigest()[:16]}"


def _described(state: AnyState, entry: Entry, expected: Sequence[Event]) -> str:
    reached = [event.on for event in expected if isinstance(event, ReachBack)]
    if reached != entry.reaches():
        then, now = (
            series(f"entry {n}" for n in line_ids) for line_ids in (entry.reaches(), reached)
        )
        return f"It was played on {then or 'nothing'}, and would now fall on {now or 'nothing'}."
    old, new = _answered_by(entry.events), _answered_by(expected)
    if old and new and old != new:
        return f"It answered entry {old}. A refit would make it answer entry {new} instead."
    played, due = state.copy(), state.copy()
    fold_events(played, entry.line_id, entry.events)
    fold_events(due, entry.line_id, expected)
    names = due.names()
    told = [_told(event, names) for event in entry.events]
    points = [text for event in expected if (text := _told(event, names)) not in ("", *told)]
    points += map(str, sheet_changes(played, due))
    points += [
        f"{change.after.name} {change.before.ticks} → {change.after.ticks}"
        for change in clock_changes(played, due)
        if change.before and change.after
    ]
    if not points:
        return "The rules would now record it differently, though no number would change there."
    return f"The rules would now make it: {'; '.join(points)}."


def _answered_by(events: Sequence[Event]) -> int | None:
    return next(filter(None, (event.answers() for event in events)), None)


def _told(event: Event, names: Names) -> str:
    if not isinstance(event, Thrown):
        return event.tell(names)
    working = event.working(names)
    return f"{event.tell(names)}, {event.verdict()}" + (f" ({working})" if working else "")
