"""What every LMS's grade file has in common."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from grader.domain.essay import Essay
from grader.domain.result import Result
from grader.domain.rubric import Rubric
from grader.errors import Choice, GraderError
from grader.files.decoding import Dialect
from grader.lms.points import NumberStyle, final_mark, read_number, scaled
from grader.lms.receipt import Receipt, who
from grader.lms.system import Lms, Student
from grader.lms.template import Cells, Template
from grader.text.display import number, one_line


class Unchanged(Exception):
    """This student's row must stay as it is in the LMS. The message says why."""


@dataclass(frozen=True)
class Job:
    """What the teacher asked for, and the receipt on which to tell them what happened."""

    rubric: Rubric
    essays: list[Essay]
    column: str | None
    points: Decimal | None
    receipt: Receipt


@dataclass(frozen=True)
class Assignment:
    place: int
    title: str
    id: str = ""
    points: str = ""  # as the file writes them

    def __str__(self) -> str:
        return f"{self.title} ({self.id})" if self.id else self.title


class Gradebook(ABC):
    lms: Lms  # whose ZIP has ids that this file knows
    dialect: Dialect
    head: list[Cells]  # the rows above the students'
    students: list[Student]

    @abstractmethod
    def __init__(self, path: Path | None, job: Job) -> None: ...

    @abstractmethod
    def fill(self, student: Student, result: Result) -> Cells:
        """The student's row with the grade in it. Raises Unchanged."""


class GradeColumn:
    """One assignment's column: its points, and how it writes numbers."""

    def __init__(self, template: Template, assignment: Assignment, job: Job) -> None:
        self.place = assignment.place
        self._receipt = job.receipt
        self._points = _points(assignment, job)
        own = [assignment.points, *(row[self.place] for row in template.rows)]
        others = (cell for row in template.rows for cell in row[self.place :])
        self._style = NumberStyle.of(own, others, template.dialect.separator)
        job.receipt.notes.append(f"Column: {assignment}, out of {number(float(self._points))}.")

    def filled(self, student: Student, result: Result) -> list[str]:
        cells = list(student.cells)
        before = cells[self.place].strip()
        if before.upper() in ("EX", "EXCUSED", "EXEMPT"):
            raise Unchanged("Excused in the gradebook.")
        grade = scaled(final_mark(result), result.rubric.out_of, self._points)
        cells[self.place] = self._style.write(grade)
        if read_number(before) not in (None, grade):
            self._receipt.warnings.append(
                f"{who(result.essay)}: {cells[self.place]} replaces the gradebook's {before}."
            )
        return cells


def choose(template: Template, assignments: Sequence[Assignment], wanted: str | None) -> Assignment:
    if not assignments:
        raise GraderError(
            f"{template.path} has no assignment that takes points. "
            "Create the assignment in your LMS, then download the file again."
        )
    found = assignments if wanted is None else _called(wanted, assignments, template.header)
    if len(found) == 1:
        return found[0]
    choices = ", ".join(f'"{each}"' for each in found or assignments)
    if wanted is None:
        problem = "has several assignments"
    else:
        problem = f"has {'several assignments' if found else 'no assignment'} called {wanted!r}"
    raise GraderError(
        f"{template.path} {problem}. Choose one with --column: {choices}.",
        choice=which_column([str(each) for each in found or assignments]),
    )


def which_column(names: Sequence[str]) -> Choice:
    return Choice("Which column takes these grades?", "column", {each: each for each in names})


def pick(cells: Sequence[str], places: Sequence[int]) -> Cells:
    return tuple(cells[place] for place in places)


def _called(wanted: str, assignments: Sequence[Assignment], header: Cells) -> list[Assignment]:
    """Never by part of a title: "Essay 1" is not "Essay 10"."""

    def plain(text: str) -> str:
        return one_line(text).casefold()

    return [
        each
        for each in assignments
        if plain(wanted)
        in map(plain, (header[each.place], str(each), each.title, each.id or each.title))
    ]


def _points(assignment: Assignment, job: Job) -> Decimal:
    stated = read_number(assignment.points)
    if job.points and stated and job.points != stated:
        raise GraderError(
            f"{assignment} is out of {assignment.points} in the template. "
            "Leave out --points, or change the points in your LMS and download the file again."
        )
    if points := job.points or stated:
        return points
    if assignment.points.strip():
        raise GraderError(
            f"The template gives {assignment.points!r} as the points of {assignment}, and grades "
            "cannot be scaled to that. Say what the assignment is out of with --points.",
            choice=Choice(f"What is {assignment.title} out of in your gradebook?", "points", {}),
        )
    raise GraderError(
        f"The template does not say what {assignment} is out of. Say so with --points, such as "
        f"--points {number(job.rubric.out_of)}.",
        choice=Choice(f"What is {assignment} out of in your gradebook?", "points", {}),
    )
