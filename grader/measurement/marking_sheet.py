"""A sheet of marks beside the results: writing it blank, telling which of its marks are the
teacher's own and for the texts that stand, and storing those."""

import csv
import math
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from grader.domain.mark import Mark
from grader.domain.result import Result
from grader.errors import GraderError
from grader.files.disk import refuse_to_overwrite, replacing
from grader.files.sheets import never_a_formula
from grader.measurement.marks import MarkSheet, read_marks
from grader.store import Store
from grader.store.folder import PARTS, SCORES
from grader.text.display import count, listed, number
from grader.text.numbers import parse_number

SHEET = "marks.csv"
FEWEST_TO_DOUBT = 3  # marks; one or two low ones are overrides
_HEADINGS = ("id", "student", "source", "score")


def write_sheet(store: Store, ids: Sequence[str], path: Path, *, force: bool) -> None:
    """It shows no machine score, so that the marks are the teacher's own."""
    if path.suffix.lower() != ".csv" or path.resolve() == (store.folder / SCORES).resolve():
        raise GraderError(f"The sheet cannot be written to {path}. Give a name such as {SHEET}.")
    refuse_to_overwrite(path, force=force)
    dimensions = [each.id for each in store.rubric.dimensions if each.id.lower() not in _HEADINGS]
    header = [*_HEADINGS, *(dimensions if len(dimensions) > 1 or store.rubric.parts else ())]
    results = list(store.results(ids))
    numbered = any(each.draft > 1 for each in results)
    with replacing(path) as draft, draft.open("w", encoding="utf-8-sig", newline="") as file:
        sheet = csv.writer(file)
        sheet.writerow(map(never_a_formula, header + ["draft"] * numbered))
        for result in results:
            known = [result.id, result.essay.student or "", result.essay.source]
            row = known + [""] * (len(header) - len(known)) + [str(result.draft)] * numbered
            sheet.writerow(map(never_a_formula, row))
    store.put_on_sheet(ids)


def read_own_marks(store: Store, path: str | Path, group: str | None = None) -> MarkSheet:
    """The marks that are the teacher's own, and were given to the texts that stand."""
    sheet = read_marks(path, store.rubric, store.ids(withdrawn=True), group)
    is_export = bool(sheet.bases)
    marks, totals, outdated, misplaced = {}, {}, {}, []
    for result in store.results(sheet.marks):
        row = sheet.marks[result.id]
        if (draft := _draft_marked(store, sheet, result)) != result.draft:
            # What was exported for an earlier draft cannot be told from what was typed over it.
            outdated[result.id] = (draft, Mark() if is_export else row)
            continue
        mark = _typed_over(result, row, sheet, path) if is_export else row
        is_untouched = not mark.has_scores or mark.same_scores(result.current_mark or Mark())
        if is_export and is_untouched and _is_typed_beside(result, row, sheet):
            misplaced.append(result.id)
        if mark == Mark():
            continue
        marks[result.id] = mark
        with_own = replace(mark, dimensions=result.own_scores | mark.dimensions)
        if (total := replace(result, mark=with_own).teacher_score) is not None:
            totals[result.id] = total
    if not (marks or outdated):
        raise GraderError(
            f"{path} holds only the machine's own scores. Type your marks in its `score` column, "
            "or get a blank sheet with `grader calibrate --suggest`."
        )
    unchanged = len(sheet.marks) - len(marks) - len(outdated)
    sheet = replace(sheet, unchanged=unchanged, outdated=outdated, misplaced=tuple(misplaced))
    return replace(sheet, marks=marks, totals=totals)


def _is_typed_beside(result: Result, row: Mark, sheet: MarkSheet) -> bool:
    """Whether the row's `rounded` or `final_score` does not follow from its `score`."""
    if row.score is None:
        return False
    rounded, penalty, final = (
        parse_number(sheet.cell(name, result.id)) for name in ("rounded", "penalty", "final_score")
    )
    pairs = ((rounded, 0.0), (final, penalty or 0.0))
    return any(cell not in (None, result.rubric.mark(row.score, less)) for cell, less in pairs)


def _draft_marked(store: Store, sheet: MarkSheet, result: Result) -> int:
    """Our sheets name each essay's source, and its draft as well once there is more than one."""
    drafts = store.submissions(result.id)
    stated = parse_number(sheet.cell("draft", result.id))
    if stated in drafts:
        return int(stated)
    source = sheet.cell("source", result.id)
    if source and any(source.lstrip("'") == each.source for each in drafts.values()):
        return min(drafts)
    return store.draft_on_sheet(result.id) or result.draft


