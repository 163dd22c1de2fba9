"""Grading in the background, so that it goes on when the tab is closed."""

import logging
import shutil
import threading
from collections.abc import Callable
from dataclasses import replace

from grader.domain.essay import Essay
from grader.domain.grade import Grade, Turn
from grader.domain.result import Result
from grader.errors import GraderError
from grader.grading.plan import Plan
from grader.grading.progress import Watcher
from grader.grading.run import carry_out
from grader.grading.scans import Transcription
from grader.models.spec import typed_key
from grader.store.arrival import SubmissionDiff
from grader.store.folder import part_folder
from grader.workspace.assignment import Assignment


class Job(Watcher):
    """What a page may show of a run. The key lives only as long as the run's thread."""

    def __init__(self, work: Callable[["Job"], None], key: str) -> None:
        self.doing, self.done, self.total = "Getting ready", 0, 0
        self.notes: list[str] = []
        self.error = ""
        self.stopping = False
        self._part = ""
        self._thread = threading.Thread(target=self._run, args=(work, key), daemon=True)
        self._thread.start()

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    def _run(self, work: Callable[["Job"], None], key: str) -> None:
        typed_key.set(key)
        try:
            work(self)
        except GraderError as error:
            self.error = str(error)
        except Exception:
            logging.getLogger(__name__).exception("Grading failed")
            self.error = "Something went wrong. What was graded is saved, so try again."

    def transcribing(self, done: int, scans: int) -> None:
        self._check_stop()
        self.doing, self.done, self.total = "Reading scans", done, scans

    def part(self, name: str) -> None:
        self._part = name

    def starting(self, essays: int) -> None:
        self._check_stop()
        self.doing, self.done, self.total = f"Grading {self._part}".strip(), 0, essays

    def finished(self, essay: Essay, grade: Grade) -> None:
        self.done += 1
        self._check_stop()

    def _check_stop(self) -> None:
        if self.stopping:
            raise GraderError("You stopped the grading. What was graded is saved.")


def grade_class(assignment: Assignment, plans: list[Plan], key: str) -> Job:
    def work(job: Job) -> None:
        spent = 0.0
        for plan in plans:
            if (limit := plan.settings.max_cost) is not None:
                plan = replace(
                    plan, settings=replace(plan.settings, max_cost=max(limit - spent, 0))
                )
            run = carry_out(plan, job)
            spent += run.usage.cost or 0
            job.notes += [note for note in run.notes if note not in job.notes]
            job.error = job.error or run.paused or ""
        assignment.mark_taken(tray)

    tray = assignment.tray
    return Job(work, key)


class Trial(Job):
    """One essay, examined in a folder that is then thrown away."""

    def __init__(self, assignment: Assignment, plans: list[Plan], wanted: str, key: str) -> None:
        self.essays = [essay for plan in plans for essay in plan.essays if essay.text]
        if not self.essays:
            raise GraderError("No essay can be read yet, so there is none to try it on.")
        self.essay = next((each for each in self.essays if each.id == wanted), self.essays[0])
        self.chosen: dict[str, str] = {}  # the model, as the Grade step’s form had it
        self.turns: list[Turn] = []
        self.result: Result | None = None
        self._folder, self._plan = assignment.file(".trial"), plans[0]
        super().__init__(lambda _: self._examine(), key)

    def turn(self, turn: Turn) -> None:
        self.turns.append(turn)

    def _examine(self) -> None:
        plan, folder = self._plan, self._folder
        parts = {
            part.name: replace(
                plan.parts[part.name], folder=part_folder(folder, part), earlier=None
            )
            for part in plan.setup.rubric.parts
        }
        plan = replace(plan, folder=folder, earlier=None, parts=parts)
        plan = replace(plan, arrival=SubmissionDiff([self.essay]), transcription=Transcription())
        try:
            run = carry_out(plan, self)
            [self.result], self.error = run.results(), run.paused or ""
        finally:
            shutil.rmtree(folder, ignore_errors=True)
