"""A line of play as it is handed to a campaign."""

from collections.abc import Callable

from msgspec import Struct

from recorder.store.entries import Entry
from rules.core.base import Intent
from rules.core.state import AnyState
from rules.dice import Throw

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
