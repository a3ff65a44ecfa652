"""Telling a revealed line when the players learned of it, and not when it was recorded."""

from bisect import bisect_right
from itertools import accumulate
from typing import NamedTuple

from exports.edition import Edition
from rules.core.base import Id
from rules.core.sessions import SessionEnded, SessionStarted


class Moved(NamedTuple):
    session: int
    after: int
    """The id of the line after which it is told."""


class Revealed:
    """A reveal between two sessions belongs to the later one, once that has started."""

    def __init__(self, edition: Edition) -> None:
        self.lines: dict[int, Moved] = {}
        self._things: dict[Id, int] = {}
        if not (reveals := edition.reveals):
            return
        timeline, now = edition.timeline, _sessions_in_effect(edition)
        index_of = {beat.line_id: index for index, beat in enumerate(timeline)}
        # An inserted line has a late id in an early place, so take the least id from each on.
        least = list(accumulate((beat.line_id for beat in reversed(timeline)), min))[::-1]
        scenes = list(accumulate(any(e.cuts_the_scene for e in b.events) for b in timeline))
        places = {
            what: index_of.get(number, bisect_right(least, number) - 1)
            for what, number in reveals.items()
        }
        places = {what: at for what, at in places.items() if now[at] <= edition.state.session}
        self._things = {what: now[at] for what, at in places.items() if isinstance(what, str)}
        for index, beat in enumerate(timeline):
            headline = beat.events[0]
            at = max([places.get(beat.line_id, 0), *(places.get(one, 0) for one in headline.ids())])
            if at > index and scenes[at] > scenes[index] and not headline.cuts_the_scene:
                self.lines[beat.line_id] = Moved(now[at], timeline[at].line_id)

    def unknown_in(self, session: int) -> set[Id]:
        return {thing for thing, since in self._things.items() if since > session}


def _sessions_in_effect(edition: Edition) -> list[int]:
    """For each line: the session that is open just after it, or else the next."""
    sessions, latest, is_open = [], 0, False
    for beat, session in zip(edition.timeline, edition.sessions, strict=True):
        if beat.opens_session or any(isinstance(one, SessionStarted) for one in beat.events):
            latest, is_open = session, True
        elif SessionEnded() in beat.events:
            is_open = False
        sessions.append(latest + (not is_open))
    return sessions
