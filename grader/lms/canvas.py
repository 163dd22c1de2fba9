"""Canvas: its flat ZIP of submissions, and its gradebook CSV, which has no place for comments."""

import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from pathlib import PurePath

from grader.domain.essay import Essay, Writer
from grader.domain.result import Result
from grader.errors import GraderError
from grader.files.decoding import decode
from grader.files.disk import File
from grader.files.limits import Unreadable, unreadable_on_error
from grader.files.prose import Document
from grader.lms.gradebook import (
    ColumnGradebook,
    GradeColumn,
    choose,
    pick,
    read_number,
    which_column,
)
from grader.lms.system import Cells, FileKind, Handed, Label, Lms, Student, Template, find

_FILE_NAME = re.compile(
    r"(?:(?P<name>[^\W\d]\w*?)_)??(?P<late>(?:LATE|late)_)?"
    r"(?:anon_(?P<anon>[A-Za-z0-9]+)|(?P<id>\d+))"
    r"_(?:(?P<attachment>\d+)_(?P<file>.+)|(?P<kind>text|link)\.html)"
)
# Dates and times, as in essay_2026_03_final.docx and Scan_20260308_211405_1.pdf.
_NOT_IDS = re.compile(r"(20\d\d|\d\d?)_\d\d?|\d\d?_20[23]\d|20\d\d[01]\d[0-3]\d_[0-2]\d{5}")
_TITLE_AND_ID = re.compile(r"(.*\S)\s*\((\d+)\)", re.DOTALL)
_LEADING = ("Student", "LastName", "FirstName", "ID")
_SIS = ("SIS User ID", "SIS Login ID", "Integration ID", "Root Account")
_COMPUTED = re.compile(r"(Current|Final) (Score|Points|Grade)")


class Canvas(Lms):
    name = "canvas"
    expected = "Give the CSV from Canvas's Grades > Export as --template."
    feedback_roster = "names"

    def label(self, part: str, rest: tuple[str, ...], *, given: bool) -> Label | None:
        return _label(part) if not rest or (not given and _may_be_upload(part, rest)) else None

    def confirm(self, handed: Handed) -> Handed:
        """Canvas numbers each upload apart, so it did not name hw_101_7_ann and hw_101_7_bob."""
        stems: dict[str | None, set[str]] = defaultdict(set)
        for file, label in handed:
            if upload := _upload(file, label):
                stems[upload].add(file.name.removesuffix(file.suffix))
        return [each for each in handed if len(stems[_upload(*each)]) <= 1]

    def read(self, file: File, label: Label) -> Document | None:
        if label.kind != "typed":
            return None
        from grader.files.formats.web import read_html

        return read_html(decode(file.read()), without_heading=True)

    def writer(self, file: File, label: Label) -> Writer:
        name = None
        with suppress(Unreadable):
            name = _name_in_title(decode(file.read())) if label.kind == "typed" else None
        return replace(label.writer, name=name or label.writer.name)

    def attempt(self, label: Label, file: File) -> str:
        """Uploads are numbered in the order in which they came."""
        found = _FILE_NAME.fullmatch(file.name)
        return found["attachment"].zfill(20) if found and found["attachment"] else ""

    def is_header(self, row: Cells) -> bool:
        needed = (("Student", "LastName"), ("ID",), ("Section",))
        return all(find(row, *names) is not None for names in needed)

    def students(self, template: Template) -> list[Student]:
        def student(row: Cells) -> Student:
            key = template.cell(row, "ID")
            parts = (template.cell(row, each) for each in ("Student", "LastName", "FirstName"))
            others = ("SIS User ID", "SIS Login ID", "Integration ID")
            other_keys = tuple(template.cell(row, each) for each in others)
            return Student(key, ", ".join(filter(None, parts)), other_keys, zip_id=key, cells=row)

        return [student(row) for row in template.rows if template.cell(row, "ID")]

    def feedback_entry(self, essay: Essay, row: Student | None, suffix: str) -> str | None:
        """Re-upload Submissions goes by the upload's name, so the file must be of its type."""
        upload = PurePath(essay.source)
        label = _label(upload.name) if essay.lms == self.name else None
        fits = label and label.kind == "upload" and upload.suffix.lower() == suffix
        return upload.stem if fits else None


