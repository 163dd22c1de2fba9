"""A mark made under an earlier rubric, in the terms of the present one."""

from dataclasses import replace
from functools import lru_cache

from grader.domain.mark import Mark, Unplaced
from grader.domain.pairing import pair_dimensions
from grader.domain.rubric import Dimension, Rubric

_pairs = lru_cache(maxsize=16)(pair_dimensions)  # a class's marks share a rubric or two


def rescaled(mark: Mark, then: Rubric, now: Rubric) -> Mark:
    """Each score keeps its share of the top. One with no plain place is set aside, never guessed.

    A mark whose total would have rested on such a score is stale.
    """
    if then is now:
        return mark
    successors = {old.id: new for old, new in _pairs(then.dimensions, now.dimensions)}
    scores, comments, unplaced = {}, {}, []
    for old in then.dimensions:
        new, score = successors.get(old.id), mark.dimensions.get(old.id)
        comment = mark.comments.get(old.id)
        if new and comment is not None:
            comments[new.id], comment = comment, None
        if new and score is not None and (carried := _carried(score, old, new)) is not None:
            scores[new.id], score = carried, None
        if score is not None or comment:
            unplaced.append(Unplaced(old.name, score, old.top, comment or ""))
    # With a dimension simply removed, those that are left still make a whole mark.
    lost = any(each.score is not None for each in unplaced) and len(scores) < len(now.dimensions)
    stale = lost and mark.score is None
    ids = {key: new.id for key, new in successors.items()}
    return replace(
        mark,
        score=None if mark.score is None else _convert(mark.score, then.out_of, now.out_of),
        dimensions=scores,
        comments=comments,
        under_total=mark.under_total if then.dimensions == now.dimensions else {},
        levels=mark.levels if then.dimensions == now.dimensions else {},
        notes=tuple(replace(each, dimension=ids.get(each.dimension or "")) for each in mark.notes),
        unplaced=(*mark.unplaced, *unplaced),
        stale=stale,
        changed="rubric" if stale else None,
    )


def _carried(score: float, old: Dimension, new: Dimension) -> float | None:
    converted = _convert(score, old.top, new.top)
    return converted if converted >= new.bottom else None


def _convert(score: float, old_top: float, new_top: float) -> float:
    return score if old_top == new_top else round(score * new_top / old_top, 2)
