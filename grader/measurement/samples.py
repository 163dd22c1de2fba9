"""Which of the teacher's marks teach. Any other is an override, and changes only its own grade."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from grader.domain.result import Result
from grader.domain.rubric import Rubric, total_for
from grader.measurement.agreement import Array, mark_step
from grader.measurement.regression import ALIKE, Case, Regression

FEWEST_SAMPLES = 5
FAR = 3.5  # residuals, in standard deviations
FAR_FOR_ZERO = 2.0  # a zero is more often a sanction than a judgement of the writing
MAD_TO_DEVIATION = 1.4826  # as for a bell curve
LEAST_DEVIATION = 0.04  # of full marks, however closely the other marks are predicted


@dataclass(frozen=True)
class Sample:
    """A stored fit holds a digest of its samples' `repr`, so no name here may change."""

    grade: float
    rows: dict[str, float] = field(default_factory=dict)  # those that the teacher scored
    unaided: bool = True  # given without seeing the machine's score


@dataclass(frozen=True)
class GradedEssay:
    """One graded essay, without its text or the rows that only the teacher scores."""

    id: str
    digest: str
    case: Case
    sample: Sample | None = None
    nothing_found: frozenset[str] = frozenset()
    settled: bool = False  # the teacher has given or accepted a score
    flagged: bool = False
    override: str = ""  # why the teacher's mark on it is no sample

    @staticmethod
    def of(result: Result) -> "GradedEssay | None":
        result = result.for_machine
        if result.grade is None or result.model_score is None:
            return None
        case = Case(result.model_score, result.model_scores, result.grade.features)
        mark, grade, sample, override = result.current_mark, result.teacher_score, None, ""
        # An accepted score, or a mark that leans on one, would only teach the machine its own view.
        if mark and grade is not None and mark.kind != "accepted" and not result.half_marked:
            if mark.override:
                override = "changed in a copy of the scores"
            elif result.flags:
                override = "on a flagged essay"
            else:
                sample = Sample(grade, mark.dimensions, mark.kind == "independent")
        return GradedEssay(
            result.id,
            result.essay.digest,
            case,
            sample,
            frozenset(result.nothing_found),
            settled=grade is not None,
            flagged=bool(result.flags),
            override=override,
        )


Samples = Mapping[int, Sample]  # by the essay's row in the class


def samples_of(essays: Sequence[GradedEssay]) -> dict[int, Sample]:
    return {row: each.sample for row, each in enumerate(essays) if each.sample}


def grades_of(samples: Samples) -> dict[int, float]:
    return {row: each.grade for row, each in samples.items()}


def points_of(rubric: Rubric, samples: Samples) -> dict[int, float]:
    """Each sample's sum of rows, or else the sum that the rubric's scale would give its grade."""
    return {
        row: rubric.total(each.rows) if adds_up(rubric, each) else total_for(rubric, each.grade)
        for row, each in samples.items()
    }


def adds_up(rubric: Rubric, sample: Sample) -> bool:
    if len(sample.rows) < len(rubric.dimensions):
        return False
    grade = rubric.grade(rubric.total(sample.rows))
    return sample.grade in (grade, rubric.rounded(grade))


def outliers(regression: Regression, marks: Mapping[int, float], out_of: float) -> list[int]:
    """The rows whose marks are far from what the rest predict.

    On a short scale no residual is large, so a zero must also be on an essay that is weaker than
    three in four of those that earned something.
    """
    signal, earned = regression.signal({}), [row for row in marks if marks[row]]
    weak = np.quantile(signal[earned], 0.25) if earned else np.inf
    rest = {row: mark for row, mark in marks.items() if mark or signal[row] <= weak}
    return [row for row in marks if row not in rest] + _forward_search(regression, rest, out_of)


def _forward_search(regression: Regression, marks: Mapping[int, float], out_of: float) -> list[int]:
    """Starts from the majority that lies nearest a robust line, and takes in what they predict.

    So two outliers cannot vouch for each other.
    """
    if len(marks) < FEWEST_SAMPLES:
        return []
    rows, given = np.array([*marks]), np.array([*marks.values()])
    limits = np.where(given == 0, FAR_FOR_ZERO, FAR)
    usual = min(_usual_distance(given), out_of / 5)  # lest a lone outlier among ties set it
    gaps = given - ALIKE * MAD_TO_DEVIATION * usual * regression.signal({})[rows]
    nearest = np.argsort(np.abs(gaps - np.median(gaps)) / limits, kind="stable")
    kept = np.isin(np.arange(len(rows)), nearest[: len(rows) // 2 + 1])
    least = max(LEAST_DEVIATION * out_of, mark_step(given) / 2, usual / 2)
    while not kept.all():
        line = regression.fit({row: marks[row] for row in rows[kept].tolist()})
        residuals = given - line.totals(regression.table)[rows]
        # However well or badly those marks are predicted, their own spread bounds the deviation.
        spread = given[kept].std(ddof=1)
        deviation = max(min(residuals[kept].std(ddof=2), spread), spread / 2, least)
        near = np.abs(residuals) <= limits * deviation * np.sqrt(1 + 2 / kept.sum())
        if not (near & ~kept).any():
            break
        kept |= near
    return [int(row) for row in rows[~kept]]


def _usual_distance(marks: Array) -> float:
    """The median absolute deviation, without the ties that would make any other mark seem far."""
    distances = np.abs(marks - np.median(marks))
    return float(np.median(distances[distances > 0])) if distances.any() else 0.0
