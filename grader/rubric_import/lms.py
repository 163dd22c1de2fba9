"""Rubrics from Canvas and Google Classroom. Neither has weights: the top points are the weight."""

import re
from collections import defaultdict
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace
from itertools import chain, cycle, zip_longest

from grader.domain.rubric import Level
from grader.files.outline import Block, Table
from grader.files.sheets import heading_key
from grader.rubric_import.drafts import DraftRow, NotARubric, RubricDraft, Weight, as_sentences
from grader.rubric_import.layout import Rows
from grader.rubric_import.lines import Rung, levels_of
from grader.text.display import printable
from grader.text.numbers import Points, parse_number

_RATING = ("ratingname", "ratingdescription", "ratingpoints")


def read_export(blocks: list[Block], draft: RubricDraft) -> list[RubricDraft]:
    """Nothing, unless it is a sheet in the layout of one of them."""
    if len(blocks) != 1 or not isinstance(blocks[0], Table):
        return []
    rows = [[printable(cell).strip() for cell in row] for row in blocks[0].rows]
    rows = [row for row in rows if any(row)]
    for start, row in enumerate(rows[:10]):
        if {"criterianame", "ratingname"} <= set(map(_canvas_key, row)):
            return _read_canvas(rows[start:], draft)
        if start < 4 and re.fullmatch(r"v\d\.\d-\w+", row[0]):  # Classroom's version number
            return [_read_classroom(rows[start + 1 :], draft)]
    return []


def _read_canvas(rows: Rows, draft: RubricDraft) -> list[RubricDraft]:
    header = [_canvas_key(cell) for cell in rows[0]]
    drafts: dict[str, RubricDraft] = {}
    title = ""
    for cells in (row for row in rows if row != rows[0]):
        title = dict(zip(header, cells, strict=False)).get("rubricname") or title
        rubric = drafts.setdefault(title, replace(deepcopy(draft), title=title, tab=""))
        rubric.rows.append(_canvas_row(header, cells))
    return list(drafts.values()) or [RubricDraft()]


def _canvas_key(heading: str) -> str:
    """Some programs number the headings that repeat: Rating Name.1."""
    return heading_key(heading).rstrip(".0123456789")


def _canvas_row(header: list[str], cells: list[str]) -> DraftRow:
    under = defaultdict(list)
    # The header may name fewer ratings than a row has.
    for heading, cell in zip(chain(header, cycle(_RATING)), cells, strict=False):
        under[heading].append(cell)
    name = as_sentences(next(iter(under["criterianame"]), ""))
    if not name:
        raise NotARubric("A row has no Criteria Name. Add one, or remove the row.")
    ratings = [e for e in zip_longest(*(under[key] for key in _RATING), fillvalue="") if any(e)]
    if not ratings:
        raise NotARubric(f'"{name}" has no ratings. Add at least one, with its points.')
    row = _row(name, "".join(under["criteriadescription"]), ratings)
    if "".join(under["criteriaenablerange"]).casefold() in ("true", "1"):
        # A rating then runs down to the next one, and the last to 0.
        floors = [0.0, *(level.score for level in row.levels)]
        row.levels = [
            replace(level, low=max((low for low in floors if low < level.score), default=None))
            for level in row.levels
        ]
    return row


def _read_classroom(rows: Rows, draft: RubricDraft) -> RubricDraft:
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


def _classroom_row(words: list[str], lines: Rows, draft: RubricDraft) -> DraftRow:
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
        return _row(name, description, ratings)
    rungs = [Rung(title, None if ratings[1:] else Points(1), text) for title, text, _ in ratings]
    levels = levels_of(rungs, draft)
    return DraftRow(name, as_sentences(description), levels)


def _row(criterion: str, description: str, ratings: Sequence[tuple[str, ...]]) -> DraftRow:
    levels = []
    for name, descriptor, points in ratings:
        if (score := parse_number(points)) is None or score < 0:
            raise NotARubric(
                f'The level "{name}" of "{criterion}" has "{points}" for its points. '
                "Give it a number, 0 or more."
            )
        levels.append(Level(score, as_sentences(descriptor), as_sentences(name)))
    top = max(level.score for level in levels)
    return DraftRow(criterion, as_sentences(description), levels, Weight(top, "points"))
