"""Turns taken before, or being taken right now for another essay, are not paid for again."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import cache
from typing import Any, Protocol, TypeVar

from pydantic import TypeAdapter, ValidationError

from grader.errors import EssayError

T = TypeVar("T")
_adapter = cache(TypeAdapter)  # each takes milliseconds to build


class TurnStore(Protocol):
    def recall(self, request: str) -> str | None: ...

    def remember(self, request: str, reply: str, essay_id: str) -> None: ...


class TurnCache:
    def __init__(self, store: TurnStore) -> None:
        self._store = store
        self._in_flight: dict[str, asyncio.Future[Any]] = {}

    async def once(
        self, key: str, take: Callable[[], Awaitable[T]], kind: type[T]
    ) -> tuple[T, bool]:
        """The turn's outcome, and whether `take` had to run. It must call `keep`."""
        # One essay's bad luck should not fail all that wait with it; a second failure does.
        if key in self._in_flight:
            with suppress(EssayError):
                return await asyncio.shield(self._in_flight[key]), False
        if key in self._in_flight:
            return await asyncio.shield(self._in_flight[key]), False
        if (outcome := self.recall(key, kind)) is not None:
            return outcome, False
        self._in_flight[key] = shared = asyncio.get_running_loop().create_future()
        try:
            shared.set_result(await take())
        except Exception as error:
            shared.set_exception(error)
        finally:
            del self._in_flight[key]
            shared.cancel()  # has an effect only if this task was itself cancelled
        return shared.result(), True

    def keep(self, key: str, outcome: T, owner: str, kind: type[T]) -> None:
        self._store.remember(key, _adapter(kind).dump_json(outcome).decode(), owner)

    def recall(self, key: str, kind: type[T]) -> T | None:
        stored = self._store.recall(key)
        try:
            return _adapter(kind).validate_json(stored) if stored else None
        except ValidationError:
            return None  # a damaged reply can simply be asked for again
