"""The few ways in which a document can be read as a rubric, and the choice among them."""

import re
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace
from itertools import groupby, pairwise, takewhile

from grader.files.outline import Block, Paragraph, Table
from grader.rubric_import.drafts import MAX_CRITERIA, DraftRow, NotARubric, RubricDraft
from grader.rubric_import.front import add_front
from grader.rubric_import.labels import ABOUT_GRADING, is_aside, stated_totals, states_total
from grader.rubric_import.layout import NO_GRID
from grader.rubric_import.lines import RubricLine, Scale, read_line, with_scales
from grader.rubric_import.lists import (
    IN_TABLE,
    ListEntry,
    Piece,
    criteria_of,
    entries_of,
    is_named_like,
    nested_by_sums,
    unweighted_list,
    with_points_each,
    with_weights_from_prose,
    without_repeats,
)
from grader.rubric_import.sources import TOO_LONG
from grader.rubric_import.tables import read_table
from grader.rubric_import.validation import LOST_COLUMNS, has_lost_its_columns, validated
from grader.text.display import clipped, one_line
from grader.text.numbers import exact

_MOST_PARTS = 12
_A_RUBRIC = re.compile(r"\b(rubric|option|alternative|version|sample|example)\b", re.I)
_A_SECTION = re.compile(r"\b(part|section|domain|strand|page|continued)\b", re.I)


def read_rubrics(blocks: list[Block], start: RubricDraft) -> list[RubricDraft]:
    """Each rubric in the document. One that has doubts is the best reading that was found."""
    whole = _attempt(blocks, start)
    if isinstance(whole, RubricDraft) and _is_one_whole(whole, blocks):
        return [whole]
    headed = _sound_readings(_headed_parts(blocks), start)
    if len(headed) > 1 and _are_alternatives(headed, whole):
        return headed
    apart = _sound_readings(_up_to_each_table(blocks), start)
    if len(apart) > 1 and _are_alternatives(apart, whole):
        return apart
    if isinstance(whole, RubricDraft) and not whole.doubts:
        if _repeats(whole):
            whole.doubts.append("It names the same criteria twice, so it may hold several rubrics.")
        elif _may_be_alternatives(apart):
            whole.doubts.append("No total shows whether its grids add up, or are separate rubrics.")
        return [whole]
    if len(headed) == 1 and headed[0].confirmed:
        (draft,) = headed
        draft.note(f'Only the part headed "{clipped(draft.title)}" was read.')
        draft.title = ""
        add_front(draft, blocks)
        return [draft]
    if isinstance(whole, NotARubric):
        raise NotARubric(LOST_COLUMNS) if has_lost_its_columns(blocks) else whole
    return [whole]


def _attempt(blocks: list[Block], start: RubricDraft) -> RubricDraft | NotARubric:
    try:
        return _best_reading(blocks, deepcopy(start))
    except NotARubric as problem:
        return problem


def _sound_readings(parts: list[list[Block]], start: RubricDraft) -> list[RubricDraft]:
    attempts = (_attempt(part, start) for part in parts)
    return [each for each in attempts if isinstance(each, RubricDraft) and not each.doubts]


def _best_reading(blocks: list[Block], start: RubricDraft) -> RubricDraft:
    problems: list[NotARubric] = []
    pieces = list(_pieces(blocks, start, problems))
    drafts = []
    for draft in _readings(pieces, start):
        try:
            add_front(draft, blocks)
            drafts.append(validated(draft, blocks))
        except NotARubric as problem:
            problems.append(problem)
    if sound := [draft for draft in drafts if not draft.doubts]:
        # A total is no reason to prefer a reading that lost the levels which another found.
        fullest = [each for each in drafts if any(row.has_scale for row in each.rows)] or drafts
        return max(sound, key=lambda draft: draft.confirmed and draft in fullest)
    told = [each for each in problems if str(each) != NO_GRID]
    if not drafts or (told and not any(row.has_scale for row in drafts[0].rows)):
        raise told[0] if told else NotARubric(NO_GRID)
    drafts[0].doubts += map(str, told[:1])
    return drafts[0]


