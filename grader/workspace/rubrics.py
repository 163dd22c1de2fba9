"""Step 2: where an assignment's rubric comes from, and what its form means."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from grader.domain.essay import digest
from grader.domain.rubric import Rubric, Source
from grader.errors import GraderError
from grader.files.documents import read_document
from grader.measurement.calibration import make_standard
from grader.measurement.standard import write_standard
from grader.outputs.report import REPORT
from grader.outputs.uploads import CHOICES
from grader.rubric import bundled_rubrics, read_text
from grader.rubric.questions import starter_question
from grader.rubric.writing import Document, as_text, document, edited, filled, save_rubric
from grader.rubric_import import import_rubric
from grader.rubric_import.sources import SourcePage, pages_in
from grader.store.folder import DATABASE, SCORES
from grader.workspace.assignment import (
    RUBRIC,
    STANDARD,
    Assignment,
    Upload,
    safe_parts,
    write,
)

BEFORE = ".rubric-before.yaml"
_OURS = (RUBRIC, STANDARD, CHOICES, DATABASE, SCORES, REPORT, "gradebook", "hand-back")
BLANK = """\
title: My rubric
dimensions:
  - name: First row
    id: row_1
    weight: 1
    levels: {Excellent (4): , Good (3): , Fair (2): , Weak (1): }
"""


def text_of(assignment: Assignment) -> str:
    """A rubric that only the results hold is written out, with the files that it names."""
    if assignment.file(RUBRIC).exists():
        return read_text(assignment.file(RUBRIC))
    rubric = assignment.rubric()
    return _written_out(assignment, rubric) if rubric else ""


def version(assignment: Assignment) -> str:
    """Stands for the file, so that a form cannot undo an edit that it has not seen."""
    return digest(text_of(assignment))


def without_places(message: str) -> str:
    """A grid has no line numbers, so a problem is told by the words that it is in."""
    message = re.sub(
        r"(?m)^\S.*?\.yaml(:\d+: (warning: )?| has \d+ problems? to fix\.)", "", message
    )
    return re.sub(r"\n +\d+ \| +(?:- )?(.*)", r" (\1)", message).strip()


def _written_out(assignment: Assignment, rubric: Rubric) -> str:
    sources = []
    for each in rubric.sources:
        name = "-".join(safe_parts(each.name))
        name += "" if name.endswith((".txt", ".md")) or assignment.file(name).exists() else ".txt"
        if not assignment.file(name).exists():
            write(assignment.file(name), each.text)
        sources.append(Source(name, each.text))
    keys = document(replace(rubric, sources=tuple(sources)))
    for part, entry in zip(rubric.parts, keys.get("parts", ()), strict=True):
        write(assignment.file(entry["rubric"]), _written_out(assignment, part.rubric))
    return as_text(keys)


def save(assignment: Assignment, text: str, **choices: Any) -> None:
    """With `choices`, it is a new rubric, which she has still to look over."""
    before = text_of(assignment)
    if before and before != text:
        write(assignment.file(BEFORE), before)
    save_rubric(text, assignment.file(RUBRIC), force=True)
    if choices:
        assignment.choose("standard", {})
        assignment.choose("rubric", choices | {"unseen": True})
    else:
        note_seen(assignment)


def note_seen(assignment: Assignment) -> None:
    assignment.choose("rubric", {"original": assignment.choices("rubric").get("original")})


def undo(assignment: Assignment) -> None:
    if not assignment.file(BEFORE).exists():
        raise GraderError("There is no earlier version of this rubric.")
    save(assignment, read_text(assignment.file(BEFORE)))


def go_back_to_graded(assignment: Assignment) -> None:
    with assignment.results() as store:
        if store:
            graded = assignment.read(_written_out(assignment, store.rubric))[0]
            save(assignment, _edited(assignment, graded))


def pick(assignment: Assignment, name: str) -> None:
    path = bundled_rubrics().get(name)
    save(assignment, read_text(path) if path else BLANK, notes=[])


def reusable(others: Sequence[Assignment]) -> list[tuple[Assignment, str, bool]]:
    """Each that has been graded, with its rubric's title and whether it has a standard."""
    found = []
    for each in others:
        with suppress(GraderError), each.results() as store:
            if store:
                fitted = any(s.check().agreed for s in (store, *store.parts.values()))
                found.append((each, store.rubric.title, fitted))
    return found


def reuse(assignment: Assignment, earlier: Assignment) -> None:
    if (rubric := earlier.rubric()) is None:
        raise GraderError(f"{earlier.label} has no rubric.")
    rubric = assignment.read(_written_out(assignment, rubric))[0]
    own = read_text(earlier.file(RUBRIC)) if earlier.file(RUBRIC).exists() else ""
    notes = [f"This is the rubric of {earlier.label}. If the assignment is new, reword it below."]
    save(assignment, edited(own, rubric, lambda text: assignment.read(text)[0]), notes=notes)
    with suppress(GraderError), earlier.results() as store:  # its marks may no longer fit
        stores = (store.parts or {"": store}) if store else {}
        if found := {name: make_standard(s) for name, s in stores.items() if s.check().agreed}:
            write_standard(found.get("") or found, assignment.file(STANDARD))
            assignment.choose("standard", {"from": earlier.label})


