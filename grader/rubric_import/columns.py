"""What each column of a grid holds."""

import re
from dataclasses import dataclass

from grader.rubric_import.drafts import Draft, NotARubric, as_sentences
from grader.rubric_import.labels import (
    Role,
    heads_levels,
    is_level,
    rank,
    read_level,
    role_of,
    split_points,
    split_weight,
)
from grader.rubric_import.layout import NO_GRID, Layout
from grader.rubric_import.scales import number_levels
from grader.text.display import clipped
from grader.text.numbers import NUMBER, Points, parse_number, parse_points

NOTHING = re.compile(r"[\W_]*|n/?a|not applicable|x", re.I)
_NO_LEVEL = re.compile(r"\b(criteri|categor|descript|question|skill|focus|outcome|objective)", re.I)

# The first that is there counts.
_WEIGHT_ROLES: tuple[Role, ...] = ("percent", "share", "times", "points")


@dataclass(frozen=True)
class Columns:
    name: int
    descriptions: list[int]
    weights: list[tuple[int, Role]]
    levels: dict[int, tuple[str, Points | None]]
    category: int | None  # a column that gathers several criteria under one name


def read_columns(layout: Layout, draft: Draft) -> Columns:
    header = layout.header
    roles = [_role(layout, place) for place in range(len(header))]
    filled = [any(row[place] for row in layout.body) for place in range(len(header))]
    # Where a category stands over several criteria, the criteria are the second column.
    named = [place for place, role in enumerate(roles) if role == "name" and filled[place]]
    name = _name_column(layout, named, filled)
    others = [place for place in range(len(header)) if place != name]
    descriptions = [
        place
        for place in others
        if roles[place] == "description" or (roles[place] == "name" and place > name)
    ]
    weights = [
        (place, role)
        for role in _WEIGHT_ROLES
        for place in others
        if roles[place] == role and filled[place]
    ]
    candidates = [p for p in others if roles[p] is None and (header[p] or filled[p])]
    levels = _level_columns(layout, [p for p in candidates if p > name or filled[p]], draft)
    scores = [p for p in others if roles[p] == "unused" and header[p] not in ("#", "No")]
    weights = weights or [(p, "points") for p in scores if _are_full_marks(layout, p, levels)]
    # A single-point rubric has one descriptor, and room to write on either side.
    single_point = any(rank(header[p]) for p in candidates) or (descriptions and sum(filled) < 4)
    in_names = len(layout.body) > 1 and all(split_weight(row[name])[1] for row in layout.body)
    if not (
        levels or named or weights or in_names or single_point or filled == [False, True, False]
    ):
        raise NotARubric(NO_GRID)
    descriptions += [place for place in candidates if filled[place] and place not in levels]
    category = next((place for place in named if place < name), None)
    return Columns(name, sorted(descriptions), weights, levels, category)


def _name_column(layout: Layout, named: list[int], filled: list[bool]) -> int:
    if sum(filled) > 1 and not (filled[0] or named) and not rank(layout.header[0]):
        return 0  # a holistic scale, whose one row has no name
    worded = (p for p in range(len(filled)) if filled[p] and not _are_points(layout, p))
    return max(named, key=lambda place: _fitness_for_names(layout, place), default=next(worded, 0))


def _fitness_for_names(layout: Layout, place: int) -> int:
    """How many rows it tells apart."""
    return len({row[place] for row in layout.body if row[place]})


def _are_points(layout: Layout, place: int) -> bool:
    cells = [row[place] for row in layout.body if row[place]]
    stated = (cell for cell in cells if parse_points(cell) or not split_weight(cell)[0].strip())
    return 2 * len(cells) > len(layout.body) and len(list(stated)) == len(cells)


def _are_full_marks(
    layout: Layout, place: int, levels: dict[int, tuple[str, Points | None]]
) -> bool:
    """A column of scores may hold one student's. It cannot, if no level would give so many."""
    top = max((points.score for _, points in levels.values() if points), default=0)
    stated = [parse_number(row[place]) or 0 for row in layout.body]
    return _are_points(layout, place) and (not levels or 0 < top < max(stated))


def _role(layout: Layout, place: int) -> Role | None:
    """A Score column is for the marker to fill in, but "__/20" in it gives the full marks."""
    cells = [row[place] for row in layout.body if row[place]]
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
    if role in _WEIGHT_ROLES and cells and not any(re.search(r"\d", cell) for cell in cells):
        return role if len(" ".join(cells).split()) <= len(cells) else "description"
    return role


def _level_columns(
    layout: Layout, places: list[int], draft: Draft
) -> dict[int, tuple[str, Points | None]]:
    levels = {place: read_level(layout.header[place]) for place in places}
    cells = {place: [row[place] for row in layout.body if row[place]] for place in places}
    scored = [
        place
        for place in places
        if levels[place][1] or 2 * _with_points(cells[place]) >= max(len(cells[place]), 1)
    ]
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
        return _level_columns(
            layout, [p for p in places if not _NO_LEVEL.search(layout.header[p])], draft
        )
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


def _with_points(cells: list[str]) -> int:
    return sum(split_points(cell)[1] is not None for cell in cells)
