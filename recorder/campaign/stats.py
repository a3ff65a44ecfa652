"""Who rolled what, against the exact odds, and whether the dice look fair."""

import math
from collections import Counter
from collections.abc import Iterable

from msgspec import Struct

from recorder.store.entries import Entry
from rules.core.base import Id
from rules.core.rolls import Roll, Thrown
from rules.dice import RollOutcome

FEWEST_DICE = 30
"""The chi-squared test wants five of each face to be expected."""

SUSPICIOUS = 0.01


class Tally(Struct):
    rolls: int = 0
    seen: dict[RollOutcome, int] = {}
    expected: dict[RollOutcome, float] = {}


class Fairness(Struct, frozen=True):
    faces: tuple[int, ...]
    """How often each of 1 to 6 came up."""

    @property
    def dice(self) -> int:
        return sum(self.faces)

    @property
    def p_value(self) -> float | None:
        """How often fair dice look at least this uneven. None when there are too few to say."""
        if self.dice < FEWEST_DICE:
            return None
        expected = self.dice / 6
        x = sum((seen - expected) ** 2 / expected for seen in self.faces)
        # The chi-squared tail with five degrees of freedom has this closed form.
        return math.erfc(math.sqrt(x / 2)) + math.sqrt(2 * x / math.pi) * math.exp(-x / 2) * (
            1 + x / 3
        )


class Stats(Struct):
    records: dict[Id | None, Tally]
    typed: Fairness
    rolled: Fairness
    left_out: int
    """How many throws were called out or partly typed. Their faces say nothing about the dice."""


def stats_of(timeline: Iterable[Entry]) -> Stats:
    """Counts the dice as they fell, before any Help or cred changed the result."""
    records: dict[Id | None, Tally] = {}
    faces: dict[str, Counter[int]] = {"typed": Counter(), "rolled": Counter()}
    left_out = 0
    for event in (event for entry in timeline for event in entry.events):
        if not isinstance(event, Thrown) or event.slot() is None:
            continue
        if event.dice.source in faces:
            pairs = zip(event.dice.faces, event.sides(), strict=True)
            faces[event.dice.source].update(face for face, sides in pairs if sides == 6)
        else:
            left_out += 1
        if isinstance(event, Roll):
            record = records.setdefault(event.who, Tally())
            record.rolls += 1
            record.seen[event.outcome] = record.seen.get(event.outcome, 0) + 1
            for outcome, chance in event.chances().items():
                record.expected[outcome] = record.expected.get(outcome, 0) + float(chance)
    typed, rolled = (Fairness(tuple(c[face] for face in range(1, 7))) for c in faces.values())
    return Stats(records, typed, rolled, left_out)
