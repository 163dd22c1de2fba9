"""From a predicted grade to an essay's levels, and the scale that turns them back into that grade.

Totals give the scale, and move an essay only against its class. Marks for a row set that row's
level. The engine's view of an essay's strong and weak rows is kept, so the rubric goes on steering.
Unless it says otherwise, a number here is a share of full marks.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from grader.domain.rubric import Rubric, Scale, on_a_level
from grader.measurement.agreement import Array
from grader.measurement.samples import FEWEST_SAMPLES

LEAST_CONTRAST, MOST_CONTRAST = 0.3, 1.5
LEAST_SPREAD = 0.02  # so that even an engine that scores all alike leaves a scale room to work

Scores = Mapping[str, float]


@dataclass(frozen=True)
class Marked:
    """A sample, beside what the engine made of it."""

    engine: Scores
    rows: Scores
    total: float


@dataclass(frozen=True)
class Profile:
    contrast: float  # how much of the engine's differences between rows is kept
    leniency: list[float]  # how the teacher marks each row, beside the others
    line: tuple[float, float] | None = None  # the scale's intercept and slope, if one was learnt
    keeps_findings: bool = False  # an earlier release's did not, and must score as it did

    @staticmethod
    def neutral(rubric: Rubric) -> "Profile":
        return Profile(1.0, [0.0] * len(rubric.dimensions), keeps_findings=True)

    @property
    def scale(self) -> Scale:
        """The line, as far as it runs between nothing and full marks."""
        if self.line is None:
            return ()
        intercept, slope = self.line
        ends = np.clip([-intercept / slope, (1 - intercept) / slope], 0, 1).tolist()
        return tuple((round(x, 6), round(min(max(intercept + slope * x, 0), 1), 6)) for x in ends)

    def points(self, totals: Array) -> Array:
        """What the rows must add up to."""
        intercept, slope = self.line or (0.0, 1.0)
        return (totals - intercept) / slope

    def levels(
        self, rubric: Rubric, total: float, scores: Scores, nothing_found: Collection[str]
    ) -> dict[str, float]:
        """Move all the rows together until they give `total`, or can go no further."""
        rows, held = rubric.dimensions, set(nothing_found if self.keeps_findings else ())
        if self.line and scores:  # totals are no reason to lift a row off its lowest level either
            held |= {each.id for each in rows if on_a_level(each, scores[each.id]) <= each.bottom}
        tops = np.array([each.top for each in rows])
        lowest = np.array([each.bottom for each in rows])
        highest = np.array([scores[each.id] if each.id in held else each.top for each in rows])
        shape = self.contrast * _shape(rubric, scores) + self.leniency
        # The sum is a straight line in the shift, bending only where a row meets a limit.
        shifts = np.sort(np.concatenate([lowest / tops - shape, highest / tops - shape]))
        sums = np.clip(shape + shifts[:, None], lowest / tops, highest / tops) @ _weights(rubric)
        shares = shape + np.interp(self.points(np.array(total)), sums, shifts)
        levels = np.clip([round(each, 2) for each in (shares * tops).tolist()], lowest, highest)
        found = dict(zip((each.id for each in rows), levels.tolist(), strict=True))
        is_rounding = scores and all(abs(found[key] - scores[key]) < 0.015 for key in found)
        return dict(scores) if self.keeps_findings and is_rounding else found

    def refitted(
        self, rubric: Rubric, marked: Sequence[Marked], points: Array, totals: Array, scaled: bool
    ) -> "Profile":
        """`points` are the class's sums of rows so far, and `totals` what is now predicted."""
        whole = [each for each in marked if len(each.rows) == len(rubric.dimensions)]
        contrast, slope = self.contrast, totals.std() / max(points.std(), LEAST_SPREAD)
        if len(whole) >= FEWEST_SAMPLES:
            contrast = _contrast(rubric, whole)
            sums = float(np.std([rubric.total(each.rows) / rubric.out_of for each in whole]))
            slope = np.std([each.total for each in whole]) / max(sums, LEAST_SPREAD)
        slope = max(float(slope), LEAST_SPREAD) if scaled else 1.0

        # Where each row stands in an essay with an average grade and even rows.
        levels = points.mean() + np.array(self.leniency)
        for place, row in enumerate(rubric.dimensions):
            given = [
                each.rows[row.id] / row.top
                - contrast * _shape(rubric, each.engine)[place]
                - (each.total - totals.mean()) / slope
                for each in marked
                if row.id in each.rows
            ]
            if len(given) >= FEWEST_SAMPLES:
                levels[place] = np.mean(given)
        middle = levels @ _weights(rubric)
        line = (float(totals.mean() - slope * middle), slope) if scaled else None
        return replace(self, contrast=contrast, leniency=(levels - middle).tolist(), line=line)


def _contrast(rubric: Rubric, whole: Sequence[Marked]) -> float:
    """The slope of the teacher's differences between rows on the engine's."""
    engine = np.array([_shape(rubric, each.engine) for each in whole])
    teacher = np.array([_shape(rubric, each.rows) for each in whole])
    engine -= engine.mean(axis=0)
    size = float(np.vdot(engine, engine))
    slope = float(np.vdot(engine, teacher)) / size if size > 1e-9 else 1.0
    return min(max(slope, LEAST_CONTRAST), MOST_CONTRAST)


def _weights(rubric: Rubric) -> Array:
    return np.array([rubric.share(each) for each in rubric.dimensions])


def _shape(rubric: Rubric, scores: Scores) -> Array:
    """Each row less the essay's total. Flat for a verdict that gave only a total."""
    shares = np.array([scores.get(each.id, 0.0) / each.top for each in rubric.dimensions])
    return np.asarray(shares - shares @ _weights(rubric))
