"""A mark made under an earlier rubric, on the scale of the present one."""

from dataclasses import replace

from grader.records import Mark
from grader.rubric.model import Rubric


def rescaled(mark: Mark, then: Rubric, now: Rubric) -> Mark:
    """A mark of 15 out of 20 must not read as 15 out of 100 once the rubric's scale changes."""
    old_tops = {each.id: each.top for each in then.dimensions}
    dimensions = {
        each.id: _convert(mark.dimensions[each.id], old_tops.get(each.id, each.top), each.top)
        for each in now.dimensions
        if each.id in mark.dimensions
    }
    score = None if mark.score is None else _convert(mark.score, then.out_of, now.out_of)
    return replace(mark, score=score, dimensions=dimensions)


def _convert(score: float, old_top: float, new_top: float) -> float:
    return score if old_top == new_top else round(score * new_top / old_top, 2)
