"""Working through many essays at once: one event loop, one budget, and the models that it pays."""

import asyncio
import importlib
import sys
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from contextlib import ExitStack
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from grader.domain.grade import Usage
from grader.errors import GraderError
from grader.grading.settings import Settings
from grader.models.calls import RunPaused
from grader.models.meter import Budget, Meter, TurnStore
from grader.models.spec import parse_spec

if TYPE_CHECKING:
    from grader.engines.llm.client import ModelClient

T = TypeVar("T")
_USUAL_CONCURRENCY = 8
_CANCEL_AGAIN_AFTER = 0.1  # seconds
_AG2_PROVIDERS = [f"ag2.config.{name}" for name in ("anthropic", "gemini", "ollama", "openai")]


class Workers(ExitStack):
    """For one stage of a run: grading, reading scans or writing feedback. Use it in a `with`."""

    def __init__(self, settings: Settings, store: TurnStore, spent: Usage | None = None) -> None:
        """`spent` is what earlier stages have taken of the budget."""
        super().__init__()
        self.budget = Budget(settings.max_tokens, settings.max_cost)
        self.budget.spent = spent or Usage()
        self.slots = settings.concurrency or _USUAL_CONCURRENCY
        self.paused: str | None = None  # why some work was left undone
        self.run = self.enter_context(asyncio.Runner()).run
        self._settings, self._store = settings, store
        self._models: dict[str, ModelClient] = {}

    @cached_property
    def _meter(self) -> Meter:
        return Meter(self._store, self.budget, self.slots)

    @property
    def retries(self) -> int:
        return self._meter.retries if self._models else 0

    def open(
        self, model: str, base_url: str | None, context_tokens: int | None = None
    ) -> "ModelClient":
        import_ag2()
        from grader.engines.llm.client import ModelClient

        if model not in self._models:
            self._models[model] = client = ModelClient(
                parse_spec(model),
                self._meter,
                base_url=base_url,
                context_tokens=context_tokens,
                timeout=self._settings.timeout,
            )
            self.callback(lambda: self.run(client.service.close()))
        return self._models[model]

    def work_through(
        self, items: Iterable[T], work: Callable[[T], Awaitable[None]], width: int
    ) -> None:
        """`width` at a time, until they are done or the run is paused. An error stops them all."""
        queue = iter(items)

        async def worker() -> None:
            for item in queue:
                if self.paused:
                    return
                try:
                    await work(item)
                except RunPaused as pause:
                    self.paused = self.paused or str(pause)

        self.run(self._side_by_side(worker, width))

    async def _side_by_side(
        self, worker: Callable[[], Coroutine[Any, Any, None]], width: int
    ) -> None:
        try:
            async with asyncio.TaskGroup() as group:
                first = group.create_task(_stoppable(worker))
                if not await self._needs_a_cpu_to_itself(first):
                    for _ in range(width - 1):
                        group.create_task(_stoppable(worker))
        except* GraderError as stopped:
            raise stopped.exceptions[0] from None

    async def _needs_a_cpu_to_itself(self, first: asyncio.Task[None]) -> bool:
        """On a CPU, essays that take turns only push each other out of the model's prompt cache."""
        if any(each.on_this_machine for each in self._models.values()):
            return True
        ours_to_choose = bool(self._models) and not self._settings.concurrency
        return ours_to_choose and await self._meter.server_is_slow(first)


def import_ag2() -> None:
    """Without the providers' SDKs, which take seconds. A provider imports its own when it is used.

    `ag2.config` takes them for not installed. If other code wants one there, it is loaded again.
    """
    if "ag2" in sys.modules:
        return
    sys.modules.update(dict.fromkeys(_AG2_PROVIDERS))  # type: ignore[arg-type]
    try:
        config = importlib.import_module("ag2.config")
    finally:
        for name in _AG2_PROVIDERS:
            sys.modules.pop(name, None)
    deferred = set(config.__all__) - {"LLMClient", "ModelConfig", "ModelProvider"}

    def load(name: str) -> object:
        if name not in deferred:
            raise AttributeError(f"module 'ag2.config' has no attribute {name!r}")
        return getattr(importlib.reload(config), name)

    for name in deferred:
        delattr(config, name)
    vars(config)["__getattr__"] = load


async def _stoppable(work: Callable[[], Coroutine[Any, Any, None]]) -> None:
    """Once cancelled, the work is cancelled again until it ends.

    AG2 can swallow a cancellation while it opens or closes a chat. That worker would go on
    through the whole class, and its bill, after Ctrl-C.
    """
    task = asyncio.create_task(work())
    try:
        await asyncio.shield(task)
    finally:
        while task.cancel():
            await asyncio.wait([task], timeout=_CANCEL_AGAIN_AFTER)