def take(assignment: Assignment, uploads: Sequence[Upload], pasted: str) -> None:
    """Her own: a document, pasted text, or YAML with the files that it names."""
    if pasted.strip():
        write(assignment.file("pasted rubric.txt"), pasted)
        return read_original(assignment, "pasted rubric.txt")
    texts, others = [], []
    for path in _kept(assignment, uploads):
        if path.suffix.lower() in (".yaml", ".yml"):
            texts.append(read_text(path))
        else:
            others.append(path.name)
    if texts:  # an exam's file names the others
        return save(assignment, max(texts, key=lambda text: "\nparts:" in f"\n{text}"), notes=[])
    if len(others) != 1:
        raise GraderError("Give the one file that holds your rubric, or paste its text.")
    return read_original(assignment, others[0])


def _kept(assignment: Assignment, uploads: Sequence[Upload]) -> list[Path]:
    paths = []
    for name, content in uploads:
        if parts := safe_parts(name):
            is_ours = parts[-1].casefold().startswith(_OURS)
            paths.append(assignment.file(f"your {parts[-1]}" if is_ours else parts[-1]))
            write(paths[-1], content.read())
    return paths


def read_original(assignment: Assignment, original: str, name: str | None = None) -> None:
    """What cannot be read is shown all the same, beside an empty grid to fill in."""
    source, draft = assignment.file(original), assignment.file(".imported.yaml")
    read = partial(import_rubric, source, draft, force=True, accept_doubts=True)
    try:
        notes = read(name=name)[1]
        save(assignment, read_text(draft), original=original, notes=notes, others=_names(read))
    except GraderError as error:
        save(assignment, BLANK, original=original, refusal=str(error))
    finally:
        draft.unlink(missing_ok=True)


def _names(read: Callable[..., object]) -> list[str]:
    """Of the file's rubrics, if it has several. Asked for one that it lacks, the importer says."""
    try:
        read(name="\n")
    except GraderError as error:
        if error.choice and len(error.choice.answers) > 1:
            return list(error.choice.answers)
    return []


def original_pages(assignment: Assignment) -> list[SourcePage]:
    if name := assignment.choices("rubric").get("original"):
        with suppress(GraderError, OSError):
            return pages_in(assignment.file(name).read_bytes(), name)
    return []


def save_form(assignment: Assignment, form: Document, readings: Sequence[Upload]) -> None:
    old = assignment.read(text_of(assignment))[0]
    sources = [each["name"] for each in form.pop("sources", ())]
    for path in _kept(assignment, readings):
        read_document(path)
        sources.append(path.name)
    rows = form.pop("dimensions", [])
    keys: Document = document(old) | form
    keys["sources"] = sources
    keys |= {"questions": _questions(old, form.get("questions", []), rows)}
    keys |= {"dimensions": [_row(each) for each in rows]}
    for name in ("scale", "bands"):
        keys[name] = {each["key"]: each["value"] for each in keys[name] if any(each.values())}
    keys["scale"] = {f"{share.rstrip('% ')}%": grade for share, grade in keys["scale"].items()}
    try:
        new = assignment.read(as_text(filled(keys)))[0]
    except GraderError as error:
        raise GraderError(without_places(str(error))) from error
    keys = document(_with_starter_questions(new, old))
    save(assignment, _edited(assignment, assignment.read(as_text(keys))[0]))


def _with_starter_questions(new: Rubric, old: Rubric) -> Rubric:
    """One that was made from a row's words follows them, and a new row with none is given one."""
    before = {each.id: starter_question(each) for each in old.dimensions}
    remade = {before[row.id]: starter_question(row) for row in new.dimensions if row.id in before}
    unasked = [
        starter_question(row)
        for row in new.for_machine.dimensions
        if row.id not in before and not new.question_numbers(row)
    ]
    return replace(new, questions=(*(remade.get(each, each) for each in new.questions), *unasked))


def _edited(assignment: Assignment, new: Rubric) -> str:
    return edited(text_of(assignment), new, lambda text: assignment.read(text)[0])


def _row(form: Document) -> Document:
    row = {key: value for key, value in form.items() if key != "questions"}
    row["levels"] = [filled(each) for each in form["levels"] if any(each.values())]
    row["key_points"] = [filled(each) for each in form["key_points"] if each["text"]]
    if form["kind"] != row.pop("kind_before"):  # a model is shown the essay to judge its writing
        row["judge_from"] = "essay" if form["kind"] == "writing" else ""
    return filled(row)


def _questions(old: Rubric, general: list[Document], rows: list[Document]) -> list[Document]:
    """The form has each question under every row that it informs, with its place in `old`."""
    asked = [(each, "") for each in general]
    asked += [(each, row["id"] or row["name"]) for row in rows for each in row["questions"]]
    informs: dict[str, list[str]] = {}
    for each, row in sorted(asked, key=lambda pair: int(pair[0]["place"] or len(old.questions))):
        if each["text"]:
            informs.setdefault(each["text"], []).extend(filter(None, [row]))
    for was in old.questions:  # their order is hers, and another would make the grades stale
        if sorted(informs.get(was.text, [""])) == sorted(was.dimensions):
            informs[was.text] = list(was.dimensions)
    return [filled({"text": text, "dimensions": ids}) for text, ids in informs.items()]
