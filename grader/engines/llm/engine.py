"""The language-model engine: it hands each task to the guard that words it and checks the reply."""

from grader.engines.llm import student
from grader.engines.llm.dossier import dossier_for
from grader.engines.llm.evaluator import EvaluatorGuard
from grader.engines.llm.examiner import ExaminerGuard
from grader.engines.llm.guard import TurnContext
from grader.engines.llm.reviewer import ReviewerGuard
from grader.engines.tasks import Answered, Ask, CheckVerdict, Evaluate, Evaluation, Find, Opinion


class LanguageModel:
    def __init__(self, context: TurnContext) -> None:
        self._context, self._essay, self._config = context, context.essay, context.config
        self._drafts: dict[int, str] | None = None  # from `--one-pass`, by question number

    async def ask(self, task: Ask) -> str:
        return (await ExaminerGuard(self._context, task).run_turn()).text

    async def find(self, task: Find) -> Answered:
        if self._drafts is None:
            self._drafts = await student.draft_answers(self._context)
        guard = await student.guard_for(self._context, task)
        guard.draft = self._drafts.get(task.number, "")
        outcome = await guard.run_turn()
        quotes = self._essay.index.true_quotes(outcome.text)
        return Answered(outcome.text, quotes, flags=outcome.flags)

    async def evaluate(self, task: Evaluate) -> Evaluation:
        dossier = await dossier_for(self._config, "Evaluator", self._essay, task.answers)
        guard = EvaluatorGuard(self._context, task, dossier)
        return guard.evaluation(await guard.run_turn())

    async def review(self, task: CheckVerdict) -> Opinion:
        dossier = await dossier_for(self._config, "Reviewer", self._essay, task.answers)
        guard = ReviewerGuard(self._context, task, dossier)
        return guard.opinion(await guard.run_turn())
