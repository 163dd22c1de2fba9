"""Putting the grades into the rows that they belong to."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from grader.domain.essay import Essay
from grader.domain.result import Result
from grader.lms.gradebook import Gradebook, Unchanged
from grader.lms.matching import Matches, NoMatch, Rows, match
from grader.lms.receipt import Receipt, who
from grader.lms.system import Cells, Lms, Student
from grader.outputs.refresh import catch_up
from grader.store import Store
from grader.text.display import count, listed
from grader.text.lateness import days_late


def fill_gradebook(
    store: Store,
    gradebook: Gradebook,
    output: Path,
    receipt: Receipt,
    chosen: Mapping[str, str],
) -> None:
    """A student with no new grade gets no row, as an LMS may read a blank cell as an erasure."""
    matches = remembered_match(store, gradebook.students, gradebook.lms, chosen, receipt)
    filled: dict[Student, Cells] = {}
    penalised = 0
    for result in store.results(matches.found):
        if not receipt.releases(result):
            continue
        rows = matches.found[result.id]
        if isinstance(rows, NoMatch):
            receipt.leave_out(result.essay, rows.why, rows.reason)
            continue
        if not (cells := _fill(gradebook, rows, result, receipt)):
            continue
        filled |= cells
        receipt.add(result)
        penalised += bool(result.penalty)
        if result.id in matches.renamed:
            receipt.warnings.append(
                f"{who(result.essay)}: went by its id to {rows[0]}, who has another name. If it is "
                f"a group's, name every member: --match {result.id}={rows[0].key},KEY,KEY"
            )
    receipt.without_essay = [str(row) for row in gradebook.students if row not in matches.claimed]
    taken = {row for rows in matches.found.values() if isinstance(rows, list) for row in rows}
    receipt.free_rows = {row.key: str(row) for row in gradebook.students if row not in taken}
    if by_name := matches.by_name.intersection(receipt.written):
        receipt.notes.append(f"{count(len(by_name), 'essay')} matched by name, not by id.")
    if penalised:
        lms = gradebook.lms.name.title()
        receipt.warnings.append(
            f"The late penalty is already off {count(penalised, 'grade')}. If {lms} has a late "
            "policy of its own for this assignment, they will be penalised twice: turn that off, "
            "or take late_penalty out of the rubric."
        )
    if filled:
        in_order = [filled[student] for student in gradebook.students if student in filled]
        gradebook.dialect.write(output, [*gradebook.head, *in_order])


def _fill(
    gradebook: Gradebook, rows: Rows, result: Result, receipt: Receipt
) -> dict[Student, Cells]:
    filled = {}
    for student in rows:
        try:
            filled[student] = gradebook.fill(student, result)
        except Unchanged as unchanged:
            whose = f"{student}: " * (len(rows) > 1)
            receipt.leave_out(result.essay, "unchanged", f"{whose}{unchanged}")
    return filled


def remembered_match(
    store: Store, students: list[Student], lms: Lms, chosen: Mapping[str, str], receipt: Receipt
) -> Matches:
    """An earlier --match holds until its essay or its row is given to another, or `ESSAY=`."""
    essays, stored = store.essays(), store.matches(lms.name)
    earlier = {key: row for key, row in stored.items() if key not in chosen}
    matches = match(essays, students, lms, {k: row for k, row in chosen.items() if row}, earlier)
    taken = {row.key for key in chosen for row in matches.settled.get(key, ())}
    left = {key: [e for e in rows.split(",") if e not in taken] for key, rows in earlier.items()}
    kept = {key: ",".join(rows) for key, rows in left.items() if rows}
    if chosen:
        now = {key: ",".join(row.key for row in rows) for key, rows in matches.settled.items()}
        store.save_matches(lms.name, now | kept)
    if recalled := [f"{key}={row}" for key, row in kept.items() if key in matches.settled]:
        receipt.notes.append(f"Remembered from an earlier --match: {', '.join(recalled)}.")
    if store.rubric.late_penalty:
        _learn_lateness(store, essays, matches, receipt)
    return matches


def _learn_lateness(store: Store, essays: list[Essay], matches: Matches, receipt: Receipt) -> None:
    """Moodle's worksheet knows what its ZIP does not. It is kept, so that every export agrees."""
    learnt = []
    for essay in (each for each in essays if each.days_late != 0):
        rows = matches.found[essay.id]
        if isinstance(rows, list) and rows[0].late:
            days = essay.days_late
            with suppress(ValueError):
                days = days_late(rows[0].late) or days
            if (essay.late, essay.days_late) != (True, days):
                store.amend(replace(essay, late=True, days_late=days, late_unclear=""))
                learnt.append(who(essay))
    if learnt:
        receipt.notes.append(f"Late, as the template says: {listed(learnt)}.")
        catch_up(store)
