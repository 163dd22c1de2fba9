"""A fit: from an essay's numbers to its levels and the interval around its grade.

It is made from new marks, a standard, or both, and stored as JSON. Every rubric here is without the
rows that only the teacher scores.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import NormalDist

import numpy as np
from pydantic import TypeAdapter

from grader.analysis.kinds import kinds_of
from grader.domain.mark import Calibration
from grader.domain.rubric import Rubric, moved_a_level
from grader.domain.setup import Setup
from grader.measurement.agreement import Array, mark_step
from grader.measurement.profile import Marked, Profile
from grader.measurement.regression import Case, LinearModel, Prior, Regression, Standardiser
from grader.measurement.samples import (
    FEWEST_SAMPLES,
    GradedEssay,
    Samples,
    adds_up,
    grades_of,
    points_of,
)
from grader.store.migrations import upgraded_fit

COVERAGE = 0.9
Z = NormalDist().inv_cdf((1 + COVERAGE) / 2)
USUAL_ERROR = 0.65  # of the marks' standard deviation
USUAL_WEIGHT = 2  # in marks: a few lucky ones must not make the interval narrow
LEVEL_DOUBT = 0.25  # how far one class or marker differs from another, in standard deviations
ERRORS_CARRIED = 10  # the most marks that a standard's errors count as, beside new ones


@dataclass(frozen=True)
class PredictionErrors:
    """How far the predictions are from marks that the fit had not seen."""

    middle: float  # the marks' mean
    spread: float  # their standard deviation
    size: float  # the root mean square error
    marks: float
    step: float = 0.01  # that the teacher marks in

    @staticmethod
    def of(
        marks: Array, held_out: Array, earlier: "PredictionErrors | None" = None
    ) -> "PredictionErrors":
        """`earlier` counts as so many more marks."""
        if earlier is None:
            spread = float(marks.std(ddof=1))
            earlier = PredictionErrors(
                float(marks.mean()), spread, USUAL_ERROR * spread, USUAL_WEIGHT, math.inf
            )
        total = len(marks) + earlier.marks
        middle = (marks.sum() + earlier.marks * earlier.middle) / total

        def pooled(gaps: Array, before: float) -> float:
            return math.sqrt((gaps @ gaps + earlier.marks * before**2) / total)

        spread = pooled(marks - middle, earlier.spread)
        size, step = pooled(marks - held_out, earlier.size), mark_step(marks)
        step = min(step, earlier.step) if len(marks) > 2 else earlier.step
        return PredictionErrors(float(middle), spread, size, total, step)

    def intervals(self, totals: Array, lowest: float, highest: float) -> list[tuple[float, float]]:
        """A total keeps the teacher's spread, so the mark is likelier on its side of the middle."""
        correlation = max(1 - self.size**2 / (2 * self.spread**2), 0.0)
        centres = self.middle + correlation * (totals - self.middle)
        remaining = self.size * math.sqrt((1 + correlation) / 2)
        leverage = (1 + ((totals - self.middle) / self.spread) ** 2) / self.marks
        margins = _student_t(self.marks - 1) * remaining * np.sqrt(1 + leverage)
        low = np.minimum(centres - margins, totals).clip(lowest, highest)
        high = np.maximum(centres + margins, totals).clip(lowest, highest)
        return list(zip(low.round(2).tolist(), high.round(2).tolist(), strict=True))


def _student_t(freedom: float) -> float:
    """Z for a deviation that is itself estimated (Abramowitz and Stegun, 26.7.5)."""
    return Z + (Z**3 + Z) / (4 * freedom) + (5 * Z**5 + 16 * Z**3 + 3 * Z) / (96 * freedom**2)


@dataclass(frozen=True)
class Term:
    """One class's regression."""

    share: float
    essays: int
    columns: Standardiser
    line: LinearModel


@dataclass(frozen=True)
class MarkModel:
    terms: tuple[Term, ...]  # oldest first; their shares add up to 1
    shift: float
    marks: int  # behind all of its terms
    errors: PredictionErrors | None = None  # None only in a fit of format 1

    def totals(self, cases: Sequence[Case]) -> Array:
        parts = [each.share * each.line.totals(each.columns.table(cases)) for each in self.terms]
        return np.asarray(self.shift + np.sum(parts, axis=0))


@dataclass(frozen=True)
class Fit:
    """The model predicts the grade if the profile has a scale, or else the sum of the rows."""

    model: MarkModel
    profile: Profile

    @staticmethod
    def of(calibration: Calibration) -> "Fit":
        return _FIT.validate_python(upgraded_fit(calibration.fit))

    def levels(
        self, rubric: Rubric, essays: Sequence[GradedEssay], totals: Array | None = None
    ) -> list[dict[str, float]]:
        """`totals` take the place of the model's."""
        totals = self.model.totals([each.case for each in essays]) if totals is None else totals
        return [
            self.profile.levels(rubric, total / rubric.out_of, each.case.scores, each.nothing_found)
            for each, total in zip(essays, totals.tolist(), strict=True)
        ]

    def grades(self, rubric: Rubric, levels: Sequence[Mapping[str, float]]) -> Array:
        return np.array([rubric.grade(rubric.total(each), self.profile.scale) for each in levels])

    def intervals(
        self, rubric: Rubric, levels: Sequence[Mapping[str, float]]
    ) -> list[tuple[float, float]]:
        """Around each grade."""
        if self.model.errors is None:
            return []
        predicted = self.grades(replace(rubric, scale=()), levels)
        if self.profile.line:
            return self.model.errors.intervals(predicted, 0, rubric.out_of)
        lowest = rubric.total({each.id: each.bottom for each in rubric.dimensions})
        found = self.model.errors.intervals(predicted, lowest, rubric.out_of)
        return [(rubric.grade(low), rubric.grade(high)) for low, high in found]

    def usual_error(self, rubric: Rubric, least: float = 0.0) -> float | None:
        """The root mean square error, rounded up to a mark that the teacher might give."""
        if self.model.errors is None:
            return None
        size = self.model.errors.size
        if not self.profile.line:
            size *= (rubric.grade(rubric.out_of) - rubric.grade(0)) / rubric.out_of
        step = 1.0 if rubric.out_of > 10 or self.model.errors.step >= 1 else 0.5
        return step * math.ceil(max(size, least) / step)


