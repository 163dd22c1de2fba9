"""What a student typed into a PDF's form, or onto its pages.

The words are taken from the fields, since a page may draw only some of them, or none.
"""

import ctypes
import re
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from grader.files import limits
from grader.files.formats.ink import TINY_POINTS
from grader.files.formats.pdf.drawing import area, overlap
from grader.files.formats.plain import paragraphs_of
from grader.files.limits import Unreadable
from grader.files.prose import Doubt
from grader.text.display import count
from grader.text.quotes import fold

_OUT_OF_SIGHT = pdfium.FPDF_ANNOT_FLAG_HIDDEN | pdfium.FPDF_ANNOT_FLAG_NOVIEW
_WHITE = re.compile(r"(?<![\d.])(((1(\.0*)?|0?\.9\d*) +){3}rg|(1(\.0*)?|0?\.9\d*) +g)\b")
_SIZE = re.compile(r"(\d*\.?\d+) +Tf")
_ABOUT_THE_WRITER = re.compile(r"name|date|class|period|student|teacher|mail", re.IGNORECASE)
_SHORTEST_ANSWER, _SURELY_AN_ESSAY = 10, 150  # words
_LONGEST_PROMPT = 200
_OPENING = 30  # letters, by which a text is found on the page
_EMPTY = (
    "It is a form with nothing in its answer box. "
    "Ask the student to type the essay in, save the file, and hand it in again."
)
_MIXED = Doubt(
    "not_own_words",
    "Words typed into the PDF were graded together with those printed on it. "
    "Check that both are the student's.",
)


@dataclass(frozen=True)
class TypedText:
    text: str
    is_field: bool  # else a text box laid on the page, which could be a teacher's comment
    is_box: bool  # a field of several lines
    is_label: bool  # it holds a name, a date or the like
    is_hidden: bool


class Extracted(NamedTuple):
    """What `compose` makes a document of."""

    paragraphs: list[str]
    hidden: list[str]
    notes: list[str]
    doubts: list[Doubt]


def typed_in(data: bytes) -> list[TypedText]:
    """From a copy of its own, as opening a form can change how the pages are drawn."""
    with closing(pypdfium2.PdfDocument(data)) as document:
        document.init_forms()
        entries: list[TypedText] = []
        for page in document:
            entries += _typed_on(page, document.formenv)
            limits.check_length(sum(len(entry.text) for entry in entries))
            page.close()
    return list(dict.fromkeys(entries))  # one field may be shown in several places


def with_typed(drawn: Extracted, entries: list[TypedText]) -> Extracted:
    """Where the typed words are the essay, the printed ones are the teacher's."""
    shown, unseen = fold(" ".join(drawn.paragraphs)), fold(" ".join(drawn.hidden))
    typed, hidden = [], list(drawn.hidden)
    for entry in (each for each in entries if fold(each.text)):
        opening = fold(entry.text)[:_OPENING]
        if opening in shown or not (entry.is_hidden or opening in unseen):
            typed.append(entry)
        elif opening not in unseen:
            hidden.append(entry.text)
    undrawn = [entry.text for entry in typed if fold(entry.text)[:_OPENING] not in shown]
    # The end of a long answer is out of sight only until its box is scrolled.
    fields = fold(" ".join(entry.text for entry in typed if entry.is_field))
    hidden = [passage for passage in hidden if fold(passage) not in fields]
    answers = [entry for entry in typed if not entry.is_label]
    text = "\n".join(entry.text + "\n" * (entry.is_box or not entry.is_field) for entry in answers)
    printed = max(0, _words(*drawn.paragraphs, *undrawn) - _words(text))
    if not answers and any(entry.is_box for entry in entries) and printed < _LONGEST_PROMPT:
        raise Unreadable(_EMPTY)
    is_whole = not any(fold(passage) in fold(text) for passage in hidden if fold(passage))
    if is_whole and _is_the_essay(answers, printed):
        note = f"Graded the {count(_words(text), 'word')} typed into the PDF, not its printed text."
        # Words laid over that many could be a comment on them.
        may_be_comment = printed >= _SURELY_AN_ESSAY and not any(each.is_box for each in answers)
        doubts = [Doubt("unread", f"{note} Check which is the essay.")] * may_be_comment
        return Extracted(list(paragraphs_of(text)), hidden, [note], doubts)
    paragraphs = [*drawn.paragraphs, *paragraphs_of("\n\n".join(undrawn))]
    return Extracted(paragraphs, hidden, drawn.notes, [*drawn.doubts, *[_MIXED] * bool(answers)])


