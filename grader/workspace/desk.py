"""What is open while the command runs, and what one request is about."""

import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from starlette.requests import Request

from grader.errors import GraderError
from grader.review.server import Review
from grader.store import Store
from grader.store.folder import make_folder
from grader.workspace.assignment import Assignment, Upload, is_assignment, new_assignment
from grader.workspace.jobs import Job, Trial

MODEL_FIELDS = ("engine", "provider", "name", "server", "scans")


class Desk:
    def __init__(self, folder: Path | None, say: Callable[[str], None]) -> None:
        self.root = (folder or Path()).resolve()
        self.home = self.root if folder else self.root / "results"  # of new assignments
        make_folder(self.root)
        self.jobs: dict[str, Job] = {}
        self.trials: dict[str, Trial] = {}
        self.changing = threading.Lock()  # a double click must not start two runs
        self._say = say
        self._reviews: dict[str, Review] = {}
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

    def review(self, assignment: Assignment) -> Review:
        with self._opening:
            if assignment.name not in self._reviews:
                self._reviews[assignment.name] = Review(Store(assignment.folder), self._say)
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
    def job(self) -> Job | None:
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
