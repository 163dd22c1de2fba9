"""A PDF as paragraphs and tables. It records neither: they are told from rules and from places."""

import re
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from typing import Any

import pypdfium2

from grader.files.formats.pdf.drawing import (
    THICKEST_RULE,
    Box,
    Drawing,
    around,
    centre,
    touch,
    upright,
)
from grader.files.formats.pdf.lines import PAGE_NUMBER
from grader.files.formats.pdf.pieces import PageText, whole
from grader.files.formats.pdf.spelling import LINE_END_HYPHEN, LOST, mend
from grader.files.outline import Block, Paragraph, Table
from grader.text.display import one_line

_BULLET = re.compile(r"[^\w\s]|o|\d{1,2}[.)]|[a-z][.)]")
_LABEL = re.compile(r"[A-Z\d][^.:,]{0,30}(:| [–—=-] |\(\d)")
_PAGE = 100_000  # points from one page's top to the next's, as if they were laid in a column
_LOW_ON_A_PAGE = 530  # points, even on one that lies on its side
_PADDING = 16  # points, on both sides of a cell's text together


@dataclass(frozen=True)
class _Run:
    """A word, or the words of one line up to a wide gap."""

    text: str
    box: Box  # left, top, right, bottom, with y growing down the page
    points: float
    line: int
    source: int  # the PDF object that draws its end


_Cell = list[_Run]


@dataclass(frozen=True)
class _Lattice:
    """One table's rules. Boxes here have y growing down the page: left, top, right, bottom."""

    rules: list[Box]
    xs: list[float]
    ys: list[float]

    def holds(self, x: float, y: float) -> bool:
        return self.xs[0] < x < self.xs[-1] and self.ys[0] < y < self.ys[-1]

    def cell_at(self, x: float, y: float) -> tuple[int, int]:
        """The row and column at which the cell starts: it may be merged over several."""
        row, column = bisect(self.ys, y) - 1, bisect(self.xs, x) - 1
        while column and not self._is_ruled(self.xs[column], y, upright=True):
            column -= 1
        while row and not self._is_ruled(x, self.ys[row], upright=False):
            row -= 1
        return row, column

    def width(self, column: int, y: float) -> float:
        ends = (x for x in self.xs[column + 1 :] if self._is_ruled(x, y, upright=True))
        return next(ends, self.xs[-1]) - self.xs[column]

    def _is_ruled(self, x: float, y: float, *, upright: bool) -> bool:
        near = _grown((x, y, x, y), THICKEST_RULE)
        return any(_is_upright(rule) == upright and touch(rule, near) for rule in self.rules)


def blocks_in(data: bytes) -> list[Block]:
    with closing(pypdfium2.PdfDocument(data)) as document:
        pages = [_words_and_rules(document, number) for number in range(len(document))]
    placed: list[tuple[float, Block]] = []
    outside = []
    for words, rules in pages:
        for lattice in _lattices(rules):
            if inside := [word for word in words if lattice.holds(*centre(word.box))]:
                words = [word for word in words if not lattice.holds(*centre(word.box))]
                placed.append((lattice.ys[0], _ruled_table(lattice, inside)))
        outside.append(_runs(words, apart=True))
    tops = [top for top, _ in placed]
    runs = _without_margins(outside, [words for words, _ in pages])
    for _, between in groupby(runs, lambda run: sum(top < run.box[1] for top in tops)):
        placed += _unruled(list(between), runs)
    placed.sort(key=lambda each: each[0])
    return _across_pages(placed)


def _without_margins(pages: list[list[_Run]], words: list[list[_Run]]) -> list[_Run]:
    """A page's first and last lines may be a page number, or be those of the other pages too."""
    outermost = []
    for runs, everything in zip(pages, words, strict=True):
        depths = [word.box[3] for word in everything]
        ends = (min(depths, default=0), max(depths, default=0))
        outermost += [run for run in runs if any(abs(run.box[3] - end) < 2 for end in ends)]
    alike = Counter(re.sub(r"\d+", "#", run.text) for run in outermost)
    running = {
        run
        for run in outermost
        if alike[re.sub(r"\d+", "#", run.text)] > max(1, len(pages) / 2)
        or (PAGE_NUMBER.fullmatch(run.text) and run.box[3] % _PAGE > _LOW_ON_A_PAGE)
    }
    return [run for runs in pages for run in runs if run not in running]


def _across_pages(placed: list[tuple[float, Block]]) -> list[Block]:
    blocks: list[Block] = []
    page = -1.0
    for top, block in placed:
        match blocks[-1:], block:
            case [Table(rows=above)], Table(rows=below) if top // _PAGE > page and len(
                above[0]
            ) == len(below[0]):
                above += below
            case _:
                blocks.append(block)
        page = top // _PAGE
    return blocks


