"""The one interface behind every agent. An engine is an AG2 model config, and its own client."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Self

from ag2 import Context
from ag2.events import BaseEvent, ModelMessage, ModelResponse

from grader.domain.grade import Step, StepKind, Usage
from grader.domain.masking import Mask
from grader.engines.request import Request
from grader.engines.tasks import Outcome
from grader.models.calls import Token


@dataclass
class Trace:
    """What was said and spent on one essay. Agents write to it, and none reads from it."""

    essay_id: str | None = None
    generation: int = 0  # turns are cached within one; --fresh starts another
    mask: Mask | None = None  # for requests that hold a student's words
    steps: list[Step] = field(default_factory=list)
    usage: Usage = field(default_factory=Usage)

    def note(self, speaker: str, kind: StepKind, text: str, note: str = "") -> None:
        self.steps.append(Step(speaker, kind, text, note))


class Reply(ModelResponse):
    ending: Literal["finished", "cut_off", "refused"] = "finished"
    tokens: tuple[Token, ...] = ()  # where probabilities were asked for and given
    outcome: Outcome | None = None  # where code put the reply together, so that it needs no check

    @classmethod
    def of(cls, outcome: Outcome) -> Self:
        return cls(ModelMessage(outcome.text), outcome=outcome)


class Engine(ABC):
    model: str  # as --model names it
    context_tokens: int
    provider: Any = None
    one_essay_at_a_time = False

    @abstractmethod
    async def reply(
        self, request: Request, messages: Sequence[BaseEvent], context: Context, **options: Any
    ) -> Reply:
        """`messages` are the request's, with any tool calls since; `options` are AG2's own."""

    def unspoken(self, request: Request) -> tuple[object, ...]:
        """Whatever decides its reply but is not in the request's words, for the cache's key."""
        return ()

    async def cached(
        self, key: Sequence[object], take: Callable[[], Awaitable[Outcome]], owner: str | None
    ) -> tuple[Outcome, bool]:
        """A turn's outcome, and whether it had to be taken. One that no essay owns is shared."""
        return await take(), True

    @abstractmethod
    async def close(self) -> None: ...

    async def __call__(
        self, messages: Sequence[BaseEvent], context: Context, **options: Any
    ) -> ModelResponse:
        return await self.reply(context.dependencies[Request], messages, context, **options)

    def create(self) -> Self:
        return self  # a new client for every turn would open a new connection

    def copy(self, /, **overrides: Any) -> Self:
        return self

    def create_files_client(self) -> Any:
        raise NotImplementedError("No file is ever uploaded to a provider.")
