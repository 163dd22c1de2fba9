"""What a run may spend, and what it has spent."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from grader.domain.grade import Usage


class RunPaused(Exception):
    """No more calls may start. What is unfinished stays pending, and the message says why."""


class Budget:
    def __init__(self, max_tokens: int | None, max_cost: float | None) -> None:
        self.max_tokens = max_tokens
        self.max_cost = max_cost
        self.spent = Usage()
        self._in_flight: list[Usage] = []
        self._settled = asyncio.Event()

    def times_over(self, usage: Usage) -> float:
        """How many times the whole budget would pay for this."""
        pairs = ((self.max_tokens, _tokens(usage)), (self.max_cost, usage.cost))
        return min((cap / used for cap, used in pairs if cap is not None and used), default=1e9)

    @asynccontextmanager
    async def reserve(self, most: Usage) -> AsyncIterator[None]:
        """Calls in flight count at their most, so that sixteen cannot all take the last dollar."""
        while limit := self._limit_passed(sum(self._in_flight, self.spent + most)):
            if not self._in_flight:
                raise RunPaused(
                    f"Stopped at the budget of {limit}: the next call might take "
                    f"{_tokens(most):,} tokens."
                )
            self._settled.clear()
            await self._settled.wait()
        self._in_flight.append(most)
        try:
            yield
        finally:
            self._in_flight.remove(most)
            self._settled.set()

    def _limit_passed(self, total: Usage) -> str | None:
        if self.max_tokens is not None and _tokens(total) > self.max_tokens:
            return f"{self.max_tokens:,} tokens (--max-tokens)"
        if self.max_cost is not None and (total.cost is None or total.cost > self.max_cost):
            return f"${self.max_cost:g} (--max-cost)"
        return None


def _tokens(usage: Usage) -> int:
    return usage.input_tokens + usage.output_tokens
