"""What a reader sees of a page: which text shows, what is crossed out, and whether it is a scan."""

import math
import re
from typing import Any

import numpy as np
import pypdfium2.raw as pdfium
from numpy.typing import NDArray

from grader.files.formats.ink import FAINT, TINY_POINTS, alike
from grader.files.formats.pdf.drawing import (
    Box,
    Drawing,
    area,
    around,
    centre,
    overlap,
    pointer,
    touch,
)
from grader.files.formats.pdf.lines import TextLine
from grader.files.formats.pdf.pieces import PageText, Piece
from grader.files.pictures import is_writing
from grader.files.prose import Doubt

Pixels = NDArray[np.uint8]  # rows, columns, and blue, green, red

_SCALE = 0.65  # pixels a point
_MOST_PIXELS = 2000  # along a side
_TRACE = 10  # of 255: thin type is pale at this scale, but leaves at least this much
_LIGHT = 200

_CAPTION = re.compile(r"(fig(ure|\.)|table|chart|image|photo|graph|map|diagram) ?\d", re.IGNORECASE)
_FEW_WORDS = 25
_WHOLE_PAGE = 0.7  # a picture within the margins covers less

STACKED_FRACTION = Doubt(
    "garbled",
    "It has a fraction, which a PDF records only as two numbers near each other. "
    "Ask for the original document, or check the score against the file.",
)

_THROUGH = (0.12, 0.55)  # above the baseline, as a share of the size of the type


