"""What we need to know of an LMS: the names in its download, and the rows of its gradebook."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePath
from typing import Literal

from grader.domain.essay import Essay, Writer
from grader.errors import GraderError
from grader.files.decoding import Dialect
from grader.files.disk import File
from grader.files.kinds import identify
from grader.files.limits import Unreadable, read_file
from grader.files.prose import Document
from grader.files.sheets import grids_in, heading_key
from grader.lms import systems
from grader.text.names import Name

Cells = tuple[str, ...]

_TITLE_ROWS = 30  # how far down the header may be

FileKind = Literal["upload", "typed", "link", "receipt"]


@dataclass(frozen=True)
class Template:
    """The teacher's own export from an LMS."""

    path: Path
    header: Cells
    rows: list[Cells]  # as wide as the header, and untrimmed
    dialect: Dialect
    _places: dict[tuple[str, ...], int | None] = field(default_factory=dict)

    def place(self, *names: str) -> int | None:
        if names not in self._places:
            self._places[names] = find(self.header, *names)
        return self._places[names]

    def cell(self, row: Cells, *names: str) -> str:
        place = self.place(*names)
        return "" if place is None else row[place].strip()

    def full_name(self, row: Cells) -> str:
        return f"{self.cell(row, 'First Name')} {self.cell(row, 'Last Name')}".strip()


def find(header: Sequence[str], *names: str) -> int | None:
    keys = [heading_key(heading) for heading in header]
    return next((keys.index(key) for key in map(heading_key, names) if key in keys), None)


def read_template(path: Path, is_header: Callable[[Cells], bool], expected: str) -> Template:
    """`expected` tells the teacher what this file should be, and where to get it."""
    try:
        file = identify(read_file(path))
        if file.kind in ("workbook", "archive", "old_office"):
            raise Unreadable(f"It is a workbook or an archive, not a text file. {expected}")
        grid = [tuple(row) for row in grids_in(file)[0].rows]
    except Unreadable as error:
        raise GraderError(f"{path}: {error}") from error
    start = next((at for at, row in enumerate(grid[:_TITLE_ROWS]) if row and is_header(row)), None)
    if start is None:
        raise GraderError(f"{path} does not have the headers of this LMS's file. {expected}")
    named = [place for place, heading in enumerate(grid[start]) if heading.strip()]
    first, end = named[0], named[-1] + 1
    header, rows = grid[start][first:end], []
    for number, row in enumerate(grid[start + 1 :], start + 2):
        if any(cell.strip() for cell in row[end:]):
            raise GraderError(
                f"{path}: row {number} has more cells than the header, so its columns cannot be "
                "trusted. Download the file again, and give it unchanged."
            )
        cells = (*row, *[""] * end)[first:end]
        if any(cell.strip() for cell in cells) and cells != header:
            rows.append(cells)
    return Template(path, header, rows, file.dialect)


@dataclass(frozen=True)
class Label:
    """What a file's name in a download says of it."""

    writer: Writer
    file: str  # the name that the student gave it
    kind: FileKind = "upload"
    attempt: str = ""  # sorts in time order; empty where the download holds one attempt
    owner: str = ""  # tells two writers apart, where they can have the same id
    folder: tuple[str, ...] = ()  # of the download, as two downloads may use the same ids


Handed = list[tuple[File, Label]]


@dataclass(frozen=True, eq=False)
class Student:
    """One row of a gradebook."""

    key: str  # what the LMS knows the row by
    name: str = ""
    other_keys: tuple[str, ...] = ()  # student number, login, e-mail address
    zip_id: str | None = None  # the id that this LMS gives the student in a ZIP of submissions
    group: str = ""
    late: str = ""  # in the gradebook's own words, such as "2 days late"
    cells: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.name} ({self.key})" if self.name else self.key


def names_clash(essay: Essay, row: Student) -> bool:
    ours, theirs = Name.of(essay.student or ""), Name.of(row.name)
    return bool(ours.words and theirs.words) and not ours.fits(theirs)


class Lms(ABC):
    """Each overrides only what it does in a way of its own."""

    name: str
    expected: str  # tells the teacher where to get the gradebook file
    ids_are_unique = True  # an id in its download is never also somebody else's
    # What its gradebook is for when it is the template for feedback, if it is of any use there.
    feedback_roster: Literal["names", "addresses"] | None = None

    # Its download of submissions

    @abstractmethod
    def label(self, part: str, rest: tuple[str, ...], *, given: bool) -> Label | None:
        """Read one part of a path. `rest` lies under it, and `given` says the teacher named it."""

    def confirm(self, handed: Handed) -> Handed:
        """Correct or drop labels, now that the whole download can be seen."""
        return handed

    def read(self, file: File, label: Label) -> Document | None:
        """The essay inside a page of the LMS's own making. None for an ordinary document."""
        return None

    def writer(self, file: File, label: Label) -> Writer:
        """The file may say more of its writer than its name does."""
        return label.writer

    def attempt(self, label: Label, file: File) -> str:
        """Puts one student's files from different downloads in time order, where it can."""
        return label.attempt

    def student_numbers(self, essay: Essay) -> list[str]:
        """Those that the download gave beside its own id, which any gradebook may have."""
        return []

    # Its gradebook

    @abstractmethod
    def is_header(self, row: Cells) -> bool: ...

    @abstractmethod
    def students(self, template: Template) -> list[Student]: ...

    def same_person(self, essay: Essay, row: Student) -> bool:
        """Asked of the row that has the id which the download gave this essay."""
        return not names_clash(essay, row)

    # Its upload of feedback files

    def feedback_entry(self, essay: Essay, row: Student | None, suffix: str) -> str | None:
        """Where in a ZIP a file must lie, less its suffix, to be passed on to this student."""
        return None


def recognise(files: list[File]) -> Handed:
    """The files that an LMS named, each with its label."""
    handed = [(file, label) for file in files if (label := _label(file))]
    return [
        confirmed
        for lms in systems().values()
        for confirmed in lms.confirm([each for each in handed if each[1].writer.lms == lms.name])
    ]


def group_by_student(handed: Handed) -> list[Handed]:
    groups: dict[object, Handed] = {}
    for file, label in handed:
        key = (label.folder, label.writer.lms, label.writer.id, label.owner)
        groups.setdefault(key, []).append((file, label))
    return list(groups.values())


def _label(file: File) -> Label | None:
    """The outermost part of the path that an LMS named decides; it may be the folder given."""
    path = PurePath(file.source).parts
    given = max(0, len(path) - len(file.parts) - 1)
    for place in range(given, len(path)):
        part, rest = path[place][:400], path[place + 1 :]
        for lms in systems().values():
            if label := lms.label(part, rest, given=place == given):
                name = "/".join(filter(None, (label.file, *rest)))
                return replace(label, file=name, folder=path[:place])
    return None
