"""The class as an Excel workbook. It is the teacher's own record, so nobody is held back."""

from collections.abc import Iterable, Sequence
from io import BytesIO
from pathlib import Path
from typing import Any, cast
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook
from openpyxl.cell.cell import Cell as SheetCell
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet._writer import WorksheetWriter
from openpyxl.worksheet.worksheet import Worksheet
from openpyxl.writer.excel import ExcelWriter

from grader.domain.result import Result
from grader.files.disk import replacing
from grader.files.sheets import looks_like_formula
from grader.lms.receipt import Receipt
from grader.outputs.scores import Cell, class_columns
from grader.store import Store
from grader.text.display import printable_in_xml

_LONGEST_CELL = 32_767
_WIDTHS = {
    "id": 18,
    "student": 24,
    "flags": 20,
    "held": 20,
    "error": 30,
    "summary": 60,
    "source": 40,
}
_WRAPPED = Alignment(wrap_text=True, vertical="top")


def write_workbook(store: Store, output: Path, receipt: Receipt) -> None:
    rubric = store.rubric
    columns = class_columns(rubric)
    book = Workbook()
    book.remove(book.worksheets[0])
    headers = [each.dimension.name if each.dimension else each.header for each in columns]
    scores = _sheet(book, "Scores", headers, width=13)
    names = [each.name for each in rubric.dimensions]
    comments = _sheet(book, "Comments", ["id", "student", "summary", *names, "flags"], width=45)
    for row, result in enumerate(store.results(), 2):
        _put(scores, row, (column.value(result) for column in columns))
        for cell in _put(comments, row, _comments(result)):
            cell.alignment = _WRAPPED
        receipt.add(result)
    key = _sheet(book, "Rubric", ["id", "dimension", "top score", "share of total"], width=24)
    for row, each in enumerate(rubric.dimensions, 2):
        _put(key, row, (each.id, each.name, each.top, rubric.share(each)))[-1].number_format = "0%"
    scores.auto_filter.ref = scores.dimensions
    saved = BytesIO()
    _InMemory(book, ZipFile(saved, "w", ZIP_DEFLATED)).save()
    with replacing(output) as draft:
        draft.write_bytes(saved.getvalue())


class _InMemory(ExcelWriter):
    """openpyxl passes each sheet through a temporary file, and on a full disk cannot close it."""

    def __init__(self, book: Workbook, archive: ZipFile) -> None:
        super().__init__(book, archive)
        self._zip = archive

    def write_worksheet(self, ws: Any) -> None:
        writer = WorksheetWriter(ws, out=BytesIO())
        writer.write()
        self._zip.writestr(ws.path[1:], writer.read())
        self.manifest.append(ws)


def _comments(result: Result) -> list[Cell]:
    reasons = [row.reason for row in result.handout.rows.values()]
    flags = "\n".join(result.flags.values())
    return [result.id, result.essay.student, result.summary, *reasons, flags]


def _sheet(book: Workbook, title: str, headers: Sequence[str], width: int) -> Worksheet:
    sheet: Worksheet = book.create_sheet(title)
    for place, cell in enumerate(_put(sheet, 1, headers), 1):
        cell.font = Font(bold=True)
        cell.fill = PatternFill("solid", fgColor="E8ECF2")
        cell.alignment = _WRAPPED
        sheet.column_dimensions[get_column_letter(place)].width = _WIDTHS.get(
            headers[place - 1], width
        )
    sheet.freeze_panes = "C2"
    return sheet


def _put(sheet: Worksheet, row: int, values: Iterable[Cell]) -> list[SheetCell]:
    cells = []
    for place, value in enumerate(values, 1):
        cell = cast(SheetCell, sheet.cell(row, place))
        if isinstance(value, str) and value:
            cell.value = printable_in_xml(value)[:_LONGEST_CELL]
            # Left to itself, openpyxl stores text that starts with = as a formula.
            cell.data_type = "s"
            if looks_like_formula(value):
                cell.quotePrefix = True
        elif not isinstance(value, str):
            cell.value = value
        cells.append(cell)
    return cells
