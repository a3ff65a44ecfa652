"""The report on one entry: what it was, what changed, and what is due because of it."""

from msgspec import Struct

from exports.secrecy.notices import Seen
from recorder.campaign.findings import Finding
from recorder.campaign.telling import Told
from recorder.store.entries import Op
from rules.core.changes import Change, ClockChange
from rules.core.state import Clock, Due


class SessionMark(Struct, frozen=True, array_like=True, gc=False):
    number: int
    is_open: bool


class QuotedLine(Struct, frozen=True, array_like=True, gc=False):
    place: int
    said: str


class SessionOpening(Struct, frozen=True):
    """Where things stand as a session starts."""

    standing: tuple[str, ...]
    clocks: tuple[Clock, ...]
    dues: tuple[Due, ...]
    waiting: int = 0
    """How many more are owed, of which the table has been reminded already."""


class Recorded(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    """It holds no state, so that the reports on a long file of lines stay small."""

    number: int
    op: Op = "play"
    target: int = 0
    targets: tuple[int, ...] = ()
    """For an undo or a redo: all that it was asked for."""
    said: str
    secret: bool = False
    seen: Seen = ""
    """Whether the players see its line. It is never given to a player."""
    story: str = ""
    """Its story, if crewlog picked that out of the line itself."""
    dry_run: bool = False
    told: tuple[Told, ...] = ()
    sessions: tuple[SessionMark, SessionMark] | None = None
    """Before and after, if they differ."""
    changes: tuple[Change, ...] = ()
    clock_changes: tuple[ClockChange, ...] = ()
    closed_clocks: tuple[ClockChange, ...] = ()
    """Those that were closed since, and now end on other ticks."""
    overruled: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()
    secrecy: tuple[str, ...] = ()
    """What the players see of it, where that needs saying."""
    dues: tuple[Due, ...] = ()
    """What it has made urgent, each with the line that settles it."""
    opening: SessionOpening | None = None
    removed: tuple[QuotedLine, ...] = ()
    """The lines that a correction took out of the story."""
    added: tuple[QuotedLine, ...] = ()
    findings: tuple[Finding, ...] = ()
    """The later entries that no longer fit because of it."""
    settled: tuple[int, ...] = ()
    """The places that now fit again."""
    names_of_commands: tuple[str, ...] = ()
    """New characters whose names a line would take for a command."""
