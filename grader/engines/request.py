"""What one call asks of an engine: in words for a language model, and as data."""

from dataclasses import dataclass, replace
from typing import Self

from ag2 import Context
from ag2.events import BaseEvent, ModelMessage, ModelRequest, ModelResponse, TextInput

from grader.engines.tasks import Task
from grader.models.calls import CallOptions
from grader.text.tokens import MESSAGE_TOKENS, tokens_in


@dataclass(frozen=True)
class Request:
    system: str
    messages: tuple[str, ...]  # the harness's and the model's in turn; ours first
    options: CallOptions
    task: Task | None = None
    tools: bool = False  # whether the agent's tools are on offer
    schema: dict[str, object] | None = None  # of a JSON reply, for a server that can hold to one

    @property
    def prompt_tokens(self) -> int:
        return sum(tokens_in(text) + MESSAGE_TOKENS for text in (self.system, *self.messages))

    def room(self, context_tokens: int) -> int:
        """Tokens to spare once the reply is allowed for; negative if it does not fit."""
        return context_tokens - self.prompt_tokens - self.options.reply_tokens

    def adding(self, words: str) -> "Request":
        """With these words at the end of its first message."""
        first, *rest = self.messages
        return replace(self, messages=(f"{first}\n\n{words}", *rest))

    def sent_back(self, reply: str, reason: str, context_tokens: int) -> Self:
        """The same request, with the reply (if there is room) and why it will not do."""
        whole = replace(self, messages=(*self.messages, reply, reason))
        if reply and whole.room(context_tokens) >= 0:
            return whole
        return replace(self, messages=(*self.messages[:-1], f"{self.messages[-1]}\n\n{reason}"))

    def load(self, context: Context) -> list[BaseEvent]:
        """Make this the request of the agent's next call, and return its messages as events."""
        context.prompt, context.dependencies[Request] = [self.system], self
        # AG2 replays a model's own turns only when they are wrapped as responses.
        return [
            ModelResponse(ModelMessage(text)) if index % 2 else ModelRequest([TextInput(text)])
            for index, text in enumerate(self.messages)
        ]
