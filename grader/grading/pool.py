"""The examinations of one run, many at a time."""

import asyncio
import logging
import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace

from grader.advice.corrections import corrections
from grader.analysis.analyser import Analyser, Analysis, features
from grader.analysis.kinds import needs_reader
from grader.domain.essay import Essay, Flags
from grader.domain.grade import Features, Grade, Role, Usage
from grader.domain.masking import Mask, Roster
from grader.domain.rubric import Rubric
from grader.engines.builtin.second_opinion import disputed
from grader.engines.engine import Engine, Trace
from grader.engines.registry import open_engine
from grader.errors import GraderError
from grader.examination.examine import examine
from grader.grading.estimate import estimate
from grader.grading.plan import NOT_ENGLISH, Plan
from grader.grading.settings import BUILTIN, USUAL_CONCURRENCY, language_models
from grader.grading.watcher import Watcher
from grader.grading.workers import side_by_side
from grader.integrity.flags import flag_essay
from grader.models.calls import RunPaused
from grader.models.meter import Budget, Meter
from grader.models.spec import LOCAL
from grader.store import Store
from grader.text.display import printable
from grader.text.language import is_english

# An essay has one call in flight at most, so it takes several for each slot to keep them all busy.
_OPEN_ESSAYS_A_SLOT = 4
_READERS = min((os.cpu_count() or 1) + 1, 4)  # one spare, as each often waits for Python's lock
_ENGLISH_ONLY_FLAGS = ("off_topic", "not_prose")
_log = logging.getLogger("grader")
_log.addHandler(logging.NullHandler())


class Pool:
    def __init__(self, plan: Plan, store: Store, watcher: Watcher) -> None:
        settings = plan.settings
        self.meter = Meter(
            store,
            Budget(settings.max_tokens, settings.max_cost),
            settings.concurrency or USUAL_CONCURRENCY,
        )
        self.paused: str | None = None
        self.graded = 0
        self._plan, self._panel, self._store, self._watcher = plan, plan.panel, store, watcher
        self._engines: dict[Role, Engine] = {}
        self._roster = None
        if language_models(plan.setup):
            self._roster = Roster(store.essays(withdrawn=True), plan.setup.rubric)
        self._threads = ThreadPoolExecutor(_READERS)

    def grade(self, essays: Sequence[Essay]) -> None:
        # Models load outside the event loop, where Ctrl-C can break into a download.
        with asyncio.Runner() as runner, ExitStack() as closing:
            closing.callback(self._threads.shutdown, wait=False, cancel_futures=True)
            for engine in self._open_engines(essays):
                closing.callback(lambda each: runner.run(each.close()), engine)
            likely = estimate(self._plan, essays[:1])  # also finds a rubric too large to send
            analyser = Analyser(self._plan.setup.rubric.for_machine)
            self._watcher.starting(len(essays))
            runner.run(self._examine_all(iter(essays), analyser, self._width(likely)))

    def _open_engines(self, essays: Sequence[Essay]) -> Iterator[Engine]:
        setup, opened = self._plan.setup, {}
        for role, model in setup.models.items():
            if model == str(LOCAL) and not _needs_local_model(role, self._panel.rubric, essays):
                model = BUILTIN
            if model not in opened:
                opened[model] = open_engine(
                    model,
                    self.meter,
                    base_url=setup.base_url,
                    context_tokens=setup.context_tokens,
                    timeout=self._plan.settings.timeout,
                )
                yield opened[model]
            self._engines[role] = opened[model]
            # A local model's file may show that it holds less than was assumed.
            self._panel.context_tokens[role] = opened[model].context_tokens

    async def _examine_all(self, queue: Iterator[Essay], analyser: Analyser, width: int) -> None:
        ours_to_choose = language_models(self._plan.setup) and not self._plan.settings.concurrency
        is_slow = self.meter.server_is_slow if ours_to_choose else None
        await side_by_side(lambda: self._work_through(queue, analyser), width, is_slow)

    def _width(self, one_essay: Usage) -> int:
        """How many essays to keep open at once."""
        if not language_models(self._plan.setup):
            return _READERS + 1
        if any(engine.one_essay_at_a_time for engine in self._engines.values()):
            return 1
        # A small budget should finish a few essays, not begin many.
        affordable = int(self.meter.budget.times_over(one_essay) / 2)
        slots = self._plan.settings.concurrency or USUAL_CONCURRENCY
        return max(1, min(affordable, _OPEN_ESSAYS_A_SLOT * slots))

    async def _work_through(self, queue: Iterator[Essay], analyser: Analyser) -> None:
        for essay in queue:
            if self.paused:
                return
            try:
                grade = await self._grade(essay, analyser)
            except RunPaused as pause:
                self.paused = self.paused or str(pause)
                return
            except GraderError:
                raise
            except Exception as error:
                _log.exception("Grading %s failed", essay.id)
                cause = printable(f"{type(error).__name__}: {error}")[:300]
                grade = Grade("failed", error=f"Unexpected fault ({cause}). Run the command again.")
            self._store.save_grade(essay, grade)
            self.graded += grade.status == "graded"
            self._watcher.finished(essay, grade)

    async def _grade(self, essay: Essay, analyser: Analyser) -> Grade:
        english = is_english(essay.text)
        if not english and self._plan.english_only:
            return Grade("skipped", error=NOT_ENGLISH)
        loop = asyncio.get_running_loop()
        analysis, measured, flags = await loop.run_in_executor(
            self._threads, _study, analyser, essay
        )
        if not english:
            flags = {name: why for name, why in flags.items() if name not in _ENGLISH_ONLY_FLAGS}
        panel = self._panel.for_essay(essay.id)
        mask = Mask(self._roster, essay) if self._roster else None
        trace = Trace(essay.id, self._store.generation(essay.id), mask)
        grade = await examine(analysis, panel, self._engines, trace, self._watcher.turn)
        flags |= mask.flags if mask else {}
        if english and grade.verdict:
            flags |= disputed(analysis, grade.verdict)
        corrected = corrections(essay, panel.rubric)
        return replace(grade, flags=flags | grade.flags, features=measured, corrections=corrected)


def _needs_local_model(role: Role, rubric: Rubric, essays: Sequence[Essay]) -> bool:
    """It takes gigabytes, and adds nothing to rows that the built-in engine measures."""
    if role in ("Student", "Evaluator"):
        return needs_reader(rubric) or not all(is_english(each.text) for each in essays)
    return role == "Reviewer"


def _study(analyser: Analyser, essay: Essay) -> tuple[Analysis, Features, Flags]:
    analysis = analyser.analyse(essay.text)
    return analysis, features(analysis), flag_essay(analysis)
