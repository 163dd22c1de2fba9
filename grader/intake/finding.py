"""From the paths that a teacher gives to the essays in them."""

import sys
from collections.abc import Sequence
from pathlib import Path

from grader.errors import GraderError
from grader.intake.decoding import decode
from grader.intake.documents import read_document
from grader.intake.essays import Writer, attempt, from_text
from grader.intake.ids import settle_ids
from grader.intake.limits import read_file
from grader.intake.rows import essays_in_sheet
from grader.records import Essay


class Search:
    def __init__(self, id_column: str | None, text_column: str | None) -> None:
        self._columns = (id_column, text_column)
        self.notes: list[str] = []

    def run(self, paths: Sequence[str | Path], known: Sequence[Essay]) -> list[Essay]:
        essays = [essay for path in paths for essay in self._read(Path(path))]
        if not essays:
            raise GraderError("No essays were found. Give a file, a folder, a ZIP or a sheet.")
        return settle_ids(essays, known)

    def _read(self, path: Path) -> list[Essay]:
        if str(path) == "-":
            return [from_text(decode(sys.stdin.buffer.read()), None, "-")]
        if not path.exists():
            raise GraderError(f"There is no {path}. Check the spelling of the path.")
        if path.is_dir():
            files = sorted(file for file in path.rglob("*") if file.suffix in (".txt", ".md"))
            return [self._document(file, file.relative_to(path)) for file in files]
        if path.suffix in (".csv", ".tsv", ".xlsx", ".jsonl"):
            essays, notes = essays_in_sheet(read_file(path), str(path), *self._columns)
            self.notes += notes
            return essays
        return [self._document(path, Path(path.name))]

    def _document(self, path: Path, name: Path) -> Essay:
        writer = Writer(name.with_suffix("").as_posix())
        return attempt(writer, str(path), lambda: read_document(path))