def _words_and_rules(document: Any, number: int) -> tuple[list[_Run], list[Box]]:
    page = document[number]
    drawing = Drawing(page)
    text = PageText(page, drawing)
    found = [word for piece in text.pieces() if piece.painted for word in text.words(piece)]
    angles = Counter(word.turns for word in found)
    turns = max(angles, key=angles.__getitem__, default=0)

    def placed(box: Box) -> Box:
        left, bottom, right, top = upright(box, turns)
        start = number * _PAGE + upright(page.get_bbox(), turns)[3]
        return left, start - top, right, start - bottom

    words = []
    for word in found:
        left, top, right, bottom = placed(word.box)
        if word.turns == turns:  # every word of a line gets the line's height
            bottom = placed(text.baseline(word) * 2)[1]
            top = bottom - 0.7 * word.points
        written = whole(text.of(word))
        words.append(_Run(written, (left, top, right, bottom), word.points, word.line, word.handle))
    return words, [placed(rule) for rule in drawing.rules(2 * THICKEST_RULE)]


def _runs(words: list[_Run], *, apart: bool) -> list[_Run]:
    runs: list[_Run] = []
    for word in words:
        last = runs[-1] if runs else None
        if last is None or not _is_same_line(last, word) or (apart and _is_gap(last, word)):
            runs.append(word)
        else:
            box = around([last.box, word.box])
            runs[-1] = replace(word, text=last.text + word.text, box=box)
    return [replace(run, text=one_line(run.text)) for run in runs]


def _is_same_line(run: _Run, word: _Run) -> bool:
    return run.line == word.line and (
        word.box[0] < run.box[2] or abs(run.box[3] - word.box[3]) < 0.5 * word.points
    )


def _is_gap(run: _Run, word: _Run) -> bool:
    gap = (word.box[0] - run.box[2]) / max(word.points, 1)
    if _BULLET.fullmatch(run.text.strip()) and gap < 3:
        return False
    return gap > (1.5 if run.source == word.source else 0.8)


def _text(lines: list[_Run], room: float) -> str:
    """A line break is kept where the next word would have fitted, as the writer then meant it."""
    text = "".join(
        line.text + (" " if _is_wrapped(line, following, room) else "\n")
        for line, following in pairwise(lines)
    )
    text = re.sub(rf"({LINE_END_HYPHEN}|(?<=\d)[-–]) ", r"\1", text + lines[-1].text)
    return LOST.sub("", "\n".join(mend(text.split("\n"))))


def _is_wrapped(line: _Run, following: _Run, room: float) -> bool:
    first = following.text.partition(" ")[0]
    if line.text.endswith(LINE_END_HYPHEN) or (first[:1].islower() and len(first) > 2):
        return True
    if line.text.endswith((".", ")")) and _LABEL.match(following.text):
        return False
    if _BULLET.fullmatch(first) or following.box[1] - line.box[3] > 1.2 * line.points:
        return False
    needed = (following.box[2] - following.box[0]) * (len(first) + 1) / max(len(following.text), 1)
    alike = abs(line.points - following.points) < 0.5
    return alike and line.box[2] - line.box[0] + needed > room


def _ruled_table(lattice: _Lattice, words: list[_Run]) -> Table:
    cells: dict[tuple[int, int], _Cell] = defaultdict(list)
    for word in words:
        cells[lattice.cell_at(*centre(word.box))].append(word)
    rows = [[""] * (len(lattice.xs) - 1) for _ in lattice.ys[1:]]
    for (row, column), cell in cells.items():
        room = lattice.width(column, centre(cell[0].box)[1]) - _PADDING
        rows[row][column] = _text(_runs(cell, apart=False), room)
    return Table(rows)


def _unruled(runs: list[_Run], page: list[_Run]) -> list[tuple[float, Block]]:
    placed: list[tuple[float, Block]] = []
    found = _rows(runs)
    in_table = [len(row) > 1 for row in found]
    for place, (above, row) in enumerate(pairwise(found), start=1):
        # The end of a cell may be all that a page's end left over.
        overleaf = row[0][0].box[1] // _PAGE > above[0][0].box[1] // _PAGE
        in_table[place] |= overleaf and len(above) > 1 and row[0][0].box[0] > above[0][0].box[2]
    for is_table, alike in groupby(zip(found, in_table, strict=True), lambda each: each[1]):
        rows = [row for row, _ in alike]
        if is_table:
            placed.append((rows[0][0][0].box[1], _aligned_table(rows)))
        else:
            placed += _paragraphs([line for row in rows for line in row[0]], page)
    return placed


