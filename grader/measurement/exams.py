"""Calibrating an exam: one sheet of marks, and a fit for each part."""

from dataclasses import replace
from pathlib import Path

from grader.domain.mark import Mark
from grader.errors import GraderError
from grader.measurement.marking_sheet import check_scale, draft_marked
from grader.measurement.marks import MarkSheet, read_marks
from grader.store import Store
from grader.store.folder import PARTS, SCORES
from grader.text.display import listed, number


def read_part_marks(exam: Store, path: str | Path) -> tuple[dict[str, MarkSheet], list[str]]:
    """A sheet for each part that has marks, and the ids whose rows are for an earlier script."""
    sheet = read_marks(path, exam.rubric, exam.ids(withdrawn=True))
    if sheet.bases:
        raise GraderError(
            f"{path} is a copy of an exam's {SCORES}, where your marks cannot be told from the "
            f"machine's. Edit a copy of one part's, from {exam.folder / PARTS}, or get a blank "
            "sheet with `grader calibrate --suggest`."
        )
    _check_totals(exam, sheet, path)
    results = exam.results(sheet.marks)
    outdated = [each.id for each in results if draft_marked(exam, sheet, each) != each.draft]
    rows = {key: row for key, row in sheet.marks.items() if key not in outdated}
    sheets = {}
    for part in exam.rubric.parts:
        marks = {
            key: mark for key, row in rows.items() if (mark := _of_part(row, part.name)) != Mark()
        }
        store = exam.parts.get(part.name)
        if marks and not (store and store.rubric == part.rubric and all(map(store.holds, marks))):
            raise GraderError(f"{part.name} is not graded yet. Finish `grader grade` first.")
        if marks and store:
            totals = {key: mark.score for key, mark in marks.items() if mark.score is not None}
            sheets[part.name] = replace(sheet, marks=marks, totals=totals, blank=0)
            check_scale(store, sheets[part.name], path, heading=part.name)
    return sheets, outdated


def _of_part(row: Mark, name: str) -> Mark:
    return Mark(score=row.dimensions.get(name), summary=row.comments.get(name))


def _check_totals(exam: Store, sheet: MarkSheet, path: str | Path) -> None:
    names = [part.name for part in exam.rubric.parts]
    for key, row in sheet.marks.items():
        if row.summary:
            raise GraderError(
                f"{path} has a comment on the whole of {key}'s exam, and only its parts can have "
                f'one. Put it under a heading such as "{names[0]} comment", or remove the column.'
            )
        if row.score is None:
            continue
        if len(row.dimensions) < len(names):
            raise GraderError(
                f"{path} gives {key} a total, which cannot be shared among the exam's parts. "
                f"Give the marks in columns headed {listed(names)}."
            )
        total = exam.rubric.total(row.dimensions)
        if row.score not in (total, exam.rubric.rounded(total)):
            raise GraderError(
                f"In {path}, the parts of {key} add up to {number(total)}, "
                f"not {number(row.score)}. Correct one of them, or leave the total blank."
            )
