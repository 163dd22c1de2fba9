"""Rubrics from Canvas and Google Classroom. Neither has weights: the top points are the weight."""

import re
from copy import deepcopy
from dataclasses import replace
from itertools import zip_longest

from grader.domain.rubric import Level
from grader.files.outline import Block, Table
from grader.files.sheets import heading_key
from grader.rubric_import.drafts import Draft, NotARubric, Row, Weight, as_sentences
from grader.rubric_import.layout import Rows
from grader.rubric_import.scales import number_levels
from grader.text.display import printable
from grader.text.numbers import parse_number


def read_export(blocks: list[Block], draft: Draft) -> list[Draft]:
    """Nothing, unless it is a sheet in the layout of one of them."""
    match blocks:
        case [Table(rows=cells)]:
            rows = [[printable(cell).strip() for cell in row] for row in cells]
            rows = [row for row in rows if any(row)]
            if (start := _canvas_header(rows)) is not None:
                return _read_canvas(rows, start, draft)
            if (start := _classroom_mark(rows)) is not None:
                return [_read_classroom(rows[start + 1 :], draft)]
    return []


def _read_canvas(rows: Rows, start: int, draft: Draft) -> list[Draft]:
    header = [_canvas_key(cell) for cell in rows[start]]
    drafts: dict[str, Draft] = {}
    title = ""
    for cells in rows[start + 1 :]:
        if cells != rows[start]:
            title = dict(zip(header, cells, strict=False)).get("rubricname") or title
            rubric = drafts.setdefault(title, replace(deepcopy(draft), title=title, tab=""))
            rubric.rows.append(_canvas_row(header, cells))
    return list(drafts.values()) or [Draft()]


def _canvas_header(rows: Rows) -> int | None:
    for place, row in enumerate(rows[:10]):
        if {"criterianame", "ratingname"} <= set(map(_canvas_key, row)):
            return place
    return None


def _canvas_key(heading: str) -> str:
    """Some programs number the headings that repeat: Rating Name.1."""
    return heading_key(heading).rstrip(".0123456789")


def _canvas_row(header: list[str], cells: list[str]) -> Row:
    def under(key: str) -> list[str]:
        return [
            cell for heading, cell in zip_longest(header, cells, fillvalue="") if heading == key
        ]

    name = as_sentences(under("criterianame")[0])
    if not name:
        raise NotARubric("A row has no Criteria Name. Add one, or remove the row.")
    ratings = list(
        zip_longest(*map(under, ("ratingname", "ratingdescription", "ratingpoints")), fillvalue="")
    )
    # The header may name fewer ratings than a row has.
    extra = cells[len(header) :]
    ratings += zip_longest(extra[::3], extra[1::3], extra[2::3], fillvalue="")
    levels = [_level(name, *rating) for rating in ratings if any(rating)]
    if not levels:
        raise NotARubric(f'"{name}" has no ratings. Add at least one, with its points.')
    if "".join(under("criteriaenablerange")).casefold() in ("true", "1"):
        levels = _as_ranges(levels)
    return _row(name, "".join(under("criteriadescription")), levels)


def _as_ranges(levels: list[Level]) -> list[Level]:
    """With ranges on, a rating runs down to the next one, and the last to 0."""
    floors = [0.0, *(level.score for level in levels)]
    return [
        replace(level, low=max((low for low in floors if low < level.score), default=None))
        for level in levels
    ]


def _read_classroom(rows: Rows, draft: Draft) -> Draft:
    blocks: list[tuple[list[str], Rows]] = []  # a criterion's words in column A, then its levels
    for first, *rest in rows:
        if first and (not blocks or blocks[-1][1]):
            blocks.append(([], []))
        if blocks and first:
            blocks[-1][0].append(first)
        if blocks and any(rest):
            blocks[-1][1].append(rest)
    draft.rows = [_classroom_row(words, lines, draft) for words, lines in blocks]
    return draft


def _classroom_mark(rows: Rows) -> int | None:
    marks = (place for place, row in enumerate(rows[:4]) if re.fullmatch(r"v\d\.\d-\w+", row[0]))
    return next(marks, None)


def _classroom_row(words: list[str], lines: Rows, draft: Draft) -> Row:
    name, description = as_sentences(words[0]), "\n".join(words[1:])
    scored = bool(lines) and any(parse_number(cell) is not None for cell in lines[0])
    points, texts = (lines[0], lines[1:]) if scored else ([], lines)
    if len(texts) > 2:
        raise NotARubric(f'"{name}" has too many rows. Check that each criterion has a title.')
    if len(texts) == 1 and any(len(cell.split()) > 2 or cell[-1:] == "." for cell in texts[0]):
        texts = [[], *texts]  # descriptions with no titles above them
    titles, descriptors = [*texts, [], []][:2]
    ratings = [each for each in zip_longest(titles, descriptors, points, fillvalue="") if any(each)]
    if scored:
        return _row(name, description, [_level(name, *rating) for rating in ratings])
    scores = [1]
    if len(ratings) > 1:
        scores = number_levels(
            [each[0] for each in ratings], [[each[1]] for each in ratings], draft
        )
    levels = [
        Level(score, as_sentences(descriptor), as_sentences(title))
        for score, (title, descriptor, _) in zip(scores, ratings, strict=False)
    ]
    return Row(name, as_sentences(description), levels)


def _level(criterion: str, name: str, descriptor: str, points: str) -> Level:
    score = parse_number(points)
    if score is None or score < 0:
        raise NotARubric(
            f'The level "{name}" of "{criterion}" has "{points}" for its points. '
            "Give it a number, 0 or more."
        )
    return Level(score, as_sentences(descriptor), as_sentences(name))


def _row(name: str, description: str, levels: list[Level]) -> Row:
    top = max(level.score for level in levels)
    return Row(name, as_sentences(description), levels, Weight(top, "points"))
