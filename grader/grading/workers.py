"""Several workers on one queue."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from grader.errors import GraderError

_CANCEL_AGAIN_AFTER = 0.1  # seconds


async def side_by_side(
    work: Callable[[], Coroutine[Any, Any, None]],
    width: int,
    is_slow: Callable[[asyncio.Task[None]], Awaitable[bool]] | None = None,
) -> None:
    """One alone if the first shows the server to be slow. An error in any stops them all."""
    try:
        async with asyncio.TaskGroup() as group:
            first = group.create_task(_stoppable(work))
            if is_slow and await is_slow(first):
                return  # on a CPU, essays that take turns only empty each other's prompt cache
            for _ in range(width - 1):
                group.create_task(_stoppable(work))
    except* GraderError as stopped:
        raise stopped.exceptions[0] from None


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
