"""One essay from all that a student handed in through an LMS."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import PurePath

from grader.domain.essay import Essay, Writer
from grader.files.disk import File, suffix_of
from grader.files.documents import document_in
from grader.files.formats.pdf import PdfReader
from grader.files.kinds import identify
from grader.files.limits import ONLY_A_LINK, Scanned, Unreadable, unreadable_on_error
from grader.files.prose import Document, tidy
from grader.intake.essays import make_essay, skipped, tied_to_file
from grader.intake.scans import PHOTOS, PICTURE, Scans
from grader.intake.walking import natural_order
from grader.lms import systems
from grader.lms.system import Handed, Label, Lms
from grader.text.display import count, listed
from grader.text.runs import is_revision
from grader.text.words import words_of

_MAY_BE_THE_ESSAY = re.compile(r"\.(docx?|odt|rtf|pdf|pages|gdoc|jpe?g|png|hei[cf]|tiff?|webp|zip)")
_DOCUMENT = re.compile(r"(\.(docx?|docm|odt|rtf|pdf|txt|md|html?))?")
_DRAFT = re.compile(
    r"(?<![a-z])(draft|outline|notes?|plan|rubric|cover|bibliography|references|sources|cited"
    r"|peer|checklist|feedback)(?![a-z])"
)
_ESSAY = re.compile(r"(?<![a-z])(essay|final)(?![a-z])", re.IGNORECASE)
_PART = re.compile(r"(?<![a-z])(part|page|pt|pg)[ _.-]*(\d(?!\d)|one|two)", re.IGNORECASE)
_COVERING_NOTE_WORDS = 100
_IN_PARTS = "It was handed in as several parts. Join them into one file, and remove the others."


@dataclass(frozen=True)
class _Candidate:
    file: File
    label: Label
    document: Document
    problem: str | None = None
    scanned: Scanned | None = None

    @property
    def words(self) -> int:
        return len(self.document.text.split())

    @property
    def title(self) -> str:
        return "the typed-in text" if self.label.kind in ("typed", "receipt") else self.label.file


def essay_of(handed: Handed, pdfs: PdfReader, scans: Scans) -> Essay:
    attempts = sorted({label.attempt for _, label in handed}, reverse=True)
    read = [_read_attempt(handed, attempt, pdfs) for attempt in attempts]
    candidates = _attempt_that_counts(read)
    chosen = _choose(candidates)
    other_attempts = [_choose(each) for each in read if each is not candidates]
    if _is_in_parts(chosen, candidates):
        chosen = replace(chosen, problem=_IN_PARTS)
    writer = _writer(chosen, handed)
    if chosen.scanned:
        pages = _pages_with(chosen, candidates)
        total = sum(page.scanned.pages for page in pages if page.scanned)
        why = Scanned(PHOTOS, total) if pages[1:] else chosen.scanned
        essay = scans.hold(writer, [page.file for page in pages], why)
        candidates = [each for each in candidates if each is chosen or each not in pages]
    elif chosen.problem:
        essay = skipped(writer, chosen.file.source, chosen.problem)
        with suppress(Unreadable):
            essay = tied_to_file(essay, chosen.file.read())
    else:
        essay = make_essay(writer, chosen.file.source, chosen.document)
    notes = [*_about_attempts(handed, chosen), *_about_files(chosen, candidates), *essay.notes]
    rivals = [each for each in candidates if each is not chosen and _is_rival(each, chosen)]
    rivals += [each for each in other_attempts if _is_rival_attempt(each, chosen)]
    if rivals and (chosen.scanned or not chosen.problem):
        doubt = (
            f"{chosen.title} was graded, but the essay may be {listed([e.title for e in rivals])}. "
            "If so, grade that file from the unpacked download, with --replace."
        )
        essay = essay.flagged({"several_files": tidy(doubt)})
    attempt = _lms(chosen.label).attempt(chosen.label, chosen.file)
    return replace(essay, notes=tuple(map(tidy, notes)), attempt=attempt)


def _is_rival(other: _Candidate, chosen: _Candidate) -> bool:
    """Not a covering note, a picture, a copy in another format, or what its name sets apart."""
    if other.problem:
        is_copy = PurePath(other.label.file).stem == PurePath(chosen.label.file).stem
        is_document = _MAY_BE_THE_ESSAY.fullmatch(other.file.suffix) or other.label.kind == "link"
        return bool(is_document) and not (
            is_copy or _is_draft(other) or PICTURE.fullmatch(other.file.suffix)
        )
    if not other.words or words_of(other.document.text) == words_of(chosen.document.text):
        return False
    if _is_draft(chosen) or _is_named_essay(other) > _is_named_essay(chosen):
        return not _is_draft(other) or other.words > chosen.words / 3
    if _is_draft(other):
        return other.words > chosen.words and not _is_named_essay(chosen)
    return other.words >= min(_COVERING_NOTE_WORDS, chosen.words / 3)


def _is_rival_attempt(other: _Candidate, chosen: _Candidate) -> bool:
    """A later attempt that was passed over, or an earlier one that this is no revision of."""
    if other.label.attempt > chosen.label.attempt:
        return True
    return _is_rival(other, chosen) and not is_revision(other.document.text, chosen.document.text)


def _attempt_that_counts(attempts: list[list[_Candidate]]) -> list[_Candidate]:
    """The latest, unless it only adds something to an earlier one, such as its bibliography."""
    latest = attempts[0]
    added = _choose(latest)
    if not added.problem and (added.words < _COVERING_NOTE_WORDS or _is_draft(added)):
        for earlier in attempts[1:]:
            best = _choose(earlier)
            if best.words > 3 * added.words or (
                best.problem and added.words < _COVERING_NOTE_WORDS
            ):
                return earlier
    return latest


def _read_attempt(handed: Handed, attempt: str, pdfs: PdfReader) -> list[_Candidate]:
    candidates = [_read(file, label, pdfs) for file, label in handed if label.attempt == attempt]
    return [each for each in candidates if _is_submission(each)] or candidates[:1]


def _read(file: File, label: Label, pdfs: PdfReader) -> _Candidate:
    if label.kind == "link":
        return _Candidate(file, label, Document(""), ONLY_A_LINK)
    try:
        with unreadable_on_error():
            page = _lms(label).read(file, label)
        document = page or document_in(identify(file.read(), file.name), pdfs)
    except Unreadable as error:
        scanned = error if isinstance(error, Scanned) else None
        return _Candidate(file, label, Document(""), str(error), scanned)
    if re.fullmatch(r"https?://\S+", document.text):
        return _Candidate(file, label, Document(""), ONLY_A_LINK)
    return _Candidate(file, label, document)


def _lms(label: Label) -> Lms:
    return systems()[label.writer.lms or ""]


def _is_submission(candidate: _Candidate) -> bool:
    """An empty receipt is no submission, and nor is a picture beside Moodle's online text."""
    if candidate.label.kind == "receipt":
        return bool(candidate.words or candidate.problem)
    return candidate.label.kind != "typed" or candidate.file.suffix in (".html", ".htm")


