"""Fitting a class to the teacher's marks, and deciding whether the fit agrees with her.

Every rubric here is without the rows that only the teacher scores.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np
from pydantic import TypeAdapter

from grader.analysis.kinds import kinds_of
from grader.domain.essay import digest
from grader.domain.mark import Calibration
from grader.domain.rubric import Rubric, moved_a_level, on_scale
from grader.domain.setup import Setup
from grader.measurement.agreement import Array, bootstrap, mark_step, pearson, qwk, smd, to_step
from grader.measurement.comparison import LEAST_AGREEMENT
from grader.measurement.intervals import Errors
from grader.measurement.model import Model, engine_model, fit_model
from grader.measurement.profile import Marked, Profile
from grader.measurement.regression import Prior, Regression
from grader.measurement.samples import FEWEST_SAMPLES, Entry, Sample, outliers
from grader.measurement.standard import FORMAT, MadeFor, Standard, anonymous
from grader.text.display import count, number

RELEASING = 0.5  # as a QWK, or as a correlation
LEAST_EVIDENCE, MOST_SMD = 1.5, 0.5
# Cross-validation on a few marks is noisy, and harsher on a new fit than on what stands. One that
# agrees with the teacher counts as worse only if its losses are this many times as large.
TOLERANCE = 1.5
CONTRADICTING, FAR_FROM_STANDARD = 3, 2.0  # marks, and their median error in standard deviations
RELIABLE_MARKS, RELIABLE_LOW_END = 10, 0.40

_MODEL, _PROFILE = TypeAdapter(Model), TypeAdapter(Profile)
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

Samples = Mapping[int, Sample]  # by the essay's row in the class


@dataclass(frozen=True)
class Fit:
    """The model predicts the grade if the profile has a scale, or else the sum of the rows."""

    model: Model
    profile: Profile

    @staticmethod
    def of(calibration: Calibration) -> "Fit":
        record = calibration.fit
        if "model" not in record:  # a fit from format 1 holds its one regression directly
            term = {"share": 1, "essays": 0, "columns": record["columns"], "line": record["line"]}
            record = record | {"model": {"terms": [term], "shift": 0, "marks": 0}}
        return Fit(
            _MODEL.validate_python(record["model"]), _PROFILE.validate_python(record["profile"])
        )

    def levels(
        self, rubric: Rubric, entries: Sequence[Entry], totals: Array | None = None
    ) -> list[dict[str, float]]:
        """`totals` take the place of the model's."""
        totals = self.model.totals([each.case for each in entries]) if totals is None else totals
        return [
            self.profile.levels(rubric, total / rubric.out_of, each.case.scores, each.nothing_found)
            for each, total in zip(entries, totals.tolist(), strict=True)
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


@dataclass(frozen=True)
class Attempt:
    """What came of trying to fit the marks."""

    calibration: Calibration | None  # the one that should now stand
    taught: tuple[str, ...] = ()  # the ids of the samples
    far: tuple[str, ...] = ()  # and of the marks that are far from what those predict
    shortfall: str = ""  # why the samples are too few to fit
    failure: str = ""  # why the marks hold the class back
    is_new: bool = False  # a new fit takes the place of what stood


def fit_class(
    setup: Setup,
    entries: Sequence[Entry],
    standard: Standard | None = None,
    standing: Calibration | None = None,
) -> Attempt:
    """Without a `standing` calibration, what stands is the standard's scores or the engine's."""
    rubric = setup.rubric.for_machine
    marked = _samples(entries)
    if standard and not (standing and standing.marks):
        standing = inherit(standard, setup, entries)
    regression, far = None, list[int]()
    if len(marked) >= FEWEST_SAMPLES:
        regression = Regression([each.case for each in entries], prior_for(setup))
        far = outliers(regression, _grades(marked), rubric.out_of)
    samples = {row: each for row, each in marked.items() if row not in far}
    taught = tuple(entries[row].id for row in samples)
    attempt = Attempt(standing, taught, tuple(entries[row].id for row in far))

    by_standard = bool(standing and standing.agrees and not standing.marks)
    contradicted = bool(standing and by_standard and _contradict(standing, rubric, entries, marked))
    if (shortfall := _shortfall(samples)) or regression is None:
        return replace(attempt, shortfall=shortfall, failure=_CONTRADICTED * contradicted)
    if standing and standing.fit.get("samples") == _digest(entries, samples):
        return attempt

    fit, held_out = _new_fit(rubric, regression, entries, samples, standard)
    new = _checked(rubric, entries, samples, fit, held_out)
    # Even reversed or shuffled marks look sound once the worst are left out, so those still count.
    left_out = {row: marked[row].grade for row in far if marked[row].grade}
    is_sound = _agree(regression, samples, new.held_out, {})
    if regression.opposes(_grades(samples) | ({} if is_sound else left_out)):
        return replace(attempt, failure=_REVERSED)

    old = _what_stands(rubric, regression, entries, samples, standing)
    is_better = bool((new.losses <= (TOLERANCE if is_sound else 1) * old.losses).any())
    best = new if is_better else old
    against = {} if standing and standing.agrees else left_out  # no override takes back a release
    agrees = _agree(regression, samples, best.held_out, against)
    agrees = agrees or (by_standard and not contradicted)
    if not (is_better or agrees):
        return replace(attempt, failure=_WORSE)
    notes = [] if is_better else [_KEPT]
    if is_better and not (standard or new.fit.model.terms[-1].line.follows_engine):
        notes.append(_NO_WEIGHT)
    calibration = _calibration(rubric, entries, samples, best, notes)
    inherited = standard.model.marks if standard else 0
    return replace(
        attempt,
        calibration=replace(calibration, agrees=agrees, inherited=inherited),
        is_new=is_better,
    )


def prior_for(setup: Setup) -> Prior:
    rubric = setup.rubric.for_machine
    prior = Prior(
        has_questions=any(each.kind == "content" for each in kinds_of(rubric).values()),
        has_scheme=any(each.points for each in rubric.dimensions),
    )
    # A language model errs otherwise than the measures do, so the two start level.
    return prior if setup.models["Evaluator"] == "builtin" else replace(prior, engine_share=0.5)


def _new_fit(
    rubric: Rubric,
    regression: Regression,
    entries: Sequence[Entry],
    samples: Samples,
    standard: Standard | None,
) -> tuple[Fit, Array]:
    """Also its prediction for each sample, from a fit that did not see that mark."""
    cases, out_of = regression.cases, rubric.out_of
    scaled = _needs_a_scale(rubric, regression, entries, samples)
    marks = _grades(samples) if scaled else _points(rubric, samples)
    model, held_out = fit_model(regression, marks, standard.model if standard else None)
    start, points = Profile.neutral(rubric), np.array([each.total for each in cases]) / out_of
    if standard and standard.profile.keeps_findings:
        start = standard.profile
        points = start.points(standard.model.totals(cases) / out_of)
    marked = [Marked(cases[row].scores, samples[row].rows, marks[row] / out_of) for row in marks]
    profile = start.refitted(rubric, marked, points, model.totals(cases) / out_of, scaled)
    return Fit(model, profile), held_out


def standard_of(
    setup: Setup,
    entries: Sequence[Entry],
    calibration: Calibration,
    earlier: Standard | None,
    token: str,
) -> Standard:
    """A fit of its own to the same samples, on only those numbers that may leave the folder."""
    regression = Regression([anonymous(each.case) for each in entries], prior_for(setup))
    fit = _new_fit(setup.rubric.for_machine, regression, entries, _samples(entries), earlier)[0]
    return Standard(
        format=FORMAT,
        title=setup.rubric.title,
        made_for=MadeFor.of(setup),
        folders=(*(earlier.folders if earlier else ()), token),
        checked=calibration.fit["checked"],
        qwk=calibration.qwk,
        interval=calibration.interval,
        reliable=calibration.reliable,
        model=fit.model,
        profile=fit.profile,
        agrees=calibration.agrees,
    )


def inherit(standard: Standard, setup: Setup, entries: Sequence[Entry]) -> Calibration:
    """The standard as it is, with the agreement that it had in its own class."""
    fit = Fit(standard.model, standard.profile)
    cautions = standard.cautions(setup, [each.case for each in entries])
    if cautions:
        cautions[-1] += f" Mark {FEWEST_SAMPLES} of this class and calibrate, to check it."
    return Calibration(
        asdict(fit) | {"checked": standard.checked, "checked_elsewhere": True},
        marks=0,
        qwk=standard.qwk,
        interval=standard.interval,
        reliable=standard.reliable and not cautions,
        notes=tuple(cautions),
        inherited=standard.model.marks,
        scale=fit.profile.scale,
        agrees=standard.qwk >= RELEASING if standard.agrees is None else standard.agrees,
        within=fit.usual_error(setup.rubric.for_machine),
    )


# What the samples are


def _samples(entries: Sequence[Entry]) -> dict[int, Sample]:
    return {row: each.sample for row, each in enumerate(entries) if each.sample}


def _grades(samples: Samples) -> dict[int, float]:
    return {row: each.grade for row, each in samples.items()}


def _points(rubric: Rubric, samples: Samples) -> dict[int, float]:
    """Each sample's sum of rows, or else the sum that the rubric's scale would give its grade."""
    inverse, out_of = tuple((grade, points) for points, grade in rubric.scale), rubric.out_of
    return {
        row: rubric.total(each.rows)
        if _adds_up(rubric, each)
        else out_of * on_scale(inverse, each.grade / out_of)
        for row, each in samples.items()
    }


def _adds_up(rubric: Rubric, sample: Sample) -> bool:
    if len(sample.rows) < len(rubric.dimensions):
        return False
    grade = rubric.grade(rubric.total(sample.rows))
    return sample.grade in (grade, rubric.rounded(grade))


def _needs_a_scale(
    rubric: Rubric, regression: Regression, entries: Sequence[Entry], samples: Samples
) -> bool:
    """Not if her rows give her grades. A lone row is the total, unless that lifts an empty one."""
    by_rows = sum(_adds_up(rubric, each) for each in samples.values())
    if by_rows >= max(FEWEST_SAMPLES, len(samples) / 2):
        return False
    if len(rubric.dimensions) > 1:
        return True
    [row], line = rubric.dimensions, regression.fit(_points(rubric, samples))
    wanted = line.totals(regression.table) * row.top / rubric.out_of
    return any(
        level > each.case.scores[key] and moved_a_level(row, each.case.scores[key], level)
        for each, level in zip(entries, wanted.tolist(), strict=True)
        for key in each.nothing_found
    )


def _shortfall(samples: Samples) -> str:
    grades = set(_grades(samples).values())
    if len(samples) < FEWEST_SAMPLES:
        return f"Calibration needs at least {FEWEST_SAMPLES} sample marks, and has {len(samples)}."
    if len(grades) == 1:
        return (
            f"All {len(samples)} sample marks are the same ({number(grades.pop())}), so they "
            "cannot tell stronger essays from weaker."
        )
    return ""


def _digest(entries: Sequence[Entry], samples: Samples) -> str:
    """The same samples are never fitted twice, so that an override beside them moves no one."""
    return digest(repr(sorted((entries[row].digest, repr(each)) for row, each in samples.items())))


# How well a fit predicts them


@dataclass(frozen=True)
class _Checked:
    fit: Fit
    held_out: Array  # the samples' grades, each from a fit that did not see its mark
    losses: Array  # the mean squared error, and 1 less the QWK


def _checked(
    rubric: Rubric, entries: Sequence[Entry], samples: Samples, fit: Fit, totals: Array
) -> _Checked:
    levels = fit.levels(rubric, [entries[row] for row in samples], totals)
    return _compared(rubric, samples, fit, levels, fit.grades(rubric, levels))


def _compared(
    rubric: Rubric,
    samples: Samples,
    fit: Fit,
    levels: Sequence[Mapping[str, float]],
    grades: Array,
) -> _Checked:
    """The error is over every score that she gave, each as a share of its top."""
    given = np.array([each.grade for each in samples.values()])
    errors = [*((grades - given) / rubric.out_of)] + [
        (found[row.id] - sample.rows[row.id]) / row.top
        for sample, found in zip(samples.values(), levels, strict=True)
        for row in rubric.dimensions
        if row.id in sample.rows
    ]
    return _Checked(fit, grades, np.array([np.mean(np.square(errors)), 1 - qwk(given, grades)]))


def _what_stands(
    rubric: Rubric,
    regression: Regression,
    entries: Sequence[Entry],
    samples: Samples,
    standing: Calibration | None,
) -> _Checked:
    marked = [entries[row] for row in samples]
    if standing is None:
        totals = np.array([each.case.total for each in marked])
        errors = Errors.of(np.array([*_points(rubric, samples).values()]), totals)
        model = replace(engine_model(regression), marks=len(samples), errors=errors)
        return _checked(rubric, entries, samples, Fit(model, Profile.neutral(rubric)), totals)
    fit, seen = Fit.of(standing), held_out_grades(standing)
    levels = fit.levels(rubric, marked)
    grades = [
        seen.get((each.id, each.digest), grade)
        for each, grade in zip(marked, fit.grades(rubric, levels), strict=True)
    ]
    return _compared(rubric, samples, fit, levels, np.array(grades))


def _agree(
    regression: Regression, samples: Samples, held_out: Array, far: dict[int, float]
) -> bool:
    """Whether the teacher's marks bear out the scores well enough to release the class."""
    given, marks = [*_grades(samples).values()], _grades(samples) | far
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
    standing: Calibration, rubric: Rubric, entries: Sequence[Entry], samples: Samples
) -> bool:
    """Whether most of these marks are further from its scores than chance would put them."""
    fit = Fit.of(standing)
    if len(samples) < CONTRADICTING or fit.model.errors is None:
        return False
    marks = _grades(samples) if fit.profile.line else _points(rubric, samples)
    predicted = fit.model.totals([entries[row].case for row in marks]).clip(0, rubric.out_of)
    gaps = np.abs(predicted - [*marks.values()])
    return bool(np.median(gaps) > FAR_FROM_STANDARD * fit.model.errors.size)


def _calibration(
    rubric: Rubric, entries: Sequence[Entry], samples: Samples, best: _Checked, notes: list[str]
) -> Calibration:
    """Only marks made without seeing the machine's score count in the QWK that is shown."""
    unaided = np.array([each.unaided for each in samples.values()])
    given, checked = np.array([*_grades(samples).values()])[unaided], int(unaided.sum())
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
        entries[row].id: {"total": grade, "digest": entries[row].digest}
        for row, grade in zip(samples, best.held_out.tolist(), strict=True)
    }
    errors = best.held_out - [*_grades(samples).values()]
    record: dict[str, Any] = {"checked": checked, "held_out": held_out}
    return Calibration(
        asdict(best.fit) | record | {"samples": _digest(entries, samples)},
        marks=len(samples),
        qwk=kappa,
        interval=interval,
        reliable=is_measured and kappa >= LEAST_AGREEMENT and interval[0] >= RELIABLE_LOW_END,
        notes=tuple(notes),
        scale=best.fit.profile.scale,
        within=best.fit.usual_error(rubric, float(np.sqrt(np.mean(errors**2)))),
    )
