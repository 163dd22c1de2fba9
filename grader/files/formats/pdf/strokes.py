"""Level lines that change what a page says: those through words, and the bars of fractions."""

from typing import Any

import pypdfium2.raw as pdfium

from grader.files.formats.pdf.drawing import Box, around
from grader.files.formats.pdf.pieces import PageText, Piece
from grader.files.formats.pdf.rules import read_rules
from grader.files.prose import Doubt

STACKED_FRACTION = Doubt(
    "garbled",
    "It has a fraction, which a PDF records only as two numbers near each other. "
    "Ask for the original document, or check the score against the file.",
)

_SHORTEST = 2  # points: the width of an "i"
_THROUGH = (0.12, 0.55)  # above the baseline, as a share of the size of the type


def level_rules(page: Any) -> list[Box]:
    return [box for box in read_rules(page, _SHORTEST) if box[2] - box[0] > box[3] - box[1]]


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
            crossed |= {at for at in places if left < _middle(text.letter(at)) < right}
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
            is_centred = all(abs(_middle(each) - (left + right) / 2) < points / 5 for each in terms)
            spare = right - left - max(each[2] - each[0] for each in terms)
            if is_centred and 0 <= spare < points * 0.7:
                return True
    return False


def _middle(box: Box) -> float:
    return (box[0] + box[2]) / 2
