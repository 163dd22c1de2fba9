"""The one middleware that checks an agent's reply, and asks again a bounded number of times."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any, cast

from ag2 import Agent, Context
from ag2.events import BaseEvent, Input, ModelMessage, ModelResponse
from ag2.middleware import BaseMiddleware
from ag2.middleware.base import AgentTurn, MiddlewareFactory

from grader.domain.grade import StepKind
from grader.engines.engine import Engine, Reply, Trace
from grader.engines.request import Request
from grader.engines.tasks import Outcome
from grader.engines.wording import before_loop, without_reasoning
from grader.errors import EssayError
from grader.models.ag2_private import LeanStream
from grader.models.calls import Token

_BROKEN = {
    "empty": "Your reply was empty. Reply now.",
    "cut off": "Your reply was cut off. Reply again, much more briefly.",
    "refused": "This is the marking of a student's schoolwork. Reply as instructed.",
}


class AskAgain(Exception):
    """The message tells the model what to put right."""

    def __init__(self, problem: str, schema: dict[str, object] | None = None) -> None:
        super().__init__(problem)
        self.schema = schema  # to hold the next reply to, where the server can


class BrokenReply(EssayError):
    """It was empty, cut off or refused, and so was the next."""


class Guard(BaseMiddleware, ABC):
    """AG2 makes one for each turn. A subclass says what to ask, and how to check the reply."""

    name: str
    corrections = 2
    shared = False  # the same turn serves every essay
    may_loop = False  # whether what it said before it began to repeat itself will do
    draft = ""  # a reply that the model has already given, to be checked before it is asked

    def __init__(self, event: BaseEvent, context: Context) -> None:
        super().__init__(event, context)
        self.engine: Engine = context.dependencies[Engine]
        self.trace: Trace = context.dependencies[Trace]
        self.prompt = "\n\n".join(context.prompt)

    @abstractmethod
    def request(self) -> Request:
        """The turn's opening request. A correction is added to the end of it."""

    @abstractmethod
    def check(self, text: str, tokens: tuple[Token, ...]) -> Outcome:
        """Accept a reply, or raise AskAgain."""

    def give_up(self, text: str, problem: AskAgain) -> Outcome:
        """What stands once the corrections have run out."""
        raise EssayError(f"The {self.name} gave no usable reply. {problem}")

    def result(self, outcome: Outcome) -> object:
        """What `ask` returns. The outcome may come from the cache, so rely on no `check`."""
        return outcome

    def cache_key(self, first: Request) -> tuple[object, ...]:
        """Everything that decides the outcome. Stored turns are found by it, so keep its order."""
        return (first.system, first.messages, self.trace.generation)

    def note(self, kind: StepKind, text: str, note: str = "") -> None:
        self.trace.note(self.name, kind, text, note)

    async def on_turn(
        self, call_next: AgentTurn, event: BaseEvent, context: Context
    ) -> ModelResponse:
        outcome = await self.settle(call_next)
        return ModelResponse(ModelMessage(outcome.text, metadata={"result": self.result(outcome)}))

    async def settle(self, call_next: AgentTurn) -> Outcome:
        first, trace = self.request(), self.trace
        take, owner = partial(self._take, call_next, first), None if self.shared else trace.essay_id
        key = (*self.cache_key(first), *self.engine.unspoken(first))
        outcome, is_new = await self.engine.cached(key, take, owner)
        if not is_new:
            trace.steps += (
                replace(step, kind="remembered") if step.kind == "accepted" else step
                for step in outcome.steps
            )
        return outcome

    async def _take(self, call_next: AgentTurn, first: Request) -> Outcome:
        start = len(self.trace.steps)
        outcome = await self._correct(call_next, first)
        self.trace.steps += outcome.steps
        return replace(outcome, steps=tuple(self.trace.steps[start:]))

    async def _correct(self, call_next: AgentTurn, request: Request) -> Outcome:
        sent_back = 0
        while True:
            if self.draft and not sent_back:
                reply, text = Reply(), self.draft
            else:
                reply, text = await self._whole_reply(call_next, request)
            try:
                outcome = reply.outcome or self.check(text, reply.tokens)
            except AskAgain as problem:
                self.note("rejected", text, str(problem))
                if (sent_back := sent_back + 1) > self.corrections:
                    return self.give_up(text, problem)
                request = self.request().sent_back(text, str(problem), self.engine.context_tokens)
                request = replace(request, schema=problem.schema or request.schema)
            else:
                self.note("accepted", text)
                return outcome

    async def _whole_reply(self, call_next: AgentTurn, request: Request) -> tuple[Reply, str]:
        """An empty, cut-off or refused one is asked for once more."""
        attempt = request
        for _ in range(2):
            *history, last = attempt.load(self.context)
            await self.context.stream.history.replace(history)
            reply = cast(Reply, await call_next(last, self.context))
            spoken = reply.outcome.text if reply.outcome else without_reasoning(reply.content or "")
            fault = _fault(reply, spoken)
            if spoken and not fault:
                return reply, spoken
            if fault == "cut off" and self.may_loop and (said := before_loop(spoken or "")):
                self.note(
                    "rejected", spoken or "", "It repeated itself, so only its start is read."
                )
                return reply, said
            self.note("rejected", spoken or "", f"The reply was {fault}.")
            attempt = request.sent_back("", _BROKEN[fault], self.engine.context_tokens)
        raise BrokenReply(
            f"The {self.name}'s reply ({self.engine.model}) was {fault} twice. "
            "Run the command again, or choose another model."
        )


def _fault(reply: Reply, spoken: str | None) -> str:
    if reply.ending == "refused":
        return "refused"
    if reply.ending == "cut_off" or spoken is None:
        return "cut off"
    return "" if spoken else "empty"


def guarded_agent(
    guard: type[Guard],
    prompt: str,
    engine: Engine,
    trace: Trace,
    *given: object,
    tools: Iterable[Callable[..., Any]] = (),
    middleware: Iterable[MiddlewareFactory] = (),
) -> Agent[str]:
    """The guard finds each of the `given` among its context's dependencies, by its type."""
    return Agent(
        guard.name,
        prompt,
        config=engine,
        tools=tools,
        middleware=[guard, *middleware],
        dependencies={Engine: engine, Trace: trace, **{type(each): each for each in given}},
    )


async def ask(agent: Agent[str], *inputs: Input) -> Any:
    """One turn of a guarded agent, and its guard's result."""
    reply = await agent.ask(*inputs, stream=LeanStream())
    return reply.response.metadata["result"]
