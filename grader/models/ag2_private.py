"""Every use of AG2's private fields. They are why the project pins AG2's minor version."""

import inspect
from collections.abc import Callable
from functools import cached_property
from typing import Any

from ag2.config import LLMClient
from ag2.events import BaseEvent
from ag2.stream import MemoryStream
from ag2.utils import CONTEXT_OPTION_NAME, build_model


class _Subscriber:
    def __init__(self, func: Callable[..., Any], sync_to_thread: bool) -> None:
        self._func = func
        self._sync_to_thread = sync_to_thread

    @cached_property
    def _parameters(self) -> list[str] | None:
        """Read from its code, as `inspect.signature` would take an eighth of a chat's CPU time."""
        code = getattr(inspect.unwrap(self._func), "__code__", None)
        if code is None or not inspect.iscoroutinefunction(self._func):
            return None
        names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
        return list(names[inspect.ismethod(self._func) :])

    async def asolve(self, event: BaseEvent, **options: Any) -> Any:
        if self._parameters == ["event"]:
            return await self._func(event)
        if self._parameters == ["event", "context"]:
            return await self._func(event, options[CONTEXT_OPTION_NAME])
        model = build_model(self._func, sync_to_thread=self._sync_to_thread, serialize_result=False)
        # fast-depends annotates each of its positional arguments as a tuple.
        return await model.asolve(event, **options)  # type: ignore[arg-type]


class LeanStream(MemoryStream):
    """On every turn AG2 builds a pydantic model for each subscriber, to inject its arguments.

    That is most of a turn's CPU time, so this stream calls the simple ones directly.
    """

    def subscribe(
        self,
        func: Callable[..., Any] | None = None,
        *,
        interrupt: bool = False,
        sync_to_thread: bool = True,
        condition: Any = None,
    ) -> Any:
        if func is None:
            return super().subscribe(interrupt=interrupt, condition=condition)
        subscribers: dict[Any, Any] = self._interrupters if interrupt else self._subscribers
        # Not a UUID: drawing one gives up Python's lock, and a busy thread is slow to return it.
        subscribers[key := object()] = (condition, _Subscriber(func, sync_to_thread))
        return key


def gemini_client(
    kind: type[LLMClient], sdk: object, model: str, options: dict[str, Any]
) -> LLMClient:
    """AG2's `GeminiClient`, on an SDK client that exists already.

    Its constructor takes no address, and builds a new SDK client: 64 ms of CPU for every call.
    """
    client = object.__new__(kind)
    vars(client).update(
        _client=sdk,
        _model_name=model,
        _create_config=options,
        _streaming=False,
        _cached_content=None,
    )
    return client
