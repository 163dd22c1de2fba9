"""How well the built-in engine agrees with human raters, with 0, 5, 10 and 30 marks.

    python benchmarks/agreement.py CORPORA [--draws 8] [--cache FILE] [--results FOLDER]

Each assignment goes through the real chat, with the one set of models that was fitted without it.
"""

import argparse
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from corpora import FOLDS, Assignment, load_assignments
from remembering import remember_encodings
from unseen import grade_unseen

from grader.domain.setup import Setup
from grader.measurement.agreement import mark_step, pooled_deviation, qwk, to_step
from grader.measurement.calibration import read_class
from grader.measurement.fitting import fit_class
from grader.measurement.model import Fit
from grader.measurement.regression import Prior, Regression
from grader.measurement.samples import GradedEssay, Sample
from grader.store import Store

SIZES = (5, 10, 30)
FEW, USUAL = 10, 30
GROUPS = ("ell", "gender")
UNEXAMINED = f"{USUAL} marks, without the examination"
WORSE = f"Draws where {FEW} marks did worse than none"

Levels = list[dict[str, float]]
Figures = dict[str, list[float]]  # a figure's name, and its value in each draw


@dataclass(frozen=True)
class Outcome:
    assignment: Assignment
    agreement: Figures
    traits: dict[str, Figures]
    errors: dict[str, list[float]]  # by group: each essay's mean error, in standard deviations


def graded(assignment: Assignment, out: Path) -> list[GradedEssay]:
    """In the order of the assignment's essays, less any that the engine would not grade."""
    for fold in range(FOLDS):
        rows = enumerate(assignment.texts.items())
        if texts := dict(each for row, each in rows if assignment.fold_of(row) == fold):
            grade_unseen(texts, assignment.rubric, fold, out)
    with Store(out) as store:
        entries = {each.id: each for each in read_class(store)[0]}
    return [entries[key] for key in assignment.texts if key in entries]


def measure(assignment: Assignment, entries: list[GradedEssay], draws: int) -> Outcome:
    assignment = replace(assignment, texts={each.id: assignment.texts[each.id] for each in entries})
    rubric, human = assignment.rubric, assignment.column("score")
    step, everyone = mark_step(human), np.arange(len(human))
    found: Figures = defaultdict(list)
    traits = {e.id: defaultdict(list) for e in rubric.dimensions if assignment.has(e.id)}
    errors = np.full((draws, len(human)), np.nan)
    unexamined = Regression([replace(e.case, total=0.0, scores={}) for e in entries], Prior())

    def record(name: str, scores: Levels, grades: np.ndarray, rows: np.ndarray) -> np.ndarray:
        totals = to_step(grades, step)
        found[name].append(qwk(human[rows], totals[rows]))
        for trait, figures in traits.items():
            given, machine = assignment.column(trait), [each[trait] for each in scores]
            figures[name].append(qwk(given[rows], to_step(machine, mark_step(given))[rows]))
        return totals

    uncalibrated = record("0 marks", *_calibrated(assignment, entries, []), everyone)
    lowest = rubric.total({each.id: each.bottom for each in rubric.dimensions})
    for draw in range(draws):
        order = np.random.default_rng(draw).permutation(everyone)
        for size in SIZES:
            marked, rest = order[:size], order[size:]
            totals = record(f"{size} marks", *_calibrated(assignment, entries, marked), rest)
            if size == FEW:
                found[WORSE].append(
                    found[f"{FEW} marks"][-1] < qwk(human[rest], uncalibrated[rest])
                )
            if size == USUAL:
                errors[draw, rest] = (totals - human)[rest] / pooled_deviation(totals, human)
                found["Spread"].append(totals[rest].std() / human[rest].std())
                line = unexamined.fit({row: human[row] for row in marked})
                alone = line.totals(unexamined.table).clip(lowest, rubric.out_of)
                others = {UNEXAMINED: alone, "Word count": _word_count(assignment, marked)}
                for name, each in others.items():
                    found[name].append(qwk(human[rest], to_step(each, step)[rest]))
    if assignment.has("rater2"):
        found["Two raters"] = [qwk(assignment.column("rater1"), assignment.column("rater2"))]
    return Outcome(assignment, found, traits, _by_group(assignment, errors))


