"""A whole PDF, from its bytes to its text. This runs in the worker process."""

import math
import pickle
import re
import sys
import zlib
from contextlib import closing, suppress
from itertools import groupby
from pathlib import Path

import pypdfium2
import pypdfium2.raw as pdfium

from grader.files import limits
from grader.files.formats.ink import PICTURED
from grader.files.formats.notation import UNKNOWN_SYMBOL
from grader.files.formats.pdf.forms import Extracted, typed_in, with_typed
from grader.files.formats.pdf.lines import (
    join_lines,
    lift_footnotes,
    rebuild,
    without_line_numbers,
    without_margins,
)
from grader.files.formats.pdf.pages import PdfPage, read_page
from grader.files.formats.pdf.spelling import LINE_END_HYPHEN, LOST, mend, still_garbled
from grader.files.formats.pdf.tables import blocks_in
from grader.files.limits import DAMAGED, EXPORT_AGAIN, PASSWORD, Scanned, Unreadable
from grader.files.outline import Outline
from grader.files.pictures import PIXELS, as_jpeg
from grader.files.prose import Document, Doubt, compose, garbled, with_quotation_marks

_STREAM = re.compile(rb">>\s*stream\r?\n")
_DEFLATED = re.compile(rb"/Filter\s*\[?\s*/FlateDecode")
_LOST_SYMBOL = re.compile(rf"\w {LOST.pattern} ")  # one that opens a paragraph is a bullet
_LOCKED = (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY)
_TYPED_ESSAY, _LONGEST_PROMPT = 100, 150  # words
_SIGNATURE = 60  # strokes of a pen, at most
_BALLOON = re.compile(r"Commented \[\w+\]:|(?:^|(?<=[a-z.] ))(?:Deleted|Formatted): ")  # Word's
_MARKUP = Doubt(
    "not_own_words",
    "Its margin shows comments or tracked changes, which were read with the essay. "
    "Ask for the original document.",
)
_OCR_LAYER = Doubt(
    "transcribed",
    "It is a scan. Its text comes from the scanner's OCR, which may have misread words. "
    "Compare it with the file.",
)


def serve() -> None:
    """Answer each request on standard input with what was read, or with why nothing was."""
    _limit_memory()
    print("ready", flush=True)
    readers = {"text": _read_text, "pages": _read_scan, "outline": _read_outline}
    while True:  # until it is stopped, or its input is closed
        wanted, data = pickle.load(sys.stdin.buffer)
        try:
            with limits.unreadable_on_error():
                answer = readers[wanted](data)
        except Unreadable as error:
            if isinstance(error.__cause__, MemoryError):
                return
            answer = error
        pickle.dump(answer, sys.stdout.buffer)
        sys.stdout.flush()


def _limit_memory() -> None:
    if sys.platform == "linux":  # other systems do not enforce it
        import resource

        with suppress(OSError, ValueError):
            in_use = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
            resource.setrlimit(resource.RLIMIT_AS, (in_use + limits.PDF_MEMORY_BYTES,) * 2)


def _read_outline(data: bytes) -> Outline:
    _read_text(data)  # which refuses a scan, and a damaged file
    return [*blocks_in(data)]


def _read_text(data: bytes) -> Document:
    pages = _read_pages(data)
    typed = typed_in(data) if any(page.typed_on for page in pages) else []
    _refuse_scans(pages, sum(len(each.text.split()) for each in typed))
    text = _drawn_text(pages)
    if typed:
        text = with_typed(text, typed)
    if any(page.recognised for page in pages):
        text.doubts.append(_OCR_LAYER)
    if any(page.pictured or page.scanned for page in pages):
        text.notes.append(PICTURED)
    return compose(*text)


def _read_scan(data: bytes) -> list[bytes | Document]:
    """Each scanned page as a JPEG, and each run of typed pages as its text."""
    pages = _read_pages(data)
    scans = _scans(pages, 0)
    limits.check_pages(len(scans), scanned=True)
    found: list[bytes | Document] = []
    with closing(pypdfium2.PdfDocument(data)) as document:
        for is_scan, places in groupby(range(len(pages)), scans.__contains__):
            if not is_scan:
                found.append(compose(*_drawn_text([pages[place] for place in places])))
                continue
            for page in (document[place] for place in places):
                scale = math.sqrt(PIXELS / math.prod(page.get_size()))
                found.append(as_jpeg(page.render(scale=scale).to_pil()))
                page.close()
    return found


