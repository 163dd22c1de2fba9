"""One essay's whole way: it is read, flagged, examined, corrected and saved."""

import asyncio
import logging
from collections.abc import Awaitable, Mapping
from concurrent.futures import Executor, Future
from dataclasses import dataclass, replace

from grader.advice.corrections import corrections
from grader.analysis.analyser import Analyser, Analysis, features
from grader.domain.essay import Essay, Flags
from grader.domain.feedback import Note
from grader.domain.grade import Features, Grade, Role, Turn
from grader.domain.masking import Mask, Roster
from grader.engines.builtin.engine import Builtin, disputed
from grader.engines.llm.client import ModelClient
from grader.engines.llm.engine import LanguageModel
from grader.engines.llm.guard import TurnContext
from grader.engines.llm.prompts import PromptConfig
from grader.engines.local import LocalReader
from grader.engines.tasks import Engine, OpenEssay, Trace
from grader.errors import GraderError
from grader.examination.agents import ChatConfig
from grader.examination.chat import examine
from grader.grading.plan import NOT_ENGLISH, Plan
from grader.grading.progress import Watcher
from grader.integrity.flags import flag_essay
from grader.models.calls import RunPaused
from grader.models.spec import LOCAL
from grader.store import Store
from grader.text.display import printable
from grader.text.language import is_english

_log = logging.getLogger("grader")
_log.addHandler(logging.NullHandler())


@dataclass(frozen=True)
class LanguageModels:
    """A run has these only if a language model plays some role."""

    clients: Mapping[Role, ModelClient]
    prompts: PromptConfig
    roster: Roster  # the names to hide from them


@dataclass
class EssayGrader:
    """What the essays of one run share."""

    plan: Plan
    store: Store
    watcher: Watcher
    chat: ChatConfig
    models: LanguageModels | None
    analyser: Future[Analyser]  # the encoders, which may still be loading
    encoding: Executor  # for their work, which runs on every core
    studying: Executor  # for work that holds Python's lock, and so gains nothing by more threads
    graded: int = 0

    async def grade_and_save(self, essay: Essay) -> None:
        try:
            grade = await self._grade(essay)
        except (GraderError, RunPaused):
            raise  # these stop the run; any other fault fails only this essay
        except Exception as error:
            _log.exception("Grading %s failed", essay.id)
            cause = printable(f"{type(error).__name__}: {error}")[:300]
            grade = Grade("failed", error=f"Unexpected fault ({cause}). Run the command again.")
        self.store.save_grade(essay, grade)
        self.graded += grade.status == "graded"
        self.watcher.finished(essay, grade)

    async def _grade(self, essay: Essay) -> Grade:
        english = is_english(essay.text)
        if not english and self.plan.english_only:
            return Grade("skipped", error=NOT_ENGLISH)
        mask = Mask(self.models.roster, essay) if self.models else None
        trace = Trace(essay.id, self.store.generation(essay.id), mask)

        # The examination starts at once. An engine waits for the analysis only if it needs it.
        analysis = asyncio.get_running_loop().run_in_executor(self.encoding, self._analyse, essay)
        study = asyncio.create_task(self._study(essay, analysis))

        def on_turn(turn: Turn) -> None:
            if study.done():
                study.result()  # if that failed there can be no grade, so pay for no more turns
            self.watcher.turn(turn)

        try:
            opened = OpenEssay(essay.text, analysis, trace, self.encoding)
            engines = {role: self._engine(role, opened, english) for role in self.plan.setup.models}
            grade = await examine(engines, self.chat, on_turn)
            measured, flags, corrected = await study
        finally:
            study.cancel()

        flags |= mask.flags if mask else {}
        if english and grade.verdict and grade.verdict.was_read:
            flags |= await asyncio.to_thread(disputed, await analysis, grade.verdict)
        grade = replace(grade, trace=tuple(trace.steps), usage=trace.usage)
        return replace(grade, flags=flags | grade.flags, features=measured, corrections=corrected)

    def _analyse(self, essay: Essay) -> Analysis:
        return self.analyser.result().analyse(essay.text)

    async def _study(
        self, essay: Essay, analysis: Awaitable[Analysis]
    ) -> tuple[Features, Flags, tuple[Note, ...]]:
        """All that no agent needs: what calibration goes by, the flags and the corrections."""
        done = await analysis
        return await asyncio.get_running_loop().run_in_executor(
            self.studying,
            lambda: (features(done), flag_essay(done), corrections(essay, self.chat.rubric)),
        )

    def _engine(self, role: Role, essay: OpenEssay, english: bool) -> Engine:
        if self.models is None or role not in self.models.clients:
            return Builtin(essay, skims=bool(self.models and self.models.prompts.searched))
        model = self.models.clients[role]
        # `local` is the built-in engine with a second reader, wherever that engine can do the task.
        if model.spec == LOCAL and english and role != "Reviewer":
            return Builtin(essay, LocalReader(model, essay.trace, role))
        prompts = self.models.prompts.for_essay(essay.trace.essay_id)
        return LanguageModel(TurnContext(model, essay, prompts))
