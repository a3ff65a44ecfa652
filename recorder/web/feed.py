"""The page as it stands: rendered once for each change, and handed to every open page."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from pathlib import Path

import msgspec

from exports.live import LiveView
from recorder.app.campaign_thread import CampaignThread
from recorder.app.following import Follower, Sight
from recorder.web.changes import Versions
from rules.errors import Problem

_LOOK_SECONDS = 0.04
_RETRY_SECONDS = 1.0
_PULSE_SECONDS = 20.0
_RECHECK_SECONDS = 0.2
_PULSE = b"event: pulse\ndata:\n\n"
PAUSED = "paused"
_PAUSED = msgspec.json.encode({"version": PAUSED})
"""The message for a paused page. It gives no reason, since the reason may quote the file."""

Board = Callable[[], Awaitable[str]]


class Feed:
    """Follows the campaign for the pages. Making one raises Problem if it cannot be shown."""

    def __init__(self, path: Path, report: Callable[[str], None]) -> None:
        self.follower = Follower(path, report)
        """Use the follower only through `work`."""
        self._report = report
        self._worker = CampaignThread(self.follower)
        self.work, self.close = self._worker.work, self._worker.close
        self._changed, self._nudged = asyncio.Event(), asyncio.Event()
        self._stopped = False
        self.trouble = ""
        try:
            self.sight = self._worker.wait_for(self._look)
        except BaseException:
            self.close()
            raise

    @property
    def view(self) -> LiveView:
        return self.sight.view

    def stop(self) -> None:
        """End every stream. Their pages will reconnect to the next server."""
        self._stopped = True
        self._changed.set()

    def nudge(self) -> None:
        """Look now, since the log has just changed."""
        self._nudged.set()

    async def follow(self) -> None:
        while not self._stopped:
            await _wait_for(self._nudged, _RETRY_SECONDS if self.trouble else _LOOK_SECONDS)
            self._nudged.clear()
            await self.refresh()

    async def refresh(self) -> None:
        shown = self.sight, self.trouble
        try:
            self.sight, self.trouble = await self.work(self._look), ""
        except Problem as problem:
            if not self.trouble:
                self._report(f"The page is paused until the campaign can be read. {problem}")
            self.trouble = str(problem)
        if shown != (self.sight, self.trouble):
            self._changed.set()
            self._changed = asyncio.Event()

    async def shared_board(self) -> str:
        view = self.view
        return vars(view).get("board") or await self.work(lambda: view.board)

    async def next_board(
        self, admitted: Callable[[], bool], board: Board, versions: Versions, since: str
    ) -> bytes | None:
        """The message that brings a page up from `since`, once there is one, or None after a while.

        A secret entry changes nothing on a player's board, so not even its timing is sent.
        """
        ends = time.monotonic() + _PULSE_SECONDS
        while not self._stopped and admitted() and time.monotonic() < ends:
            changed = self._changed
            html = None if self.trouble else await board()
            if (PAUSED if html is None else versions.of(html)) != since and admitted():
                return _PAUSED if html is None else versions.message(html, since)
            await _wait_for(changed, _RECHECK_SECONDS)
        return None

    async def events(
        self, admitted: Callable[[], bool], board: Board, versions: Versions, since: str
    ) -> AsyncIterator[bytes]:
        """The stream ends once its reader is no longer `admitted`, before anything more is sent."""
        yield b"retry: 1000\n\n"
        if since:  # The page learns from this that no proxy is holding the stream back.
            yield _PULSE
        while not self._stopped and admitted():
            if message := await self.next_board(admitted, board, versions, since):
                since = msgspec.json.decode(message, type=_Sent).version
                yield b"event: board\ndata: " + message + b"\n\n"
            elif admitted():
                yield _PULSE

    def _look(self) -> Sight:
        sight = self.follower.look()
        with self.follower.handle.blaming_damage():
            _ = sight.view  # A damaged row shows itself here, and pauses the page.
        return sight


async def _wait_for(event: asyncio.Event, seconds: float) -> None:
    with suppress(TimeoutError):
        await asyncio.wait_for(event.wait(), seconds)


class _Sent(msgspec.Struct):
    version: str
