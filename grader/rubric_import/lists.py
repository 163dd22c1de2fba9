"""Criteria that are written down the page, and the sections that gather them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import accumulate, takewhile
from math import isclose

from grader.rubric_import.drafts import DraftRow, RubricDraft, Weight, as_sentences
from grader.rubric_import.labels import ABOUT_GRADING, heads_levels, role_of, spans_levels
from grader.rubric_import.lines import PLAIN, RubricLine, Scale
from grader.text.display import clipped
from grader.text.numbers import NUMBER, exact, parse_number

IN_TABLE = 1000  # the style of a table's rows, which are below every line

_NAMES_NO_CRITERION = re.compile(
    r"\b(scale|key|levels|bands|grades|boundaries|descriptors|guide(lines)?|total"
    r"|holistic|overall (score|grade|rating)|final (score|grade))\b",
    re.I,
)
_EACH = re.compile(rf"\beach\b[^.]{{0,40}}?({NUMBER}) ?(points|marks)|({NUMBER}) ?\w+ each\b", re.I)
_COUNTS_TWICE = r"[^.;]{0,40}\b(count|weigh|is|are)\w* (double|twice)"

Piece = RubricLine | Scale | list[DraftRow]


@dataclass
class ListEntry:
    """A row, the style of the line that names it, and the lines that follow."""

    row: DraftRow
    style: int
    lines: list[RubricLine] = field(default_factory=list)


def entries_of(pieces: list[Piece]) -> tuple[list[ListEntry], list[Scale]]:
    """The criteria and sections in their order, and the scales that belong to none of them."""
    entries: list[ListEntry] = []
    shared: list[Scale] = []
    scales = sum(isinstance(piece, Scale) and not piece.is_a_key for piece in pieces)
    for waiting, piece in _with_lines_above(pieces):
        naming = _naming_line(waiting, scales) if isinstance(piece, Scale) else None
        named = _entries(waiting, naming)
        entries += named
        if isinstance(piece, list):
            if piece[1:] and all(any(is_named_like(r, e.row) for e in named) for r in piece):
                entries.append(
                    ListEntry(DraftRow(""), 0)
                )  # those lines were its summary, not its sections
            entries += [ListEntry(replace(row), IN_TABLE + row.depth) for row in piece]
        elif naming and not piece.is_a_key:
            # Lines of points between a criterion and its scale are part of its description.
            next(e for e in reversed(named) if e.row.name == naming.name).row.levels = piece.levels
        else:
            shared.append(piece)
    _describe(entries)
    return _nested(entries), shared


def unweighted_list(pieces: list[Piece], draft: RubricDraft) -> list[DraftRow]:
    """Lines written alike, right below words that say that they are what is graded."""
    lines = [piece for piece in pieces if isinstance(piece, RubricLine)]
    said = next((at for at, line in enumerate(lines) if _announces_criteria(line.text)), len(lines))
    lines = lines[said + 1 :]
    names = [line for line in lines if line.style == lines[0].style]
    are_named = all(_is_name(line.name) and line.description for line in names)
    if len(names) < 3 or (lines[0].style == PLAIN and not are_named):
        return []
    entries = [e for e in _entries(lines, *names) if e.row.name]
    _describe(entries)
    return with_points_each([entry.row for entry in entries], pieces, draft)


def _announces_criteria(text: str) -> bool:
    """An essay about grading speaks of rubrics too, but not in a title or before a list."""
    if len(text.split()) < 12 and re.search(r"(?i)\b(rubrics?|criteria|guidelines)\b", text):
        return not text.endswith(".")
    graded = re.search(r"(?i)\b(graded|marked|scored|assessed) (on|in|by|for)\b", text[:80])
    return bool(graded or (ABOUT_GRADING.search(text) and text.endswith(":")))


def with_points_each(
    rows: list[DraftRow], pieces: list[Piece], draft: RubricDraft
) -> list[DraftRow]:
    """ "Each criterion is worth 5 points." """
    texts = (
        piece.text for piece in pieces if isinstance(piece, RubricLine) and len(piece.text) < 300
    )
    found = next(filter(None, map(_EACH.search, texts)), None)
    value = parse_number(found[1] or found[3]) if found else None
    if not found or not value or any(row.weight or row.levels for row in rows):
        return rows
    draft.left_out.append(found.string)
    return [replace(row, weight=Weight(value, "points")) for row in rows]


def with_weights_from_prose(
    rows: list[DraftRow], pieces: list[Piece], draft: RubricDraft
) -> list[DraftRow]:
    """ "The thesis counts double", or "Thesis 60%, grammar 40%", beside a grid that has none."""
    if any(row.weight for row in rows) or not all(row.has_scale for row in rows):
        return rows
    rows = [replace(row) for row in rows]
    for text in (piece.text for piece in pieces if isinstance(piece, RubricLine)):
        for row in rows:
            name = rf"\b{re.escape(row.name)}\b"
            if share := re.search(rf"{name}(?:\W|is|worth|counts|for)*({NUMBER}) ?%", text, re.I):
                row.weight = Weight(parse_number(share[1]) or 0, "percent")
            elif re.search(name + _COUNTS_TWICE, text, re.I):
                row.weight = Weight(2, "times")
                draft.note(f'{row.name} counts twice, going by "{clipped(text)}".')
            else:
                continue
            draft.left_out.append(text)
    return rows


def _is_name(name: str) -> bool:
    words = name.split()
    is_header = len(words) > 2 and all(map(_is_generic, words))  # "Criteria Ratings Pts"
    return 0 < len(words) <= 8 and not (_is_generic(name) or is_header)


def _is_generic(name: str) -> bool:
    return bool(role_of(name) or heads_levels(name) or spans_levels(name))


def _with_lines_above(
    pieces: list[Piece],
) -> Iterator[tuple[list[RubricLine], Scale | list[DraftRow]]]:
    above: list[RubricLine] = []
    for piece in [*pieces, []]:
        if isinstance(piece, RubricLine):
            above.append(piece)
        else:
            yield above, piece
            above = []


def _naming_line(lines: list[RubricLine], scales: int) -> RubricLine | None:
    """Of the lines above a scale, the one that says what it scores."""
    lines = lines[-12:]
    headings = [at for at, line in enumerate(lines) if line.is_heading and _is_name(line.name)]
    near = [line for line in lines[max(headings, default=0) :] if not heads_levels(line.name)]
    weighted = [line for line in near if line.weight and line.name]
    if len(weighted) > 1 and len({line.style for line in weighted}) == 1 and scales == 1:
        return None  # a list of criteria, and then one scale for them all
    short = [line for line in near if _is_name(line.name)]
    bare = [line for line in short if _is_bare(line)]
    outermost = [line for line in weighted if line.style == min(e.style for e in weighted)]
    if not short and near and near[-1].text[-1] != "." and not _is_generic(near[-1].name):
        short = near[-1:]  # a long name, right above its scale
    if near and near[-1].style > PLAIN and near[-1].text[-1] == "?" and not weighted:
        bare = short = near[-1:]
    choices = outermost or [line for line in short if line.is_heading] or bare or short
    line = choices[-1] if choices else None
    if line is None or (line.weight and (scales > 1 or len(line.name.split()) < 6)):
        return line
    if _NAMES_NO_CRITERION.search(line.name) or scales == 1:
        return None
    return line


def _is_bare(line: RubricLine) -> bool:
    """Only a name, which may be in two parts, as in "Style - Tone"."""
    in_two_parts = " - " in line.text and len(line.description.split()) < 3
    return (in_two_parts or not line.description) and line.text[-1] not in ".?"


def _entries(lines: list[RubricLine], *naming: RubricLine | None) -> list[ListEntry]:
    entries: list[ListEntry] = []
    for line in lines:
        last = entries[-1] if entries else None
        if (line.weight and line.name) or any(line is each for each in naming):
            entries.append(
                ListEntry(DraftRow(line.name, line.description, [], line.weight), line.style)
            )
        # A lesser heading, such as a bold "Look for:", is part of the criterion above it.
        elif line.is_heading and not (last and last.row.name and line.style > last.style):
            entries.append(ListEntry(DraftRow(""), line.style))
        elif last and (line.name or line.weight):
            last.lines.append(line)
    return entries


def _describe(entries: list[ListEntry]) -> None:
    """Text that is set no deeper than a criterion may be its description, or closing remarks."""
    named = [entry for entry in entries if entry.row.name]
    longest = max((len(entry.lines) for entry in named[:-1]), default=3)
    for entry in named:
        lines: list[str] = []
        for line in entry.lines:
            deeper = line.style > entry.style
            if not deeper and entry is named[-1] and len(lines) >= longest:
                break
            if line.style < entry.style and entry.style > PLAIN + 1:
                break
            lines.append(line.text)
        entry.row.description = as_sentences("\n".join([entry.row.description, *lines]))


def _nested(entries: list[ListEntry]) -> list[ListEntry]:
    """A style that has not been seen goes one deeper, and one that has goes back to its depth."""
    open_styles: list[int] = []
    for entry in entries:
        style = entry.style
        if style in open_styles:
            del open_styles[open_styles.index(style) :]
        open_styles = [
            each for each in open_styles if each < style or PLAIN <= style <= each <= PLAIN + 1
        ]
        entry.row.depth = len(open_styles)
        open_styles.append(style)
    return entries


def criteria_of(rows: list[DraftRow], draft: RubricDraft, *, alone: bool = True) -> list[DraftRow]:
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


def nested_by_sums(rows: list[DraftRow]) -> list[DraftRow]:
    """With nothing in the layout to show it, a section is still the sum of what follows it."""
    nested: list[DraftRow] = []
    while len(nested) < len(rows):
        first, *rest = rows[len(nested) :]
        sums = list(accumulate(row.points or 0 for row in rest))
        if first.has_scale or first.description or first.depth or first.points not in sums[1:]:
            return rows
        nested += [first, *(replace(row, depth=1) for row in rest[: sums.index(first.points) + 1])]
    whole = re.search(r"(?i)\b(essay|paper|assignment|project|report|response)\b", rows[0].name)
    return nested if whole or sum(not row.depth for row in nested) > 1 else rows


def without_repeats(rows: list[DraftRow], draft: RubricDraft) -> list[DraftRow]:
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


def _fullness(row: DraftRow) -> tuple[bool, bool, bool]:
    return row.has_scale, bool(row.weight), bool(row.description)


def is_named_like(one: DraftRow, other: DraftRow) -> bool:
    shorter, longer = sorted((_key(one), _key(other)), key=len)
    return bool(shorter) and shorter <= longer


def _key(row: DraftRow) -> set[str]:
    return {word.rstrip("s") for word in re.findall(r"\w+", row.name.lower())} - {"and", "of"}


def _is_summed_up_by(full: DraftRow, summary: DraftRow) -> bool:
    if summary.has_scale or _fullness(full) <= _fullness(summary):
        return False
    one, other = full.weight, summary.weight
    if one and other and one.kind == other.kind and one != other:
        return False
    if not full.has_scale:
        return _key(full) == _key(summary)
    return is_named_like(full, summary)


def _section(
    row: DraftRow, under: list[DraftRow], draft: RubricDraft, *, alone: bool
) -> list[DraftRow]:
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


def _outweighs(part: DraftRow, whole: DraftRow) -> bool:
    one, other = part.weight, whole.weight
    return bool(one and other and one.kind == other.kind == "points" and one.value > other.value)


def _reconciled(
    row: DraftRow, weight: Weight, under: list[DraftRow], draft: RubricDraft, *, alone: bool
) -> list[DraftRow]:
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


def _with_text_of(parts: list[DraftRow], row: DraftRow) -> DraftRow:
    texts = [
        part.text().strip() + (f" ({exact(part.weight.value)})" if part.weight else "")
        for part in parts
    ]
    return replace(row, description=as_sentences("\n".join([row.description, *texts])))
