"""The cells of an xlsx file, as the text that a spreadsheet program shows."""

import io
import re
import warnings
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from grader.files import limits
from grader.files.archives import open_entry, open_zip
from grader.files.limits import Unreadable, check_sheet_size, unreadable_on_error

_DAMAGED = "It is not a workbook that can be read. Open it, and save it again as .xlsx or CSV."


def read_tabs(data: bytes) -> Iterator[tuple[str, Iterable[list[str]]]]:
    # openpyxl warns of each feature that it drops.
    with unreadable_on_error(_DAMAGED), warnings.catch_warnings(action="ignore"):
        _check_parts(data)
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    for tab in book.worksheets:
        if tab.sheet_state == "visible":
            yield tab.title, _rows(tab)


def _check_parts(data: bytes) -> None:
    """Counting tags first refuses an oversized sheet in a moment; openpyxl would take minutes."""
    archive = open_zip(io.BytesIO(data))
    if sum(entry.file_size for entry in archive.filelist) > limits.WORKBOOK_BYTES:
        raise Unreadable(
            f"The workbook unpacks to more than the limit of "
            f"{limits.megabytes(limits.WORKBOOK_BYTES)}. Split it, or save it as CSV."
        )
    tags = 0
    for entry in archive.filelist:
        if entry.filename.endswith((".xml", ".rels")):
            with open_entry(archive, entry) as part:
                while piece := part.read(limits.MB):
                    if b"<!DOCTYPE" in piece[:4096].replace(b"\0", b""):
                        raise Unreadable(_DAMAGED)
                    tags += piece.count(b"<") - piece.count(b"</")
                    check_sheet_size(0, tags // 2)  # a cell is a tag that holds another


def _rows(tab: Any) -> Iterator[list[str]]:
    tab.reset_dimensions()  # some programs state a wrong size
    blank = 0  # held back, as formatting alone can run to the sheet's last row
    with unreadable_on_error(_DAMAGED), warnings.catch_warnings(action="ignore"):
        for cells in tab.iter_rows():
            row = [_shown(cell) for cell in cells]
            while row and not row[-1]:
                row.pop()
            if row:
                yield from ([] for _ in range(blank))
                yield row
            blank = 0 if row else blank + 1


def _shown(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return _number(value, cell.number_format or "")
    if isinstance(value, datetime):
        return value.isoformat(" ", "seconds").removesuffix(" 00:00:00")
    return unescape(str(value))


def _number(value: float, pattern: str) -> str:
    if pattern.endswith("%"):
        return f"{value * 100:.12g}%"
    if value != int(value):
        return f"{value:.15g}"
    # An id such as 007 is stored as 7, with the zeros in its format.
    return str(int(value)).zfill(len(pattern) if re.fullmatch("0+", pattern) else 0)
