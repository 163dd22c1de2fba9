"""Which column of a marks sheet holds what."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from grader.domain.rubric import Dimension, Rubric
from grader.errors import GraderError
from grader.files.sheets import Sheet
from grader.text.numbers import parse_number

ID_NAMES = ("id", "essay id", "student id", "essay", "student", "name", "file")
_MY_NAMES = ("my mark", "my score")  # beside one of these, `score` is somebody else's
SCORE_NAMES = (*_MY_NAMES, "score", "mark", "total", "total score", "marks", "points", "grade")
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


@dataclass(frozen=True)
class Column:
    place: int
    heading: str
    bottom: float
    top: float
    out_of: float | None  # what the heading says that its marks are out of


@dataclass(frozen=True)
class Layout:
    id: int
    score: Column | None
    dimensions: dict[str, Column]
    raters: list[Column]  # two, or none
    width: int
    summary: int | None
    comments: dict[str, int]  # by dimension
    out_of: int | None  # what each row's total is out of


def find_layout(table: Sheet, rubric: Rubric, path: str | Path) -> Layout:
    bare = Sheet([_HEADING_NOTE.sub("", each) for each in table.header], [])

    def column(names: Iterable[str], bottom: float, top: float) -> Column | None:
        for headings in (table, bare):
            if (place := headings.column(*names)) is not None:
                _refuse_twin(headings, place, path)
                note = table.header[place].removeprefix(headings.header[place])
                return Column(place, table.header[place], bottom, top, _stated_top(note))
        return None

    id_place = table.column(*ID_NAMES)
    if id_place is None:
        raise GraderError(f"{path} has no `id` column. {_headings(table)}")
    score = column(SCORE_NAMES, 0, rubric.out_of)
    dimensions = {
        each.id: found
        for each in rubric.dimensions
        if (found := column((each.id, each.name), each.bottom, each.top))
        and found.place not in (id_place, score and score.place)
    }
    both = (
        column([name.format(n=n, nth=nth) for name in _RATER_NAMES], 0, rubric.out_of)
        for n, nth in ((1, "first"), (2, "second"))
    )
    first, second = both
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
    return Layout(id_place, score, dimensions, raters, len(table.header), summary, comments, out_of)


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


def group_column(table: Sheet, group: str, path: str | Path) -> int:
    place = table.column(group)
    if place is None:
        raise GraderError(f"{path} has no column {group!r} to group by. {_headings(table)}")
    return place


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
