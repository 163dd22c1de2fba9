"""The built-in engine: it does each task from the essay's analysis, and builds no prompt."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace

from grader.analysis.analyser import Analysis
from grader.analysis.kinds import is_read, kinds_of, point_in
from grader.analysis.passages import Found, Passage, best_answer, nearest, queries_for
from grader.analysis.reader import Hearing, Query
from grader.domain.essay import Flags
from grader.domain.grade import Answer, Verdict
from grader.domain.rubric import Question
from grader.engines.builtin.content import quoted_passages
from grader.engines.builtin.judge import Scorer, judge
from grader.engines.tasks import (
    Answered,
    Ask,
    CheckVerdict,
    Evaluate,
    Evaluation,
    Find,
    OpenEssay,
    Opinion,
)
from grader.engines.wording import answer_with, format_verdict
from grader.errors import GraderError

_ENOUGH_TO_DISPUTE = 0.5  # of the rubric's weight
_FAR = 1 / 3  # of the scale; the engine's own level can be off by a quarter
_DISPUTED = (
    "The model and the built-in engine differ by over a third of the scale. Mark it yourself."
)

# Given what the small reader made of each passage, it gives what the two of them make of it.
SecondReader = Callable[[list[Passage], Query, list[Hearing]], Awaitable[list[Hearing]]]


@dataclass(frozen=True)
class Builtin:
    essay: OpenEssay
    second_reader: SecondReader | None = None  # all that `--model local` adds
    skims: bool = False  # where the Evaluator reads the essay itself, and makes up for a miss

    async def ask(self, task: Ask) -> str:
        return self._said("Examiner", task.due)

    async def find(self, task: Find) -> Answered:
        analysis, question, confidence = await self.essay.analysis, task.question, None
        if is_read(analysis.rubric, question):
            passages = await asyncio.to_thread(analysis.passages_for, question)
            if self.skims and not point_in(question):
                passages = await asyncio.to_thread(nearest, passages, question)
            found = await self._read(question, passages)
            places, confidence = found.places, found.confidence
        else:
            places = tuple(await asyncio.to_thread(analysis.answering, question))
        quotes = tuple(analysis.prose.sentences[at].excerpt for at in places)
        return Answered(self._said("Student", answer_with(quotes)), quotes, confidence, places)

    async def evaluate(self, task: Evaluate) -> Evaluation:
        pairs = zip(task.rubric.questions, task.answers, strict=True)
        answers = [await self._with_confidence(*pair) for pair in pairs]
        verdict = await self.essay.with_analysis(lambda analysis: judge(analysis, answers))
        text = self._said("Evaluator", format_verdict(verdict, task.rows))
        return Evaluation(text, task.with_evidence(verdict))

    async def review(self, task: CheckVerdict) -> Opinion:
        raise GraderError("The built-in engine cannot be a second marker.")

    async def _with_confidence(self, question: Question, answer: Answer) -> Answer:
        """A language model's answer comes with none, so what it quotes is read."""
        analysis = await self.essay.analysis
        if answer.confidence is not None or not is_read(analysis.rubric, question):
            return answer
        found = await self._read(question, quoted_passages(analysis, answer))
        return replace(answer, confidence=found.confidence)

    async def _read(self, question: Question, passages: list[Passage]) -> Found:
        """How well these passages answer the question, and with which sentences."""
        analysis, heard = await self.essay.analysis, []
        for query in queries_for(analysis.rubric, question, passages) if passages else ():
            # Side by side, so that even one essay is read on every core.
            readings = (self.essay.encoding.submit(analysis.hear, query, each) for each in passages)
            hearings = await asyncio.gather(*map(asyncio.wrap_future, readings))
            if self.second_reader:
                hearings = await self.second_reader(passages, query, hearings)
            heard.append(hearings)
        return best_answer(passages, heard)

    def _said(self, speaker: str, text: str) -> str:
        self.essay.trace.note(speaker, "accepted", text)
        return text


def disputed(analysis: Analysis, verdict: Verdict) -> Flags:
    """A check on a language model's verdict, from the rows that can be measured."""
    rubric, kinds = analysis.rubric, kinds_of(analysis.rubric)
    given = {key: each.score for key, each in verdict.dimensions.items()}
    measured = [key for key, row in kinds.items() if row.traits or row.kind == "argument"]
    rows = [each for each in rubric.dimensions if each.id in given and each.id in measured]
    weight = sum(map(rubric.share, rows))
    if weight < _ENOUGH_TO_DISPUTE:
        return {}
    answers = [Answer(each.text, "", tuple(analysis.passages(each))) for each in rubric.questions]
    own = Scorer(analysis, answers)
    gap = sum(rubric.share(e) * (given[e.id] - own.judgement(e).score) / e.top for e in rows)
    return {"disputed": _DISPUTED} if abs(gap) / weight > _FAR else {}
