"""Finding what two copies did in two ways: one line corrected, or one session started."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from exports.secrecy.amending import shows_more
from recorder.campaign.clashes import lines_corrected_by
from recorder.campaign.history import History
from recorder.keeping.merging.copies import Copy
from recorder.keeping.merging.draft import DraftLog
from recorder.store.entries import Clash, Entry
from recorder.store.resolution import Resolution
from rules.core.renumbering import Renumbering
from rules.core.sessions import SessionStarted
from rules.wording import only_if, quoted


class Rivals:
    """Finds where two copies disagree, in a draft that has both. All numbers are the draft's."""

    def __init__(self, draft: DraftLog, theirs: Copy, renumbering: Renumbering) -> None:
        self._draft, self._ours, self._theirs = draft, draft.start, theirs
        self._renumbering = renumbering
        self._rivals: dict[int, Entry | None] = {}
        """For each line in dispute, the version that does not show. None if that is a strike."""

    def keep_one_sided_corrections(self) -> list[int]:
        """Make a correction that only one copy made stand, whichever amendment came in last.

        Returns the line ids of the lines that this has hidden again.
        """
        draft, renumbering = self._draft, self._renumbering
        entries, last = dict(enumerate(draft.entries, 1)), len(self._ours.entries)
        corrected = {p for e in draft.entries[last:] for p in lines_corrected_by(e, entries)}
        if not (line_ids := sorted(line_id for line_id in corrected if line_id <= last)):
            return []
        in_both = set(renumbering.numbers.values())
        logs = [
            Resolution([entry for entry in self._ours.entries if entry.number in in_both]),
            self._ours.history.resolution,
            Resolution([entries[renumbering.number(e.number)] for e in self._theirs.entries]),
            draft.history.resolution,
        ]
        hidden = []
        for line_id in line_ids:
            before, ours, theirs, now = (_standing(log, entries[line_id]) for log in logs)
            is_agreed, wanted = _agreed(before, ours, theirs)
            if not is_agreed:
                self._rivals[line_id] = theirs if _is_same(ours, now) else ours
                wanted = now if _is_same(ours, now) else theirs
            elif (wanted is None) != (now is None):
                self._rivals[line_id] = wanted
            if wanted and now and not _is_same(wanted, now):
                draft.amend_to(wanted, secret=now.secret)
                hidden += only_if(wanted.secret and not now.secret, line_id)
        return hidden

    def note_clashes(self) -> None:
        """Store each clash on the last entry to touch its line, so only a later one settles it."""
        draft, resolution = self._draft, self._draft.history.resolution
        clashes = list(self._sessions())
        for line_id, other in self._rivals.items():
            shown = _standing(resolution, draft.entries[line_id - 1])
            if other and shown and not _is_just_under(resolution, other, shown):
                other = draft.amend_to(other, secret=shows_more(other, shown))
                draft.amend_to(shown, secret=False)
            clashes.append(Clash(line_id, other.number if other else 0))
        entries = dict(enumerate(draft.entries, 1))
        new = draft.entries[len(self._ours.entries) :]
        last = {line_id: entry for entry in new for line_id in lines_corrected_by(entry, entries)}
        for clash in clashes:
            bearer = entries[clash.line_id] if clash.kind == "session" else last[clash.line_id]
            bearer.clashes += (clash,)

    def _sessions(self) -> Iterator[Clash]:
        """Clashes where the other copy's play in one of our sessions has landed in a later one."""
        theirs, new, last = self._theirs.history, self._renumbering.number, len(self._ours.entries)
        merged = self._draft.history.sessions_of_entries
        ours, their_openings = _openings(self._ours.history), _openings(theirs)
        in_both = set(self._renumbering.numbers.values())
        for session, first in _openings(theirs, lambda line: new(line.line_id) > last).items():
            opening = new(their_openings[session])
            other = opening if opening <= last else ours.get(session)
            is_the_same = other == opening or other not in in_both
            if other and is_the_same and merged[new(first)] != merged[other]:
                yield Clash(new(first), other, "session")


def _standing(resolution: Resolution[Entry], line: Entry) -> Entry | None:
    return None if resolution.is_struck(line) else resolution.version(line)


def _agreed(before: Entry | None, *sides: Entry | None) -> tuple[bool, Entry | None]:
    """Whether the two copies' corrections fit together, and the line that they then make."""
    one, *others = [side for side in sides if not _is_same(side, before)] or sides[:1]
    if all(_is_same(one, other) for other in others):
        return True, one
    for played, told in (sides, sides[::-1]):
        if not (before and played and told):
            break
        # One copy changed what was played, and the other only the story.
        if played.note == before.note and _is_same(replace(told, note=before.note), before):
            said = f"{played.said} -m {quoted(told.note)}"
            return True, replace(played, note=told.note, said=said)
    return False, None


def _is_same(one: Entry | None, other: Entry | None) -> bool:
    """Whether two versions of a line are the same, ignoring their secrecy."""
    if one is None or other is None:
        return one is other
    played = ([event.made_aside() for event in line.events] for line in (one, other))
    return one.note == other.note and next(played) == next(played)


def _is_just_under(resolution: Resolution[Entry], other: Entry, shown: Entry) -> bool:
    """Whether undoing the later amendments brings back `other`, and shows the players no more."""
    stands = other.number not in resolution.struck_by and other.number < shown.number
    return stands and not shows_more(other, shown)


def _openings(history: History, counts: Callable[[Entry], bool] = bool) -> dict[int, int]:
    """The line id of each session's first play, among the lines that `counts` accepts."""
    found: dict[int, int] = {}
    for line, session in zip(history.timeline, history.sessions, strict=True):
        starts = any(isinstance(event, SessionStarted) for event in line.events)
        if session not in found and counts(line) and (starts or line.opens_session):
            found[session] = line.line_id
    return found
