"""Running the page on uvicorn, until it is told to stop."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

import uvicorn

from recorder.app.outcome import PageSettings
from recorder.web.feed import Feed
from recorder.web.listener import Listener, open_listener
from recorder.web.routes import application

_GRACE_SECONDS = 2


class Server(uvicorn.Server):
    def __init__(self, feed: Feed, listener: Listener) -> None:
        config = uvicorn.Config(
            application(feed, listener),
            interface="asgi3",
            lifespan="off",
            ws="none",
            # No access log, since a request's path holds the key and would clutter the terminal.
            access_log=False,
            log_level="error",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=_GRACE_SECONDS,
        )
        super().__init__(config)
        self.feed = feed
        self.listener = listener

    def until_stopped(self) -> None:
        """Serve until Ctrl-C, or until `stop` is called from another thread."""
        # Windows' usual loop stops listening for good if a phone drops out as it connects.
        runner = asyncio.Runner(loop_factory=asyncio.SelectorEventLoop)
        with suppress(KeyboardInterrupt), runner:
            runner.run(self._serve_and_follow())

    def stop(self) -> None:
        self.should_exit = True

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.feed.stop()  # Otherwise uvicorn would wait for streams that never end.
        await super().shutdown(sockets)

    async def _serve_and_follow(self) -> None:
        following = asyncio.create_task(self.feed.follow())
        # Stop if following fails, since a stale page that looks live is worse than none.
        following.add_done_callback(lambda _: self.stop())
        await self.serve([self.listener.socket])
        await following


def serve_page(
    campaign: Path,
    settings: PageSettings,
    started: Callable[[Server], None],
    report: Callable[[str], None],
) -> None:
    """Serve the page. `started` is called once it is ready, and `report` with news of the file."""
    with open_listener(campaign, settings) as listener, closing(Feed(campaign, report)) as feed:
        server = Server(feed, listener)
        started(server)
        server.until_stopped()
