"""One page of a PDF as lines of visible text, and whether it is a scan."""

import ctypes
from collections import Counter
from itertools import groupby
from typing import Any

import pypdfium2.raw as pdfium

from grader.files.formats.equations import RAISED
from grader.files.formats.ink import PICTURED_WRITING
from grader.files.formats.pdf.drawing import Box, Drawing, around, pointer, touch
from grader.files.formats.pdf.glyphs import REMOVED
from grader.files.formats.pdf.lines import Line, Page
from grader.files.formats.pdf.pieces import PageText, Piece
from grader.files.formats.pdf.rows import Row, rows_of
from grader.files.formats.pdf.scans import is_scan, shows_writing
from grader.files.formats.pdf.sight import Sight
from grader.files.formats.pdf.strokes import (
    STACKED_FRACTION,
    crossed_out,
    has_fraction,
    level_rules,
    strike_outs_of,
)
from grader.files.pictures import is_writing
from grader.files.prose import struck
from grader.text.display import one_line

_TYPED_ON = (pdfium.FPDF_ANNOT_FREETEXT, pdfium.FPDF_ANNOT_WIDGET)
_WATERMARK_POINTS = 28


def read_page(document: Any, number: int) -> Page:
    page, typed_on, pen_strokes, strike_outs = _load(document, number)
    try:
        textpage = page.get_textpage()
        drawing = Drawing(page)
        text = PageText(textpage.raw, drawing)
        pieces = text.pieces()
        page.set_rotation(0)  # so that the picture of the page and its text share their axes
        sight = Sight(page, text, drawing)
        pieces, recognised = sight.sort(pieces)
        rules = level_rules(page) if drawing.strokes else []
        crossed = crossed_out(text, pieces, [*rules, *strike_outs])
        written = [piece for piece in pieces if not _is_watermark(piece)]
        lines = _lines(text, written, sight.box, crossed)
        scanned = not recognised and is_scan(sight, lines, pieces)
        pictures = [] if recognised else sight.pictures
        bare = [box for box in pictures if not any(touch(box, piece.box) for piece in written)]
        doubts = {
            STACKED_FRACTION: has_fraction(text, pieces, rules),
            PICTURED_WRITING: any(is_writing(sight.crop(box, margin=-2)) for box in bare),
        }
        return Page(
            lines=lines,
            hidden=[
                _join(text, list(run)) for hidden, run in groupby(pieces, _is_hidden) if hidden
            ],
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


def _is_hidden(piece: Piece) -> bool:
    return piece.hidden


def _is_watermark(piece: Piece) -> bool:
    return piece.points >= _WATERMARK_POINTS and 15 < piece.angle % 90 < 75


def _join(text: PageText, pieces: list[Piece]) -> str:
    return whole(text.text[pieces[0].start : pieces[-1].end])


def whole(text: str) -> str:
    text = text.replace("\x02", "\ufffe").replace(REMOVED, "")
    return (
        text
        if text.isascii()
        else text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    )


def _lines(text: PageText, pieces: list[Piece], page: Box, crossed: set[int]) -> list[Line]:
    angles: Counter[int] = Counter()
    for piece in pieces:
        angles[round(piece.angle / 90) % 4] += 0 if piece.hidden else piece.end - piece.start
    turns = max(angles, key=angles.__getitem__, default=0)
    rows = [row for row in rows_of(text, pieces) if _shown(row.pieces)]
    return [_line(text, row, upright(page, turns), turns, crossed) for row in rows]


def _shown(row: list[Piece]) -> list[Piece]:
    return [piece for piece in row if not piece.hidden]


def _line(text: PageText, row: Row, page: Box, turns: int, crossed: set[int]) -> Line:
    main = max(_shown(row.pieces), key=lambda piece: (piece.end - piece.start > 3, piece.points))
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
    return Line(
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


def _after_number(text: PageText, row: Row, turns: int, page: Box) -> float | None:
    if not row.parts[0][:1].isdigit():
        return None
    words = [word for piece in row.pieces[:2] for word in text.words(piece)]
    if len(words) < 2 or not text.of(words[0]).strip().isdecimal():
        return None
    return upright(words[1].box, turns)[0] - page[0]


def upright(box: Box, turns: int) -> Box:
    for _ in range(turns):
        box = (box[1], -box[2], box[3], -box[0])
    return box


def _is_artifact(piece: Piece) -> bool:
    """Word and others tag what is not part of the text, such as a running header."""
    item, name, size = pointer(piece.handle), (ctypes.c_ushort * 16)(), ctypes.c_ulong()
    for place in range(pdfium.FPDFPageObj_CountMarks(item)):
        pdfium.FPDFPageObjMark_GetName(pdfium.FPDFPageObj_GetMark(item, place), name, 32, size)
        if bytes(name).decode("utf-16-le", "replace").startswith("Artifact\0"):
            return True
    return False
