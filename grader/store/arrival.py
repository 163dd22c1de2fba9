"""How the essays of a run stand to those that a results folder holds already.

A download's path says little, as next week's has the same one. The essays themselves tell: the
same assignment keeps most of its texts, or revises them, and another one does not.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count as counting
from pathlib import Path

from grader.domain.essay import Essay
from grader.domain.rubric import Rubric
from grader.errors import Choice, GraderError
from grader.intake.scripts import cut_into_answers
from grader.store.drafts import History, are_two_students, left_out_of
from grader.store.migrations import in_stored_form
from grader.store.origins import (
    StoredEssay,
    deleted_from,
    folders_of_known_files,
    located,
    roots_of,
    spellings_of,
    within,
)
from grader.text.display import count, listed
from grader.text.runs import is_revision


@dataclass(frozen=True)
class Delivery:
    """What a run was given, and what the teacher said of it."""

    essays: Sequence[Essay] = ()
    paths: Sequence[Path] = ()
    names_folder: bool = False  # with --out; if not, other work is refused
    replaces: bool = False  # with --replace


@dataclass(frozen=True)
class SubmissionDiff:
    essays: Sequence[Essay] = ()  # the text that is to stand for each id
    origins: dict[str, str] = field(default_factory=dict)  # by essay id
    withdraw: tuple[str, ...] = ()
    replaces_all: bool = False  # it is another assignment, sent here with --out
    notes: tuple[str, ...] = ()
    renamed: dict[str, str] = field(default_factory=dict)  # the earlier id, by the new one


@dataclass(frozen=True)
class _Overlap:
    same: int  # texts that are here already, under any id
    revised: int
    continued: set[str]  # the ids whose own text is the same or revised
    rewritten: list[StoredEssay]  # those that an unrelated text has come for

    @property
    def kept(self) -> int:
        return self.same + self.revised


def compare_with_folder(
    delivery: Delivery, held: Sequence[StoredEssay], folder: Path, rubric: Rubric
) -> SubmissionDiff:
    essays = _as_stored(delivery.essays, () if delivery.replaces else held, rubric)
    paths = delivery.paths
    present = [each for each in held if not each.withdrawn]
    overlap = _overlap(essays, held)
    roots = [root for path in paths for root in roots_of(path, present, overlap.continued)]
    rewritten, size = len(overlap.rewritten), sum(bool(each.essay.text) for each in present)
    replaces_all = rewritten > max(overlap.kept, 1) and 2 * rewritten >= size
    if not delivery.names_folder and (
        replaces_all or _is_other_work(essays, paths, present, overlap)
    ):
        raise GraderError(_other_work(folder, f"add --out {folder}"))
    from_elsewhere = paths and not any(within(each, roots) for each in overlap.rewritten)
    history = History(held, roots, rubric, delivery.replaces, replaces_all)
    essays = history.standing(essays)
    if replaces_all and from_elsewhere and not delivery.replaces:
        question = "These look like another assignment's essays. Should they replace those here?"
        raise GraderError(
            _other_work(folder, "give late work ids of its own, or add --replace"),
            choice=Choice(question, "replace", {"Yes, replace them": True}),
        )
    origins = {each.id: located(each.source) for each in essays if each.has_file}
    origins |= {each.essay.id: each.origin for each in held if each.essay.id in history.set_aside}
    handed = {each.id for each in essays}
    absent = [each for each in present if each.essay.id not in handed]
    if replaces_all:
        gone = tuple(each.essay.id for each in absent)
        return SubmissionDiff(essays, origins, gone, True, _notes_on_replacing(rewritten, gone))
    beside = folders_of_known_files(essays, paths, present)
    gone = tuple(
        each.essay.id for each in absent if within(each, roots) or deleted_from(each, beside)
    )
    others = [each.essay for each in absent if each.essay.id not in gone]
    # A whole class's work has come, and these were no part of it.
    in_doubt = others if 2 * (overlap.kept + rewritten) > max(size, 2) else []
    renamed = _renamed(essays, [each.essay for each in present], gone)
    notes = (*history.notes, *_notes(gone, renamed, in_doubt))
    return SubmissionDiff(essays, origins, gone, False, notes, renamed)


def _as_stored(essays: Sequence[Essay], held: Sequence[StoredEssay], rubric: Rubric) -> list[Essay]:
    """An exam's scripts come back cut into answers, which is the form in which they are stored."""
    drafts = {each.essay.id: (each.essay, *each.others) for each in held}
    handed = {each.id for each in essays}
    absent = [each.essay for each in held if each.essay.id not in handed]  # it may be renamed
    essays = [in_stored_form(each, drafts.get(each.id, absent)) for each in essays]
    if not rubric.parts:
        return essays
    scripts = cut_into_answers(essays, rubric.parts)
    for script in scripts:
        for name, answer in script.answers.items():
            earlier = [d.answers[name] for d in drafts.get(script.id, ()) if name in d.answers]
            script.answers[name] = in_stored_form(answer, earlier)
    return scripts


