"""Making a document regular: a paragraph for each line, and tables of a header and a body."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from grader.files.outline import Block, Paragraph, Table
from grader.files.prose import tidy
from grader.rubric_import.drafts import MAX_CRITERIA, Draft, NotARubric
from grader.rubric_import.labels import (
    RANGE,
    UNIT,
    direction,
    heads_levels,
    is_level,
    is_to_fill_in,
    likeness_to_levels,
    names_level,
    read_level,
    role_of,
    split_weight,
)
from grader.rubric_import.layout import Rows, starts_with_header, turned, without_dates
from grader.rubric_import.sources import typed_paragraph
from grader.rubric_import.totals import is_total
from grader.text.numbers import parse_points

MAX_ROWS = 10 * MAX_CRITERIA
MAX_CELL = 3000
MAX_BLOCKS = 1500
_EMPHASIS = re.compile(r"</?(b|i|u|p|em|strong|ul|li)>|\*\*", re.I)  # left in a sheet by an export
TOO_LONG = "It is too long to be a rubric. Check that it is the right file."
_MARKDOWN = re.compile(r"#+ |\*\*|[-*] \*\*|={3,}.*={3,}$")
_SCORE = re.compile(
    rf"(?:^|(?<=[,;.:] ))(?:(?:a )?(?:score|level|band)(?: of)? )?(?P<points>{RANGE})"
    rf"\s*(?:{UNIT}|[=:]|\s[–—-]\s)",
    re.I,
)
_NAMED = re.compile(rf"(?:^|(?<=[;.:] ))(?P<name>[A-Z][A-Za-z ]{{0,25}}?)(?: \({RANGE}[^)]*\))?:")
_TO_CIRCLE = re.compile(r"(.*?[^\d\s.]|.*(?= \())\.? \(?(\d{1,2}(?: \d{1,2}){2,})\)?")
_WEIGHT = re.compile(rf"\(\d+(?:\.\d+)? ?(?:%|{UNIT})\)", re.I)
_LEAD_IN = re.compile(r".*(?:\b(?:graded|marked|scored|assessed|evaluated|based) on\b:?|:) ", re.S)


def regular(blocks: list[Block], draft: Draft) -> list[Block]:
    longest = max((len(each.text) for each in blocks if isinstance(each, Paragraph)), default=0)
    if len(blocks) > MAX_BLOCKS or longest > 2 * MAX_CELL:
        raise NotARubric(TOO_LONG)
    parts = [
        part
        for block in blocks
        for part in (_lines_of(block) if isinstance(block, Paragraph) else _tables(block, draft))
    ]
    kept: list[Block] = []
    for part in parts:
        if kept and (both := _joined(kept[-1], part)):
            kept[-1] = both
        else:
            kept.append(part)
    return kept


def _tables(table: Table, draft: Draft) -> Iterator[Block]:
    rows = [[_cell(cell) for cell in row] for row in table.rows if any(row)]
    if len(rows) > MAX_ROWS or any(len(cell) > MAX_CELL for row in rows for cell in row):
        raise NotARubric(TOO_LONG)
    rows = turned([column for column in turned([row for row in rows if any(row)]) if any(column)])
    rows = without_dates(rows, draft)
    while rows and (title := _as_title(rows[0], rows[1:6])) is not None:
        yield from _lines_of(Paragraph(title))
        rows = rows[1:]
    end = len(rows)
    has_body = any(
        any(row[1:]) and likeness_to_levels(row[1:]) < 0.6 for row in rows[1:]
    )  # a grid to tick has none
    while has_body and _is_remark(rows[end - 1]):
        end -= 1
    if end:
        yield from map(Table, _at_each_header(_with_cut_rows_joined(rows[:end])))
    for row in rows[end:]:
        yield from _lines_of(Paragraph("".join(row)))


def _cell(text: str) -> str:
    text = _EMPHASIS.sub("", re.sub(r"(?i)<br ?/?>|</p>|</li>", "\n", text))
    text = re.sub(r"(?<=\d)--(?=\d)", "-", text)
    text = re.sub(r"(?<=\d) ?= ?_*$", "", text)  # "x2 = ___" has a blank for the product
    return "\n".join(filter(None, map(tidy, text.splitlines())))


def _as_title(row: list[str], below: Rows) -> str | None:
    """A row above the header, such as "Assignment: | River essay" or "River essay | Year 8"."""
    filled = list(dict.fromkeys(cell for cell in row if cell))
    if len(filled) == 1:
        lone = sum(sum(map(bool, each)) == 1 for each in below)
        headless = bool(below) and sum(map(bool, below[0])) > 1 and is_level(below[0][0])
        return None if headless and lone else filled[0]
    if len(filled) > 3 and all(re.search(r"\d", cell) for cell in filled[1:]):
        return None
    if any(role_of(cell) or is_level(cell) or heads_levels(cell) for cell in filled[1:]):
        return None
    if any(map(is_to_fill_in, filled)) or (len(filled) == 2 and filled[0].endswith(":")):
        return " ".join(filled) if len(filled) == 2 else "\n".join(filled)
    headers = (each for each in below if sum(map(bool, each)) > 2)
    if len(filled) == 2 and not (role_of(filled[0]) or heads_levels(filled[0])):
        return "\n".join(filled) if any(likeness_to_levels(h) > 0.5 for h in headers) else None
    return None


def _is_remark(row: list[str]) -> bool:
    filled = [cell for cell in row if cell]
    return len(filled) == 1 and bool(row[0]) and not (is_total(row) or split_weight(row[0])[1])


def _with_cut_rows_joined(rows: Rows) -> Rows:
    """A page's end cuts a row in mid-sentence; and the header is then often repeated."""
    joined = rows[:1]
    for row in rows[1:]:
        pairs = [(above, cell) for above, cell in zip(joined[-1], row, strict=True) if cell]
        cut = [above[-1:] not in ("", ".") and cell[0].islower() for above, cell in pairs]
        capitals = all(above[:1].isupper() for above, _ in pairs)
        if row == rows[0]:
            continue
        if len(joined) > 1 and capitals and 2 * sum(cut) > len(cut):
            joined[-1] = [f"{a} {b}".strip() for a, b in zip(joined[-1], row, strict=True)]
        else:
            joined.append(row)
    return joined


