"""What goes into a campaign, and what comes back."""

from collections.abc import Callable

from msgspec import Struct

from recorder.findings import Finding
from recorder.log.entries import Entry
from rules.core.base import Intent
from rules.core.changes import ClockChange
from rules.core.state import AnyState
from rules.dice import Throw

Respell = Callable[[Entry, AnyState], str]
"""Gives the line for a finished entry, from the state at its place."""


class Order(Struct, kw_only=True):
    """A line that has been understood: its names are ids, and its dice are set apart."""

    intent: Intent
    said: str
    dice: dict[str, Throw] = {}
    extra_dice: tuple[int, ...] = ()
    """Late dice, which join those of the line that is being amended."""
    respell: Respell | None = None
    """In place of `said`, since its dice are known only once the old and the late are joined."""
    note: str = ""
    secret: bool = False
    forced: bool = False


Reader = Callable[[AnyState], Order]
"""Understands a line against the state at the place where it will stand."""


class Receipt(Struct, kw_only=True):
    """What one entry did."""

    entry: Entry
    before: AnyState
    after: AnyState
    remarks: list[str] = []
    overruled: list[str] = []
    removed: list[Entry] = []
    """The lines that a correction took out of the story."""
    added: list[Entry] = []
    """The lines that it put in."""
    findings: list[Finding] = []
    """The later entries that no longer fit because of it."""
    settled: list[Finding] = []
    closed_clocks: list[ClockChange] = []
    """Those that were closed since, and now end on other ticks."""
    dry_run: bool = False
