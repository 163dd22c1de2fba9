"""`grader forget`: removing students from a results folder and the files that it holds."""

import io
import re
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from html import unescape
from pathlib import Path

from grader.domain.essay import Essay
from grader.errors import GraderError
from grader.files import archives
from grader.files.kinds import identify
from grader.files.limits import Unreadable
from grader.files.sheets import grids_in, heading_key, plain_id
from grader.integrity.classmates import class_flags
from grader.outputs.refresh import write_outputs
from grader.outputs.report import REPORT
from grader.store import Store, results_folder
from grader.store.drafts import are_two_students
from grader.store.folder import DATABASE, PARTS, SCORES, exam_folder
from grader.store.origins import StoredEssay
from grader.text.display import listed
from grader.text.names import Name
from grader.text.runs import is_revision, word_runs
from grader.text.words import words_of

_PASSAGE = 8  # words in a row
_SHEETS = (".csv", ".tsv")
_ID_HEADING = re.compile(r".*id|identifier|username|essay|student|name|file")
_OUR_SHEET = re.compile(rb'(\xef\xbb\xbf)?"?id"?[,;\t]"?student"?[,;\t]"?(source|status)')
# What every release has written into its pages and its workbook.
_OUR_MARKS = ("default-src 'none'; style-src 'unsafe-inline'", "share of total")
_KEPT_UP = (SCORES, REPORT)


@dataclass(frozen=True)
class Traces:
    """What tells some students from the rest of their class."""

    ids: frozenset[str]
    names: frozenset[tuple[str, ...]]  # the words of each, sorted
    passages: frozenset[tuple[str, ...]]

    @staticmethod
    def of(drafts: Sequence[Essay], classmates: Sequence[Essay]) -> "Traces":
        names = {_name(each.student) for each in drafts if each.student}
        names -= {(), *(_name(each.student) for each in classmates if each.student)}
        passages = {run for each in drafts for run in word_runs(each.text, _PASSAGE)}
        for each in classmates:
            passages -= word_runs(each.text, _PASSAGE)
        return Traces(frozenset(each.id for each in drafts), frozenset(names), frozenset(passages))

    def named_in(self, text: str) -> bool:
        return any(
            tuple(sorted(run)) == name
            for name in self.names
            for run in word_runs(text, len(name))
            if run[0] in name
        )

    def found_in(self, text: str, *, shortest_id: int = 3) -> bool:
        """An id such as 7 would be found anywhere."""
        ids = (each for each in self.ids if len(each) >= shortest_id)
        return (
            any(re.search(rf"(?<![^\W_]){re.escape(each)}(?![^\W_])", text, re.I) for each in ids)
            or self.named_in(text)
            or not self.passages.isdisjoint(word_runs(text, _PASSAGE))
        )


def _name(text: str) -> tuple[str, ...]:
    return tuple(sorted(words_of(text)))


def is_sheet(path: Path) -> bool:
    return path.suffix.lower() in _SHEETS


def is_our_sheet(path: Path) -> bool:
    with path.open("rb") as file:
        return bool(_OUR_SHEET.match(file.read(100)))


def is_our_export(text: str) -> bool:
    return any(mark in text for mark in _OUR_MARKS)


def rows_without(path: Path, traces: Traces) -> list[list[str]] | None:
    """The sheet's other rows, or None if none of its rows is theirs."""
    try:
        rows = grids_in(identify(path.read_bytes(), path.name))[0].rows
    except Unreadable:
        return None
    id_places: list[int] = []
    kept = []
    for row in rows:
        ids = {plain_id(row[place].strip()).removeprefix("#") for place in id_places}
        if traces.ids.isdisjoint(ids) and not any(_name(cell) in traces.names for cell in row):
            kept.append(row)
        id_places = id_places or [
            place for place, cell in enumerate(row) if _ID_HEADING.fullmatch(heading_key(cell))
        ]
    return kept if len(kept) < len(rows) else None


def text_in(data: bytes, depth: int = 2) -> str:
    """All that can be read in a file, through ZIPs such as a workbook or a ZIP of documents."""
    if not (depth and zipfile.is_zipfile(io.BytesIO(data))):
        return unescape(data.decode("utf-8", "ignore"))
    parts = []
    with suppress(Unreadable), archives.open_zip(io.BytesIO(data)) as archive:
        for entry in archive.filelist:
            parts += [entry.filename, text_in(archives.read_entry(archive, entry), depth - 1)]
    return "\n".join(parts)


@dataclass
class Forgotten:
    essays: list[Essay]  # the last draft of each
    deleted: list[Path] = field(default_factory=list)  # exports in the folder that held them
    edited: list[Path] = field(default_factory=list)  # sheets in the folder that lose their rows
    remaining: list[Path] = field(default_factory=list)  # not ours to delete, but may hold them
    notes: list[str] = field(default_factory=list)


