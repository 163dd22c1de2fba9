"""One pace for all the calls to a service: a rate limit slows it, and success restores it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from grader.models.calls import TransientError

_SHORTEST_WAIT = 0.25
_LONGEST_GUESS = 8.0
_GROWTH = 0.15  # of the time stalled so far, so a stall is overshot by no more than this share
_LONGEST_GAP = 1.0


class Pace:
    """Calls start at once until one is turned away. Then all wait, and go on in single file.

    The limit is never known: it may count requests or tokens, in a window or a refilling bucket.
    """

    def __init__(self) -> None:
        self._queue = asyncio.Lock()
        self._released = asyncio.Event()
        self._next_start = 0.0
        self._gap = 0.0  # between starts
        self._first_start: float | None = None
        self._started = 0
        self._rejected = 0
        self._last_rejected = -1  # by the order in which they started
        self._stalled_since = 0.0

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """Wait until a call may start, and learn from how it ends."""
        now = asyncio.get_running_loop().time
        async with self._queue:
            while self._next_start - now() > 0.001 and not self._released.is_set():
                with suppress(TimeoutError):
                    async with asyncio.timeout_at(self._next_start):
                        await self._released.wait()
            self._started += 1
            number, start = self._started, now()
            self._next_start = start + self._gap
        if self._first_start is None:
            self._first_start = start
        try:
            yield
        except TransientError as error:
            if error.kind == "rate_limit":
                self._slow_down(number, start, now(), error.retry_after)
            raise
        self._gap *= 0.75

    def release(self) -> None:
        """Hold no call back any longer, since the run is stopping."""
        self._released.set()

    def _slow_down(self, number: int, start: float, now: float, retry_after: float | None) -> None:
        if number > self._last_rejected + 1:  # the call before it got through
            self._stalled_since = now
        self._last_rejected = max(number, self._last_rejected)
        self._rejected += 1
        # Time enough to hear that one call was turned away before sending the next.
        self._gap = min(2 * (now - start), _LONGEST_GAP)
        wait = retry_after or self._guess(now)
        self._next_start = max(self._next_start, now + wait)

    def _guess(self, now: float) -> float:
        """Asking again sooner than calls have been getting through is seldom of use."""
        interval = (now - (self._first_start or 0)) / max(self._started - self._rejected, 1)
        stalled = now - self._stalled_since
        return max(_SHORTEST_WAIT, min(interval, _LONGEST_GUESS), _GROWTH * stalled)
