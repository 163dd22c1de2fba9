"""Every call of a run passes here: cache, slots, budget, time limit and retries."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack

from grader.domain.grade import Usage
from grader.engines.tasks import Outcome
from grader.models.budget import Budget
from grader.models.cache import TurnCache
from grader.models.prices import cost
from grader.models.retry import Retrier
from grader.models.service import Completion, Service
from grader.models.slots import Slots
from grader.models.spec import parse_spec

_SLOW_SECONDS = 5.0  # a GPU answers a short call well within this, and a CPU does not


class Meter:
    def __init__(
        self, cache: TurnCache, budget: Budget, concurrency: int, base_url: str | None
    ) -> None:
        self.budget = budget
        self._cache = cache
        self._base_url = base_url
        self._slots = Slots(concurrency)
        self._own_slots: dict[str, Slots] = {}
        self._retriers: dict[str, Retrier] = {}
        self._slow = False
        self._timed = asyncio.Event()

    @property
    def retries(self) -> int:
        return sum(retrier.retries for retrier in self._retriers.values())

    async def server_is_slow(self, work: asyncio.Task[None]) -> bool:
        """Whether the first call that `work` makes goes to a slow server on this machine."""
        work.add_done_callback(lambda _: self._timed.set())
        await self._timed.wait()
        return self._slow

    async def turn(
        self, service: Service, key: str, take: Callable[[], Awaitable[Outcome]], owner: str
    ) -> tuple[Outcome, bool]:
        """`owner` is the id of the essay whose turn it is, or empty for a turn that all share."""
        urgent = not owner  # every essay waits on it

        async def take_and_keep() -> Outcome:
            async with AsyncExitStack() as held:
                if service.slots:
                    own = self._own_slots.setdefault(service.spec, Slots(service.slots))
                    await held.enter_async_context(own.hold(urgent=urgent))
                await held.enter_async_context(self._slots.hold(urgent=urgent))
                outcome = await take()
                # Saved before the slot is freed: a kill repeats no more turns than there are slots.
                self._cache.keep(key, outcome, owner)
                return outcome

        return await self._cache.once(key, take_and_keep)

    async def call(
        self,
        service: Service,
        prompt_tokens: int,
        reply_tokens: int,
        attempt: Callable[[], Awaitable[Completion]],
    ) -> Completion:
        price = 0.0
        if self.budget.max_cost is not None:
            price = cost(parse_spec(service.spec), self._base_url, prompt_tokens, reply_tokens) or 0
        retrier = self._retriers.setdefault(service.spec, Retrier(service))
        async with self.budget.reserve(Usage(1, prompt_tokens, reply_tokens, cost=price)):
            completion = await retrier.call(lambda: self._timing(service, attempt))
            self.budget.spent += completion.usage
        return completion

    async def _timing(
        self, service: Service, attempt: Callable[[], Awaitable[Completion]]
    ) -> Completion:
        if not service.self_hosted:
            self._timed.set()
        now = asyncio.get_running_loop().time
        started = now()
        completion = await attempt()
        if not self._timed.is_set():
            self._slow = now() - started > _SLOW_SECONDS
            self._timed.set()
        return completion
