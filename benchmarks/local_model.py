"""A local Evaluator beside the built-in engine, on the same human-scored essays.

    python benchmarks/local_model.py CORPORA [--assignment asap-7] [--essays 60]

The model takes about a minute an essay on one core. Grades are kept in benchmarks/.cache, so a run
that is stopped carries on where it was.
"""

import argparse
import re
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from corpora import Assignment, load_assignments

import grader
from grader.domain.grade import Usage
from grader.domain.mark import Mark
from grader.measurement.agreement import (
    Array,
    Statistic,
    mark_step,
    on_scale_of,
    pearson,
    qwk,
    to_step,
)
from grader.measurement.calibration import calibrate, held_out_scores
from grader.store import Store

MODEL = "local:HuggingFaceTB/SmolLM2-1.7B-Instruct"
CACHE = Path(__file__).parent / ".cache" / "local_model"
RESAMPLES = 4000


@dataclass(frozen=True)
class Scores:
    raw: Array
    calibrated: Array  # each from a fit that did not see the essay's mark


def grade(assignment: Assignment, ids: list[str], evaluator: str, folder: Path) -> None:
    essays = [grader.Essay(key, assignment.texts[key]) for key in ids]
    settings = grader.Settings(model="builtin", evaluator_model=evaluator)
    started = time.process_time()
    results = list(grader.grade(essays, assignment.rubric, out=folder, settings=settings).results())
    seconds = time.process_time() - started
    if lost := [f"{each.id}: {each.error}" for each in results if each.status != "graded"]:
        raise SystemExit("\n".join([f"{evaluator} did not grade every essay.", *lost]))
    usage = sum((each.grade.usage for each in results if each.grade), Usage())
    print(
        f"{evaluator}, for each essay: {seconds / len(ids):.1f} CPU-seconds in this run; "
        f"{(usage.input_tokens - usage.cached_tokens) / len(ids):.0f} tokens read, "
        f"{usage.cached_tokens / len(ids):.0f} cached, "
        f"{usage.output_tokens / len(ids):.0f} written."
    )


def cross_validated(folder: Path, marks: dict[str, float]) -> Scores:
    with Store(folder) as store, store.exclusive():
        store.save_marks({key: Mark(score=mark) for key, mark in marks.items()})
        calibrate(store)
        # A mark that taught nothing was seen by no fit.
        held_out = {key: store.result(key).machine_score for key in marks} | held_out_scores(store)
        raw = np.array([store.result(key).model_score for key in marks], dtype=float)
    step = mark_step(list(marks.values()))
    return Scores(raw, to_step([held_out[key] for key in marks], step))


def by_word_count(texts: list[str], marks: Array) -> Scores:
    lengths = np.log([len(text.split()) for text in texts])
    return Scores(lengths, to_step(on_scale_of(marks, lengths), mark_step(marks)))


def figure(statistic: Statistic, marks: Array, scores: Array, rival: Array | None = None) -> str:
    """With its 95% interval. Given a `rival`, the lead over it on the same resampled essays."""

    def value(rows: np.ndarray) -> float:
        behind = 0.0 if rival is None else statistic(marks[rows], rival[rows])
        return statistic(marks[rows], scores[rows]) - behind

    draws = np.random.default_rng(0).integers(len(marks), size=(RESAMPLES, len(marks)))
    low, high = np.percentile([value(rows) for rows in draws], [2.5, 97.5])
    form = ".2f" if rival is None else "+.2f"
    return f"{value(np.arange(len(marks))):{form}} ({low:{form}} to {high:{form}})"


def print_table(marks: Array, words: Scores, builtin: Scores, local: Scores) -> None:
    print("\n| Scorer | r, uncalibrated | r, calibrated | QWK, calibrated |")
    print("| --- | --- | --- | --- |")
    rows = {
        "Word count": (words, None),
        "Built-in engine": (builtin, None),
        "Local Evaluator": (local, None),
        "Local less built-in": (local, builtin),
    }
    for name, (scores, rival) in rows.items():
        cells = (
            figure(pearson, marks, scores.raw, rival.raw if rival else None),
            figure(pearson, marks, scores.calibrated, rival.calibrated if rival else None),
            figure(qwk, marks, scores.calibrated, rival.calibrated if rival else None),
        )
        print(f"| {name} | {' | '.join(cells)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpora", type=Path, help="a folder with a folder for each assignment")
    parser.add_argument("--assignment", default="asap-7")
    parser.add_argument("--essays", type=int, default=60, help="taken from the top of the sheet")
    parser.add_argument("--model", default=MODEL)
    options = parser.parse_args()
    assignments = {each.name: each for each in load_assignments(options.corpora)}
    if options.assignment not in assignments:
        parser.error(f"--assignment must be one of {', '.join(assignments)}")
    assignment = assignments[options.assignment]
    ids = list(assignment.texts)[: options.essays]
    marks = assignment.column("score")[: options.essays]
    scores = []
    for evaluator in ("builtin", options.model):
        folder = CACHE / re.sub(r"[^\w.-]", "-", f"{assignment.name}-{len(ids)}-{evaluator}")
        grade(assignment, ids, evaluator, folder)
        scores.append(cross_validated(folder, dict(zip(ids, marks.tolist(), strict=True))))
    print_table(marks, by_word_count([assignment.texts[key] for key in ids], marks), *scores)


if __name__ == "__main__":
    main()
