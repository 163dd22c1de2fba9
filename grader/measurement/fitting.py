"""Whether a fit to the teacher's marks is applied, and whether it releases the class.

Every rubric here is without the rows that only the teacher scores.
"""

import math
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np

from grader.domain.essay import digest
from grader.domain.mark import Calibration
from grader.domain.rubric import Rubric
from grader.domain.setup import Setup
from grader.errors import GraderError
from grader.measurement.agreement import (
    LEAST_AGREEMENT,
    Array,
    bootstrap,
    mark_step,
    pearson,
    qwk,
    smd,
    to_step,
)
from grader.measurement.model import Fit, PredictionErrors, engine_model, new_fit, prior_for
from grader.measurement.profile import Profile
from grader.measurement.regression import Regression
from grader.measurement.samples import (
    FEWEST_SAMPLES,
    GradedEssay,
    Samples,
    grades_of,
    outliers,
    points_of,
    samples_of,
)
from grader.measurement.standard import Standard, inherit
from grader.text.display import count, listed, number

RELEASING = 0.5  # as a QWK, or as a correlation
LEAST_EVIDENCE = 1.5  # a correlation, times the number of marks beyond three
MOST_SMD = 0.5  # between the mean mark and the mean prediction, in standard deviations
# Cross-validation on a few marks is noisy, and harsher on a new fit than on what stands. One that
# agrees with the teacher counts as worse only if its losses are this many times as large.
TOLERANCE = 1.5
CONTRADICTING, FAR_FROM_STANDARD = 3, 2.0  # marks, and their median error in standard deviations
RELIABLE_MARKS, RELIABLE_LOW_END = 10, 0.40  # and the low end of their QWK's interval

_CURE = "Check that each mark is beside the right essay, and that higher means better."
_REVERSED = f"Your marks run against the machine's scores, so they were not fitted. {_CURE}"
_WORSE = (
    "A fit to your marks does not agree with them, and predicts them worse than the scores that "
    f"stand, so it was not applied. {_CURE} Then mark a few more."
)
_CONTRADICTED = (
    "Your marks are far from the scores that the standard gives. "
    f"Mark at least {FEWEST_SAMPLES} essays, so that the class can be fitted to you."
)
_KEPT = "The scores that stood predict your marks better than a new fit does, so they were kept."
_NO_WEIGHT = (
    "The engine's scores do not follow your marks, so they were given no weight. "
    "The totals rest on measures of the writing and the content."
)


@dataclass(frozen=True)
class Proposal:
    """What calibrating would do."""

    essays: Sequence[GradedEssay]
    calibration: Calibration | None  # the one that should now stand
    taught: tuple[str, ...] = ()  # the ids of the samples
    far: tuple[str, ...] = ()  # and of the marks that are far from what those predict
    shortfall: str = ""  # why the samples are too few to fit
    failure: str = ""  # why the marks hold the class back
    is_new: bool = False  # a new fit takes the place of what stood
    ungraded: Sequence[str] = ()  # the ids of essays that have a mark but no grade

    @property
    def problem(self) -> str:
        """Why there is nothing to apply, and the cure."""
        if self.failure or self.calibration or not self.shortfall:
            return self.failure
        if self.ungraded:
            marked = count(len(self.ungraded), "marked essay")
            return f"{self.shortfall} Run `grader grade` on the {marked} with no grade."
        return f"{self.shortfall} `grader calibrate RESULTS --suggest` picks essays to mark."

    def require(self, ids: Collection[str]) -> Calibration:
        if self.problem or self.calibration is None:
            raise GraderError(" ".join([*self.notes(ids), self.problem]))
        return self.calibration

    def notes(self, ids: Collection[str]) -> list[str]:
        """Which marks on these essays teach nothing. They name students, so are never stored."""
        reasons = {each.id: each.override for each in self.essays if each.override}
        reasons |= dict.fromkeys(self.far, "far from what your other marks predict")
        reasons |= dict.fromkeys(self.ungraded, "with no machine grade")
        named = defaultdict(list)
        for key in filter(reasons.__contains__, ids):
            named[reasons[key]].append(key)
        return [
            f"{count(len(keys), 'mark')} {why}, kept but not fitted: {listed(keys)}."
            for why, keys in named.items()
        ]