def _calibrated(
    assignment: Assignment, entries: list[GradedEssay], marked: Iterable[int]
) -> tuple[Levels, np.ndarray]:
    """What `grader calibrate` does, without the saving: each essay's levels, and its grade."""
    rubric, entries = assignment.rubric, list(entries)
    for at in marked:
        row = assignment.rows[entries[at].id]
        traits = {each.id: float(row[each.id]) for each in rubric.dimensions if each.id in row}
        if not entries[at].flagged:
            entries[at] = replace(entries[at], sample=Sample(float(row["score"]), traits))
    calibration = fit_class(Setup(rubric, {"Evaluator": "builtin"}), entries).calibration
    if calibration is None:
        return [each.case.scores for each in entries], np.array([e.case.total for e in entries])
    fit = Fit.of(calibration)
    levels = fit.levels(rubric, entries)
    return levels, fit.grades(rubric, levels)


def _word_count(assignment: Assignment, marked: np.ndarray) -> np.ndarray:
    """Log word count, given the mean and spread of the marks."""
    length = np.log([len(text.split()) for text in assignment.texts.values()])
    marks = assignment.column("score")[marked]
    scaled = marks.mean() + (length - length[marked].mean()) / length[marked].std() * marks.std()
    return scaled.clip(0, assignment.rubric.out_of)


def _by_group(assignment: Assignment, errors: np.ndarray) -> dict[str, list[float]]:
    groups = defaultdict(list)
    for key, error in zip(assignment.texts, errors.T, strict=True):
        for column in GROUPS:
            if (value := assignment.rows[key].get(column)) and not np.isnan(error).all():
                groups[f"{column}: {value}"].append(float(np.nanmean(error)))
    return groups


def report(outcomes: list[Outcome]) -> None:
    marks = [f"{size} marks" for size in (0, *SIZES)]
    corpora = defaultdict(list)
    for each in outcomes:
        corpora[each.assignment.corpus].append(each)
    rows = {f"{name}, mean": [e.agreement for e in found] for name, found in corpora.items()}
    rows |= {each.assignment.name: [each.agreement] for each in outcomes}
    _table("QWK", ["Word count", *marks, UNEXAMINED, "Two raters", "Spread", WORSE], rows)
    traits = {f"{e.assignment.name} {name}": [f] for e in outcomes for name, f in e.traits.items()}
    _table("Trait", marks, traits)
    print(f"| Group | Essays | Machine less human with {USUAL} marks, in SDs (95%) |")
    print("| --- | --- | --- |")
    for corpus, found in corpora.items():
        for group in sorted({group for each in found for group in each.errors}):
            errors = np.array([error for each in found for error in each.errors.get(group, ())])
            margin = 1.96 * errors.std() / np.sqrt(len(errors))
            print(f"| {corpus} {group} | {len(errors)} | {errors.mean():+.2f} ± {margin:.2f} |")


def _table(title: str, columns: list[str], rows: dict[str, list[Figures]]) -> None:
    print(f"| {title} | {' | '.join(columns)} |\n|{' --- |' * (len(columns) + 1)}")
    for name, found in rows.items():
        means = [[np.mean(each[column]) for each in found if column in each] for column in columns]
        print(f"| {name} | {' | '.join(f'{np.mean(m):.3f}' if m else '' for m in means)} |")
    print()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpora", type=Path, help="a folder with a folder for each assignment")
    parser.add_argument("--draws", type=int, default=8, help="random draws of the marked essays")
    parser.add_argument("--cache", type=Path, help="a file to keep the encoders' work in")
    parser.add_argument("--results", type=Path, help="a folder to keep the grades in")
    options = parser.parse_args()
    remember_encodings(options.cache)
    outcomes = []
    with tempfile.TemporaryDirectory() as scratch:
        for each in load_assignments(options.corpora):
            print(f"Grading {each.name}", file=sys.stderr)
            entries = graded(each, (options.results or Path(scratch)) / each.name)
            outcomes.append(measure(each, entries, options.draws))
    report(outcomes)


if __name__ == "__main__":
    main()
