"""A page of feedback for each student. The template is handed nothing that is not theirs to see."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from grader.files import replacing
from grader.outputs import advice
from grader.outputs.lms import moodle
from grader.outputs.lms.matching import NoMatch, Student, brightspace_folder, match
from grader.outputs.lms.points import final_mark
from grader.outputs.pages import environment
from grader.outputs.receipt import Receipt, who
from grader.records import Essay
from grader.results import Result
from grader.rubric.model import Dimension, Rubric
from grader.store import Store
from grader.text import printable

Participants = Mapping[str, Student | NoMatch]  # Moodle's, by essay id

_QUOTES = 2  # for each dimension, so that the page stays one page
_QUOTE_WORDS = 45
_STEPS = 3
_NOT_IN_FILE_NAMES = re.compile(r'[\s/\\:*?"<>|_]+')


@dataclass(frozen=True)
class Part:
    dimension: Dimension
    share: float
    score: float | None
    level: str
    reason: str
    quotes: list[str]


@dataclass(frozen=True)
class Page:
    student: str
    mark: float
    band: str | None
    unrounded: float | None
    overruled: bool  # the teacher's total is not the sum of the scores shown
    by_teacher: bool
    summary: str
    parts: list[Part]
    steps: list[advice.Step]
    unaddressed: list[str]
    cited: list[str]


def write_feedback(
    store: Store,
    output: Path,
    receipt: Receipt,
    *,
    worksheet: Path | None,
    chosen: Mapping[str, str],
    include_flagged: bool,
) -> None:
    participants = _participants(store, worksheet, chosen)
    results = _released(store, receipt, participants, include_flagged)
    first = next(results, None)
    if first is None:
        return
    everyone = chain([first], results)
    with replacing(output) as draft:
        if output.suffix.lower() == ".zip":
            _write_zip(draft, everyone, participants or {})
        else:
            with draft.open("w", encoding="utf-8") as file:
                file.writelines(_html(store.rubric, map(_page, everyone)))
            receipt.notes.append("This file is for printing. To send pages out, export a .zip.")


def _released(
    store: Store, receipt: Receipt, participants: Participants | None, include_flagged: bool
) -> Iterator[Result]:
    for result in store.results(participants):
        if not receipt.releases(result, include_flagged=include_flagged):
            continue
        found = participants[result.id] if participants else None
        if isinstance(found, NoMatch):
            receipt.leave_out(result.essay, found.why, found.reason)
        else:
            receipt.add(result)
            yield result


def _participants(
    store: Store, worksheet: Path | None, chosen: Mapping[str, str]
) -> Participants | None:
    if worksheet is None:
        return None
    students = moodle.students(moodle.read_worksheet(worksheet))
    return match(store.essays(), students, "moodle", chosen).found


def _write_zip(path: Path, results: Iterable[Result], participants: Participants) -> None:
    taken: set[str] = set()
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        for result in results:
            name = wanted = _entry(result.essay, participants.get(result.id))
            copies = 1
            while name.casefold() in taken:
                copies += 1
                name = f"{wanted} ({copies})"
            taken.add(name.casefold())
            archive.writestr(f"{name}.html", "".join(_html(result.rubric, [_page(result)])))


def _entry(essay: Essay, participant: Student | NoMatch | None) -> str:
    """Moodle and Brightspace pass a file on to the student whose folder it is in."""
    if isinstance(participant, Student):
        name = _file_name(participant.name or "Participant")
        return f"{name}_{participant.zip_id}_assignsubmission_file_/Feedback"
    if folder := brightspace_folder(essay):
        return f"{folder['ids']} - {_file_name(folder['name'])}/Feedback"
    return _file_name(who(essay))


def _file_name(text: str) -> str:
    name = _NOT_IN_FILE_NAMES.sub(" ", printable(text))
    return name.encode()[:200].decode(errors="ignore").strip(" .~") or "Feedback"


def _html(rubric: Rubric, pages: Iterable[Page]) -> Iterator[str]:
    template = environment().get_template("feedback.html")
    return template.generate(title=rubric.title, out_of=rubric.out_of, pages=pages)


def _page(result: Result) -> Page:
    parts = list(_parts(result))
    mark = final_mark(result)
    return Page(
        student=who(result.essay),
        mark=mark,
        band=result.band,
        unrounded=None if mark == result.score else result.score,
        overruled=bool(result.dimensions) and not advice.adds_up(result),
        by_teacher=result.basis == "teacher",
        summary=result.summary,
        parts=parts,
        steps=advice.next_steps(result)[:_STEPS],
        unaddressed=advice.unaddressed(result),
        cited=advice.cited_questions(result.rubric, [result.summary, *(p.reason for p in parts)]),
    )


def _parts(result: Result) -> Iterator[Part]:
    shown: set[str] = set()
    for dimension in result.rubric.dimensions:
        found, reason = result.dimensions.get(dimension.id), advice.reason(result, dimension)
        share = result.rubric.share(dimension)
        if found:
            # Dimensions often share their evidence; prefer words that are not yet on the page.
            quotes = [quote for quote in found.quotes if quote not in shown][:_QUOTES]
            quotes = quotes or list(found.quotes[:1])
            shown.update(quotes)
            level = advice.level_reached(dimension, found.score)
            name = level.name if level else ""
            yield Part(dimension, share, found.score, name, reason, list(map(_shortened, quotes)))
        elif reason:
            yield Part(dimension, share, None, "", reason, [])


def _shortened(quote: str) -> str:
    words = quote.split()
    return " ".join(words[:_QUOTE_WORDS]) + (" …" if len(words) > _QUOTE_WORDS else "")
