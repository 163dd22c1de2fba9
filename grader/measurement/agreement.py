"""How closely two sets of scores for the same essays agree."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Scores = Sequence[float] | Array
Statistic = Callable[[Array, Array], float]

LEAST_AGREEMENT = 0.70  # the usual threshold for a QWK or a correlation
RESAMPLES = 1000
_TINY = 1e-9


def _array(scores: Scores) -> Array:
    return np.asarray(scores, dtype=np.float64)


def qwk(a: Scores, b: Scores) -> float:
    """Quadratic weighted kappa. Round to the marks' step first; 0 if nothing varies.

    This form needs no table of categories, so a score that nobody earned still counts as a step.
    """
    x, y = _array(a), _array(b)
    by_chance = x.var() + y.var() + (x.mean() - y.mean()) ** 2
    return float(1 - np.mean((x - y) ** 2) / by_chance) if by_chance > _TINY else 0.0


def pearson(a: Scores, b: Scores) -> float:
    """0 if either side gave every essay the same score."""
    x, y = _array(a), _array(b)
    spread = x.std() * y.std()
    return float(np.mean((x - x.mean()) * (y - y.mean())) / spread) if spread > _TINY else 0.0


def exact(a: Scores, b: Scores) -> float:
    return adjacent(a, b, 0.0)


def adjacent(a: Scores, b: Scores, step: float = 1.0) -> float:
    """The share of essays scored alike or one step apart."""
    return float(np.mean(np.abs(_array(a) - _array(b)) <= step + _TINY))


def pooled_deviation(a: Scores, b: Scores) -> float:
    return float(np.sqrt((_array(a).var(ddof=1) + _array(b).var(ddof=1)) / 2))


def smd(a: Scores, b: Scores) -> float:
    """Standardised mean difference: above 0 when `a` is the more generous. 0 if nothing varies."""
    deviation = pooled_deviation(a, b)
    return float((_array(a).mean() - _array(b).mean()) / deviation) if deviation > _TINY else 0.0


def confusion(a: Scores, b: Scores, levels: Scores) -> list[list[int]]:
    """Counts, with `a` in rows and `b` in columns. A score goes to the last level it reaches."""
    rows, columns = (np.searchsorted(levels, _array(each) + _TINY) - 1 for each in (a, b))
    table = np.zeros((len(levels), len(levels)), dtype=int)
    np.add.at(table, (rows.clip(0), columns.clip(0)), 1)
    return [[int(cell) for cell in row] for row in table]


def bootstrap(statistic: Statistic, a: Scores, b: Scores) -> tuple[float, float]:
    """The 95% percentile interval over resampled essays. The same scores give the same interval."""
    x, y = _array(a), _array(b)
    random = np.random.default_rng(0)
    draws = (random.integers(len(x), size=len(x)) for _ in range(RESAMPLES))
    low, high = np.percentile([statistic(x[draw], y[draw]) for draw in draws], [2.5, 97.5])
    return float(low), float(high)


def mark_step(marks: Scores) -> float:
    """The step that the teacher marks in: fives, whole points, halves, quarters or finer."""
    given = np.unique(_array(marks))
    # One or two different marks can be multiples of five by chance.
    for step in (5.0, 1.0, 0.5, 0.25, 0.1) if len(given) > 2 else (1.0, 0.5, 0.25, 0.1):
        if np.allclose(given, to_step(given, step), rtol=0, atol=1e-6):
            return step
    return 0.01


def to_step(scores: Scores, step: float) -> Array:
    """Round to the nearest step. Halves go up, as a teacher rounds."""
    return np.round(np.floor(_array(scores) / step + 0.5 + _TINY) * step, 6)


def on_scale_of(marks: Scores, values: Scores) -> Array:
    """Give `values` the mean and spread of the marks."""
    target, given = _array(marks), _array(values)
    stretch = target.std() / given.std() if given.std() > _TINY else 0.0
    return np.asarray(target.mean() + (given - given.mean()) * stretch)
