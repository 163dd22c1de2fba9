"""The criteria in a table: a grid, or a row for each level with one criterion below another."""

import re
from dataclasses import dataclass, field, replace

from grader.domain.rubric import Level
from grader.files.outline import Table
from grader.rubric_import.drafts import (
    OVERALL,
    WEIGHT_KINDS,
    DraftRow,
    NotARubric,
    RubricDraft,
    Weight,
    as_sentences,
)
from grader.rubric_import.labels import (
    direction,
    heads_levels,
    is_level,
    is_total,
    likeness_to_levels,
    read_level,
    read_weight,
    role_of,
    split_name,
    split_points,
    split_weight,
)
from grader.rubric_import.layout import (
    NO_GRID,
    NOTHING,
    GridColumns,
    Rows,
    find_layout,
    is_points_row,
    read_columns,
    turned,
    without_empty_columns,
)
from grader.rubric_import.lines import Rung, Scale, levels_of, reads_as_scale, scale_in
from grader.text.display import clipped
from grader.text.numbers import Points, exact, parse_points

_KEY_TO_GRADES = re.compile(r"(grad(e|ing)|scoring) (scale|key|boundaries):?", re.I)


def read_table(table: Table, worth: float | None, draft: RubricDraft) -> Scale | list[DraftRow]:
    """`worth` is what the lines above it say that it is out of."""
    if re.fullmatch(r"(\w+[ _])?id", table.rows[0][0], re.I):  # essays or marks
        raise NotARubric(NO_GRID)
    cells = without_empty_columns(table.rows)
    rows = _read_stacked(cells, worth, draft) or _read_grid(cells, draft)
    if isinstance(rows, Scale):
        return rows
    if not any(re.search(r"[^\W\d]", row.name) for row in rows):
        raise NotARubric(NO_GRID)  # such as one that turns totals into grades
    is_holistic = [row.name for row in rows] == [OVERALL] and rows[0].has_scale
    return Scale(rows[0].levels) if is_holistic else rows


def _read_grid(rows: Rows, draft: RubricDraft) -> list[DraftRow]:
    """The criteria, among any sections that gather them."""
    layout = find_layout(rows, draft)
    columns = read_columns(layout, draft)
    criteria = _criteria(layout.body, columns, draft)
    corner = layout.header[columns.name]
    if len(criteria) == 1 and not criteria[0][columns.name] and not heads_levels(corner):
        criteria[0][columns.name] = corner  # a table for one criterion, which heads it
    found: list[DraftRow] = []
    category = ""
    for cells in criteria:
        if columns.category is not None and cells[columns.category] not in ("", category):
            category = cells[columns.category]
            found.append(_section(category))
        if _is_section(cells, criteria, columns):
            found.append(_section("\n".join(cells)))
            if not found[-1].weight:
                text = as_sentences("".join(cells))
                draft.left_out.append(text)
                why = "has no descriptors or weight, so it was left out"
                draft.note(f'The row "{clipped(text)}" {why}.')
        else:
            found.append(_row(cells, columns, draft, alone=len(criteria) == 1))
    found = _with_bare_rows_as_sections(_in_percent(found))
    shares = [row.weight for row in found if row.weight and row.weight.is_share]
    if shares == [found[0].weight] and not found[0].depth and shares[0].value != 100:
        raise NotARubric(f'"{found[0].name}" seems to head a section, and no other has a weight.')
    return found


def _in_percent(rows: list[DraftRow]) -> list[DraftRow]:
    """Beside 40%, both 60 and 0.6 are 60%; and so they are where they make a whole."""
    shares = [row.weight for row in rows if row.weight and row.weight.is_share]
    whole = round(sum(each.value for each in shares), 2) in (1, 100)
    if whole or any(each.kind == "percent" for each in shares):
        for row in rows:
            if row.weight and row.weight.kind == "share":
                value = row.weight.value
                row.weight = Weight(round(100 * value, 6) if value < 1 else value, "percent")
    return rows


def _section(cell: str) -> DraftRow:
    text, weight = split_weight(cell.strip())
    return DraftRow(split_name(text)[0], weight=weight)


def _is_section(cells: list[str], body: Rows, columns: GridColumns) -> bool:
    has_more = columns.levels or columns.weights
    if not has_more or sum(map(bool, cells)) != 1 or any(cells[columns.name + 1 :]):
        return False
    if any(sum(map(bool, row)) > 1 for row in body):
        return True
    # In a grid to tick every row is as bare, so a section is told by how it is written.
    heading = [_is_like_a_heading("".join(row)) for row in body]
    return _is_like_a_heading("".join(cells)) and heading[0] and 2 * sum(heading) <= len(body)


