"""What every LMS's grade file has in common: choosing a column, and writing marks in its style."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path
from typing import Self

from grader.domain.essay import Essay
from grader.domain.result import Result
from grader.domain.rubric import Rubric
from grader.errors import Choice, GraderError
from grader.files.decoding import Dialect
from grader.lms.receipt import Receipt, who
from grader.lms.system import Cells, Lms, Student, Template, read_template
from grader.text.display import number, one_line

_NUMBER = re.compile(r"(?P<whole>\d+|\d{1,3}([.,'’ ]\d{3})+)((?P<mark>[.,])(?P<decimals>\d+))?")
_ONE_OR_A_THOUSAND = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")


class Unchanged(Exception):
    """This student's row must stay as it is in the LMS. The message says why."""


@dataclass(frozen=True)
class ExportJob:
    """What the teacher asked for, and the receipt on which to tell them what happened."""

    rubric: Rubric
    essays: list[Essay]
    column: str | None
    points: Decimal | None
    receipt: Receipt


@dataclass(frozen=True)
class GradeColumn:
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
    def __init__(self, path: Path | None, job: ExportJob) -> None: ...

    @abstractmethod
    def fill(self, student: Student, result: Result) -> Cells:
        """The student's row with the grade in it. Raises Unchanged."""


class ColumnGradebook(Gradebook):
    """A gradebook with a column for each assignment, of which one is filled in."""

    def __init__(self, path: Path | None, job: ExportJob) -> None:
        if path is None:
            needed = f"--to {self.lms.name} fills in your own gradebook file."
            raise GraderError(f"{needed} {self.lms.expected}")
        self.template = template = read_template(path, self.lms.is_header, self.lms.expected)
        self.receipt, self.dialect = job.receipt, template.dialect
        self.students = self.lms.students(template)
        assignment = self.assignment(job.column)
        self.place, self._points = assignment.place, _points(assignment, job)
        own = [assignment.points, *(row[self.place] for row in template.rows)]
        others = (cell for row in template.rows for cell in row[self.place :])
        self._style = NumberStyle.of(own, others, template.dialect.separator)
        job.receipt.notes.append(f"Column: {assignment}, out of {number(float(self._points))}.")
        self.lay_out()

    @abstractmethod
    def assignment(self, wanted: str | None) -> GradeColumn:
        """The one to fill in. `wanted` is what --column says."""

    @abstractmethod
    def lay_out(self) -> None:
        """Set `head`, and tell the teacher what the upload will lack."""

    def with_grade(self, student: Student, result: Result) -> list[str]:
        cells = list(student.cells)
        before = cells[self.place].strip()
        if before.upper() in ("EX", "EXCUSED", "EXEMPT"):
            raise Unchanged("Excused in the gradebook.")
        grade = scaled(final_mark(result), result.rubric.out_of, self._points)
        cells[self.place] = self._style.write(grade)
        if read_number(before) not in (None, grade):
            self.receipt.warnings.append(
                f"{who(result.essay)}: {cells[self.place]} replaces the gradebook's {before}."
            )
        return cells


def choose(
    template: Template, assignments: Sequence[GradeColumn], wanted: str | None
) -> GradeColumn:
    if not assignments:
        raise GraderError(
            f"{template.path} has no assignment that takes points. "
            "Create the assignment in your LMS, then download the file again."
        )
    found = assignments if wanted is None else _called(wanted, assignments, template.header)
    if len(found) == 1:
        return found[0]
    choices = ", ".join(f'"{each}"' for each in found or assignments)
    problem = "has several assignments" if found else "has no assignment"
    problem += "" if wanted is None else f" called {wanted!r}"
    raise GraderError(
        f"{template.path} {problem}. Choose one with --column: {choices}.",
        choice=which_column([str(each) for each in found or assignments]),
    )


def which_column(names: Sequence[str]) -> Choice:
    return Choice("Which column takes these grades?", "column", {each: each for each in names})


def pick(cells: Sequence[str], places: Sequence[int]) -> Cells:
    return tuple(cells[place] for place in places)


def _called(wanted: str, assignments: Sequence[GradeColumn], header: Cells) -> list[GradeColumn]:
    """Never by part of a title: "Essay 1" is not "Essay 10"."""
    names = {e: (header[e.place], str(e), e.title, e.id or e.title) for e in assignments}
    key = one_line(wanted).casefold()
    return [each for each in names if any(one_line(n).casefold() == key for n in names[each])]


def _points(assignment: GradeColumn, job: ExportJob) -> Decimal:
    stated = read_number(assignment.points)
    if job.points and stated and job.points != stated:
        raise GraderError(
            f"{assignment} is out of {assignment.points} in the template. "
            "Leave out --points, or change the points in your LMS and download the file again."
        )
    if points := job.points or stated:
        return points
    choice = Choice(f"What is {assignment.title} out of in your gradebook?", "points", {})
    if assignment.points.strip():
        raise GraderError(
            f"The template gives {assignment.points!r} as the points of {assignment}, and grades "
            "cannot be scaled to that. Say what the assignment is out of with --points.",
            choice=choice,
        )
    raise GraderError(
        f"The template does not say what {assignment} is out of. Say so with --points, such as "
        f"--points {number(job.rubric.out_of)}.",
        choice=choice,
    )


@dataclass(frozen=True)
class NumberStyle:
    mark: str = "."
    decimals: int = 0  # at least; a mark that needs two gets them

    @classmethod
    def of(cls, own: Iterable[str], others: Iterable[str], separator: str) -> Self:
        """The assignment's own numbers settle the style. Other columns may show the mark."""
        numbers = [found for cell in own if (found := _number(cell))]
        decimals = min((len(found["decimals"] or "") for found in numbers), default=0)
        marks = [found["mark"] for found in numbers if found["mark"]] or [
            found["mark"] for cell in others if (found := _number(cell)) and found["mark"]
        ]
        return cls(marks[0] if marks else "," if separator == ";" else ".", min(decimals, 2))

    def write(self, value: Decimal) -> str:
        whole, _, decimals = f"{value:.2f}".partition(".")
        decimals = decimals.rstrip("0").ljust(self.decimals, "0")
        return f"{whole}{self.mark}{decimals}" if decimals else whole


def read_number(cell: str) -> Decimal | None:
    """None for anything else, and for 1,000, which is one or a thousand."""
    found = _number(cell)
    if found is None:
        return None
    return Decimal(re.sub(r"\D", "", found["whole"]) + "." + (found["decimals"] or "0"))


def final_mark(result: Result) -> float:
    if result.final_score is None:
        raise ValueError(f"{result.id} has no grade")
    return result.final_score


def scaled(score: float, top: float, points: Decimal) -> Decimal:
    exact = Decimal(str(score)) * points / Decimal(str(top))
    return exact.quantize(Decimal("0.01"), ROUND_HALF_UP)


def _number(cell: str) -> re.Match[str] | None:
    cell = one_line(cell)
    return None if _ONE_OR_A_THOUSAND.fullmatch(cell) else _NUMBER.fullmatch(cell)
