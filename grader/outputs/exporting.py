"""Handing grades back: to an LMS's gradebook, a workbook or the students."""

import math
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from itertools import chain
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from grader.domain.essay import Essay
from grader.domain.result import Result
from grader.errors import GraderError
from grader.files.disk import refuse_to_overwrite, replacing
from grader.lms import GRADEBOOKS, gradebook_for, systems
from grader.lms.gradebook import ExportJob, Gradebook, Unchanged
from grader.lms.matching import Matches, NoMatch, Rows, match
from grader.lms.receipt import Receipt, Waivers, who
from grader.lms.system import Cells, Lms, Student, read_template
from grader.outputs.feedback import own_page, pages_to_print
from grader.outputs.refresh import catch_up
from grader.store import Store
from grader.store.folder import SCORES
from grader.text.display import count, listed
from grader.text.lateness import days_late
from grader.text.names import file_name

# The formats other than `lms.GRADEBOOKS`, and how their files may end.
_ENDINGS = {"xlsx": (".xlsx",), "feedback": (".html", ".zip", ".htm"), "word": (".zip",)}
_TEXT_ENDINGS = (".csv", ".txt", ".tsv", ".xls", "")


def export(
    results: Path | str,
    to: str,
    output: Path | str,
    *,
    template: Path | str | None = None,
    column: str | None = None,
    points: float | None = None,
    matches: Mapping[str, str] | None = None,
    include_flagged: bool = False,
    provisional: bool = False,
    force: bool = False,
) -> Receipt:
    """Write the grades of a results folder to `output`, and say who was left out and why.

    `matches` maps essay ids to gradebook keys. If no grade can go out, no file is written and
    the receipt's `path` is None.
    """
    output, template = Path(output), Path(template) if template else None
    _check_options(to, output, template, column, points)
    if matches and template is None:
        raise GraderError("--match names a row of the template. Add --template, or leave it out.")
    receipt = Receipt(waivers=Waivers(include_flagged, provisional))
    with Store(results) as store:
        _check_output(output, template, store, force)
        catch_up(store)
        if to == "xlsx":
            from grader.outputs.workbook import write_workbook  # openpyxl is slow to import

            write_workbook(store, output, receipt)
        elif to in ("feedback", "word"):
            files = _FeedbackFiles(store, receipt, template, matches or {})
            if to == "word":
                from grader.outputs.word import word_document  # python-docx is slow to import

                files.write_zip(output, ".docx", word_document)
            elif output.suffix.lower() == ".zip":
                files.write_zip(output, ".html", own_page)
            else:
                files.write_to_print(output)
        else:
            out_of = Decimal(str(points)) if points else None
            job = ExportJob(store.rubric, store.essays(), column, out_of, receipt)
            _fill_gradebook(store, gradebook_for(to)(template, job), output, receipt, matches or {})
        if receipt.written:
            store.note_export(output, receipt.written)
        if withdrawn := store.withdrawn_ids():
            receipt.warnings.append(f"Withdrawn, and so not exported: {listed(withdrawn)}.")
    receipt.path = output if receipt.written else None
    return receipt


def _check_options(
    to: str, output: Path, template: Path | None, column: str | None, points: float | None
) -> None:
    if to not in (formats := (*sorted(GRADEBOOKS), *_ENDINGS)):
        raise GraderError(f"There is no format {to!r}. Choose {', '.join(formats)}.")
    endings = _ENDINGS.get(to, _TEXT_ENDINGS)
    if output.suffix.lower() not in endings:
        usual = " or ".join(endings[: 2 if to == "feedback" else 1])
        raise GraderError(f"--to {to} cannot write {output.name!r}. End the name in {usual}.")
    if points is not None and not (math.isfinite(points) and 0 < points <= 1_000_000):
        raise GraderError("--points must be a number above 0: what the assignment is out of.")
    if to in _ENDINGS and (column or points):
        raise GraderError(f"--column and --points are for gradebooks. Leave them out of --to {to}.")
    if to == "xlsx" and template:
        raise GraderError(f"{output.name} is not made from a template. Leave out --template.")


def _check_output(output: Path, template: Path | None, store: Store, force: bool) -> None:
    try:
        if output.is_dir():
            raise GraderError(f"{output} is a folder. Give --output the name of a file.")
        if template and _same_file(output, template):
            raise GraderError(
                f"{output} is the template, which is never overwritten. Choose another --output."
            )
        if any(_same_file(output, store.folder / name) for name in (SCORES, "report.html")):
            raise GraderError(f"{output} belongs to the results. Choose another --output.")
        refuse_to_overwrite(output, force=force)
    except OSError as error:
        raise GraderError(
            f"Cannot write {output}: {error.strerror}. Choose another --output."
        ) from error


