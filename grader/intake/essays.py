"""An essay's record, from a document and what is known of its writer, and an id of its own."""

import hashlib
import itertools
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace

from grader.domain.essay import Essay, Writer, digest
from grader.files.formats.plain import read_plain
from grader.files.limits import Unreadable
from grader.files.prose import Document, tidy
from grader.text.display import count, printable

# How an essay is recognised as one stored earlier, from the surest key to the weakest.
_MATCH_KEYS: tuple[Callable[[Essay], Hashable], ...] = (
    lambda essay: (essay.source, essay.student, essay.text),
    lambda essay: essay.text and essay.student and (essay.student, essay.text),
    lambda essay: essay.text,
    lambda essay: essay.student and (essay.student, essay.source),
    lambda essay: essay.student,
    lambda essay: essay.source,
    lambda essay: essay.source.replace("\\", "/").rpartition("/")[2],
)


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


def essay_or_skipped(writer: Writer, source: str, read: Callable[[], Document]) -> Essay:
    try:
        return make_essay(writer, source, read())
    except Unreadable as error:
        return skipped(writer, source, str(error))


def from_text(text: str, essay_id: str | None) -> Essay:
    essay = essay_or_skipped(Writer(essay_id or ""), "", lambda: read_plain(text))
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


def settle_ids(essays: Sequence[Essay], known: Sequence[Essay]) -> list[Essay]:
    """Give each essay an id of its own, and the one that it had in earlier runs."""
    claims: dict[str, list[int]] = defaultdict(list)
    for place, essay in enumerate(essays):
        claims[essay.id].append(place)
    holders: dict[str, list[Essay]] = defaultdict(list)
    for stored in known:
        holders[stored.claimed_id].append(stored)
    taken = set(claims) | {stored.id for stored in known}
    settled = list(essays)
    for claim, places in claims.items():
        ids = _share_out(claim, [essays[place] for place in places], holders[claim], taken)
        for place, given in zip(places, ids, strict=True):
            if given != claim:
                settled[place] = _as_duplicate(essays[place], given)
    # A file may really be called "x#2", when that id is already another essay's.
    given_away = {essay.id for essay in [*known, *settled] if "duplicate_id" in essay.flags}
    for place, essay in enumerate(settled):
        if essay.id in given_away and "duplicate_id" not in essay.flags:
            settled[place] = _as_duplicate(essay, _fresh_ids(essay.id, taken, 1)[0])
    return settled


def _share_out(claim: str, rivals: list[Essay], holders: list[Essay], taken: set[str]) -> list[str]:
    ids = _recognise(rivals, holders)
    newcomers = [place for place in range(len(rivals)) if place not in ids]
    if newcomers and claim not in ids.values():
        ids[newcomers.pop(0)] = claim
    ids.update(zip(newcomers, _fresh_ids(claim, taken, len(newcomers)), strict=True))
    return [ids[place] for place in range(len(rivals))]


def _recognise(rivals: list[Essay], holders: list[Essay]) -> dict[int, str]:
    ids: dict[int, str] = {}
    for key in _MATCH_KEYS if holders else ():
        used = set(ids.values())
        waiting: dict[Hashable, list[str]] = defaultdict(list)
        for holder in reversed(holders):
            if holder.id not in used and key(holder):
                waiting[key(holder)].append(holder.id)
        for place, rival in enumerate(rivals):
            if place not in ids and waiting.get(key(rival)):
                ids[place] = waiting[key(rival)].pop()
    return ids


def _fresh_ids(claim: str, taken: set[str], how_many: int) -> list[str]:
    free = (name for number in itertools.count(2) if (name := f"{claim}#{number}") not in taken)
    fresh = [next(free) for _ in range(how_many)]
    taken.update(fresh)
    return fresh


def _as_duplicate(essay: Essay, given: str) -> Essay:
    reason = (
        f"Another essay has the id {essay.id}, so this one is {given}; check which should count."
    )
    return replace(essay, id=given, flags={**essay.flags, "duplicate_id": reason})
