"""A sheet with an essay in each row, or an exam's answers."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from grader.domain.essay import Essay
from grader.domain.writer import Writer
from grader.files.formats.typed import read_typed
from grader.files.grids import grids_in
from grader.files.kinds import Identified
from grader.files.prose import tidy
from grader.files.sheets import Row, Table, heading_key
from grader.intake.columns import ID_NAMES, TEXT_NAMES, Columns, cell_of, explain, find_columns
from grader.intake.essays import attempt, named_by_text, skipped
from grader.intake.scripts import from_cells
from grader.text.display import clipped
from grader.text.lateness import days_late, lateness_in_status

_SHEETS = (".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".xls", ".ods", ".jsonl", ".ndjson", ".json")
_DOCUMENTS = ("pdf", "rtf", "word", "opendocument")
_SAYS_LATE = re.compile(r"(?<![a-z])(late(ness)?|overdue)(?![a-z])|^(days|hours|is)late$")
_NOT_HOW_LATE = re.compile(r"penalt|deduct|reason|why|excus|explain|pass|token|allow|left|%")
_LATENESS_WORDS = 8  # a longer heading is a question about something else


def is_sheet(file: Identified) -> bool:
    """By its kind or its name, or by a header with an id and a text."""
    if file.kind == "workbook" or (file.suffix in _SHEETS and file.kind not in _DOCUMENTS):
        return True
    if not file.format.is_text:
        return False
    first_line = re.split("[\r\n]", file.text[:2000], maxsplit=1)[0]
    if first_line.startswith('{"'):
        return any(f'"{name}"' in first_line for name in ("text", "essay"))
    headings = {heading_key(cell.strip(' "')) for cell in re.split("[,;\t]", first_line)}
    return all(headings & set(map(heading_key, names)) for names in (TEXT_NAMES, ID_NAMES))


def essays_in_sheet(
    file: Identified,
    source: str,
    id_column: str | None,
    text_column: str | None,
    parts: Sequence[str],
) -> tuple[list[Essay], list[str]]:
    """The essays, and notes on how the sheet was read."""
    found = find_columns(grids_in(file), id_column, text_column, parts)
    essays, notes = [], []
    for table, columns in found:
        place = f"{source}, tab {table.tab}" if len(found) > 1 else source
        essays += [_essay(table, row, columns, place) for row in table.rows]
        notes += explain(table, columns, place)
    return essays, notes


def _essay(table: Table, row: Row, columns: Columns, sheet: str) -> Essay:
    source = f"{sheet}, row {row.number}"
    writer = _with_lateness(_writer(row, columns), table, row, columns.texts)
    if len(row.cells) > len(table.header):
        return skipped(
            replace(writer, id=writer.id or f"row {row.number}"),
            source,
            "The row has more cells than the header, so its essay may be cut short. "
            "Put the essay in double quotes, or save the sheet from a spreadsheet program.",
        )
    cells = [row.cells[place] for place in columns.texts]
    if columns.parts:
        answers = (_answer(writer, source, cell) for cell in cells)
        essay = from_cells(
            skipped(writer, source, ""), dict(zip(columns.parts, answers, strict=True))
        )
    else:
        essay = attempt(writer, source, lambda: read_typed(cells[0]))
    if writer.id:
        return essay
    # Row numbers shift when a sheet is sorted, and would then give one student another's mark.
    return named_by_text(essay) if essay.text else replace(essay, id=f"row {row.number}")


def _with_lateness(writer: Writer, table: Table, row: Row, texts: list[int]) -> Writer:
    """Several columns may speak of it, as `late` beside `days late`, and must agree."""
    said = []
    for place, (heading, cell) in enumerate(zip(map(str.lower, table.header), row.cells)):  # noqa: B905
        if heading == "status" and _SAYS_LATE.search(cell.lower()):
            said.append((lateness_in_status(cell), "day"))
        elif _is_lateness(heading) and place not in texts:
            unit = re.search("hour|minute|week", heading)
            said.append((cell, unit[0] if unit else "day"))
    if not said:
        return writer
    said = [each for each in said if each[0]]
    with suppress(ValueError):
        found = {days_late(*each) for each in said} or {0}
        if 0 not in found or found == {0}:
            days = max(found, key=lambda each: each or 0)
            return replace(writer, late=days != 0, days_late=days)
    return replace(writer, late_unclear=clipped(tidy(", ".join(cell for cell, _ in said))))


def _is_lateness(heading: str) -> bool:
    is_short = len(heading.split()) <= _LATENESS_WORDS
    return is_short and bool(_SAYS_LATE.search(heading)) and not _NOT_HOW_LATE.search(heading)


def _answer(writer: Writer, source: str, cell: str) -> Essay:
    return attempt(writer, source, lambda: read_typed(cell)) if tidy(cell) else Essay("", "")


def _writer(row: Row, columns: Columns) -> Writer:
    def joined(places: list[int]) -> str:
        return " ".join(cell_of(row, place) for place in places).strip()

    name, *other_names = list(filter(None, map(joined, columns.names))) or [""]
    aliases = tuple(cell_of(row, place) for place in columns.aliases)
    given = joined(columns.id)
    return Writer(given, name or None, aliases=(given, *aliases), other_names=tuple(other_names))
