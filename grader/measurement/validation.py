"""How far the machine's scores can be trusted, judged by the teacher's marks. Stores nothing."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from grader.errors import GraderError
from grader.measurement import agreement
from grader.measurement.agreement import LEAST_AGREEMENT, Array, Statistic
from grader.measurement.calibration import held_out_scores
from grader.measurement.marking_sheet import doubt_of_scale, outdated_warning, read_own_marks
from grader.measurement.marks import MarkSheet
from grader.store import Store
from grader.text.display import count, listed, one_line

# Williamson, Xi and Breyer (2012), A framework for evaluation and use of automated scoring.
MOST_BELOW_RATERS = 0.10
MOST_SMD = 0.15
MOST_GROUP_SMD = 0.10

FEWEST, FEWEST_FOR_REPORT, ENOUGH = 3, 10, 30  # essays
FEWEST_IN_GROUP = 5
MOST_LEVELS = 13  # more rows and columns than this make a confusion table unreadable


@dataclass(frozen=True)
class Pair:
    """One essay, as the teacher and the machine scored it."""

    id: str
    teacher: float
    machine: float
    words: int
    raters: tuple[float, float] | None = None
    group: str = ""


@dataclass(frozen=True)
class Estimate:
    """A figure and its 95% interval."""

    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Agreement:
    essays: int
    step: float
    qwk: Estimate
    pearson: Estimate
    exact: Estimate
    adjacent: Estimate
    smd: Estimate  # above 0 when the machine, or the second rater, is the more generous


@dataclass(frozen=True)
class Confusion:
    levels: list[float]  # where each row and column starts
    banded: bool  # a level holds several marks, from its own up to the next level
    counts: list[list[int]]  # the teacher's marks in rows, the machine's in columns


@dataclass(frozen=True)
class Fifth:
    essays: int
    mean_error: float  # machine less teacher, in points
    mean_absolute_error: float


@dataclass(frozen=True)
class Group:
    name: str
    essays: int
    mean_error: float
    smd: Estimate | None  # None for a group too small to judge


@dataclass(frozen=True)
class Threshold:
    name: str
    value: float
    threshold: str
    passed: bool


@dataclass(frozen=True)
class Comparison:
    machine: Agreement
    word_count: Agreement
    raters: Agreement | None
    confusion: Confusion
    top_fifth: Fifth
    bottom_fifth: Fifth
    groups: list[Group]
    checks: list[Threshold]

    @property
    def passed(self) -> bool:
        return all(check.passed for check in self.checks)


@dataclass(frozen=True)
class Validation:
    comparison: Comparison
    pairs: list[Pair]
    out_of: float
    calibrated: bool
    held_out: int  # essays that the fit has seen, scored here by a fit made without them
    sheet: MarkSheet
    ungraded: list[str]  # marked, but with no machine score to compare
    withdrawn: list[str] = field(default_factory=list)  # marked, but no longer part of the class
    doubt: str = ""  # that the marks are on the rubric's scale

    @property
    def conclusion(self) -> str:
        missed = [check.name for check in self.comparison.checks if not check.passed]
        if missed:
            return (
                f"Below the usual thresholds for relying on a machine score ({', '.join(missed)}). "
                "Check each grade yourself."
            )
        if len(self.pairs) < ENOUGH:
            return "Meets the usual thresholds, but on too few essays to rely on."
        return "Meets the usual thresholds for relying on a machine score."

    @property
    def notes(self) -> list[str]:
        machine, by_length = self.comparison.machine, self.comparison.word_count
        ungraded = count(len(self.ungraded), "marked essay")
        notes = {
            self.doubt: True,
            outdated_warning(list(self.sheet.outdated)): True,
            f"Left out as withdrawn: {listed(self.withdrawn)}.": self.withdrawn,
            f"Left out {count(self.sheet.blank, 'row')} with no mark.": self.sheet.blank,
            f"Left out {count(self.sheet.unchanged, 'row')} of exported scores that you left "
            "unchanged.": self.sheet.unchanged,
            "Marks made with the machine's score in view are no fair test of it.": any(
                mark.kind == "edited" for mark in self.sheet.marks.values()
            ),
            f"Left out {ungraded} with no machine score: {listed(self.ungraded)}.": self.ungraded,
            f"Calibration has seen the marks of {count(self.held_out, 'essay')}; "
            "each is scored here by a fit made without its own mark.": self.held_out,
            f"With under {ENOUGH} essays these figures are rough: see the intervals.": (
                len(self.pairs) < ENOUGH
            ),
            "Counting words agrees with your marks as well as the machine does, or better.": (
                by_length.qwk.value >= machine.qwk.value
            ),
            "Every mark equals the machine's score. If the sheet is a copy of scores.csv, "
            "these figures mean nothing.": all(each.teacher == each.machine for each in self.pairs),
        }
        return [note for note, applies in notes.items() if note and applies]

    def to_json(self) -> dict[str, Any]:
        """The object that `--json` prints. The machine's own figures stand at the top level."""
        figures = asdict(self.comparison)
        return {
            **figures.pop("machine"),
            **figures,
            "passed": self.comparison.passed,
            "conclusion": self.conclusion,
            "notes": self.notes,
            "out_of": self.out_of,
            "calibrated": self.calibrated,
            "held_out": self.held_out,
            "blank": self.sheet.blank,
            "ungraded": self.ungraded,
            "scores": [
                {"id": each.id, "teacher": each.teacher, "machine": each.machine}
                for each in self.pairs
            ],
        }