def forget(
    folder: str | Path,
    ids: str | Sequence[str],
    *,
    confirm: Callable[[Forgotten], bool] = lambda _: True,
) -> Forgotten:
    """Remove these essays for good. `confirm` is shown what is about to go, and may refuse."""
    ids = list(dict.fromkeys([ids] if isinstance(ids, str) else ids))
    with ExitStack() as stack:
        stores = [stack.enter_context(Store(each)) for each in _folders(results_folder(folder))]
        for store in stores:
            stack.enter_context(store.exclusive())
        whole = stores[0]
        ids, maybe = _all_of_theirs(whole, [each.essay for each in whole.results(ids)])
        done = Forgotten([result.essay for result in whole.results(ids)])
        drafts = [each for key in ids for each in whole.submissions(key).values()]
        traces = Traces.of(drafts, _without(whole.essays(withdrawn=True), ids))
        try:
            for store in stores:
                _find_files(store, traces, done)
            if not confirm(done):
                raise GraderError("Nothing was removed.")
            # Files go first and the whole script last, so that a killed run can be repeated.
            _clear_files(stores, traces, done)
        except OSError as error:
            raise GraderError(
                f"Cannot remove them from {error.filename}: {error.strerror}. Close any program "
                "that has it open, and run this again."
            ) from error
        for store in reversed(stores):
            done.notes += _erase(store, ids, traces)
        for store in stores:
            done.notes += write_outputs(store, with_exam=False)
    if maybe:
        done.notes.append(
            f"Still kept, and may be theirs too: {listed(maybe)}. If so, forget that."
        )
    return done


def _all_of_theirs(store: Store, named: Sequence[Essay]) -> tuple[list[str], list[str]]:
    """The ids that are plainly these students', and those that only may be."""
    sure, maybe = [each.id for each in named], list[str]()
    drafts = [draft for key in sure for draft in store.submissions(key).values()]
    for held in (each for each in store.held() if each.essay.id not in sure):
        verdicts = {_is_theirs(held, draft) for draft in drafts}
        if verdicts - {False}:
            (sure if True in verdicts else maybe).append(held.essay.id)
    return sure, maybe


def _is_theirs(held: StoredEssay, draft: Essay) -> bool | None:
    """Whether it is a second hand-in, or was left by a renamed file. None if that is uncertain."""
    other = held.essay
    if are_two_students(other, draft):
        return False
    has_id = other.claimed_id == draft.claimed_id
    has_name = Name.of(other.student or other.id).same_as(Name.of(draft.student or draft.id))
    has_text = bool(draft.text) and any(e.text == draft.text for e in (other, *held.others))
    if has_id:
        is_named = other.student and draft.student
        one_place = Path(other.source).parent == Path(draft.source).parent
        return bool(is_named or one_place or is_revision(other.text, draft.text)) or None
    if has_name:
        return is_revision(other.text, draft.text) or None
    return has_text and held.withdrawn


def _folders(folder: Path) -> list[Path]:
    """An exam's own folder and then each part's, whichever of them was named."""
    exam = exam_folder(folder) or folder
    return [exam, *sorted(each.parent for each in exam.glob(f"{PARTS}/*/{DATABASE}"))]


def _without(essays: Sequence[Essay], ids: Sequence[str]) -> list[Essay]:
    return [each for each in essays if each.id not in ids]


def _find_files(store: Store, traces: Traces, done: Forgotten) -> None:
    home = store.folder.resolve()
    exports = [path for path in store.exports(traces.ids) if path.is_file()]
    done.deleted += [path for path in exports if path.is_relative_to(home)]
    done.remaining += [path for path in exports if not path.is_relative_to(home)]
    # Where the results lie among the teacher's own files, only what we wrote may be touched.
    is_shared = home == Path.cwd() or any(
        Path(each.origin or each.essay.source).resolve().is_relative_to(home)
        for each in store.held()
        if each.essay.has_file
    )
    for path in _files(home, deep=not is_shared):
        if path in exports or path.name.startswith((DATABASE, ".")):
            continue
        if path.parent == home and path.name in _KEPT_UP:
            continue
        if is_sheet(path) and (is_our_sheet(path) or not is_shared) and rows_without(path, traces):
            done.edited.append(path)
            continue
        text = text_in(path.read_bytes())
        if is_our_export(text) and traces.found_in(text, shortest_id=1):
            done.deleted.append(path)
        elif traces.found_in(f"{path.name}\n{text}"):
            done.remaining.append(path)


def _files(folder: Path, *, deep: bool) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if path.is_file() and not path.is_symlink():
            yield path
        elif deep and path.is_dir() and not (path.is_symlink() or Store.exists(path)):
            yield from _files(path, deep=True)


def _clear_files(stores: Sequence[Store], traces: Traces, done: Forgotten) -> None:
    for path in done.edited:
        if rows := rows_without(path, traces):
            identify(path.read_bytes(), path.name).dialect.write(path, rows)
    for store in stores:
        half_written = store.folder.glob(".*.part")
        for path in (*half_written, *(store.folder / name for name in _KEPT_UP)):
            path.unlink(missing_ok=True)
    for path in done.deleted:
        path.unlink(missing_ok=True)


def _erase(store: Store, ids: Sequence[str], traces: Traces) -> list[str]:
    found = class_flags(_without(store.essays(), ids), store.rubric)
    flags, unflagged, mentions = {}, [], []
    for result in store.results(each for each in store.ids(withdrawn=True) if each not in ids):
        if result.class_flags and result.id in found:
            flags[result.id] = found[result.id]
        elif result.class_flags:
            unflagged.append(result.id)
        comments = [
            text
            for mark in store.mark_history(result.id)
            for text in (mark.summary or "", *mark.comments.values(), *(n.text for n in mark.notes))
        ]
        if traces.named_in(result.essay.text) or traces.found_in("\n".join(comments)):
            mentions.append(result.id)
    store.erase(ids, flags)
    told = {
        f"With nothing left to match, no longer flagged as a copy: {listed(unflagged)}.": unflagged,
        f"They seem to be mentioned in the essay, or your comments, of {listed(mentions)}. "
        "Those were left as they are.": mentions,
    }
    return [note for note, applies in told.items() if applies]
