"""The machine's work on an essay. Stored as JSON, so a new field needs a default."""

from dataclasses import dataclass, field
from typing import Literal

from grader.domain.essay import Flags
from grader.domain.feedback import NextStep, Note

Role = Literal["Examiner", "Student", "Evaluator", "Reviewer"]
StepKind = Literal["accepted", "rejected", "remembered", "tool", "harness"]
Judged = Literal["read", "measured", "teacher", "estimated"]  # the last only in stored grades


@dataclass(frozen=True)
class Answer:
    """The Student's accepted answer to one of the rubric's questions."""

    question: str
    text: str
    quotes: tuple[str, ...] = ()  # each exactly as it stands in the essay; none if not addressed
    confidence: float | None = None  # how fully they answer it, or how surely they state its point
    places: tuple[int, ...] = ()  # of each quotation's sentence in the prose, where code chose it

    @property
    def addressed(self) -> bool:
        return bool(self.quotes)


@dataclass(frozen=True)
class PointMade:
    """One key point of a marking scheme, and whether the essay makes it."""

    text: str
    met: bool
    quote: str | None = None  # of one that is met, exactly as it stands in the essay


@dataclass(frozen=True)
class DimensionScore:
    score: float
    reason: str = ""  # what was found, which holds whatever score stands
    quotes: tuple[str, ...] = ()  # each exactly as it stands in the essay, best first
    spread: float | None = None  # standard deviation over the levels, from token probabilities
    advice: str = ""  # written for `score`, and no other
    questions: tuple[int, ...] = ()  # the numbers of those that the score rests on
    judged: Judged | None = None  # None only in rows of format 1, until they are upgraded
    key_points: tuple[PointMade, ...] = ()
    unsure: tuple[str, ...] = ()  # the points or questions on which the reader was torn


@dataclass(frozen=True)
class Verdict:
    summary: str
    dimensions: dict[str, DimensionScore]
    stated_total: float | None = None  # kept only from a block that scores no dimensions
    ranking: str = ""  # the strongest and weakest dimensions, true of these scores alone
    advice: str = ""  # on the weakest; only rows of format 1 have it, and `steps` replace it
    notes: tuple[Note, ...] = ()  # for the margin, the most useful first
    steps: tuple[NextStep, ...] = ()  # the most pressing first
    by_code: bool = False  # scored from the answers and measures, so asking again changes nothing

    @property
    def was_read(self) -> bool:
        """Whether a language model gave any of it."""
        if self.by_code:
            return False
        scores = self.dimensions.values()
        return self.stated_total is not None or any(each.judged == "read" for each in scores)


@dataclass(frozen=True)
class Turn:
    speaker: Role
    text: str


@dataclass(frozen=True)
class Step:
    """One line of the trace: a reply as it was written, or something the harness did."""

    speaker: str
    kind: StepKind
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
    corrections: tuple[Note, ...] = ()  # of spelling and grammar, whatever the engine