def validate(store: Store, marks_path: str | Path, group: str | None = None) -> Validation:
    if parts := store.parts.values():
        folders = ", ".join(str(part.folder) for part in parts)
        raise GraderError(f"An exam is validated one part at a time. Give one of: {folders}.")
    sheet = read_own_marks(store, marks_path, group)
    found = _validation(store, sheet, FEWEST)
    if found is None:
        raise GraderError(
            f"Comparing needs at least {FEWEST} essays that have both a machine score and a mark "
            f"in {marks_path}, with marks that differ. Mark more (about {ENOUGH}), or run "
            "`grader grade` again if essays are ungraded or stale."
        )
    return replace(found, doubt=doubt_of_scale(store, sheet))


def stored_agreement(store: Store) -> Validation | None:
    """The same, over the stored marks that the teacher gave without seeing the machine's score."""
    totals = {}
    for result in (each.for_machine for each in store.results()):
        mark = result.current_mark
        if mark is None or mark.kind != "independent" or result.teacher_score is None:
            continue
        # A total made up with some of the machine's dimension scores would flatter the machine.
        if mark.score is not None or len(mark.dimensions) == len(result.rubric.dimensions):
            totals[result.id] = result.teacher_score
    if len(totals) < FEWEST_FOR_REPORT:
        return None
    return _validation(store, MarkSheet({}, 0, totals=totals), FEWEST_FOR_REPORT)


def _validation(store: Store, sheet: MarkSheet, fewest: int) -> Validation | None:
    calibrated = store.calibration() is not None
    held_out = held_out_scores(store)
    pairs, ungraded = [], []
    # In the store's order, so that sorting the sheet does not move the intervals.
    for whole in store.results(key for key in store.ids() if key in sheet.totals):
        key, result = whole.id, whole.for_machine
        if result.essay.blank:  # agreeing on a blank would flatter the machine
            continue
        if result.machine_score is None:
            ungraded.append(key)
            continue
        machine = held_out.get(key, result.machine_score)
        extras = sheet.raters.get(key), sheet.groups.get(key, "")
        teacher = sheet.totals[key]
        if whole.rubric.for_teacher and key in sheet.marks:
            row = sheet.marks[key]
            row = replace(row, dimensions=whole.own_scores | row.dimensions)
            teacher = replace(whole, mark=row).for_machine.teacher_score or 0.0
        pairs.append(Pair(key, teacher, machine, result.essay.words, *extras))
    if len(pairs) < fewest or len({each.teacher for each in pairs}) == 1:
        return None
    out_of = store.rubric.out_of
    seen = sum(each.id in held_out for each in pairs)
    withdrawn = [key for key in store.withdrawn_ids() if key in sheet.totals]
    comparison = _compare(pairs, out_of)
    return Validation(comparison, pairs, out_of, calibrated, seen, sheet, ungraded, withdrawn)


