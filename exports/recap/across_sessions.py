"""What the recaps of one edition share, and what each session hands on to the next."""

from collections.abc import Iterable, Sequence
from typing import Any

from exports.edition import Edition
from exports.recap.arcs import Stretch, still_running
from exports.recap.newcomers import Newcomers
from exports.recap.revealed import Revealed
from exports.recap.teller import Teller
from exports.recap.voice import Style, wording_for
from rules.core.base import Event, Id
from rules.core.sessions import SessionEnded, SessionStarted
from rules.core.state import AnyState
from rules.core.timeline import Beat

Folded = tuple[Beat, Sequence[Event], AnyState, AnyState]
"""A beat, its events as later beats revised them, and the states before and after it."""


class AcrossSessions:
    def __init__(self, edition: Edition, teller: Teller[Any], style: Style) -> None:
        self.edition, self.style, state = edition, style, edition.state
        self.teller = teller
        self.by_session = _by_session(edition, self.teller)
        self.sessions = {b.line_id: n for n, beats in self.by_session.items() for b in beats}
        self.wording = wording_for(state.game, self.teller.own_wording(state), style.folder)
        self.revealed, self.newcomers = Revealed(edition), Newcomers(edition)
        self.running: Stretch | None = None
        self.to_reveal: dict[int, list[Folded]] = {}
        """The lines that wait to be told, by the session in which they are revealed."""

    def set_aside(self, lines: Iterable[Folded]) -> None:
        for line in lines:
            self.to_reveal.setdefault(self.revealed.lines[line[0].line_id].session, []).append(line)

    def go_past(self, beats: Sequence[Beat], finals: Sequence[Sequence[Event]]) -> None:
        moved = self.revealed.lines
        pairs = [
            (b, final) for b, final in zip(beats, finals, strict=True) if b.line_id not in moved
        ]
        lines = [(beat.line_id, final) for beat, final in pairs]
        self.running = still_running(lines, self.running, self.teller)
        self.newcomers.pass_over(beat for beat, _ in pairs)


def _by_session(edition: Edition, teller: Teller[Any]) -> dict[int, list[Beat]]:
    """Group the beats by session.

    A wrap-up line after a session's end, such as its XP, joins that session unless another line
    since the end has changed the same sheet.
    """
    by_session: dict[int, list[Beat]] = {}
    has_ended, opened, touched = False, set[int](), set[Id]()
    for beat, session in zip(edition.timeline, edition.sessions, strict=True):
        if not beat.events:
            continue
        if beat.opens_session or any(isinstance(e, SessionStarted) for e in beat.events):
            has_ended = False
            opened.add(session)
        elif has_ended:
            sheets = {who for event in beat.events for who in event.touches()}
            if teller.rounds_off(beat) and touched.isdisjoint(sheets):
                session -= 1
            else:
                touched |= sheets
        elif isinstance(beat.events[0], SessionEnded) and session in opened:
            has_ended, touched = True, set()
        by_session.setdefault(session, []).append(beat)
    return by_session
