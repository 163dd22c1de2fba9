"""Finding the grid on a page or a sheet, and turning it so that each row is a criterion."""

import re
from dataclasses import dataclass
from itertools import zip_longest

from grader.rubric_import.drafts import Draft
from grader.rubric_import.labels import (
    direction,
    heads_levels,
    is_level,
    is_to_fill_in,
    likeness_to_levels,
    names_level,
    rank,
    read_level,
    role_of,
    spans_levels,
    split_points,
    split_weight,
    undated,
)
from grader.rubric_import.totals import is_total
from grader.text.display import clipped
from grader.text.numbers import parse_number, parse_points

Rows = list[list[str]]

_TO_CIRCLE = re.compile(r"\d\d?(\.\d+)?(\s+\d\d?(\.\d+)?){2,}")
_NUMBERING = ("#", "no", "no.", "number", "index", "s/n")
NO_GRID = (
    "No rubric grid was found in it, nor a list of criteria with their points, nor a scale of "
    "scores. Put the criteria down the first column of a table, and the levels across the top."
)


@dataclass(frozen=True)
class Layout:
    header: list[str]  # a heading that takes several rows has a line for each
    body: Rows


def find_layout(rows: Rows, draft: Draft) -> Layout:
    rows = _without_numbering([column for column in turned(rows) if any(column)])
    rows = _with_circled_apart(rows)
    rows = _with_pairs_joined(_without_group_headings(rows, draft))
    rows = _with_points_on_top(_with_names_first(rows))
    if _has_levels_down_the_side(rows):
        rows = turned(_with_unlabelled_joined([row for row in rows if not is_total(row)]))
        rows = _with_points_on_top(rows)
    named_across = len(rows) > 2 and not any(rows[1][1:])
    if is_level(rows[0][0]) and (len(rows) == 2 or not (is_level(rows[-1][0]) or named_across)):
        rows = [["", *row] for row in rows]  # a holistic scale has no column of criteria
    depth = _header_depth(rows)
    draft.left_out += [row[0] for row in rows[1:depth] if not split_weight(row[0])[1]]
    header = [
        "\n".join(dict.fromkeys(cell for cell in column[:depth] if not spans_levels(cell))).strip()
        for column in turned(rows)
    ]
    return Layout(header, [row for row in rows[depth:] if row not in rows[:depth]])


def is_points_row(row: list[str]) -> bool:
    first, *cells = [cell for cell in row if cell] or [""]
    return heads_levels(first) and bool(cells) and all(map(parse_points, cells))


def starts_with_header(rows: Rows) -> bool:
    corner, *headings = rows[0]
    short = all(len(read_level(cell)[0].split()) <= 4 and cell[-1:] != "." for cell in headings)
    if role_of(corner) == "name" or heads_levels(corner) or (short and not corner):
        return True
    if corner and rows[2:] and not any(row[0] for row in rows[1:]):
        return True  # it heads a column that the marker fills in
    labelled = any(map(role_of, headings)) or likeness_to_levels(headings) > 0
    return (likeness_to_levels(headings) > 0.5 or (short and labelled)) and not _is_criterion(rows)


def _is_criterion(rows: Rows) -> bool:
    """With no header, "Thesis | Clear (4) | Vague (2)" is followed by a row just like it."""
    cells = [cell for row in rows[:2] for cell in row[1:] if cell]
    named = (
        len(rows) > 1
        and any(rows[1][1:])
        and rows[0][0]
        and rows[1][0]
        and not heads_levels(rows[1][0])
    )
    pointed = all(split_points(cell)[1] and split_points(cell)[0].strip() for cell in cells)
    first, *rest = (
        [bool(parse_points(cell.lstrip("_/ "))) for cell in row[1:]]
        for row in rows
        if row is rows[0] or any(row[1:])
    )
    numbered = any(first) and rest[:1] == [first] and (named or sum(first) == 1)
    return bool(numbered or (pointed and named))


def _with_circled_apart(rows: Rows) -> Rows:
    """A cell of numbers to circle, "4 3 2 1", is a column for each."""
    columns: Rows = []
    for column in turned(rows):
        runs = [cell.split() if _TO_CIRCLE.fullmatch(cell) else [] for cell in column]
        circled = 2 * sum(map(bool, runs)) > sum(map(bool, column))
        columns += turned(runs) if circled else [column]
    return turned(columns)


def turned(rows: Rows) -> Rows:
    return [list(column) for column in zip_longest(*rows, fillvalue="")]


def without_dates(rows: Rows, draft: Draft) -> Rows:
    """One date is a date; several among the cells were once ranges of points."""
    grid = [row for row in rows if not any(map(is_to_fill_in, row))]
    dates = [
        cell for row in grid if sum(map(bool, row)) > 1 for cell in row if undated(cell) != cell
    ]
    if dates:
        ranges = clipped(", ".join(dict.fromkeys(map(undated, dates))))
        draft.note(f"The spreadsheet had turned points into dates. They were read as {ranges}.")
    return [[undated(cell) if cell in dates else cell for cell in row] for row in rows]


def _without_group_headings(rows: Rows, draft: Draft) -> Rows:
    """Such as CONTENT, over Ideas and Evidence."""
    if len(rows) < 3:
        return rows
    top, second = ([cell for cell in row if cell] for row in rows[:2])
    short = all(len(cell.split()) <= 6 and cell[-1] != "." for cell in second)
    spans = "" in rows[0][rows[0].index(top[0]) :] if top else False
    if not (spans and short) or len(top) >= len(second) or likeness_to_levels(top) > 0:
        return rows
    down = likeness_to_levels([row[0] for row in rows[2:]])
    if down <= 0.5 and likeness_to_levels(second) <= 0.5 and not all(map(role_of, second)):
        return rows
    draft.left_out += [cell for cell in top if not split_weight(cell)[1]]
    # A heading that is merged down over both rows stands in the first.
    header = [below or above for above, below in zip(rows[0], rows[1], strict=True)]
    return [[cell if not spans_levels(cell) else "" for cell in header], *rows[2:]]


