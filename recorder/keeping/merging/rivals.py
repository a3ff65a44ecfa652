"""Finding what two copies did in two ways: one line corrected, or one session started."""

from collections.abc import Iterator

from exports.secrecy.amending import shows_more
from recorder.campaign.clashes import places_corrected_by
from recorder.campaign.history import History
from recorder.keeping.merging.copies import Copy
from recorder.keeping.merging.draft import DraftLog
from recorder.store.entries import Clash, Entry
from recorder.store.resolution import Resolution
from rules.core.renumbering import Renumbering
from rules.core.sessions import SessionStarted


class Rivals:
    """Use it once the other copy's entries are in the draft. All numbers are the draft's."""

    def __init__(self, draft: DraftLog, theirs: Copy, renumbering: Renumbering) -> None:
        self._draft, self._ours, self._theirs = draft, draft.start, theirs
        self._renumbering = renumbering
        self._rivals: dict[int, Entry | None] = {}
        """For each line in dispute, the version that does not show. None if that is a strike."""

    def keep_one_sided_corrections(self) -> None:
        """A correction that only one copy made shows, whichever amendment came in last."""
        draft, renumbering = self._draft, self._renumbering
        entries, last = dict(enumerate(draft.entries, 1)), len(self._ours.entries)
        corrected = {p for e in draft.entries[last:] for p in places_corrected_by(e, entries)}
        if not (places := sorted(place for place in corrected if place <= last)):
            return
        in_both = set(renumbering.numbers.values())
        logs = [
            Resolution([entry for entry in self._ours.entries if entry.number in in_both]),
            self._ours.history.resolution,
            Resolution([entries[renumbering.number(e.number)] for e in self._theirs.entries]),
            draft.history.resolution,
        ]
        for place in places:
            before, ours, theirs, now = (_standing(log, entries[place]) for log in logs)
            changed = [side for side in (ours, theirs) if not _is_same(side, before)] or [ours]
            wanted = changed[0]
            if not all(_is_same(side, wanted) for side in changed):
                self._rivals[place] = theirs if _is_same(ours, now) else ours
                if now and ours and theirs and not (_is_same(now, ours) or _is_same(now, theirs)):
                    draft.amend_to(theirs, secret=now.secret)
            elif wanted and now and not _is_same(wanted, now):
                draft.amend_to(wanted, secret=now.secret)
            elif not _is_same(wanted, now):
                self._rivals[place] = wanted

    def note_clashes(self) -> None:
        """Each goes on the last entry to touch its line, so that only a later one settles it."""
        draft, resolution = self._draft, self._draft.history.resolution
        clashes = list(self._sessions())
        for place, other in self._rivals.items():
            shown = _standing(resolution, draft.entries[place - 1])
            if other and shown and not _is_just_under(resolution, other, shown):
                other = draft.amend_to(other, secret=shows_more(other, shown))
                draft.amend_to(shown, secret=False)
            clashes.append(Clash(place, other.number if other else 0))
        entries = dict(enumerate(draft.entries, 1))
        new = draft.entries[len(self._ours.entries) :]
        last = {place: entry for entry in new for place in places_corrected_by(entry, entries)}
        for clash in clashes:
            bearer = entries[clash.place] if clash.kind == "session" else last[clash.place]
            bearer.clashes += (clash,)

    def _sessions(self) -> Iterator[Clash]:
        in_theirs, last = set(self._renumbering.numbers.values()), len(self._ours.entries)
        ours, merged = _openings(self._ours.history), self._draft.history.sessions_of_entries
        for session, opening in _openings(self._theirs.history).items():
            place, other = self._renumbering.number(opening), ours.get(session)
            if other and place > last and other not in in_theirs and merged[place] != merged[other]:
                yield Clash(place, other, "session")


def _standing(resolution: Resolution[Entry], line: Entry) -> Entry | None:
    return None if resolution.is_struck(line) else resolution.version(line)


def _is_same(one: Entry | None, other: Entry | None) -> bool:
    """Whether or not either is secret."""
    if one is None or other is None:
        return one is other
    played = ([event.made_aside() for event in line.events] for line in (one, other))
    return one.note == other.note and next(played) == next(played)


def _is_just_under(resolution: Resolution[Entry], other: Entry, shown: Entry) -> bool:
    """Whether undoing the later amendments brings it back, and shows the players no more."""
    stands = other.number not in resolution.struck_by and other.number < shown.number
    return stands and not shows_more(other, shown)


def _openings(history: History) -> dict[int, int]:
    """The place at which each session opens."""
    found: dict[int, int] = {}
    for line, session in zip(history.story, history.sessions, strict=True):
        if session not in found and (
            line.opens_session or any(isinstance(event, SessionStarted) for event in line.events)
        ):
            found[session] = line.place
    return found
