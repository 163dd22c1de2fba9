"""Brightspace: its ZIP of submissions, whose ids are not in its grade export, and that export."""

import re
from datetime import datetime
from pathlib import Path

from grader.domain.essay import Essay, Writer
from grader.domain.result import Result
from grader.lms.gradebook import Assignment, Gradebook, GradeColumn, Job, choose, pick
from grader.lms.system import Label, Lms, Student
from grader.lms.template import Cells, Template, find
from grader.text.names import file_name

_FILE_NAME = re.compile(
    r"(?P<id>\d+)-\d+ - (?P<name>.+?)(?: -)* - (?P<time>[^-]*\d{4}[^-]*?\d{3,4}(?:\s?[AP]M)?)"
    r"(?: - (?P<file>.+))?"
)
_TIME = re.compile(r"(.+?),? (\d{1,2})(\d\d)\s?([AP]M)?")
_KEYS = ("OrgDefinedId", "Username")
_END = "End-of-Line Indicator"
_ITEM = re.compile(r"(?P<title>.*\S)\s+Points Grade\s*(<(?P<about>[^<>]*)>)?", re.DOTALL | re.I)
_MAX_POINTS = re.compile(r"Max ?Points:\s*([^\s>]+)", re.IGNORECASE)


class Brightspace(Lms):
    name = "brightspace"
    expected = (
        "Give the CSV from Brightspace's Grades > Export as --template, "
        "with Points grade, Last Name and First Name ticked."
    )

    def label(self, part: str, rest: tuple[str, ...], *, given: bool) -> Label | None:
        found = _FILE_NAME.fullmatch(part)
        if not found:
            return None
        numbers = tuple(re.findall(r"\S*\d\S*", found["name"]))  # some sites add the student number
        name = re.sub(r"\S*\d\S*", "", found["name"]).strip(" -") or None
        aliases = tuple(number.strip("()") for number in numbers)
        writer = Writer(found["id"], name, lms=self.name, aliases=aliases)
        return Label(writer, found["file"] or "", attempt=_time(found["time"]))

    def student_numbers(self, essay: Essay) -> list[str]:
        """Some sites put one after the name, in the ZIP's folders."""
        folder = _folder(essay)
        words = folder["name"].split() if folder else []
        return [word.strip("()[],") for word in words if re.search(r"\d", word)]

    def is_header(self, row: Cells) -> bool:
        return find(row, *_KEYS) is not None

    def students(self, template: Template) -> list[Student]:
        students = []
        for row in template.rows:
            keys = [key for each in _KEYS if (key := template.cell(row, each).removeprefix("#"))]
            if keys:
                other_keys = (*keys[1:], template.cell(row, "Email"))
                students.append(Student(keys[0], template.full_name(row), other_keys, cells=row))
        return students

    def feedback_entry(self, essay: Essay, row: Student | None, suffix: str) -> str | None:
        folder = _folder(essay)
        return f"{folder['ids']} - {file_name(folder['name'])}/Feedback" if folder else None


class BrightspaceGradebook(Gradebook):
    lms = Brightspace()

    def __init__(self, path: Path | None, job: Job) -> None:
        template = self.lms.template(path)
        assignment = choose(template, _assignments(template.header), job.column)
        self._column = GradeColumn(template, assignment, job)
        # The import takes only keys and grades; names, addresses and totals must go.
        keys = sorted(place for key in _KEYS if (place := template.place(key)) is not None)
        self._kept = [*keys, assignment.place]
        self.head = [(*pick(template.header, self._kept), _END)]
        self.students = self.lms.students(template)
        self.dialect = template.dialect
        if not any(student.name for student in self.students):
            job.receipt.warnings.append(
                f"The template has no names to match on. {self.lms.expected}"
            )
        job.receipt.notes.append("Brightspace shows imported grades to students at once.")

    def fill(self, student: Student, result: Result) -> Cells:
        return (*pick(self._column.filled(student, result), self._kept), "#")


def _folder(essay: Essay) -> re.Match[str] | None:
    """The `ids` and `name` that start the essay's entry in Brightspace's ZIP."""
    start = rf"(?<![\d-])(?P<ids>{re.escape(essay.id)}-\d+) - (?P<name>.+?) - "
    return re.search(start, essay.source) if essay.lms == "brightspace" else None


def _time(text: str) -> str:
    """Empty if the date cannot be read; the attempts then count as one."""
    found = _TIME.fullmatch(text)
    for order in ("%b %d %Y", "%d %b %Y", "%B %d %Y", "%d %B %Y") if found else ():
        assert found
        try:
            day = datetime.strptime(re.sub(r"[,.]|(?<=Sep)t\b", "", found[1]), order)
        except ValueError:
            continue
        hour = int(found[2]) % 12 + 12 * (found[4] == "PM") if found[4] else int(found[2])
        return f"{day:%Y-%m-%d}-{hour:02}-{found[3]}"
    return ""


def _assignments(header: Cells) -> list[Assignment]:
    assignments = []
    for place, heading in enumerate(header):
        if item := _ITEM.fullmatch(heading.strip()):
            points = _MAX_POINTS.search(item["about"] or "")
            assignments.append(Assignment(place, item["title"], points=points[1] if points else ""))
    return assignments


GRADEBOOK = BrightspaceGradebook
