"""The language-model engine: it hands each task to the guard that words it and checks the reply."""

from dataclasses import dataclass

from grader.engines.llm import student
from grader.engines.llm.client import ModelClient
from grader.engines.llm.dossier import dossier_for
from grader.engines.llm.evaluator import EvaluatorGuard
from grader.engines.llm.examiner import ExaminerGuard
from grader.engines.llm.prompts import PromptConfig
from grader.engines.llm.reviewer import ReviewerGuard
from grader.engines.tasks import (
    Ask,
    Evaluate,
    Evaluation,
    Find,
    Finding,
    OpenEssay,
    Opinion,
    Review,
)


@dataclass
class LanguageModel:
    essay: OpenEssay
    model: ModelClient
    config: PromptConfig
    _drafts: dict[int, str] | None = None  # the answers of `--one-pass`, by question number

    async def ask(self, task: Ask) -> str:
        guard = ExaminerGuard(self.model, self.essay.trace, self.config, task)
        return (await guard.run_turn()).text

    async def find(self, task: Find) -> Finding:
        if self._drafts is None:
            self._drafts = await student.draft_answers(self.model, self.essay, self.config)
        guard = await student.guard_for(self.model, self.essay, self.config, task)
        guard.draft = self._drafts.get(task.number, "")
        outcome = await guard.run_turn()
        quotes = self.essay.index.true_quotes(outcome.text)
        return Finding(outcome.text, quotes, flags=outcome.flags)

    async def evaluate(self, task: Evaluate) -> Evaluation:
        dossier = await dossier_for(self.config, "Evaluator", self.essay, task.answers)
        guard = EvaluatorGuard(self.model, self.essay, self.config, task, dossier)
        return guard.evaluation(await guard.run_turn())

    async def review(self, task: Review) -> Opinion:
        dossier = await dossier_for(self.config, "Reviewer", self.essay, task.answers)
        guard = ReviewerGuard(self.model, self.essay, self.config, task, dossier)
        return guard.opinion(await guard.run_turn())
