"""A cheaper event stream for AG2 turns."""

from collections.abc import Callable
from typing import Any
from uuid import uuid4

from ag2.stream import MemoryStream
from fast_depends import dependency_provider
from fast_depends.core import CallModel, build_call_model


class LeanStream(MemoryStream):
    """AG2 builds a pydantic model for each subscriber on each turn, only to check its own events.

    That is most of a turn's CPU time, so this stream subscribes without one. It fills in two
    private fields, which is why the project pins AG2's minor version.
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
        model: CallModel = build_call_model(
            func, dependency_provider=dependency_provider, serializer_cls=None
        )
        subscribers = self._interrupters if interrupt else self._subscribers
        subscribers[key := uuid4()] = (condition, model)
        return key
