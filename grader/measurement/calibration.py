"""Calibrating a results folder, and choosing essays to mark. To save, hold `store.exclusive()`."""

import itertools
import math
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from grader.domain.mark import Calibration
from grader.domain.rubric import Rubric
from grader.errors import GraderError
from grader.measurement.fitting import RELIABLE_MARKS, Proposal, fit_class, held_out_grades
from grader.measurement.model import Fit, prior_for
from grader.measurement.regression import Prior, Regression
from grader.measurement.samples import FEWEST_SAMPLES, GradedEssay, samples_of
from grader.measurement.standard import Standard, from_record, inherit, standard_of, to_record
from grader.store import Store
from grader.text.display import count, number

_STANDARD, _TOKEN = "standard", "folder token"  # the names of the folder's settings
MOST_MARKS = 60  # agreement hardly rises beyond this
MORE_MARKS = 3  # to ask for while the fit does not agree
# Where in the class the first essays stand, from weakest to strongest. Agreement shows soonest in
# essays that are far apart.
FIRST_PLACES = (0.5, 0.08, 0.92, 0.27, 0.73, 0.04, 0.96, 0.6)
_GOLDEN = (math.sqrt(5) - 1) / 2  # its multiples spread evenly, wherever they stop


@dataclass(frozen=True)
class GradeChange:
    id: str
    student: str | None
    before: float
    after: float
    changes_band: bool

    @property
    def size(self) -> float:
        return abs(self.after - self.before)


def propose(store: Store, *, afresh: bool = False) -> Proposal:
    """Saves nothing. `afresh` sets aside the calibration that stands."""
    (essays, ungraded), standing = read_class(store), None if afresh else store.calibration()
    proposal = fit_class(store.setup, essays, standard_in(store), standing)
    return replace(proposal, ungraded=ungraded)


def apply(store: Store, proposal: Proposal) -> None:
    if proposal.calibration:
        _save(store, proposal.calibration, proposal.essays)
    store.save_failed_fit(proposal.failure or None)


def calibrate(store: Store) -> Calibration:
    """Fit to the stored marks and rescore, or raise the reason why not."""
    apply(store, proposal := propose(store))
    return proposal.require(store.ids())


def moves(store: Store, proposal: Proposal) -> list[GradeChange]:
    """The grades that it would change, the largest change first."""
    if proposal.calibration is None:
        return []
    adjusted, found = _adjusted(store.rubric, proposal.calibration, proposal.essays)[0], []
    for result in store.results(each.id for each in proposal.essays):
        if result.awaited:  # it has no total yet, but the machine's share of one will move
            result = result.for_machine
        after = replace(result, adjusted=adjusted.get(result.id), scale=proposal.calibration.scale)
        if result.score is not None and after.score not in (None, result.score):
            scores, changes_band = (result.score, after.score or 0.0), result.band != after.band
            found.append(GradeChange(result.id, result.essay.student, *scores, changes_band))
    return sorted(found, key=lambda each: -each.size)


def is_released(store: Store) -> bool:
    check = store.check()
    return check.accepted or (check.agreed and not check.failure)


def remove(store: Store) -> None:
    store.save_setting(_STANDARD, None)
    store.save_calibration(None, {})
    store.save_failed_fit(None)


def refresh(store: Store, standard: Standard | None = None) -> list[str]:
    """Bring the adjusted scores up to date after grading, and return what to tell the teacher."""
    if standard is None or standard == _stored_standard(store):
        return _refresh(store)
    if store.setting(_TOKEN) in standard.folders:  # counted twice, they would flatter the agreement
        return [
            "That standard was made from this class's own marks, so it is not used here.",
            *_refresh(store),
        ]
    store.save_setting(_STANDARD, to_record(standard))
    return _start_from_standard(store)


def _start_from_standard(store: Store) -> list[str]:
    apply(store, proposal := propose(store, afresh=True))
    notes = proposal.calibration.notes if proposal.calibration else ()
    return [*notes, *filter(None, [proposal.failure])]


