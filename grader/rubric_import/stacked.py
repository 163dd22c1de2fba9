"""Tables with a row for each level: one scale, or several criteria one below another."""

from dataclasses import dataclass, field

from grader.rubric_import.drafts import Draft, Row, as_sentences
from grader.rubric_import.labels import (
    direction,
    heads_levels,
    is_level,
    likeness_to_levels,
    read_level,
    read_weight,
    role_of,
    split_name,
    split_weight,
)
from grader.rubric_import.layout import Rows, turned
from grader.rubric_import.scales import Rung, Scale, levels_of, reads_as_scale
from grader.rubric_import.totals import is_total
from grader.text.numbers import Points


@dataclass
class _Criterion:
    cells: list[str]  # of its first row
    heading: str
    rungs: list[Rung] = field(default_factory=list)


@dataclass(frozen=True)
class _Columns:
    header: list[str]
    labels: list[int]
    descriptors: list[int]
    name: int | None
    others: list[int]  # what is said once for a criterion: its weight, its description


def read_stacked(rows: Rows, worth: float | None, draft: Draft) -> Scale | list[Row] | None:
    rows = turned([column for column in turned(rows) if any(column)])
    adds_up = any(map(is_total, rows))
    rows = [row for row in rows if not is_total(row)]
    columns = _columns(rows)
    if columns is None:
        return None
    criteria = _criteria([row for row in rows if row != columns.header], columns)
    scaled = [each for each in criteria if len(each.rungs) > 1]
    if not scaled or 2 * len(scaled) <= sum(bool(each.rungs) for each in criteria):
        return None
    if not all(_is_ordered(each.rungs) for each in scaled) or not _are_scales(
        scaled, columns, worth
    ):
        return None
    if len(criteria) == 1 and not criteria[0].heading:
        rungs, corner = criteria[0].rungs, columns.header[0]
        counts_up = [each.points for each in rungs] == [Points(n + 1) for n in range(len(rungs))]
        numbered = counts_up and corner and not heads_levels(corner) and not rungs[0].name
        summed = (
            adds_up
            and not reads_as_scale(rungs, worth)
            and not any(is_level(e.name) for e in rungs)
        )
        return None if numbered or summed else Scale(levels_of(rungs, draft))
    if not all(each.heading for each in criteria):
        return None
    return [_row(each, columns, draft) for each in criteria]


def _is_label(cell: str) -> bool:
    return len(cell) < 50 and (is_level(cell) or bool(read_level(cell)[1]))


def _columns(rows: Rows) -> _Columns | None:
    full = [row for row in rows if sum(map(bool, row)) > 1]
    if len(full) < 2 or likeness_to_levels(full[0][1:]) > 0.5:
        return None
    headed = not any(is_level(cell) for cell in full[0] if cell)
    header = full[0] if headed else [""] * len(full[0])
    body = turned([row for row in full if row != header and not heads_levels(row[0])])
    filled = {place: [cell for cell in column if cell] for place, column in enumerate(body)}
    places = [
        p
        for p in filled
        if filled[p] and (role_of(header[p]) != "unused" or heads_levels(header[p]))
    ]
    most = [p for p in places if len(filled[p]) > 0.6 * len(body[p])]
    labels = [
        place
        for place in most
        if role_of(header[place]) not in ("percent", "share", "times", "description")
        and (heads_levels(header[place]) or role_of(header[place]) != "name")
        and len(set(filled[place])) > 1
        and sum(map(_is_label, filled[place])) >= 0.7 * len(filled[place])
    ]
    texts = [place for place in places if place not in labels]
    varied = [p for p in texts if p in most and len(set(filled[p])) > len(filled[p]) / 2]
    if not labels or not varied:
        return None
    wordiest = max(varied, key=lambda place: sum(map(len, filled[place])))
    name = next(
        (p for p in texts if p < min(wordiest, *labels) or role_of(header[p]) == "name"), None
    )
    name = None if name == wordiest or (name in varied and name > min(labels)) else name
    titles = [p for p in varied if p not in (name, wordiest) and heads_levels(header[p])]
    descriptors = [p for p in varied if p != name and p not in titles]
    if (
        len(descriptors) > 1
        and name is None
        and sum(not role_of(header[p]) for p in descriptors) > 1
    ):
        return None  # a grid, with its criteria across the top
    others = [place for place in texts if place != name and place not in varied]
    return _Columns(header, labels + titles, descriptors, name, others)


def _criteria(rows: Rows, columns: _Columns) -> list[_Criterion]:
    criteria = [_Criterion([], "")]
    for row in rows:
        rung = _rung(row, columns)
        is_rung = bool(rung.name or rung.points)
        name = "" if columns.name is None else row[columns.name]
        last = criteria[-1]
        if row[0] and not any(row[1:]) and not is_level(row[0]):
            criteria.append(_Criterion([], row[0]))
        elif heads_levels(row[0]):
            continue  # a header, which is repeated in other words
        elif columns.name is None and not _is_label(row[0]) and split_weight("\n".join(row))[1]:
            criteria.append(_Criterion([], "\n".join(row)))
        elif name and name != last.heading:
            criteria.append(_Criterion(row, name, [rung] if is_rung else []))
        elif is_rung:
            last.rungs.append(rung)
        elif last.rungs:  # the rest of a row that a page's end cut
            above = last.rungs.pop()
            last.rungs.append(
                Rung(above.name, above.points, f"{above.descriptor} {rung.descriptor}")
            )
    return [each for each in criteria if each.rungs or each.heading]


def _rung(row: list[str], columns: _Columns) -> Rung:
    read = [read_level(row[place]) for place in columns.labels]
    stated = [(place, points) for place, (_, points) in enumerate(read) if points]
    # Beside "Level 4", the column of marks is the one that counts.
    best = max(stated, key=lambda each: (each[1].low is not None, each[1].score), default=None)
    marks = (
        each for each in stated if role_of(columns.header[columns.labels[each[0]]]) == "points"
    )
    best = next(marks, best)
    descriptor = "\n".join(row[place] for place in columns.descriptors)
    return Rung(" ".join(name for name, _ in read if name), best[1] if best else None, descriptor)


def _is_ordered(rungs: list[Rung]) -> bool:
    if all(each.points for each in rungs):
        return bool(direction([each.points.score for each in rungs if each.points]))
    return len({each.name for each in rungs}) == len(rungs)


def _are_scales(criteria: list[_Criterion], columns: _Columns, worth: float | None) -> bool:
    """And not lists of parts, each with its own points."""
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


def _row(criterion: _Criterion, columns: _Columns, draft: Draft) -> Row:
    text, weight = split_weight(criterion.heading)
    name, description = split_name(text)
    for place in columns.others if criterion.cells else ():
        cell, role = criterion.cells[place], role_of(columns.header[place])
        if role in ("percent", "share", "times", "points"):
            weight = read_weight(cell, role) or weight
        else:
            description += f"\n{cell}"
    rungs = criterion.rungs
    levels = levels_of(rungs, draft) if len(rungs) > 1 or (rungs and rungs[0].points) else []
    return Row(name, as_sentences(description), levels, weight, depth=bool(levels))
