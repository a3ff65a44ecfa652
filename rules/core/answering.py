"""Which roll each consequence answers, worked out on reading so that it follows corrections.

Several players often roll before the GM deals with any of them:

    7 Dex fails    8 Kira succeeds    9 harm dex    10 tick alarm
    9 answers 7, which is Dex's own. 10 names nobody, and goes with the line before it.

A line that names its roll answers that. Otherwise its `following` says what it looks for:

    "setback"    a roll that went badly: its subject's own, else the latest
    "effect"     the latest roll that involves its subject
    "own roll"   its subject's latest roll, however long ago

A line that could answer several rolls equally well answers none.
"""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from rules.core.base import Event, Id
from rules.core.rolls import Thrown
from rules.core.sessions import Noted
from rules.core.timeline import Beat


class _Roll(Struct):
    line_id: int
    rollers: set[Id]
    parties: set[Id]
    went_badly: bool


def answered(timeline: Iterable[Beat]) -> dict[int, int]:
    """Map the line id of each line that answers another to the line id that it answers."""
    answers: dict[int, int] = {}
    table = _Table()
    for beat in timeline:
        if beat.events and (line_id := table.take(beat)) is not None:
            answers[beat.line_id] = line_id
    return answers


def setbacks_of(timeline: Sequence[Beat], roll: int) -> list[Beat]:
    """The setbacks that answer a roll, each followed by the lines that answer it in turn."""
    answers = answered(timeline)
    found: dict[int, Beat] = {}
    for beat in timeline:
        answer = answers.get(beat.line_id)
        if answer in found or (answer == roll and beat.events[0].following() == "setback"):
            found[beat.line_id] = beat
    return list(found.values())


class _Table:
    def __init__(self) -> None:
        self._latest: dict[Id, _Roll] = {}
        self._by_line_id: dict[int, _Roll] = {}
        self._scene: list[_Roll] = []
        """Each roller's latest roll of this scene."""
        self._waiting: list[_Roll] = []
        """Each roller's latest roll, from a run of rolls with no answer between them."""
        self._in_hand: _Roll | None = None
        """The roll that was answered last, which the GM may still be dealing with."""

    def take(self, beat: Beat) -> int | None:
        headline = beat.events[0]
        named = next((line_id for e in beat.events if (line_id := e.answers()) is not None), None)
        if headline.following():
            if headline.following() == "setback" and not headline.reaches_back and named:
                # The named roll may have been struck.
                named = named if named in self._by_line_id else None
            roll = self._by_line_id.get(named or 0) if headline.following() == "setback" else None
            roll = roll or self._roll_for(headline)
            if isinstance(headline, Thrown):  # A later wound may name this damage roll.
                self._by_line_id[beat.line_id] = roll or _Roll(beat.line_id, set(), set(), True)
            if roll:
                roll.parties |= headline.parties()
                self._in_hand = roll
            # A pick may change someone else's roll, but it still answers the picker's own.
            if roll and (named is None or headline.following() == "own roll"):
                return roll.line_id
        elif throws := [event for event in beat.events if isinstance(event, Thrown)]:
            self._add(beat, throws)
        elif headline.cuts_the_scene:
            self._scene, self._waiting, self._in_hand = [], [], None
        elif isinstance(headline, Noted):
            self._waiting, self._in_hand = [], None
        return named

    def _add(self, beat: Beat, throws: list[Thrown]) -> None:
        rollers = {throw.who for throw in throws if throw.who}
        parties = {party for event in beat.events for party in event.parties()}
        went_badly = throws[0].tone() not in ("success", "critical")
        roll = _Roll(beat.line_id, rollers, parties, went_badly)
        waiting = [] if self._in_hand else self._waiting
        self._waiting = [*(r for r in waiting if r.rollers and not r.rollers <= rollers), roll]
        self._in_hand, self._by_line_id[beat.line_id] = None, roll
        self._scene = [*(r for r in self._scene if r.rollers and not r.rollers <= rollers), roll]
        self._latest.update(dict.fromkeys(rollers, roll))

    def _roll_for(self, event: Event) -> _Roll | None:
        subject = next(event.ids(), None)
        own = [roll for roll in self._scene if subject in roll.rollers]
        theirs = [roll for roll in self._waiting if subject in roll.parties]
        if event.following() == "own roll":
            candidates = [self._latest[subject]] if subject in self._latest else []
        elif isinstance(event, Thrown) and own:
            candidates = own  # Damage answers its roller's own roll, whoever has rolled since.
        elif event.following() == "setback":
            candidates = self._blamed(subject, own, theirs)
        else:
            candidates = theirs or ([] if own else self._under_way())
        return candidates[-1] if candidates else None

    def _blamed(self, subject: Id | None, own: list[_Roll], theirs: list[_Roll]) -> list[_Roll]:
        """The rolls that a setback for `subject` may come from, by the first rule that fits."""
        latest = self._waiting[-1:]
        if subject is None:
            return _bad(self._waiting) or self._under_way()
        aimed_at_them = [roll for roll in theirs if subject not in roll.rollers]
        if not own and not theirs:
            return [self._in_hand] if self._in_hand else _bad(latest) or self._under_way()
        their_latest = [roll for roll in latest if roll in theirs]
        return _bad(theirs) or aimed_at_them or _bad(latest) or _bad(own) or their_latest

    def _under_way(self) -> list[_Roll]:
        """The roll that the GM is plainly dealing with, if there is one."""
        if self._in_hand:
            return [self._in_hand]
        return self._waiting if len(self._waiting) == 1 else []


def _bad(rolls: list[_Roll]) -> list[_Roll]:
    return [roll for roll in rolls if roll.went_badly]