def _with_pairs_joined(rows: Rows) -> Rows:
    """Each level may have two columns: one for its descriptor, and one for its points."""
    columns = turned(rows)
    kinds = "".join(_kind([cell for cell in column[1:] if cell]) for column in columns)
    found = re.compile("(tn){2,}(?!t$)|(nt){2,}").search(kinds, 1)
    if kinds[:2] == "tn" and (shifted := re.compile("(tn){2,}$").match(kinds, 2)):
        found = shifted  # the first number is the criterion's weight
    if not found:
        return rows
    pairs = []
    for place in range(found.start(), found.end(), 2):
        both = zip(*columns[place : place + 2], strict=True)
        names = [cell for cell in rows[0][place : place + 2] if rank(cell) is not None]
        pairs.append([*(names[:1] or [""]), *("\n".join(filter(None, each)) for each in both)])
        del pairs[-1][1]
    columns[found.start() : found.end()] = pairs
    columns[0][0] = "Criteria"
    return turned(columns)


def _kind(cells: list[str]) -> str:
    if not cells:
        return "-"
    return "n" if all(parse_points(cell) for cell in cells) else "t"


def _with_names_first(rows: Rows) -> Rows:
    shares = [parse_number(row[0][:-1]) or 0 for row in rows if row[0].endswith("%")]
    if len(shares) == len(rows) > 1 and sum(shares) == 100:
        return [[*row[1:], row[0]] for row in rows]
    *heads, last = rows[0]
    spare = not last or (role_of(last) == "unused" and not is_level(rows[-1][0]))
    if heads[1:] and spare and all(map(is_level, heads)) and all(row[-1] for row in rows[1:]):
        return [["", *heads], *rows[1:]]  # its empty corner was lost in copying
    place = next((place for place, cell in enumerate(rows[0]) if role_of(cell) == "name"), 0)
    if not is_level(rows[0][0]) or is_level(rows[-1][0]):
        return rows
    return [[row[place], *row[:place], *row[place + 1 :]] for row in rows]


def _without_numbering(columns: Rows) -> Rows:
    if len(columns) > 2:
        corner, *cells = columns[0]
        numbers = [cell.rstrip(".") for cell in cells if cell]
        counted = numbers == [str(place + 1) for place in range(len(numbers))]
        if counted and (role_of(columns[1][0]) == "name" or corner.lower() in _NUMBERING):
            columns = columns[1:]
    return turned(columns)


def _has_levels_down_the_side(rows: Rows) -> bool:
    across = likeness_to_levels(rows[0][1:])
    labels = [row[0] for row in rows[1:] if not is_total(row)]
    down = likeness_to_levels(labels)
    stated = [points for label in labels if (points := read_level(label)[1])]
    if len(stated) == len(labels) and not direction([each.score for each in stated]):
        return False  # each row's own points
    if heads_levels(rows[0][0]) and across < 0.5:
        return len(rows[0]) > 2 and "name" not in map(role_of, rows[0])
    # Weights can rise or fall in order too, but only a scale goes down to 1 or 0.
    is_scale = any((each.score if each.low is None else each.low) <= 1 for each in stated)
    has_points = "points" in map(role_of, rows[0][1:]) and down <= 0.5
    if has_points or (len(rows[0]) == 2 and len(stated) == len(labels) and not is_scale):
        return False
    return down > across and (down > 0.5 or (is_scale and role_of(rows[0][0]) != "name"))


def _with_unlabelled_joined(rows: Rows) -> Rows:
    """A row with no level at its side is the rest of the level above, as after a page's end."""
    joined = rows[:1]
    for row in rows[1:]:
        if row[0] or not is_level(joined[-1][0]):
            joined.append(row)
        else:
            joined[-1] = ["\n".join(pair).strip() for pair in zip(joined[-1], row, strict=True)]
    return joined


def _with_points_on_top(rows: Rows) -> Rows:
    """One row of points at the foot of the grid belongs to its header."""
    points = [row for row in rows[1:] if is_points_row(row)]
    if len(points) != 1:
        return rows
    return [rows[0], *points, *(row for row in rows[1:] if row not in points)]


def _header_depth(rows: Rows) -> int:
    if not starts_with_header(rows):
        return 0
    depth = 1
    while depth < min(len(rows) - 1, 3) and (
        _continues_header(rows[depth]) or _names_the_levels(rows[depth], rows[:depth], rows[-1])
    ):
        whole = all(all(read_level(cell)) for cell in rows[0][1:] if cell and not role_of(cell))
        if (
            depth == 1
            and whole
            and likeness_to_levels(rows[0]) > 0.5
            and not likeness_to_levels(rows[1])
        ):
            break  # the levels have their names and points already
        depth += 1
    return depth


def _names_the_levels(row: list[str], header: Rows, last: list[str]) -> bool:
    """Below points with no names, whatever its first cell says."""
    unnamed = all(parse_points(cell) for each in header for cell in each[1:] if cell)
    return unnamed and all(map(names_level, row[1:])) and not any(map(names_level, last[1:]))


def _continues_header(row: list[str]) -> bool:
    first, *cells = row
    short = all(len(cell.split()) <= 4 for cell in cells) and any(cells)
    if role_of(first) == "name" or first.lower() in ("range", "scale"):  # may be criteria too
        return short and likeness_to_levels(cells) > 0
    return short and (not first or heads_levels(first))