def _same_file(one: Path, other: Path) -> bool:
    return one.exists() and other.exists() and one.samefile(other)


def _fill_gradebook(
    store: Store, gradebook: Gradebook, output: Path, receipt: Receipt, chosen: Mapping[str, str]
) -> None:
    """A student with no new grade gets no row, as an LMS may read a blank cell as an erasure."""
    matches = _remembered_match(store, gradebook.students, gradebook.lms, chosen, receipt)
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


def _remembered_match(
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


class _FeedbackFiles:
    """Which students get a file of feedback, under what name, and where it lies in the ZIP.

    `template` is a gradebook, which spells the students' names or says where each file goes.
    """

    def __init__(
        self, store: Store, receipt: Receipt, template: Path | None, chosen: Mapping[str, str]
    ) -> None:
        self._store, self._receipt = store, receipt
        self._lms: Lms | None = None
        self._matches = Matches()
        if template:
            self._lms, students = _roster(template)
            self._matches = _remembered_match(store, students, self._lms, chosen, receipt)

    def _results(self) -> Iterator[Result] | None:
        """Those that may go out, each put on the receipt as it is taken. None if there are none."""
        released = self._released()
        first = next(released, None)
        if first is None:
            return None
        origin = systems().get(first.essay.lms or "")
        if origin and origin.feedback_roster == "names" and self._lms is None:
            self._receipt.notes.append(
                f"{origin.name.title()}'s ZIP runs names together. "
                "For whole names, add its gradebook as --template."
            )
        return chain([first], released)

    def write_to_print(self, output: Path) -> None:
        if results := self._results():
            with replacing(output) as draft, draft.open("w", encoding="utf-8") as file:
                file.writelines(pages_to_print(self._store.rubric, results))
            self._receipt.notes.append(
                "This file is for printing. To send pages out, export a .zip."
            )

    def write_zip(self, output: Path, suffix: str, render: Callable[[Result], bytes]) -> None:
        """A file for each student, laid out as their LMS wants it uploaded."""
        if (results := self._results()) is None:
            return
        taken: set[str] = set()
        by_hand = []
        with replacing(output) as draft, ZipFile(draft, "w", ZIP_DEFLATED) as archive:
            for result in results:
                entries, page = self._entries(result.essay, suffix), render(result)
                by_hand += [] if entries else [who(result.essay)]
                for entry in entries or [file_name(who(result.essay))]:
                    archive.writestr(_unused(entry, taken) + suffix, page)
        if 0 < len(by_hand) < len(taken):
            self._receipt.warnings.append(
                f"Your LMS cannot pass these on, so send them yourself: {', '.join(by_hand)}."
            )

    def _released(self) -> Iterator[Result]:
        needs_row = self._lms is not None and self._lms.feedback_roster == "addresses"
        for result in self._store.results():
            if not self._receipt.releases(result):
                continue
            found = self._matches.found.get(result.id)
            if needs_row and isinstance(found, NoMatch):
                self._receipt.leave_out(result.essay, found.why, found.reason)
                continue
            self._receipt.add(result)
            # A group's essay has one member's id, and keeps the group's name.
            is_own = not needs_row and result.id not in self._matches.renamed
            if is_own and isinstance(found, list) and len(found) == 1 and found[0].name:
                yield replace(result, essay=replace(result.essay, student=found[0].name))
            else:
                yield result

    def _entries(self, essay: Essay, suffix: str) -> list[str]:
        """One for each member of a team."""
        rows, origin = self._matches.found.get(essay.id), systems().get(essay.lms or "")
        if self._lms and self._lms.feedback_roster == "addresses" and isinstance(rows, list):
            found = [self._lms.feedback_entry(essay, row, suffix) for row in rows]
        else:
            found = [origin.feedback_entry(essay, None, suffix)] if origin else []
        return list(filter(None, found))


def _roster(path: Path) -> tuple[Lms, list[Student]]:
    useful = [lms for lms in systems().values() if lms.feedback_roster]
    whose = " or ".join(sorted(f"{lms.name.title()}'s" for lms in useful))
    template = read_template(
        path,
        lambda row: any(lms.is_header(row) for lms in useful),
        f"Give {whose} gradebook file as --template, or leave that out.",
    )
    lms = next(lms for lms in reversed(useful) if lms.is_header(template.header))
    return lms, lms.students(template)


def _unused(wanted: str, taken: set[str]) -> str:
    name, copies = wanted, 1
    while name.casefold() in taken:
        copies += 1
        name = f"{wanted} ({copies})"
    taken.add(name.casefold())
    return name
