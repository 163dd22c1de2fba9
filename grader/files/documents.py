"""A document's bytes to the words that a reader would see."""

from contextlib import closing
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from grader.files import limits
from grader.files.archives import DAMAGED
from grader.files.formats.ink import PICTURED, PICTURED_WRITING
from grader.files.formats.pdf import PdfReader
from grader.files.kinds import PAGES, Identified, identify
from grader.files.limits import Scanned, Unreadable, read_file
from grader.files.prose import Document

__all__ = ["Document", "Unreadable", "document_in", "parse_document", "read_document"]


def read_document(path: str | Path) -> Document:
    try:
        with closing(PdfReader()) as pdfs:
            return parse_document(read_file(Path(path)), Path(path).name, pdfs)
    except Unreadable as error:
        raise Unreadable(f"{path}: {error}") from error


def parse_document(data: bytes, name: str, pdfs: PdfReader) -> Document:
    return document_in(identify(data, name), pdfs)


def document_in(file: Identified, pdfs: PdfReader) -> Document:
    try:
        return _read(file, pdfs)
    except Unreadable as error:
        if file.suffix == ".pages":
            raise Unreadable(PAGES) from error
        raise
    except Exception as error:  # whatever a malformed file does to a parser, the rest are read
        raise Unreadable(DAMAGED) from error


@limits.needs_libraries()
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