def _typed_over(result: Result, row: Mark, sheet: MarkSheet, path: str | Path) -> Mark:
    """In a copy of the exported scores, only what the teacher has changed is theirs."""
    states = (
        replace(result, mark=mark, adjusted=adjusted, tutored=tutored)
        for mark in (result.mark, None)
        for adjusted in (result.adjusted, None)
        for tutored in (result.tutored, None)
    )
    exported = {"".join(each.summary.split()) for each in states}
    is_own = row.summary is not None and "".join(row.summary.split()) not in exported
    own = replace(result, mark=row).own_scores
    others = {key: score for key, score in row.dimensions.items() if key not in own}
    mark = _changes(result, replace(row, dimensions=others | result.own_scores), sheet, path)
    if own != result.own_scores:
        mark = replace(mark, dimensions=mark.dimensions | own)
    return replace(mark, comments=row.comments, summary=row.summary if is_own else None)


def _changes(result: Result, row: Mark, sheet: MarkSheet, path: str | Path) -> Mark:
    """The teacher's mark in an exported row. The class may have been calibrated since."""
    basis = sheet.cell("basis", result.id)
    uncalibrated = replace(result, adjusted=None, scale=())
    machine = {"model": uncalibrated.machine_score, "calibrated": result.machine_score}
    before = result.current_mark or Mark()
    new_total = row.score not in (None, machine.get(basis, result.score))
    new_dimensions = not any(
        all(key in scores and number(scores[key]) == number(n) for key, n in row.dimensions.items())
        for scores in (
            uncalibrated.machine_scores | result.own_scores,
            result.machine_scores | before.dimensions,
            result.scores,
        )
    )
    if not (new_total or new_dimensions):
        shows_mark = basis not in machine or (row.dimensions == before.dimensions != {})
        is_own = result.basis == "teacher" and before.kind != "accepted"
        return replace(before, comments={}, summary=None) if shows_mark and is_own else Mark()
    # A total that still equals what was exported may be the machine's, from an earlier fit.
    exported = parse_number(sheet.cell("machine_score", result.id))
    if exported is None and len(row.dimensions) == len(result.rubric.dimensions):
        exported = replace(result, mark=Mark(dimensions=row.dimensions)).score
    typed_over = exported is not None and abs(exported - (row.score or 0)) > 0.011
    if new_total and basis in machine and not typed_over and row.score != before.score:
        raise GraderError(
            f"In {path}, {result.id!r} may hold an earlier machine score, not your mark. Start "
            f"from a fresh copy of {SCORES}, or keep only the rows that you marked and empty "
            "their `basis` cells."
        )
    # A row that waited for the teacher's own dimensions has no total to tell its age by.
    if result.adjusted and result.rubric.for_teacher and not basis and row.score is None:
        raise GraderError(
            f"In {path}, {result.id!r} may hold the scores of an earlier calibration, not yours. "
            f"Start from a fresh copy of {SCORES}, or delete the `basis` column and every score "
            "that is not your own."
        )
    dimensions = row.dimensions if new_dimensions else before.dimensions
    return Mark("edited", row.score if new_total else None, dimensions, override=True)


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
    outdated = [each.id for each in results if _draft_marked(exam, sheet, each) != each.draft]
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


def doubt_of_scale(store: Store, sheet: MarkSheet, heading: str = "score") -> str:
    """Marks out of 20 are all in range on a scale of 100, and would fail the whole class.

    A zero is the same on any scale, and a low mark on a flagged essay needs no explaining.
    """
    out_of, marks = store.rubric.out_of, sheet.totals
    unstated = [key for key in marks if marks[key] and key not in sheet.stated]
    pairs = [
        (marks[each.id], machine)
        for each in store.results(unstated)
        if not each.flags and (machine := each.for_machine.machine_score)
    ]
    if len(pairs) < FEWEST_TO_DOUBT or (best := max(marks[key] for key in unstated)) > out_of / 2:
        return ""
    # On a short scale, a few honest marks may well all be in its lower half.
    usual = 0.5 if out_of <= 10 else 0.75
    if sum(mark for mark, _ in pairs) >= usual * sum(machine for _, machine in pairs):
        return ""
    likely, full = 5 * math.ceil(best / 5), number(out_of)
    return (
        f"Your marks may be on another scale: the highest is {number(best)}, and full marks are "
        f"{full}. Say what they are out of in the heading, as in `{heading} (out of {likely})`, or "
        f"`{heading} (out of {full})` if they are right as they are, and run this again."
    )


def check_scale(store: Store, sheet: MarkSheet, path: str | Path, heading: str = "score") -> None:
    if doubt := doubt_of_scale(store, sheet, heading):
        raise GraderError(f"Nothing was taken from {path}. {doubt}")


