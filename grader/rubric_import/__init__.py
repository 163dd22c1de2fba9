"""Turning the rubric that a teacher already has into a rubric file.

Every format becomes paragraphs and tables (`sources`), which are read in a few general ways
(`readings`, `schemes`). Each reading is held against the document (`validation`), and one that
fails is written only on request, with its doubts.
"""

import re
from collections import Counter
from collections.abc import Callable
from copy import deepcopy
from dataclasses import replace
from pathlib import Path

from grader.analysis.kinds import kinds_of
from grader.domain.rubric import Dimension, JudgeFrom, Kind, Level, Question, Rubric
from grader.errors import Choice, GraderError
from grader.files.limits import Unreadable, read_file
from grader.files.outline import Block
from grader.rubric import MAX_BYTES, parse_rubric
from grader.rubric.dimensions import id_from
from grader.rubric.questions import starter_question
from grader.rubric.writing import save_rubric, to_yaml
from grader.rubric_import.drafts import (
    MAX_CRITERIA,
    DraftRow,
    NotARubric,
    RubricDraft,
    Weight,
    as_sentences,
    weights_of,
)
from grader.rubric_import.front import without_lateness
from grader.rubric_import.lms import read_export
from grader.rubric_import.readings import read_rubrics
from grader.rubric_import.schemes import add_indicative_content, add_key_points, read_scheme
from grader.rubric_import.sources import SourcePage, pages_in, regular
from grader.text.display import clipped, printable
from grader.text.numbers import exact

# Another way to read a document, for those that code cannot: a language model's.
ModelReader = Callable[[list[Block]], RubricDraft]

_LONGEST_NAME = 80
_NUMBERED = "The levels had no points, so they were given these: {}. Change any that is wrong."
_BY_THE_WORDING = {
    "essay": "Judged from the writing itself, going by the wording: {}. "
    'Remove "judge_from: essay" from any that is about content.',
    "teacher": "Left for you to score, as the prose cannot show it: {}. "
    'Write "kind: content" in place of "judge_from: teacher" to have it scored.',
}
_JUDGED_FROM: dict[Kind, JudgeFrom] = {"writing": "essay", "teacher": "teacher"}
_OWN_QUESTION = re.compile(r"(?:^|(?<=[.?!:] ))[A-Z][^.?!:]{10,200}\?")


def import_rubric(
    source: Path,
    output: Path,
    *,
    name: str | None = None,
    force: bool = False,
    pasted: bytes | None = None,
    accept_doubts: bool = False,
    reader: ModelReader | None = None,
) -> tuple[Rubric, list[str]]:
    """Write the file. Gives the rubric as read back from it, and each guess that was made."""
    called = str(source) if pasted is None else "The pasted text"
    try:
        pages = pages_in(read_file(source) if pasted is None else pasted, source.name)
        draft = _draft(pages, name, reader)
        rubric = _finished(draft, source.stem if pasted is None else output.stem)
        if not rubric.topic and any(each.points for each in rubric.dimensions):
            draft.cautions.append('Its key points are read with no question. Add it as "topic".')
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


def _unclear(draft: RubricDraft, rubric: Rubric) -> str:
    read = []
    for each in rubric.dimensions:
        levels = f", {len(each.levels)} levels" if each.levels[1:] else ""
        read.append(f"{each.name} ({each.weight:g}{levels})")
    lines = [
        "It is unclear how to read it, so nothing was written.",
        *(f"- {doubt}" for doubt in draft.doubts),
        f"The best reading has these criteria: {', '.join(read)}.",
        "Mend the document, paste in only the rubric, try --model, or add --accept-doubts to write "
        "that reading and edit it.",
    ]
    return "\n".join(lines)


def _draft(pages: list[SourcePage], name: str | None, reader: ModelReader | None) -> RubricDraft:
    drafts, problems = [], []
    for page in pages:
        try:
            drafts += _drafts_in(page)
        except NotARubric as problem:
            problems.append((page, problem))
    if name is None and any(not draft.doubts for draft in drafts):
        drafts.sort(key=lambda draft: bool(draft.doubts))
    if not drafts:
        page, why = max(problems, key=lambda each: len(str(each[0].blocks)))
        problems.remove((page, why))
        if not regular(page.blocks, RubricDraft()):
            raise NotARubric("It is empty. Check that it is the right file, and was saved.")
        try:
            draft = _models_reading(reader, page)
        except NotARubric as problem:
            raise NotARubric(f"{why} {problem}") from problem
    else:
        draft = _chosen(drafts, name)
        draft.doubts = draft.doubts or draft.gaps
        if draft.doubts and reader:
            try:
                second = _models_reading(reader, next(e for e in pages if e.tab == draft.tab))
                draft = draft if second.doubts else second
            except NotARubric as problem:
                draft.doubts.append(str(problem))
    draft.notes += [f'The tab "{page.tab}" was left out. {why}' for page, why in problems]
    return draft


def _models_reading(reader: ModelReader | None, page: SourcePage) -> RubricDraft:
    if reader is None:
        raise NotARubric("With --model, a language model tries to read it.")
    rules = RubricDraft()
    draft = reader(regular(without_lateness(page.blocks, rules), rules))
    notes, cautions = draft.notes + rules.notes, draft.cautions + rules.cautions
    return replace(draft, late=rules.late, notes=notes, cautions=cautions)


