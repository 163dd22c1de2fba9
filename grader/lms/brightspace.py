"""Brightspace: its ZIP of submissions, whose ids are not in its grade export, and that export."""

import re
from contextlib import suppress
from datetime import datetime

from grader.domain.essay import Essay, Writer
from grader.domain.result import Result
from grader.lms.gradebook import ColumnGradebook, GradeColumn, choose, pick
from grader.lms.system import Cells, Label, Lms, Student, Template, find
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


class BrightspaceGradebook(ColumnGradebook):
    lms = Brightspace()

    def assignment(self, wanted: str | None) -> GradeColumn:
        found = []
        for place, heading in enumerate(self.template.header):
            if item := _ITEM.fullmatch(heading.strip()):
                points = _MAX_POINTS.search(item["about"] or "")
                found.append(GradeColumn(place, item["title"], points=points[1] if points else ""))
        return choose(self.template, found, wanted)

    def lay_out(self) -> None:
        # The import takes only keys and grades; names, addresses and totals must go.
        keys = sorted(place for key in _KEYS if (place := self.template.place(key)) is not None)
        self._kept = [*keys, self.place]
        self.head = [(*pick(self.template.header, self._kept), _END)]
        if not any(student.name for student in self.students):
            warning = f"The template has no names to match on. {self.lms.expected}"
            self.receipt.warnings.append(warning)
        self.receipt.notes.append("Brightspace shows imported grades to students at once.")

    def fill(self, student: Student, result: Result) -> Cells:
        return (*pick(self.with_grade(student, result), self._kept), "#")


def _folder(essay: Essay) -> re.Match[str] | None:
    """The `ids` and `name` that start the essay's entry in Brightspace's ZIP."""
    start = rf"(?<![\d-])(?P<ids>{re.escape(essay.id)}-\d+) - (?P<name>.+?) - "
    return re.search(start, essay.source) if essay.lms == "brightspace" else None


def _time(text: str) -> str:
    """Empty if the date cannot be read; the attempts then count as one."""
    if found := _TIME.fullmatch(text):
        hour = int(found[2]) % 12 + 12 * (found[4] == "PM") if found[4] else int(found[2])
        for order in ("%b %d %Y", "%d %b %Y", "%B %d %Y", "%d %B %Y"):
            with suppress(ValueError):
                day = datetime.strptime(re.sub(r"[,.]|(?<=Sep)t\b", "", found[1]), order)
                return f"{day:%Y-%m-%d}-{hour:02}-{found[3]}"
    return ""


GRADEBOOK = BrightspaceGradebook
