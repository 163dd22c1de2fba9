"""Whether a page's writing is a picture."""

import re

import numpy as np

from grader.files.formats.pdf.drawing import around
from grader.files.formats.pdf.lines import Line
from grader.files.formats.pdf.pieces import Piece
from grader.files.formats.pdf.sight import Pixels, Sight
from grader.files.pictures import is_writing

_CAPTION = re.compile(r"(fig(ure|\.)|table|chart|image|photo|graph|map|diagram) ?\d", re.IGNORECASE)
_FEW_WORDS = 25
_WHOLE_PAGE = 0.7  # a picture within the margins covers less


def is_scan(sight: Sight, lines: list[Line], pieces: list[Piece]) -> bool:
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
    if sum(piece.end - piece.start for piece in over) > 200:  # a background, or text beside it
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
