"""A line that is ready for the rules, and trying one out without recording it."""

from collections.abc import Callable, Mapping

from msgspec import Struct

from recorder.store.entries import Entry
from rules.core.base import Intent
from rules.core.ruling import AnyRuling, Ruling
from rules.core.state import AnyState
from rules.dice import Cup, Throw
from rules.errors import Problem

Respell = Callable[[Entry, AnyState], str]
"""A function that writes a finished entry's line, given the state just before it."""


class ParsedLine(Struct, kw_only=True):
    """A line that has been understood: its names are ids, and its dice are set apart."""

    intent: Intent
    said: str
    dice: dict[str, Throw] = {}
    has_late_dice: bool = False
    """Whether the line's dice are added to those of the line that is being amended."""
    respell: Respell | None = None
    """Writes the line instead of `said`, once the old dice and the added ones have been joined."""
    note: str = ""
    secret: bool = False
    forced: bool = False


LineParser = Callable[[AnyState], ParsedLine]
"""A function that parses a line against the state at its point in the timeline."""


def rehearse(
    intent: Intent, state: AnyState, dice: Mapping[str, Throw] = {}, *, forced: bool = False
) -> AnyRuling:
    """Decide an intent without recording it.

    Dice that are not given come up 1, since a pool does not depend on how the dice fall.
    """
    ruling = Ruling(state, state.line_id + 1, Cup(dice, lambda sides: 1), forced=forced)
    intent.decide(ruling)
    return ruling


def refusal_of(parsed: ParsedLine, state: AnyState) -> Problem | None:
    """Why the rules would refuse the line with its typed dice, or None if they would accept it."""
    try:
        rehearse(parsed.intent, state, parsed.dice, forced=parsed.forced)
    except Problem as problem:
        return problem
    return None
