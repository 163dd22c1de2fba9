"""What is known about an essay. Results databases store these fields, so new ones need defaults."""

import hashlib
from dataclasses import dataclass, field
from typing import Any, Literal

from grader.rubric.model import Rubric

Status = Literal["graded", "failed", "skipped", "pending", "stale"]
Basis = Literal["model", "calibrated", "teacher"]
MarkKind = Literal["independent", "edited", "accepted"]
Role = Literal["Examiner", "Student", "Evaluator", "Reviewer"]
Flags = dict[str, str]  # a flag's name, and one sentence saying why


def digest(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()


@dataclass(frozen=True)
class Essay:
    id: str
    text: str  # as graded: visible words, the name masked, blank lines between paragraphs
    source: str = ""
    student: str | None = None
    problem: str | None = None  # why it cannot be graded, and the cure
    flags: Flags = field(default_factory=dict)
    hidden_text: str = ""
    lms: str | None = None  # canvas, moodle, blackboard or brightspace
    late: bool = False
    notes: tuple[str, ...] = ()  # for the teacher, such as which of several files was graded
    file_digest: str = ""  # of an unreadable file, to tell it from the next one handed in

    @property
    def words(self) -> int:
        return len(self.text.split())

    @property
    def digest(self) -> str:
        return digest(self.text or self.file_digest)


@dataclass(frozen=True)
class Answer:
    """The Student's accepted answer to one of the rubric's questions."""

    question: str
    text: str
    quotes: tuple[str, ...] = ()  # each exactly as it stands in the essay; none if not addressed

    @property
    def addressed(self) -> bool:
        return bool(self.quotes)


@dataclass(frozen=True)
class DimensionScore:
    score: float
    reason: str = ""
    quotes: tuple[str, ...] = ()  # each exactly as it stands in the essay
    spread: float | None = None  # standard deviation over the levels, from token probabilities


@dataclass(frozen=True)
class Verdict:
    summary: str
    dimensions: dict[str, DimensionScore]
    stated_total: float | None = None  # kept only from a block that scores no dimensions


@dataclass(frozen=True)
class Turn:
    speaker: Role
    text: str


@dataclass(frozen=True)
class Step:
    """One line of the trace: a reply as it was written, or something the harness did."""

    speaker: Role
    kind: Literal["accepted", "rejected", "remembered", "tool", "harness"]
    text: str
    note: str = ""


@dataclass(frozen=True)
class Usage:
    calls: int = 0
    input_tokens: int = 0  # cached ones included
    output_tokens: int = 0
    cached_tokens: int = 0
    cost: float | None = 0.0  # US dollars; None when a price is unknown

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            self.calls + other.calls,
            self.input_tokens + other.input_tokens,
            self.output_tokens + other.output_tokens,
            self.cached_tokens + other.cached_tokens,
            None if self.cost is None or other.cost is None else self.cost + other.cost,
        )


@dataclass(frozen=True)
class Features:
    """What calibration needs to know of an essay, so that it never has to read it again."""

    measures: dict[str, float] = field(default_factory=dict)
    vectors: dict[str, tuple[float, ...]] = field(default_factory=dict)


@dataclass(frozen=True)
class Grade:
    """The machine's work on one version of one essay. Only a `graded` one has a verdict."""

    status: Literal["graded", "failed", "skipped"]
    verdict: Verdict | None = None
    error: str | None = None
    flags: Flags = field(default_factory=dict)
    answers: tuple[Answer, ...] = ()
    transcript: tuple[Turn, ...] = ()
    trace: tuple[Step, ...] = ()
    usage: Usage = Usage()
    features: Features = field(default_factory=Features)


@dataclass(frozen=True)
class Mark:
    """The teacher's word on an essay. Each save is a whole mark, and replaces the one before."""

    kind: MarkKind = "independent"
    score: float | None = None  # a typed total; without one, the dimensions are added up
    dimensions: dict[str, float] = field(default_factory=dict)
    comments: dict[str, str] = field(default_factory=dict)  # by dimension, in place of the reason
    summary: str | None = None
    flags: tuple[str, ...] | None = None  # the essay's, when it was scored; the store fills this in
    saved_at: str = ""  # set by the store
    stale: bool = False  # set by the store: the essay has changed since


@dataclass(frozen=True)
class Setup:
    """Everything besides the essay that decides a grade."""

    rubric: Rubric
    models: dict[Role, str]
    base_url: str | None = None
    prompts: dict[str, str] = field(default_factory=dict)
    prompts_folder: str | None = None
    context_tokens: int | None = None
    # The Evaluator's marked examples: each one's id, digest, and share of full marks.
    anchors: tuple[tuple[str, str, float], ...] = ()
    scorer: str = ""  # the built-in engine's version

    @property
    def engine(self) -> str:
        roles: dict[str, list[str]] = {}
        for role, spec in self.models.items():
            roles.setdefault(spec, []).append(role)
        if len(roles) == 1:
            return next(iter(roles))
        return " and ".join(f"{spec} ({', '.join(held)})" for spec, held in roles.items())


@dataclass(frozen=True)
class Calibration:
    """A fit to the teacher's marks, and how well it predicted marks that it had not seen."""

    fit: dict[str, Any]
    marks: int
    qwk: float
    interval: tuple[float, float]
    reliable: bool
    notes: tuple[str, ...] = ()
