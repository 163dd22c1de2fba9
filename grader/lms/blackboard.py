"""Blackboard: its ZIP of attempts and their receipts, and its gradebook for working offline."""

import re
from contextlib import suppress
from dataclasses import replace
from os.path import commonprefix

from grader.domain.essay import Writer
from grader.domain.result import Result
from grader.errors import GraderError
from grader.files.decoding import decode
from grader.files.disk import File
from grader.files.documents import read_typed
from grader.files.limits import Unreadable
from grader.files.prose import Document
from grader.lms.comments import comment
from grader.lms.gradebook import (
    ColumnGradebook,
    GradeColumn,
    Unchanged,
    choose,
    pick,
)
from grader.lms.system import Cells, FileKind, Handed, Label, Lms, Student, Template, find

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
        kind: FileKind = "receipt" if found["receipt"] else "upload"
        writer = Writer(found["prefix"], lms=self.name)
        return Label(writer, found["file"] or "", kind, found["time"])

    def confirm(self, handed: Handed) -> Handed:
        """The title and the username may both hold underscores. A receipt says where they part."""
        prefixes = {label.writer.id for _, label in handed}
        title = commonprefix(list(prefixes)).rpartition("_")[0]  # noqa: RUF071
        usernames = {e: e[len(title) + 1 :] if title else e.rpartition("_")[2] for e in prefixes}
        writers = {
            prefix: Writer(username, lms=self.name) for prefix, username in usernames.items()
        }
        for file, label in (each for each in handed if each[1].kind == "receipt"):
            with suppress(Unreadable):
                if who := _RECEIPT_NAME.fullmatch(_receipt(file).partition("\n")[0][:300]):
                    writers[label.writer.id] = Writer(who["username"], who["name"], self.name)
        return [(file, replace(label, writer=writers[label.writer.id])) for file, label in handed]

    def read(self, file: File, label: Label) -> Document | None:
        return read_typed(_typed_text(_receipt(file))) if label.kind == "receipt" else None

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


class BlackboardGradebook(ColumnGradebook):
    lms = Blackboard()

    def assignment(self, wanted: str | None) -> GradeColumn:
        assignments = []
        for place, column in _grade_columns(self.template.header).items():
            # A calculated column's points read "up to 100", and it takes no grades.
            if (points := _POINTS.match(column["about"] or "")) or not column["about"]:
                stated = points[0] if points else ""
                assignments.append(GradeColumn(place, column["title"], column["id"], stated))
        assignment = choose(self.template, assignments, wanted)
        if shown := _NOT_POINTS.search(self.template.header[assignment.place]):
            raise GraderError(
                f"Blackboard shows {assignment} as {shown[1]}, so it could misread points. "
                "Set the item to be graded using Points (in the Original view, set the column's "
                "primary display to Score), and download the file again."
            )
        return assignment

    def lay_out(self) -> None:
        header = self.template.header
        columns = _grade_columns(header)
        # The comment columns belong to the grade column before them.
        end = min((at for at in columns if at > self.place), default=len(header))
        comments = [at for at in range(self.place, end) if _is_comment(header[at])]
        personal = [at for at, e in enumerate(header) if not (at in columns or _is_comment(e))]
        self._kept = sorted([*personal, self.place, *comments])
        self.head = [pick(header, self._kept)]
        self._feedback = find(self.head[0], "Feedback to Learner")
        self._format = find(self.head[0], "Feedback Format")
        if self._feedback is None:
            self.receipt.notes.append(
                "To send comments too, download this one column with Include feedback ticked "
                "(in the Original view, Include Comments)."
            )

    def fill(self, student: Student, result: Result) -> Cells:
        if self._feedback is None:
            return pick(self.with_grade(student, result), self._kept)
        before = student.cells[self._kept[self._feedback]]
        if re.search(r"\d", student.cells[self.place]) and not before.strip():
            raise Unchanged(_MAY_HAVE_FEEDBACK)
        cells = list(pick(self.with_grade(student, result), self._kept))
        cells[self._feedback] = after = comment(result, before)
        if after != before and self._format is not None and cells[self._format] != "HTML":
            cells[self._format] = "SMART_TEXT"
        return tuple(cells)


def _grade_columns(header: Cells) -> dict[int, re.Match[str]]:
    return {at: found for at, e in enumerate(header) if (found := _COLUMN.fullmatch(e.strip()))}


def _receipt(file: File) -> str:
    return re.sub(r"\r{0,2}\n|\r", "\n", decode(file.read()))


def _typed_text(receipt: str) -> str:
    if field := _RECEIPT_TEXT.search(receipt):
        typed = field[1].strip()
        return "" if typed.startswith("There is no student submission text") else typed
    field = _ANY_RECEIPT_TEXT.search(receipt[:200_000])
    # One short line there is the translated form of "There is no student submission text".
    return field[1].strip() if field and ("<" in field[1] or len(field[1]) > 200) else ""


def _is_comment(heading: str) -> bool:
    return find([heading], *_COMMENT_COLUMNS) is not None


GRADEBOOK = BlackboardGradebook