def _renamed(
    essays: Sequence[Essay], present: Sequence[Essay], gone: Sequence[str]
) -> dict[str, str]:
    """A text that leaves under one id as it comes under another, and is nobody else's."""
    known = {each.id for each in present}
    copies = Counter(each.digest for each in (*essays, *present))
    left = {each.digest: each for each in present if each.id in gone and each.text}
    return {
        new.id: old.id
        for new in essays
        if new.id not in known and copies[new.digest] == 2 and (old := left.get(new.digest))
        if not are_two_students(old, new)
    }


def _overlap(essays: Sequence[Essay], held: Sequence[StoredEssay]) -> _Overlap:
    texts, by_id = {each.essay.text for each in held}, {each.essay.id: each for each in held}
    same, revised, continued, rewritten = 0, 0, set(), []
    for essay in (each for each in essays if each.text):
        own, is_known = by_id.get(essay.id), essay.text in texts
        same += is_known
        if own is None or not own.essay.text:
            continue
        earlier = own.essay
        is_revised = earlier.text == essay.text or is_revision(earlier.text, essay.text)
        if is_revised or left_out_of(essay, earlier):
            continued.add(essay.id)
            is_old = not is_known and any(each.text == essay.text for each in own.others)
            same, revised = same + is_old, revised + (not (is_known or is_old))
        elif not is_known:
            rewritten.append(own)
    return _Overlap(same, revised, continued, rewritten)


def _is_other_work(
    essays: Sequence[Essay],
    paths: Sequence[Path],
    present: Sequence[StoredEssay],
    overlap: _Overlap,
) -> bool:
    if not (paths and present):
        return False
    size = sum(bool(each.essay.text) for each in present)
    fewer = min(size, sum(bool(each.text) for each in essays))
    if any(within(each, spellings_of(paths[0])) for each in present):
        return size > 1 and 2 * overlap.kept < fewer
    return 2 * overlap.same < fewer  # from another place, only a copy is plainly the same work


# What the teacher is told


def _other_work(folder: Path, otherwise: str) -> str:
    others = (folder.with_name(f"{folder.name}-{n}") for n in counting(2))
    free = next(each for each in others if not each.exists())
    return (
        f"{folder} holds other essays, which look like another assignment or class. Nothing was "
        f"changed.\nGive these a folder of their own: add --out {free}\n"
        f"If they are new drafts or late work for the same one: {otherwise}"
    )


def _withdrawn(ids: Sequence[str], why: str) -> str:
    return (
        f"Withdrawn, as {why}: {listed(ids)}. A withdrawn essay is kept with its marks, but is "
        "not exported. Grade its file again to bring it back."
    )


def _notes_on_replacing(rewritten: int, gone: Sequence[str]) -> tuple[str, ...]:
    warning = (
        f"{count(rewritten, 'essay')} here gave way to unrelated texts, so this is taken to be "
        "another assignment: earlier marks and any calibration do not count for it. If --out was "
        "a slip, grade the earlier essays here again with --replace, and their marks come back."
    )
    return (warning, _withdrawn(gone, "not among these essays")) if gone else (warning,)


def _notes(gone: Sequence[str], renamed: Mapping[str, str], others: Sequence[Essay]) -> list[str]:
    pairs = [f"{old} is now {new}" for new, old in renamed.items()]
    named = [f"{each.id} ({each.source})" if each.source else each.id for each in others]
    notes = {
        _withdrawn(gone, "gone from where it came from"): gone,
        f"The same text, so any mark of yours goes with it: {listed(pairs)}.": pairs,
        f"Handed in from elsewhere, and still counted in these results: {listed(named)}.": named,
    }
    return [note for note, applies in notes.items() if applies]