def _is_the_essay(answers: list[TypedText], printed: int) -> bool:
    in_boxes = _words(*(entry.text for entry in answers if entry.is_box))
    words = _words(*(entry.text for entry in answers))
    answers_a_prompt = printed < min(_LONGEST_PROMPT, 5 * in_boxes) or in_boxes >= _SURELY_AN_ESSAY
    return words >= _SHORTEST_ANSWER and (words >= printed or answers_a_prompt)


def _words(*texts: str) -> int:
    return sum(len(text.split()) for text in texts)


def _typed_on(page: Any, form: Any) -> Iterator[TypedText]:
    found = []
    for place in range(pdfium.FPDFPage_GetAnnotCount(page)):
        annotation = pdfium.FPDFPage_GetAnnot(page, place)
        rect = pdfium.FS_RECTF()
        pdfium.FPDFAnnot_GetRect(annotation, rect)
        box = (rect.left, min(rect.bottom, rect.top), rect.right, max(rect.bottom, rect.top))
        is_off_page = area(overlap(box, page.get_bbox())) < 4 * TINY_POINTS**2
        if entry := _typed_text(annotation, form, is_off_page=is_off_page):
            found.append((-round(box[3]), box[0], entry))
        pdfium.FPDFPage_CloseAnnot(annotation)
    return (entry for *_, entry in sorted(found, key=lambda each: each[:2]))


def _typed_text(annotation: Any, form: Any, *, is_off_page: bool) -> TypedText | None:
    def value(key: bytes) -> str:
        return _string(partial(pdfium.FPDFAnnot_GetStringValue, annotation, key))

    is_field = pdfium.FPDFAnnot_GetSubtype(annotation) != pdfium.FPDF_ANNOT_FREETEXT
    kind = pdfium.FPDFAnnot_GetFormFieldType(form, annotation)
    if not is_field:
        text, name, flags = value(b"Contents"), "", 0
    elif kind == pdfium.FPDF_FORMFIELD_TEXTFIELD:
        text = _string(partial(pdfium.FPDFAnnot_GetFormFieldValue, form, annotation))
        name = _string(partial(pdfium.FPDFAnnot_GetFormFieldName, form, annotation))
        flags = pdfium.FPDFAnnot_GetFormFieldFlags(form, annotation)
    elif value(b"FT") == "Tx":  # some programs lose the list of fields when they save
        text, name, flags = value(b"V"), value(b"T"), 0
    else:
        return None
    if flags & pdfium.FPDF_FORMFLAG_READONLY and _words(text) < _SURELY_AN_ESSAY:
        return None  # the form's own instructions
    size = _SIZE.search(value(b"DA"))
    is_faint = _WHITE.search(value(b"DA")) or (size and 0 < float(size[1]) <= TINY_POINTS)
    is_away = is_off_page or pdfium.FPDFAnnot_GetFlags(annotation) & _OUT_OF_SIGHT
    return TypedText(
        text,
        is_field,
        is_box=bool(flags & pdfium.FPDF_FORMFLAG_TEXT_MULTILINE),
        is_label=bool(_ABOUT_THE_WRITER.search(name)) and _words(text) < _SHORTEST_ANSWER,
        is_hidden=bool(is_faint or is_away),
    )


def _string(get: Callable[[Any, int], int]) -> str:
    size = get(None, 0)
    units = (ctypes.c_ushort * (size // 2 + 1))()
    get(units, size)
    return bytes(units).decode("utf-16-le", "replace").rstrip("\0")
