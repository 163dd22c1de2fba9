"""Turning the rubric that a teacher already has into a rubric file.

Every format becomes paragraphs and tables (`sources`), which are read in a few general ways
(`readings`, `schemes`). Each reading is held against the document (`validation`), and one that
fails is written only on request, with its doubts.
"""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import replace
from pathlib import Path

from grader.domain.rubric import Dimension, Rubric
from grader.errors import Choice, GraderError
from grader.files.limits import Unreadable, read_file
from grader.files.outline import Block
from grader.rubric.reading import MAX_BYTES, parse_rubric
from grader.rubric.writing import save_rubric, to_yaml
from grader.rubric_import.blocks import regular
from grader.rubric_import.drafts import Draft, NotARubric
from grader.rubric_import.finishing import finished
from grader.rubric_import.front import without_lateness
from grader.rubric_import.lms import read_export
from grader.rubric_import.readings import read_rubrics
from grader.rubric_import.schemes import add_indicative_content, read_scheme
from grader.rubric_import.sources import Page, pages_in
from grader.text.display import printable

# Another way to read a document, for those that code cannot: a language model's.
Reader = Callable[[list[Block]], Draft]
_WITH_A_MODEL = "With --model, a language model tries to read it."


def import_rubric(
    source: Path,
    output: Path,
    *,
    name: str | None = None,
    force: bool = False,
    pasted: bytes | None = None,
    accept_doubts: bool = False,
    reader: Reader | None = None,
) -> tuple[Rubric, list[str]]:
    """Write the file. Gives the rubric as read back from it, and each guess that was made."""
    called = str(source) if pasted is None else "The pasted text"
    try:
        pages = pages_in(read_file(source) if pasted is None else pasted, source.name)
        draft = _draft(pages, name, reader)
        rubric = finished(draft, source.stem if pasted is None else output.stem)
        if draft.doubts and not accept_doubts:
            raise NotARubric(_unclear(draft, rubric))
    except (NotARubric, Unreadable) as error:
        raise GraderError(f"{called}: {error}") from error
    if output.resolve() == source.resolve():
        raise GraderError(f"{output} is the file being imported. Give --output another name.")
    notes = [*(f"Check this: {each}" for each in (*draft.doubts, *draft.cautions)), *draft.notes]
    origin = f"Imported from {source.name if pasted is None else 'pasted text'}."
    text = printable(to_yaml(rubric, [origin, *notes]))
    if len(text.encode()) > MAX_BYTES - 100:
        raise GraderError(f"{called} holds too much text for a rubric. Import only its grid.")
    rubric, warnings = parse_rubric(text, output)
    save_rubric(text, output, force=force)
    if warnings:  # read again, for the line numbers of the saved file
        rubric, warnings = parse_rubric(output.read_text(encoding="utf-8"), output)
    return rubric, [*notes, *warnings]


def _unclear(draft: Draft, rubric: Rubric) -> str:
    read = ", ".join(map(_in_brief, rubric.dimensions))
    lines = [
        "It is unclear how to read it, so nothing was written.",
        *(f"- {doubt}" for doubt in draft.doubts),
        f"The best reading has these criteria: {read}.",
        "Mend the document, paste in only the rubric, try --model, or add --accept-doubts to write "
        "that reading and edit it.",
    ]
    return "\n".join(lines)


def _in_brief(dimension: Dimension) -> str:
    levels = f", {len(dimension.levels)} levels" if dimension.levels[1:] else ""
    return f"{dimension.name} ({dimension.weight:g}{levels})"


def _draft(pages: list[Page], name: str | None, reader: Reader | None) -> Draft:
    drafts, problems = [], []
    for page in pages:
        try:
            drafts += _drafts_in(page)
        except NotARubric as problem:
            problems.append((page, problem))
    if name is None and any(not draft.doubts for draft in drafts):
        drafts.sort(key=lambda draft: bool(draft.doubts))
    draft = _chosen(drafts, name) if drafts else None
    if draft is None:
        page, why = max(problems, key=lambda each: len(str(each[0].blocks)))
        problems.remove((page, why))
        draft = _read_by(reader, page, why)
    else:
        draft.doubts = draft.doubts or draft.gaps
        if draft.doubts and reader:
            try:
                second = _models_reading(reader, next(e for e in pages if e.tab == draft.tab))
                draft = draft if second.doubts else second
            except NotARubric as problem:
                draft.doubts.append(str(problem))
    draft.notes += [f'The tab "{page.tab}" was left out. {why}' for page, why in problems]
    return draft


def _models_reading(reader: Reader, page: Page) -> Draft:
    rules = Draft()
    draft = reader(regular(without_lateness(page.blocks, rules), rules))
    notes, cautions = draft.notes + rules.notes, draft.cautions + rules.cautions
    return replace(draft, late=rules.late, notes=notes, cautions=cautions)


def _read_by(reader: Reader | None, page: Page, why: NotARubric) -> Draft:
    if not regular(page.blocks, Draft()):
        raise NotARubric("It is empty. Check that it is the right file, and was saved.")
    if reader is None:
        raise NotARubric(f"{why} {_WITH_A_MODEL}")
    try:
        return _models_reading(reader, page)
    except NotARubric as problem:
        raise NotARubric(f"{why} {problem}") from problem


def _drafts_in(page: Page) -> list[Draft]:
    start = Draft(tab=page.tab)
    blocks = without_lateness(page.blocks, start)
    if exported := read_export(blocks, start):
        return exported
    blocks = regular(blocks, start)
    scheme = read_scheme(blocks, deepcopy(start))
    if scheme and not scheme.doubts:
        return [scheme]
    try:
        drafts = read_rubrics(blocks, start)
    except NotARubric:
        if scheme is None:
            raise
        return [scheme]
    if scheme and (drafts[0].doubts or not any(row.has_scale for row in drafts[0].rows)):
        return [scheme]
    add_indicative_content(drafts[0], blocks)
    return drafts


def _chosen(drafts: list[Draft], name: str | None) -> Draft:
    for place, draft in enumerate(drafts, start=1):
        draft.title = draft.title or ("" if draft.tab or len(drafts) == 1 else f"Rubric {place}")
    names = [draft.tab or draft.title for draft in drafts]
    quoted = ", ".join(f'"{each}"' for each in names)
    if name is not None:
        for draft in drafts:
            if name.casefold() in (draft.tab.casefold(), draft.title.casefold()):
                return draft
        cure = f"It has {quoted}." if len(drafts) > 1 else "It has only one, so leave out --name."
        choice = Choice("Which rubric?", "name", {each: each for each in names})
        raise NotARubric(f'It has no rubric called "{name}". {cure}', choice=choice)
    if len(drafts) > 1:
        note = f"The file has several rubrics: {quoted}. This is the first; --name takes another."
        drafts[0].notes.insert(0, note)
    return drafts[0]
