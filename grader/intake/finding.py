"""From the paths that a teacher gives to the essays in them."""

import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from pathlib import Path

from grader.domain.essay import Essay, Writer
from grader.errors import GraderError
from grader.files import limits
from grader.files.disk import File
from grader.files.documents import document_in
from grader.files.formats.pdf import PdfReader
from grader.files.kinds import Identified, identify
from grader.files.limits import Scanned, Unreadable
from grader.files.prose import tidy
from grader.intake.columns import NoEssays, UnclearColumns
from grader.intake.essays import (
    essay_or_skipped,
    make_essay,
    named_by_text,
    settle_ids,
    skipped,
    tied_to_file,
)
from grader.intake.rows import essays_in_sheet, is_sheet, late_list, with_late_list
from grader.intake.scans import PHOTOS, Scans, pages_together
from grader.intake.submissions import essay_of
from grader.intake.walking import Walk
from grader.lms.system import Handed, group_by_student, recognise

# A rubric or a script that lies among the essays is text, but no student's essay.
_SETTINGS_AND_CODE = re.compile(r"\.(ya?ml|toml|ini|cfg|log|db|py|sh|bat|js|css|xml|bak)")
_PDFS_AT_ONCE = min(os.cpu_count() or 1, 2)  # each may take the whole memory limit
_STANDARD_INPUT = File(("-",), "-", lambda: limits.read_stream(sys.stdin.buffer))


def _list_files(paths: Sequence[str | Path], walk: Walk) -> list[File]:
    """A file that is given twice, by itself and in its folder, is listed once."""
    files: list[File] = []
    seen: set[str] = set()
    for path in paths:
        found = [_STANDARD_INPUT] if str(path) == "-" else walk.files(Path(path))
        places = [os.path.normpath(Path(file.source).absolute()) for file in found]
        files += [file for file, place in zip(found, places, strict=True) if place not in seen]
        seen.update(places)
    return files


def _named_by_path(folders: Sequence[str], name: str) -> Writer:
    return Writer("/".join([*(re.sub(r"(?i)\.zip$", "", part) for part in folders), name]))


class Search:
    def __init__(
        self, id_column: str | None, text_column: str | None, parts: Sequence[str]
    ) -> None:
        self._columns = (id_column, text_column, parts)
        self._pdfs, self.scans = PdfReader(), Scans()
        self.notes: list[str] = []
        self._given: set[str] = set()
        self._late: list[Essay] = []

    def run(self, paths: Sequence[str | Path], known: Sequence[Essay]) -> list[Essay]:
        for path in paths:
            if str(path) != "-" and not os.path.exists(path):  # noqa: PTH110 (Path("") is ".")
                raise GraderError(tidy(f"There is no file or folder {path}. Check the spelling."))
        self._given = {str(Path(path)) for path in paths}
        with closing(self._pdfs), ExitStack() as cleanup:
            files = _list_files(paths, Walk(cleanup, self.notes))
            threads = ThreadPoolExecutor(_PDFS_AT_ONCE)
            cleanup.callback(threads.shutdown, wait=False, cancel_futures=True)
            # PDFs are the slow ones, and are read in other processes, so they start at once.
            jobs = [
                threads.submit(job).result if file.suffix == ".pdf" else job
                for file, job in self._jobs(files)
            ]
            essays = [essay for job in jobs for essay in job()]
        if not essays:
            places = ", ".join(map(str, paths)) or "nothing"
            cure = " ".join(self.notes[:2]) or "Give documents, a folder, a ZIP or a sheet."
            raise GraderError(tidy(f"No essays were found in {places}. {cure}"))
        return with_late_list(settle_ids(essays, known), self._late)

    def _standard_input(self) -> list[Essay]:
        try:
            file = identify(_STANDARD_INPUT.read())
            if is_sheet(file):
                return self._rows(file, "-")
        except Unreadable as error:
            raise Unreadable(f"Standard input: {error}") from error
        if not file.data.strip():
            self.notes.append("Nothing came from standard input. Pipe an essay into the command.")
            return []
        essay = essay_or_skipped(Writer(""), "-", lambda: document_in(file, self._pdfs))
        return [named_by_text(essay)]

    def _jobs(self, files: list[File]) -> Iterator[tuple[File, Callable[[], list[Essay]]]]:
        handed = recognise(files)
        labelled = {id(file) for file, _ in handed}
        groups = {id(group[0][0]): group for group in group_by_student(handed)}
        indexes = {(*label.folder, "index.html") for _, label in handed}  # as some LMSs add
        together = pages_together([file for file in files if id(file) not in labelled])
        first_pages = {id(pages[0]): (name, pages) for name, pages in together}
        later_pages = {id(page) for _, pages in together for page in pages[1:]}
        for file in (each for each in files if id(each) not in later_pages):
            if file is _STANDARD_INPUT:
                yield file, self._standard_input
            elif id(file) in groups:
                yield file, partial(self._submission, groups[id(file)])
            elif id(file) in labelled or Path(file.source).parts in indexes:
                continue
            elif id(file) in first_pages:
                yield file, partial(self._pages, *first_pages[id(file)])
            else:
                yield file, partial(self._loose_file, file)

    def _submission(self, handed: Handed) -> list[Essay]:
        return [essay_of(handed, self._pdfs, self.scans)]

    def _pages(self, name: tuple[str, ...], pages: list[File]) -> list[Essay]:
        writer = _named_by_path(name[:-1], re.sub(r"(?i)\.zip$", "", name[-1]))
        try:
            return [self.scans.hold(writer, pages, Scanned(PHOTOS, len(pages)))]
        except Unreadable as error:
            return [skipped(writer, pages[0].source, str(error))]

    def _document(self, writer: Writer, file: File, found: Identified) -> Essay:
        try:
            essay = make_essay(writer, file.source, document_in(found, self._pdfs))
        except Scanned as why:
            return self.scans.hold(writer, [replace(file, read=lambda: found.data)], why)
        except Unreadable as error:
            essay = skipped(writer, file.source, str(error))
        return tied_to_file(essay, found.data)

    def _loose_file(self, file: File) -> list[Essay]:
        if _SETTINGS_AND_CODE.fullmatch(file.suffix):
            self.notes.append(f"Passed over {file.source}, which is not a document.")
            return []
        writer = _named_by_path(file.parts[:-1], file.stem)
        try:
            found = identify(file.read(), file.name)
        except Unreadable as error:
            return [skipped(writer, file.source, str(error))]
        if not is_sheet(found):
            return [self._document(writer, file, found)]
        return self._sheet(writer, file, found)

    def _sheet(self, writer: Writer, file: File, found: Identified) -> list[Essay]:
        try:
            return self._rows(found, file.source)
        except Unreadable as error:
            is_beside_essays = file.source in self._given and len(self._given) > 1
            may_list_lateness = isinstance(error, NoEssays) and is_beside_essays
            if may_list_lateness and (late := late_list(found, file.source)):
                self._late += late
                return []
            # Only what an option can mend stops the other essays from being graded.
            stops = len(self._given) == 1 or isinstance(error, UnclearColumns)
            if stops and file.source in self._given:
                raise Unreadable(tidy(f"{file.source}: {error}")) from error
            if not isinstance(error, NoEssays):
                return [skipped(writer, file.source, str(error))]
            self.notes.append(f"Passed over {file.source}. {error}")
            return []

    def _rows(self, file: Identified, source: str) -> list[Essay]:
        essays, notes = essays_in_sheet(file, source, *self._columns)
        self.notes += notes
        return essays
