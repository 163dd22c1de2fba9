"""One pace for all the calls to a service, learnt from the calls that its rate limit refuses.

The limit is never known: it may count requests or tokens, in a window or a refilling bucket.
`benchmarks/rate_limit.py` tries the numbers here against each kind.
"""

import asyncio
import math
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

from grader.models.calls import TransientError

# The wait after a refusal, where the server names none.
_SHORTEST_WAIT, _LONGEST_GUESS = 0.25, 8.0
_GROWTH = 0.15  # of the time stalled so far, so a stall is overshot by no more than this share
_LONGEST_GAP = 1.0
_FEWEST_CALLS = 6  # to measure a rate by
_TOLERATED = 0.27  # refusals for each call admitted: just under two for an essay of seven calls
_QUIET_CALLS = 40  # with no refusal, beyond twice the quota, show that the limit has gone


@dataclass
class _Quota:
    """As many calls as got through in one stretch of time, and no more in any other."""

    calls: int
    measured: float  # seconds
    seconds: float  # as adjusted since
    unrefused: int = 0  # calls in a row


class Pace:
    """Calls start at once until one is refused. Then all stall, and go on in single file.

    If refusals are frequent, calls also keep to a quota. Each stall tightens it and each answer
    eases it. It is dropped when refusals cease, so a limit that has passed holds nothing back.
    """

    def __init__(self) -> None:
        self._queue = asyncio.Lock()
        self._released = asyncio.Event()
        self._starts: list[float] = []  # of the calls that have not been refused
        self._not_before = 0.0
        self._gap = 0.0  # between starts
        self._refused_at = -math.inf
        self._stalled_since: float | None = None
        self._quota: _Quota | None = None
        self._measured_from = 0  # a place in `_starts`
        self._refusals = 0  # since then

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """Wait until a call may start, and learn from how it ends."""
        now = asyncio.get_running_loop().time
        async with self._queue:
            while self._next_start() - now() > 0.001 and not self._released.is_set():
                with suppress(TimeoutError):
                    async with asyncio.timeout_at(self._next_start()):
                        await self._released.wait()
            self._begin(start := now())
        try:
            yield
        except TransientError as error:
            if error.kind == "rate_limit":
                self._refused(start, now(), error.retry_after)
            raise
        self._answered(start)

    def release(self) -> None:
        """Hold no call back any longer, since the run is stopping."""
        self._released.set()

    def _next_start(self) -> float:
        quota = self._quota
        if quota is None or len(self._starts) < quota.calls:
            return self._not_before
        return max(self._not_before, self._starts[-quota.calls] + quota.seconds)

    def _begin(self, now: float) -> None:
        # A refusal comes within the gap, so a call that has had none by now was admitted.
        if self._stalled_since is not None and max(self._starts[-1:], default=0) > self._refused_at:
            self._stalled_since = None
            self._measure()
        self._starts.append(now)
        self._not_before = now + self._gap

    def _refused(self, start: float, now: float, retry_after: float | None) -> None:
        self._starts.remove(start)
        self._refusals += 1
        self._refused_at = now
        if self._stalled_since is None:
            self._stalled_since = now
        # Time enough to hear that one call was refused before sending the next.
        self._gap = min(1.5 * (now - start), _LONGEST_GAP)
        # Asking again sooner than calls have been getting through is seldom of use.
        usual = (now - self._starts[0]) / len(self._starts) if self._starts else 0
        stalled = now - self._stalled_since
        guess = max(_SHORTEST_WAIT, min(usual, _LONGEST_GUESS), _GROWTH * stalled)
        self._not_before = max(self._not_before, now + (retry_after or guess))

    def _answered(self, start: float) -> None:
        quota = self._quota
        # Single file costs nothing while it fits in half the quota's time.
        is_free = quota and self._gap * quota.calls < quota.seconds / 2
        if start > self._refused_at and not is_free:
            self._gap *= 0.8
        if quota:
            # Edge towards the limit: by 4% over the quota's calls, and more gently if they are few.
            quota.seconds *= 1 - 0.04 / max(quota.calls, 8)
            quota.unrefused += 1
            if quota.unrefused > 2 * quota.calls + _QUIET_CALLS:
                self._quota = None

    def _measure(self) -> None:
        """A stall has ended, so the latest call started about as soon as the limit allowed."""
        latest = len(self._starts) - 1
        calls = latest - self._measured_from
        if quota := self._quota:
            quota.seconds *= 1.06
            quota.unrefused = 0
            if quota.seconds <= 1.3 * quota.measured:
                return
            self._quota = None  # slowing down is no cure, so measure again without it
        elif calls < _FEWEST_CALLS:
            return
        elif self._refusals > _TOLERATED * calls:
            seconds = self._starts[latest] - self._starts[self._measured_from]
            self._quota = _Quota(calls, seconds, seconds)
        self._measured_from, self._refusals = latest, 0