def _is_like_a_heading(text: str) -> bool:
    return (text.isupper() and len(text) > 4) or text.endswith(":")


def _with_bare_rows_as_sections(rows: list[DraftRow]) -> list[DraftRow]:
    """ "Content | 8" with no descriptors heads the rows below it, if the grid starts that way."""
    bare = [not (row.description or any(each.descriptor for each in row.levels)) for row in rows]
    percents = [row.weight.value for row in rows if row.weight and row.weight.is_share]
    if not bare[0] or all(bare) or (len(percents) == len(rows) and sum(percents) == 100):
        return [row if row.depth or not row.weight else replace(row, depth=1) for row in rows]
    return [
        DraftRow(row.name, weight=row.weight) if is_bare and not next_bare else row
        for row, is_bare, next_bare in zip(rows, bare, [*bare[1:], True], strict=True)
    ]


def _criteria(body: Rows, columns: GridColumns, draft: RubricDraft) -> Rows:
    joined = _with_parts_joined(body, columns, draft)
    criteria = []
    for row in joined:
        name = row[columns.name]
        if _KEY_TO_GRADES.fullmatch(name):
            draft.note(f'The row "{name}" is no criterion, so it was left out.')
            draft.left_out += row
        elif role_of(name) != "unused" or len(joined) == 1 or sum(map(bool, row)) > 2:
            criteria.append(row)
    if not criteria:
        raise NotARubric(NO_GRID)
    return criteria


def _row(cells: list[str], columns: GridColumns, draft: RubricDraft, *, alone: bool) -> DraftRow:
    text, weight = split_weight(cells[columns.name])
    name, description = split_name(text)
    if alone and (not name or role_of(name)):
        name = OVERALL
    if not name:
        raise NotARubric("A row has no criterion's name. Add one in the first column.")
    for lines in (cells[place].splitlines() for place, _ in columns.weights):
        if sum(bool(parse_points(line)) for line in lines if "%" not in line) > 1:
            raise NotARubric(f'"{name}" has several numbers for its points. Give it one.')
    stated = (read_weight(cells[place], role) for place, role in columns.weights)
    weight = next(filter(None, stated), weight)
    description = "\n".join([description, *(cells[p] for p in columns.descriptions)])
    is_one_cell = len(columns.levels) == 1
    rest, levels = scale_in(cells[min(columns.levels)], None, draft) if is_one_cell else ("", [])
    if levels:
        description += f"\n{rest}"
    elif columns.levels:
        levels = _reachable(_levels(name, cells, columns, draft), name, weight, draft)
    else:
        description, levels = scale_in(description, weight.value if weight else None, draft)
    return DraftRow(name, as_sentences(description), levels, weight, depth=1)


def _reachable(
    levels: list[Level], name: str, weight: Weight | None, draft: RubricDraft
) -> list[Level]:
    """A criterion that is worth less than the others leaves its highest columns empty."""
    described = [each for each in levels if not NOTHING.fullmatch(each.descriptor)]
    if len(described) < 2:
        return levels
    top = max(each.score for each in described)
    above = [each for each in levels if each.score > top]
    if weight and weight.kind == "points":
        is_lower = weight.value == top
    else:
        is_lower = len(above) > 1 or any(each.descriptor for each in above)
    if above and not (weight and is_lower):
        reach = "so it stops at" if is_lower else "but it was taken to run above"
        draft.note(f"{name} has no descriptor in its highest column, {reach} {exact(top)}.")
    return [each for each in levels if each.score <= top] if is_lower else levels


def _has_own_points(cells: list[str], columns: GridColumns) -> bool:
    """A row's own points come before the headings', but only if the whole row has them."""
    filled = [place for place in columns.levels if not NOTHING.fullmatch(cells[place])]
    own = [points.score for place in filled if (points := split_points(cells[place])[1])]
    headed = [points.score for place in filled if (points := columns.levels[place][1])]
    if not filled or len(own) < len(filled):
        return False
    if len(filled) == 1:
        return not all(points for _, points in columns.levels.values())
    # Numbers that rise as the headings fall count something else, such as errors.
    return len(headed) < len(own) or (own[0] - own[-1]) * (headed[0] - headed[-1]) >= 0


