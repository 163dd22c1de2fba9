"""An essay as it was handed in. Stored as JSON, so a new field needs a default."""

import hashlib
import re
from dataclasses import dataclass, field, replace

Flags = dict[str, str]  # a flag's name, and one sentence saying why


def digest(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()


@dataclass(frozen=True)
class Essay:
    id: str
    text: str  # as graded: visible words, with blank lines between paragraphs
    source: str = ""
    student: str | None = None
    aliases: tuple[str, ...] = ()  # their other names, addresses and numbers
    team: str = ""
    problem: str | None = None  # why it cannot be graded, and the cure
    flags: Flags = field(default_factory=dict)
    hidden_text: str = ""
    lms: str | None = None  # the one whose download it came in
    attempt: str = ""  # as that LMS dates it; sorts in time order
    late: bool = False
    days_late: int | None = None  # each day or part of one; 0 if on time, and None if nothing says
    late_unclear: str = ""  # what a sheet said of its lateness, where that was not understood
    notes: tuple[str, ...] = ()  # for the teacher, such as which of several files was graded
    file_digest: str = ""  # of an unreadable or scanned file, to tell it from the next handed in
    as_written: bool = False  # earlier releases stored [Name] for a name, and did not set this
    transcriber: str = ""  # "OCR", or the vision model that read it from pictures
    pictures: tuple[str, ...] = ()  # the names under which the results keep those
    answers: "dict[str, Essay]" = field(default_factory=dict)  # an exam script's, by part
    blank: bool = False  # an answer that was left empty, which is no problem and needs no grade

    @property
    def words(self) -> int:
        return len(self.text.split())

    @property
    def digest(self) -> str:
        return digest(self.text or self.file_digest)

    @property
    def claimed_id(self) -> str:
        """Without the #2 that tells it from another essay with that id."""
        return re.sub(r"#\d+$", "", self.id) if "duplicate_id" in self.flags else self.id

    @property
    def has_file(self) -> bool:
        return self.source not in ("", "-")

    def flagged(self, flags: Flags) -> "Essay":
        return replace(self, flags=self.flags | flags) if flags else self

    def as_late_as(self, other: "Essay") -> "Essay":
        return replace(
            self, late=other.late, days_late=other.days_late, late_unclear=other.late_unclear
        )


@dataclass(frozen=True)
class Writer:
    """Who handed an essay in, as a file's name or a sheet's row tells it."""

    id: str
    name: str | None = None
    lms: str | None = None
    late: bool = False
    days_late: int | None = None
    aliases: tuple[str, ...] = ()  # their other names, addresses and numbers
    team: str = ""
