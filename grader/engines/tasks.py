"""What an agent wants of its engine, as data, and what comes of it."""

from dataclasses import dataclass, field

from grader.analysis.analyser import Analysis
from grader.domain.essay import Flags
from grader.domain.grade import Answer, Step, Verdict
from grader.domain.rubric import Question, Rubric

Odds = tuple[tuple[float, float], ...]  # levels, each with its probability


@dataclass(frozen=True)
class Ask:
    script: tuple[str, ...]  # the questions, then the hand-over
    due: int


@dataclass(frozen=True)
class Find:
    analysis: Analysis
    question: Question
    shown_whole: bool = True  # false where the essay is too long for the prompt


@dataclass(frozen=True)
class FindAll:
    """An answer to every question, in one pass."""


@dataclass(frozen=True)
class Evaluate:
    analysis: Analysis
    answers: tuple[Answer, ...]  # as they stand on the channel
    rows: Rubric  # as it is scored, with a row for each key point
    evidence: dict[str, str]  # for each row, the part of the prompt that it rests on
    review: str = ""  # why the last verdict was sent back


@dataclass(frozen=True)
class Review:
    pass


Task = Ask | Find | FindAll | Evaluate | Review


@dataclass(frozen=True)
class Outcome:
    """How a turn ended. Stored as JSON, so a new field needs a default."""

    text: str
    flags: Flags = field(default_factory=dict)
    odds: dict[str, Odds] = field(default_factory=dict)
    steps: tuple[Step, ...] = ()  # for the trace only
    # Where the engine gave these as data, they need not be read out of the text.
    quotes: tuple[str, ...] | None = None
    confidence: float | None = None
    verdict: Verdict | None = None
