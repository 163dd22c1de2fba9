"""From a scan's pages, and what was read on them, to an essay."""

from collections.abc import Sequence
from dataclasses import replace

from grader.domain.essay import Essay
from grader.files import limits
from grader.files.formats.pdf import PdfReader
from grader.files.formats.plain import ends_sentence, paragraphs_of
from grader.files.kinds import identify
from grader.files.limits import Unreadable
from grader.files.prose import Document, compose
from grader.files.scans import Page, pages_of
from grader.intake.essays import make_essay
from grader.intake.scans import Scan
from grader.text.display import count

_FEWEST_WORDS = 3
_WORDS_OF_A_HEADING = 12


def pages_in(scan: Scan, pdfs: PdfReader) -> list[Page]:
    limits.check_scan(scan.pages)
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