def fit_class(
    setup: Setup,
    essays: Sequence[GradedEssay],
    standard: Standard | None = None,
    standing: Calibration | None = None,
) -> Proposal:
    """Without a `standing` calibration, what stands is the standard's scores or the engine's."""
    rubric = setup.rubric.for_machine
    marked = samples_of(essays)
    if standard and not (standing and standing.marks):
        standing = inherit(standard, setup, essays)
    regression, far = None, list[int]()
    if len(marked) >= FEWEST_SAMPLES:
        regression = Regression([each.case for each in essays], prior_for(setup))
        far = outliers(regression, grades_of(marked), rubric.out_of)
    samples = {row: each for row, each in marked.items() if row not in far}
    taught = tuple(essays[row].id for row in samples)
    proposal = Proposal(essays, standing, taught, tuple(essays[row].id for row in far))

    by_standard = bool(standing and standing.agrees and not standing.marks)
    contradicted = bool(standing and by_standard and _contradict(standing, rubric, essays, marked))
    if (shortfall := _shortfall(samples)) or regression is None:
        return replace(proposal, shortfall=shortfall, failure=_CONTRADICTED * contradicted)
    if standing and standing.fit.get("samples") == _digest(essays, samples):
        return proposal

    fit, held_out = new_fit(rubric, regression, essays, samples, standard.fit if standard else None)
    levels = fit.levels(rubric, [essays[row] for row in samples], held_out)
    new = _validated(rubric, samples, fit, levels, fit.grades(rubric, levels))
    # Even reversed or shuffled marks look sound once the worst are left out, so those still count.
    left_out = {row: marked[row].grade for row in far if marked[row].grade}
    is_sound = _agree(regression, samples, new.held_out, {})
    if regression.opposes(grades_of(samples) | ({} if is_sound else left_out)):
        return replace(proposal, failure=_REVERSED)

    old = _what_stands(rubric, regression, essays, samples, standing)
    is_better = bool((new.losses <= (TOLERANCE if is_sound else 1) * old.losses).any())
    best = new if is_better else old
    against = {} if standing and standing.agrees else left_out  # no override takes back a release
    agrees = _agree(regression, samples, best.held_out, against)
    agrees = agrees or (by_standard and not contradicted)
    if not (is_better or agrees):
        return replace(proposal, failure=_WORSE)
    notes = [] if is_better else [_KEPT]
    if is_better and not (standard or new.fit.model.terms[-1].line.follows_engine):
        notes.append(_NO_WEIGHT)
    calibration = _calibration(rubric, essays, samples, best, notes)
    inherited = standard.model.marks if standard else 0
    return replace(
        proposal,
        calibration=replace(calibration, agrees=agrees, inherited=inherited),
        is_new=is_better,
    )


def _shortfall(samples: Samples) -> str:
    grades = set(grades_of(samples).values())
    if len(samples) < FEWEST_SAMPLES:
        return f"Calibration needs at least {FEWEST_SAMPLES} sample marks, and has {len(samples)}."
    if len(grades) == 1:
        return (
            f"All {len(samples)} sample marks are the same ({number(grades.pop())}), so they "
            "cannot tell stronger essays from weaker."
        )
    return ""


def _digest(essays: Sequence[GradedEssay], samples: Samples) -> str:
    """The same samples are never fitted twice, so that an override beside them moves no one."""
    return digest(repr(sorted((essays[row].digest, repr(each)) for row, each in samples.items())))


# How well a fit predicts them


@dataclass(frozen=True)
class _Validated:
    fit: Fit
    held_out: Array  # the samples' grades, each from a fit that did not see its mark
    losses: Array  # the mean squared error, and 1 less the QWK


def _validated(
    rubric: Rubric,
    samples: Samples,
    fit: Fit,
    levels: Sequence[Mapping[str, float]],
    grades: Array,
) -> _Validated:
    """The error is over every score that the teacher gave, each as a share of its top."""
    given = np.array([each.grade for each in samples.values()])
    errors = [*((grades - given) / rubric.out_of)] + [
        (found[row.id] - sample.rows[row.id]) / row.top
        for sample, found in zip(samples.values(), levels, strict=True)
        for row in rubric.dimensions
        if row.id in sample.rows
    ]
    return _Validated(fit, grades, np.array([np.mean(np.square(errors)), 1 - qwk(given, grades)]))


