"""Deciding a line without recording it."""

from recorder.campaign.parsed_line import ParsedLine
from rules.core.ruling import AnyRuling, Ruling
from rules.core.state import AnyState
from rules.dice import Cup
from rules.errors import Problem


def rehearse(parsed: ParsedLine, state: AnyState, *, forced: bool = False) -> AnyRuling:
    """Without its dice, to see its pool."""
    # The pool does not depend on how the dice fall, so any faces serve to build it.
    cup = Cup({}, lambda sides: 1)
    ruling = Ruling(state, state.place + 1, cup, forced=forced or parsed.forced)
    parsed.intent.decide(ruling)
    return ruling


def refusal_of(parsed: ParsedLine, state: AnyState) -> Problem | None:
    """Why the rules would refuse it, with the dice that were typed."""
    cup = Cup(parsed.dice, lambda sides: 1)
    try:
        parsed.intent.decide(Ruling(state, state.place + 1, cup, forced=parsed.forced))
    except Problem as problem:
        return problem
    return None