def _drafts_in(page: SourcePage) -> list[RubricDraft]:
    start = RubricDraft(tab=page.tab)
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


def _chosen(drafts: list[RubricDraft], name: str | None) -> RubricDraft:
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


def _finished(draft: RubricDraft, title: str) -> Rubric:
    """Adds to the draft's notes whatever had to be guessed."""
    if not draft.rows:
        raise NotARubric("It has no criteria. Put one in each row, under a row of levels.")
    if len(draft.rows) > MAX_CRITERIA:
        raise NotARubric(f"It has over {MAX_CRITERIA} criteria. Check that it is the rubric.")
    for given in dict.fromkeys(draft.numbered):
        draft.note(_NUMBERED.format(given))
    names = Counter(row.name for row in draft.rows)
    for row in draft.rows:
        row.levels = _distinct_levels(row, draft)
        if not row.has_scheme:
            add_key_points(row, draft)
        # "Development: Support" and "Development: Analysis" are whole names.
        is_label = row.description[-1:].isalpha() and row.description.count(" ") < 4
        if names[row.name] > 1 and is_label:
            row.name, row.description = f"{row.name}: {row.description}", ""
    weights, out_of = weights_of(draft)
    draft.doubts = list(dict.fromkeys(draft.doubts))
    dimensions: list[Dimension] = []
    for row, weight in zip(draft.rows, weights, strict=True):
        dimensions.append(_dimension(row, weight, dimensions, draft))
    rubric = Rubric(
        title=as_sentences(draft.title or title),
        topic=draft.topic,
        out_of=draft.out_of or out_of,
        questions=_questions(dimensions),
        dimensions=tuple(dimensions),
    )
    if draft.late:
        lost, per_day = draft.late
        points = round(lost.value * rubric.out_of / 100, 2) if lost.is_share else lost.value
        if points <= rubric.out_of:
            rubric = replace(rubric, late_penalty=points, late_per_day=per_day)
        else:
            draft.cautions.append(
                f"Late work loses {exact(points)} points, more than the whole mark."
            )
    return _with_judges(rubric, draft)


def _with_judges(rubric: Rubric, draft: RubricDraft) -> Rubric:
    """A language model is shown the essay itself only for a row that says that it needs it."""
    kinds = kinds_of(rubric)
    rows = [
        replace(each, judge_from=_JUDGED_FROM.get(kinds[each.id].kind, "answers"))
        for each in rubric.dimensions
    ]
    if all(each.judge_from == "teacher" for each in rows):
        return rubric
    for way, note in _BY_THE_WORDING.items():
        if named := [each.name for each in rows if each.judge_from == way]:
            draft.note(note.format(", ".join(named)))
    asked = _questions([each for each in rows if each.judge_from == "answers"])
    return replace(rubric, dimensions=tuple(rows), questions=asked)


def _questions(dimensions: list[Dimension]) -> tuple[Question, ...]:
    """The teacher's own, or else one in the row's words. Key points bring their own."""
    asked: dict[str, Question] = {}
    for row in (each for each in dimensions if not each.points):
        own = _OWN_QUESTION.findall(f"{row.name.rstrip('…')}: {row.description}")
        for text in own[:3] or [starter_question(row).text]:
            earlier = asked.get(text.casefold(), Question(text))
            asked[text.casefold()] = Question(text, (*earlier.dimensions, row.id))
    if asked or any(each.points for each in dimensions):
        return tuple(asked.values())
    return (Question("What is the essay's main point?"),)


def _dimension(
    row: DraftRow, weight: float, earlier: list[Dimension], draft: RubricDraft
) -> Dimension:
    short, description = clipped(row.name, _LONGEST_NAME), row.description
    if short != row.name:
        description = as_sentences(f"{row.name}\n{description}")
    name, id_, copy = short, id_from(short), 1
    while any(name.casefold() == each.name.casefold() for each in earlier):
        copy += 1
        name = f"{short} {copy}"
    if name != short:
        draft.note(f'Several criteria are called "{short}", so they were numbered.')
    while any(id_.casefold() == each.id.casefold() for each in earlier):
        id_ = id_from(f"{short[:30]} {copy}")
        copy += 1
    scheme = row.key_points, row.needs, row.model_answer
    return Dimension(id_, name, weight, description, "answers", tuple(row.levels), *scheme)


def _distinct_levels(row: DraftRow, draft: RubricDraft) -> list[Level]:
    if not row.levels and row.weight and row.weight.kind == "points":
        row.levels = [Level(row.weight.value)]  # any score up to its points
    levels: list[Level] = []
    for level in sorted(row.levels, key=lambda each: -each.score):
        above = levels[-1] if levels else None
        if above and above.score == level.score:
            name = " / ".join(filter(None, (above.name, level.name)))
            descriptor = " Or: ".join(filter(None, (above.descriptor, level.descriptor)))
            levels[-1] = replace(above, name=name, descriptor=descriptor)
            draft.note(f"{row.name}: two levels worth {exact(level.score)} were joined.")
        elif above and above.low is not None and level.score > above.low:
            raise NotARubric(f'The points of two levels of "{row.name}" overlap. Separate them.')
        else:
            levels.append(level)
    if levels and levels[0].score == 0:
        draft.note(f"{row.name} is worth no points, so it is scored but does not count.")
        row.weight = Weight(0, "points")
        row.description = row.description or levels[0].descriptor
        return []
    return levels
