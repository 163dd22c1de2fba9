"""Remarks to the writer. Stored as JSON, so a new field needs a default.

A remark keeps the score that it was written for, so that it can go when that score moves.
`handout.py` decides which of them a student is shown.
"""

from dataclasses import dataclass, field
from typing import Literal

from grader.domain.essay import digest

NoteKind = Literal["praise", "advice", "correction"]
Author = Literal["machine", "teacher"]


@dataclass(frozen=True)
class Note:
    """A note in the margin, beside the essay's own words."""

    quote: str  # exactly as it stands in the essay
    kind: NoteKind
    text: str
    dimension: str | None = None
    score: float | None = None  # the dimension's, when this was written
    start: int | None = None  # where the quotation begins; without it, its first appearance
    by: Author = "machine"
    topic: str = ""  # of a correction, such as "Spelling", for the class report to count

    @property
    def key(self) -> str:
        """Names the note by its place, so that a deleted one stays deleted if it is reworded."""
        return digest(f"{self.kind}|{self.dimension}|{self.quote}")[:12]

    def to_json(self) -> dict[str, object]:
        names = ("quote", "kind", "dimension", "text", "by", "start")
        return {name: getattr(self, name) for name in names}

    def span(self, essay: str) -> tuple[int, int] | None:
        exact = self.start is not None and essay.startswith(self.quote, self.start)
        start = self.start if self.start is not None and exact else essay.find(self.quote)
        return (start, start + len(self.quote)) if self.quote and start >= 0 else None


@dataclass(frozen=True)
class NextStep:
    text: str  # whole in itself: it names the place, as an LMS comment has no margin
    dimension: str | None = None
    score: float | None = None  # the dimension's, when this was written
    quote: str = ""  # the place that it names, exactly as it stands in the essay


@dataclass(frozen=True)
class Feedback:
    """What the Tutor wrote about one essay, for the scores that stood at the time."""

    summary: str
    notes: tuple[Note, ...] = ()
    steps: tuple[NextStep, ...] = ()
    scores: dict[str, float] = field(default_factory=dict)
    total: float | None = None
    commented: tuple[str, ...] = ()  # the dimensions whose teacher's comments it was shown
    model: str = ""
    instructions: str = ""  # a digest of the prompt and the reader that it was written for
    reasons: dict[str, str] = field(default_factory=dict)  # by dimension, for `scores`
    corrections: tuple[Note, ...] = ()  # beyond those that the rules found
