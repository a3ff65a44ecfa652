"""The thread on which a server or a bot uses its campaign.

A connection to SQLite belongs to one thread, and an event loop must not wait for it.
"""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from recorder.app.following import Follower

T = TypeVar("T")


class CampaignThread:
    def __init__(self, follower: Follower) -> None:
        self._follower, self._thread = follower, ThreadPoolExecutor(1)

    def work(self, job: Callable[[], T]) -> Awaitable[T]:
        """Queue a job. One that has begun is finished."""
        return asyncio.wrap_future(self._thread.submit(job))

    def wait_for(self, job: Callable[[], T]) -> T:
        """Run a job, before there is an event loop."""
        return self._thread.submit(job).result()

    def close(self) -> None:
        self._thread.submit(self._follower.close)
        self._thread.shutdown()
