"""`grader forget`: removing students from a results folder and the files that it holds."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path

from grader.domain.essay import Essay
from grader.errors import GraderError
from grader.files.kinds import identify
from grader.integrity.classmates import class_flags
from grader.outputs.refresh import write_outputs
from grader.outputs.report import REPORT
from grader.outputs.traces import (
    Traces,
    is_our_export,
    is_our_sheet,
    is_sheet,
    rows_without,
    text_in,
)
from grader.outputs.uploads import (
    CHOICES,
    GRADEBOOK,
    batches,
    find_uploads,
    remove_uploads,
    upload_of,
)
from grader.store import Store
from grader.store.drafts import are_two_students
from grader.store.folder import DATABASE, PARTS, SCORES, exam_folder, results_folder
from grader.store.origins import StoredEssay
from grader.text.display import listed
from grader.text.names import Name
from grader.text.runs import is_revision

_KEPT_UP = (SCORES, REPORT)


@dataclass
class Forgotten:
    essays: list[Essay]  # the last draft of each
    deleted: list[Path] = field(default_factory=list)  # exports in the folder that held them
    edited: list[Path] = field(default_factory=list)  # sheets in the folder that lose their rows
    remaining: list[Path] = field(default_factory=list)  # not ours to delete, but may hold them
    notes: list[str] = field(default_factory=list)
    uploads: list[Path] = field(default_factory=list)  # copies of what was dropped on the page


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
            _find_uploads(whole, drafts, traces, done)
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
        if each.essay.has_file and not (batches(home) and upload_of(each.essay.source))
    )
    for path in _files(home, deep=not is_shared):
        if path in exports or path.name.startswith((DATABASE, ".")):
            continue
        if path.parent == home and path.name in _KEPT_UP:
            continue
        is_ours = not is_shared or (path.name == GRADEBOOK and (home / CHOICES).is_file())
        if is_sheet(path) and (is_ours or is_our_sheet(path)) and rows_without(path, traces):
            done.edited.append(path)
            continue
        text = text_in(path.read_bytes())
        if is_our_export(text) and traces.found_in(text, shortest_id=1):
            done.deleted.append(path)
        elif traces.found_in(f"{path.name}\n{text}"):
            done.remaining.append(path)


def _find_uploads(store: Store, drafts: list[Essay], traces: Traces, done: Forgotten) -> None:
    others = (each for each in store.held() if each.essay.id not in traces.ids)
    classmates = [draft for each in others for draft in (each.essay, *each.others)]
    lists = {"edit": done.edited, "delete": done.uploads, "leave": done.remaining}
    for path, fate in find_uploads(store.folder.resolve(), drafts, classmates, traces):
        lists[fate].append(path)


def _files(folder: Path, *, deep: bool) -> Iterator[Path]:
    for path in sorted(set(folder.iterdir()) - set(batches(folder))):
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
    for batch in batches(stores[0].folder.resolve()):
        remove_uploads(batch, done.uploads)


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