def _pieces(blocks: list[Block], draft: RubricDraft, problems: list[NotARubric]) -> Iterator[Piece]:
    beside_a_grid = any(len(b.rows) > 2 < len(b.rows[0]) for b in blocks if isinstance(b, Table))
    worth = None  # of what the next table is about
    for _, alike in groupby(blocks, type):
        run = list(alike)
        lines = [read_line(block) for block in run if isinstance(block, Paragraph)]
        for each in with_scales(lines, draft):
            if beside_a_grid and isinstance(each, RubricLine) and not each.has_unit:
                each = replace(each, weight=None)  # "Unit: 3" and "6 Traits of Writing" are titles
            yield each
        if lines:
            worth = next((line.weight.value for line in lines[:-4:-1] if line.weight), None)
        for table in (block for block in run if isinstance(block, Table)):
            scratch = RubricDraft()
            try:
                yield (piece := read_table(table, worth, scratch))
            except NotARubric as problem:
                problems.append(problem)
                continue
            if not isinstance(piece, Scale) or not piece.is_a_key:
                draft.left_out += scratch.left_out
                draft.numbered += scratch.numbered
                draft.notes = list(dict.fromkeys(draft.notes + scratch.notes))


def _readings(pieces: list[Piece], start: RubricDraft) -> Iterator[RubricDraft]:
    """Each way to choose the criteria, the likeliest first."""
    entries, shared = entries_of(pieces)
    if sum(bool(entry.row.name) for entry in entries) > 4 * MAX_CRITERIA:
        raise NotARubric(TOO_LONG)
    described = [scale for scale in shared if scale.is_described]
    seen: list[list[DraftRow]] = []
    for rows in _choices(entries):
        draft = deepcopy(start)
        rows = _criteria(rows, draft)
        if not any(row.points is not None for row in rows):
            rows = with_points_each(rows, pieces, draft)
        rows = with_weights_from_prose(rows, pieces, draft)
        if (len(rows) > 1 or (rows and rows[0].has_scale)) and rows not in seen:
            seen.append(rows)
            yield _with_scale(rows, shared, draft)
    draft = deepcopy(start)
    if not any(entry.row.has_scale for entry in entries):
        if rows := unweighted_list(pieces, draft):
            yield _with_scale(rows, shared, draft)
        elif len(described) == 1:
            draft.left_out += [scale.row.text() for scale in shared if scale.is_a_key]
            yield replace(draft, rows=[described[0].row])


def _choices(entries: list[ListEntry]) -> Iterator[list[DraftRow]]:
    """Everything; or without lines of points that may be about something else, such as a course."""
    rows = [entry.row for entry in entries]
    named = [row for row in rows if row.name]
    if len({row.depth for row in named}) == 1:
        yield nested_by_sums([replace(row, depth=0) for row in named])
    yield rows
    if any(entry.style >= IN_TABLE for entry in entries):
        yield [entry.row for entry in entries if entry.style >= IN_TABLE]
    if any(row.has_scale for row in rows):
        yield [row for place, row in enumerate(rows) if _leads_to_a_scale(rows[place:])]
        yield [row for row in rows if row.has_scale]
    for in_percent in (True, False):
        yield [row for row in rows if not row.weight or row.weight.is_share == in_percent]


def _leads_to_a_scale(rows: list[DraftRow]) -> bool:
    under = takewhile(lambda row: row.depth > rows[0].depth, rows[1:])
    return any(row.has_scale for row in (rows[0], *under))


def _criteria(written: list[DraftRow], draft: RubricDraft) -> list[DraftRow]:
    rows = criteria_of(deepcopy(written), draft)
    sections = [row for row in written if row.weight and all(row.name != e.name for e in rows)]
    for row in [row for row in rows if not row.has_scale]:
        if any(e.weight == row.weight and is_named_like(e, row) for e in sections):
            draft.left_out.append(row.text())  # a summary of the sections names them again
            rows.remove(row)
    rows = without_repeats(rows, draft)
    for row in [row for row in rows if is_aside(f"{row.name}.") and not row.has_scale]:
        draft.note(f'"{clipped(row.name)}" is no criterion, so it was left out.')
        draft.left_out.append(row.text())
        rows.remove(row)
    scored = [row for row in rows if row.points is not None]
    return [replace(row, depth=0) for row in scored or rows]


