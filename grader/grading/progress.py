"""What a run reports: beforehand, as it goes, and at its end."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from grader.domain.essay import Essay
from grader.domain.grade import Grade, Turn, Usage
from grader.domain.mark import Calibration
from grader.domain.result import Result
from grader.measurement.calibration import GradeChange
from grader.store import Store


class Outlook(NamedTuple):
    """What a plan would grade, skip and cost."""

    problems: dict[str, str | None]  # for each essay, why it cannot be graded
    pending: set[str]  # the ids of those that would be
    usage: Usage


class Watcher:
    """Subclass this and override what you need. The base class watches nothing."""

    def transcribing(self, done: int, scans: int) -> None:
        """This many of the scanned essays have been read, which comes before any is examined."""

    def part(self, name: str) -> None:
        """An exam's next part comes up. Each goes through the calls below, as a run does."""

    def starting(self, essays: int) -> None:
        """The models are ready, and this many essays are to be examined."""

    def turn(self, turn: Turn) -> None:
        """A turn was posted in one of the chats."""

    def finished(self, essay: Essay, grade: Grade) -> None:
        """An essay's grade, or its failure, has been saved."""


@dataclass(frozen=True)
class ScoreChange:
    id: str
    before: float  # on the present rubric's scale
    after: float


@dataclass
class Run:
    folder: Path
    ids: list[str]  # in input order
    usage: Usage = field(default_factory=Usage)  # of this run alone
    retries: int = 0
    examined: int = 0
    seconds: float = 0.0
    paused: str | None = None  # why some essays were left pending
    notes: list[str] = field(default_factory=list)
    rubric_changes: list[str] = field(default_factory=list)
    moves: list[ScoreChange] = field(default_factory=list)  # after a rubric edit, largest first
    not_regraded: dict[str, str] = field(default_factory=dict)  # why; their earlier grades stand

    def results(self) -> Iterator[Result]:
        with Store(self.folder) as store:
            yield from store.results(self.ids)


@dataclass
class FeedbackRun:
    folder: Path
    model: str
    to_write: list[str] = field(default_factory=list)
    up_to_date: list[str] = field(default_factory=list)
    unscored: list[str] = field(default_factory=list)  # or with no text to comment on
    written: list[str] = field(default_factory=list)
    failed: dict[str, str] = field(default_factory=dict)  # why; their earlier feedback stays
    usage: Usage = field(default_factory=Usage)  # of a dry run, the estimate
    paused: str | None = None
    notes: list[str] = field(default_factory=list)

    def results(self) -> Iterator[Result]:
        with Store(self.folder) as store:
            asked = {*self.to_write, *self.up_to_date, *self.unscored}
            yield from store.results(key for key in store.ids() if key in asked)


@dataclass(frozen=True)
class Calibrated:
    calibration: Calibration | None  # None if nothing was fitted, as after a sheet of overrides
    rescored: int  # essays with no mark, which now have a calibrated score
    notes: list[str]  # what was taken from the sheet, and any file that could not be written
    parts: "dict[str, Calibrated]" = field(default_factory=dict)  # an exam has only these fits
    moves: list[GradeChange] = field(default_factory=list)  # the largest first
    problem: str = ""  # why the marks could not be fitted, and the cure
    released: bool = False  # the class's unmarked grades may be exported
