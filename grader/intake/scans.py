"""Essays that came as pictures: which files make one, and the essay that is read from them."""

import hashlib
import re
import tempfile
import threading
import weakref
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath

from grader.domain.essay import Essay, Writer
from grader.files import limits
from grader.files.disk import File
from grader.files.documents import Page, pages_of
from grader.files.formats.pdf import PdfReader
from grader.files.formats.plain import ends_sentence, paragraphs_of
from grader.files.kinds import identify
from grader.files.limits import Scanned, Unreadable
from grader.files.prose import Document, compose
from grader.intake.essays import make_essay, skipped
from grader.text.display import count, listed

PHOTOS = "It is photos or scans, with no text to read."
PICTURE = re.compile(r"\.(jpe?g|png|heic|heif|tiff?|webp|avif|gif)")
# After `run.py`, a plain `pip` belongs to another Python, and would install it there.
INSTALL_OCR = (
    'in your clone, run python3 run.py install ocr (in your own environment, pip install ".[ocr]").'
)

_CURE = (
    f"To read print, install OCR: {INSTALL_OCR} "
    "For handwriting, add --transcribe-model. Or ask for the typed document."
)
_NUMBERED = re.compile(
    r"(?P<stem>.*?)[ _.(-]*(?P<page>(?<![a-z])(?:page|pg|(?<!^)p|side|part)[ _.-]*)?"
    r"(?P<number>\d+)(?: ?of ?\d+)?\)?",
    re.IGNORECASE,
)
# What cameras and scanners call their files.
_BY_A_DEVICE = re.compile(
    r"((img|image|dsc[nf]?|pxl|photo|pic(ture)?|scan(ned)?|screen ?shot|whatsapp|at|[ap]m|wa)"
    r"|[\d\W_])*",
    re.IGNORECASE,
)
# What teachers call a student whom they only number, or a whole class.
_NO_STUDENT = re.compile(
    r"(?<![a-z])(essay|student|pupil|candidate|script|paper|answer|sample|submission|class|period"
    r"|set|section|group|year|grade|scan|photo|picture)(e?s)?[\d\W_]*$",
    re.IGNORECASE,
)
_MOST_PAGES = 20
_MOST_UNNAMED_PAGES = 6  # unless the names say "page"; more are likely a whole class's

_FEWEST_WORDS = 3
_WORDS_OF_A_HEADING = 12


@dataclass(frozen=True)
class Scan:
    writer: Writer
    files: tuple[File, ...]
    pages: int


class Spool:
    """A class's photos may not fit in memory, so they wait in a nameless temporary file."""

    def __init__(self) -> None:
        self._file = tempfile.SpooledTemporaryFile(limits.MB)  # noqa: SIM115
        self._lock = threading.Lock()
        weakref.finalize(self, self._file.close)

    def keep(self, data: bytes) -> Callable[[], bytes]:
        with self._lock:
            start, size = self._file.seek(0, 2), self._file.write(data)

        def read() -> bytes:
            with self._lock:
                self._file.seek(start)
                return self._file.read(size)

        return read


class Scans:
    def __init__(self) -> None:
        self._spool = Spool()
        self._scans: dict[tuple[str, str], Scan] = {}

    def hold(self, writer: Writer, files: Sequence[File], why: Scanned) -> Essay:
        """The essay as it stands until its pictures are read: skipped, and tied to its files."""
        kept, digest = [], hashlib.sha256()
        for file in files:
            data = file.read()
            digest.update(data)
            kept.append(replace(file, read=self._spool.keep(data)))
        essay = skipped(writer, files[0].source, f"{why.what} {_CURE}")
        essay = replace(essay, file_digest=digest.hexdigest())
        self._scans[essay.source, essay.file_digest] = Scan(writer, tuple(kept), why.pages)
        if len(files) == 1:
            return essay
        names = listed([file.name for file in files])
        return replace(essay, notes=(f"Taken as the pages of one essay, in this order: {names}.",))

    def of(self, essays: Sequence[Essay]) -> dict[str, Scan]:
        found = {essay.id: self._scans.get((essay.source, essay.file_digest)) for essay in essays}
        return {key: scan for key, scan in found.items() if scan}


