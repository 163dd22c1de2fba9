"""Reading a sheet of marks: its columns, then its rows. One wrong row refuses the whole sheet."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

from grader.domain.mark import Mark
from grader.domain.rubric import Dimension, Rubric
from grader.errors import GraderError
from grader.files.sheets import Sheet, SheetRow, looks_like_formula, plain_id, read_table
from grader.rubric.fields import closest
from grader.text.display import count, number, printable
from grader.text.numbers import parse_number

_ID_NAMES = ("id", "essay id", "student id", "essay", "student", "name", "file")
_MY_NAMES = ("my mark", "my score")  # beside one of these, `score` is somebody else's
_SCORE_NAMES = (*_MY_NAMES, "score", "mark", "total", "total score", "marks", "points", "grade")
_OUT_OF_NAMES = (
    *("out of", "outof", "possible", "points possible", "possible points", "total possible"),
    *(
        f"{most} {what}"
        for most in ("max", "maximum")
        for what in ("", "score", "mark", "marks", "points")
    ),
    *("marks available", "full marks"),
)
_RATER_NAMES = ("rater {n}", "marker {n}", "score {n}", "mark {n}", "{nth} rater", "{nth} marker")
# Not "notes": what is in these columns goes to the student.
_COMMENT_NAMES = ("comment", "comments", "feedback", "remark", "remarks")
_WHOSE = ("my", "teacher", "teacher's", "overall", "general", "feedback", "")
_SUMMARY_NAMES = (*(f"{whose} {name}" for whose in _WHOSE for name in _COMMENT_NAMES), "summary")
_ON_DIMENSION = (
    "{0} {1}",
    "{1} {0}",
    "{0} ({1})",
    "{1} ({0})",
    "{0}: {1}",
    "{1}: {0}",
    "{1} on {0}",
)
# "Score (out of 20)", "Ideas /4", "Style (1-4)" or "Mark (%)"
_HEADING_NOTE = re.compile(r"\s*(?:[(\[].*[)\]]|(?:/|\bout of)\s*[\d.,]+|%)$", re.IGNORECASE)
# "out of 20", "max 20", "/20", "0-20", "20 points" or "20"; but not "2024-25" or "due 12/30"
_TOP_IN_NOTE = re.compile(
    r"(?:out of|\bmax[a-z]*[.:]?|(?<!\d)/|\b[01]\s*(?:-|–|to)"
    r"|^(?=\d{1,3}(?:[.,]\d+)?\s*(?:$|points|pts|marks|max)))\s*(\d+(?:[.,]\d+)?)",
    re.IGNORECASE,
)
_BLANKS = frozenset({"", "-", "–", "—", "n/a", "na", "absent", "excused"})
_OUR_COLUMNS = (
    "basis",
    "source",
    "draft",
    "flags",
    "rounded",
    "penalty",
    "final_score",
    "machine_score",
)
_SUMMING_UP = re.compile(
    r"(?:(?:class|grand|overall) )?(?:totals?|sum|average|avg|mean|median|m(?:ax|in)(?:imum)?"
    r"|highest|lowest|count|std?\.? ?dev|standard deviation)(?: (?:score|mark)s?)?[.:]?",
    re.IGNORECASE,
)
_FRACTION = re.compile(r"(.+?)\s*(?:/|out of)\s*(.+)", re.IGNORECASE)


@dataclass(frozen=True)
class _ScoreColumn:
    place: int
    heading: str
    bottom: float
    top: float
    out_of: float | None  # what the heading says that its marks are out of


@dataclass(frozen=True)
class _SheetLayout:
    id: int
    score: _ScoreColumn | None
    dimensions: dict[str, _ScoreColumn]
    raters: list[_ScoreColumn]  # two, or none
    width: int
    summary: int | None
    comments: dict[str, int]  # by dimension
    out_of: int | None  # what each row's total is out of


@dataclass(frozen=True)
class MarkSheet:
    marks: dict[str, Mark]  # one may hold only comments, and then has no total
    blank: int  # rows with no mark
    raters: dict[str, tuple[float, float]] = field(default_factory=dict)
    groups: dict[str, str] = field(default_factory=dict)  # from the column that was asked for
    # The cells that our own sheets fill in, by column and id. Only exported scores have a basis.
    ours: dict[str, dict[str, str]] = field(default_factory=dict)
    stated: frozenset[str] = frozenset()  # rows that say what their marks are out of
    # Known only once marking_sheet.py has set the sheet against the results:
    totals: dict[str, float] = field(default_factory=dict)  # as typed, or added up
    unchanged: int = 0  # rows of exported scores that still hold the machine's
    outdated: dict[str, tuple[int, Mark]] = field(default_factory=dict)  # for an earlier draft
    misplaced: tuple[str, ...] = ()  # rows whose only change is in a column worked out from `score`

    @property
    def bases(self) -> dict[str, str]:
        """By id, in a copy of the exported scores."""
        return self.ours.get("basis", {})

    def cell(self, column: str, essay_id: str) -> str:
        return self.ours.get(column, {}).get(essay_id, "")


class _BadRow(Exception):
    pass


def read_marks(
    path: str | Path, rubric: Rubric, known_ids: Iterable[str], group: str | None = None
) -> MarkSheet:
    names = [name for each in rubric.dimensions for name in (each.id, each.name)]
    table = read_table(path, [*_ID_NAMES, *_SCORE_NAMES, *names])
    layout = _find_layout(table, rubric, path)
    group_place = None if group is None else table.column(group)
    if group is not None and group_place is None:
        raise GraderError(f"{path} has no column {group!r} to group by. {_headings(table)}")
    known = {_composed(each): each for each in known_ids}
    found: dict[str, tuple[SheetRow, Mark, list[float]]] = {}
    problems, blank = list[tuple[int, _BadRow]](), 0
    for row in table.rows:
        if _sums_up(row, layout, known):
            continue
        try:
            mark, raters = _read_row(row, layout, rubric)
            blank += not mark.has_scores
            if mark == Mark():
                continue
            essay_id = _known_id(row.cells[layout.id], known, is_first=not problems)
            first, earlier, _ = found.setdefault(essay_id, (row, mark, raters))
            if earlier != mark:
                raise _BadRow(f"{essay_id!r} has another mark in row {first.number}. Keep one.")
        except _BadRow as problem:
            problems.append((row.number, problem))
    if problems:
        raise GraderError(_describe(problems, path))
    if not found:
        raise GraderError(f"{path} has no marks yet. Fill in the `score` column and save it.")
    marks = {key: mark for key, (_, mark, _) in found.items()}
    pairs = {key: (both[0], both[1]) for key, (_, _, both) in found.items() if len(both) == 2}
    rows = {key: row for key, (row, _, _) in found.items()}
    scored = {each.place for each in layout.dimensions.values()}  # one may be called Draft
    places = {name: table.column(name) for name in _OUR_COLUMNS}
    ours = {name: _cells(rows, None if at in scored else at) for name, at in places.items()}
    stated = frozenset(key for key, row in rows.items() if _states_its_scale(row, layout))
    return MarkSheet(marks, blank, pairs, _cells(rows, group_place), ours, stated)


# Which column holds what


def _find_layout(table: Sheet, rubric: Rubric, path: str | Path) -> _SheetLayout:
    bare = Sheet([_HEADING_NOTE.sub("", each) for each in table.header], [])

    def column(names: Iterable[str], bottom: float, top: float) -> _ScoreColumn | None:
        for headings in (table, bare):
            if (place := headings.column(*names)) is not None:
                _refuse_twin(headings, place, path)
                note = table.header[place].removeprefix(headings.header[place])
                return _ScoreColumn(place, table.header[place], bottom, top, _stated_top(note))
        return None

    id_place = table.column(*_ID_NAMES)
    if id_place is None:
        raise GraderError(f"{path} has no `id` column. {_headings(table)}")
    score = column(_SCORE_NAMES, 0, rubric.out_of)
    dimensions = {
        each.id: found
        for each in rubric.dimensions
        if (found := column((each.id, each.name), each.bottom, each.top))
        and found.place not in (id_place, score and score.place)
    }
    first, second = (
        column([name.format(n=n, nth=nth) for name in _RATER_NAMES], 0, rubric.out_of)
        for n, nth in ((1, "first"), (2, "second"))
    )
    # A second opinion beside the one `score` column makes two raters as well.
    raters = [one, second] if second and (one := first or score) else []
    has_own = any(each.id in dimensions for each in rubric.for_teacher)
    if not (score or raters or has_own or len(dimensions) == len(rubric.dimensions)):
        raise GraderError(
            f"{path} needs a `score` column, or one for each dimension "
            f"({', '.join(each.id for each in rubric.dimensions)}). {_headings(table)}"
        )
    scored = {table.header[each.place] for each in dimensions.values()}
    others = Sheet(["" if each in scored else each for each in table.header], [])
    comments = {
        each.id: place
        for each in rubric.dimensions
        if (place := _comment_place(others, each)) is not None
    }
    summary = others.column(*_SUMMARY_NAMES)
    out_of = others.column(*_OUT_OF_NAMES)
    return _SheetLayout(
        id_place, score, dimensions, raters, len(table.header), summary, comments, out_of
    )


def _refuse_twin(table: Sheet, place: int, path: str | Path) -> None:
    heading = table.header[place]
    if Sheet(table.header[place + 1 :], []).column(heading) is not None:
        raise GraderError(f"{path} has two columns called {heading!r}. Rename or remove one.")


def _stated_top(note: str) -> float | None:
    note = note.strip(" ()[]")
    if note == "%":
        return 100.0
    stated = _TOP_IN_NOTE.search(note)
    return parse_number(stated[1]) if stated else None


def _headings(table: Sheet) -> str:
    return f"Its columns are: {', '.join(each[:30] for each in table.header[:20] if each)}."


def _comment_place(table: Sheet, dimension: Dimension) -> int | None:
    return table.column(
        *(
            heading.format(name, word)
            for name in (dimension.id, dimension.name)
            for word in _COMMENT_NAMES
            for heading in _ON_DIMENSION
        )
    )


# What a row says


def _states_its_scale(row: SheetRow, layout: _SheetLayout) -> bool:
    totals = [layout.score] if layout.score and row.cells[layout.score.place] else []
    return (bool(totals or layout.raters) and layout.out_of is not None) or any(
        each.out_of or (cell := row.cells[each.place]).endswith("%") or _FRACTION.match(cell[:100])
        for each in totals or [*layout.raters, *layout.dimensions.values()]
    )


def _cells(rows: dict[str, SheetRow], place: int | None) -> dict[str, str]:
    return {} if place is None else {key: row.cells[place] for key, row in rows.items()}


def _sums_up(row: SheetRow, layout: _SheetLayout, known: dict[str, str]) -> bool:
    """A Total or Average row, labelled in the id column or, where that is empty, another."""
    label = row.cells[layout.id] or next(cell for cell in row.cells if cell)
    return _composed(label) not in known and bool(_SUMMING_UP.fullmatch(label))


def _read_row(row: SheetRow, layout: _SheetLayout, rubric: Rubric) -> tuple[Mark, list[float]]:
    """The row's mark, which may be empty, and each rater's."""
    if len(row.cells) > layout.width:
        raise _BadRow('it has more cells than there are headings. Write a decimal as 7.5 or "7,5".')
    score = _total(row, layout.score, layout) if layout.score else None
    dimensions = {
        key: value
        for key, column in layout.dimensions.items()
        if (value := _value(row, column)) is not None
    }
    raters = [value for each in layout.raters if (value := _total(row, each, layout)) is not None]
    missing = [each.id for each in rubric.for_machine.dimensions if each.id not in dimensions]
    is_begun = len(missing) < len(rubric.for_machine.dimensions)
    if score is None and missing and raters and not layout.score:
        score = sum(raters) / len(raters)
    # An exam's parts may be marked one at a time.
    if score is None and is_begun and missing and not rubric.parts:
        raise _BadRow(f"there is no mark for {', '.join(missing)}. Add that, or a total score.")
    comments = {key: text for key, at in layout.comments.items() if (text := _comment(row, at))}
    summary = None if layout.summary is None else _comment(row, layout.summary)
    return Mark(score=score, dimensions=dimensions, comments=comments, summary=summary), raters


def _comment(row: SheetRow, place: int) -> str | None:
    """A comment such as "absent" stands for no mark, and is not meant for the student."""
    text = printable(row.cells[place].replace("\r\n", "\n"))
    text = text[1:] if text.startswith("'") and looks_like_formula(text[1:]) else text
    return None if text.casefold() in _BLANKS else text


def _total(row: SheetRow, column: _ScoreColumn, layout: _SheetLayout) -> float | None:
    """Out of what its cell says, or else its heading, or else the row's `out_of`."""
    if layout.out_of is None or column.out_of or _is_blank(row.cells[column.place]):
        return _value(row, column)
    out_of = parse_number(row.cells[layout.out_of].removeprefix("/"))
    if out_of is None or out_of <= 0:
        raise _BadRow(
            "it does not say what the mark is out of. Fill that in, or remove the column."
        )
    return _value(row, replace(column, out_of=out_of))


