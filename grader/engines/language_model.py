"""A language model as an engine: no call is oversized, and each goes past the meter."""

import json
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from typing import Any

from ag2 import Context, ResponseSchema
from ag2.events import (
    BaseEvent,
    ModelMessage,
    ModelRequest,
    ModelResponse,
    ToolCallsEvent,
    ToolResultsEvent,
)

from grader.domain.essay import digest
from grader.engines.engine import Engine, Reply, Trace
from grader.engines.request import Request
from grader.engines.tasks import Outcome
from grader.errors import EssayError
from grader.models.masking import masked
from grader.models.meter import Meter
from grader.models.service import Service
from grader.text.tokens import MESSAGE_TOKENS, tokens_in

TOOL_TOKENS = 400  # the Student's two tool schemas, and the words that offer them


class TooLong(EssayError):
    pass


class LanguageModel(Engine):
    def __init__(self, service: Service, meter: Meter) -> None:
        self.model, self.context_tokens = service.spec, service.context_tokens
        self._service, self._meter = service, meter

    async def reply(
        self, request: Request, messages: Sequence[BaseEvent], context: Context, **options: Any
    ) -> Reply:
        service, wanted = self._service, request.options.reply_tokens
        options["tools"] = options["tools"] if request.tools else []
        if request.schema:
            options["response_schema"] = ResponseSchema.from_schema(request.schema, name="reply")
        mask = None if service.spec.startswith("local") else context.dependencies[Trace].mask
        if mask:
            messages, context = masked(mask, messages, context)
        texts = [*context.prompt, *filter(None, map(_text, messages))]
        size = sum(tokens_in(text) + MESSAGE_TOKENS for text in texts) + TOOL_TOKENS * request.tools
        room = min(wanted, service.context_tokens - size)
        if room < wanted / 2:
            raise TooLong(
                f"A request of about {size:,} tokens leaves no room for a reply in the context of "
                f"{service.spec} ({service.context_tokens:,}). Raise --context-tokens."
            )
        fitted = replace(request.options, reply_tokens=room)
        completion = await self._meter.call(
            service, size, room, lambda: service.call(messages, context, fitted, **options)
        )
        context.dependencies[Trace].usage += completion.usage
        response = completion.response
        if mask and response.content:
            response.message = ModelMessage(mask.restore(response.content))
        # Given a call to a tool that was not on offer, AG2 would ask again without end.
        calls = response.tool_calls if request.tools else ToolCallsEvent()
        return Reply(
            response.message, tool_calls=calls, ending=completion.ending, tokens=completion.tokens
        )

    async def cached(
        self, key: Sequence[object], take: Callable[[], Awaitable[Outcome]], owner: str | None
    ) -> tuple[Outcome, bool]:
        system, messages, *rest = key
        # Stored turns are found by this digest, so its parts and their order must stay.
        parts = [system, messages, None, self._service.spec, self._service.server, *rest]
        return await self._meter.turn(
            self._service, digest(json.dumps(parts)), take, owner or "", Outcome
        )

    async def close(self) -> None:
        await self._service.close()


def _text(event: BaseEvent) -> str:
    if isinstance(event, ModelResponse):
        calls = (f"{call.id} {call.name} {call.arguments}" for call in event.tool_calls.calls)
        return " ".join([event.content or "", *calls])
    if isinstance(event, ModelRequest):
        return _parts(event.parts)
    if isinstance(event, ToolResultsEvent):
        return " ".join(_parts(each.result.parts) for each in event.results)
    return ""


def _parts(parts: Sequence[object]) -> str:
    return " ".join(str(getattr(part, "content", part)) for part in parts)
