"""The retry policy and the pace, over real minutes on a simulated clock."""

import asyncio
import math
import random
import selectors
from types import SimpleNamespace

import pytest

from grader.errors import EssayError
from grader.models.calls import RunPaused, TransientError
from grader.models.retry import Retrier
from tests.support.limiter import LIMITERS, least_time

SERVICE = SimpleNamespace(spec="openai:m", timeout=180)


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


def through(limiter, costs, hints, latency=2):
    """Eight calls at a time. Returns how many were turned away, and the seconds taken."""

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

        await asyncio.gather(*(worker() for _ in range(8)))
        return retrier.retries

    return simulate(work)


@pytest.mark.parametrize("kind", LIMITERS)
@pytest.mark.parametrize("hints", [True, False])
@pytest.mark.parametrize("allowance", [5, 25, 100, 30_000])
def test_every_call_gets_through_a_rate_limit_in_nearly_the_least_time(kind, hints, allowance):
    chance = random.Random(0)
    costs = [chance.randint(600, 3000) if allowance > 1000 else 1 for _ in range(450)]
    rejected, seconds = through(LIMITERS[kind](allowance), costs, hints)
    assert seconds <= 1.3 * least_time(LIMITERS[kind](allowance), costs)
    assert 0 < rejected < 2.5 * len(costs)


def failing(kind, until=math.inf, retry_after=None):
    async def work(retrier, now):
        async def attempt():
            if now() < until:
                raise TransientError("No.", kind, retry_after=retry_after)
            return "A reply."

        calls = (retrier.call(attempt) for _ in range(8))
        return await asyncio.gather(*calls, return_exceptions=True)

    return simulate(work)


def test_an_overloaded_service_is_waited_for():
    assert failing("overloaded", until=120)[0] == ["A reply."] * 8


@pytest.mark.parametrize("kind", ["rate_limit", "overloaded"])
def test_a_service_that_lets_nothing_through_pauses_the_run_and_fails_no_essay(kind):
    errors, seconds = failing(kind)
    assert {type(error) for error in errors} == {RunPaused} and 150 < seconds < 200


def test_a_long_wait_is_not_sat_out():
    errors, seconds = failing("rate_limit", retry_after=3600)
    assert all("60 minutes" in str(error) for error in errors) and seconds < 1


def test_other_errors_fail_their_essay():
    errors, _ = failing("failed")
    assert all(isinstance(error, EssayError) and "8 attempts" in str(error) for error in errors)


def test_success_restores_the_pace():
    first = iter([1])
    once = SimpleNamespace(wait=lambda now, cost: next(first, 0))
    assert through(once, [1] * 400, hints=True)[1] < 400 * 2.05 / 8 + 4