def _levels(
    criterion: str, cells: list[str], columns: GridColumns, draft: RubricDraft
) -> list[Level]:
    own_points = _has_own_points(cells, columns)
    levels = []
    for place, (name, points) in columns.levels.items():
        descriptor = cells[place]
        if own_points:
            descriptor, points = split_points(descriptor)
        if points:
            levels.append(Level(points.score, as_sentences(descriptor), name, points.low))
        elif not NOTHING.fullmatch(descriptor):
            raise NotARubric(
                f'"{clipped(as_sentences(descriptor), 40)}", in "{criterion}", has no points. '
                'Add them to the cell or to its heading, as in "(3)".'
            )
    headed = {points.score for _, points in columns.levels.values() if points}
    if headed and not headed >= {level.score for level in levels}:
        draft.note(f"{criterion}: the points are from its cells, not from the headings.")
    return levels


def _with_parts_joined(body: Rows, columns: GridColumns, draft: RubricDraft) -> Rows:
    """A criterion may take several rows: its text, its weight, its points."""
    joined: Rows = []
    for row in body:
        if not joined or not _carries_on(joined[-1], row, columns):
            joined.append(row)
            continue
        more = ["", *row[1:]] if is_points_row(row) else row
        if not row[columns.name] and any(row[place][:1].isupper() for place in columns.levels):
            name = clipped(as_sentences(joined[-1][columns.name]))
            draft.note(f'A row with no name was read as more of "{name}".')
        both = zip(joined[-1], more, strict=True)
        joined[-1] = ["\n".join(filter(None, dict.fromkeys(pair))) for pair in both]
    return joined


def _carries_on(above: list[str], row: list[str], columns: GridColumns) -> bool:
    """A row continues the one above if it has no name, or holds only points or a weight."""
    name = row[columns.name]
    if name == above[columns.name]:
        described = (p for p in (*columns.levels, *columns.descriptions) if row[p] and above[p])
        return not any(not (parse_points(row[p]) or parse_points(above[p])) for p in described)
    if not name:
        return columns.category is None or not row[columns.category]
    describes = name.endswith((".", "?")) and not (columns.levels or any(row[columns.name + 1 :]))
    rest, weight = split_weight(name)
    only_weighs = bool(weight) and not rest.strip()
    return is_points_row(row) or only_weighs or (describes and sum(map(bool, above)) > 1)


@dataclass
class _Stack:
    """A criterion that has a row of the table for each of its levels."""

    cells: list[str]  # of its first row
    heading: str
    rungs: list[Rung] = field(default_factory=list)


@dataclass(frozen=True)
class _StackedColumns:
    header: list[str]
    labels: list[int]
    descriptors: list[int]
    name: int | None
    others: list[int]  # what is said once for a criterion: its weight, its description


def _read_stacked(
    rows: Rows, worth: float | None, draft: RubricDraft
) -> Scale | list[DraftRow] | None:
    adds_up = any(map(is_total, rows))
    rows = [row for row in rows if not is_total(row)]
    columns = _stacked_columns(rows)
    if columns is None:
        return None
    criteria = _stacked_criteria([row for row in rows if row != columns.header], columns)
    scaled = [each for each in criteria if len(each.rungs) > 1]
    are_most = 2 * len(scaled) > sum(bool(each.rungs) for each in criteria)
    in_order = all(_is_ordered(each.rungs) for each in scaled)
    if not (are_most and in_order and _are_scales(scaled, columns, worth)):
        return None
    if len(criteria) == 1 and not criteria[0].heading:
        rungs, corner = criteria[0].rungs, columns.header[0]
        counts_up = [each.points for each in rungs] == [Points(n + 1) for n in range(len(rungs))]
        numbered = counts_up and corner and not heads_levels(corner) and not rungs[0].name
        are_levels = reads_as_scale(rungs, worth) or any(is_level(each.name) for each in rungs)
        return None if numbered or (adds_up and not are_levels) else Scale(levels_of(rungs, draft))
    if not all(each.heading for each in criteria):
        return None
    return [_stacked_row(each, columns, draft) for each in criteria]


def _is_label(cell: str) -> bool:
    return len(cell) < 50 and (is_level(cell) or bool(read_level(cell)[1]))


