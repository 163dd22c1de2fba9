"""One page of a PDF as lines of visible text."""

import ctypes
from collections import Counter
from dataclasses import dataclass, replace
from itertools import groupby
from statistics import median
from typing import Any

import pypdfium2.raw as pdfium

from grader.files.formats.ink import PICTURED_WRITING
from grader.files.formats.notation import RAISED
from grader.files.formats.pdf.drawing import Box, Drawing, around, pointer, touch, upright
from grader.files.formats.pdf.lines import TextLine
from grader.files.formats.pdf.pieces import PageText, Piece, whole
from grader.files.formats.pdf.sight import (
    STACKED_FRACTION,
    Sight,
    crossed_out,
    has_fraction,
    is_scan,
    shows_writing,
    strike_outs_of,
)
from grader.files.pictures import is_writing
from grader.files.prose import Doubt, struck
from grader.text.display import one_line
from grader.text.lexicon import ranks

_TYPED_ON = (pdfium.FPDF_ANNOT_FREETEXT, pdfium.FPDF_ANNOT_WIDGET)
_WATERMARK_POINTS = 28
_SHORTEST_RULE = 2  # points: the width of an "i"

_DROP_CAP = 1.8  # times the size of the text beside it, at least
_SPACE = 0.2  # of the size of the type


@dataclass(frozen=True)
class PdfPage:
    lines: list[TextLine]
    hidden: list[str]
    recognised: bool  # its text is an OCR layer
    scanned: bool  # it is little but pictures
    shows_writing: bool  # and they look like writing
    typed_on: bool  # it has a form's fields, or text boxes laid on it
    pen_strokes: int
    pictured: bool
    doubts: list[Doubt]


@dataclass
class _LineParts:
    pieces: list[Piece]
    parts: list[str]  # the text of each piece
    opening: str = ""  # the drop cap that begins its first word


def read_page(document: Any, number: int) -> PdfPage:
    page, typed_on, pen_strokes, strike_outs = _load(document, number)
    try:
        drawing = Drawing(page)
        text = PageText(page, drawing)
        pieces = text.pieces()
        page.set_rotation(0)  # so that the picture of the page and its text share their axes
        sight = Sight(page, text, drawing)
        pieces, recognised = sight.sort(pieces)
        rules = [box for box in drawing.rules(_SHORTEST_RULE) if box[2] - box[0] > box[3] - box[1]]
        crossed = crossed_out(text, pieces, [*rules, *strike_outs])
        written = [piece for piece in pieces if not _is_watermark(piece)]
        lines = _lines(text, written, sight.box, crossed)
        scanned = not recognised and is_scan(sight, lines, pieces)
        pictures = [] if recognised else sight.pictures
        bare = [box for box in pictures if not any(touch(box, piece.box) for piece in written)]
        hidden = [list(run) for is_hidden, run in groupby(pieces, lambda p: p.hidden) if is_hidden]
        doubts = {
            STACKED_FRACTION: has_fraction(text, pieces, rules),
            PICTURED_WRITING: any(is_writing(sight.crop(box, margin=-2)) for box in bare),
        }
        return PdfPage(
            lines=lines,
            hidden=[whole(text.text[run[0].start : run[-1].end]) for run in hidden],
            recognised=recognised,
            scanned=scanned,
            shows_writing=scanned and shows_writing(sight),
            typed_on=typed_on,
            pen_strokes=pen_strokes,
            pictured=any(sight.share(box) > 0.25 for box in pictures),
            doubts=[doubt for doubt, found in doubts.items() if found],
        )
    finally:
        page.close()


def _load(document: Any, number: int) -> tuple[Any, bool, int, list[Box]]:
    """The page, with any text typed on it made a part of it; whether any was; how many strokes of
    a pen are on it; and the lines that were laid on it to cross words out.
    """
    page, kinds, strokes, lines = document[number], set(), 0, []
    for place in range(pdfium.FPDFPage_GetAnnotCount(page)):
        annotation = pdfium.FPDFPage_GetAnnot(page, place)
        kinds.add(pdfium.FPDFAnnot_GetSubtype(annotation))
        strokes += pdfium.FPDFAnnot_GetInkListCount(annotation)
        lines += strike_outs_of(annotation)
        pdfium.FPDFPage_CloseAnnot(annotation)
    if kinds.isdisjoint(_TYPED_ON):
        return page, False, strokes, lines
    pdfium.FPDFPage_Flatten(page, pdfium.FLAT_NORMALDISPLAY)
    page.close()
    return document[number], True, strokes, lines


def _is_watermark(piece: Piece) -> bool:
    return piece.points >= _WATERMARK_POINTS and 15 < piece.angle % 90 < 75


def _lines(text: PageText, pieces: list[Piece], page: Box, crossed: set[int]) -> list[TextLine]:
    angles: Counter[int] = Counter()
    for piece in pieces:
        angles[piece.turns] += 0 if piece.hidden else piece.length
    turns = max(angles, key=angles.__getitem__, default=0)
    rows = [row for row in _rows_of(text, pieces) if not all(p.hidden for p in row.pieces)]
    return [_line(text, row, upright(page, turns), turns, crossed) for row in rows]


