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
"""Gives the line for a finished entry, from the state at its place."""


class ParsedLine(Struct, kw_only=True):
    """A line that has been understood: its names are ids, and its dice are set apart."""

    intent: Intent
    said: str
    dice: dict[str, Throw] = {}
    has_late_dice: bool = False
    """Its dice join those of the line that is being amended."""
    respell: Respell | None = None
    """In place of `said`, since its dice are known only once the old and the late are joined."""
    note: str = ""
    secret: bool = False
    forced: bool = False


LineParser = Callable[[AnyState], ParsedLine]
"""Understands a line against the state at the place where it will stand."""


def rehearse(
    intent: Intent, state: AnyState, dice: Mapping[str, Throw] = {}, *, forced: bool = False
) -> AnyRuling:
    """A pool does not depend on how the dice fall, so any faces serve where none are given."""
    ruling = Ruling(state, state.line_id + 1, Cup(dice, lambda sides: 1), forced=forced)
    intent.decide(ruling)
    return ruling


def refusal_of(parsed: ParsedLine, state: AnyState) -> Problem | None:
    """Why the rules would refuse it, with the dice that were typed."""
    try:
        rehearse(parsed.intent, state, parsed.dice, forced=parsed.forced)
    except Problem as problem:
        return problem
    return None