def _stacked_columns(rows: Rows) -> _StackedColumns | None:
    full = [row for row in rows if sum(map(bool, row)) > 1]
    if len(full) < 2 or likeness_to_levels(full[0][1:]) > 0.5:
        return None
    headed = not any(is_level(cell) for cell in full[0] if cell)
    header = full[0] if headed else [""] * len(full[0])
    body = turned([row for row in full if row != header and not heads_levels(row[0])])
    filled = {place: [cell for cell in column if cell] for place, column in enumerate(body)}
    roles = ["level" if heads_levels(cell) else role_of(cell) for cell in header]
    places = [place for place in filled if filled[place] and roles[place] != "unused"]
    most = [p for p in places if len(filled[p]) > 0.6 * len(body[p])]
    labels = [
        place
        for place in most
        if roles[place] in ("level", "points", None)
        and len(set(filled[place])) > 1
        and sum(map(_is_label, filled[place])) >= 0.7 * len(filled[place])
    ]
    texts = [place for place in places if place not in labels]
    varied = [p for p in texts if p in most and len(set(filled[p])) > len(filled[p]) / 2]
    if not labels or not varied:
        return None
    wordiest = max(varied, key=lambda place: sum(map(len, filled[place])))
    name = next((p for p in texts if p < min(wordiest, *labels) or roles[p] == "name"), None)
    name = None if name == wordiest or (name in varied and name > min(labels)) else name
    titles = [p for p in varied if p not in (name, wordiest) and roles[p] == "level"]
    descriptors = [p for p in varied if p != name and p not in titles]
    if name is None and sum(not role_of(header[p]) for p in descriptors) > 1:
        return None  # a grid, with its criteria across the top
    others = [place for place in texts if place != name and place not in varied]
    return _StackedColumns(header, labels + titles, descriptors, name, others)


def _stacked_criteria(rows: Rows, columns: _StackedColumns) -> list[_Stack]:
    criteria = [_Stack([], "")]
    for row in rows:
        rung = _rung(row, columns)
        is_rung = bool(rung.name or rung.points)
        name = "" if columns.name is None else row[columns.name]
        last = criteria[-1]
        if row[0] and not any(row[1:]) and not is_level(row[0]):
            criteria.append(_Stack([], row[0]))
        elif heads_levels(row[0]):
            continue  # a header, which is repeated in other words
        elif columns.name is None and not _is_label(row[0]) and split_weight("\n".join(row))[1]:
            criteria.append(_Stack([], "\n".join(row)))
        elif name and name != last.heading:
            criteria.append(_Stack(row, name, [rung] if is_rung else []))
        elif is_rung:
            last.rungs.append(rung)
        elif last.rungs:  # the rest of a row that a page's end cut
            above = last.rungs.pop()
            last.rungs.append(replace(above, descriptor=f"{above.descriptor} {rung.descriptor}"))
    return [each for each in criteria if each.rungs or each.heading]


def _rung(row: list[str], columns: _StackedColumns) -> Rung:
    read = {place: read_level(row[place]) for place in columns.labels}
    stated = {place: points for place, (_, points) in read.items() if points}
    # Beside "Level 4", the column of marks is the one that counts.
    marks = (stated[place] for place in stated if role_of(columns.header[place]) == "points")
    widest = max(stated.values(), key=lambda e: (e.low is not None, e.score), default=None)
    descriptor = "\n".join(row[place] for place in columns.descriptors)
    return Rung(" ".join(e for e, _ in read.values() if e), next(marks, widest), descriptor)


def _is_ordered(rungs: list[Rung]) -> bool:
    if all(each.points for each in rungs):
        return bool(direction([each.points.score for each in rungs if each.points]))
    return len({each.name for each in rungs}) == len(rungs)


def _are_scales(criteria: list[_Stack], columns: _StackedColumns, worth: float | None) -> bool:
    """Whether their rows are levels, and not parts that each have points of their own."""
    if any(sum(is_level(rung.name) for rung in each.rungs) > 1 for each in criteria):
        return True
    if len(criteria) > 1 and len({tuple(r.points for r in each.rungs) for each in criteria}) == 1:
        return True
    for each in criteria:
        weight = split_weight(each.heading)[1]
        if reads_as_scale(each.rungs, weight.value if weight else worth):
            return True
    headings = [columns.header[place] for place in columns.labels]
    if any(role_of(heading) == "points" for heading in headings):
        return sum(map(heads_levels, headings)) > 1
    return any(map(heads_levels, headings)) and "name" not in map(role_of, columns.header[:1])


def _stacked_row(criterion: _Stack, columns: _StackedColumns, draft: RubricDraft) -> DraftRow:
    text, weight = split_weight(criterion.heading)
    name, description = split_name(text)
    for place in columns.others if criterion.cells else ():
        cell, role = criterion.cells[place], role_of(columns.header[place])
        if role in WEIGHT_KINDS:
            weight = read_weight(cell, role) or weight
        else:
            description += f"\n{cell}"
    rungs = criterion.rungs
    levels = levels_of(rungs, draft) if len(rungs) > 1 or (rungs and rungs[0].points) else []
    return DraftRow(name, as_sentences(description), levels, weight, depth=bool(levels))
