"""The sheet on which a teacher marks essays: writing it blank, and taking it in again."""

import csv
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from grader.errors import GraderError
from grader.files import refuse_to_overwrite, replacing
from grader.intake.marks import read_marks
from grader.intake.sheets import read_table
from grader.outputs.scores import SCORES, never_a_formula
from grader.records import Mark
from grader.store import Store
from grader.text import count

SHEET = "marks.csv"
_HEADINGS = ("id", "student", "source", "score")


def write_sheet(store: Store, ids: Sequence[str], path: Path, *, force: bool) -> None:
    """It shows no machine score, so that the marks are the teacher's own."""
    if path.suffix.lower() != ".csv" or path.resolve() == (store.folder / SCORES).resolve():
        raise GraderError(f"The sheet cannot be written to {path}. Give a name such as {SHEET}.")
    refuse_to_overwrite(path, force=force)
    dimensions = [each.id for each in store.rubric.dimensions if each.id.lower() not in _HEADINGS]
    header = [*_HEADINGS, *(dimensions if len(dimensions) > 1 else ())]
    with replacing(path) as draft, draft.open("w", encoding="utf-8-sig", newline="") as file:
        sheet = csv.writer(file)
        sheet.writerow(map(never_a_formula, header))
        for essay in (result.essay for result in store.results(ids)):
            known = [
                never_a_formula(each) for each in (essay.id, essay.student or "", essay.source)
            ]
            sheet.writerow(known + [""] * (len(header) - len(known)))


def take_marks(store: Store, path: Path) -> list[str]:
    """Store the sheet's marks, all or none, and return what to tell the teacher."""
    sheet = read_marks(path, store.rubric, store.ids())
    # In a copy of scores.csv, the rows left as they were hold the machine's scores, not marks.
    exported = read_table(path, _HEADINGS).column("basis") is not None
    changed, untouched = {}, 0
    for result in store.results(sheet.marks):
        mark, before = sheet.marks[result.id], result.current_mark or Mark()
        if exported:
            shown = {key: each.score for key, each in result.dimensions.items()}
            if sheet.totals[result.id] == result.score and mark.dimensions == shown:
                untouched += 1
                continue
            total_stands = mark.score == result.score and len(mark.dimensions) == len(shown)
            mark = replace(mark, kind="edited", score=None if total_stands else mark.score)
        if (mark.score, mark.dimensions) != (before.score, before.dimensions):
            changed[result.id] = replace(mark, comments=before.comments, summary=before.summary)
    store.save_marks(changed)
    told = [f"Stored {count(len(sheet.marks) - untouched, 'mark')} from {path}."]
    if sheet.blank:
        told.append(f"Skipped {count(sheet.blank, 'blank mark')}.")
    if untouched:
        told.append(
            f"Skipped {count(untouched, 'row')} of exported scores that you left unchanged."
        )
    return told
