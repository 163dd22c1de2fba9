"""What calibration releases, sets aside, learns from a second judge and carries to another class.

    python benchmarks/agreement.py CORPORA --results RESULTS
    python benchmarks/calibration.py CORPORA RESULTS [--draws 20] [--only releasing]

The first command grades the corpora. This one only fits to the grades that it leaves, with the
code behind `grader calibrate`.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from corpora import Assignment, load_assignments

from grader.domain.mark import Calibration
from grader.domain.rubric import Band, KeyPoint, Rubric
from grader.domain.setup import Setup
from grader.measurement.agreement import mark_step, on_scale_of, pearson, qwk, to_step
from grader.measurement.calibration import marking_order, read_class
from grader.measurement.fitting import Proposal, fit_class
from grader.measurement.model import Fit, prior_for
from grader.measurement.regression import Regression
from grader.measurement.samples import GradedEssay, Sample
from grader.measurement.standard import Standard, standard_of, unlikeness
from grader.review.queue import from_interval
from grader.store import Store

USUAL, FEW, CLASS = 30, 10, 36
JUDGED = 12  # marks

Figures = Iterator[tuple[str, float]]
Random = np.random.Generator


@dataclass(frozen=True)
class Class:
    setup: Setup
    entries: list[GradedEssay]
    human: np.ndarray
    step: float

    def __len__(self) -> int:
        return len(self.entries)

    @property
    def rubric(self) -> Rubric:
        return self.setup.rubric

    def part(self, rows: np.ndarray | slice) -> "Class":
        entries = [self.entries[row] for row in np.arange(len(self))[rows]]
        return replace(self, entries=entries, human=self.human[rows])

    def marked(self, rows: Iterable[int]) -> list[GradedEssay]:
        entries = list(self.entries)
        for row in rows:
            if not entries[row].flagged:
                entries[row] = replace(entries[row], sample=Sample(float(self.human[row])))
        return entries

    def fit(self, rows: Iterable[int], standard: Standard | None = None) -> Proposal:
        return fit_class(self.setup, self.marked(rows), standard)

    def suggested(self) -> list[int]:
        return marking_order(self.entries, prior_for(self.setup))

    def grades(self, calibration: Calibration | None) -> np.ndarray:
        if calibration is None:
            return np.array([each.case.total for each in self.entries])
        fit = Fit.of(calibration)
        return fit.grades(self.rubric, fit.levels(self.rubric, self.entries))

    def intervals(self, calibration: Calibration) -> np.ndarray:
        fit = Fit.of(calibration)
        return np.array(fit.intervals(self.rubric, fit.levels(self.rubric, self.entries)))

    def agreement(self, calibration: Calibration | None) -> float:
        return qwk(self.human, to_step(self.grades(calibration), self.step))

    def coverage(self, calibration: Calibration) -> float:
        low, high = self.intervals(calibration).T
        return float(np.mean((low <= self.human) & (self.human <= high)))

    def measures(self) -> np.ndarray:
        """Each essay's place by the measures alone."""
        cases = [replace(each.case, total=0.0) for each in self.entries]
        return Regression(cases, replace(prior_for(self.setup), has_questions=False)).signal({})

    def judged(self, totals: np.ndarray) -> "Class":
        """As if a language model had given these totals."""
        rubric, entries = self.rubric, []
        for each, total in zip(self.entries, on_scale_of(self.human, totals), strict=True):
            share = min(max(total / rubric.out_of, 0), 1)
            scores = {row.id: max(share * row.top, row.bottom) for row in rubric.dimensions}
            case = replace(each.case, total=rubric.total(scores), scores=scores)
            entries.append(replace(each, case=case, nothing_found=frozenset()))
        return replace(self, setup=Setup(rubric, {"Evaluator": "a model"}), entries=entries)


def releasing(whole: Class, random: Random) -> Figures:
    """A teacher marks the suggested essays one by one, and calibrates after each from the fifth."""
    for size, found in ((CLASS, whole.part(slice(CLASS))), (150, whole.part(slice(150)))):
        order, human = found.suggested(), found.human
        teachers = {
            "Honest": human,
            "Reversed": human.max() + human.min() - human,
            "Shuffled": random.permutation(human),
        }
        for name, marks in teachers.items():
            needed = _marks_to_release(replace(found, human=marks), order)
            if name == "Honest":
                yield f"{name} marks release a class of {size} at five", needed == 5
            yield f"{name} marks release a class of {size} within eight", needed is not None
    needed = _marks_to_release(found, list(range(8)))
    yield "Honest marks on random essays, within eight", needed is not None
    reversed_marks = replace(found, human=teachers["Reversed"])
    needed = _marks_to_release(reversed_marks, list(range(8)))
    yield "Reversed marks on random essays, within eight", needed is not None


