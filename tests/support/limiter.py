"""Rate limiters, as services build them, and calls made through one on a simulated clock."""

import asyncio
import math
import selectors
from types import SimpleNamespace

from grader.models.calls import TransientError
from grader.models.retry import Retrier

SERVICE = SimpleNamespace(spec="openai:m", timeout=180)


class Sliding:
    def __init__(self, allowance, minute=60):
        self.allowance, self.minute, self.admitted = allowance, minute, []

    def wait(self, now, cost):
        """How long the call must wait, or 0 if it is admitted."""
        self.admitted = [(end, each) for end, each in self.admitted if end > now]
        excess = sum(each for _, each in self.admitted) + cost - self.allowance
        if excess <= 0:
            self.admitted.append((self.expiry(now), cost))
            return 0
        for end, each in self.admitted:
            if (excess := excess - each) <= 0:
                return end - now
        return self.minute  # it can never fit

    def expiry(self, now):
        return now + self.minute


class Fixed(Sliding):
    def expiry(self, now):
        return (math.floor(now / self.minute) + 1) * self.minute


class Bucket:
    def __init__(self, allowance, minute=60):
        self.allowance, self.minute = allowance, minute
        self.level, self.at = allowance, 0

    def wait(self, now, cost):
        rate = self.allowance / self.minute
        self.level, self.at = min(self.allowance, self.level + (now - self.at) * rate), now
        if cost > self.level:
            return (cost - self.level) / rate
        self.level -= cost
        return 0


LIMITERS = {"sliding": Sliding, "fixed": Fixed, "bucket": Bucket}


def least_time(limiter, costs):
    """From the first call to the last, for a client that knows the limiter and takes no time."""
    now = 0
    for cost in costs:
        while wait := limiter.wait(now, cost):
            now += wait + 1e-6
    return now


class Clock(selectors.SelectSelector):
    now = 0.0

    def select(self, timeout=None):
        self.now += timeout
        return []


def simulate(work):
    """What `work(retrier, now)` returns, and how long it took."""
    clock = Clock()
    loop = asyncio.SelectorEventLoop(clock)
    loop.time = lambda: clock.now
    with asyncio.Runner(loop_factory=lambda: loop) as runner:
        return runner.run(work(Retrier(SERVICE), loop.time)), clock.now


def through(limiter, costs, hints, latency=2, slots=8):
    """Returns how many were turned away, and the seconds taken."""

    async def work(retrier, now):
        queue = iter(costs)

        async def attempt(cost):
            await asyncio.sleep(0.05)
            wait = limiter.wait(now(), cost)
            await asyncio.sleep(0.05 if wait else latency)
            if wait:
                hint = math.ceil(wait) if hints else None
                raise TransientError("Slow down.", "rate_limit", retry_after=hint)

        async def worker():
            for cost in queue:
                await retrier.call(lambda cost=cost: attempt(cost))

        await asyncio.gather(*(worker() for _ in range(slots)))
        return retrier.retries

    return simulate(work)
