"""A call to a language model: its options, what comes back, and how it can fail."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from grader.domain.grade import Usage
from grader.errors import GraderError

if TYPE_CHECKING:  # AG2 takes seconds to import
    from ag2.events import ModelResponse

Ending = Literal["finished", "cut_off", "refused"]


@dataclass(frozen=True)
class CallOptions:
    """How one call should be made. A service ignores what it cannot do."""

    reply_tokens: int  # room for the visible reply; a service adds what its model needs to think
    grammar: str | None = None  # GBNF
    probabilities: bool = False
    system_recurs: bool = True  # later calls have the same system prompt, so it is worth caching


@dataclass(frozen=True)
class Token:
    text: str
    alternatives: dict[str, float]  # the likeliest tokens at this place, and their probabilities


@dataclass(frozen=True)
class Completion:
    response: "ModelResponse"
    ending: Ending
    usage: Usage
    tokens: tuple[Token, ...] = ()  # where probabilities were asked for and given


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


class RunPaused(Exception):
    """No more calls may start. What is unfinished stays pending, and the message says why."""
