"""A sheet with an essay or an exam's answers in each row, and what it says of lateness."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace

from grader.domain.essay import Essay, Writer
from grader.errors import GraderError
from grader.files.documents import read_typed
from grader.files.kinds import Identified
from grader.files.prose import tidy
from grader.files.sheets import Sheet, SheetRow, find_table, grids_in, heading_key, plain_id
from grader.intake.columns import (
    ID_NAMES,
    TEXT_NAMES,
    EssayColumns,
    cell_of,
    explain,
    find_columns,
    with_writers,
)
from grader.intake.essays import essay_or_skipped, named_by_text, skipped
from grader.intake.scripts import from_cells
from grader.text.display import clipped
from grader.text.lateness import days_late, lateness_in_status
from grader.text.names import Name

_SHEETS = (".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".xls", ".ods", ".jsonl", ".ndjson", ".json")
_DOCUMENTS = ("pdf", "rtf", "word", "opendocument")
_SUMMING_UP = re.compile(
    r"((grand|class|sub) ?)?(totals?|average|avg|mean|median|sum|count|minimum|maximum|max(?= )"
    r"|out of|(points|marks) (possible|available))( (marks?|points|scores?))?[:.]?",
    re.IGNORECASE,
)

_SAYS_LATE = re.compile(r"(?<![a-z])(late(ness)?|overdue)(?![a-z])|^(days|hours|is)late$")
_NOT_HOW_LATE = re.compile(r"penalt|deduct|reason|why|excus|explain|pass|token|allow|left|%")
_LONGEST_HEADING = 8  # words; more, and it is a question about something else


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
        rows = (row for row in table.rows if not _sums_up(row, columns))
        essays += [
            with_lateness(_essay(table, r, columns, place), table, r, columns.texts) for r in rows
        ]
        notes += explain(table, columns, place)
    return essays, notes


def late_list(file: Identified, source: str) -> list[Essay]:
    """The rows of a sheet that says who was late, and holds no essays. Empty for any other."""
    table = find_table(grids_in(file)[0], [*ID_NAMES, "name", "late", "days late"])
    if not any(map(is_lateness, table.header)):
        return []
    columns = with_writers(table, None, [at for at, h in enumerate(table.header) if is_lateness(h)])
    return [
        with_lateness(
            skipped(_writer(table, row, columns), f"{source}, row {row.number}", ""), table, row
        )
        for row in table.rows
        if not _sums_up(row, columns)
    ]


def _sums_up(row: SheetRow, columns: EssayColumns) -> bool:
    """A row such as "Total" is no student's."""
    labels = [row.cells[place] for place in columns.id if row.cells[place]] or row.cells
    has_prose = any(len(row.cells[place].split()) > 3 for place in columns.texts)
    return not has_prose and any(map(_SUMMING_UP.fullmatch, labels))


def _essay(table: Sheet, row: SheetRow, columns: EssayColumns, sheet: str) -> Essay:
    source, writer = f"{sheet}, row {row.number}", _writer(table, row, columns)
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
        essay = essay_or_skipped(writer, source, lambda: read_typed(cells[0]))
    if writer.id:
        return essay
    # Row numbers shift when a sheet is sorted, and would then give one student another's mark.
    return named_by_text(essay) if essay.text else replace(essay, id=f"row {row.number}")


def _answer(writer: Writer, source: str, cell: str) -> Essay:
    return (
        essay_or_skipped(writer, source, lambda: read_typed(cell)) if tidy(cell) else Essay("", "")
    )


def _writer(table: Sheet, row: SheetRow, columns: EssayColumns) -> Writer:
    def joined(places: list[int]) -> str:
        return " ".join(cell_of(row, place) for place in places).strip()

    name, *other_names = list(filter(None, map(joined, columns.names))) or [""]
    aliases = tuple(cell_of(row, place) for place in columns.aliases)
    team = table.column("team", "team name")
    return Writer(
        joined(columns.id),
        name or None,
        aliases=(*aliases, *other_names),
        team="" if team is None else row.cells[team],
    )


def with_lateness(essay: Essay, table: Sheet, row: SheetRow, texts: Collection[int] = ()) -> Essay:
    """Several columns may speak of it, as `late` beside `days late`, and must agree."""
    said = []
    for place, heading in enumerate(map(str.lower, table.header)):
        if heading == "status" and (status := lateness_in_status(row.cells[place])):
            said.append((status, "day"))
        elif is_lateness(heading) and place not in texts:
            unit = re.search("hour|minute|week", heading)
            said.append((row.cells[place], unit[0] if unit else "day"))
    if not said:
        return essay
    said = [each for each in said if each[0]]
    with suppress(ValueError):
        found = {days_late(*each) for each in said} or {0}
        if 0 not in found or found == {0}:
            days = max(found, key=lambda each: each or 0)
            return replace(essay, late=days != 0, days_late=days)
    return replace(essay, late_unclear=clipped(tidy(", ".join(cell for cell, _ in said))))


def is_lateness(heading: str) -> bool:
    heading = heading.lower()
    is_short = len(heading.split()) <= _LONGEST_HEADING
    return is_short and bool(_SAYS_LATE.search(heading)) and not _NOT_HOW_LATE.search(heading)


def with_late_list(essays: Sequence[Essay], listed: Sequence[Essay]) -> list[Essay]:
    """Each entry of the list has an id or a name, and a lateness, but no text."""
    found = list(essays)
    for entry in listed:
        fits = [at for at, each in enumerate(essays) if plain_id(entry.id) == each.id]
        name = Name.of(entry.student or "")
        fits = fits or [
            at for at, e in enumerate(essays) if name.same_as(Name.of(e.student or e.id))
        ]
        if len(fits) == 1:
            found[fits[0]] = essays[fits[0]].as_late_as(entry)
        elif entry.late or entry.late_unclear:
            raise GraderError(
                f"{entry.source}: {len(fits)} of these essays are by {entry.id!r}. Give the "
                "essay's id as --dry-run lists it, or take the row out."
            )
    return found
