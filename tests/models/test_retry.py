"""The retry policy and the pace, over real minutes on a simulated clock."""

import asyncio
import math
import random
from types import SimpleNamespace

import pytest

from grader.errors import EssayError
from grader.models.calls import RunPaused, TransientError
from tests.support.limiter import LIMITERS, least_time, simulate, through


@pytest.mark.parametrize("kind", LIMITERS)
@pytest.mark.parametrize("hints", [True, False])
@pytest.mark.parametrize("allowance", [5, 25, 100, 30_000])
def test_every_call_gets_through_a_rate_limit_in_nearly_the_least_time(kind, hints, allowance):
    chance, essays = random.Random(0), 64
    costs = [chance.randint(900, 1700) if allowance > 1000 else 1 for _ in range(7 * essays)]
    refused, seconds = through(LIMITERS[kind](allowance), costs, hints)
    assert seconds <= 1.3 * least_time(LIMITERS[kind](allowance), costs)
    assert 0 < refused < (2 if hints else 4) * essays


def test_a_limit_that_is_lifted_soon_holds_nothing_back():
    tight, lifted = LIMITERS["bucket"](30), 120
    limiter = SimpleNamespace(wait=lambda now, cost: tight.wait(now, cost) if now < lifted else 0)
    unlimited = 1000 * 2.05 / 8
    assert through(limiter, [1] * 1000, hints=True)[1] < lifted + unlimited + 90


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
