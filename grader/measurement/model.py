"""From an essay's numbers to a predicted mark: by new marks, a standard, or both."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from grader.measurement.agreement import Array
from grader.measurement.intervals import Errors
from grader.measurement.regression import Line, Regression
from grader.measurement.table import Case, Columns

LEVEL_DOUBT = 0.25  # how far one class or marker differs from another, in standard deviations
ERRORS_CARRIED = 10  # the most marks that a standard's errors count as, beside new ones


@dataclass(frozen=True)
class Term:
    """One class's regression."""

    share: float
    essays: int
    columns: Columns
    line: Line


@dataclass(frozen=True)
class Model:
    terms: tuple[Term, ...]  # oldest first; their shares add up to 1
    shift: float
    marks: int  # behind all of its terms
    errors: Errors | None = None  # None only in a fit from before intervals were kept

    def totals(self, cases: Sequence[Case]) -> Array:
        parts = [each.share * each.line.totals(each.columns.table(cases)) for each in self.terms]
        return np.asarray(self.shift + np.sum(parts, axis=0))


def engine_model(regression: Regression) -> Model:
    """It predicts the engine's own total."""
    mean, deviation = regression.columns.scales["engine"]["total"]
    line = Line(mean, {"engine": [deviation]}, follows_engine=True)
    return Model((Term(1.0, len(regression.cases), regression.columns, line),), 0.0, 0)


def fit_model(
    regression: Regression, marks: Mapping[int, float], start: Model | None = None
) -> tuple[Model, Array]:
    """Also the prediction of each of the `marks`, which are by row, from a fit made without it."""
    given = np.array([*marks.values()])
    held_out = regression.held_out(marks)
    own = Term(1.0, len(regression.cases), regression.columns, regression.fit(marks))
    if start is None or start.errors is None:
        return Model((own,), 0.0, len(marks), Errors.of(given, held_out)), held_out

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
    model = Model(
        (*terms, replace(own, share=share)),
        (1 - share) * (start.shift + shift),
        start.marks + len(marks),
        Errors.of(given, held_out, carried),
    )
    return model, held_out


def _pull(gaps: Array, errors: Errors, earlier_marks: int) -> tuple[float, float]:
    """How far the level moves, and the new regression's share. Both grow if the start is wrong."""
    noise = errors.size**2 / len(gaps)
    doubt = max((LEVEL_DOUBT * errors.spread) ** 2, gaps.mean() ** 2 - noise)
    trusted = earlier_marks * (errors.size**2 / max(gaps.var(), errors.size**2)) ** 2
    return float(gaps.mean() * doubt / (doubt + noise)), float(len(gaps) / (len(gaps) + trusted))
