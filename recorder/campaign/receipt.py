"""What recording an entry gives back."""

from msgspec import Struct

from recorder.campaign.findings import Finding
from recorder.store.entries import Entry
from rules.core.changes import ClockChange
from rules.core.state import AnyState


class Receipt(Struct, kw_only=True):
    """What one entry did."""

    entry: Entry
    before: AnyState
    after: AnyState
    targets: tuple[int, ...] = ()
    """The entries that an undo or a redo was asked for, without those of a cascade."""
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