_FIT = TypeAdapter(Fit)


def prior_for(setup: Setup) -> Prior:
    rubric = setup.rubric.for_machine
    prior = Prior(
        has_questions=any(each.kind == "content" for each in kinds_of(rubric).values()),
        has_scheme=any(each.points for each in rubric.dimensions),
    )
    # A language model errs otherwise than the measures do, so the two start level.
    return prior if setup.models["Evaluator"] == "builtin" else replace(prior, engine_share=0.5)


def new_fit(
    rubric: Rubric,
    regression: Regression,
    essays: Sequence[GradedEssay],
    samples: Samples,
    standard: Fit | None,
) -> tuple[Fit, Array]:
    """Also its prediction for each sample, from a fit that did not see that mark."""
    cases, out_of = regression.cases, rubric.out_of
    scaled = _needs_a_scale(rubric, regression, essays, samples)
    marks = grades_of(samples) if scaled else points_of(rubric, samples)
    model, held_out = fit_model(regression, marks, standard.model if standard else None)
    start, points = Profile.neutral(rubric), np.array([each.total for each in cases]) / out_of
    if standard and standard.profile.keeps_findings:
        start = standard.profile
        points = start.points(standard.model.totals(cases) / out_of)
    marked = [Marked(cases[row].scores, samples[row].rows, marks[row] / out_of) for row in marks]
    profile = start.refitted(rubric, marked, points, model.totals(cases) / out_of, scaled)
    return Fit(model, profile), held_out


def _needs_a_scale(
    rubric: Rubric, regression: Regression, essays: Sequence[GradedEssay], samples: Samples
) -> bool:
    """Not if her rows give her grades. A lone row is the total, unless that lifts an empty one."""
    by_rows = sum(adds_up(rubric, each) for each in samples.values())
    if by_rows >= max(FEWEST_SAMPLES, len(samples) / 2):
        return False
    if len(rubric.dimensions) > 1:
        return True
    [row], line = rubric.dimensions, regression.fit(points_of(rubric, samples))
    wanted = line.totals(regression.table) * row.top / rubric.out_of
    return any(
        level > each.case.scores[key] and moved_a_level(row, each.case.scores[key], level)
        for each, level in zip(essays, wanted.tolist(), strict=True)
        for key in each.nothing_found
    )


def engine_model(regression: Regression) -> MarkModel:
    """It predicts the engine's own total."""
    mean, deviation = regression.columns.scales["engine"]["total"]
    line = LinearModel(mean, {"engine": [deviation]}, follows_engine=True)
    return MarkModel((Term(1.0, len(regression.cases), regression.columns, line),), 0.0, 0)


def fit_model(
    regression: Regression, marks: Mapping[int, float], start: MarkModel | None = None
) -> tuple[MarkModel, Array]:
    """Also the prediction of each of the `marks`, which are by row, from a fit made without it."""
    given = np.array([*marks.values()])
    held_out = regression.held_out(marks)
    own = Term(1.0, len(regression.cases), regression.columns, regression.fit(marks))
    if start is None or start.errors is None:
        return MarkModel((own,), 0.0, len(marks), PredictionErrors.of(given, held_out)), held_out

    # The start is moved to the new marks' level, and averaged with their own regression.
    predicted = start.totals([regression.cases[row] for row in marks])
    gaps = given - predicted
    for place in range(len(marks)):
        shift, share = _pull(np.delete(gaps, place), start.errors, start.marks)
        held_out[place] = (1 - share) * (predicted[place] + shift) + share * held_out[place]
    shift, share = _pull(gaps, start.errors, start.marks)
    terms = [replace(each, share=each.share * (1 - share)) for each in start.terms]
    carried = replace(
        start.errors,
        middle=start.errors.middle + shift,
        marks=min(start.errors.marks, ERRORS_CARRIED),
    )
    model = MarkModel(
        (*terms, replace(own, share=share)),
        (1 - share) * (start.shift + shift),
        start.marks + len(marks),
        PredictionErrors.of(given, held_out, carried),
    )
    return model, held_out


def _pull(gaps: Array, errors: PredictionErrors, earlier_marks: int) -> tuple[float, float]:
    """How far the level moves, and the new regression's share. Both grow if the start is wrong."""
    noise = errors.size**2 / len(gaps)
    doubt = max((LEVEL_DOUBT * errors.spread) ** 2, gaps.mean() ** 2 - noise)
    trusted = earlier_marks * (errors.size**2 / max(gaps.var(), errors.size**2)) ** 2
    return float(gaps.mean() * doubt / (doubt + noise)), float(len(gaps) / (len(gaps) + trusted))
