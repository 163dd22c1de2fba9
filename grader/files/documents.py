"""A document's bytes to the words that a reader would see, or to the pictures of its pages."""

import re
from contextlib import closing
from dataclasses import replace
from html import unescape
from importlib import import_module
from pathlib import Path

from grader.files import limits
from grader.files.formats.ink import PICTURED, PICTURED_WRITING
from grader.files.formats.pdf import PdfReader
from grader.files.formats.plain import read_plain
from grader.files.kinds import PAGES, Identified, identify
from grader.files.limits import DAMAGED, Scanned, Unreadable, read_file
from grader.files.prose import Document

Page = bytes | Document  # a JPEG, or a run of typed pages among the scanned ones

_OPENING_TAG = re.compile(r"<(p|div|h[1-6]|html|span|b|i|u|em|strong|font|[ou]l)[ >]", re.I)
_LINE_TAG = re.compile(r"<br ?/?>|</p>", re.IGNORECASE)


def read_document(path: str | Path) -> Document:
    try:
        with closing(PdfReader()) as pdfs:
            return document_in(identify(read_file(Path(path)), Path(path).name), pdfs)
    except Unreadable as error:
        raise Unreadable(f"{path}: {error}") from error


def document_in(file: Identified, pdfs: PdfReader) -> Document:
    try:
        return _read(file, pdfs)
    except Unreadable as error:
        if file.suffix == ".pages":
            raise Unreadable(PAGES) from error
        raise


@limits.unreadable_on_error()
def _read(file: Identified, pdfs: PdfReader) -> Document:
    if file.format.refusal:
        raise Unreadable(file.format.refusal)
    if file.kind == "picture":
        raise Scanned("It is a photo or scan, with no text to read.")
    if file.kind == "pdf":
        return pdfs.read(file.data)
    if file.format.is_text:
        limits.check_markup_size(len(file.data))
    module, function = file.format.reader.split(".")
    document: Document = getattr(import_module(f"grader.files.formats.{module}"), function)(file)
    if _may_picture_writing(file, document):
        return replace(document, doubts=(*document.doubts, PICTURED_WRITING))
    return document


def _may_picture_writing(file: Identified, document: Document) -> bool:
    if file.kind not in ("word", "opendocument"):  # their pictures cannot be taken out
        return PICTURED in document.notes
    names = [name for name in file.package.names() if name.startswith(("word/media/", "pictures/"))]
    if not names:
        return False
    from grader.files.pictures import is_picture_of_writing

    return any(is_picture_of_writing(file.package.picture(n)) for n in names[: limits.SCAN_PAGES])


@limits.unreadable_on_error()
def read_typed(cell: str) -> Document:
    """What a student typed into a box, which an LMS may have kept as HTML."""
    if re.fullmatch(r"https?://\S+", cell):
        raise Unreadable(limits.ONLY_A_LINK)
    if re.match(r"&lt;(p|div)(&gt;| )", cell):
        cell = unescape(cell)
    # An essay about HTML may name a tag, but does not open with one or end its lines in them.
    if len(_LINE_TAG.findall(cell)) > 1 or (_OPENING_TAG.match(cell) and "</" in cell):
        from grader.files.formats.web import read_html

        return read_html(cell)
    return read_plain(cell)


def pages_of(file: Identified, pdfs: PdfReader) -> list[Page]:
    """Of a file whose writing is in pictures."""
    from grader.files.pictures import pages_of_picture

    if file.kind == "pdf":
        return pdfs.pages(file.data)
    if file.kind == "picture":
        return [*pages_of_picture(file.data)]
    if file.kind not in ("word", "opendocument"):
        raise Unreadable(
            "Its pictures cannot be taken out of it. Save it as a PDF."
            if file.format.reader
            else DAMAGED
        )
    names = _pasted_in(file)
    limits.check_pages(len(names), scanned=True)
    return [page for name in names for page in pages_of_picture(file.package.picture(name))]


def _pasted_in(file: Identified) -> list[str]:
    """The parts that hold a document's pictures, in the order in which it shows them."""
    from grader.files.package import attributes, below

    package = file.package
    if file.kind == "opendocument":
        images = below(package.xml("content.xml"), "image")
        names = [attributes(image).get("href", "") for image in images]
    else:
        main = package.main_part or ""
        parts = {key: name for key, _, name in package.links(main)}
        shown = map(attributes, package.xml(main).iter("{*}blip", "{*}imagedata"))
        names = [parts.get(each.get("embed") or each.get("id", ""), "") for each in shown]
    return [name for name in dict.fromkeys(names) if name in package]