def _compare(pairs: Sequence[Pair], out_of: float) -> Comparison:
    teacher = np.array([each.teacher for each in pairs])
    machine = np.array([each.machine for each in pairs])
    by_length = agreement.on_scale_of(teacher, np.log([max(each.words, 1) for each in pairs]))
    overall = _agreement(teacher, machine, agreement.mark_step(teacher))
    raters, groups = _between_raters(pairs), _groups(pairs)
    return Comparison(
        machine=overall,
        word_count=_agreement(teacher, by_length.clip(0, out_of), overall.step),
        raters=raters,
        confusion=_confusion(teacher, agreement.to_step(machine, overall.step), overall.step),
        top_fifth=_highest_fifth(teacher, machine - teacher),
        bottom_fifth=_highest_fifth(-teacher, machine - teacher),
        groups=groups,
        checks=_checks(overall, raters, groups),
    )


def _estimate(statistic: Statistic, a: Array, b: Array) -> Estimate:
    return Estimate(statistic(a, b), *agreement.bootstrap(statistic, a, b))


def _agreement(marks: Array, scores: Array, step: float) -> Agreement:
    rounded = agreement.to_step(scores, step)
    return Agreement(
        essays=len(marks),
        step=step,
        qwk=_estimate(agreement.qwk, rounded, marks),
        pearson=_estimate(agreement.pearson, scores, marks),
        exact=_estimate(agreement.exact, rounded, marks),
        adjacent=_estimate(partial(agreement.adjacent, step=step), rounded, marks),
        smd=_estimate(agreement.smd, scores, marks),
    )


def _between_raters(pairs: Sequence[Pair]) -> Agreement | None:
    both = np.array([each.raters for each in pairs if each.raters])
    if len(both) < FEWEST_IN_GROUP:
        return None
    return _agreement(both[:, 0], both[:, 1], agreement.mark_step(both.ravel()))


def _confusion(teacher: Array, machine: Array, step: float) -> Confusion:
    low, high = min(teacher.min(), machine.min()), max(teacher.max(), machine.max())
    widths = (step, *(each * 10.0**power for power in range(-1, 308) for each in (1, 2, 5)))
    width = next(each for each in widths if each >= step and (high - low) / each <= MOST_LEVELS - 1)
    first, last = (int(each / width + 1e-9) for each in (low, high))
    levels = [round(each * width, 6) for each in range(first, last + 1)]
    return Confusion(levels, width > step, agreement.confusion(teacher, machine, levels))


def _highest_fifth(marks: Array, errors: Array) -> Fifth:
    """Essays that tie with the last of the fifth are in it too, so row order decides nothing."""
    cut = np.sort(marks)[-max(round(len(marks) / 5), 1)]
    chosen = errors[marks >= cut]
    return Fifth(len(chosen), float(chosen.mean()), float(np.abs(chosen).mean()))


def _groups(pairs: Sequence[Pair]) -> list[Group]:
    members = defaultdict(list)
    for pair in pairs:
        if pair.group:
            members[one_line(pair.group.casefold())].append(pair)
    groups = []
    for _, group in sorted(members.items()):
        machine, teacher = np.array([(each.machine, each.teacher) for each in group]).T
        judged = len(group) >= FEWEST_IN_GROUP and agreement.pooled_deviation(machine, teacher) > 0
        smd = _estimate(agreement.smd, machine, teacher) if judged else None
        groups.append(Group(group[0].group, len(group), float(np.mean(machine - teacher)), smd))
    return groups


def _checks(machine: Agreement, raters: Agreement | None, groups: list[Group]) -> list[Threshold]:
    def at_least(name: str, value: float, limit: float) -> Threshold:
        return Threshold(name, value, f"at least {limit:.2f}", value >= limit - 1e-9)

    def within(name: str, value: float, limit: float) -> Threshold:
        return Threshold(name, value, f"within ±{limit:.2f}", abs(value) <= limit + 1e-9)

    checks = [
        at_least("QWK", machine.qwk.value, LEAST_AGREEMENT),
        at_least("Pearson r", machine.pearson.value, LEAST_AGREEMENT),
        within("SMD", machine.smd.value, MOST_SMD),
    ]
    if raters:
        lead = machine.qwk.value - raters.qwk.value
        checks.append(at_least("QWK less the raters' QWK", lead, -MOST_BELOW_RATERS))
    return checks + [
        within(f"SMD for {each.name}", each.smd.value, MOST_GROUP_SMD)
        for each in groups
        if each.smd
    ]