def _refresh(store: Store) -> list[str]:
    calibration, standard = store.calibration(), _stored_standard(store)
    if calibration is None:
        if standard and (misfit := standard.misfit(store.setup)):
            return [f"The standard no longer fits, and is not used. {misfit}", *_refit(store)]
        if store.calibration_outdated:
            return _refit(store)
        return _start_from_standard(store) if standard else []
    essays, ungraded = read_class(store)
    # A refit after part of the class was regraded is made again when more marked essays are.
    if not set(calibration.fit.get("awaiting", ())) <= set(ungraded):
        return _refit(store)
    if standard and calibration.inherited and not calibration.marks:
        # No score moves, but with more essays the class may turn out to be unlike the standard's.
        calibration = inherit(standard, store.setup, essays)
    _save(store, calibration, essays)
    return [] if calibration.marks else list(calibration.notes)


def _refit(store: Store) -> list[str]:
    proposal = propose(store, afresh=True)
    apply(store, proposal)
    if proposal.problem or (fit := proposal.calibration) is None:
        cannot = "The rubric or model has changed, and the calibration cannot be refitted."
        return [f"{cannot} {proposal.problem}"]
    _save(store, replace(fit, fit=fit.fit | {"awaiting": proposal.ungraded}), proposal.essays)
    marks = fit.basis if fit.inherited else f"your {count(fit.marks, 'mark')}"
    refitted = f"The calibration was refitted to {marks}, as the rubric or model has changed."
    return [f"{refitted} {agreement(fit)}".strip(), *fit.notes]


def standard_in(store: Store) -> Standard | None:
    """The one that the folder was started from, while it fits."""
    standard = _stored_standard(store)
    return standard if standard and not standard.misfit(store.setup) else None


def _stored_standard(store: Store) -> Standard | None:
    record = store.setting(_STANDARD)
    return from_record(record) if record else None


def make_standard(store: Store) -> Standard:
    proposal = propose(store)
    earlier, calibration = standard_in(store), proposal.calibration
    if earlier and calibration and not (calibration.marks or proposal.failure):
        return earlier
    if proposal.failure or proposal.shortfall or calibration is None:
        raise GraderError(f"No standard was saved. {proposal.problem or proposal.shortfall}")
    if (token := store.setting(_TOKEN)) is None:
        store.save_setting(_TOKEN, token := secrets.token_hex(8))
    essays = [replace(e, sample=None) if e.id in proposal.far else e for e in proposal.essays]
    return standard_of(store.setup, essays, calibration, earlier, token)


def held_out_scores(store: Store) -> dict[str, float]:
    """Machine totals of the essays whose marks the fit saw, each from a fit that did not."""
    calibration = store.calibration()
    seen = held_out_grades(calibration) if calibration else {}
    texts = {(each.id, each.essay.digest) for each in store.results(key for key, _ in seen)}
    return {key: total for (key, text), total in seen.items() if (key, text) in texts}


def marking_step(store: Store) -> float:
    """Whole points, halves or whatever the teacher marks in; 0 if that is not known."""
    calibration = store.calibration()
    errors = Fit.of(calibration).model.errors if calibration else None
    return errors.step if errors else 0.0


def agreement(calibration: Calibration) -> str:
    """In plain terms, and then as QWK where enough marks were made unaided to measure that."""
    said = []
    if within := calibration.within:
        said.append(f"Usually within {number(within)} mark{'s' * (within != 1)} of you.")
    if (checked := calibration.fit["checked"]) >= FEWEST_SAMPLES:
        low, high = calibration.interval
        where = " in the standard's own class" if calibration.fit.get("checked_elsewhere") else ""
        said.append(
            f"Cross-validated agreement with {count(checked, 'mark')}{where}: "
            f"QWK {calibration.qwk:z.2f} (95% interval {low:z.2f} to {high:z.2f})."
        )
    return " ".join(said)


