"""Making the record of an essay from a document and what is known of its writer."""

import hashlib
from collections.abc import Callable
from dataclasses import replace

from grader.domain.essay import Essay, Writer, digest
from grader.files.formats.plain import read_plain
from grader.files.limits import Unreadable
from grader.files.prose import Document, tidy
from grader.text.display import count, printable


def make_essay(writer: Writer, source: str, document: Document) -> Essay:
    flags = dict(document.doubts)
    if document.hidden_text:
        hidden = count(len(document.hidden_text.split()), "word")
        flags["hidden_text"] = f"The file hides {hidden} from a reader, left out of the grading."
    return replace(
        _blank(writer, source),
        text=document.text,
        flags=flags,
        hidden_text=document.hidden_text,
        notes=tuple(map(tidy, document.notes)),
        problem=None if document.text else _no_text(document),
    )


def skipped(writer: Writer, source: str, problem: str) -> Essay:
    return replace(_blank(writer, source), problem=tidy(problem))


def tied_to_file(essay: Essay, data: bytes) -> Essay:
    """With no text to go by, the bytes tell a resubmission from the file that was marked."""
    return essay if essay.text else replace(essay, file_digest=hashlib.sha256(data).hexdigest())


def attempt(writer: Writer, source: str, read: Callable[[], Document]) -> Essay:
    try:
        return make_essay(writer, source, read())
    except Unreadable as error:
        return skipped(writer, source, str(error))


def from_text(text: str, essay_id: str | None, source: str = "") -> Essay:
    essay = attempt(Writer(essay_id or ""), source, lambda: read_plain(text))
    return essay if essay_id else named_by_text(essay)


def named_by_text(essay: Essay) -> Essay:
    return replace(essay, id=digest(essay.text)[:12])


def _blank(writer: Writer, source: str) -> Essay:
    return Essay(
        id=_unbroken(writer.id) or "unnamed",
        text="",
        as_written=True,
        source=_unbroken(source),
        student=tidy(writer.name or "") or None,
        aliases=tuple(dict.fromkeys(filter(None, map(tidy, writer.aliases)))),
        team=tidy(writer.team),
        lms=writer.lms,
        late=writer.late,
        days_late=writer.days_late,
    )


def _unbroken(text: str) -> str:
    """Its spaces stay as they are: stored ids have them."""
    return printable(" ".join(text.replace("\t", " ").splitlines())).strip()


def _no_text(document: Document) -> str:
    if document.hidden_text:
        return "All of its text is hidden from a reader. Ask the student for a copy that shows it."
    return "It is empty. Ask the student to hand the essay in again."
