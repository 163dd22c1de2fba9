"""A teacher's own grid of criteria and levels, from a sheet or a Word table."""

import re
from dataclasses import replace

from grader.domain.rubric import Level
from grader.rubric_import.columns import NOTHING, Columns, read_columns
from grader.rubric_import.drafts import OVERALL, Draft, NotARubric, Row, Weight, as_sentences
from grader.rubric_import.labels import (
    heads_levels,
    is_only_a_weight,
    read_weight,
    role_of,
    split_name,
    split_points,
    split_weight,
)
from grader.rubric_import.layout import NO_GRID, Rows, find_layout, is_points_row
from grader.rubric_import.scales import scale_in
from grader.rubric_import.totals import is_total
from grader.text.display import clipped
from grader.text.numbers import exact, parse_points

_KEY_TO_GRADES = re.compile(r"(grad(e|ing)|scoring) (scale|key|boundaries):?", re.I)


def read_grid(rows: Rows, draft: Draft) -> list[Row]:
    """The criteria, among any sections that gather them."""
    layout = find_layout(rows, draft)
    layout.body[:] = [row for row in layout.body if not is_total(row)]
    columns = read_columns(layout, draft)
    criteria = _criteria(layout.body, columns, draft)
    corner = layout.header[columns.name]
    if len(criteria) == 1 and not criteria[0][columns.name] and not heads_levels(corner):
        criteria[0][columns.name] = corner  # a table for one criterion, which heads it
    found: list[Row] = []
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
                draft.note(
                    f'The row "{clipped(text)}" has no descriptors or weight, so it was left out.'
                )
        else:
            found.append(_row(cells, columns, draft, alone=len(criteria) == 1))
    found = _with_bare_rows_as_sections(_in_percent(found))
    shares = [row.weight for row in found if row.weight and row.weight.is_share]
    if shares == [found[0].weight] and not found[0].depth and shares[0].value != 100:
        raise NotARubric(f'"{found[0].name}" seems to head a section, and no other has a weight.')
    return found


def _in_percent(rows: list[Row]) -> list[Row]:
    """Beside 40%, both 60 and 0.6 are 60%; and so they are where they make a whole."""
    shares = [row.weight for row in rows if row.weight and row.weight.is_share]
    whole = round(sum(each.value for each in shares), 2) in (1, 100)
    if whole or any(each.kind == "percent" for each in shares):
        for row in rows:
            if row.weight and row.weight.kind == "share":
                value = row.weight.value
                row.weight = Weight(round(100 * value, 6) if value < 1 else value, "percent")
    return rows


def _section(cell: str) -> Row:
    text, weight = split_weight(cell.strip())
    return Row(split_name(text)[0], weight=weight)


def _is_section(cells: list[str], body: Rows, columns: Columns) -> bool:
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


def _with_bare_rows_as_sections(rows: list[Row]) -> list[Row]:
    """ "Content | 8" with no descriptors heads the rows below it, if the grid starts that way."""
    bare = [not (row.description or any(each.descriptor for each in row.levels)) for row in rows]
    percents = [row.weight.value for row in rows if row.weight and row.weight.is_share]
    if not bare[0] or all(bare) or (len(percents) == len(rows) and sum(percents) == 100):
        return [row if row.depth or not row.weight else replace(row, depth=1) for row in rows]
    return [
        Row(row.name, weight=row.weight) if is_bare and not next_bare else row
        for row, is_bare, next_bare in zip(rows, bare, [*bare[1:], True], strict=True)
    ]


def _criteria(body: Rows, columns: Columns, draft: Draft) -> Rows:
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


def _row(cells: list[str], columns: Columns, draft: Draft, *, alone: bool) -> Row:
    text, weight = split_weight(cells[columns.name])
    name, description = split_name(text)
    if alone and (not name or role_of(name)):
        name = OVERALL
    if not name:
        raise NotARubric("A row has no criterion's name. Add one in the first column.")
    if any(len(_numbers_in(cells[place])) > 1 for place, _ in columns.weights):
        raise NotARubric(f'"{name}" has several numbers for its points. Give it one.')
    stated = (read_weight(cells[place], role) for place, role in columns.weights)
    weight = next(filter(None, stated), weight)
    description = "\n".join([description, *(cells[p] for p in columns.descriptions)])
    if (
        len(columns.levels) == 1
        and (listed := scale_in(cells[min(columns.levels)], None, draft))[1]
    ):
        description, levels = f"{description}\n{listed[0]}", listed[1]
    elif columns.levels:
        levels = _reachable(_levels(name, cells, columns, draft), name, weight, draft)
    else:
        description, levels = scale_in(description, weight.value if weight else None, draft)
    return Row(name, as_sentences(description), levels, weight, depth=1)


def _reachable(levels: list[Level], name: str, weight: Weight | None, draft: Draft) -> list[Level]:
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


def _numbers_in(cell: str) -> list[str]:
    return [line for line in cell.splitlines() if parse_points(line) and "%" not in line]


def _has_own_points(cells: list[str], columns: Columns) -> bool:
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


def _levels(criterion: str, cells: list[str], columns: Columns, draft: Draft) -> list[Level]:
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


def _with_parts_joined(body: Rows, columns: Columns, draft: Draft) -> Rows:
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


def _carries_on(above: list[str], row: list[str], columns: Columns) -> bool:
    """A row with no name does, as under a merged cell; and so does one of points or a weight."""
    name = row[columns.name]
    if name == above[columns.name]:
        described = (p for p in (*columns.levels, *columns.descriptions) if row[p] and above[p])
        return not any(not (parse_points(row[p]) or parse_points(above[p])) for p in described)
    if not name:
        return columns.category is None or not row[columns.category]
    describes = name.endswith((".", "?")) and not (columns.levels or any(row[columns.name + 1 :]))
    return is_points_row(row) or is_only_a_weight(name) or (describes and sum(map(bool, above)) > 1)
