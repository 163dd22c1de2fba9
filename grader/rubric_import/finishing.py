"""The choices that make a draft one of our rubrics."""

import re
from collections import Counter
from dataclasses import replace

from grader.analysis.kinds import kinds_of
from grader.domain.rubric import Dimension, JudgeFrom, Kind, Level, Question, Rubric
from grader.rubric.dimensions import id_from
from grader.rubric.questions import starter_question
from grader.rubric_import.drafts import (
    MAX_CRITERIA,
    Draft,
    NotARubric,
    Row,
    Weight,
    as_sentences,
    weights_of,
)
from grader.rubric_import.schemes import add_key_points
from grader.text.display import clipped
from grader.text.numbers import exact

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


def finished(draft: Draft, title: str) -> Rubric:
    """Adds to the draft's notes whatever had to be guessed."""
    if not draft.rows:
        raise NotARubric("It has no criteria. Put one in each row, under a row of levels.")
    if len(draft.rows) > MAX_CRITERIA:
        raise NotARubric(f"It has over {MAX_CRITERIA} criteria. Check that it is the rubric.")
    for given in dict.fromkeys(draft.numbered):
        draft.note(_NUMBERED.format(given))
    for row in draft.rows:
        row.levels = _distinct_levels(row, draft)
        if not row.has_scheme:
            add_key_points(row, draft)
    _tell_apart(draft.rows)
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
    return _with_late_penalty(_with_judges(rubric, draft), draft)


def _with_judges(rubric: Rubric, draft: Draft) -> Rubric:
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


def _with_late_penalty(rubric: Rubric, draft: Draft) -> Rubric:
    if draft.late is None:
        return rubric
    lost, per_day = draft.late
    points = round(lost.value * rubric.out_of / 100, 2) if lost.is_share else lost.value
    if points > rubric.out_of:
        draft.cautions.append(f"Late work loses {exact(points)} points, more than the whole mark.")
        return rubric
    return replace(rubric, late_penalty=points, late_per_day=per_day)


def _tell_apart(rows: list[Row]) -> None:
    """ "Development: Support" and "Development: Analysis" are whole names."""
    names = Counter(row.name for row in rows)
    for row in rows:
        if (
            names[row.name] > 1
            and row.description[-1:].isalpha()
            and row.description.count(" ") < 4
        ):
            row.name, row.description = f"{row.name}: {row.description}", ""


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


def _dimension(row: Row, weight: float, earlier: list[Dimension], draft: Draft) -> Dimension:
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


def _distinct_levels(row: Row, draft: Draft) -> list[Level]:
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