def take_marks(store: Store, sheet: MarkSheet, path: str | Path) -> list[str]:
    """Store the sheet's marks, all or none, and return what to tell the teacher."""
    changed, replaced, repeated, unseen, overruled = {}, [], [], [], []
    assumed: list[str] = []
    for result in store.results(sheet.marks):
        row, earlier = sheet.marks[result.id], result.mark
        names_draft = bool(sheet.cell("draft", result.id))
        # The same sheet again must not mark a text that nobody has read.
        if earlier and earlier.changed == "essay" and row.same_scores(earlier) and not names_draft:
            repeated.append(result.id)
            continue
        mark = _laid_over(result, row, sheet.cell("flags", result.id))
        if mark != result.current_mark:
            changed[result.id] = mark
            assumed += [result.id] * (result.draft > 1 and not names_draft)
        marked = replace(result, mark=mark)
        is_own_changed = marked.own_scores != result.own_scores
        old, new = result.score if is_own_changed else result.teacher_score, marked.score
        if old is not None and new is not None and old != new:
            replaced.append(f"{result.id} ({number(old)} to {number(new)})")
        if is_own_changed and row.score is None and mark.score is not None:
            overruled.append(result.id)
        if marked.flagged_since_marking:
            unseen.append(result.id)
    # A mark for an earlier draft is kept with that draft, where it hides no other.
    earlier_drafts = {
        key: (draft, replace(mark, flags=()))
        for key, (draft, mark) in sheet.outdated.items()
        if mark != Mark() and store.result(key).mark is None
    }
    store.save_marks(
        changed | {key: mark for key, (_, mark) in earlier_drafts.items()},
        drafts={key: draft for key, (draft, _) in earlier_drafts.items()},
    )
    stored = [key for key in sheet.marks if key not in repeated]
    scored = [key for key in stored if sheet.marks[key].has_scores]
    commented = [key for key in stored if sheet.marks[key].comments or sheet.marks[key].summary]
    withdrawn = [key for key in store.withdrawn_ids() if key in stored]
    told = {
        f"Stored {count(len(scored), 'mark')} from {path}.": True,
        f"Stored your comments on {count(len(commented), 'essay')}, for the students.": commented,
        f"Skipped {count(sheet.blank, 'blank mark')}.": sheet.blank,
        f"Skipped {count(sheet.unchanged, 'row')} of exported scores that you left unchanged.": (
            sheet.unchanged
        ),
        f"Only `score` is read as your mark, so `rounded` or `final_score` changed nothing for "
        f"{listed(sheet.misplaced)}. Type the mark earned under `score`.": sheet.misplaced,
        f"Replaced {count(len(replaced), 'earlier mark')}: {', '.join(replaced)}.": replaced,
        f"The total that you gave earlier still stands for {listed(overruled)}, whatever the "
        "dimensions add up to. Give a new one if it should change.": overruled,
        f"Taken to be for the latest of their drafts: {listed(assumed)}.": assumed,
        outdated_warning([*repeated, *sheet.outdated]): True,
        f"Withdrawn, so marked but not fitted or exported: {listed(withdrawn)}.": withdrawn,
        f"The sheet did not show the flags on {listed(unseen)}. The marks stand, but are held "
        "back from export until you accept them in `grader review`.": unseen,
    }
    return [note for note, applies in told.items() if note and applies]


def still_awaited(store: Store) -> list[str]:
    """What to tell a teacher who has marked a sample, and may think the rest is done."""
    names = listed([each.name for each in store.rubric.for_teacher])
    waiting = [each.id for each in store.results() if each.awaited] if names else []
    return [f"Still waiting for your score for {names}: {listed(waiting)}."] if waiting else []


def _laid_over(result: Result, row: Mark, shown_flags: str) -> Mark:
    """The row's scores and comments, with whatever else the teacher has written on this text."""
    before = result.current_mark or Mark(flags=())
    if result.mark and result.mark.changed == "rubric":
        before = replace(result.mark, dimensions={}, stale=False, changed=None)
    summary = before.summary if row.summary is None else row.summary
    mark = replace(before, comments=before.comments | row.comments, summary=summary)
    if row.judges_only(result.rubric.for_teacher):
        return replace(mark, dimensions=before.dimensions | row.dimensions)
    row = replace(row, dimensions=result.own_scores | row.dimensions)
    if row.same_scores(before):
        return replace(mark, override=mark.override and row.override)
    seen = {*(before.flags or ()), *re.findall(r"\w+", shown_flags)}
    flags = tuple(name for name in result.flags if name in seen)
    mark = replace(mark, kind=row.kind, override=row.override, flags=flags)
    return replace(mark, score=row.score, dimensions=row.dimensions)


def outdated_warning(ids: Sequence[str]) -> str:
    if not ids:
        return ""
    return (
        f"Skipped {count(len(ids), 'row')} from before the essay was handed in again: "
        f"{', '.join(ids)}. Mark the new draft, or keep the earlier mark, in `grader review`; or "
        "get a new sheet with `grader calibrate --suggest`. If the rows are for the new draft, "
        "give its number in a `draft` column."
    )