def _with_scale(rows: list[DraftRow], shared: list[Scale], draft: RubricDraft) -> RubricDraft:
    """One scale beside a list of criteria serves them all, unless it grades their total."""
    whole = sum(row.points or 0 for row in rows)
    for scale in shared:
        first = scale.levels[0]
        start = clipped(one_line(f"{exact(first.score)} {first.name} {first.descriptor}"), 40)
        for_total = scale.top in (whole, 100) or scale.is_a_key
        from_the_floor = min(level.score for level in scale.levels) <= 1 or scale.levels[0].name
        described = {row.top for row in rows if Scale(row.levels).is_described}
        if from_the_floor and not for_total and not any(row.has_scale for row in rows):
            rows = [replace(row, levels=scale.levels) for row in rows]
            draft.note("It has one scale, which was given to every criterion.")
        elif len(set(draft.numbered)) == 1 and (keyed := scale.given_to(rows)):
            rows, draft.numbered = keyed, []
            draft.left_out.append(scale.row.text())
        elif scale.is_described and scale.top in described:
            draft.doubts.append(f'The scale that starts "{start}" has no criterion\'s name.')
        elif for_total or len(shared) == 1:
            draft.left_out.append(scale.row.text())
            draft.note(f'The scale that starts "{start}" is no criterion\'s, so it was left out.')
    return replace(draft, rows=rows)


def _is_one_whole(draft: RubricDraft, blocks: list[Block]) -> bool:
    """It adds up to a total of its own, and not only to those of its grids together."""
    totals = [total.value for total in stated_totals(blocks)]
    by_parts = len(totals) > 1 and sum(totals) == sum(row.points or 0 for row in draft.rows)
    return draft.confirmed and not (draft.doubts or by_parts or _repeats(draft))


def _repeats(draft: RubricDraft) -> bool:
    """A name may come twice. Most of them do only in two rubrics that were read as one."""
    names = [row.name.casefold() for row in draft.rows]
    apart = [name for name, _ in groupby(names)]
    return len(apart) - len(set(apart)) >= max(2, len(apart) / 4)


def _headed_parts(blocks: list[Block]) -> list[list[Block]]:
    """The stretches of a longer document that could each be a rubric."""
    lines = {at: b for at, b in enumerate(blocks) if isinstance(b, Paragraph) and not b.depth}
    headings = {at: e.heading or IN_TABLE for at, e in lines.items() if len(e.text.split()) < 12}
    starts = [at for at in headings if ABOUT_GRADING.search(lines[at].text)]
    breaks = [at for at in headings if lines[at].heading or at in starts]
    spans = []
    for start in starts:
        ends = (at for at in breaks if at > start and headings[at] <= headings[start])
        spans.append((start, next(ends, len(blocks))))
    spans = [span for span in spans if 1 < span[1] - span[0] < len(blocks)]
    spans = [a for a in spans if not any(b[0] < a[0] and a[1] <= b[1] for b in spans)]
    return [blocks[start:end] for start, end in spans[:_MOST_PARTS]]


def _up_to_each_table(blocks: list[Block]) -> list[list[Block]]:
    """The document cut after each table, or after the line below it if that is its total."""
    texts = [block.text if isinstance(block, Paragraph) else "" for block in blocks]
    totals = [states_total(text) and not ABOUT_GRADING.search(text) for text in [*texts, ""]]
    ends = [at + totals[at] for at, block in enumerate(blocks, 1) if isinstance(block, Table)]
    return [blocks[a:b] for a, b in pairwise([0, *ends])] if 1 < len(ends) <= _MOST_PARTS else []


def _are_alternatives(drafts: list[RubricDraft], whole: RubricDraft | NotARubric) -> bool:
    """Each is called a rubric, or is a whole by its percentages; or they name the same criteria."""
    if any(len(draft.rows) < 2 for draft in drafts):
        return False
    titles = {draft.title for draft in drafts if _A_RUBRIC.search(draft.title)}
    in_percent = all(d.confirmed and d.rows[0].weight and d.rows[0].weight.is_share for d in drafts)
    return (
        len(titles) == len(drafts)
        or in_percent
        or (isinstance(whole, RubricDraft) and _repeats(whole))
    )


def _may_be_alternatives(drafts: list[RubricDraft]) -> bool:
    """Each has a title and enough criteria to stand alone, and nothing calls it a section."""
    titles = {draft.title for draft in drafts[1:]} - {"", *(draft.title for draft in drafts[:1])}
    whole = all(sum(row.has_scale for row in draft.rows) > 2 for draft in drafts)
    return bool(titles) and whole and not any(map(_A_SECTION.search, titles))
