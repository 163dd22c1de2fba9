"""The lines ruled on a page, and the cells of the tables that they make."""

import ctypes
from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from grader.files.formats.pdf.drawing import Box, around, touch

_THICKEST = 3.5  # points; lines closer than this are one line
_MOST_RULES = 4000


@dataclass(frozen=True)
class Lattice:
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
        near = _grown((x, y, x, y))
        return any(_is_upright(rule) == upright and touch(rule, near) for rule in self.rules)


def read_rules(page: Any, shortest: float = 2 * _THICKEST) -> list[Box]:
    """In the page's own axes."""
    count, get = pdfium.FPDFPage_CountObjects(page), pdfium.FPDFPage_GetObject
    strokes = _rules_in(page.raw, count, get, pypdfium2.PdfMatrix())
    rules = [box for box in strokes if _is_rule(box, shortest)]
    return rules if len(rules) <= _MOST_RULES else []  # more than that is a drawing


def lattices(rules: list[Box]) -> Iterator[Lattice]:
    for group in _touching(rules):
        left, top, right, bottom = around(group)
        xs = [(rule[0] + rule[2]) / 2 for rule in group if _is_upright(rule)]
        ys = [(rule[1] + rule[3]) / 2 for rule in group if not _is_upright(rule)]
        lattice = Lattice(group, _distinct([left, *xs, right]), _distinct([top, *ys, bottom]))
        if len(lattice.xs) > 2 and len(lattice.ys) > 1 and ys:
            yield lattice


def _rules_in(holder: Any, count: int, get: Any, outer: Any) -> Iterator[Box]:
    raw = pdfium.FS_MATRIX()
    for place in range(count):
        item = get(holder, place)
        kind = pdfium.FPDFPageObj_GetType(item)
        if kind not in (pdfium.FPDF_PAGEOBJ_FORM, pdfium.FPDF_PAGEOBJ_PATH):
            continue
        pdfium.FPDFPageObj_GetMatrix(item, raw)
        matrix = pypdfium2.PdfMatrix.from_raw(raw).multiply(outer)
        if kind == pdfium.FPDF_PAGEOBJ_PATH:
            yield from _strokes(item, matrix)
        else:
            inner = pdfium.FPDFFormObj_CountObjects(item)
            yield from _rules_in(item, inner, pdfium.FPDFFormObj_GetObject, matrix)


def _strokes(path: Any, matrix: Any) -> Iterator[Box]:
    """A rule is drawn as a line, as a side of a box, or as a thin filled shape."""
    filled, stroked = ctypes.c_int(), ctypes.c_int()
    pdfium.FPDFPath_GetDrawMode(path, filled, stroked)
    x, y = ctypes.c_float(), ctypes.c_float()
    figures: list[list[Box]] = []
    for place in range(min(pdfium.FPDFPath_CountSegments(path), 5 * _MOST_RULES)):
        segment = pdfium.FPDFPath_GetPathSegment(path, place)
        pdfium.FPDFPathSegment_GetPoint(segment, x, y)
        if not figures or pdfium.FPDFPathSegment_GetType(segment) == pdfium.FPDF_SEGMENT_MOVETO:
            figures.append([])
        figures[-1].append(matrix.on_point(x.value, y.value) * 2)
    for points in figures:
        if stroked.value:
            yield from (around([start, end]) for start, end in pairwise(points))
        elif filled.value:
            yield around(points)


def _is_rule(box: Box, shortest: float) -> bool:
    thickness, length = sorted((box[2] - box[0], box[3] - box[1]))
    return thickness < _THICKEST and length > shortest


def _is_upright(rule: Box) -> bool:
    return rule[3] - rule[1] > rule[2] - rule[0]


def _grown(box: Box) -> Box:
    return box[0] - _THICKEST, box[1] - _THICKEST, box[2] + _THICKEST, box[3] + _THICKEST


def _touching(rules: list[Box]) -> Iterator[list[Box]]:
    """Underlining may come close to a cell's sides, but only a rule meets another's end."""
    left = list(dict.fromkeys(rules))
    while left:
        group = [left.pop()]
        for left_edge, top, right, bottom in group:
            near = (left_edge - 1.5, top - 1.5, right + 1.5, bottom + 1.5)
            if met := [rule for rule in left if touch(rule, near)]:
                group += met
                left = [rule for rule in left if rule not in met]
        yield group


def _distinct(places: list[float]) -> list[float]:
    kept: list[float] = []
    for place in sorted(places):
        if not kept or place - kept[-1] > 1.5 * _THICKEST:
            kept.append(place)
    return kept
