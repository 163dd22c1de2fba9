"""How a grid lies: turning it so that each row is a criterion, and what each column holds."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import zip_longest

from grader.rubric_import.drafts import (
    WEIGHT_KINDS,
    NotARubric,
    RubricDraft,
    WeightKind,
    as_sentences,
)
from grader.rubric_import.labels import (
    Role,
    direction,
    heads_levels,
    is_level,
    is_to_fill_in,
    is_total,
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
from grader.rubric_import.lines import number_levels
from grader.text.display import clipped
from grader.text.numbers import NUMBER, Points, parse_number, parse_points

Rows = list[list[str]]

_TO_CIRCLE = re.compile(r"\d\d?(\.\d+)?(\s+\d\d?(\.\d+)?){2,}")
_NUMBER_HEADINGS = ("#", "no", "no.", "number", "index", "s/n")
NO_GRID = (
    "No rubric grid was found in it, nor a list of criteria with their points, nor a scale of "
    "scores. Put the criteria down the first column of a table, and the levels across the top."
)

NOTHING = re.compile(r"[\W_]*|n/?a|not applicable|x", re.I)
_NO_LEVEL = re.compile(r"\b(criteri|categor|descript|question|skill|focus|outcome|objective)", re.I)


@dataclass(frozen=True)
class HeadedGrid:
    header: list[str]  # a heading that takes several rows has a line for each
    body: Rows

    def cells(self, place: int) -> list[str]:
        """Those of a column that are filled in."""
        return [row[place] for row in self.body if row[place]]


def find_layout(rows: Rows, draft: RubricDraft) -> HeadedGrid:
    rows = _with_circled_apart(_without_numbering(rows))
    rows = _with_pairs_joined(_without_group_headings(rows, draft))
    rows = _with_points_on_top(_with_names_first(rows))
    if _has_levels_down_the_side(rows):
        rows = [row for row in rows if not is_total(row)]
        # A row with no level at its side is the rest of the level above, as after a page's end.
        rows = with_rows_joined(
            rows, lambda above, row: not row[0] and is_level(above[-1][0]), "\n"
        )
        rows = _with_points_on_top(turned(rows))
    named_across = len(rows) > 2 and not any(rows[1][1:])
    if is_level(rows[0][0]) and (len(rows) == 2 or not (is_level(rows[-1][0]) or named_across)):
        rows = [["", *row] for row in rows]  # a holistic scale has no column of criteria
    depth = _header_depth(rows)
    draft.left_out += [row[0] for row in rows[1:depth] if not split_weight(row[0])[1]]
    header = [
        "\n".join(dict.fromkeys(cell for cell in column[:depth] if not spans_levels(cell))).strip()
        for column in turned(rows)
    ]
    return HeadedGrid(
        header, [e for e in rows[depth:] if e not in rows[:depth] and not is_total(e)]
    )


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
    name, *described = rows[1] if rows[1:] else [""]
    named = rows[0][0] and name and any(described) and not heads_levels(name)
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


def without_dates(rows: Rows, draft: RubricDraft) -> Rows:
    """One date is a date; several among the cells were once ranges of points."""
    grid = [row for row in rows if not any(map(is_to_fill_in, row))]
    dates = [
        cell for row in grid if sum(map(bool, row)) > 1 for cell in row if undated(cell) != cell
    ]
    if dates:
        ranges = clipped(", ".join(dict.fromkeys(map(undated, dates))))
        draft.note(f"The spreadsheet had turned points into dates. They were read as {ranges}.")
    return [[undated(cell) if cell in dates else cell for cell in row] for row in rows]


def _without_group_headings(rows: Rows, draft: RubricDraft) -> Rows:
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
    filled = [[cell for cell in column[1:] if cell] for column in columns]
    # A letter for each column: n for numbers, t for text.
    kinds = "".join("-" if not e else "n" if all(map(parse_points, e)) else "t" for e in filled)
    found = re.compile("(tn){2,}(?!t$)|(nt){2,}").search(kinds, 1)
    if kinds[:2] == "tn" and (shifted := re.compile("(tn){2,}$").match(kinds, 2)):
        found = shifted  # the first number is the criterion's weight
    if not found:
        return rows
    pairs = []
    for place in range(found.start(), found.end(), 2):
        headings, *cells = (row[place : place + 2] for row in rows)
        name = next((cell for cell in headings if rank(cell) is not None), "")
        pairs.append([name, *("\n".join(filter(None, each)) for each in cells)])
    columns[found.start() : found.end()] = pairs
    columns[0][0] = "Criteria"
    return turned(columns)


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


def _without_numbering(rows: Rows) -> Rows:
    numbers = [row[0].rstrip(".") for row in rows[1:] if row[0]]
    if len(rows[0]) < 3 or numbers != [str(place + 1) for place in range(len(numbers))]:
        return rows
    is_numbering = role_of(rows[0][1]) == "name" or rows[0][0].lower() in _NUMBER_HEADINGS
    return [row[1:] for row in rows] if is_numbering else rows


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


def _with_points_on_top(rows: Rows) -> Rows:
    """One row of points at the foot of the grid belongs to its header."""
    points = [row for row in rows[1:] if is_points_row(row)]
    if len(points) != 1:
        return rows
    return [rows[0], *points, *(row for row in rows[1:] if row not in points)]


def _header_depth(rows: Rows) -> int:
    if not starts_with_header(rows):
        return 0
    is_whole = all(all(read_level(cell)) for cell in rows[0][1:] if cell and not role_of(cell))
    if (
        rows[2:]
        and is_whole
        and likeness_to_levels(rows[0]) > 0.5
        and not likeness_to_levels(rows[1])
    ):
        return 1  # the levels have their names and points already
    depth = 1
    while depth < min(len(rows) - 1, 3) and (
        _continues_header(rows[depth]) or _names_the_levels(rows[depth], rows[:depth], rows[-1])
    ):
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


def without_empty_columns(rows: Rows) -> Rows:
    return turned([column for column in turned(rows) if any(column)])


def with_rows_joined(rows: Rows, carries_on: Callable[[Rows, list[str]], bool], gap: str) -> Rows:
    """Each row that `carries_on` from those so far is added to the last, cell by cell."""
    joined = rows[:1]
    for row in rows[1:]:
        if carries_on(joined, row):
            joined[-1] = [gap.join(pair).strip() for pair in zip(joined[-1], row, strict=True)]
        else:
            joined.append(row)
    return joined


@dataclass(frozen=True)
class GridColumns:
    name: int
    descriptions: list[int]
    weights: list[tuple[int, WeightKind]]  # the first that a row fills in counts
    levels: dict[int, tuple[str, Points | None]]
    category: int | None  # a column that gathers several criteria under one name


def read_columns(layout: HeadedGrid, draft: RubricDraft) -> GridColumns:
    header = layout.header
    roles = [_role(layout, place) for place in range(len(header))]
    filled = [bool(layout.cells(place)) for place in range(len(header))]
    # Where a category stands over several criteria, the criteria are the second column.
    named = [place for place, role in enumerate(roles) if role == "name" and filled[place]]
    name = _name_column(layout, named, filled)
    others = [place for place in range(len(header)) if place != name]
    descriptions = [p for p in others if roles[p] == "description"]
    descriptions += [p for p in others if roles[p] == "name" and p > name]
    weights = [(p, kind) for kind in WEIGHT_KINDS for p in others if roles[p] == kind and filled[p]]
    candidates = [p for p in others if roles[p] is None and (header[p] or filled[p])]
    levels = _level_columns(layout, [p for p in candidates if p > name or filled[p]], draft)
    scores = [p for p in others if roles[p] == "unused" and header[p] not in ("#", "No")]
    top = max((points.score for _, points in levels.values() if points), default=0)
    for place in () if weights else (p for p in scores if _are_points(layout, p)):
        # A column of scores may hold one student's. It cannot, if no level would give so many.
        if not levels or 0 < top < max(parse_number(cell) or 0 for cell in layout.cells(place)):
            weights.append((place, "points"))
    # A single-point rubric has one descriptor, and room to write on either side.
    single_point = any(rank(header[p]) for p in candidates) or (descriptions and sum(filled) < 4)
    in_names = len(layout.body) > 1 and all(split_weight(row[name])[1] for row in layout.body)
    single_point = single_point or filled == [False, True, False]
    if not (levels or named or weights or in_names or single_point):
        raise NotARubric(NO_GRID)
    descriptions += [place for place in candidates if filled[place] and place not in levels]
    category = next((place for place in named if place < name), None)
    return GridColumns(name, sorted(descriptions), weights, levels, category)


def _name_column(layout: HeadedGrid, named: list[int], filled: list[bool]) -> int:
    """Of several that are headed as names, the one that tells most rows apart."""
    if sum(filled) > 1 and not (filled[0] or named) and not rank(layout.header[0]):
        return 0  # a holistic scale, whose one row has no name
    worded = (p for p in range(len(filled)) if filled[p] and not _are_points(layout, p))
    return max(named, key=lambda place: len(set(layout.cells(place))), default=next(worded, 0))


def _are_points(layout: HeadedGrid, place: int) -> bool:
    cells = layout.cells(place)
    stated = (cell for cell in cells if parse_points(cell) or not split_weight(cell)[0].strip())
    return 2 * len(cells) > len(layout.body) and len(list(stated)) == len(cells)


def _role(layout: HeadedGrid, place: int) -> Role | None:
    """A Score column is for the marker to fill in, but "__/20" in it gives the full marks."""
    cells = layout.cells(place)
    if cells and all(re.fullmatch(rf"[_ ]*/ *{NUMBER}", cell) for cell in cells):
        return "points"
    if cells and all(re.fullmatch(rf"[x×] ?{NUMBER}", cell) for cell in cells):
        return "times"
    heading = layout.header[place]
    if heads_levels(heading) and read_level(heading)[1] and not all(map(parse_points, cells)):
        return None  # "Score (4)" over descriptors is a level
    if heading.lower() in ("n/a", "not applicable") and sum(" " in cell for cell in cells) > 1:
        return None
    role = role_of(heading)
    shares = [parse_number(cell.strip("%")) or 0 for cell in cells if "%" in cell]
    if role == "unused" and len(shares) > 1 and abs(sum(shares) - 100) <= 1:
        return "percent"
    if role is None and not is_level(heading) and _are_points(layout, place):
        alone = sum(_are_points(layout, each) for each in range(len(layout.header))) == 1
        return "points" if alone else None
    if role in WEIGHT_KINDS and cells and not any(re.search(r"\d", cell) for cell in cells):
        return role if len(" ".join(cells).split()) <= len(cells) else "description"
    return role


def _level_columns(
    layout: HeadedGrid, places: list[int], draft: RubricDraft
) -> dict[int, tuple[str, Points | None]]:
    levels = {place: read_level(layout.header[place]) for place in places}
    cells = {place: layout.cells(place) for place in places}
    pointed = {p: sum(bool(split_points(cell)[1]) for cell in cells[p]) for p in places}
    scored = [p for p in places if levels[p][1] or 2 * pointed[p] >= max(len(cells[p]), 1)]
    if 2 * len(scored) > len(places):
        for place in places:
            if place not in scored and cells[place]:
                what = as_sentences(layout.header[place] or cells[place][0])
                if rank(layout.header[place]) is not None:
                    raise NotARubric(f'The level "{what}" has no points. Add them, as in "(3)".')
                draft.note(f'The column "{clipped(what)}" has no points, so it is no level.')
        return {place: levels[place] for place in scored}
    names = [layout.header[place] for place in places]
    if any(rank(name) is None and _NO_LEVEL.search(name) for name in names):
        others = [place for place in places if not _NO_LEVEL.search(layout.header[place])]
        return _level_columns(layout, others, draft)
    described = sum(any(not NOTHING.fullmatch(cell) for cell in each) for each in cells.values())
    to_tick = not described and len(names) > 2 and all(map(is_level, names))
    if described < 2 and not to_tick:
        return {}
    try:
        scores = number_levels(names, list(cells.values()), draft)
    except NotARubric:
        if any(names):
            raise
        raise NotARubric(NO_GRID) from None
    return {
        place: (as_sentences(name), Points(score))
        for place, name, score in zip(places, names, scores, strict=True)
    }
