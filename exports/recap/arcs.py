"""The shape of a job, or of an evening, and its headline. Each arc is a plain test of the log.

costly     a death, a trauma or grave harm that stood
comeback   most of the first half of the rolls failed, and the last three did not
collapse   none of the first half failed, and most of the rest did, the last among them
clean      no roll failed, and no harm or complication stood
rough      more than half of the rolls failed
mixed      any other, which is named for whoever beat their odds by most
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from msgspec import Struct

from exports.recap.model import Highlight, Job
from exports.recap.teller import Teller
from exports.recap.voice import Voice
from exports.recap.weights import swing_of
from rules.core.base import Event, Id, Names
from rules.core.rolls import Roll
from rules.core.state import AnyState
from rules.wording import series

_FEWEST_ROLLS = 3
_FEWEST_TO_TURN = 5
_OF_A_COST = 20
"""What a cost adds to a job's weight, in rolls. The weightiest job gives the headline."""

Line = tuple[int, Sequence[Event]]
"""A line's id, and its events as later lines have revised them."""


class Stretch(Struct):
    """The lines of one job, which may have begun in an earlier session; or those of an evening."""

    title: str
    lines: list[Line]


def jobs_in(
    lines: Sequence[Line], running: Stretch | None, teller: Teller[Any]
) -> Iterator[Stretch]:
    """Each job that ends in these lines. `running` is one that was under way before them."""
    running = running and Stretch(running.title, list(running.lines))
    for line in lines:
        edge = teller.job_edge(line[1][0]) if line[1] else None
        if edge is not None:
            yield from [running] if running else []
            running = Stretch(edge, [line]) if edge else None
        elif running:
            running.lines.append(line)


def still_running(
    lines: Sequence[Line], running: Stretch | None, teller: Teller[Any]
) -> Stretch | None:
    edges = [(at, teller.job_edge(events[0])) for at, (_, events) in enumerate(lines) if events]
    at, title = next(((at, edge) for at, edge in edges[::-1] if edge is not None), (0, None))
    if title is None:
        return running and Stretch(running.title, [*running.lines, *lines])
    return Stretch(title, list(lines[at:])) if title else None


class Arcs:
    def __init__(
        self,
        teller: Teller[Any],
        state: AnyState,
        names: Names,
        voice: Voice,
        highlights: Mapping[Highlight, int],
    ) -> None:
        self._teller, self._state, self._names, self._voice = teller, state, names, voice
        self._highlights = highlights

    def of(self, stretch: Stretch) -> Job:
        line_ids = {line_id for line_id, _ in stretch.lines}
        turns = [one for one, at in self._highlights.items() if at in line_ids and one.is_a_cost]
        theirs = [one for one in turns if self._is_a_players(one.who)]
        dead = [one.who for one in theirs if one.label == "Death"]
        rolls = [
            roll
            for _, events in stretch.lines
            for roll in events[:1]
            if isinstance(roll, Roll) and self._teller.stakes(roll) and self._is_a_players(roll.who)
        ]
        if theirs:
            arc, people = "costly", dead or list(dict.fromkeys(one.who for one in theirs))
        else:
            arc, people = self._by_the_dice(rolls, stretch)
        key = ("deaths" if dead[1:] else "death") if dead else arc
        who = series(self._names[Id(one)] for one in people)
        headline = self._voice.say(("headline", key), title=stretch.title, who=who) if arc else ""
        weight = len(rolls) + _OF_A_COST * len(theirs)
        first = stretch.lines[0][0] if stretch.lines else 0
        return Job(
            title=stretch.title,
            arc=arc,
            headline=headline,
            weight=weight,
            deaths=len(dead),
            line_id=first,
        )

    def _by_the_dice(self, rolls: list[Roll], stretch: Stretch) -> tuple[str, list[str]]:
        if len(rolls) < _FEWEST_ROLLS:
            return "", []
        failed = [roll.outcome == "failure" for roll in rolls]
        half = len(rolls) // 2
        early, late = failed[:half], failed[half:]
        if len(rolls) >= _FEWEST_TO_TURN:
            if 2 * sum(early) >= max(4, len(early)) and not any(failed[-3:]):
                return "comeback", self._best_of(rolls[half:])
            if not any(early) and 2 * sum(late) > len(late) and failed[-1]:
                return "collapse", []
        events = (event for _, some in stretch.lines for event in some)
        if not any(failed) and not any(self._teller.hurts(self._state, one) for one in events):
            return "clean", []
        return ("rough", []) if 2 * sum(failed) > len(failed) else ("mixed", self._best_of(rolls))

    def _best_of(self, rolls: list[Roll]) -> list[str]:
        """Whoever's good rolls have most beaten their odds, at their stakes."""
        gains: dict[str, float] = {}
        for roll in (roll for roll in rolls if roll.outcome != "failure"):
            gain = max(0.0, swing_of(roll)) * self._teller.stakes(roll)
            gains[str(roll.who)] = gains.get(str(roll.who), 0) + gain
        return [max(gains, key=gains.__getitem__)]

    def _is_a_players(self, who: str | None) -> bool:
        sheet = self._state.characters.get(Id(who or ""))
        return sheet is not None and not sheet.npc
