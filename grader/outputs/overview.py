"""The class at a glance, gathered one essay at a time without keeping any essay's text."""

import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from grader.domain.essay import Flags
from grader.domain.mark import Basis
from grader.domain.result import Result, Status
from grader.domain.rubric import Dimension, Rubric
from grader.outputs.concerns import Concern, Holds, concerns, rubric_points
from grader.outputs.lessons import Lessons

BARS = 10


@dataclass(frozen=True, slots=True)
class Row:
    """One line of the class list."""

    id: str
    student: str | None
    status: Status
    basis: Basis
    score: float | None
    scores: tuple[float | None, ...]
    concerns: tuple[Concern, ...]
    penalty: float
    rubric_score: str  # empty where it is the score
    held: Flags


@dataclass(frozen=True)
class Spread:
    mean: float
    deviation: float
    lowest: float
    lower_quartile: float
    median: float
    upper_quartile: float
    highest: float


@dataclass(frozen=True)
class Bar:
    start: float
    end: float
    essays: int


def spread(scores: Sequence[float]) -> Spread | None:
    if not scores:
        return None
    if len(scores) == 1:
        return Spread(scores[0], 0.0, *[scores[0]] * 5)
    lower, median, upper = statistics.quantiles(scores, method="inclusive")
    mean, deviation = statistics.fmean(scores), statistics.stdev(scores)
    return Spread(mean, deviation, min(scores), lower, median, upper, max(scores))


def _gap(result: Result) -> float | None:
    mark, teacher, model = result.current_mark, result.teacher_score, result.model_score
    if mark is None or teacher is None or model is None:
        return None
    independent = mark.kind == "independent" and not mark.is_unfinished(result.rubric)
    return result.rubric.grade(model) - teacher if independent else None


class Overview:
    def __init__(self, rubric: Rubric) -> None:
        self.rubric = rubric
        self.rows: list[Row] = []
        self.bases: Counter[str] = Counter()
        self.holds = Holds()
        self.graded = 0
        self.bands: Counter[str | None] = Counter()
        self.gaps: list[float] = []  # the model's total less each independent mark
        self.lessons = Lessons(rubric)
        self.examined = 0
        self.unaddressed: Counter[str] = Counter()

    def add(self, result: Result) -> None:
        self.lessons.add(result, len(self.rows))
        shown = result.dimensions
        scores = tuple(
            shown[each.id].score if each.id in shown else None for each in self.rubric.dimensions
        )
        self.rows.append(
            Row(
                *(result.id, result.essay.student, result.status, result.basis, result.score),
                *(scores, concerns(result), result.penalty, rubric_points(result), result.held),
            )
        )
        self.holds.add(result)
        self.graded += result.is_graded
        if result.score is not None:
            self.bases[result.basis] += 1
            self.bands[result.band] += 1
        if (gap := _gap(result)) is not None:
            self.gaps.append(gap)
        if result.grade and result.verdict and result.grade.answers:
            self.examined += 1
            self.unaddressed.update(
                {answer.question for answer in result.grade.answers if not answer.addressed}
            )

    def totals(self) -> list[float]:
        return [row.score for row in self.rows if row.score is not None]

    def total_spread(self) -> Spread | None:
        return spread(self.totals())

    def dimension_spreads(self) -> list[tuple[Dimension, Spread | None]]:
        return [
            (each, spread([score for row in self.rows if (score := row.scores[place]) is not None]))
            for place, each in enumerate(self.rubric.dimensions)
        ]

    def bars(self) -> list[Bar]:
        """Each bar takes in its lower end, and the last one full marks too."""
        out_of = self.rubric.out_of
        bars = int(out_of) if out_of in range(4, BARS + 3) else BARS
        essays = Counter(
            min(int(total * bars / out_of + 1e-9), bars - 1) for total in self.totals()
        )
        return [Bar(out_of * n / bars, out_of * (n + 1) / bars, essays[n]) for n in range(bars)]