def _marks_to_release(found: Class, order: list[int]) -> int | None:
    standing = None
    for marks in range(5, 9):
        attempt = fit_class(found.setup, found.marked(order[:marks]), None, standing)
        standing = attempt.calibration
        if standing and standing.agrees and not attempt.failure:
            return marks
    return None


def overriding(whole: Class, random: Random) -> Figures:
    """Zeros are given to essays that the raters put at the median or above."""
    found = whole.part(slice(CLASS))
    order = found.suggested()
    for size in (5, JUDGED):
        honest = found.fit(order[:size])
        yield f"Of {size} honest marks, set aside", len(honest.far) / size
        good = [row for row in order[size:] if found.human[row] >= np.median(found.human)]
        for zeros in (1, 2):
            marks, rows = found.human.copy(), random.choice(good, zeros, replace=False)
            marks[rows] = 0
            attempt = replace(found, human=marks).fit([*order[:size], *rows.tolist()])
            same = found.grades(attempt.calibration) == found.grades(honest.calibration)
            yield f"Beside {size} marks, {zeros} zero(s) move no classmate", bool(same.all())
    for size in (5, 8):
        marks = found.human.max() + found.human.min() - found.human
        marks[weakest := min(order[size:], key=lambda row: found.entries[row].case.total)] = 0
        attempt = replace(found, human=marks).fit([*order[:size], weakest])
        yield f"{size} reversed marks are fitted, with a zero on a weak essay", attempt.is_new


def combining(whole: Class, random: Random) -> Figures:
    """The judges are simulated: the raters' scores, with noise that no measure shares."""
    rest, noise = slice(JUDGED, None), random.normal(size=len(whole))

    def r(found: Class) -> float:
        return pearson(found.grades(found.fit(range(JUDGED)).calibration)[rest], found.human[rest])

    yield "r of the built-in engine", r(whole)
    equal = pearson(whole.measures(), whole.human)
    for name, quality in (("as good as the measures", equal), ("of r 0.9", 0.9), ("of r 0.3", 0.3)):
        totals = quality * _z(whole.human) + np.sqrt(1 - quality**2) * noise
        yield f"r with a judge {name}", r(whole.judged(totals))


def steering(whole: Class, random: Random) -> Figures:
    """What each essay says is simulated, apart from how it is written. The engine reads it well."""
    found = whole.part(slice(CLASS))
    said, misread, mood = random.normal(size=(3, CLASS))
    first, *others = found.rubric.dimensions
    rows = {
        "A scheme": replace(first, judge_from="answers", key_points=(KeyPoint("A point."),)),
        "Questions": replace(first, judge_from="answers", kind="content"),
    }
    writing = found.measures()
    teachers = {"ignores": said, "rewards": (said + writing) / np.sqrt(2)}
    for name, row in rows.items():
        setup = replace(found.setup, rubric=replace(found.rubric, dimensions=(row, *others)))
        read = replace(found, setup=setup).judged(said + 0.5 * misread)
        for habit, merit in teachers.items():
            marks = on_scale_of(found.human, merit + 0.4 * mood).clip(0.1, found.rubric.out_of)
            for size in (5, JUDGED, USUAL):
                moved = replace(read, human=marks).fit(range(size)).calibration
                weights = Fit.of(moved).model.terms[-1].line.weights if moved else {}
                is_back = any(weights.get("quality", ()))
                yield f"{name}: length counts after {size} marks, if she {habit} it", is_back


def choosing(whole: Class, random: Random) -> Figures:
    """Both choices are scored on a third of the class that neither could choose from."""
    first = 2 * len(whole) // 3
    order, rest = whole.part(slice(first)).suggested(), whole.part(slice(first, None))
    for size in (5, FEW, USUAL):
        for name, rows in (("suggested", order[:size]), ("random", range(size))):
            yield f"{size} {name} marks", rest.agreement(whole.fit(rows).calibration)


