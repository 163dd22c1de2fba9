"""Sections, which only gather the criteria below them, and criteria that are named twice."""

import re
from dataclasses import replace
from itertools import accumulate, takewhile
from math import isclose

from grader.rubric_import.drafts import Draft, Row, Weight, as_sentences
from grader.text.numbers import exact


def criteria_of(rows: list[Row], draft: Draft, *, alone: bool = True) -> list[Row]:
    """The rows that are scored, out of rows that stand at several depths."""
    tops = []
    while rows:
        under = list(takewhile(lambda row: row.depth > rows[0].depth, rows[1:]))  # noqa: B023
        tops.append((rows[0], under))
        rows = rows[1 + len(under) :]
    alone = alone and len(tops) == 1
    return [
        criterion
        for row, under in tops
        for criterion in _section(row, criteria_of(under, draft, alone=alone), draft, alone=alone)
    ]


def nested_by_sums(rows: list[Row]) -> list[Row]:
    """With nothing in the layout to show it, a section is still the sum of what follows it."""
    nested: list[Row] = []
    while len(nested) < len(rows):
        first, *rest = rows[len(nested) :]
        sums = list(accumulate(row.points or 0 for row in rest))
        if first.has_scale or first.description or first.depth or first.points not in sums[1:]:
            return rows
        nested += [first, *(replace(row, depth=1) for row in rest[: sums.index(first.points) + 1])]
    whole = (
        re.search(r"(?i)\b(essay|paper|assignment|project|report|response)\b", rows[0].name)
        if rows
        else None
    )
    return nested if whole or sum(not row.depth for row in nested) > 1 else rows


def without_repeats(rows: list[Row], draft: Draft) -> list[Row]:
    """A summary of the weights names the same criteria as the grid that describes them."""
    kept = [replace(row) for row in rows]
    for row in sorted(kept, key=_fullness):
        twins = [each for each in kept if each is not row and _is_summed_up_by(each, row)]
        twins = [each for each in twins if _key(each) == _key(row)] or twins
        if len(twins) == 1:
            (twin,) = twins
            twin.description = twin.description or row.description
            if row.weight and (not twin.weight or row.weight.is_share):
                twin.weight = row.weight
            kept = [each for each in kept if each is not row]
            draft.left_out.append(row.text())
    return kept


def _fullness(row: Row) -> tuple[bool, bool, bool]:
    return row.has_scale, bool(row.weight), bool(row.description)


def is_named_like(one: Row, other: Row) -> bool:
    return bool(_key(one) and _key(other)) and (
        _key(one) >= _key(other) or _key(one) <= _key(other)
    )


def _key(row: Row) -> set[str]:
    return {word.rstrip("s") for word in re.findall(r"\w+", row.name.lower())} - {"and", "of"}


def _is_summed_up_by(full: Row, summary: Row) -> bool:
    if summary.has_scale or _fullness(full) <= _fullness(summary):
        return False
    one, other = full.weight, summary.weight
    if one and other and one.kind == other.kind and one != other:
        return False
    if not full.has_scale:
        return _key(full) == _key(summary)
    return is_named_like(full, summary)


def _section(row: Row, under: list[Row], draft: Draft, *, alone: bool) -> list[Row]:
    if not under:
        return [row] if row.weight or row.levels or row.description else []
    if row.has_scale and any(each.has_scale for each in under):
        draft.doubts.append(f'"{row.name}" has levels, and so has "{under[0].name}" under it.')
    if larger := next((each for each in under if _outweighs(each, row)), None):
        draft.doubts.append(f'"{larger.name}" is worth more than "{row.name}", which it is under.')
    has_parts = any(each.has_scale or (each.points and len(under) > 1) for each in under)
    if row.has_scale or (row.weight and not has_parts):
        return [_with_text_of(under, row)]
    draft.left_out.append(row.text())
    return _reconciled(row, row.weight, under, draft, alone=alone) if row.weight else under


def _outweighs(part: Row, whole: Row) -> bool:
    one, other = part.weight, whole.weight
    return bool(one and other and one.kind == other.kind == "points" and one.value > other.value)


def _reconciled(
    row: Row, weight: Weight, under: list[Row], draft: Draft, *, alone: bool
) -> list[Row]:
    """A section's weight, and those of its criteria. One that is alone heads the whole rubric."""
    total = sum(each.points or 0 for each in under)
    in_shares = {bool(each.weight and each.weight.is_share) for each in under}
    if isclose(total, weight.value) and in_shares == {weight.is_share}:
        return under
    scaled = all(each.has_scale for each in under)
    relative = not any(each.weight for each in under) or in_shares == {not weight.is_share}
    if alone and (weight.is_share or relative):
        draft.out_of = None if weight.is_share else weight.value
        return under
    if (scaled and relative) or (in_shares == {True} and isclose(total, 100)):
        if len(under) > 1:
            draft.note(f'The weight of "{row.name}" was shared among the criteria under it.')
        share = weight.value / (total or 1)
        return [replace(e, weight=Weight((e.points or 0) * share, weight.kind)) for e in under]
    if not (alone or any(each.has_scale for each in under)):
        draft.note(f'The points under "{row.name}" do not add up to it, so they only describe it.')
        return [_with_text_of(under, row)]
    draft.doubts.append(
        f'"{row.name}" is worth {exact(weight.value)}, '
        f"but the criteria read under it add up to {exact(total)}."
    )
    return under


def _with_text_of(parts: list[Row], row: Row) -> Row:
    texts = [
        part.text().strip() + (f" ({exact(part.weight.value)})" if part.weight else "")
        for part in parts
    ]
    return replace(row, description=as_sentences("\n".join([row.description, *texts])))
