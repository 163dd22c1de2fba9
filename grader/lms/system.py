"""What we need to know of an LMS. Each overrides only what it does in a way of its own."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from grader.domain.essay import Essay, Writer
from grader.errors import GraderError
from grader.files.disk import File
from grader.files.prose import Document
from grader.lms.template import Cells, Template, read_template
from grader.text.names import Name

Kind = Literal["upload", "typed", "link", "receipt"]


@dataclass(frozen=True)
class Label:
    """What a file's name in a download says of it."""

    writer: Writer
    file: str  # the name that the student gave it
    kind: Kind = "upload"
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

    def template(self, path: Path | None) -> Template:
        if path is None:
            raise GraderError(f"--to {self.name} fills in your own gradebook file. {self.expected}")
        return read_template(path, self.is_header, self.expected)

    def same_person(self, essay: Essay, row: Student) -> bool:
        """Asked of the row that has the id which the download gave this essay."""
        return not names_clash(essay, row)

    # Its upload of feedback files

    def feedback_entry(self, essay: Essay, row: Student | None, suffix: str) -> str | None:
        """Where in a ZIP a file must lie, less its suffix, to be passed on to this student."""
        return None
