"""What a run may spend, and what it has spent."""

from collections.abc import Iterator
from contextlib import contextmanager

from grader.records import Usage


class RunPaused(Exception):
    """No more calls may start. What is unfinished stays pending, and the message says why."""


class Budget:
    def __init__(self, max_tokens: int | None, max_cost: float | None) -> None:
        self.max_tokens = max_tokens
        self.max_cost = max_cost
        self.spent = Usage()
        self._in_flight: list[Usage] = []

    def times_over(self, usage: Usage) -> float:
        """How many times the whole budget would pay for this."""
        pairs = ((self.max_tokens, _tokens(usage)), (self.max_cost, usage.cost))
        return min((cap / used for cap, used in pairs if cap is not None and used), default=1e9)

    @contextmanager
    def reserve(self, expected: Usage) -> Iterator[None]:
        """Calls in flight count too, so that sixteen of them cannot all take the last dollar."""
        total = sum(self._in_flight, self.spent + expected)
        if self.max_tokens is not None and _tokens(total) > self.max_tokens:
            raise RunPaused(f"Stopped at the budget of {self.max_tokens:,} tokens (--max-tokens).")
        if self.max_cost is not None and (total.cost is None or total.cost > self.max_cost):
            raise RunPaused(f"Stopped at the budget of ${self.max_cost:g} (--max-cost).")
        self._in_flight.append(expected)
        try:
            yield
        finally:
            self._in_flight.remove(expected)


def _tokens(usage: Usage) -> int:
    return usage.input_tokens + usage.output_tokens
