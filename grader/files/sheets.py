"""Sheets of essays, marks or grades: CSV with any separator, JSON Lines or xlsx."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from grader.files import limits
from grader.files.decoding import DECLARED_SEPARATOR
from grader.files.kinds import Identified, identify
from grader.files.limits import Unreadable, check_sheet_size, read_file
from grader.text.display import printable

_JSON = re.compile(r'\s*+(?:(?:#|//).*\s*+)*+(\[\s*)?\{\s*"')
_COMMENT = re.compile(r"^(#|//).*", re.MULTILINE)
_FENCE = re.compile(r"^```\w*(?=\r?$)", re.MULTILINE)
_NOT_A_SHEET = "It is not a sheet that can be read. Save it as .xlsx or CSV, without a password."

_TITLE_ROWS = 30  # how far down the header may be

_FORMULA = r'\s{0,50}"?[=+\-@＝＋－＠]'
# A program that also splits at semicolons or tabs starts a new cell there.
_INNER_FORMULA = re.compile(rf"(?<=[;\t])(?={_FORMULA})")
_GUARD = re.compile(rf"(?:^|(?<=[;\t]))'(?={_FORMULA})")
_WHOLE_NUMBER = re.compile(r"(\d+)[.,]0+")


@dataclass(frozen=True)
class Grid:
    """Every cell of one tab, in its place."""

    rows: list[list[str]]
    first_number: int = 1  # 0 for JSON Lines, whose header is on no line of the file
    name: str = ""  # of a workbook's tab


@limits.unreadable_on_error()
def grids_in(file: Identified) -> list[Grid]:
    """One grid for each visible tab that holds anything; a text file is one tab."""
    if file.kind in ("workbook", "archive"):
        from grader.files.workbooks import read_tabs

        tabs = read_tabs(file.data)
        grids = [Grid(_rectangle(_collect(rows)), name=name) for name, rows in tabs]
    else:
        grids = [_text_grid(file)]
    filled = [grid for grid in grids if any(cell.strip() for row in grid.rows for cell in row)]
    if not filled:
        raise Unreadable("The sheet is empty. Check that it is the right file, and was saved.")
    return filled


def _text_grid(file: Identified) -> Grid:
    if not (file.format.is_text or file.kind == "old_encoding"):
        raise Unreadable(_NOT_A_SHEET)
    text = file.text
    if text.lstrip().startswith("```"):  # copied from a chat or a Markdown page
        text = _FENCE.sub("", text)
    if _JSON.match(text):
        return Grid(_collect(_json_rows(_COMMENT.sub("", text))), first_number=0)
    if declared := DECLARED_SEPARATOR.match(text):
        text = text[declared.end() :]
    return Grid(_collect(_split(text, file.dialect.separator)))


def _collect(rows: Iterable[list[str]]) -> list[list[str]]:
    kept: list[list[str]] = []
    cells = 0
    for row in rows:
        cells += len(row)
        check_sheet_size(len(kept) + 1, cells)
        kept.append(row)
    return kept


def _rectangle(rows: list[list[str]]) -> list[list[str]]:
    width = max(map(len, rows), default=0)
    check_sheet_size(len(rows), len(rows) * width)
    return [row + [""] * (width - len(row)) for row in rows]


def _split(text: str, separator: str) -> Iterator[list[str]]:
    """Unlike the csv module, this never lets a stray quotation mark swallow the rows after it."""
    mark = re.escape(separator)
    end = rf"({mark}|\r{{0,2}}\n|\r|\Z)"
    cell = re.compile(rf' *+"((?:[^"]++|"")*+)" *+{end}|([^{mark}\r\n]*+){end}')
    row: list[str] = []
    for found in cell.finditer(text):
        quoted, after_quoted, bare, after_bare = found.groups()
        if found.start() == len(text) and not row:
            return
        if bare and separator != "\t" and bare.startswith('"') and bare.count('"') % 2:
            line = text.count("\n", 0, found.start()) + 1
            raise Unreadable(
                f"Line {line} opens a quotation mark that is not closed, so the rows cannot be "
                'told apart. Close it, and write "" for a quotation mark inside a cell.'
            )
        row.append(bare if quoted is None else quoted.replace('""', '"'))
        check_sheet_size(1, len(row))
        if separator not in (after_quoted, after_bare):
            yield [] if row == [""] else row
            row = []


def _json_rows(text: str) -> Iterator[list[str]]:
    records = list(_json_records(text))
    header = list(dict.fromkeys(key for record in records for key in record))
    yield header
    for record in records:
        yield [_json_cell(record.get(key)) for key in header] if record else []


def _json_records(text: str) -> Iterator[dict[str, Any]]:
    """A record a line, or one array of them. Numbers stay as written: 1.10 may be an id."""
    check_sheet_size(text.count("\n"), text.count('":'))
    decoder = json.JSONDecoder(parse_int=str, parse_float=str, strict=False)
    is_array = text.lstrip().startswith("[")
    for number, line in enumerate([text] if is_array else re.split(r"\r{0,2}\n|\r", text), start=1):
        try:
            value = decoder.decode(line) if line.strip() else {}
        except json.JSONDecodeError as error:
            if is_array:
                raise Unreadable(f"Line {error.lineno} is not valid JSON: {error.msg}.") from error
            value = None
        except RecursionError:
            value = None
        for record in value if isinstance(value, list) else [value]:
            if not isinstance(record, dict):
                raise Unreadable(
                    f"Line {number} is not a whole JSON object. "
                    'Write one to a line, like {"id": "7", "text": "..."}.'
                )
            yield record


def _json_cell(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return "\n\n".join(value)
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


@dataclass(frozen=True)
class SheetRow:
    number: int  # as a spreadsheet program shows it
    cells: list[str]  # trimmed; one for each header, and more only if the row overflows


@dataclass(frozen=True)
class Sheet:
    """The rows under a header."""

    header: list[str]
    rows: list[SheetRow]  # without the empty ones
    tab: str = ""

    def column(self, *names: str) -> int | None:
        """The place of the first of these names that heads a column, in any case or spacing."""
        keys = [heading_key(heading) for heading in self.header]
        wanted = (key for key in map(heading_key, names) if key and key in keys)
        return next(map(keys.index, wanted), None)


def heading_key(heading: str) -> str:
    plain = unicodedata.normalize("NFKC", heading).casefold()
    return re.sub(r"[\s_\-\u200b\ufeff]+", "", plain).strip(":*")


def read_table(path: str | Path, wanted: Iterable[str] = ()) -> Sheet:
    """The rows under the header. `wanted` names help to find it, and the right tab."""
    names = list(wanted)
    try:
        tables = [find_table(grid, names) for grid in grids_in(identify(read_file(Path(path))))]
    except Unreadable as error:
        raise Unreadable(f"{path}: {error}") from error
    return max(tables, key=lambda table: sum(table.column(name) is not None for name in names))


def find_table(grid: Grid, wanted: Iterable[str]) -> Sheet:
    numbered = enumerate(grid.rows, start=grid.first_number)
    rows = [SheetRow(number, [cell.strip() for cell in cells]) for number, cells in numbered]
    rows = [row for row in rows if any(row.cells)]
    start = _header_place(rows, {heading_key(name) for name in wanted} - {""})
    header = rows[start].cells
    check_sheet_size(len(rows), len(rows) * len(header))
    return Sheet(
        header,
        [_fitted(row, len(header)) for row in rows[start + 1 :] if row.cells != header],
        grid.name,
    )


def _header_place(rows: list[SheetRow], wanted: set[str]) -> int:
    """The row with most of the wanted names; failing that, the first as wide as the data."""
    filled = [sum(map(bool, row.cells)) for row in rows[: 5 * _TITLE_ROWS]]
    usual = max(Counter(filled).items(), key=lambda item: (item[0] * item[1], item[0]))[0]

    def fit(place: int) -> tuple[int, bool]:
        names = {heading_key(cell) for cell in rows[place].cells if len(cell) < 500}
        return len(names & wanted), filled[place] >= min(usual, max(2, usual * 0.7))

    return max(range(min(len(rows), _TITLE_ROWS)), key=fit)


def _fitted(row: SheetRow, width: int) -> SheetRow:
    if any(row.cells[width:]):
        return row
    return SheetRow(row.number, row.cells[:width] + [""] * (width - len(row.cells)))


def never_a_formula(text: str) -> str:
    """Spreadsheet programs run a cell that starts like a formula, unless an apostrophe leads."""
    return ("'" if looks_like_formula(text) else "") + _INNER_FORMULA.sub("'", printable(text))


def looks_like_formula(text: str) -> bool:
    return re.match(_FORMULA, printable(text).lstrip()) is not None


def plain_id(cell: str) -> str:
    """Without our apostrophes, and without the decimals that some programs give to 101."""
    whole = _WHOLE_NUMBER.fullmatch(cell)
    return whole[1] if whole else _GUARD.sub("", cell)
