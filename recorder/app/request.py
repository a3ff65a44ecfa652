"""One line on its way through the application, and who sent it."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

from msgspec import Struct

from recorder.app.handle import CampaignHandle
from recorder.campaign.file import CampaignFile
from recorder.language.command import Channel

ShowProgress = Callable[[str], AbstractContextManager[Callable[[int, int], None] | None]]
"""Given what is being printed, it yields a function to call with the parts done and their total."""


def no_progress(what: str) -> AbstractContextManager[None]:
    return nullcontext()


class Actor(Struct, frozen=True):
    """The GM, by some channel. A player's line comes in through `seats/taps.py`."""

    channel: Channel
    show_progress: ShowProgress = no_progress
    check_command: Callable[[str], None] | None = None
    """Given a command's name, it raises if this actor may not use it."""


class Request(Struct, frozen=True):
    handle: CampaignHandle
    actor: Actor
    line: str = ""

    @property
    def campaign(self) -> CampaignFile:
        return self.handle.file
