"""The one retry policy. Providers only say what kind of failure they met."""

import asyncio
import random
from collections import Counter
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

from grader.errors import EssayError
from grader.models.calls import Completion, RunPaused, ServiceRefused, TransientError
from grader.models.pace import Pace

if TYPE_CHECKING:  # it imports AG2, which takes seconds
    from grader.models.service import Service

# With one call in five failing, eight failures in a row come once in 400,000 calls.
ATTEMPTS = 8
TIMEOUTS = 4  # each costs the whole time limit, so they are given up sooner
PATIENCE = 150.0  # seconds, with a service that is overloaded or lets no call through
_FIRST_CONTACTS = 3  # a server that has never answered is most likely a mistyped address
_FIRST_BACKOFF, _LONGEST_BACKOFF, _LONGEST_OVERLOAD_BACKOFF = 0.25, 4.0, 20.0
_LONGEST_RETRY_AFTER = 120.0
_LONGEST_TIME_LOST = 1800.0  # seconds of time-outs: a CPU that took so long is no quicker next time
_GIVE_UPS_IN_A_ROW = 25


class Retrier:
    """Makes one service's calls, again if need be, and keeps what they show of its health."""

    def __init__(self, service: "Service") -> None:
        self.retries = 0
        self._service = service
        self._pace = Pace()
        self._answered_at: float | None = None
        self._give_ups = 0
        self._stop: ServiceRefused | RunPaused | None = None

    async def call(self, attempt: Callable[[], Awaitable[Completion]]) -> Completion:
        began, failures = _now(), Counter[str]()
        while True:
            try:
                return await self._attempt(attempt)
            except TransientError as error:
                failures[error.kind] += 1
                if stop := self._reason_to_stop(error, failures, began):
                    raise self._stopping(stop) from None
                if self._exhausted(error, failures, began):
                    raise self._giving_up(error, failures.total()) from None
                self.retries += 1
                if error.kind != "rate_limit":  # after a rate limit, the pace does the waiting
                    await asyncio.sleep(_backoff(error, failures.total() - failures["rate_limit"]))

    async def _attempt(self, attempt: Callable[[], Awaitable[Completion]]) -> Completion:
        limit = self._service.timeout
        try:
            async with self._pace.turn():
                if self._stop:  # the run is stopping, and this essay has not heard yet
                    raise self._stop
                async with asyncio.timeout(limit):
                    completion = await attempt()
        except TimeoutError:
            said = f"{self._service.spec} timed out: no reply in {limit:g} s (see --timeout)."
            raise TransientError(said, "timeout") from None
        except ServiceRefused as refusal:
            raise self._stopping(refusal) from None
        self._answered_at, self._give_ups = _now(), 0
        return completion

    def _stopping(self, reason: ServiceRefused | RunPaused) -> Exception:
        self._stop = reason
        self._pace.release()
        return reason

    def _reason_to_stop(
        self, error: TransientError, failures: Counter[str], began: float
    ) -> ServiceRefused | RunPaused | None:
        """A failure that every other essay would meet too."""
        if error.retry_after and error.retry_after > _LONGEST_RETRY_AFTER:
            return RunPaused(f"{error} It asks for a wait of {error.retry_after / 60:.0f} minutes.")
        if error.kind == "unreachable":
            limit = _FIRST_CONTACTS if self._answered_at is None else ATTEMPTS
            return ServiceRefused(str(error)) if failures["unreachable"] >= limit else None
        silence = _now() - max(began, self._answered_at or began)
        if error.kind in ("rate_limit", "overloaded") and silence > PATIENCE:
            return RunPaused(f"Stopped, as no call has got through for {silence:.0f} s. {error}")
        return None

    def _exhausted(self, error: TransientError, failures: Counter[str], began: float) -> bool:
        match error.kind:
            case "timeout":
                lost = failures["timeout"] * self._service.timeout
                return failures["timeout"] >= TIMEOUTS or lost >= _LONGEST_TIME_LOST
            case "overloaded":
                return failures["overloaded"] >= ATTEMPTS and _now() - began > PATIENCE
            case "failed":
                return failures["failed"] >= ATTEMPTS
        return False

    def _giving_up(self, error: TransientError, attempts: int) -> Exception:
        self._give_ups += 1
        if self._give_ups >= _GIVE_UPS_IN_A_ROW:
            return RunPaused(f"Stopped, because every call is failing. {error}")
        return EssayError(f"{error} Gave up after {attempts} attempts; run the command again.")


def _backoff(error: TransientError, failures: int) -> float:
    longest = _LONGEST_OVERLOAD_BACKOFF if error.kind == "overloaded" else _LONGEST_BACKOFF
    backoff = min(_FIRST_BACKOFF * 2.0 ** min(failures - 1, 10), longest)
    return (error.retry_after or 0) + backoff * random.uniform(0.5, 1)


def _now() -> float:
    return asyncio.get_running_loop().time()