def carrying(whole: Class, random: Random) -> Figures:
    """One half is last year's class, and the other this year's."""
    old, new = whole.part(slice(len(whole) // 2)), whole.part(slice(len(whole) // 2, None))
    rest, first = new.part(slice(USUAL, None)), old.fit(range(USUAL))
    if first.calibration is None:
        return
    taught = old.marked(row for row in range(USUAL) if old.entries[row].id in first.taught)
    standard = standard_of(old.setup, taught, first.calibration, None, "")
    attempts = {
        f"{USUAL} marks of its own": new.fit(range(USUAL)),
        f"A standard of {USUAL} marks": (inherited := new.fit((), standard)),
        f"{FEW} marks of its own": new.fit(range(FEW)),
        f"The standard and {FEW} marks": new.fit(range(FEW), standard),
    }
    for name, attempt in attempts.items():
        yield name, rest.agreement(attempt.calibration)
    yield "Held by the standard's intervals", rest.coverage(inherited.calibration)
    for name, marks in (
        ("honest", new.human),
        ("reversed", np.ptp(new.human) - new.human + 2 * new.human.min()),
    ):
        attempt = replace(new, human=marks).fit(new.suggested()[:5], standard)
        is_released = attempt.calibration.agrees and not attempt.failure
        yield f"Still released after five {name} marks", is_released
    by_mark, [term] = np.argsort(new.human, kind="stable"), standard.model.terms
    for name, rows in (("A like", np.arange(24)), ("A weak", by_mark[:24])):
        cases = [each.case for each in new.part(rows).entries]
        yield f"{name} class is called unlike", bool(unlikeness(term, cases))


def reviewing(whole: Class, random: Random) -> Figures:
    order = whole.suggested()
    for size in (5, FEW, USUAL):
        rest = whole.part(np.setdiff1d(range(len(whole)), order[:size]))
        if (calibration := whole.fit(order[:size]).calibration) is None:
            continue
        errors = np.abs((totals := rest.grades(calibration)) - rest.human)
        yield f"Inside the interval, after {size} marks", rest.coverage(calibration)
        yield f"Within the usual error, after {size} marks", np.mean(errors <= calibration.within)
    if calibration is None:
        return
    intervals = rest.intervals(calibration)
    yield "Width, in standard deviations", np.mean(np.diff(intervals)) / whole.human.std()
    queue = _queue(rest.rubric, rest.step, totals, intervals)
    yield "Error in the queue's first fifth", _first_fifth(errors, queue)
    # The corpora have no bands, so the median human score is made the pass mark.
    bands = (Band("Pass", float(np.quantile(whole.human, 0.5, method="higher"))), Band("Fail", 0))
    banded = replace(rest.rubric, bands=bands, round_to=rest.step)
    wrong = [banded.band(a) != banded.band(b) for a, b in zip(totals, rest.human, strict=True)]
    queue = _queue(banded, rest.step, totals, intervals)
    yield "With a pass mark: wrong bands in the first fifth", _first_fifth(np.array(wrong), queue)


def _z(values: np.ndarray) -> np.ndarray:
    return (values - values.mean()) / values.std()


def _queue(rubric: Rubric, step: float, totals: np.ndarray, intervals: np.ndarray) -> np.ndarray:
    sizes = [
        from_interval(rubric, n, tuple(ends), step).size
        for n, ends in zip(totals, intervals, strict=True)
    ]
    return np.argsort(-np.array(sizes), kind="stable")


def _first_fifth(errors: np.ndarray, order: np.ndarray) -> float:
    return float(errors[order[: round(len(order) / 5)]].sum() / errors.sum())


def read(assignment: Assignment, results: Path) -> Class:
    with Store(results / assignment.name) as store:
        entries = read_class(store)[0]
    human = np.array([float(assignment.rows[each.id]["score"]) for each in entries])
    setup = Setup(assignment.rubric, {"Evaluator": "builtin"})
    return Class(setup, entries, human, mark_step(human))


MEASURES = {
    each.__name__: each
    for each in (releasing, overriding, combining, steering, choosing, carrying, reviewing)
}


def report(name: str, classes: list[tuple[str, Class]], draws: int) -> None:
    corpora = list(dict.fromkeys(corpus for corpus, _ in classes))
    found = defaultdict(lambda: defaultdict(list))
    for place, (corpus, whole) in enumerate(classes):
        for draw in range(draws):
            random = np.random.default_rng([place, draw])
            for title, figure in MEASURES[name](whole.part(random.permutation(len(whole))), random):
                found[title][corpus].append(figure)
    print(f"| {name} | {' | '.join(corpora)} | All |\n|{' --- |' * (len(corpora) + 2)}")
    for title, figures in found.items():
        columns = [*(figures[c] for c in corpora), np.concatenate([*figures.values()])]
        print(f"| {title} | {' | '.join(f'{np.mean(each):.3f}' for each in columns)} |")
    print(flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpora", type=Path, help="a folder with a folder for each assignment")
    parser.add_argument("results", type=Path, help="where agreement.py kept its results folders")
    parser.add_argument("--draws", type=int, default=20, help="random orders of each class")
    parser.add_argument("--only", choices=MEASURES, nargs="+", default=MEASURES)
    given = parser.parse_args()
    classes = [(e.corpus, read(e, given.results)) for e in load_assignments(given.corpora)]
    for name in given.only:
        report(name, classes, given.draws)
