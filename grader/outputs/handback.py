"""Which students get a file of feedback, under what name, and where it lies in the ZIP."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from itertools import chain
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from grader.domain.essay import Essay
from grader.domain.result import Result
from grader.files.disk import replacing
from grader.lms import systems
from grader.lms.matching import Matches, NoMatch
from grader.lms.receipt import Receipt, who
from grader.lms.system import Lms, Student, read_template
from grader.outputs.gradebooks import remembered_match
from grader.store import Store
from grader.text.names import file_name


class Handback:
    """`template` is a gradebook, which spells the students' names or says where each file goes."""

    def __init__(
        self,
        store: Store,
        receipt: Receipt,
        template: Path | None,
        chosen: Mapping[str, str],
    ) -> None:
        self._store, self._receipt = store, receipt
        self._lms: Lms | None = None
        self._matches = Matches()
        if template:
            self._lms, students = _roster(template)
            self._matches = remembered_match(store, students, self._lms, chosen, receipt)

    def results(self) -> Iterator[Result] | None:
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

    def write_zip(self, output: Path, suffix: str, render: Callable[[Result], bytes]) -> None:
        """A file for each student, laid out as their LMS wants it uploaded."""
        if (results := self.results()) is None:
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
