"""Predicting a teacher's marks from two signals: the engine's total and measures of the writing.

The signals are blended in the proportion that the marks and a prior make likeliest. Ridge
regression on the residuals then learns what else this teacher rewards. Last, the predictions are
given the teacher's mean and spread, since regression alone pulls every essay to the middle.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from grader.domain.grade import Features
from grader.measurement.agreement import Array, pearson

FURTHEST = 3.0  # standard deviations; one odd measure must not carry an essay away
FURTHEST_SCORE = 6.0
VOCABULARY = 1500  # words
SHARES = np.linspace(0, 1, 11)  # the engine's in the blend; the measures have the rest
SHARE_DEVIATION = 0.3  # of the prior on that share
STEERING_LOG_ODDS = 2.0  # against the measures, where the rubric asks for something else
ALIKE = 0.8  # the usual correlation between two fair views of a class
UPPER_SLOPE = 0.6  # markers tell good essays apart more than weak ones
RIDGE = 10.0  # the penalty on each block of columns, whose variance is scaled to 1
ENGINE_SPREAD = 0.7  # its totals vary this much less than the marks that they estimate
LEAST_GAP = 0.15  # to expect between its level or spread and a teacher's, in deviations
FULL_CLASS = 150  # essays; in a smaller class, more of what they share is chance
FOLDS = 40  # up to this many marks, cross-validation leaves one out at a time
_ENGINE_ALONE = len(SHARES) - 1
_WRITING = ("measures", "meaning", "words")
_TINY = 1e-9

Rows = NDArray[np.intp]
Blocks = dict[str, Array]  # groups of columns that are trusted alike


@dataclass(frozen=True)
class Case:
    """What the machine made of one essay."""

    total: float
    scores: dict[str, float]  # by dimension; empty if the verdict gave only a total
    features: Features


@dataclass(frozen=True)
class Standardiser:
    """Makes a table with a row for each essay. It is stored, to give a later essay its row."""

    scales: dict[str, dict[str, list[float]]]  # block, then name, then mean and deviation
    meaning: list[float]  # the class's average
    words: list[float]  # the codes of the words that the class shares
    usage: list[float]  # the share of the class that uses each
    # Each block's names, in the order of its weights. A JSON tool may sort the keys of `scales`.
    order: dict[str, list[str]] = field(default_factory=dict)

    @staticmethod
    def of(cases: Sequence[Case]) -> "Standardiser":
        values: dict[str, dict[str, list[float]]] = {}
        for case in cases:
            for block, named in _numbers(case).items():
                for name, value in named.items():
                    values.setdefault(block, {}).setdefault(name, []).append(value)
        scales = {
            block: {name: [float(np.mean(v)), float(np.std(v))] for name, v in named.items()}
            for block, named in values.items()
        }
        if "quality" in scales:
            # The model of arguments learnt from paragraphs, and does worse where they were lost.
            in_paragraphs = np.mean(values.get("measures", {}).get("paragraphs", [0])) > 1
            del scales["quality"]["quality" if in_paragraphs else "argument"]
        vectors = [each.features.vectors for each in cases]
        meanings = [each["meaning"] for each in vectors if "meaning" in each]
        used = Counter(code for each in vectors for code in each.get("words", ()))
        ranked = sorted(used, key=lambda code: (-used[code], code))[:VOCABULARY]
        words = [code for code in ranked if used[code] > 1]
        meaning = np.mean(meanings, axis=0).tolist() if meanings else []
        order = {block: list(named) for block, named in scales.items()}
        return Standardiser(
            scales, meaning, words, [used[code] / len(cases) for code in words], order
        )

    def table(self, cases: Sequence[Case]) -> Blocks:
        """Every column is centred on the class. What an essay lacks counts as average."""
        numbers = [_numbers(case) for case in cases]
        blocks = {
            block: self._standardised(block, [each[block] for each in numbers])
            for block in ("engine", "dimensions", "quality", "measures")
        }
        blocks["upper_half"] = np.maximum(blocks["quality"], 0) - 0.4  # its mean, for a bell curve
        vectors = [each.features.vectors for each in cases]
        blocks["meaning"] = np.zeros((len(cases), len(self.meaning)))
        blocks["words"] = np.zeros((len(cases), len(self.words)))
        words, usage = np.array(self.words), np.array(self.usage)
        for row, each in enumerate(vectors):
            if self.meaning and "meaning" in each:
                blocks["meaning"][row] = np.subtract(each["meaning"], self.meaning)
            if "words" in each:
                blocks["words"][row] = np.isin(words, each["words"]) - usage
        return blocks

    def _standardised(self, block: str, rows: list[dict[str, float]]) -> Array:
        scales = self.scales.get(block) or {"": [0.0, 0.0]}
        table = np.zeros((len(rows), len(scales)))
        for column, name in enumerate(self.order.get(block) or scales):
            mean, deviation = scales[name]
            if deviation > 1e-6:
                table[:, column] = [(row.get(name, mean) - mean) / deviation for row in rows]
        furthest = FURTHEST if block == "measures" else FURTHEST_SCORE
        return table.clip(-furthest, furthest)


def _numbers(case: Case) -> dict[str, dict[str, float]]:
    measures = dict(case.features.measures)
    quality = {"quality": measures.pop("quality")} if "quality" in measures else {}
    if quality:
        quality["argument"] = measures.pop("argument", quality["quality"])
    return {
        "engine": {"total": case.total},
        "dimensions": case.scores,
        "quality": quality,
        "measures": measures,
    }


@dataclass(frozen=True)
class Prior:
    """What is known of the two signals before any mark."""

    engine_share: float = 0.1  # the built-in engine's total mostly repeats the measures
    has_questions: bool = False  # some row is about what the essay says
    has_scheme: bool = False


@dataclass(frozen=True)
class LinearModel:
    """Totals as a weighted sum of the table's columns."""

    constant: float
    weights: dict[str, list[float]]
    follows_engine: bool

    def totals(self, table: Blocks) -> Array:
        parts = [table[block] @ each for block, each in self.weights.items()]
        return np.asarray(self.constant + np.sum(parts, axis=0))