class CanvasGradebook(ColumnGradebook):
    lms = Canvas()

    def assignment(self, wanted: str | None) -> GradeColumn:
        assignment = choose(self.template, _assignments(self.template, wanted), wanted)
        if not assignment.id:
            self.receipt.warnings.append(
                f"The template gives no id for {assignment}. Unless Canvas has an assignment of "
                "exactly that title, it will offer to make a new one."
            )
        if _COMPUTED.search(assignment.title):
            self.receipt.warnings.append(
                f"Canvas ignores a column with a name like {assignment.title!r}. "
                "Rename the assignment, and export again."
            )
        return assignment

    def lay_out(self) -> None:
        # Canvas reads these by position, and takes the other SIS columns only with the login.
        sis = () if self.template.place("SIS Login ID") is None else _SIS
        places = {name: self.template.place(name) for name in (*_LEADING, *sis, "Section")}
        leading = {name: place for name, place in places.items() if place is not None}
        # Any other assignment's cells would go back too, over whatever has changed since.
        self._kept = [*leading.values(), self.place]
        header = (*leading, self.template.header[self.place])
        self.head = [header, *(pick(row, self._kept) for row in _rows_about(self.template))]

    def fill(self, student: Student, result: Result) -> Cells:
        return pick(self.with_grade(student, result), self._kept)


def _label(part: str) -> Label | None:
    found = _FILE_NAME.fullmatch(part)
    if not found or not (found["name"] or found["anon"]):
        return None
    if _NOT_IDS.fullmatch(f"{found['id']}_{found['attachment']}"):
        return None
    writer = Writer(
        id=found["id"] or f"anon_{found['anon']}",
        name=found["name"],  # run together, as okaformira
        lms="canvas",
        late=bool(found["late"]),
        days_late=None if found["late"] else 0,
    )
    kinds: dict[str | None, FileKind] = {"text": "typed", "link": "link", None: "upload"}
    name = found["file"] or f"{found['kind']}.html"
    return Label(writer, name, kinds[found["kind"]], owner=writer.name or "")


def _may_be_upload(folder: str, rest: tuple[str, ...]) -> bool:
    """A student may upload a ZIP to Canvas, but eng_101_2026_fall.zip holds a whole class."""
    is_dated = re.search(r"_20\d\d_", folder)
    return folder.lower().endswith(".zip") and not is_dated and not _label(rest[-1][:400])


def _upload(file: File, label: Label) -> str | None:
    if label.kind == "upload" and "/" not in label.file:
        start = file.source.removesuffix(label.file)
        # Canvas writes no capitals or short numbers, as in Essay_101_5501_Ann or eng_101_01_ann.
        name = label.owner
        doubtful = name != name.lower() or re.search(r"_\d\d?_(\d+_)?$", start)
        return re.sub(r"\d+_$", "", start) if doubtful else start
    return None


@unreadable_on_error()
def _name_in_title(page: str) -> str | None:
    """Canvas heads a typed-in essay "<assignment>: <student>"."""
    from grader.files.formats.web import parse_html

    heading = next(parse_html(page[:20_000]).iter("title", "h1"), None)
    _, colon, name = ("" if heading is None else heading.text or "").rpartition(":")
    return name.strip() if colon and "anonymous" not in name.lower() else None


def _rows_about(template: Template) -> list[Cells]:
    """Those of points and of posting policy come before the first student, unless sorted away."""
    about = list(takewhile(lambda row: not template.cell(row, "ID"), template.rows))
    return about + [row for row in template.rows[len(about) :] if _is_points_row(template, row)]


def _is_points_row(template: Template, row: Cells) -> bool:
    return find([template.cell(row, "Student", "LastName")], "Points Possible") == 0


def _assignments(template: Template, wanted: str | None) -> list[GradeColumn]:
    about = _rows_about(template)
    personal = {template.place(name) for name in (*_LEADING, *_SIS, "Section")}
    places = [place for place in range(len(template.header)) if place not in personal]
    labelled = [row for row in about if _is_points_row(template, row)]
    numbered = [row for row in about if any(read_number(row[at]) is not None for at in places)]
    points = next(iter(labelled or numbered), ("",) * len(template.header))
    with_id, without_id = [], []
    for place in places:
        heading, stated = template.header[place].strip(), points[place].strip()
        # With no id and no points it may be a column of notes, so only the teacher can choose it.
        is_chosen = wanted is not None and find([heading], wanted) == 0
        if found := _TITLE_AND_ID.fullmatch(heading):
            with_id.append(GradeColumn(place, found[1], found[2], stated))
        elif (is_chosen or read_number(stated) is not None) and not _COMPUTED.search(heading):
            without_id.append(GradeColumn(place, heading, points=stated))
    if not (with_id or without_id) and places:
        headings = [template.header[place].strip() for place in places]
        columns = ", ".join(f'"{each}"' for each in headings)
        raise GraderError(
            f"{template.path} has no assignment that takes points. If one of these is yours, "
            f"name it with --column, and say what it is out of with --points: {columns}.",
            choice=which_column(headings),
        )
    return with_id + without_id


GRADEBOOK = CanvasGradebook
