"""The text of one page, cut into pieces that are each drawn in one way."""

import ctypes
import math
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import Any

import pypdfium2.raw as pdfium

from grader.files import limits
from grader.files.formats.ink import TINY_POINTS, Colour
from grader.files.formats.notation import as_drawn
from grader.files.formats.pdf.drawing import Box, Drawing, address, around, centre, pointer

# PDFium marks a hyphen that ends a line, and puts no line break after it.
_LINE = re.compile("[^\r\n\ufffe\x02]+[\ufffe\x02]?")
_WORD = re.compile(r"\S+\s*")
_UNPAINTED = (pdfium.FPDF_TEXTRENDERMODE_INVISIBLE, pdfium.FPDF_TEXTRENDERMODE_CLIP)

_REMOVED = "\ufdd1"  # holds the place of a character; Unicode keeps it for internal use

_COMBINING = dict(
    zip(
        "`´ˆ˜¯˘˙¨˚˝ˇ¸˛",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
_ACCENT = re.compile(f"[{''.join(_COMBINING)}]")
_MOST_ACCENTS = 300  # on a page
_NEAREST_FIRST = sorted(range(-100, 101), key=abs)[1:]  # a capital's accent may be recorded far off


@dataclass(slots=True)
class Piece:
    """Neighbouring characters that are drawn alike."""

    start: int
    end: int
    line: int
    box: Box
    points: float
    angle: int  # in degrees
    colour: Colour
    painted: bool
    handle: int  # of the PDF object that draws its first character
    hidden: bool = False

    @property
    def length(self) -> int:
        return self.end - self.start

    @property
    def turns(self) -> int:
        return round(self.angle / 90) % 4


class PageText:
    def __init__(self, page: Any, drawing: Drawing) -> None:
        self._page, self._stretch = page.get_textpage(), drawing.stretch
        self.handle = handle = self._page.raw
        self._objects: dict[int, int] = {}
        count = max(0, pdfium.FPDFText_CountChars(handle))
        limits.check_length(count)
        units = (ctypes.c_ushort * (2 * count + 1))()
        written = pdfium.FPDFText_GetText(handle, 0, count, units)
        text = bytes(units)[: 2 * count].decode("utf-16-le", "replace")
        if written != count + 1 or len(text) != count:
            # Some characters were dropped or paired, so places in the text would be wrong.
            text = "".join(chr(pdfium.FPDFText_GetUnicode(handle, place)) for place in range(count))
        self.text = _as_seen(text, self._page)
        self._numbers = [ctypes.c_double() for _ in range(4)]
        self._channels = [ctypes.c_uint() for _ in range(4)]
        self._matrix = pdfium.FS_MATRIX()

    def pieces(self) -> list[Piece]:
        lines = [
            (match.end() - len(match[0].lstrip()), self._last(*match.span()), match.end())
            for match in _LINE.finditer(self.text)
            if not match[0].isspace()
        ]
        rows = []
        for number, (first, last, end) in enumerate(lines):
            starts = [first]
            # PDFium sorts a line's objects by place, so another can lie between two alike ends.
            if not (
                0 < number < len(lines) - 1 and self._is_one_stretch(lines[number - 1 : number + 2])
            ):
                starts += self._changes(first, last)
            rows += self.parted([self._piece(*span, number) for span in pairwise([*starts, end])])
        for number, row in enumerate(rows):
            for piece in row:
                piece.line = number
        return [piece for row in rows for piece in row]

    def parted(self, row: list[Piece]) -> list[list[Piece]]:
        """PDFium sometimes puts only a space between two lines."""
        _, bottom, _, top = around([piece.box for piece in row])
        if row[0].angle or top - bottom < 1.6 * row[0].points:
            return [row]
        words = [word for piece in row for word in self.words(piece)]
        starts = [
            place
            for place, (word, following) in enumerate(pairwise(words), start=1)
            if following.box[0] < word.box[0] and following.box[3] < word.box[1] + 0.2 * word.points
        ]
        return [words[a:b] for a, b in pairwise([0, *starts, len(words)])] if starts else [row]

    def _is_one_stretch(self, lines: list[tuple[int, int, int]]) -> bool:
        if not self._stretch:
            return False
        ends = {self._stretch.get(self._object(place)) for line in lines for place in line[:2]}
        return len(ends) == 1 and None not in ends

    def of(self, piece: Piece) -> str:
        return self.text[piece.start : piece.end]

    def words(self, piece: Piece) -> list[Piece]:
        spans = _WORD.finditer(self.text, piece.start, piece.end)
        return [self._piece(*word.span(), piece.line) for word in spans]

    def objects(self, piece: Piece) -> set[int]:
        first, last = self._object(piece.start), self._object(self._last(piece.start, piece.end))
        if first == last:
            return {first}
        return {self._object(place) for place in range(piece.start, piece.end)} - {0}

    def baseline(self, piece: Piece) -> tuple[float, float]:
        x, y = self._numbers[:2]
        pdfium.FPDFText_GetCharOrigin(self.handle, piece.start, x, y)
        return x.value, y.value

    def letter(self, place: int) -> Box:
        return self._box(place, place + 1)

    def _last(self, start: int, end: int) -> int:
        return start + len(self.text[start:end].rstrip()) - 1

    def _object(self, place: int) -> int:
        if place not in self._objects:
            self._objects[place] = address(pdfium.FPDFText_GetTextObject(self.handle, place))
        return self._objects[place]

    def _changes(self, first: int, last: int) -> Iterator[int]:
        """Where one PDF object gives way to another. Halving spares a call for each character."""
        if self._object(first) == self._object(last):
            return
        between = self.text[first + 1 : last]
        if not between.strip():
            yield last
            return
        middle = (first + last) // 2
        if self.text[middle].isspace():  # which may have no object
            after = last - len(self.text[middle:last].lstrip())
            middle = after if after < last else self._last(first, middle)
        yield from self._changes(first, middle)
        yield from self._changes(middle, last)

    def _piece(self, start: int, end: int, line: int) -> Piece:
        matrix, (red, green, blue, alpha) = self._matrix, self._channels
        pdfium.FPDFText_GetMatrix(self.handle, start, matrix)
        size = abs(pdfium.FPDFText_GetFontSize(self.handle, start))
        mode = pdfium.FPDFTextObj_GetTextRenderMode(pointer(self._object(start)))
        outlined = mode == pdfium.FPDF_TEXTRENDERMODE_STROKE
        read_colour = pdfium.FPDFText_GetStrokeColor if outlined else pdfium.FPDFText_GetFillColor
        if not read_colour(self.handle, start, red, green, blue, alpha):
            red.value, green.value, blue.value, alpha.value = 0, 0, 0, 255
        box = self._box(start, self._last(start, end) + 1)
        points = size * math.hypot(matrix.c, matrix.d)
        if points <= TINY_POINTS:  # a font drawn from pictures can state any size
            points = max(points, min(box[2] - box[0], box[3] - box[1]) / 1.3)
        return Piece(
            *(start, end, line, box),
            points=points if math.hypot(matrix.a, matrix.b) > 0.15 * abs(matrix.d) else 0,
            angle=round(math.degrees(math.atan2(matrix.b, matrix.a))) % 360,
            colour=(red.value, green.value, blue.value),
            painted=mode not in _UNPAINTED and alpha.value > 20,
            handle=self._object(start),
        )

    def _box(self, start: int, end: int) -> Box:
        left, top, right, bottom = self._numbers
        boxes = []
        for place in range(pdfium.FPDFText_CountRects(self.handle, start, end - start)):
            pdfium.FPDFText_GetRect(self.handle, place, left, top, right, bottom)
            boxes.append((left.value, bottom.value, right.value, top.value))
        return around(boxes or [(0, 0, 0, 0)])


def _as_seen(text: str, page: Any) -> str:
    """Mend the characters that are recorded otherwise than they look. Each keeps its place."""

    def hyphen_or_lost(found: re.Match[str]) -> str:
        """PDFium has one mark for a hyphen that ends a line and a shape that names no letter."""
        return found[0] if pdfium.FPDFText_IsHyphen(page, found.start()) == 1 else "\ufffd"

    def symbol(found: re.Match[str]) -> str:
        name = ctypes.create_string_buffer(64)
        pdfium.FPDFText_GetFontInfo(page, found.start(), name, len(name), None)
        return as_drawn(found[0], name.value.decode("latin-1"))

    text = re.sub("[\ufffe\x02]", hyphen_or_lost, text.replace("\0", "\ufffd"))
    return _with_accents(re.sub("[\uf020-\uf0ff]", symbol, text), page)


def _with_accents(text: str, page: Any) -> str:
    """LaTeX draws "é" as "´" over "e". In "Ana´s" the same mark stands over nothing."""
    letters = list(text)
    for accent in islice(_ACCENT.finditer(text), _MOST_ACCENTS):
        at = accent.start()
        box = page.get_charbox(at)
        places = (at + step for step in _NEAREST_FIRST if 0 <= at + step < len(text))
        near = (place for place in places if text[place].isalpha())
        place = next((each for each in near if _sits_on(box, page.get_charbox(each))), None)
        if place is not None:
            whole = text[place].replace("ı", "i") + _COMBINING[accent[0]]
            if len(whole := unicodedata.normalize("NFC", whole)) == 1:
                is_alone = not (text[at - 1 : at].strip() or text[at + 1 : at + 2].strip())
                letters[place], letters[at] = whole, " " if is_alone else _REMOVED
    return "".join(letters)


def _sits_on(accent: Box, letter: Box) -> bool:
    reach = 0.6 * (letter[3] - letter[1])
    is_near = accent[1] < letter[3] + reach and accent[3] > letter[1] - reach / 2
    return is_near and letter[0] < centre(accent)[0] < letter[2]


def whole(text: str) -> str:
    """Once the places of its characters no longer matter."""
    text = text.replace("\x02", "\ufffe").replace(_REMOVED, "")
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
