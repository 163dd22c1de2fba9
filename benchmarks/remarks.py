"""The built-in engine's pages for real essays, as plain text, and the tally of labels on them.

    python benchmarks/remarks.py CORPORA PAGES [--marks 12] [--cache FILE] [ASSIGNMENT ...]

Fifteen essays of each assignment, after the first 90 or --skip, are graded with the bundled
`argumentative` rubric. With --marks, that many more are graded and calibrated on.
remarks.csv holds a model's labels on the default pages, by id.
"""

import argparse
import csv
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from corpora import read_rows
from remembering import remember_encodings

import grader
from grader.domain.essay import Essay
from grader.domain.result import Result
from grader.domain.rubric import level_label
from grader.outputs.feedback import page_for
from grader.store import Store
from grader.text.display import number, one_line

ESSAYS = 15
LABELLED = (
    "persuade-electoral-college",
    "persuade-distance-learning",
    "persuade-phones-and-driving",
    "asap-1",
)
FEATURES = ("criteria", "directions", "accurate", "priorities", "tone")


def graded(assignment: Path, skip: int, marks: int) -> list[Result]:
    theirs = grader.load_rubric(assignment / "rubric.yaml")
    rubric = replace(grader.load_rubric("argumentative"), topic=theirs.topic)
    rows = read_rows(assignment / "essays.csv")[skip : skip + ESSAYS + marks]
    scores = {row["id"]: float(row["score"]) for row in read_rows(assignment / "marks.csv")}
    with TemporaryDirectory() as folder:
        grader.grade([Essay(row["id"], row["text"]) for row in rows], rubric, out=folder)
        if marks:
            sheet, scale = Path(folder, "marks.csv"), rubric.out_of / theirs.out_of
            given = [(row["id"], round(scale * scores[row["id"]])) for row in rows[ESSAYS:]]
            with sheet.open("w", newline="") as file:
                csv.writer(file).writerows([("id", "score"), *given])
            grader.calibrate(folder, sheet)
        with Store(folder) as store:
            return [store.result(row["id"]) for row in rows[:ESSAYS]]


def lines(result: Result) -> Iterator[str]:
    page = page_for(result)
    yield f"ASSIGNMENT\n{result.rubric.topic}\n\nESSAY\n{result.essay.text}\n\nFEEDBACK"
    yield f"{number(page.mark)} out of {number(page.out_of)}\n{page.summary}"
    yield from (*page.house_rules, " ".join(page.small_print), "\nNext steps")
    for at, (name, step) in enumerate(page.steps, 1):
        yield f"{at}. {name and name + '. '}{step}"
    yield "\nNotes in the margin"
    for note, label in zip(page.notes, page.labels, strict=True):
        yield f"- Beside “{one_line(note.quote)}”\n  {label}: {note.text}"
    yield "\nThe rubric"
    for row in page.rows:
        score = f"{number(row.score)} out of {number(row.dimension.top)}"
        yield f"- {row.dimension.name}, {score}: nearest to level {level_label(row.level)}"
        for level in row.dimension.levels:
            yield f"    {level_label(level)}{' ✓' * (level == row.ticked)}: {level.descriptor}"
        if row.reason:
            yield f"  {row.reason}"
        if (quote := page.quotes.get(row.dimension.id)) and not row.by_code:
            yield f"  You wrote “{quote}”"


def tally(marks: int) -> None:
    rows = [
        row for row in read_rows(Path(__file__).with_suffix(".csv")) if int(row["marks"]) == marks
    ]
    if not rows:
        return
    total = {name: sum(int(row[name]) for row in rows) for name in list(rows[0])[1:]}
    print(*(f"{name} {total[name] / len(rows):.2f}" for name in FEATURES), sep=", ")
    print(f"False remarks: {total['false']} of {total['remarks']}")
    print(f"Wrong fixes: {total['wrong_fixes']} of {total['fixes']}")
    print(f"Pages with a true, specific first step: {total['first_step']} of {len(rows)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("corpora", type=Path)
    parser.add_argument("pages", type=Path)
    parser.add_argument("assignments", nargs="*", default=LABELLED)
    parser.add_argument("--skip", type=int, default=90)
    parser.add_argument("--marks", type=int, default=0)
    parser.add_argument("--cache", type=Path)
    given = parser.parse_intermixed_args()
    remember_encodings(given.cache)
    given.pages.mkdir(parents=True, exist_ok=True)
    for name in given.assignments:
        for result in graded(given.corpora / name, given.skip, given.marks):
            (given.pages / f"{result.essay.id}.txt").write_text("\n".join(lines(result)), "utf-8")
    tally(given.marks)
