"""The request and the outcome of one line: who sent it, and what came of it."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING

from msgspec import Struct

from recorder.answers.report import Report
from recorder.app.handle import CampaignHandle
from recorder.campaign.file import CampaignFile
from recorder.language.command import Channel
from recorder.store.entries import Entry
from rules.errors import Problem

if TYPE_CHECKING:
    from exports.recap.untold import Untold

ShowProgress = Callable[[str], AbstractContextManager[Callable[[int, int], None] | None]]
"""Given what is being printed, it yields a function to call with the parts done and their total."""


def no_progress(what: str) -> AbstractContextManager[None]:
    return nullcontext()


class Actor(Struct, frozen=True):
    """The GM, and the channel that they use. A player's line goes through `seats/taps.py`."""

    channel: Channel
    show_progress: ShowProgress = no_progress
    check_command: Callable[[str], None] | None = None
    """A check that takes a command's name, and raises if this actor may not use the command."""


class Request(Struct, frozen=True):
    handle: CampaignHandle
    actor: Actor
    line: str = ""

    @property
    def campaign(self) -> CampaignFile:
        return self.handle.file


class PageSettings(Struct, frozen=True):
    port: int | None = None
    lan: bool = False
    new_link: bool = False
    seats: bool = False
    public_url: str = ""
    """The address of the user's own tunnel, without a trailing slash."""

    @property
    def needs_a_key(self) -> bool:
        return self.lan or bool(self.public_url)


class BotSettings(Struct, frozen=True):
    new_code: bool = False
    sets_up: bool = False


class Opening(Struct, frozen=True):
    """What `play`, `serve` and `discord` ask the terminal to start."""

    prompt: bool
    page: PageSettings | None
    opens_the_gms_seat: bool = False
    bot: BotSettings | None = None


class Outcome(Struct):
    reports: list[Report] = []
    """What to show, in order. A recorded line gives a `Recorded`, with its changes and dues."""
    entry: Entry | None = None
    """The entry that the line made. It is on disk."""
    warnings: list[str] = []
    problem: Problem | None = None
    """Why the line was refused; or, if it `changed_campaign`, what failed after that."""
    changed_campaign: bool = False
    check_failed: bool = False
    """`audit` or `doctor` has found a fault."""
    tells_of_loss: bool = False
    """Whether the reports already cover lost entries, so that no warning is needed."""
    opens: Opening | None = None
    to_retell: Sequence["Untold"] = ()
    """The moments whose stories the prompt is to ask for."""
    to_make: str | None = None
    """The id of the sheet whose steps the prompt is to ask for. Empty for a new character."""
    link_to_scan: str = ""
    """A link for the terminal to show as a QR code."""
    follow_ups: list["FollowUp"] = []
    """Work that must wait until the line, or its whole file, is on disk. `execute` does it."""

    @property
    def exit_status(self) -> int:
        return self.problem.exit_status if self.problem else int(self.check_failed)

    def add(self, later: "Outcome") -> None:
        """Take in the outcome of a further step of the same line. A warning is given once."""
        self.reports += later.reports
        self.warnings += [warning for warning in later.warnings if warning not in self.warnings]
        self.follow_ups += later.follow_ups
        self.check_failed |= later.check_failed


FollowUp = Callable[[Request], Outcome]


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during a follow-up. What was done before it must still be shown."""

    def __init__(self, outcome: Outcome) -> None:
        super().__init__()
        self.outcome = outcome