def _line(text: PageText, row: _LineParts, page: Box, turns: int, crossed: set[int]) -> TextLine:
    shown = (piece for piece in row.pieces if not piece.hidden)
    main = max(shown, key=lambda piece: (piece.length > 3, piece.points))
    # Hidden words take up room too, so they count towards the line's width.
    box = upright(around([piece.box for piece in row.pieces]), turns)
    baseline = upright(text.baseline(main) * 2, turns)[1]
    parts = [row.opening]
    for piece, part in zip(row.pieces, row.parts, strict=True):
        if crossed:  # counted from its end, as a part may have been given a space in front
            places = enumerate(part, piece.end - len(part))
            part = "".join(struck(letter) if at in crossed else letter for at, letter in places)
        raised = upright(piece.box, turns)[1] > baseline + 0.15 * main.points
        if raised and piece.points < 0.85 * main.points and part.strip():
            part = part.replace(part.strip(), f"{RAISED}{part.strip()}{RAISED}")
        parts.append(" " if piece.hidden else part)
    height = max(1, page[3] - page[1])
    place = (page[3] - baseline) / height
    return TextLine(
        text=whole(one_line("".join(parts).replace(2 * RAISED, ""))),
        left=box[0] - page[0],
        right=min(box[2], page[2]) - page[0],
        depth=page[3] - baseline,
        points=main.points,
        place=place,
        room=page[2] - page[0],
        artifact=not 0.15 < place < 0.85 and _is_artifact(main),
        after_number=_after_number(text, row, turns, page),
    )


def _after_number(text: PageText, row: _LineParts, turns: int, page: Box) -> float | None:
    if not row.parts[0][:1].isdigit():
        return None
    words = [word for piece in row.pieces[:2] for word in text.words(piece)]
    if len(words) < 2 or not text.of(words[0]).strip().isdecimal():
        return None
    return upright(words[1].box, turns)[0] - page[0]


def _is_artifact(piece: Piece) -> bool:
    """Word and others tag what is not part of the text, such as a running header."""
    item, name, size = pointer(piece.handle), (ctypes.c_ushort * 16)(), ctypes.c_ulong()
    for place in range(pdfium.FPDFPageObj_CountMarks(item)):
        pdfium.FPDFPageObjMark_GetName(pdfium.FPDFPageObj_GetMark(item, place), name, 32, size)
        if bytes(name).decode("utf-16-le", "replace").startswith("Artifact\0"):
            return True
    return False


def _rows_of(text: PageText, pieces: list[Piece]) -> list[_LineParts]:
    """The lines that a reader sees, which differ from PDFium's at raised text and drop caps."""
    lines = [list(row) for _, row in groupby(pieces, lambda piece: piece.line)]
    caps = _drop_caps(text, pieces)
    if caps:
        lines = [part for line in lines for part in _without(text, line, caps)]
    rows: list[_LineParts] = []
    for line in lines:
        parts = [text.of(piece) for piece in line]
        if rows and _goes_on(rows[-1].pieces[-1], line[0]):
            if _is_spaced(text, rows[-1].pieces[-1], line[0]):
                parts[0] = " " + parts[0]
            rows[-1].pieces += line
            rows[-1].parts += parts
        else:
            rows.append(_LineParts(line, parts))
    for cap in caps:
        _open_with(text.of(cap).strip(), cap, rows)
    return rows


def _goes_on(last: Piece, first: Piece) -> bool:
    """PDFium may end a line at anything raised or lowered, such as a footnote's mark."""
    points = max(last.points, first.points)
    is_level = abs(last.box[1] - first.box[1]) < 0.7 * points
    is_next = -0.3 * points < first.box[0] - last.box[2] < 0.8 * points
    return is_level and is_next and not (last.angle or first.angle)


def _is_spaced(text: PageText, last: Piece, first: Piece) -> bool:
    if " " in text.text[last.end : first.start]:
        return True
    is_apart = first.box[0] - last.box[2] > _SPACE * max(last.points, first.points)
    return is_apart and text.of(first)[0] not in ".,;:!?)]”’"


def _drop_caps(text: PageText, pieces: list[Piece]) -> list[Piece]:
    shown = [piece for piece in pieces if not piece.hidden]
    usual = median([piece.points for piece in shown] or [0])
    return [
        piece
        for piece in shown
        if piece.points >= _DROP_CAP * usual
        and len(letter := text.of(piece).strip(' "“‘')) == 1
        and letter.isupper()
        and any(_is_beside(piece, other) for other in shown)
    ]


def _is_beside(cap: Piece, piece: Piece) -> bool:
    middle = (piece.box[1] + piece.box[3]) / 2
    return (
        cap.points >= _DROP_CAP * piece.points
        and cap.box[1] < middle < cap.box[3] + 0.3 * piece.points
        and -piece.points < piece.box[0] - cap.box[2] < 2 * piece.points
    )


def _without(text: PageText, line: list[Piece], caps: list[Piece]) -> list[list[Piece]]:
    """A drop cap can make one line of those that it spans."""
    rest = [piece for piece in line if piece not in caps]
    if len(rest) == len(line):
        return [line]
    return text.parted(rest) if rest else []


def _open_with(letter: str, cap: Piece, rows: list[_LineParts]) -> None:
    beside = [row for row in rows if _is_beside(cap, row.pieces[0])]
    if not beside:
        rows.append(_LineParts([cap], [letter]))
        return
    first = max(beside, key=lambda row: row.pieces[0].box[3])
    word = "".join(first.parts).split()[0].strip(".,;:").lower()
    is_word = letter[-1] in "AI" and word in ranks() and letter[-1].lower() + word not in ranks()
    first.opening = letter + " " * is_word
    for row in beside:  # they make room for the letter, which is no indent
        row.pieces[0] = replace(row.pieces[0], box=(cap.box[0], *row.pieces[0].box[1:]))
