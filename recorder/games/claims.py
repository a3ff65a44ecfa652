"""Results that a line claims for its dice, such as "a partial". They are checked, not stored."""

from collections.abc import Sequence
from typing import Annotated

from recorder.campaign.parsed_line import rehearse
from recorder.language.context import AnyContext
from recorder.language.kinds import as_is
from recorder.language.known import Match
from recorder.language.parameters import Kind, claim
from recorder.language.scan import AnyScan
from rules.core.base import Event, Intent
from rules.core.rolls import Roll
from rules.errors import Refusal


def _result_at(scan: AnyScan, at: int) -> Match | None:
    """Match a claimed result, unless its word starts a story, as in "fails to notice"."""
    words = scan.words
    for tag in words.tags(at):
        if tag.role == "result" and (scan.filled.get("dice") or tag.of != "critical"):
            is_followed = words.goes_on(tag.end) and not scan.tokens[tag.end].is_number
            return None if is_followed and words.key(tag.end) != "with" else Match(tag.end, tag.of)
    return None


Result = Annotated[
    str, claim("--result", Kind("RESULT", "term", _result_at, write=as_is, noun="result"))
]


def events_as_typed(context: AnyContext, intent: Intent, *, rolls: bool = True) -> Sequence[Event]:
    if rolls and not context.dice:
        raise context.misread("The line says how the roll came out, and has no dice.")
    return rehearse(intent, context.state, context.dice, forced=True).events


def check_result(context: AnyContext, intent: Intent, said: str) -> None:
    events = events_as_typed(context, intent) if said else ()
    roll = next((event for event in events if isinstance(event, Roll)), None)
    outcomes = {"hit": ("partial", "success", "critical"), "success": ("success", "critical")}
    if roll and roll.outcome not in outcomes.get(said, (said,)):
        called = context.state.game.called(roll.outcome)
        raise Refusal(f"Those dice are a {called}, and not a {said}.", "Check the dice.")
