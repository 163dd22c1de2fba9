"""Printed pages, read offline by RapidOCR. Its package holds its models."""

import io
import math
import re
from dataclasses import dataclass
from statistics import median
from typing import Any

import numpy as np
from PIL import Image
from rapidocr import RapidOCR

from grader.files.formats.pdf.lines import TextLine, rebuild, without_margins
from grader.files.formats.pdf.spelling import mend
from grader.files.limits import Unreadable
from grader.files.pictures import LONGEST_SIDE
from grader.text.lexicon import is_known

_SETTINGS = {
    "Global.log_level": "critical",
    "Global.max_side_len": LONGEST_SIDE,
    "Global.text_score": 0,  # or a line that is hard to read would be dropped without a word
    "Global.use_cls": False,  # it turns about one clean line in ten upside down
    "Det.limit_type": "max",
    "Det.limit_side_len": 1280,
}
_SURE = 0.9  # the recogniser's confidence in a line
_MOST_UNSURE = 0.15  # of a page's writing
_CERTAIN = 0.98  # as for print; below this, a word that no dictionary has may be OCR's own slip
_MOST_SLIPS = 0.02  # of a page's words
_PAGE_POINTS = 612  # lines are measured as if on a letter page
# Many fonts draw I and l alike: "lt", "l'm", and "Al" where no surname follows.
_CAPITAL_I = re.compile(r"(?<![\w'’])(?<!\d )l(?=[tnfs]?\b)|(?<=\bA)l\b(?!-| [A-Z])")
_UNSURE = (
    "OCR would misread it. It reads only clear print, and not every alphabet. "
    "Add --transcribe-model with a vision model, or ask for the typed document."
)


@dataclass(frozen=True)
class _Box:
    text: str
    confidence: float
    left: float
    right: float
    middle: float
    height: float

    @property
    def is_read(self) -> bool:
        """Of a line in an alphabet that it lacks, the recogniser gives the stops, and is sure."""
        letters = sum(map(str.isalnum, self.text))
        return self.confidence >= _SURE and letters >= (self.right - self.left) / self.height // 4


class Ocr:
    def __init__(self, threads: int = -1) -> None:
        threading = {"EngineConfig.onnxruntime.intra_op_num_threads": threads}
        self._engine = RapidOCR(params=_SETTINGS | threading)

    def read(self, jpeg: bytes) -> str:
        """A page's paragraphs, with a blank line between them."""
        page: Image.Image = Image.open(io.BytesIO(jpeg))
        boxes = self._boxes(page)
        if boxes is None:
            page = page.rotate(90, expand=True)
            boxes = self._boxes(page) or []
        if _unsure(boxes) > 0.5:
            boxes = min(boxes, self._boxes(page.rotate(180)) or boxes, key=_unsure)
        if _unsure(boxes) > _MOST_UNSURE or _slips(boxes) > _MOST_SLIPS:
            raise Unreadable(_UNSURE)
        [lines] = without_margins([_lines(boxes, page.size)])
        return _CAPITAL_I.sub("I", "\n\n".join(mend([each.text for each in rebuild(lines)])))

    def _boxes(self, page: Image.Image) -> list[_Box] | None:
        """With the page's tilt taken out. None if it lies on its side."""
        found: Any = self._engine(page)
        if not getattr(found, "txts", None):
            return []
        corners = np.asarray(found.boxes) @ np.array([1, 1j])  # clockwise from the top left
        along, down = corners[:, 1] - corners[:, 0], corners[:, 3] - corners[:, 0]
        if abs(down).sum() > abs(along).sum():
            return None
        tilt = np.angle(along.sum())
        centre = complex(*page.size) / 2
        level = (corners - centre) * np.exp(-1j * tilt) + centre
        return [
            _Box(text.strip(), score, min(at.real), max(at.real), at.imag.mean(), abs(side))
            for text, score, at, side in zip(found.txts, found.scores, level, down, strict=True)
            if len(text.strip()) > 2 or score > _SURE  # not a speck, or a punched hole
        ]


def _unsure(boxes: list[_Box]) -> float:
    """By length on the page, as a line that is misread also loses most of its letters."""
    whole = sum(box.right - box.left for box in boxes)
    return sum(box.right - box.left for box in boxes if not box.is_read) / (whole or 1)


def _slips(boxes: list[_Box]) -> float:
    """Neat handwriting is read with confidence, and with slips that would cost the writer marks."""
    doubtful = " ".join(box.text for box in boxes if box.confidence < _CERTAIN)
    slips = sum(not is_known(word) for word in re.findall(r"\b[a-z]{2,}\b(?![-'’])", doubtful))
    return slips / max(sum(len(box.text.split()) for box in boxes), 1)


def _lines(boxes: list[_Box], size: tuple[int, int]) -> list[TextLine]:
    scale, height = _PAGE_POINTS / size[0], median([box.height for box in boxes] or [0])
    return [
        TextLine(
            text=" ".join(box.text for box in row),
            left=row[0].left * scale,
            right=row[-1].right * scale,
            depth=row[0].middle * scale,
            points=height * scale,
            place=row[0].middle / size[1],
            room=_PAGE_POINTS,
        )
        for column in _columns(boxes)
        for row in _rows(column, height)
    ]


def _columns(boxes: list[_Box]) -> list[list[_Box]]:
    """Two, with any title over both, where nearly every line keeps to one side of the middle."""
    middle = (
        min((b.left for b in boxes), default=0) + max((b.right for b in boxes), default=0)
    ) / 2
    right = [box for box in boxes if box.left > middle]
    across = [box for box in boxes if box.left <= middle < box.right]
    if len(right) < 5 or len(across) > math.ceil(len(boxes) / 10):
        return [boxes]
    return [[box for box in boxes if box.left <= middle], right]


def _rows(boxes: list[_Box], height: float) -> list[list[_Box]]:
    rows: list[list[_Box]] = []
    for box in sorted(boxes, key=lambda box: box.middle):
        if rows and box.middle - rows[-1][0].middle < 0.45 * height:
            rows[-1].append(box)
        else:
            rows.append([box])
    return [sorted(row, key=lambda box: box.left) for row in rows]