def read_class(store: Store) -> tuple[list[GradedEssay], list[str]]:
    """The graded essays, and the ids of those that have a mark but no grade."""
    essays, ungraded = [], []
    for result in store.results():
        if essay := GradedEssay.of(result):
            essays.append(essay)
        elif result.teacher_score is not None and not result.essay.blank:
            ungraded.append(result.id)
    return essays, ungraded


def _adjusted(
    rubric: Rubric, calibration: Calibration, essays: Sequence[GradedEssay]
) -> tuple[dict[str, dict[str, float]], dict[str, tuple[float, float]]]:
    """Each essay's levels, and the interval around its grade."""
    fit, rubric, ids = Fit.of(calibration), rubric.for_machine, [each.id for each in essays]
    levels = fit.levels(rubric, essays)
    intervals = fit.intervals(rubric, levels)
    return dict(zip(ids, levels, strict=True)), dict(zip(ids, intervals, strict=False))


def _save(store: Store, calibration: Calibration, essays: Sequence[GradedEssay]) -> None:
    store.save_calibration(calibration, *_adjusted(store.rubric, calibration, essays))


# Which essays to mark, and how many


def advised_marks(essays: int) -> int:
    """12 for a class of 24 and 30 for one of 150; over half of a class only to reach the fewest."""
    advised = min(int(2.5 * math.sqrt(essays)), MOST_MARKS, essays // 2)
    return max(advised, min(essays, FEWEST_SAMPLES))


def how_many(store: Store) -> int:
    """What is left of the advised number; once that is done, half as many again."""
    return max(map(_wanted, store.assignments))


def _wanted(store: Store) -> int:
    essays = read_class(store)[0]
    advised = advised_marks(len(essays))
    if standard_in(store):
        advised = min(advised, RELIABLE_MARKS)
    left = advised - len(samples_of(essays))
    return left if left > 0 else math.ceil(advised / 2)


def next_to_mark(store: Store) -> list[str]:
    """The essays to mark before the class can be released: none, once it is."""
    waiting = [each for each in store.assignments if not is_released(each)]
    if not waiting:
        return []
    missing = FEWEST_SAMPLES - min(len(samples_of(read_class(each)[0])) for each in waiting)
    return suggest(store, missing if missing > 0 else MORE_MARKS)


def suggest(store: Store, n: int) -> list[str]:
    """Up to `n` unmarked essays, not by rank. A longer list begins with the same five."""
    # An exam's scripts are marked whole, so each part has an equal say in which.
    turns = itertools.zip_longest(*map(_unmarked, store.assignments))
    ids = list(dict.fromkeys(key for turn in turns for key in turn if key))
    chosen, order = ids[: max(n, 0)], {key: at for at, key in enumerate(store.ids())}
    first, rest = chosen[:FEWEST_SAMPLES], chosen[FEWEST_SAMPLES:]
    return [key for group in (first, rest) for key in sorted(group, key=order.__getitem__)]


def _unmarked(store: Store) -> list[str]:
    essays = read_class(store)[0]
    rows = marking_order(essays, prior_for(store.setup)) if essays else []
    return [essays[row].id for row in rows if not essays[row].settled]


def marking_order(essays: Sequence[GradedEssay], prior: Prior) -> list[int]:
    """Every row, so that however many are marked, they run from the weakest to the strongest.

    No mark changes the order. Flagged essays come last, as their marks teach nothing.
    """
    signal = Regression([each.case for each in essays], prior).signal({})
    ranked = np.argsort(signal, kind="stable").tolist()
    usual = [row for row in ranked if not essays[row].flagged]
    places, order = itertools.chain(FIRST_PLACES, (n * _GOLDEN % 1 for n in itertools.count(2))), []
    while usual:
        order.append(usual.pop(int(next(places) * len(usual))))
    return order + [row for row in ranked if essays[row].flagged]
