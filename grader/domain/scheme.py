"""Marking schemes: each key point is judged as a row of its own, and code adds them up."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress
from typing import TypeVar

from grader.domain.feedback import NextStep, Note
from grader.domain.grade import DimensionScore, PointMade, Verdict
from grader.domain.rubric import Dimension, Level, Question, Rubric
from grader.text.display import count

Remark = TypeVar("Remark", Note, NextStep)
_MET = (
    Level(1, "Makes this point, in any wording and however briefly."),
    Level(0, "Missing, denied, wrong, or only named."),
)


def has_scheme(rubric: Rubric) -> bool:
    return any(each.points for each in rubric.dimensions)


def scheme_wording(rubric: Rubric) -> list[str]:
    """What every right answer may say without having copied."""
    return [text for each in rubric.dimensions for text in (*each.points, each.model_answer)]


def point_by_point(rubric: Rubric) -> Rubric:
    """The rubric as the Evaluator scores it."""
    rows = [row for each in rubric.dimensions for row in _rows(each)]
    questions = [_for_its_row(each, rubric) for each in rubric.questions]
    return replace(rubric, dimensions=tuple(rows), questions=tuple(questions))


def added_up(verdict: Verdict, rubric: Rubric) -> Verdict:
    """A verdict on the rows of `point_by_point`, as one on the rubric's own dimensions."""
    if not verdict.dimensions:
        return verdict
    scores = {}
    for each in rubric.dimensions:
        rows = [verdict.dimensions[row.id] for row in _rows(each)]
        scores[each.id] = _score(each, rows) if each.key_points else rows[0]
    owners = {row.id: each.id for each in rubric.dimensions for row in _rows(each)}
    steps = tuple(_for_its_owner(each, owners, scores) for each in verdict.steps)
    notes = tuple(_for_its_owner(each, owners, scores) for each in verdict.notes)
    return replace(verdict, dimensions=scores, steps=steps, notes=notes)


def _for_its_owner(
    remark: Remark, owners: dict[str, str], scores: dict[str, DimensionScore]
) -> Remark:
    """A remark on a key point, as one on the dimension that has the point."""
    key = owners.get(remark.dimension or "", remark.dimension)
    if key == remark.dimension or key is None:
        return remark
    return replace(remark, dimension=key, score=scores[key].score)


def _rows(dimension: Dimension) -> list[Dimension]:
    marks = sum(each.marks for each in dimension.key_points)
    return [
        Dimension(
            id=f"{dimension.id}#{place}",  # no rubric's own id can hold this sign
            name=f"{dimension.name}, point {place}",
            weight=dimension.weight * point.marks / marks,
            levels=_MET,
            model_answer=point.text,
        )
        for place, point in enumerate(dimension.key_points, 1)
    ] or [dimension]


def _for_its_row(question: Question, rubric: Rubric) -> Question:
    ids = [
        row.id
        for each in rubric.dimensions
        if each.id in question.dimensions
        for row in _rows(each)
        if not question.point or row.model_answer == question.point
    ]
    return replace(question, dimensions=tuple(ids))


def _score(dimension: Dimension, rows: Sequence[DimensionScore]) -> DimensionScore:
    points = dimension.key_points
    made = [
        PointMade(
            point.text, met := row.score >= 0.5 and bool(row.quotes), row.quotes[0] if met else None
        )
        for point, row in zip(points, rows, strict=True)
    ]
    earned = sum(point.marks for point, each in zip(points, made, strict=True) if each.met)
    needs = dimension.needs or sum(each.marks for each in points)
    share = min(earned / needs, 1)
    missed = [each.text for each in made if not each.met]
    surely = [each.met and not row.unsure for each, row in zip(made, rows, strict=True)]
    is_settled = sum(point.marks for point in compress(points, surely)) >= needs
    torn = [] if is_settled else [row for row in rows if row.unsure]
    quotes = [each.quote for each in made if each.quote] + [q for row in torn for q in row.quotes]
    return DimensionScore(
        round(dimension.bottom + share * (dimension.top - dimension.bottom), 2),
        _reason(len(made) - len(missed), enough=share == 1),
        quotes=tuple(dict.fromkeys(quotes)),
        advice=f"Add this point: {missed[0]}" if share < 1 else "",
        questions=tuple(sorted({number for row in rows for number in row.questions})),
        judged="read",
        key_points=tuple(made),
        unsure=tuple(point for row in torn for point in row.unsure),
    )


def _reason(made: int, *, enough: bool) -> str:
    if enough:
        return "You make the points that are needed."
    if not made:
        return "Your answer does not yet make any of the key points."
    return f"You make {count(made, 'key point')}, and full marks need more."
