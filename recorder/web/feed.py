"""The page as it stands: rendered once for each change, and handed to every open page."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from exports.template_folder import FOUND_UNASKED
from recorder.app.following import Follower
from rules.errors import Problem

_LOOK_SECONDS = 0.04
_RETRY_SECONDS = 1.0
_PULSE_SECONDS = 10.0
_RECHECK_SECONDS = 0.2


class Feed:
    """Making one raises Problem if the campaign cannot be shown at all."""

    def __init__(self, path: Path, report: Callable[[str], None]) -> None:
        self._follower = Follower(path, report)
        self._report = report
        # A connection to SQLite belongs to one thread, and the streams must not wait for it.
        self._worker = ThreadPoolExecutor(1)
        self._changed = asyncio.Event()
        self._stopped = False
        self.trouble = ""
        try:
            view = self._worker.submit(self._follower.news).result()
        except BaseException:
            self.close()
            raise
        assert view
        self.view = view
        self._message = self._as_event()

    def close(self) -> None:
        self._worker.submit(self._follower.close)
        self._worker.shutdown()

    def stop(self) -> None:
        """End every stream. Their pages will reconnect to the next server."""
        self._stopped = True
        self._changed.set()

    def recap(self, session: int) -> bytes | None:
        own = self._follower.path.parent / FOUND_UNASKED
        return self.view.recap(session, own if own.is_dir() else None)

    async def follow(self) -> None:
        while not self._stopped:
            await asyncio.sleep(_RETRY_SECONDS if self.trouble else _LOOK_SECONDS)
            try:
                view = await asyncio.wrap_future(self._worker.submit(self._follower.news))
            except Problem as problem:
                if not self.trouble:
                    self._report(f"The page is paused until the campaign can be read. {problem}")
                self.trouble = str(problem)
            else:
                if view is None:
                    continue
                self.view, self.trouble = view, ""
            # A secret entry changes nothing here, so not even its timing is sent.
            if (message := self._as_event()) != self._message:
                self._message = message
                self._changed.set()
                self._changed = asyncio.Event()

    async def events(self, admitted: Callable[[], bool]) -> AsyncIterator[bytes]:
        """Each message is the whole board, so a page that has missed some needs only one.

        The stream ends once its reader is no longer `admitted`, before anything more is sent.
        """
        yield b"retry: 1000\n\n"
        sent, pulse_due = b"", 0.0
        while not self._stopped and admitted():
            if sent is not self._message:
                yield (sent := self._message)
            elif time.monotonic() >= pulse_due:
                yield b"event: pulse\ndata:\n\n"
            else:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._changed.wait(), _RECHECK_SECONDS)
                continue
            pulse_due = time.monotonic() + _PULSE_SECONDS

    def _as_event(self) -> bytes:
        """Players are not told what the trouble is: its message may quote the file."""
        if self.trouble:
            return b"event: paused\ndata:\n\n"
        lines = self.view.board.replace("\r", "").replace("\n", "\ndata: ")
        return f"event: board\ndata: {lines}\n\n".encode()
