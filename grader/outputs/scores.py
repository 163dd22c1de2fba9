"""`scores.csv`: the class, with a row for each essay."""

import csv
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from grader.domain.result import Result
from grader.domain.rubric import Dimension, Rubric
from grader.files.disk import replacing
from grader.files.sheets import never_a_formula
from grader.store import Store
from grader.store.folder import SCORES
from grader.text.display import number

Cell = str | float | None


@dataclass(frozen=True)
class SheetColumn:
    header: str
    value: Callable[[Result], Cell]
    dimension: Dimension | None = None


_PENALTY_COLUMNS = [
    SheetColumn("penalty", lambda result: None if result.score is None else result.penalty),
    SheetColumn("final_score", lambda result: result.final_score),
]


def write_scores(store: Store) -> Path:
    path = store.folder / SCORES
    columns = class_columns(store.rubric)
    # Without the BOM, Excel reads accented names in the system's code page.
    with replacing(path) as draft, draft.open("w", encoding="utf-8-sig", newline="") as file:
        sheet = csv.writer(file)
        sheet.writerow(_written(column.header) for column in columns)
        for result in store.results():
            sheet.writerow(_written(column.value(result)) for column in columns)
    return path


def class_columns(rubric: Rubric) -> list[SheetColumn]:
    before = [
        SheetColumn("id", lambda result: result.id),
        SheetColumn("student", lambda result: result.essay.student),
        SheetColumn("status", lambda result: result.status),
        SheetColumn("score", lambda result: result.score),
        SheetColumn("out_of", lambda _: rubric.out_of),
        *([SheetColumn("rounded", lambda result: result.rounded)] if rubric.round_to else []),
        *(_PENALTY_COLUMNS if rubric.late_penalty else []),
        *([SheetColumn("band", lambda result: result.band)] if rubric.bands else []),
        SheetColumn("basis", lambda result: None if result.score is None else result.basis),
    ]
    after = [
        SheetColumn("flags", lambda result: " ".join(result.flags)),
        SheetColumn("error", lambda result: result.error),
        SheetColumn("summary", lambda result: None if result.score is None else result.summary),
        SheetColumn("provisional", lambda result: "yes" if result.provisional else None),
        SheetColumn("late", lambda result: "yes" if result.essay.late else None),
        *([SheetColumn("blank", _blank_parts)] if rubric.parts else []),
        SheetColumn("words", lambda result: result.essay.words),
        SheetColumn("source", lambda result: result.essay.source),
        SheetColumn("draft", lambda result: result.draft),
        # In an edited copy, it tells a typed total from one that an earlier calibration gave.
        SheetColumn("machine_score", lambda result: result.machine_score),
        SheetColumn("rubric_score", lambda result: result.rubric_score),
        *([SheetColumn("subtotal", _subtotal)] if rubric.for_teacher else []),
        SheetColumn("held", lambda result: " ".join(result.held)),
    ]
    taken = {column.header for column in before + after}
    return [*before, *(_dimension_column(each, taken) for each in rubric.dimensions), *after]


def _subtotal(result: Result) -> Cell:
    return result.subtotal[0] if result.subtotal else None


def _blank_parts(result: Result) -> Cell:
    return ", ".join(name for name, part in result.parts.items() if part.essay.blank)


def _dimension_column(dimension: Dimension, taken: set[str]) -> SheetColumn:
    def score(result: Result) -> Cell:
        found = result.dimensions.get(dimension.id)
        return found.score if found else None

    # A dimension called Summary must not hide the column of that name.
    clashes = dimension.id.casefold() in taken
    return SheetColumn(f"{dimension.id} (dimension)" if clashes else dimension.id, score, dimension)


def _written(cell: Cell) -> str:
    if cell is None:
        return ""
    if not isinstance(cell, str):
        return number(cell)
    # Opened with another separator, the quotes around a cell no longer hold its lines together.
    return "".join(map(never_a_formula, cell.splitlines(keepends=True)))
