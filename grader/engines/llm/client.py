"""Calling a language model: names are masked, no call is oversized, and each passes the meter."""

import json
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, Self, TypeVar

from ag2 import Context, ResponseSchema
from ag2.events import (
    BaseEvent,
    ModelMessage,
    ModelRequest,
    ModelResponse,
    TextInput,
)
from fast_depends.pydantic import PydanticSerializer

from grader.domain.essay import digest
from grader.engines.tasks import Trace
from grader.errors import EssayError
from grader.models.ag2_private import LeanStream
from grader.models.calls import CallOptions, Completion
from grader.models.masking import masked
from grader.models.meter import Meter
from grader.models.service import connect, texts_of
from grader.models.spec import Spec
from grader.text.tokens import MESSAGE_TOKENS, tokens_in

T = TypeVar("T")
TOOL_TOKENS = 400  # the Student's two tool schemas, and the words that offer them
HINT_TOKENS = 150


class TooLong(EssayError):
    pass


@dataclass(frozen=True)
class Request:
    system: str
    messages: tuple[str, ...]  # the harness's and the model's in turn; ours first
    options: CallOptions
    schema: dict[str, object] | None = None  # of a JSON reply, for a server that can hold to one
    hint: str = ""  # sent at the end of the first message, but no part of the cache key

    @property
    def prompt_tokens(self) -> int:
        return sum(tokens_in(text) + MESSAGE_TOKENS for text in (self.system, *self.messages))

    def room(self, context_tokens: int) -> int:
        """Tokens to spare once the reply is allowed for; negative if it does not fit."""
        return context_tokens - self.prompt_tokens - self.options.reply_tokens

    def held_to(self, grammar: str | None) -> Self:
        return replace(self, options=replace(self.options, grammar=grammar))

    def sent_back(self, reply: str, reason: str, context_tokens: int) -> Self:
        """The same request, with the reply (if there is room) and why it will not do."""
        whole = replace(self, messages=(*self.messages, reply, reason))
        if reply and whole.room(context_tokens) >= 0:
            return whole
        return replace(self, messages=(*self.messages[:-1], f"{self.messages[-1]}\n\n{reason}"))

    def events(self) -> list[BaseEvent]:
        first, *rest = self.messages
        texts = [f"{first}\n\n{self.hint}" if self.hint else first, *rest]
        # AG2 replays a model's own turns only when they are wrapped as responses.
        return [
            ModelResponse(ModelMessage(text)) if index % 2 else ModelRequest([TextInput(text)])
            for index, text in enumerate(texts)
        ]


class ModelClient:
    """One model, for a whole run. Make it outside the event loop, where Ctrl-C stops a download."""

    def __init__(
        self,
        spec: Spec,
        meter: Meter,
        *,
        base_url: str | None,
        context_tokens: int | None,
        timeout: float | None,
    ) -> None:
        service = connect(spec, base_url=base_url, context_tokens=context_tokens, timeout=timeout)
        self.spec, self.service, self.meter = spec, service, meter
        self.on_this_machine = spec.provider == "local"
        # Each reply is held to a grammar, and a verdict is asked for one dimension at a time.
        self.uses_grammars = self.on_this_machine
        # How the Student is helped: told to copy out sentences, or shown what a search found.
        self.hint: Literal["copy", "search"] | None = None
        self.context_tokens = service.context_tokens
        if self.on_this_machine:
            self.hint, self.context_tokens = "search", service.context_tokens - HINT_TOKENS
        elif service.self_hosted or spec.provider == "ollama":
            self.hint = "copy"

    async def call(self, request: Request, trace: Trace) -> Completion:
        context = Context(LeanStream(), prompt=[request.system])
        return await self.call_with_tools(request, trace, request.events(), context, ())

    async def call_with_tools(
        self,
        request: Request,
        trace: Trace,
        history: Sequence[BaseEvent],
        context: Context,
        tools: Sequence[Any],
    ) -> Completion:
        """`history` is the request's messages, and any tool calls and results since."""
        service, wanted = self.service, request.options.reply_tokens
        mask = None if self.on_this_machine else trace.mask
        if mask:
            history, context = masked(mask, history, context)
        texts = texts_of(history, context)
        size = sum(tokens_in(text) + MESSAGE_TOKENS for text in texts) + TOOL_TOKENS * bool(tools)
        room = min(wanted, service.context_tokens - size)
        if room < wanted / 2:
            raise TooLong(
                f"A request of about {size:,} tokens leaves no room for a reply in the context of "
                f"{service.spec} ({service.context_tokens:,}). Raise --context-tokens."
            )
        fitted = replace(request.options, reply_tokens=room)
        schema = request.schema and ResponseSchema.from_schema(request.schema, name="reply")
        options = {"tools": tools, "response_schema": schema, "serializer": PydanticSerializer()}
        completion = await self.meter.call(
            service, size, room, lambda: service.call(history, context, fitted, **options)
        )
        trace.usage += completion.usage
        if mask and (text := completion.response.content):
            completion.response.message = ModelMessage(mask.restore(text))
        return completion

    async def cached(
        self, key: Sequence[object], take: Callable[[], Awaitable[T]], owner: str, kind: type[T]
    ) -> tuple[T, bool]:
        """A turn's outcome, and whether it had to be taken. One that no essay owns is shared."""
        system, messages, *rest = key
        # Stored turns are found by this digest, so its parts and their order must stay.
        parts = [system, messages, None, self.service.spec, self.service.server, *rest]
        return await self.meter.turn(self.service, digest(json.dumps(parts)), take, owner, kind)