def _choose(candidates: list[_Candidate]) -> _Candidate:
    """The longest document, unless it is only a note or draft that came with an unreadable one."""
    readable = [each for each in candidates if each.words]
    unread = [each for each in candidates if each.problem]
    unread.sort(key=lambda each: not _MAY_BE_THE_ESSAY.fullmatch(suffix_of(each.label.file)))
    if not readable:
        return (unread or candidates)[0]
    longest = max(each.words for each in readable)

    def likelihood(each: _Candidate) -> tuple[bool, bool, bool, int]:
        is_document = bool(_DOCUMENT.fullmatch(each.file.suffix))
        is_likely = not _is_draft(each) and each.words > longest / 3
        return is_document, is_likely, is_likely and _is_named_essay(each), each.words

    best = max(readable, key=likelihood)
    for other in unread:
        if other.label.kind == "link" or _MAY_BE_THE_ESSAY.fullmatch(other.file.suffix):
            is_picture = other.file.suffix in (".png", ".jpg", ".jpeg", ".heic")
            too_short = best.words < _COVERING_NOTE_WORDS / (3 if is_picture else 1)
            if (too_short or _is_draft(best)) and not _is_draft(other):
                return other
    return best


def _pages_with(chosen: _Candidate, candidates: list[_Candidate]) -> list[_Candidate]:
    """All of a student's photos. A scanned PDF is the whole essay, unless its name says not."""

    def sort_of(each: _Candidate) -> str:
        if PICTURE.fullmatch(each.file.suffix):
            return "photo"
        return "part" if _PART.search(each.label.file) else each.file.source

    pages = [each for each in candidates if each.scanned and sort_of(each) == sort_of(chosen)]
    return sorted(pages, key=lambda each: natural_order(each.label.file))


def _is_in_parts(chosen: _Candidate, candidates: list[_Candidate]) -> bool:
    numbers = {found[2] for each in candidates if (found := _PART.search(each.label.file))}
    return len(numbers) > 1 and bool(_PART.search(chosen.label.file)) and not chosen.problem


def _is_draft(candidate: _Candidate) -> bool:
    name = candidate.label.file.lower()
    return bool(_DRAFT.search(name)) and "final" not in name


def _is_named_essay(candidate: _Candidate) -> bool:
    return bool(_ESSAY.search(candidate.label.file)) and not _is_draft(candidate)


def _writer(chosen: _Candidate, handed: Handed) -> Writer:
    writer = _lms(chosen.label).writer(chosen.file, chosen.label)
    if not writer.name:  # marked blind, but the student may have put their name on the file
        writer = replace(writer, aliases=(*writer.aliases, chosen.label.file))
    if any(label.writer.late for _, label in handed):
        return replace(writer, late=True, days_late=None)
    return writer


def _about_attempts(handed: Handed, chosen: _Candidate) -> list[str]:
    taken = chosen.label.attempt
    attempts = {label.attempt for _, label in handed}
    if len(attempts) == 1:
        return []
    when = f"{taken[:10]} {taken[11:16].replace('-', ':')}"
    if taken != max(attempts):
        return [f"Took {chosen.title} from an earlier attempt ({when}): the latest is too short."]
    return [f"Took {chosen.title} from the latest of {len(attempts)} attempts ({when})."]


def _about_files(chosen: _Candidate, candidates: list[_Candidate]) -> list[str]:
    others = [
        f"{each.title} ({'not readable' if each.problem else count(each.words, 'word')})"
        for each in candidates
        if each is not chosen
    ]
    if not others:
        return []
    if chosen.problem == _IN_PARTS:
        return [f"Handed in: {chosen.title}, {listed(others)}."]
    if chosen.problem:
        return [f"{chosen.title} seems to be the essay. Also handed in: {listed(others)}."]
    return [f"Graded {chosen.title}. Also handed in, and not graded: {listed(others)}."]
