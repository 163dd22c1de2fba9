"""What the harness needs from a language model, whoever provides it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, Protocol

from ag2 import Context
from ag2.events import BaseEvent, ModelResponse

from grader.domain.grade import Usage
from grader.errors import GraderError
from grader.models.calls import CallOptions, Token


class TransientError(Exception):
    """A rate limit, server error, dropped connection or time-out: the same call may yet work."""

    def __init__(
        self,
        message: str,
        kind: Literal["rate_limit", "overloaded", "unreachable", "timeout", "failed"] = "failed",
        *,
        retry_after: float | None = None,
    ) -> None:
        super().__init__(message)
        self.kind = kind
        self.retry_after = retry_after


class ServiceRefused(GraderError):
    """A wrong key, an empty account or an unknown model: no essay can be graded."""


@dataclass(frozen=True)
class Completion:
    response: ModelResponse
    ending: Literal["finished", "cut_off", "refused"]
    usage: Usage
    tokens: tuple[Token, ...] = ()  # where probabilities were asked for and given


class Service(Protocol):
    spec: str
    server: str  # tells one server from another in the memory of replies; holds no key
    context_tokens: int
    timeout: float  # seconds for one call
    slots: int | None  # a limit of its own on calls in flight
    self_hosted: bool  # its server is on this machine, and may be running on the CPU

    async def call(
        self,
        messages: Sequence[BaseEvent],
        context: Context,
        options: CallOptions,
        **client_options: Any,
    ) -> Completion:
        """Make one attempt through AG2's client, or raise an error above or an EssayError.

        The system prompt is `context.prompt`. `client_options` are the `tools`,
        `response_schema` and `serializer` that AG2 hands to every model client. A
        server that refuses the tools or the schema is asked without them.
        """

    async def close(self) -> None: ...
