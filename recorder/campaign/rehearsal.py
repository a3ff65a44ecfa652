"""Deciding a line without its dice, to see its pool. Nothing is recorded."""

from recorder.campaign.parsed_line import ParsedLine
from rules.core.ruling import AnyRuling, Ruling
from rules.core.state import AnyState
from rules.dice import Cup


def rehearse(parsed: ParsedLine, state: AnyState, *, forced: bool = False) -> AnyRuling:
    # The pool does not depend on how the dice fall, so any faces serve to build it.
    cup = Cup({}, lambda sides: 1)
    ruling = Ruling(state, state.place + 1, cup, forced=forced or parsed.forced)
    parsed.intent.decide(ruling)
    return ruling