def _what_stands(
    rubric: Rubric,
    regression: Regression,
    essays: Sequence[GradedEssay],
    samples: Samples,
    standing: Calibration | None,
) -> _Validated:
    marked = [essays[row] for row in samples]
    if standing is None:
        totals = np.array([each.case.total for each in marked])
        errors = PredictionErrors.of(np.array([*points_of(rubric, samples).values()]), totals)
        model = replace(engine_model(regression), marks=len(samples), errors=errors)
        fit, seen = Fit(model, Profile.neutral(rubric)), {}
    else:
        fit, seen, totals = Fit.of(standing), held_out_grades(standing), None
    levels = fit.levels(rubric, marked, totals)
    grades = [
        seen.get((each.id, each.digest), grade)
        for each, grade in zip(marked, fit.grades(rubric, levels), strict=True)
    ]
    return _validated(rubric, samples, fit, levels, np.array(grades))


def _agree(
    regression: Regression, samples: Samples, held_out: Array, far: dict[int, float]
) -> bool:
    """Whether the teacher's marks bear out the scores well enough to release the class."""
    given, marks = [*grades_of(samples).values()], grades_of(samples) | far
    if len(given) >= RELIABLE_MARKS and qwk(given, held_out) >= RELEASING:
        return True
    # With fewer marks cross-validation is too noisy to judge by, so their correlation is used.
    if abs(smd(held_out, given)) > MOST_SMD:  # as when rows with nothing found cannot be lifted
        return False
    signal = regression.signal(marks)[[*marks]]
    r, spread = pearson(signal, [*marks.values()]), float(signal.std(ddof=1))
    # Few marks, or essays that are much alike, must be in closer order to rule out chance.
    if r * min(spread, 1) * (len(marks) - 3) < LEAST_EVIDENCE:
        return False
    # Corrected for range restriction: what it would be over the whole class.
    return r / math.sqrt(spread**2 + r**2 * (1 - spread**2)) >= RELEASING


def held_out_grades(calibration: Calibration) -> dict[tuple[str, str], float]:
    """By the id and digest of each essay whose mark the fit saw, from a fit that did not."""
    seen = calibration.fit.get("held_out", {})
    return {(key, each["digest"]): each["total"] for key, each in seen.items()}


def _contradict(
    standing: Calibration, rubric: Rubric, essays: Sequence[GradedEssay], samples: Samples
) -> bool:
    """Whether most of these marks are further from its scores than chance would put them."""
    fit = Fit.of(standing)
    if len(samples) < CONTRADICTING or fit.model.errors is None:
        return False
    marks = grades_of(samples) if fit.profile.line else points_of(rubric, samples)
    predicted = fit.model.totals([essays[row].case for row in marks]).clip(0, rubric.out_of)
    gaps = np.abs(predicted - [*marks.values()])
    return bool(np.median(gaps) > FAR_FROM_STANDARD * fit.model.errors.size)


def _calibration(
    rubric: Rubric,
    essays: Sequence[GradedEssay],
    samples: Samples,
    best: _Validated,
    notes: list[str],
) -> Calibration:
    """Only marks made without seeing the machine's score count in the QWK that is shown."""
    unaided = np.array([each.unaided for each in samples.values()])
    given, checked = np.array([*grades_of(samples).values()])[unaided], int(unaided.sum())
    kappa, interval = 0.0, (-1.0, 1.0)
    if checked >= FEWEST_SAMPLES:
        rounded = to_step(best.held_out[unaided], mark_step(given))
        kappa, interval = qwk(given, rounded), bootstrap(qwk, given, rounded)
    if checked < len(samples):
        edited = count(len(samples) - checked, "mark")
        notes.append(f"{edited} made with the machine's score in view: fitted, but not in the QWK.")
    is_measured = checked >= RELIABLE_MARKS
    if is_measured and kappa < LEAST_AGREEMENT:
        notes.insert(
            0, f"That QWK is below the usual threshold of {LEAST_AGREEMENT:.2f}: mark more essays."
        )
    held_out = {
        essays[row].id: {"total": grade, "digest": essays[row].digest}
        for row, grade in zip(samples, best.held_out.tolist(), strict=True)
    }
    errors = best.held_out - [*grades_of(samples).values()]
    record: dict[str, Any] = {"checked": checked, "held_out": held_out}
    return Calibration(
        asdict(best.fit) | record | {"samples": _digest(essays, samples)},
        marks=len(samples),
        qwk=kappa,
        interval=interval,
        reliable=is_measured and kappa >= LEAST_AGREEMENT and interval[0] >= RELIABLE_LOW_END,
        notes=tuple(notes),
        scale=best.fit.profile.scale,
        within=best.fit.usual_error(rubric, float(np.sqrt(np.mean(errors**2)))),
    )
