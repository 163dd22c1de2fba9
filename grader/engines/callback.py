"""An AG2 model config whose replies come from a function of ours."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any, Self

from ag2 import Context
from ag2.events import BaseEvent, ModelResponse


@dataclass
class CallbackConfig:
    """It is also its own client. The function gets the history, the context and the tools."""

    reply: Callable[[Sequence[BaseEvent], Context, Sequence[Any]], Awaitable[ModelResponse]]
    model: str = "callback"
    provider: Any = None

    async def __call__(
        self, messages: Sequence[BaseEvent], context: Context, **options: Any
    ) -> ModelResponse:
        return await self.reply(messages, context, options["tools"])

    def create(self) -> Self:
        return self

    def copy(self, /, **overrides: Any) -> Self:
        return self

    def create_files_client(self) -> Any:
        raise NotImplementedError("No file is ever uploaded to a provider.")
