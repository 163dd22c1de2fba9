"""Putting the grades into the rows that they belong to."""

from collections.abc import Mapping
from pathlib import Path

from grader.lms.gradebook import Gradebook, Unchanged
from grader.lms.matching import Matches, NoMatch, match
from grader.lms.receipt import Receipt, who
from grader.lms.system import Lms, Student
from grader.lms.template import Cells
from grader.store import Store
from grader.text.display import count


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
        student = matches.found[result.id]
        if isinstance(student, NoMatch):
            receipt.leave_out(result.essay, student.why, student.reason)
            continue
        try:
            filled[student] = gradebook.fill(student, result)
        except Unchanged as unchanged:
            receipt.leave_out(result.essay, "unchanged", str(unchanged))
        else:
            receipt.add(result)
            penalised += bool(result.penalty)
            if result.id in matches.renamed:
                receipt.warnings.append(
                    f"{who(result.essay)}: went by its id to {student}, who has another name."
                )
    receipt.without_essay = [str(row) for row in gradebook.students if row not in matches.claimed]
    taken = set(matches.found.values())
    receipt.free_rows = {row.key: str(row) for row in gradebook.students if row not in taken}
    _say_how_matched(matches, receipt)
    if penalised:
        lms = gradebook.lms.name.title()
        receipt.warnings.append(
            f"The late penalty is already off {count(penalised, 'grade')}. If {lms} has a late "
            "policy of its own for this assignment, they will be penalised twice: turn that off, "
            "or take late_penalty out of the rubric."
        )
    if filled:
        rows = [filled[student] for student in gradebook.students if student in filled]
        gradebook.dialect.write(output, [*gradebook.head, *rows])


def remembered_match(
    store: Store, students: list[Student], lms: Lms, chosen: Mapping[str, str], receipt: Receipt
) -> Matches:
    """An earlier --match holds until its essay or its row is given to another, or `ESSAY=`."""
    essays, stored = store.essays(), store.matches(lms.name)
    earlier = {key: row for key, row in stored.items() if key not in chosen}
    matches = match(essays, students, lms, {k: row for k, row in chosen.items() if row}, earlier)
    taken = {row.key for key, row in matches.settled.items() if key in chosen}
    kept = {key: row for key, row in earlier.items() if row not in taken}
    if chosen:
        store.save_matches(lms.name, kept | {key: row.key for key, row in matches.settled.items()})
    if recalled := [f"{key}={row}" for key, row in kept.items() if key in matches.settled]:
        receipt.notes.append(f"Remembered from an earlier --match: {', '.join(recalled)}.")
    return matches


def _say_how_matched(matches: Matches, receipt: Receipt) -> None:
    if by_name := matches.by_name.intersection(receipt.written):
        receipt.notes.append(f"{count(len(by_name), 'essay')} matched by name, not by id.")
    if by_number := matches.by_number.intersection(receipt.written):
        receipt.warnings.append(
            f"{count(len(by_number), 'essay')} matched on a number alone, with no name to confirm "
            "it. Check that the essays' ids are the gradebook's, and not a numbering of your own."
        )