def pages_together(files: Sequence[File]) -> list[tuple[tuple[str, ...], list[File]]]:
    """Loose pictures whose names say that they are one essay, and the path that names it."""
    folders: dict[PurePath, list[File]] = defaultdict(list)
    for file in files:
        folders[PurePath(file.source).parent].append(file)
    essays = []
    for folder, members in folders.items():
        pictures = [file for file in members if PICTURE.fullmatch(file.suffix)]
        if len(pictures) == len(members) > 1 and _is_one_students_folder(pictures):
            essays.append((pictures[0].parts[:-1], pictures))
        else:
            essays += _numbered_alike(pictures, folder.name)
    return essays


def _is_one_students_folder(pictures: list[File]) -> bool:
    inside = pictures[0].parts[:-1]
    return (
        bool(inside)
        and len(pictures) <= _MOST_UNNAMED_PAGES
        and not _NO_STUDENT.search(inside[-1])
        and all(_BY_A_DEVICE.fullmatch(file.stem) for file in pictures)
    )


def _numbered_alike(pictures: list[File], folder: str) -> list[tuple[tuple[str, ...], list[File]]]:
    series: dict[str, list[tuple[int, bool, File]]] = defaultdict(list)
    for file in pictures:
        if found := _NUMBERED.fullmatch(file.stem):
            series[found["stem"]].append((int(found["number"]), bool(found["page"]), file))
    for file in pictures:  # okafor.jpg, beside okafor-2.jpg
        if file.stem in series and not _NUMBERED.fullmatch(file.stem):
            series[file.stem].append((1, False, file))
    essays = []
    for stem, pages in series.items():
        numbers, says_page, members = zip(*sorted(pages, key=lambda page: page[0]), strict=True)
        is_named = _names_a_student(stem)
        counts_up = numbers == tuple(range(1, len(numbers) + 1))
        is_short = len(numbers) <= _MOST_UNNAMED_PAGES
        are_pages = any(says_page) and numbers[-1] <= _MOST_PAGES
        if len(numbers) > 1 and (are_pages or (is_named and counts_up and is_short)):
            inside = members[0].parts[:-1]
            essays.append(((*inside, stem) if stem else inside or (folder,), list(members)))
    return essays


def _names_a_student(stem: str) -> bool:
    """Such as okafor, 48213 or "student 7"; not IMG or essay."""
    if _BY_A_DEVICE.fullmatch(stem):
        return stem.isdecimal()
    return stem[-1].isdecimal() or not (len(stem) == 1 or _NO_STUDENT.search(stem))


def pages_in(scan: Scan, pdfs: PdfReader) -> list[Page]:
    limits.check_pages(scan.pages, scanned=True)
    files = (identify(file.read(), file.name) for file in scan.files)
    return [page for file in files for page in pages_of(file, pdfs)]


def transcribed(waiting: Essay, scan: Scan, pages: Sequence[str | Document], by: str) -> Essay:
    """`pages` are the texts read from pictures, with any typed pages among them."""
    typed = [page for page in pages if isinstance(page, Document)]
    read = [page for page in pages if isinstance(page, str)]
    if sum(len(page.split()) for page in read) < _FEWEST_WORDS and not typed:
        raise Unreadable("No writing was found in it. Ask the student to hand the essay in again.")
    notes = [note for page in typed for note in page.notes]
    if blank := [str(number) for number, page in enumerate(read, start=1) if not page.strip()]:
        notes.append(f"No writing was found in picture {', '.join(blank)}.")
    texts = [page if isinstance(page, str) else page.text for page in pages]
    doubts = [doubt for page in typed for doubt in page.doubts]
    document = compose(_joined(texts), [page.hidden_text for page in typed], notes, doubts)
    essay = make_essay(scan.writer, waiting.source, document)
    reason = f"{by} read it from {count(len(read), 'picture')}, and may have misread words."
    return replace(
        waiting,
        text=essay.text,
        problem=essay.problem,
        hidden_text=essay.hidden_text,
        flags=waiting.flags | essay.flags | {"transcribed": reason},
        notes=waiting.notes + essay.notes,
        transcriber=by,
        pictures=tuple(f"page-{number}.jpg" for number in range(1, len(read) + 1)),
    )


def _joined(pages: list[str]) -> list[str]:
    """A paragraph that stops in mid-sentence at the foot of a page goes on at the next."""
    paragraphs: list[str] = []
    for page in pages:
        first, *rest = [each for each in paragraphs_of(page) if each.strip()] or [""]
        last = paragraphs[-1] if paragraphs else ""
        is_prose = first[:1].islower() or len(last.split()) > _WORDS_OF_A_HEADING
        if last and is_prose and not ends_sentence(last):
            first = paragraphs.pop() + " " + first
        paragraphs += filter(None, [first, *rest])
    return paragraphs