def _rows(runs: list[_Run]) -> list[list[_Cell]]:
    """Programs write a table cell by cell, so a step up or to the right starts the next cell."""
    rows: list[list[_Cell]] = []
    for run in runs:
        row = rows[-1] if rows else []
        last = row[-1][-1] if row else None
        if last and run.box[0] > last.box[2] and run.box[1] < last.box[3] + 0.3 * run.points:
            if len(row) == 1:
                rows[-1:] = _first_cell(row[0], run, below_a_row=len(rows) > 1)
            rows[-1].append([run])
        elif last and (len(row) == 1 or _carries_on(row, run)):
            row[-1].append(run)
        else:
            rows.append([[run]])
    return rows


def _first_cell(lines: _Cell, beside: _Run, *, below_a_row: bool) -> list[list[_Cell]]:
    """Until a second cell began, the first could not be told from the text above it."""
    start = len(lines) - 1
    while start and lines[start - 1].box[3] > beside.box[1]:
        start -= 1
    close = all(b.box[3] - a.box[3] < 1.5 * a.points for a, b in pairwise(lines))
    if below_a_row and close and all(line.box[2] < beside.box[0] for line in lines):
        start = 0  # the cells are centred, and this one is the taller
    return [[part] for part in (lines[:start], lines[start:]) if part]


def _carries_on(row: list[_Cell], run: _Run) -> bool:
    beside = max(line.box[2] for line in row[-2])
    return run.box[0] > beside and 0 < run.box[3] - row[-1][-1].box[3] < 2.5 * run.points


def _aligned_table(rows: list[list[_Cell]]) -> Table:
    boxes = [[around([line.box for line in cell]) for cell in row] for row in rows]
    width = max(map(len, rows))
    fullest = [row for row in boxes if len(row) == width]
    columns = [around([row[place] for row in fullest]) for place in range(width)]
    table = [[""] * width for _ in rows]
    for texts, row, places in zip(table, rows, boxes, strict=True):
        column = -1
        for number, (cell, box) in enumerate(zip(row, places, strict=True)):
            free = range(column + 1, width - len(row) + number + 1)
            column = next((each for each in free if columns[each][2] > box[0]), free[-1])
            texts[column] = _text(cell, columns[column][2] - columns[column][0] - 2)
    return Table(table)


def _paragraphs(lines: list[_Run], page: list[_Run]) -> list[tuple[float, Block]]:
    left, _, right, _ = around([run.box for run in page])
    sizes = Counter(round(run.points) for run in page for _ in run.text)
    usual = max(sizes, key=sizes.__getitem__)
    paragraphs = [[lines[0]]]
    for line, following in pairwise(lines):
        if not _is_wrapped(line, following, max(right - left, 350) - (line.box[0] - left) - 10):
            paragraphs.append([])
        paragraphs[-1].append(following)
    placed: list[tuple[float, Block]] = []
    for paragraph in paragraphs:
        first = paragraph[0]
        larger = round(first.points) - usual
        heading = max(1, 20 - larger) if larger > 0 else 0
        listed = _BULLET.fullmatch(first.text.partition(" ")[0])
        depth = 1 + round((first.box[0] - left) / 12) if listed and not heading else 0
        placed.append((first.box[1], Paragraph(_text(paragraph, 0), heading, depth)))
    return placed


def _lattices(rules: list[Box]) -> Iterator[_Lattice]:
    for group in _touching(rules):
        left, top, right, bottom = around(group)
        xs = [(rule[0] + rule[2]) / 2 for rule in group if _is_upright(rule)]
        ys = [(rule[1] + rule[3]) / 2 for rule in group if not _is_upright(rule)]
        lattice = _Lattice(group, _distinct([left, *xs, right]), _distinct([top, *ys, bottom]))
        if len(lattice.xs) > 2 and len(lattice.ys) > 1 and ys:
            yield lattice


def _is_upright(rule: Box) -> bool:
    return rule[3] - rule[1] > rule[2] - rule[0]


def _grown(box: Box, by: float) -> Box:
    return box[0] - by, box[1] - by, box[2] + by, box[3] + by


def _touching(rules: list[Box]) -> Iterator[list[Box]]:
    """Underlining may come close to a cell's sides, but only a rule meets another's end."""
    left = list(dict.fromkeys(rules))
    while left:
        group = [left.pop()]
        for member in group:
            near = _grown(member, 1.5)
            if met := [rule for rule in left if touch(rule, near)]:
                group += met
                left = [rule for rule in left if rule not in met]
        yield group


def _distinct(places: list[float]) -> list[float]:
    kept: list[float] = []
    for place in sorted(places):
        if not kept or place - kept[-1] > 1.5 * THICKEST_RULE:
            kept.append(place)
    return kept
