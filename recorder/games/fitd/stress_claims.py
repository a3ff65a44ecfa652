"""The stress that a table says aloud with a roll, as in "takes 2 stress". It is checked."""

from typing import Annotated

from recorder.games.claims import events_as_typed
from recorder.games.fitd.kinds import FitdContext, FitdScan
from recorder.language import numbers
from recorder.language.kinds import as_is
from recorder.language.known import Match
from recorder.language.parameters import Kind, claim
from rules.core.base import Id, Intent
from rules.errors import Refusal
from rules.fitd.stress import StressChanged


def _stress_at(scan: FitdScan, at: int) -> Match | None:
    words = scan.words
    if at and scan.tokens[at - 1].kind == "flag":
        return numbers.count_at(scan, at)
    start = max(words.end_of(at, way) for way in ("gains", "lowers", "empties")) or at
    found = numbers.number_at(scan, start)
    end = words.end_of(found.end, "stress") if found else 0
    return Match(end, abs(found.value)) if found and end else None


SaidStress = Annotated[
    int | None, claim("--stress", Kind("N", "number", _stress_at, write=as_is, noun="stress"))
]


def check_stress(context: FitdContext, intent: Intent, who: Id, said: int | None) -> None:
    if said is None:
        return
    changes = (e for e in events_as_typed(context, intent) if isinstance(e, StressChanged))
    if (stress := abs(sum(one.amount.value for one in changes if one.who == who))) != said:
        hint = "Leave that out, and give any difference on a line of its own."
        raise Refusal(f"That roll changes their stress by {stress}, and not by {said}.", hint)
