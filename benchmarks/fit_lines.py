"""The linear models of the built-in engine. fit.py runs this.

Each line is its weights and then its constant. Its unit is a standard deviation of the raters'
scores within an assignment, since each assignment has its own scale and age group.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from grader.analysis.deberta import WIDTH

MEASURE_RIDGE = 0.2
PADDING = 2.0  # the weight of "stock phrases change nothing", beside that of the scores
BETWEEN = 0.1  # and of the differences between prompts that share a scale
SHARED_SCALE = "persuade"


class Scored(NamedTuple):
    values: np.ndarray  # a row for each essay
    scores: np.ndarray


class Recipe(NamedTuple):
    style_ridge: float = 1.2
    weights: tuple[float, float] = (1, 1)  # of an essay from PERSUADE, and of any other


def fit_quality(groups: Mapping[str, Scored], padding: np.ndarray, recipe: Recipe) -> np.ndarray:
    """Ridge regression. Each row of `padding` is a change that should move no score."""
    table, scores = _within(list(groups.values()))
    spread = table.std(axis=0) + 1e-6
    weights = [recipe.weights[not name.startswith(SHARED_SCALE)] for name in groups]
    weights = np.repeat(weights, [len(each.scores) for each in groups.values()])
    root = np.sqrt(weights / weights.mean())
    rows = [(table * root[:, None], scores * root, 1.0), (padding, np.zeros(len(padding)), PADDING)]
    if shared := [each for name, each in groups.items() if name.startswith(SHARED_SCALE)]:
        means = np.array([each.values.mean(axis=0) for each in shared])
        levels = np.array([e.scores.mean() for e in shared]) / np.mean(
            [e.scores.std() for e in shared]
        )
        rows.append((means - means.mean(axis=0), levels - levels.mean(), BETWEEN))
    design = np.vstack([x / spread * np.sqrt(weight / len(x)) for x, _, weight in rows])
    wanted = np.hstack([y * np.sqrt(weight / len(y)) for _, y, weight in rows])
    ridge = np.full(len(spread), MEASURE_RIDGE)
    ridge[-WIDTH:] = recipe.style_ridge
    slopes = np.linalg.solve(design.T @ design + np.diag(ridge), design.T @ wanted)
    return _centred(slopes / spread, list(groups.values()))


def fit_line(groups: Sequence[Scored]) -> np.ndarray:
    """For a few features of merit: none may count against an essay, and the result varies by 1."""
    from scipy.optimize import nnls

    groups = [each for each in groups if each.scores.std() > 0]
    table, scores = _within(groups)
    slopes = nnls(table, scores)[0]
    return _centred(slopes / (table @ slopes).std(), groups)


def logistic(values: Sequence[float], truth: np.ndarray) -> np.ndarray:
    fit = LogisticRegression().fit(np.reshape(values, (-1, 1)), truth)
    return np.hstack([fit.coef_[0], fit.intercept_])


def _within(groups: Sequence[Scored]) -> tuple[np.ndarray, np.ndarray]:
    table = np.vstack([each.values - each.values.mean(axis=0) for each in groups])
    return table, np.hstack([(e.scores - e.scores.mean()) / e.scores.std() for e in groups])


def _centred(slopes: np.ndarray, groups: Sequence[Scored]) -> np.ndarray:
    """The average essay of the middle assignment gets 0."""
    return np.append(slopes, -np.median([each.values.mean(axis=0) @ slopes for each in groups]))