def _joined(above: Block, block: Block) -> Block | None:
    match above, block:
        case Table(rows=first), Table(rows=second) if len(first[0]) == len(second[0]) > 2:
            # A table with no header of its own carries on the one before it.
            return None if starts_with_header(second) else Table(first + second)
        case Paragraph() as start, Paragraph() as rest:
            return _joined_lines(start, rest)
    return None


def _at_each_header(rows: Rows) -> list[Rows]:
    """Several grids may be drawn as one table, each under levels and points of its own."""
    named_in_headers = (
        len(rows) > 3 and bool(rows[0][0]) and not (role_of(rows[0][0]) or rows[1][0])
    )

    def is_header(row: list[str], below: list[str]) -> bool:
        cells = [cell for cell in row[1:] if cell and not role_of(cell)]
        labels = [read_level(cell) for cell in cells]
        if len(cells) < 2 or sum(not names_level(n) and bool(n) for n, _ in labels) > (
            len(cells) > 3
        ):
            return False
        if named_in_headers:
            return bool(row[0]) and not below[0]
        worded = all(name for name, _ in labels) and bool(below[0])
        return role_of(row[0]) == "name" or (worded and not heads_levels(row[0]))

    if len(rows) < 4 or not is_header(rows[0], rows[1]):
        return [rows]
    starts = [at for at in range(2, len(rows) - 1) if is_header(rows[at], rows[at + 1])]
    return [rows[start:end] for start, end in pairwise([0, *starts, len(rows)])]


def _lines_of(paragraph: Paragraph) -> Iterator[Paragraph]:
    """Several criteria or levels may run on in one paragraph."""
    for place, text in enumerate(filter(None, map(tidy, paragraph.text.splitlines()))):
        line = Paragraph(text, 0 if place else paragraph.heading, paragraph.depth)
        if _MARKDOWN.match(text):  # as it is when pasted into a word processor
            line = typed_paragraph(text)
        first, *rest = _levels(line.text) or _criteria(line.text) or [line.text]
        if first:
            yield replace(line, text=first)
        yield from (Paragraph(each, depth=line.depth + 1) for each in rest)


def _joined_lines(above: Paragraph, line: Paragraph) -> Paragraph | None:
    """The rest of a wrapped line belongs to it, and so does a weight that stands alone below."""
    start, rest = above.text, line.text
    if line.heading:
        return None
    if rest[0].islower() and rest[1:2].isalpha() and len(start) > 50 and start[-1] not in ".:)":
        is_item = line.depth > above.depth > 0 or re.search(rf"\d ?{UNIT}", rest[:15])
        is_marked = re.search(r"[(\[]1[)\]](?!:)|;$", start)  # a point in a mark scheme
        return None if is_item or is_marked else replace(above, text=f"{start} {rest}")
    remainder, weight = split_weight(rest)
    is_label = re.fullmatch(rf"(?i){RANGE} ?{UNIT}:", rest)
    if not weight or is_label or remainder.strip(" \n•:.") or split_weight(start)[1]:
        return None
    is_sentence = len(start) > 80 or (start[-1] == "." and not above.heading)
    if is_sentence and not rest.startswith("_"):  # a blank for its score
        return None
    return replace(above, text=f"{start} ({rest.strip('• ()[].')})")


def _levels(text: str) -> list[str]:
    """ "Thesis: 3 = precise; 2 = clear; 1 = vague" """
    if circled := _TO_CIRCLE.fullmatch(text):
        numbers = circled[2].split()
        if direction(list(map(float, numbers))):
            return [circled[1], *(f"Score of {number}" for number in numbers)]
    found = list(_SCORE.finditer(text))
    scores = [points.score for each in found if (points := parse_points(each["points"]))]
    if len(found) < 3 or not direction(scores):
        found = [each for each in _NAMED.finditer(text) if names_level(each["name"])]
    if len(found) < (2 if found and found[0].re is _NAMED and not found[0].start() else 3):
        return []
    cuts = [0, *(each.start() for each in found), len(text)]
    return [text[start:end].strip(" ,;") for start, end in pairwise(cuts)]


def _criteria(text: str) -> list[str]:
    """ "It is marked on thesis (10 points), evidence (20 points) and grammar (5 points)." """
    ends = [found.end() for found in _WEIGHT.finditer(text)]
    if len(ends) < 2 or len(text[ends[-1] :].split()) > 25:
        return []
    lead_in = _LEAD_IN.match(text, 0, ends[0])
    cuts = [lead_in.end() if lead_in else 0, *ends]
    parts = [text[start:end] for start, end in pairwise(cuts)]
    if not all(re.match(r"[,;] | and ", part) for part in parts[1:]):
        return []
    names = [re.sub(r"^[,; ]*(and )?(your |the )?", "", part) for part in parts]
    return [text[: cuts[0]].strip(), *(name[:1].upper() + name[1:] for name in names)]
