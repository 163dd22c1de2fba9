"""Blackboard: its ZIP of attempts and their receipts, and its gradebook for working offline."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from os.path import commonprefix
from pathlib import Path

from grader.domain.essay import Writer
from grader.domain.result import Result
from grader.errors import GraderError
from grader.files.decoding import decode
from grader.files.disk import File
from grader.files.documents import read_typed
from grader.files.limits import Unreadable
from grader.files.prose import Document
from grader.lms.comments import comment
from grader.lms.gradebook import Assignment, Gradebook, GradeColumn, Job, Unchanged, choose, pick
from grader.lms.system import Handed, Kind, Label, Lms, Student
from grader.lms.template import Cells, Template, find

_FILE_NAME = re.compile(
    r"(?P<prefix>.+)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:(?P<receipt>\.txt)|_(?P<file>.+))"
)
_RECEIPT_NAME = re.compile(r"[^:\n]{1,20}: *(?P<name>.*?) *\((?P<username>[^()\n]+)\)\s*")
_RECEIPT_TEXT = re.compile(r"\nSubmission Field: *\n(.*)\nComments: *\n", re.DOTALL)
# In another language the labels differ, but the sections keep their order.
_ANY_RECEIPT_TEXT = re.compile(r"\n\n[^\n:]{1,40}: *\n(.*?)\n\n[^\n:]{1,40}: *\n", re.DOTALL)
_COLUMN = re.compile(
    r"(?P<title>.*?)\s*(\[[^\[\]:]*:\s*(?P<about>[^\[\]]*)\])?\s*\|\s*(?P<id>\d+)", re.DOTALL
)
_POINTS = re.compile(r"\d[\d.,]*")
_NOT_POINTS = re.compile(r"\d (Percentage|Letter|Text|Complete/Incomplete)\]")
_COMMENT_COLUMNS = ("Grading Notes", "Notes Format", "Feedback to Learner", "Feedback Format")
_MAY_HAVE_FEEDBACK = (
    "Graded in Blackboard already, and Ultra leaves unposted feedback out of its download, so "
    "yours could be overwritten. Post the grade and download again; or if you wrote none, empty "
    "this grade in the template."
)


@dataclass(frozen=True)
class _Receipt:
    name: str | None
    username: str | None
    typed: str


class Blackboard(Lms):
    name = "blackboard"
    expected = (
        "Give the file from Blackboard's Gradebook > Download Gradebook (in the Original view, "
        "Grade Center > Work Offline > Download) as --template."
    )

    def label(self, part: str, rest: tuple[str, ...], *, given: bool) -> Label | None:
        found = _FILE_NAME.fullmatch(part)
        if not found:
            return None
        kind: Kind = "receipt" if found["receipt"] else "upload"
        writer = Writer(found["prefix"], lms=self.name)
        return Label(writer, found["file"] or "", kind, found["time"])

    def confirm(self, handed: Handed) -> Handed:
        """The title and the username may both hold underscores. A receipt says where they part."""
        prefixes = {label.writer.id for _, label in handed}
        title = commonprefix(list(prefixes)).rpartition("_")[0]  # noqa: RUF071
        writers = {
            prefix: self._writer(prefix[len(title) + 1 :] if title else prefix.rpartition("_")[2])
            for prefix in prefixes
        }
        for file, label in handed:
            if label.kind == "receipt":
                with suppress(Unreadable):
                    receipt = _read_receipt(file)
                    if receipt.username:
                        writers[label.writer.id] = self._writer(receipt.username, receipt.name)
        return [(file, replace(label, writer=writers[label.writer.id])) for file, label in handed]

    def _writer(self, username: str, name: str | None = None) -> Writer:
        return Writer(username, name, self.name)

    def read(self, file: File, label: Label) -> Document | None:
        return read_typed(_read_receipt(file).typed) if label.kind == "receipt" else None

    def is_header(self, row: Cells) -> bool:
        return find(row, "Username") is not None and find(row, "End-of-Line Indicator") is None

    def students(self, template: Template) -> list[Student]:
        return [
            Student(
                key=username,
                name=template.full_name(row),
                other_keys=(template.cell(row, "Student ID"),),
                zip_id=username,
                cells=row,
            )
            for row in template.rows
            if (username := template.cell(row, "Username"))
        ]


class BlackboardGradebook(Gradebook):
    lms = Blackboard()

    def __init__(self, path: Path | None, job: Job) -> None:
        template = self.lms.template(path)
        header = template.header
        columns = {at: found for at, each in enumerate(header) if (found := _column(each))}
        assignment = choose(template, _assignments(columns), job.column)
        if shown := _NOT_POINTS.search(header[assignment.place]):
            raise GraderError(
                f"Blackboard shows {assignment} as {shown[1]}, so it could misread points. "
                "Set the item to be graded using Points (in the Original view, set the column's "
                "primary display to Score), and download the file again."
            )
        self._column = GradeColumn(template, assignment, job)
        # The comment columns belong to the grade column before them.
        end = min((at for at in columns if at > assignment.place), default=len(header))
        comments = [at for at in range(assignment.place, end) if _is_comment(header[at])]
        personal = [
            at for at, each in enumerate(header) if not (at in columns or _is_comment(each))
        ]
        self._kept = sorted([*personal, assignment.place, *comments])
        self.head = [pick(header, self._kept)]
        self._feedback = find(self.head[0], "Feedback to Learner")
        self._format = find(self.head[0], "Feedback Format")
        self.students = self.lms.students(template)
        self.dialect = template.dialect
        if self._feedback is None:
            job.receipt.notes.append(
                "To send comments too, download this one column with Include feedback ticked "
                "(in the Original view, Include Comments)."
            )

    def fill(self, student: Student, result: Result) -> Cells:
        is_graded = re.search(r"\d", student.cells[self._column.place])
        if is_graded and self._feedback and not student.cells[self._kept[self._feedback]].strip():
            raise Unchanged(_MAY_HAVE_FEEDBACK)
        cells = list(pick(self._column.filled(student, result), self._kept))
        if self._feedback is not None:
            before = cells[self._feedback]
            cells[self._feedback] = comment(result, before)
            changed = cells[self._feedback] != before
            if changed and self._format is not None and cells[self._format] != "HTML":
                cells[self._format] = "SMART_TEXT"
        return tuple(cells)


def _read_receipt(file: File) -> _Receipt:
    text = re.sub(r"\r{0,2}\n|\r", "\n", decode(file.read()))
    who = _RECEIPT_NAME.fullmatch(text.partition("\n")[0][:300])
    field = _RECEIPT_TEXT.search(text)
    typed = field[1].strip() if field else ""
    if not field and (field := _ANY_RECEIPT_TEXT.search(text[:200_000])):
        # One short line there is the translated form of "There is no student submission text".
        typed = field[1].strip() if "<" in field[1] or len(field[1]) > 200 else ""
    if typed.startswith("There is no student submission text"):
        typed = ""
    return _Receipt(who["name"] if who else None, who["username"] if who else None, typed)


def _column(heading: str) -> re.Match[str] | None:
    return _COLUMN.fullmatch(heading.strip())


def _is_comment(heading: str) -> bool:
    return find([heading], *_COMMENT_COLUMNS) is not None


def _assignments(columns: dict[int, re.Match[str]]) -> list[Assignment]:
    """A calculated column's points read "up to 100", and it takes no grades."""
    assignments = []
    for place, column in columns.items():
        points = _POINTS.match(column["about"] or "")
        if points or not column["about"]:
            stated = points[0] if points else ""
            assignments.append(Assignment(place, column["title"], column["id"], stated))
    return assignments


GRADEBOOK = BlackboardGradebook
