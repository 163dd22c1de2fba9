"""The objects that make up a page, in the order in which they are drawn, and their boxes."""

import ctypes
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

Box = tuple[float, float, float, float]  # left, bottom, right, top; in points

THICKEST_RULE = 3.5  # points
_MOST_SHAPES, _MOST_RULES = 500, 4000
_FEW_OBJECTS = 70  # about one a line, so that grouping them would save no time


@dataclass(frozen=True)
class Shape:
    order: int  # later shapes are drawn over earlier ones
    box: Box
    is_picture: bool


class Drawing:
    """Objects are known by their addresses. Some programs make one for every word or letter."""

    def __init__(self, page: Any) -> None:
        self.order: dict[int, int] = {}
        self.stretch: dict[int, int] = {}  # the same number for text drawn alike, without a break
        self.shapes: list[Shape] = []
        self.strokes = 0
        self._paths: list[tuple[Any, Any]] = []  # each with its matrix
        self._matrix, self._size = pdfium.FS_MATRIX(), ctypes.c_float()
        self._colour = (ctypes.c_uint * 4)()
        self._channels = [
            ctypes.pointer(ctypes.c_uint.from_buffer(self._colour, 4 * n)) for n in range(4)
        ]
        self._survey(
            page.raw,
            pdfium.FPDFPage_CountObjects(page),
            pdfium.FPDFPage_GetObject,
            pypdfium2.PdfMatrix(),
        )
        self.shapes.sort(key=lambda shape: -area(shape.box))
        del self.shapes[_MOST_SHAPES:]

    def rules(self, shortest: float) -> list[Box]:
        """The straight lines longer than this. More than a few thousand are a drawing."""
        rules = []
        for box in (box for path in self._paths for box in _strokes(*path)):
            thickness, length = sorted((box[2] - box[0], box[3] - box[1]))
            if thickness < THICKEST_RULE and length > shortest:
                rules.append(box)
        return rules if len(rules) <= _MOST_RULES else []

    def _survey(self, holder: Any, count: int, get: Any, outer: Any) -> None:
        manner, stretch = None, 0
        for place in range(count):
            item = get(holder, place)
            handle, kind = address(item), pdfium.FPDFPageObj_GetType(item)
            self.order[handle] = len(self.order)
            if kind != pdfium.FPDF_PAGEOBJ_TEXT:
                self._add(item, kind, outer)
                manner = None
            elif count > _FEW_OBJECTS:
                earlier, manner = manner, self._manner(item)
                stretch = stretch if manner and manner == earlier else handle
                self.stretch[handle] = stretch

    def _manner(self, item: Any) -> tuple[float, bytes, bytes] | None:
        if pdfium.FPDFTextObj_GetTextRenderMode(item) != pdfium.FPDF_TEXTRENDERMODE_FILL:
            return None
        pdfium.FPDFTextObj_GetFontSize(item, self._size)
        pdfium.FPDFPageObj_GetMatrix(item, self._matrix)
        pdfium.FPDFPageObj_GetFillColor(item, *self._channels)
        return self._size.value, bytes(self._matrix)[:16], bytes(self._colour)  # scale, not place

    def _add(self, item: Any, kind: int, outer: Any) -> None:
        pdfium.FPDFPageObj_GetMatrix(item, self._matrix)
        matrix = pypdfium2.PdfMatrix.from_raw(self._matrix).multiply(outer)
        if kind == pdfium.FPDF_PAGEOBJ_FORM:
            count = pdfium.FPDFFormObj_CountObjects(item)
            self._survey(item, count, pdfium.FPDFFormObj_GetObject, matrix)
            return
        if kind == pdfium.FPDF_PAGEOBJ_PATH:
            self._paths.append((item, matrix))
        self.strokes += max(0, pdfium.FPDFPath_CountSegments(item))
        left, bottom, right, top = (ctypes.c_float() for _ in range(4))
        pdfium.FPDFPageObj_GetBounds(item, left, bottom, right, top)
        box = outer.on_rect(left.value, bottom.value, right.value, top.value)
        if min(box[2] - box[0], box[3] - box[1]) > 3:  # more than a rule or an underline
            self.shapes.append(Shape(len(self.order), box, kind == pdfium.FPDF_PAGEOBJ_IMAGE))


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


def address(handle: Any) -> int:
    return ctypes.addressof(handle.contents) if handle else 0


def pointer(handle: int) -> Any:
    return ctypes.cast(handle, pdfium.FPDF_PAGEOBJECT)


def around(boxes: list[Box]) -> Box:
    if len(boxes) == 1:
        return boxes[0]
    lefts, bottoms, rights, tops = zip(*boxes, strict=True)
    return min(lefts), min(bottoms), max(rights), max(tops)


def overlap(a: Box, b: Box) -> Box:
    return max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])


def touch(a: Box, b: Box) -> bool:
    return a[1] < b[3] and b[1] < a[3] and a[0] < b[2] and b[0] < a[2]


def area(box: Box) -> float:
    return max(0, box[2] - box[0]) * max(0, box[3] - box[1])


def centre(box: Box) -> tuple[float, float]:
    return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2


def upright(box: Box, turns: int) -> Box:
    """For text that was given this many quarter turns."""
    for _ in range(turns):
        box = (box[1], -box[2], box[3], -box[0])
    return box
