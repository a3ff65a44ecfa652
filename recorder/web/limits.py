"""Limits on size, rate and open streams, so that one phone cannot spoil the page for the rest."""

import asyncio
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request

LARGEST_LINE = 64_000
LARGEST_PICTURE = 8_000_000
"""Both limits are in bytes."""
LINES_AT_ONCE, LINES_A_SECOND = 120, 5
AIDS_AT_ONCE, AIDS_A_SECOND = 300, 20
SLOW_JOBS_AT_ONCE, SLOW_JOBS_A_SECOND = 10, 0.1
CLAIMS_AT_ONCE, CLAIMS_A_SECOND = 40, 0.5
STREAMS_OF_A_SEAT, SHARED_STREAMS = 12, 100
_SECONDS_TO_SEND = 30


class Allowance:
    """A rate limit. Each seat has `at_once` requests, which refill at a steady rate."""

    def __init__(self, at_once: int, a_second: float) -> None:
        self._at_once, self._a_second = at_once, a_second
        self._left: dict[str, tuple[float, float]] = {}

    def spend(self, seat: str) -> None:
        now = time.monotonic()
        left, then = self._left.get(seat, (self._at_once, now))
        left = min(self._at_once, left + (now - then) * self._a_second)
        self._left[seat] = (left - 1 if left >= 1 else left, now)
        if left < 1:
            wait = int((1 - left) / self._a_second) + 1
            raise HTTPException(
                429,
                f"That is too many in a row. Try again in {wait} s.",
                {"retry-after": str(wait)},
            )


class Streams:
    """Counts the open streams of each seat. The shared page's are under the empty name."""

    def __init__(self) -> None:
        self._open = Counter[str]()

    def check_room(self, seat: str) -> None:
        if self._open[seat] >= (STREAMS_OF_A_SEAT if seat else SHARED_STREAMS):
            raise HTTPException(429, "Too many pages are open on this link. Close one.")

    @contextmanager
    def holding(self, seat: str) -> Iterator[None]:
        self._open[seat] += 1
        try:
            yield
        finally:
            self._open[seat] -= 1


async def body_of(request: Request, largest: int) -> bytes:
    body = bytearray()
    try:
        async with asyncio.timeout(_SECONDS_TO_SEND):
            async for part in request.stream():
                body += part
                if len(body) > largest:
                    raise HTTPException(413, f"That is too large: the most is {largest:,} bytes.")
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(408, "That did not arrive whole. Send it again.") from None
    return bytes(body)
