"""Deciding a line without recording it."""

from collections.abc import Mapping

from recorder.campaign.parsed_line import ParsedLine
from rules.core.base import Intent
from rules.core.ruling import AnyRuling, Ruling
from rules.core.state import AnyState
from rules.dice import Cup, Throw
from rules.errors import Problem


def rehearse(
    intent: Intent, state: AnyState, dice: Mapping[str, Throw] = {}, *, forced: bool = False
) -> AnyRuling:
    """A pool does not depend on how the dice fall, so any faces serve where none are given."""
    ruling = Ruling(state, state.place + 1, Cup(dice, lambda sides: 1), forced=forced)
    intent.decide(ruling)
    return ruling


def refusal_of(parsed: ParsedLine, state: AnyState) -> Problem | None:
    """Why the rules would refuse it, with the dice that were typed."""
    try:
        rehearse(parsed.intent, state, parsed.dice, forced=parsed.forced)
    except Problem as problem:
        return problem
    return None
