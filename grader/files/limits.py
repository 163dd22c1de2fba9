"""Why a file is refused. Each limit is far above real use, and docs/essays.md lists them."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from grader.errors import GraderError

MB = 1024 * 1024

FILE_BYTES = 100 * MB  # one document or sheet, pictures included
MARKUP_BYTES = 20 * MB  # the text and markup of one document
MARKUP_TAGS = 500_000
WORKBOOK_BYTES = 200 * MB  # an xlsx file, unpacked
UNPACKED_BYTES = 2048 * MB  # a ZIP, with the ZIPs inside it
ZIP_ENTRIES = 20_000
ZIP_NESTING = 4
PAGES = 200
SCAN_PAGES = 30
PICTURE_PIXELS = 60_000_000
PDF_UNPACKED_BYTES = 100 * MB  # without its pictures
PDF_MEMORY_BYTES = 768 * MB
PDF_SECONDS = 30
WORDS = 50_000
CHARACTERS = 20 * WORDS
SHEET_ROWS = 200_000
SHEET_CELLS = 2_000_000

DAMAGED = "The file is damaged or was only partly downloaded. Download it, or ask for it, again."
EXPORT_AGAIN = "Ask for the original document, or for a PDF exported from it again."
ONLY_A_LINK = "Only a link was handed in. Follow it, download the essay, and grade that file."
PASSWORD = "It is protected by a password. Ask the student for a copy without one."


class Unreadable(GraderError):
    """A file that cannot be read. The message gives the cause and the cure."""


class Scanned(Unreadable):
    """Its writing is in pictures, which OCR or a vision model could read."""

    def __init__(self, what: str, pages: int = 1) -> None:
        super().__init__(what, pages)
        self.what, self.pages = what, pages

    def __str__(self) -> str:
        return f"{self.what} Use the typed document, or run text recognition (OCR) on this one."


@contextmanager
def unreadable_on_error(reason: str = DAMAGED) -> Iterator[None]:
    """A malformed file can make a parser raise anything, and must not stop the other files."""
    try:
        yield
    except GraderError:
        raise
    except ImportError as error:  # readers load on first use; this is no fault of the file
        raise Unreadable(
            f"A library that reads this kind of file did not load ({error}). "
            "Install essay-grader again."
        ) from error
    except Exception as error:
        raise Unreadable(reason) from error


def megabytes(size: int) -> str:
    return f"{size // MB:,} MB"


def read_stream(stream: IO[bytes]) -> bytes:
    whole = io.BytesIO()
    while piece := stream.read(MB):
        check_file_size(whole.tell() + len(piece))
        whole.write(piece)
    return whole.getvalue()


def read_file(path: Path) -> bytes:
    try:
        check_file_size(path.stat().st_size)
        with path.open("rb") as stream:
            return read_stream(stream)
    except OSError as error:
        raise cannot_open(error) from error


def cannot_open(error: OSError) -> Unreadable:
    return Unreadable(
        f"It cannot be opened ({error.strerror or error}). "
        "Check the path, and that you are allowed to read it."
    )


def check_file_size(size: int) -> None:
    if size > FILE_BYTES:
        raise Unreadable(
            f"The file is larger than the limit of {megabytes(FILE_BYTES)}. "
            "Save a copy without its pictures, or split it."
        )


def check_markup_size(size: int, tags: int = 0) -> None:
    if size > MARKUP_BYTES or tags > MARKUP_TAGS:
        raise Unreadable(
            f"The document's text and formatting pass the limit of {megabytes(MARKUP_BYTES)} or "
            f"{MARKUP_TAGS:,} tags. Copy the essay into a new document."
        )


def check_pages(pages: int, *, scanned: bool) -> None:
    if pages > (most := SCAN_PAGES if scanned else PAGES):
        raise Unreadable(
            f"It has more than the limit of {most} {'scanned ' * scanned}pages. "
            "If it holds several essays, save each as a file of its own."
        )


def check_length(characters: int, words: int = 0) -> None:
    if characters > CHARACTERS or words > WORDS:
        raise Unreadable(
            f"The text is longer than the limit of {WORDS:,} words or {CHARACTERS:,} characters. "
            "If it holds several essays, save each as a file of its own."
        )


def check_sheet_size(rows: int, cells: int) -> None:
    if rows > SHEET_ROWS or cells > SHEET_CELLS:
        raise Unreadable(
            f"The sheet passes the limit of {SHEET_ROWS:,} rows or "
            f"{SHEET_CELLS:,} cells. Split it, or copy the filled cells to a new sheet."
        )
