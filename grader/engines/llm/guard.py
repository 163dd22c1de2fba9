"""One turn of a language model: ask, check the reply, and ask again a bounded number of times."""

import re
from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from grader.domain.essay import Flags
from grader.domain.grade import Step, StepKind, Verdict
from grader.engines.llm.client import ModelClient, Request
from grader.engines.llm.probability import Distribution
from grader.engines.llm.prompts import PromptConfig
from grader.engines.tasks import OpenEssay, Trace
from grader.errors import EssayError
from grader.models.calls import Completion, Token
from grader.text.display import printable

_LOOP = 60  # letters that, said three times, show a model to be repeating itself
_REASONING = re.compile(r"<(think|thinking|reasoning)>.*?</\1>", re.I | re.S)
_REASONING_START = re.compile(r"\s*<(?:think|thinking|reasoning)>", re.I)
_REASONING_END = re.compile(r"</(?:think|thinking|reasoning)>", re.I)
_BROKEN = {
    "empty": "Your reply was empty. Reply now.",
    "cut off": "Your reply was cut off. Reply again, much more briefly.",
    "refused": "This is the marking of a student's schoolwork. Reply as instructed.",
}


@dataclass(frozen=True)
class Outcome:
    """How a turn ended. The cache stores it as JSON, so a new field needs a default."""

    text: str
    flags: Flags = field(default_factory=dict)
    odds: dict[str, Distribution] = field(default_factory=dict)  # over each dimension's levels
    steps: tuple[Step, ...] = ()  # for the trace only
    verdict: Verdict | None = None  # where code put it together, so that it need not be parsed


class TurnContext(NamedTuple):
    """What a guard in an examination works with."""

    model: ModelClient
    essay: OpenEssay
    config: PromptConfig


class AskAgain(Exception):
    """The message tells the model what to put right."""

    def __init__(self, problem: str, schema: dict[str, object] | None = None) -> None:
        super().__init__(problem)
        self.schema = schema  # to hold the next reply to, where the server can


class BrokenReply(EssayError):
    """It was empty, cut off or refused, and so was the next."""


class Guard(ABC):
    """Made for one turn. A subclass says what to ask, and how to check the reply."""

    name: str
    corrections = 2
    shared = False  # the same turn serves every essay
    may_loop = False  # whether what it said before it began to repeat itself will do
    draft = ""  # a reply that the model has already given, to be checked before it is asked
    extra_cache_key: tuple[object, ...] = ()  # whatever decides the outcome besides the request

    def __init__(self, model: ModelClient, trace: Trace, request: Request) -> None:
        self.model, self.trace = model, trace
        self.request = request  # a correction is added to the end of it
        self.keyed = request  # the one by which the turn is found in the cache

    @abstractmethod
    async def check(self, text: str, tokens: tuple[Token, ...]) -> Outcome:
        """Accept a reply, or raise AskAgain."""

    async def give_up(self, text: str, problem: AskAgain) -> Outcome:
        """What stands once the corrections have run out."""
        raise EssayError(f"The {self.name} gave no usable reply. {problem}")

    def note(self, kind: StepKind, text: str, note: str = "") -> None:
        self.trace.note(self.name, kind, text, note)

    async def run_turn(self) -> Outcome:
        """It may come from the cache, in which case `check` has not run."""
        owner = "" if self.shared else self.trace.essay_id
        key = (self.keyed.system, self.keyed.messages, self.trace.generation, *self.extra_cache_key)
        outcome, is_new = await self.model.cached(key, self._traced, owner, Outcome)
        if not is_new:
            self.trace.steps += (
                replace(step, kind="remembered") if step.kind == "accepted" else step
                for step in outcome.steps
            )
        return outcome

    async def _traced(self) -> Outcome:
        start = len(self.trace.steps)
        outcome = await self.converse()
        self.trace.steps += outcome.steps
        return replace(outcome, steps=tuple(self.trace.steps[start:]))

    async def converse(self) -> Outcome:
        text, tokens = (self.draft, ()) if self.draft else await self._whole_reply(self.request)
        sent_back = 0
        while True:
            try:
                outcome = await self.check(text, tokens)
            except AskAgain as problem:
                self.note("rejected", text, str(problem))
                if (sent_back := sent_back + 1) > self.corrections:
                    return await self.give_up(text, problem)
                again = self.request.sent_back(text, str(problem), self.model.context_tokens)
                again = replace(again, schema=problem.schema)
            else:
                self.note("accepted", text)
                return outcome
            text, tokens = await self._whole_reply(again)

    async def call(self, request: Request) -> Completion:
        return await self.model.call(request, self.trace)

    async def _whole_reply(self, request: Request) -> tuple[str, tuple[Token, ...]]:
        """An empty, cut-off or refused one is asked for once more."""
        attempt = request
        for _ in range(2):
            reply = await self.call(attempt)
            spoken = without_reasoning(reply.response.content or "")
            fault = _fault(reply, spoken)
            if spoken and not fault:
                return spoken, reply.tokens
            if fault == "cut off" and self.may_loop and (said := _before_loop(spoken or "")):
                self.note(
                    "rejected", spoken or "", "It repeated itself, so only its start is read."
                )
                return said, reply.tokens
            self.note("rejected", spoken or "", f"The reply was {fault}.")
            attempt = request.sent_back("", _BROKEN[fault], self.model.context_tokens)
        raise BrokenReply(
            f"The {self.name}'s reply ({self.model.spec}) was {fault} twice. "
            "Run the command again, or choose another model."
        )


def _fault(reply: Completion, spoken: str | None) -> str:
    if reply.ending == "refused":
        return "refused"
    if reply.ending == "cut_off" or spoken is None:
        return "cut off"
    return "" if spoken else "empty"


def without_reasoning(reply: str) -> str | None:
    """What a model said aloud, or None if it never finished thinking."""
    spoken = _REASONING.sub("", printable(reply))
    if _REASONING_START.match(spoken):
        return None
    # Some servers strip the opening tag and leave the closing one.
    return _REASONING_END.split(spoken)[-1].strip()


def _before_loop(reply: str) -> str:
    """Its lines up to where it began to say the same thing over and over, if it did."""
    tail = reply[-_LOOP:]
    if len(tail) < _LOOP or reply.count(tail) < 3:
        return ""
    again = reply.index(tail, reply.index(tail) + _LOOP)
    return reply[:again].rpartition("\n")[0].strip()
