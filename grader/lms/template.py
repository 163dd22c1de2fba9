"""The teacher's own export from an LMS, and writing another file just like it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from grader.errors import GraderError
from grader.files.decoding import Dialect
from grader.files.kinds import identify
from grader.files.limits import Unreadable, read_file
from grader.files.sheets import grids_in, heading_key

Cells = tuple[str, ...]

_TITLE_ROWS = 30  # how far down the header may be


@dataclass(frozen=True)
class Template:
    path: Path
    header: Cells
    rows: list[Cells]  # as wide as the header, and untrimmed
    dialect: Dialect
    _places: dict[tuple[str, ...], int | None] = field(default_factory=dict)

    def place(self, *names: str) -> int | None:
        if names not in self._places:
            self._places[names] = find(self.header, *names)
        return self._places[names]

    def cell(self, row: Cells, *names: str) -> str:
        place = self.place(*names)
        return "" if place is None else row[place].strip()

    def full_name(self, row: Cells) -> str:
        return f"{self.cell(row, 'First Name')} {self.cell(row, 'Last Name')}".strip()


def find(header: Sequence[str], *names: str) -> int | None:
    keys = [heading_key(heading) for heading in header]
    return next((keys.index(key) for key in map(heading_key, names) if key in keys), None)


def read_template(path: Path, is_header: Callable[[Cells], bool], expected: str) -> Template:
    """`expected` tells the teacher what this file should be, and where to get it."""
    try:
        file = identify(read_file(path))
        if file.kind in ("workbook", "archive", "old_office"):
            raise Unreadable(f"It is a workbook or an archive, not a text file. {expected}")
        grid = [tuple(row) for row in grids_in(file)[0].rows]
    except Unreadable as error:
        raise GraderError(f"{path}: {error}") from error
    start = next((at for at, row in enumerate(grid[:_TITLE_ROWS]) if row and is_header(row)), None)
    if start is None:
        raise GraderError(f"{path} does not have the headers of this LMS's file. {expected}")
    named = [place for place, heading in enumerate(grid[start]) if heading.strip()]
    first, end = named[0], named[-1] + 1
    header, rows = grid[start][first:end], []
    for number, row in enumerate(grid[start + 1 :], start + 2):
        if any(cell.strip() for cell in row[end:]):
            raise GraderError(
                f"{path}: row {number} has more cells than the header, so its columns cannot be "
                "trusted. Download the file again, and give it unchanged."
            )
        cells = (*row, *[""] * end)[first:end]
        if any(cell.strip() for cell in cells) and cells != header:
            rows.append(cells)
    return Template(path, header, rows, file.dialect)
