"""Every call of a run passes here: cache, slots, budget, time limit and retries."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import cache
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from pydantic import TypeAdapter, ValidationError

from grader.domain.grade import Usage
from grader.errors import EssayError
from grader.models.calls import Completion, RunPaused
from grader.models.retry import Retrier

if TYPE_CHECKING:  # it imports AG2, which takes seconds
    from grader.models.service import Service

T = TypeVar("T")
_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)  # each takes milliseconds to build
_SLOW_SECONDS = 5.0  # a GPU answers a short call well within this, and a CPU does not


class TurnStore(Protocol):
    def recall(self, request: str) -> str | None: ...

    def remember(self, request: str, reply: str, essay_id: str) -> None: ...


class Budget:
    """What a run may spend, and what it has spent."""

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


class Slots:
    """A limit on calls in flight: first come, first served, except for urgent ones."""

    def __init__(self, count: int) -> None:
        self._free = count
        self._waiting: deque[asyncio.Future[None]] = deque()

    @asynccontextmanager
    async def hold(self, *, urgent: bool) -> AsyncIterator[None]:
        await self._acquire(urgent)
        try:
            yield
        finally:
            self._release()

    async def _acquire(self, urgent: bool) -> None:
        if self._free:
            self._free -= 1
            return
        ticket = asyncio.get_running_loop().create_future()
        self._waiting.insert(0 if urgent else len(self._waiting), ticket)
        try:
            await ticket
        except asyncio.CancelledError:
            if not ticket.cancelled():
                self._release()
            raise

    def _release(self) -> None:
        while self._waiting:
            ticket = self._waiting.popleft()
            if not ticket.cancelled():
                ticket.set_result(None)
                return
        self._free += 1


class Meter:
    def __init__(self, store: TurnStore, budget: Budget, concurrency: int) -> None:
        self.budget = budget
        self._store = store
        self._in_flight: dict[str, asyncio.Future[Any]] = {}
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
        self,
        service: "Service",
        key: str,
        take: Callable[[], Awaitable[T]],
        owner: str,
        kind: type[T],
    ) -> tuple[T, bool]:
        """The turn's outcome, which is stored as the JSON of `kind`, and whether `take` had to run.

        A turn taken before, or being taken now for another essay, is not paid for again.
        `owner` is the id of the essay whose turn it is, or empty for a turn that all share.
        """
        # One essay's bad luck should not fail all that wait with it; a second failure does.
        if key in self._in_flight:
            with suppress(EssayError):
                return await asyncio.shield(self._in_flight[key]), False
        if key in self._in_flight:
            return await asyncio.shield(self._in_flight[key]), False
        with suppress(ValidationError):  # a damaged outcome can simply be asked for again
            if stored := self._store.recall(key):
                return _adapter(kind).validate_json(stored), False
        self._in_flight[key] = shared = asyncio.get_running_loop().create_future()
        try:
            async with self._slot(service, urgent=not owner):  # every essay waits on a shared turn
                outcome = await take()
                # Saved before the slot is freed: a kill repeats no more turns than there are slots.
                self._store.remember(key, _adapter(kind).dump_json(outcome).decode(), owner)
            shared.set_result(outcome)
        except Exception as error:
            shared.set_exception(error)
        finally:
            del self._in_flight[key]
            shared.cancel()  # has an effect only if this task was itself cancelled
        return shared.result(), True

    @asynccontextmanager
    async def _slot(self, service: "Service", *, urgent: bool) -> AsyncIterator[None]:
        async with AsyncExitStack() as held:
            if service.slots:
                own = self._own_slots.setdefault(service.spec, Slots(service.slots))
                await held.enter_async_context(own.hold(urgent=urgent))
            await held.enter_async_context(self._slots.hold(urgent=urgent))
            yield

    async def call(
        self,
        service: "Service",
        prompt_tokens: int,
        reply_tokens: int,
        attempt: Callable[[], Awaitable[Completion]],
    ) -> Completion:
        price = 0.0
        if self.budget.max_cost is not None:
            price = service.cost(prompt_tokens, reply_tokens) or 0
        retrier = self._retriers.setdefault(service.spec, Retrier(service))
        async with self.budget.reserve(Usage(1, prompt_tokens, reply_tokens, cost=price)):
            completion = await retrier.call(lambda: self._timing(service, attempt))
            self.budget.spent += completion.usage
        return completion

    async def _timing(
        self, service: "Service", attempt: Callable[[], Awaitable[Completion]]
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


def _tokens(usage: Usage) -> int:
    return usage.input_tokens + usage.output_tokens
