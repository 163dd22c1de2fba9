"""What is open while the command runs, grading in the background included."""

import logging
import shutil
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from starlette.requests import Request

from grader.domain.essay import Essay
from grader.domain.grade import Grade, Turn
from grader.domain.result import Result
from grader.errors import GraderError
from grader.grading.plan import Plan
from grader.grading.progress import Watcher
from grader.grading.run import carry_out
from grader.grading.scans import Transcription
from grader.models.spec import typed_key
from grader.review.app import ReviewApp
from grader.store import Store
from grader.store.arrival import SubmissionDiff
from grader.store.folder import make_folder, part_folder
from grader.workspace.assignment import Assignment, Upload, is_assignment, new_assignment

MODEL_FIELDS = ("engine", "provider", "name", "server", "scans")


class GradingJob(Watcher):
    """What a page may show of a run. The key lives only as long as the run's thread."""

    def __init__(self, work: Callable[["GradingJob"], None], key: str) -> None:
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

    def _run(self, work: Callable[["GradingJob"], None], key: str) -> None:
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


def grade_class(assignment: Assignment, plans: list[Plan], key: str) -> GradingJob:
    def work(job: GradingJob) -> None:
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
    return GradingJob(work, key)


class Trial(GradingJob):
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


class Desk:
    def __init__(self, folder: Path | None, say: Callable[[str], None]) -> None:
        self.root = (folder or Path()).resolve()
        self.home = self.root if folder else self.root / "results"  # of new assignments
        make_folder(self.root)
        self.jobs: dict[str, GradingJob] = {}
        self.trials: dict[str, Trial] = {}
        self.changing = threading.Lock()  # a double click must not start two runs
        self._say = say
        self._reviews: dict[str, ReviewApp] = {}
        self._opening = threading.Lock()

    def assignment(self, name: str) -> Assignment:
        assignment = Assignment(self.root, name)
        if not (name.isprintable() and is_assignment(assignment.folder)):
            raise GraderError("That assignment has been moved or deleted.")
        return assignment

    def new(self, name: str) -> Assignment:
        assignment = new_assignment(self.root, self.home, name)
        for kept in (self.jobs, self.trials, self._reviews):  # of a deleted one with this name
            kept.pop(assignment.name, None)
        return assignment

    def review(self, assignment: Assignment) -> ReviewApp:
        with self._opening:
            if assignment.name not in self._reviews:
                self._reviews[assignment.name] = ReviewApp(Store(assignment.folder), self._say)
            return self._reviews[assignment.name]

    @property
    def is_grading(self) -> bool:
        return any(each.running for each in (*self.jobs.values(), *self.trials.values()))

    def close(self) -> None:
        for job in self.jobs.values():
            job.stopping = True
        for review in self._reviews.values():
            review.close()
            review.store.close()


@dataclass(frozen=True)
class Visit:
    desk: Desk
    request: Request
    said: Mapping[str, str]  # in the address, or in the form
    uploads: list[Upload] = field(default_factory=list)

    @property
    def assignment(self) -> Assignment:
        return self.desk.assignment(self.request.query_params.get("in", ""))

    @property
    def job(self) -> GradingJob | None:
        return self.desk.jobs.get(self.assignment.name)

    def get(self, name: str) -> str:
        return self.said.get(name, "").strip()

    @property
    def model(self) -> dict[str, Any]:
        """The settings that the Grade step's form stands for. With none, the results' own stand."""
        if not (engine := self.get("engine")):
            return {}
        if engine != "service":
            return {"model": engine}
        model = f"{self.get('provider')}:{self.get('name')}"
        scans = model if self.get("scans") else None
        return {"model": model, "base_url": self.get("server"), "transcribe_model": scans}