def _is_blank(cell: str) -> bool:
    return cell.removeprefix("'").casefold() in _BLANKS


def _value(row: SheetRow, column: _ScoreColumn) -> float | None:
    cell = row.cells[column.place]
    if _is_blank(cell):
        return None
    if fraction := _FRACTION.fullmatch(cell[:100]):
        value, out_of = parse_number(fraction[1]), parse_number(fraction[2])
    elif cell.endswith("%"):
        value, out_of = parse_number(cell[:-1]), 100.0
    else:
        value, out_of = parse_number(cell), column.out_of or column.top
    scale = f"from {number(column.bottom)} to {number(column.top)}"
    if value is None or out_of is None or out_of <= 0:
        raise _BadRow(
            f"{column.heading} {cell[:40]!r} is not a number. Give one {scale}, or leave it blank."
        )
    if out_of != column.top:
        value = round(value * column.top / out_of, 2)
    if not column.bottom <= value <= column.top:
        low, high = (number(end * out_of / column.top) for end in (column.bottom, column.top))
        raise _BadRow(f"{column.heading} {cell} is out of range. Give a mark from {low} to {high}.")
    return value


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text).strip()


def _known_id(cell: str, known: dict[str, str], *, is_first: bool) -> str:
    typed = _composed(cell)
    for spelling in (typed, plain_id(typed), typed.removeprefix("'")):
        if spelling in known:
            return known[spelling]
    if not cell:
        raise _BadRow("there is a mark but no id. Add the essay's id.")
    # Searching a year group is slow, and only the first problem is shown in full.
    hint = _likely_id(cell[:200], known) if is_first else ""
    raise _BadRow(f"there is no essay {cell[:200]!r} in these results. {hint}")


def _likely_id(cell: str, ids: Collection[str]) -> str:
    for each in ids:
        if each.isdigit() and each.lstrip("0") == cell.lstrip("0"):
            return f"Did you mean {each!r}? Format the column as text to keep zeros."
    likely = closest(cell, ids)
    return f"Did you mean {likely!r}?" if likely else "Use the ids that `grader show` lists."


def _describe(problems: list[tuple[int, _BadRow]], path: str | Path) -> str:
    (row, problem), *others = problems
    message = f"{path}, row {row}: {problem}"
    if others:
        rows = ", ".join(str(each) for each, _ in others[:10]) + (" …" if others[10:] else "")
        message += f"\n{count(len(others), 'more row')} to put right: {rows}."
    return message
