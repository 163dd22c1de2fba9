"""The interface of an engine: the task that each agent hands it, and the answer that comes back."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Protocol, TypeVar

from grader.analysis.analyser import Analysis
from grader.domain.essay import Flags
from grader.domain.grade import Answer, Step, StepKind, Usage, Verdict
from grader.domain.masking import Mask
from grader.domain.rubric import Question, Rubric
from grader.domain.scheme import added_up, point_by_point
from grader.text.quotes import EssayIndex

T = TypeVar("T")


@dataclass
class Trace:
    """What was said and spent on one essay. Engines write to it, and no agent reads from it."""

    essay_id: str = ""
    generation: int = 0  # turns are cached within one; --fresh starts another
    mask: Mask | None = None  # hides students' names in what is sent to a server
    steps: list[Step] = field(default_factory=list)
    usage: Usage = field(default_factory=Usage)

    def note(self, speaker: str, kind: StepKind, text: str, note: str = "") -> None:
        self.steps.append(Step(speaker, kind, text, note))


@dataclass(frozen=True)
class OpenEssay:
    """The essay under examination, which the encoders may still be reading."""

    text: str
    analysis: Awaitable[Analysis]
    trace: Trace
    encoding: Executor  # the encoders' threads, which are few, as each keeps its working memory

    @cached_property
    def index(self) -> EssayIndex:
        return EssayIndex(self.text)

    async def with_analysis(self, work: Callable[[Analysis], T]) -> T:
        """Wait for the encoders, then work in a thread, so that other essays' calls go on."""
        return await asyncio.to_thread(work, await self.analysis)


@dataclass(frozen=True)
class Ask:
    """Say the next line of the script."""

    script: tuple[str, ...]  # the questions, then the hand-over
    own_turns: tuple[str, ...]  # the Examiner's replies so far, whole

    @property
    def due(self) -> str:
        return self.script[len(self.own_turns)]


@dataclass(frozen=True)
class Find:
    """Answer one question from the essay."""

    question: Question
    number: int  # from 1
    asked: str  # in the Examiner's words


@dataclass(frozen=True)
class Answered:
    text: str
    quotes: tuple[str, ...]
    confidence: float | None = None
    places: tuple[int, ...] = ()  # of each quotation's sentence, where the engine knows it
    flags: Flags = field(default_factory=dict)


@dataclass(frozen=True)
class Evaluate:
    """Score the answers against the rubric."""

    rubric: Rubric
    answers: tuple[Answer, ...]  # as they stand on the channel
    reviews: tuple[str, ...] = ()  # each of which sent a verdict back
    reviewed: str = ""  # the last such verdict

    @cached_property
    def rows(self) -> Rubric:
        """The rubric as it is scored, with a row for each key point."""
        return point_by_point(self.rubric)

    def with_evidence(self, verdict: Verdict, *, prefer_own_quotes: bool = False) -> Verdict:
        """A verdict on the rows, as one on the rubric's dimensions, with the words behind each.

        Those are the row's own quotations, then those of the answers that it cites or rests on.
        """
        scores = {}
        for row in self.rows.dimensions:
            if found := verdict.dimensions.get(row.id):
                informing = self.rows.question_numbers(row)
                numbers = tuple([n for n in informing if n in found.questions] or informing)
                quotes = list(found.quotes)
                if not (quotes and prefer_own_quotes):
                    quotes += [quote for n in numbers for quote in self.answers[n - 1].quotes]
                unique = tuple(dict.fromkeys(quotes))
                scores[row.id] = replace(found, questions=numbers, quotes=unique)
        return added_up(replace(verdict, dimensions=scores), self.rubric)


@dataclass(frozen=True)
class Evaluation:
    text: str
    verdict: Verdict
    flags: Flags = field(default_factory=dict)


@dataclass(frozen=True)
class CheckVerdict:
    """Pass the verdict, or object to it."""

    answers: tuple[Answer, ...]
    verdict: Verdict
    said: tuple[str, ...]  # every turn so far, the verdict last
    round: int  # from 1


@dataclass(frozen=True)
class Opinion:
    text: str
    objection: str | None = None
    flags: Flags = field(default_factory=dict)


class Engine(Protocol):
    """`Builtin` or `LanguageModel`. One is made for each agent of each essay."""

    async def ask(self, task: Ask) -> str: ...

    async def find(self, task: Find) -> Answered: ...

    async def evaluate(self, task: Evaluate) -> Evaluation: ...

    async def review(self, task: CheckVerdict) -> Opinion: ...
