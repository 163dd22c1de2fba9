"""A document's bytes to the words that a reader would see."""

from pathlib import Path

from grader.intake.decoding import decode
from grader.intake.formats.plain import read_plain
from grader.intake.limits import Unreadable, read_file
from grader.intake.prose import Document

__all__ = ["Document", "Unreadable", "parse_document", "read_document"]


def read_document(path: str | Path) -> Document:
    try:
        return parse_document(read_file(Path(path)), Path(path).name)
    except Unreadable as error:
        raise Unreadable(f"{path}: {error}") from error


def parse_document(data: bytes, name: str) -> Document:
    if Path(name).suffix.lower() not in (".txt", ".md"):
        raise Unreadable("This kind of file cannot be read. Save it as plain text.")
    return read_plain(decode(data))
