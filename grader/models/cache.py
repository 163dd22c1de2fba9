"""Turns taken before, or being taken right now for another essay, are not paid for again."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Protocol

from pydantic import TypeAdapter, ValidationError

from grader.engines.tasks import Outcome
from grader.errors import EssayError

_OUTCOME = TypeAdapter(Outcome)


class TurnStore(Protocol):
    def recall(self, request: str) -> str | None: ...

    def remember(self, request: str, reply: str, essay_id: str) -> None: ...


class TurnCache:
    def __init__(self, store: TurnStore) -> None:
        self._store = store
        self._in_flight: dict[str, asyncio.Future[Outcome]] = {}

    async def once(self, key: str, take: Callable[[], Awaitable[Outcome]]) -> tuple[Outcome, bool]:
        """The turn's outcome, and whether `take` had to run. It must call `keep`."""
        # One essay's bad luck should not fail all that wait with it; a second failure does.
        if key in self._in_flight:
            with suppress(EssayError):
                return await asyncio.shield(self._in_flight[key]), False
        if key in self._in_flight:
            return await asyncio.shield(self._in_flight[key]), False
        if outcome := self.recall(key):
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

    def keep(self, key: str, outcome: Outcome, owner: str) -> None:
        self._store.remember(key, _OUTCOME.dump_json(outcome).decode(), owner)

    def recall(self, key: str) -> Outcome | None:
        stored = self._store.recall(key)
        try:
            return _OUTCOME.validate_json(stored) if stored else None
        except ValidationError:
            return None  # a damaged reply can simply be asked for again