def _drawn_text(pages: list[PdfPage]) -> Extracted:
    lines = without_margins(without_line_numbers([page.lines for page in pages]))
    bodies, footnotes = lift_footnotes(lines)
    body = with_quotation_marks(list(rebuild([line for body in bodies for line in body])))
    paragraphs = mend([*body, *map(join_lines, footnotes)])
    doubts = [*_lost_letters(paragraphs), *(doubt for page in pages for doubt in page.doubts)]
    if any(_BALLOON.search(line.text) for page in pages for line in page.lines):
        doubts.append(_MARKUP)
    hidden = [text.replace(LINE_END_HYPHEN, "-") for page in pages for text in page.hidden]
    return Extracted([LOST.sub("", paragraph) for paragraph in paragraphs], hidden, [], doubts)


def _check_streams(data: bytes) -> None:
    """PDFium makes what it can of a broken file, which may be half an essay, and says nothing."""
    end = data.rfind(b"%%EOF")
    if data.find(b"startxref", max(0, end)) >= 0 > end:
        end = len(data)  # only the last line is missing
    if end < 0 or b" obj" in data[end:]:
        raise Unreadable(DAMAGED)
    if b"/Encrypt" in data:
        return
    room = limits.PDF_UNPACKED_BYTES
    for stream in _STREAM.finditer(data):
        about = data[max(0, stream.start() - 1000) : stream.start()].rpartition(b" obj")[2]
        if _DEFLATED.search(about) and not re.search(rb"/Image|/EmbeddedFile|/Length 0\s*/", about):
            room -= _unpacked_size(memoryview(data)[stream.end() :], room)
            if room < 0:
                size = limits.megabytes(limits.PDF_UNPACKED_BYTES)
                raise Unreadable(f"It unpacks to more than the limit of {size}. {EXPORT_AGAIN}")


def _unpacked_size(packed: memoryview, room: int) -> int:
    unpacker, size = zlib.decompressobj(), 0
    if bytes(packed[:12]).strip().startswith(b"endstream"):
        return 0
    for start in range(0, len(packed), 4096):
        try:
            size += len(unpacker.decompress(packed[start : start + 4096]))
        except zlib.error as error:
            raise Unreadable(DAMAGED) from error
        if unpacker.eof or size > room:
            break
    return size


def _read_pages(data: bytes) -> list[PdfPage]:
    _check_streams(data)
    try:
        with closing(pypdfium2.PdfDocument(data)) as document:
            limits.check_pages(len(document), scanned=False)
            if document.get_formtype() == pdfium.FORMTYPE_XFA_FULL:
                raise Unreadable(
                    "It is a form that only Adobe Reader shows. Print it to PDF there."
                )
            pages, characters = [], 0
            for number in range(len(document)):
                pages.append(read_page(document, number))
                characters += sum(len(line.text) for line in pages[-1].lines)
                limits.check_length(characters)
            return pages
    except pypdfium2.PdfiumError as error:
        raise Unreadable(PASSWORD if error.err_code in _LOCKED else DAMAGED) from error


def _scans(pages: list[PdfPage], typed_words: int) -> list[int]:
    """The pages whose writing is no text. Beside a typed essay, other pictures only illustrate."""
    words = sum(len(line.text.split()) for page in pages for line in page.lines)
    if words + typed_words < _LONGEST_PROMPT and sum(p.pen_strokes for p in pages) > _SIGNATURE:
        return [at for at, page in enumerate(pages) if page.pen_strokes or page.scanned]
    if typed_words >= _TYPED_ESSAY:  # on a scanned worksheet
        return []
    is_typed = words >= _TYPED_ESSAY
    return [
        at for at, page in enumerate(pages) if (page.shows_writing if is_typed else page.scanned)
    ]


def _refuse_scans(pages: list[PdfPage], typed_words: int) -> None:
    scans = [str(place + 1) for place in _scans(pages, typed_words)]
    if scans and len(scans) == len(pages):
        raise Scanned("It is a scan, with no text to read.", len(scans))
    if scans:
        which = f"page {scans[0]} is" if len(scans) == 1 else f"pages {', '.join(scans[:10])} are"
        raise Scanned(f"Only part of it is text: {which} scanned or pictured.", len(scans))


def _lost_letters(paragraphs: list[str]) -> list[Doubt]:
    text = " ".join(paragraphs)
    words = text.split()
    lost = [w for w in words if len(w) > 1 and LOST.search(w)] if LOST.search(text) else []
    run_together = len(text) > max(200, 20 * len(words)) and text[:200].isascii()
    if len(lost) > 0.1 * len(words) or run_together:
        raise Unreadable(f"Its text comes out garbled, though it may look right. {EXPORT_AGAIN}")
    damaged = [LOST.sub("?", word) for word in lost] or still_garbled(text)
    doubts = [garbled(damaged)] if damaged else []
    return doubts + [UNKNOWN_SYMBOL] * any(_LOST_SYMBOL.search(each) for each in paragraphs)