class Regression:
    """Holds one class, so that fitting to one set of marks after another is quick."""

    def __init__(self, cases: Sequence[Case], prior: Prior) -> None:
        self.cases, self.columns = cases, Standardiser.of(cases)
        self.table = self.columns.table(cases)
        self._features = np.hstack([*self.table.values()])
        self._blocks = np.repeat([*self.table], [each.shape[1] for each in self.table.values()])
        self._variances = {block: each.var(axis=0).sum() for block, each in self.table.items()}
        engine, measures = self._blocks == "engine", self._measures()
        self._blends = [self._standardised(w * engine + (1 - w) * measures) for w in SHARES]
        self._signals = np.array(self._blends) @ self._features.T
        # Questions steer as far as they rank the class otherwise than the measures do.
        unlike = 1 - max(pearson(self._signals[0], self._signals[-1]), 0) / ALIKE
        self._steering = max(prior.has_scheme, prior.has_questions * unlike) * STEERING_LOG_ODDS
        centre = 0.5 if self._steering else prior.engine_share
        self._log_prior = -(((SHARES - centre) / SHARE_DEVIATION) ** 2) / 2

    def signal(self, marks: Mapping[int, float]) -> Array:
        """Every essay's place in the class by the blend alone, in standard deviations."""
        return np.asarray(self._signals[self._blend(*_arrays(marks))])

    def opposes(self, marks: Mapping[int, float]) -> bool:
        """Whether the marks fall as the signals rise, or plainly fall as steering questions' do.

        A zero or two on weak essays can outweigh the rest, so those are also judged alone.
        """
        rows, given = _arrays(marks)
        signal, earned = self.signal(marks)[rows], given > 0
        if self._steering and pearson(self._signals[-1][rows], given) < -0.5:
            return True
        if earned.mean() > 2 / 3 and pearson(signal[earned], given[earned]) < 0:
            return True
        return pearson(signal, given) <= 0

    def fit(self, marks: Mapping[int, float]) -> LinearModel:
        """`marks` are by row."""
        constant, weights, follows = self._fit(*_arrays(marks))
        return LinearModel(
            constant, {b: weights[self._blocks == b].tolist() for b in self.table}, follows
        )

    def held_out(self, marks: Mapping[int, float]) -> Array:
        """Each mark as predicted by a fit that was made, from the start, without it."""
        rows, given = _arrays(marks)
        folds, found = np.arange(len(rows)) % FOLDS, np.zeros(len(rows))
        for unseen in (folds == fold for fold in np.unique(folds)):
            constant, weights, _ = self._fit(rows[~unseen], given[~unseen])
            found[unseen] = constant + self._features[rows[unseen]] @ weights
        return found

    def _fit(self, rows: Rows, marks: Array) -> tuple[float, Array, bool]:
        blend = self._blend(rows, marks)
        signal = self._signals[blend][rows]
        correlation = max(pearson(signal, marks), ALIKE)
        slope = correlation * _spread(signal, marks, correlation)

        engine = self._signals[-1]
        follows = bool(blend and engine.any()) or pearson(engine[rows], marks) > 0
        blocks = ["dimensions"] * follows + ["upper_half", *_WRITING] * (blend != _ENGINE_ALONE)
        ridge = self._ridge(blocks, rows, marks - slope * signal)
        weights = self._standardised(slope * self._blends[blend] + ridge)

        fitted = self._features @ weights
        mean, spread = self._equated(fitted[rows] - fitted.mean(), marks, correlation)
        return float(mean - spread * fitted.mean()), weights * spread, follows

    def _blend(self, rows: Rows, marks: Array) -> int:
        """The place in SHARES of the posterior's mode. No signal may count backwards."""
        if not len(marks):
            return _ENGINE_ALONE if self._steering else int(self._log_prior.argmax())
        signals, marks = self._signals[:, rows], marks - marks.mean()
        covariances = (signals @ marks / len(marks)).clip(0)
        explained = covariances**2 / (signals.var(axis=1) * marks.var()).clip(_TINY)
        log_likelihood = -(len(marks) - 2) / 2 * np.log(1 - explained + _TINY)
        if self._steering and log_likelihood.max() - log_likelihood[-1] < self._steering:
            return _ENGINE_ALONE
        return int((log_likelihood + self._log_prior).argmax())

    def _ridge(self, blocks: list[str], rows: Rows, residuals: Array) -> Array:
        """Solved in its dual form, as there are far fewer marks than columns."""
        priors, marked = np.zeros(len(self._blocks)), self._features[rows]
        for block in blocks:
            if self._variances[block] > _TINY:
                priors[self._blocks == block] = 1 / self._variances[block]
        # The constant lets the intercept go all but unpenalised.
        system = marked * priors @ marked.T + RIDGE * (np.eye(len(rows)) + len(rows))
        return np.asarray(np.linalg.solve(system, residuals - residuals.mean()) @ marked * priors)

    def _equated(self, fitted: Array, marks: Array, correlation: float) -> tuple[float, float]:
        """The mean and spread of the marks that the whole class would get.

        A few marks give these only roughly, so each is shrunk towards the engine's own.
        """
        spread = _spread(fitted, marks, correlation)
        mean = marks.mean() - correlation * spread * fitted.mean()
        own_mean, own_spread = self.columns.scales["engine"]["total"]
        if min(spread, own_spread) < _TINY:
            return mean, spread
        variance, usual = (1 - correlation**2) / (len(marks) - 1), own_spread / ENGINE_SPREAD
        mean = own_mean + spread * _shrunk((mean - own_mean) / spread, variance)
        return mean, usual * np.exp(_shrunk(np.log(spread / usual), variance))

    def _measures(self) -> Array:
        """The model of quality, and what the essays that it rates highly have in common.

        Much of that is length, so it counts only as far as quality goes with length.
        """
        weights = (self._blocks == "quality") + UPPER_SLOPE * (self._blocks == "upper_half")
        quality = self._features @ (weights := self._standardised(weights))
        length = [each.features.measures.get("length", 0.0) for each in self.cases]
        share = min(len(quality) / FULL_CLASS, 1) * max(pearson(length, quality), 0) ** 2
        shared = quality @ self._features
        common = [self._standardised(shared * (self._blocks == block)) for block in _WRITING]
        return self._standardised(weights + share * np.mean(common, axis=0))

    def _standardised(self, weights: Array) -> Array:
        deviation = float((self._features @ weights).std())
        return weights / deviation if deviation > _TINY else 0 * weights


def _arrays(marks: Mapping[int, float]) -> tuple[Rows, Array]:
    return np.array([*marks], np.intp), np.array([*marks.values()], np.float64)


def _spread(signal: Array, marks: Array, correlation: float) -> float:
    """The marks' deviation in the whole class, of which these may be a narrow or wide sample."""
    variance = correlation**2 * signal.var(ddof=1) + 1 - correlation**2
    return float(marks.std(ddof=1) / np.sqrt(max(variance, _TINY)))


def _shrunk(gap: float, variance: float) -> float:
    """The posterior mean, under a prior whose own variance is estimated from the gap."""
    prior = max(gap**2 - variance, LEAST_GAP**2)
    return gap * prior / (prior + variance)
