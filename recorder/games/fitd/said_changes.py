"""Changes that a line claims for a roll, such as "takes 2 stress". They are checked, not stored."""

from collections.abc import Iterator, Sequence
from operator import add
from typing import Annotated

from msgspec import Struct

from recorder.games.claims import events_as_typed
from recorder.games.fitd.kinds import FitdContext, FitdScan
from recorder.language import numbers
from recorder.language.known import Match
from recorder.language.parameters import Kind, claim
from rules.core.base import Event, Id, Intent
from rules.errors import Refusal
from rules.fitd.experience import XpMarked
from rules.fitd.heat import HeatChanged
from rules.fitd.money import PurseChanged
from rules.fitd.stress import StressChanged
from rules.fitd.vice import Overindulged

_WAYS = ("gains", "raises", "lowers", "empties", "costs")
_OVERINDULGED = "overindulged"


class Change(Struct, frozen=True):
    what: str
    by: int
    """The amount without its sign, since the rules decide which way it goes."""


def _counted_at(scan: FitdScan, at: int) -> Match | None:
    tag = next((tag for tag in scan.words.tags(at) if tag.role == "counted"), None)
    return Match(tag.end, tag.of) if tag else None


def change_at(scan: FitdScan, at: int) -> Match | None:
    """Match `takes 2 stress`, `heat -2`, `marks xp`, `no stress`, or a vice's `clears 4`."""
    words = scan.words
    if (end := words.end_of(at, _OVERINDULGED)) and "vice" in scan.keys:
        return Match(end, (Change(_OVERINDULGED, 1),))
    start = words.past(max(words.end_of(at, way) for way in _WAYS) or at, "articles")
    count = Match(start + 1, 0) if words.key(start) == "no" else numbers.number_at(scan, start)
    what = _counted_at(scan, count.end if count else start)
    if what and count:
        return Match(what.end, (Change(what.value, abs(count.value)),))
    if what and words.goes_on(what.end) and (count := numbers.signed_at(scan, what.end)):
        return Match(count.end, (Change(what.value, abs(count.value)),))
    if start == at or not scan.filled.get("dice"):
        return None
    if what and what.value == "xp":
        return Match(what.end, (Change("xp", 1),))
    is_of_stress = count and not scan.keys.isdisjoint(("vice", "resist"))
    if count and is_of_stress and not words.goes_on(count.end):
        return Match(count.end, (Change("stress", abs(count.value)),))
    return None


def _written(state: object, changes: tuple[Change, ...]) -> str:
    each = (one.what if one.what == _OVERINDULGED else f"{one.by} {one.what}" for one in changes)
    return " ".join(each)


SaidChanges = Annotated[
    tuple[Change, ...],
    claim("--said", Kind("CHANGE", "number", change_at, write=_written, noun="change", join=add)),
]


def _changes(events: Sequence[Event], who: Id, what: str) -> Iterator[int]:
    for event in events:
        match event:
            case StressChanged() if what == "stress" and event.who == who:
                yield event.amount.value
            case XpMarked() if what == "xp" and event.who == who:
                yield event.amount.value
            case HeatChanged() if what == "heat":
                yield event.amount.value
            case PurseChanged() if event.purse == what:
                yield event.amount.value
            case Overindulged() if what == _OVERINDULGED:
                yield 1


def check_changes(
    context: FitdContext, intent: Intent, who: Id, said: tuple[Change, ...], *, rolls: bool = True
) -> None:
    events = events_as_typed(context, intent, rolls=rolls) if said else ()
    for one in said:
        if (by := abs(sum(_changes(events, who, one.what)))) == one.by:
            continue
        if one.what == _OVERINDULGED:
            raise Refusal("Those dice clear no more stress than they have.", "Check the dice.")
        hint = "Leave that out, and give any difference on a line of its own."
        raise Refusal(f"That line changes {one.what} by {by}, and not by {one.by}.", hint)
