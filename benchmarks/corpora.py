"""Reading the human-scored corpora. docs/measurements.md says where to get them.

CORPORA has a folder for each assignment (asap-1, persuade-NAME, ellipse), with essays.csv
(id,text), a model-written paraphrase of the raters' rubric as rubric.yaml, and marks.csv (id,score,
then any of rater1, rater2, dimension ids, ell and gender).

LABELLED holds PERSUADE's arguments/essays.csv (id,text,prompt,score) and arguments/spans.csv
(id,start,end,type), ellipse/essays.csv (id,text,score and six traits), and a folder with
questions.csv and answers.csv for each set of short answers.
"""

import csv
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from grader.domain.rubric import Rubric
from grader.rubric import load_rubric

FOLDS = 5
LANGUAGE_CORPUS = "ellipse"


@dataclass(frozen=True)
class Assignment:
    name: str
    rubric: Rubric
    texts: dict[str, str]
    rows: dict[str, dict[str, str]]  # of marks.csv, by id
    fold: int  # the set of fitted models that leaves it out

    def fold_of(self, row: int) -> int:
        """ELLIPSE is a single assignment, so each set leaves out a fifth of its essays."""
        return row % FOLDS if self.corpus == LANGUAGE_CORPUS else self.fold

    @property
    def corpus(self) -> str:
        return self.name.split("-")[0]

    def column(self, name: str) -> np.ndarray:
        return np.array([float(self.rows[key][name]) for key in self.texts])

    def has(self, column: str) -> bool:
        return column in next(iter(self.rows.values()))


def load_assignments(folder: Path) -> list[Assignment]:
    found = [
        Assignment(
            sheet.parent.name,
            load_rubric(sheet.with_name("rubric.yaml")),
            {row["id"]: row["text"] for row in read_rows(sheet)},
            {row["id"]: row for row in read_rows(sheet.with_name("marks.csv"))},
            at % FOLDS,
        )
        for at, sheet in enumerate(sorted(folder.glob("*/essays.csv")))
    ]
    if not found:
        raise SystemExit(f"No folder in {folder} holds an essays.csv. See docs/measurements.md.")
    return found


def read_rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))
