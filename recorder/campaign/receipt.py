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
    """The lines that a correction took out of the timeline."""
    added: list[Entry] = []
    """The lines that a correction put into the timeline."""
    findings: list[Finding] = []
    """The later entries that no longer fit because of this one."""
    settled: list[Finding] = []
    closed_clocks: list[ClockChange] = []
    """Clocks that have been closed since the corrected line, and now end on different ticks."""
    dry_run: bool = False