class Sight:
    """The page is drawn, and each piece of text is looked for in the picture."""

    def __init__(self, page: Any, text: PageText, drawing: Drawing) -> None:
        self._page, self._text = page, text
        self.box: Box = page.get_bbox()
        self.area = max(1, area(self.box))
        longest = max(self.box[2] - self.box[0], self.box[3] - self.box[1], 1)
        self._scale = min(_SCALE, _MOST_PIXELS / longest)
        self._order, self._shapes, self.strokes = drawing.order, drawing.shapes, drawing.strokes
        self.pictures = [shape.box for shape in self._shapes if shape.is_picture]
        self.pixels = self._draw()

    def sort(self, pieces: list[Piece]) -> tuple[list[Piece], bool]:
        """Marker the hidden pieces. Also says whether the text is the OCR layer of a scan."""
        doubtful = {id(piece): piece for piece in pieces if self._is_in_doubt(piece)}
        bare = self._draw_without(list(doubtful.values())) if doubtful else self.pixels
        judged = []
        for piece in pieces:
            judged += self._judge(piece, bare if id(piece) in doubtful else None)
        return judged, self._accept_ocr(judged)

    def crop(self, box: Box, pixels: Pixels | None = None, margin: int = 1) -> Pixels:
        left, top, scale = self.box[0], self.box[3], self._scale
        up, down = math.floor((top - box[3]) * scale), math.floor((top - box[1]) * scale)
        first, last = math.floor((box[0] - left) * scale), math.floor((box[2] - left) * scale)
        rows = slice(max(0, up - margin), max(0, down + 1 + margin))
        columns = slice(max(0, first - margin), max(0, last + 1 + margin))
        return (self.pixels if pixels is None else pixels)[rows, columns]

    def share(self, box: Box) -> float:
        return area(overlap(box, self.box)) / self.area

    def _draw(self) -> Pixels:
        bitmap = self._page.render(scale=self._scale, may_draw_forms=False)
        pixels: Pixels = bitmap.to_numpy()[:, :, :3]
        return pixels

    def _draw_without(self, pieces: list[Piece]) -> Pixels:
        for handle in {handle for piece in pieces for handle in self._text.objects(piece)}:
            pdfium.FPDFPageObj_SetIsActive(pointer(handle), False)
        return self._draw()

    def _is_in_doubt(self, piece: Piece) -> bool:
        """Whether ink in the piece's place could be something else's."""
        if not piece.painted:
            return False
        if min(piece.colour) > _LIGHT:
            return True
        order = self._order.get(piece.handle, 0)
        return any(
            (shape.is_picture or shape.order > order) and touch(shape.box, piece.box)
            for shape in self._shapes
        )

    def _judge(self, piece: Piece, bare: Pixels | None) -> list[Piece]:
        if not piece.painted or piece.points <= TINY_POINTS:
            piece.hidden = True
            return [piece]
        inked = self._inked_columns(piece, bare)
        piece.hidden = b"\1" not in inked
        gap = b"\0" * max(3, round(piece.points * self._scale))
        cut_off = piece.box[0] < self.box[0] or piece.box[2] > self.box[2]
        if piece.hidden or not (gap in inked or cut_off):
            return [piece]
        words = self._text.words(piece)  # part of it may be covered, or past the edge
        for word in words:
            inked = self._inked_columns(word, bare)
            word.hidden = inked.count(1) <= (len(inked) // 5 if len(inked) > 8 else 0)
        return words

    def _inked_columns(self, piece: Piece, bare: Pixels | None) -> bytes:
        """A 1 for each column of pixels in which the piece shows."""
        seen = self.crop(piece.box)
        if not seen.size:
            return b""
        if bare is None:
            change = seen.max(axis=0) - seen.min(axis=0)
            if max(piece.colour) > FAINT and change.max() < FAINT and _blends(piece, seen):
                return b""
        else:
            behind = self.crop(piece.box, bare)
            change = (np.maximum(seen, behind) - np.minimum(seen, behind)).max(axis=0)
            if _blends(piece, behind):
                return b""
        strongest = np.maximum(np.maximum(change[:, 0], change[:, 1]), change[:, 2])
        return bytes((strongest >= _TRACE).tobytes())

    def _accept_ocr(self, pieces: list[Piece]) -> bool:
        """A scan's recognised text is invisible too, but lies on a picture of the same words."""
        scans = [box for box in self.pictures if self.share(box) > 0.02]
        layer = [
            piece
            for piece in pieces
            if piece.hidden
            and piece.points > TINY_POINTS
            and any(self._belongs_to(piece, scan) for scan in scans)
        ]
        if not layer or sum(map(self.share, scans)) < 0.2:
            return False
        typed = _length([piece for piece in pieces if not piece.hidden])
        if typed > _length(layer) or not any(_contrast(self.crop(scan)) for scan in scans):
            return False
        inked = [piece for piece in layer if _contrast(self.crop(piece.box))]
        # Where the layer follows the picture closely, words on blank paper were added later.
        for piece in inked if _length(inked) > 0.6 * _length(layer) else layer:
            piece.hidden = False
        return True

    def _belongs_to(self, piece: Piece, scan: Box) -> bool:
        order = self._order.get(piece.handle, 0)
        beneath = any(shape.box == scan and shape.order > order for shape in self._shapes)
        return (beneath or not piece.painted) and touch(piece.box, scan)


def _blends(piece: Piece, behind: Pixels) -> bool:
    sample = behind[:, :: 1 + behind.shape[1] // 60].reshape(-1, 3)
    blue, green, red = np.sort(sample, axis=0)[len(sample) // 2].tolist()
    return alike(piece.colour, (red, green, blue))


def _contrast(pixels: Pixels) -> bool:
    return bool(pixels.size) and int(np.ptp(pixels[:, :, 1])) >= FAINT


def _length(pieces: list[Piece]) -> int:
    return sum(piece.length for piece in pieces)


def is_scan(sight: Sight, lines: list[TextLine], pieces: list[Piece]) -> bool:
    """A scanner's stamp in the margin, or a typed heading, does not make a page typed."""
    words = sum(len(line.text.split()) for line in lines if 0.08 < line.place < 0.9)
    if words < _FEW_WORDS and sight.strokes > 1500:  # written with a stylus, or type as outlines
        return True
    if not pieces and _rows_of_writing(sight.pixels) > 3:  # a font that does not name its letters
        return True
    pictures = [box for box in sight.pictures if sight.share(box) > 0]
    share = sum(map(sight.share, pictures))
    if share < 0.08 or any(_CAPTION.match(line.text) for line in lines):
        return False
    if words <= 3:
        return True
    whole = around(pictures)
    over = [p for p in pieces if not p.hidden and whole[1] < p.box[1] < whole[3]]
    if sum(piece.length for piece in over) > 200:  # a background, or text beside it
        return False
    rows = _rows_of_writing(sight.crop(whole, margin=-2))
    return rows >= (2 if words < _FEW_WORDS else 8) and share > 0.15


def shows_writing(sight: Sight) -> bool:
    return any(sight.share(box) > _WHOLE_PAGE for box in sight.pictures) or is_writing(sight.pixels)


def _rows_of_writing(pixels: Pixels) -> int:
    """How many bands of dark marks cross a light ground."""
    if not pixels.size:
        return 0
    grey = pixels[:, :, 1]
    paper = float(np.median(grey))
    marks = (grey < paper - 40).mean(axis=1)
    if paper < 110 or marks.mean() > 0.35:
        return 0
    written = marks > (marks.min() + marks.mean()) / 2
    return int(np.count_nonzero(written[1:] & ~written[:-1]))


def strike_outs_of(annotation: Any) -> list[Box]:
    """The lines that a PDF viewer's own tool draws, each through the middle of a marked box."""
    lines, box = [], pdfium.FS_QUADPOINTSF()
    if pdfium.FPDFAnnot_GetSubtype(annotation) == pdfium.FPDF_ANNOT_STRIKEOUT:
        for place in range(pdfium.FPDFAnnot_CountAttachmentPoints(annotation)):
            pdfium.FPDFAnnot_GetAttachmentPoints(annotation, place, box)
            middle = (box.y1 + box.y3) / 2
            lines.append((min(box.x1, box.x2), middle, max(box.x1, box.x2), middle))
    return lines


def crossed_out(text: PageText, pieces: list[Piece], rules: list[Box]) -> set[int]:
    """The places of the characters that a line runs through."""
    crossed: set[int] = set()
    level = [(p, text.baseline(p)[1]) for p in pieces if rules and not (p.angle or p.hidden)]
    for left, bottom, right, top in rules:
        met = [
            piece
            for piece, baseline in level
            if _THROUGH[0] < ((bottom + top) / 2 - baseline) / piece.points < _THROUGH[1]
            and piece.box[0] < right
            and left < piece.box[2]
        ]
        if not met:
            continue
        # A line that was printed to be written on goes on past the words.
        words, reach = around([piece.box for piece in met]), met[0].points
        if words[0] - reach < left and right < words[2] + reach:
            places = (at for piece in met for at in range(piece.start, piece.end))
            crossed |= {at for at in places if left < centre(text.letter(at))[0] < right}
    return crossed


def has_fraction(text: PageText, pieces: list[Piece], rules: list[Box]) -> bool:
    """A bar is as long as the longer of the terms that are centred just over and under it."""
    for left, _, right, height in rules:
        near = [p for p in pieces if p.box[1] - p.points < height < p.box[3] + p.points]
        words = [word for piece in near if not piece.hidden for word in text.words(piece)]
        within = [word for word in words if word.box[0] < right and left < word.box[2]]
        over = [word.box for word in within if 0 < word.box[1] - height < 0.6 * word.points]
        under = [word.box for word in within if 0 < height - word.box[3] < 0.6 * word.points]
        if over and under:
            terms, points = (around(over), around(under)), within[0].points
            is_centred = all(
                abs(centre(each)[0] - (left + right) / 2) < points / 5 for each in terms
            )
            spare = right - left - max(each[2] - each[0] for each in terms)
            if is_centred and 0 <= spare < points * 0.7:
                return True
    return False
