"""The slots that set the stakes of an action, for one roller or a group."""

from typing import Annotated

from recorder.games.claims import events_as_typed
from recorder.games.fitd.kinds import EFFECT, POSITION, FitdContext, FitdScan
from recorder.language import numbers
from recorder.language.kinds import CHARACTER, as_is, term
from recorder.language.known import Match
from recorder.language.parameters import Kind, argument, claim, option, repeated, switch
from rules.core.base import Id, Intent
from rules.core.clocks import ClockTicked
from rules.errors import Refusal
from rules.fitd.terms import Effect, Gain, Position


def _ticks_at(scan: FitdScan, at: int) -> Match | None:
    """Match a claimed number of ticks, as in `4 2 tick storm 1` or `2 ticks on storm`."""
    found, last = numbers.number_at(scan, at), scan.last
    if found is None:
        return None
    if scan.words.goes_on(found.end) and (end := scan.words.end_of(found.end, "ticks")):
        return Match(end, found.value)
    follows_the_clock = last and last.slot and last.slot.name == "clock"
    is_flagged = scan.tokens[at - 1].kind == "flag"
    return found if is_flagged or (follows_the_clock and scan.filled.get("dice")) else None


def _setup_gain_at(scan: FitdScan, at: int) -> Match | None:
    """What a setup gives, as in "sets up Dex, better position"."""
    tag = next((tag for tag in scan.words.tags(at) if tag.role == "gain"), None)
    if scan.tokens[at - 1].kind == "flag" and scan.words.key(at) in ("effect", "position"):
        return Match(at + 1, scan.words.key(at))
    return Match(tag.end, tag.of) if tag and scan.value("sets_up_effect") else None


_GAIN = term("", "thing to trade for", ("effect", "position"))

AtPosition = Annotated[Position | None, argument(POSITION)]
ForEffect = Annotated[Effect | None, argument(EFFECT)]
Trade = Annotated[Gain | None, option("--trade", _GAIN, "Gain a step of it for one of the other.")]
Setup = Annotated[tuple[Id, ...], repeated("--setup", CHARACTER, "Give them +1 effect next.")]
SetupPosition = Annotated[
    tuple[Id, ...], repeated("--setup-position", CHARACTER, "Or +1 position.")
]
SetupGain = Annotated[str, claim("--gain", Kind("GAIN", "number", _setup_gain_at, write=as_is))]
Follow = Annotated[bool, switch("--follow", "Claim the latest setup too.")]
Ticks = Annotated[
    int | None, claim("--ticks", Kind("N", "number", _ticks_at, write=as_is, noun="ticks"))
]


def check_ticks(context: FitdContext, intent: Intent, said: int | None) -> None:
    if said is None:
        return
    ticked = (e for e in events_as_typed(context, intent) if isinstance(e, ClockTicked))
    if (ticks := next((e.amount.value for e in ticked if e.cause != "bargain"), 0)) != said:
        hint = "Leave the number out, and `tick` any difference."
        raise Refusal(f"That roll ticks its clock by {ticks}, and not by {said}.", hint)
