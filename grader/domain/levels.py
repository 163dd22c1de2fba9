"""Where a score stands among a dimension's levels."""

import math
from itertools import pairwise

from grader.domain.rubric import Dimension, Level, Rubric, on_scale
from grader.text.display import number

_UNNAMED_STEPS = 5  # where a dimension lists no levels, a fifth of its scale stands in for one


def floor(level: Level) -> float:
    return level.score if level.low is None else level.low


def level_reached(dimension: Dimension, score: float) -> Level | None:
    """None for a score that falls between two levels."""
    return next((each for each in dimension.levels if floor(each) <= score <= each.score), None)


def nearest_level(dimension: Dimension, score: float) -> Level | None:
    """Halves go up. A lone level describes full marks, and nothing less."""
    if len(dimension.levels) < 2:
        return level_reached(dimension, score)
    return min(dimension.levels, key=lambda each: max(floor(each) - score, score - each.score))


def level_to_aim_at(dimension: Dimension, score: float) -> Level | None:
    """A low level's words describe a fault, such as "Relies on opinion", and are no advice."""
    reached = nearest_level(dimension, score)
    bar = max(_middle(dimension), reached.score if reached else score)
    above = [each for each in dimension.levels[::-1] if each.descriptor and floor(each) > score]
    return next((each for each in above if each.score > bar), above[-1] if above else None)


def is_upper_half(dimension: Dimension, score: float) -> bool:
    level = nearest_level(dimension, score)
    return (level.score if level else score) > _middle(dimension)


def _middle(dimension: Dimension) -> float:
    return (dimension.bottom + dimension.top) / 2


def level_label(level: Level) -> str:
    points = "–".join(map(number, sorted({floor(level), level.score})))
    return f"{level.name} ({points})" if level.name else points


def on_a_level(dimension: Dimension, score: float) -> float:
    """The nearest level's score; within a range of points, or with no levels, a whole number."""
    whole = float(math.floor(score + 0.5))
    level = nearest_level(dimension, score)
    if level is None:
        return min(whole, dimension.top)
    return min(max(whole, floor(level)), level.score)


def total_for(rubric: Rubric, grade: float) -> float:
    """The weighted sum of the levels that earns this grade on the rubric's own scale."""
    if not rubric.scale:
        return grade
    backwards = tuple((earned, share) for share, earned in rubric.scale)
    return rubric.out_of * on_scale(backwards, grade / rubric.out_of)


def moved_a_level(dimension: Dimension, then: float, now: float) -> bool:
    """Into another level, and by half a level at least: 2.45 to 2.55 has hardly moved."""
    if then == now:
        return False
    distance = abs(_height(dimension, now) - _height(dimension, then)) + 1e-9
    if len(dimension.levels) < 2:
        return distance >= 1
    return distance >= 0.5 and nearest_level(dimension, then) != nearest_level(dimension, now)


def _height(dimension: Dimension, score: float) -> float:
    """In levels above the lowest."""
    if len(dimension.levels) < 2:
        return _UNNAMED_STEPS * score / dimension.top
    rising = dimension.levels[::-1]
    gaps = ((below.score, floor(above)) for below, above in pairwise(rising))
    return sum(
        min(max((score - low) / (high - low), 0), 1) if high > low else score > low
        for low, high in gaps
    )
