"""A rubric, as plain data. Results databases store these fields, so new ones need defaults."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from decimal import ROUND_HALF_UP, Decimal
from functools import cached_property
from itertools import pairwise
from typing import Literal

from grader.text.display import number

# For a field that cannot change the machine's grade, so that editing it makes no grade stale:
# `field(default=None, metadata=KEEPS_GRADES)`, here or anywhere else within a Setup.
KEEPS_GRADES = {"keeps_grades": True}
_UNNAMED_STEPS = 5  # where a dimension lists no levels, a fifth of its scale stands in for one

JudgeFrom = Literal["answers", "essay", "teacher"]
Kind = Literal["writing", "argument", "content", "teacher"]
GradeLevel = int | Literal["university"] | None
# Pairs of a share of the rubric's points and the share of full marks that it earns, both rising.
Scale = tuple[tuple[float, float], ...]


@dataclass(frozen=True)
class Level:
    score: float
    descriptor: str = ""
    name: str = ""
    low: float | None = None  # where a level that spans a range of points starts


@dataclass(frozen=True)
class KeyPoint:
    text: str
    marks: float = 1.0


@dataclass(frozen=True)
class Dimension:
    id: str
    name: str
    weight: float
    description: str = ""
    judge_from: JudgeFrom = "answers"
    levels: tuple[Level, ...] = ()  # highest first
    key_points: tuple[KeyPoint, ...] = ()
    needs: float | None = None  # the marks that earn the top score; all of them if None
    model_answer: str = ""
    # As the teacher set it; `kinds_of` decides the rest. No hosted model's verdict rests on it.
    kind: Kind | None = field(default=None, metadata=KEEPS_GRADES)

    @property
    def points(self) -> tuple[str, ...]:
        """What its marking scheme wants said, if it has one."""
        listed = tuple(each.text for each in self.key_points)
        return listed or ((self.model_answer,) if self.model_answer else ())

    @property
    def top(self) -> float:
        return self.levels[0].score if self.levels else 100.0

    @property
    def bottom(self) -> float:
        if not self.levels:
            return 0.0
        lowest = self.levels[-1]
        if lowest.low is not None:
            return lowest.low
        # A single level describes full marks, and anything less is possible.
        return lowest.score if len(self.levels) > 1 else 0.0


@dataclass(frozen=True)
class Question:
    text: str
    dimensions: tuple[str, ...] = ()
    point: str = ""  # the key point or model answer that it asks about

    def informs(self, dimension: Dimension) -> bool:
        if self.dimensions:
            return dimension.id in self.dimensions
        return dimension.judge_from == "answers" and not dimension.points


@dataclass(frozen=True)
class Criterion:
    name: str
    look_for: tuple[str, ...] = ()
    examples: tuple[str, ...] = ()


@dataclass(frozen=True)
class Source:
    """An assigned reading or template. Its words are not the writer's own."""

    name: str
    text: str


@dataclass(frozen=True)
class Band:
    name: str
    minimum: float


@dataclass(frozen=True)
class WordRange:
    least: int = 0
    most: int | None = None

    def __contains__(self, words: int) -> bool:
        return self.least <= words and (self.most is None or words <= self.most)

    def __str__(self) -> str:
        if self.most is None:
            return f"at least {self.least:,} words"
        return f"{f'{self.least:,} to' if self.least else 'at most'} {self.most:,} words"


@dataclass(frozen=True)
class Part:
    """One question of an exam. The exam has a dimension of this name, worth the part's `out_of`."""

    name: str
    rubric: "Rubric"

    @property
    def folder_name(self) -> str:
        return re.sub(r"\W+", "-", self.name).strip("-")


@dataclass(frozen=True)
class Rubric:
    title: str
    questions: tuple[Question, ...]
    dimensions: tuple[Dimension, ...]
    topic: str = ""
    out_of: float = 100.0
    criteria: tuple[Criterion, ...] = ()
    sources: tuple[Source, ...] = ()
    round_to: float | None = None
    bands: tuple[Band, ...] = ()  # highest first
    words: WordRange | None = field(default=None, metadata=KEEPS_GRADES)
    late_penalty: float = field(default=0.0, metadata=KEEPS_GRADES)  # in points
    late_per_day: bool = field(default=False, metadata=KEEPS_GRADES)  # else it is taken once
    grade_level: GradeLevel = field(default=None, metadata=KEEPS_GRADES)  # whom feedback is for
    whole_levels: bool = field(default=False, metadata=KEEPS_GRADES)
    parts: tuple[Part, ...] = ()  # only an exam has them
    scale: Scale = field(default=(), metadata=KEEPS_GRADES)

    @cached_property
    def for_teacher(self) -> tuple[Dimension, ...]:
        """The dimensions that no machine scores."""
        return tuple(each for each in self.dimensions if each.judge_from == "teacher")

    @cached_property
    def for_machine(self) -> "Rubric":
        """Without those or their questions. What is left is still out of the whole `out_of`."""
        if not self.for_teacher:
            return self
        dimensions = tuple(each for each in self.dimensions if each not in self.for_teacher)
        ids = {each.id for each in dimensions}
        questions = tuple(
            replace(each, dimensions=tuple(key for key in each.dimensions if key in ids))
            for each in self.questions
            if not each.dimensions or ids.intersection(each.dimensions)
        )
        return replace(self, dimensions=dimensions, questions=questions)

    def share(self, dimension: Dimension) -> float:
        """The part of the total that this dimension carries, from 0 to 1."""
        return dimension.weight / sum(each.weight for each in self.dimensions)

    @property
    def top_points(self) -> float:
        return sum(each.top for each in self.dimensions)

    @cached_property
    def in_points(self) -> bool:
        """Whether the rows' scores simply add up, as each is weighted by its top score."""
        return all(
            each.levels and math.isclose(self.share(each), each.top / self.top_points)
            for each in self.dimensions
        )

    def question_numbers(self, dimension: Dimension) -> list[int]:
        """Of the questions that inform it, as in Q1."""
        return [n for n, each in enumerate(self.questions, 1) if each.informs(dimension)]

    def evidence_for(self, dimension: Dimension) -> list[int]:
        """The same, or every question if none informs a dimension that is judged from answers."""
        asked = self.question_numbers(dimension)
        if asked or dimension.judge_from != "answers":
            return asked
        return list(range(1, len(self.questions) + 1))

    def informed_by(self, question: Question) -> list[Dimension]:
        return [each for each in self.dimensions if question.informs(each)]

    def total(self, scores: Mapping[str, float]) -> float:
        earned = sum(self.share(each) * scores[each.id] / each.top for each in self.dimensions)
        return _nearest(self.out_of * earned, 0.01)

    def grade(self, total: float, scale: Scale = ()) -> float:
        """A weighted sum of the rows, on this scale or else on the rubric's own."""
        if not (scale := scale or self.scale):
            return total
        return _nearest(self.out_of * on_scale(scale, total / self.out_of), 0.01)

    def rounded(self, total: float) -> float | None:
        if self.round_to is None:
            return None
        return min(_nearest(total, self.round_to), self.out_of)

    def mark(self, total: float, penalty: float = 0.0) -> float:
        """What the student is given. It is rounded first, so that a penalty costs what it says."""
        rounded = self.rounded(total)
        earned = total if rounded is None else rounded
        return _nearest(max(earned - penalty, 0.0), 0.01) if penalty else earned

    def band(self, total: float, penalty: float = 0.0) -> str | None:
        mark = self.mark(total, penalty)
        return next((band.name for band in self.bands if mark >= band.minimum), None)


def on_scale(scale: Scale, share: float) -> float:
    """Straight lines join its points, and run on to nothing and to full marks."""
    for (start, low), (end, high) in pairwise([(0.0, 0.0), *scale, (1.0, 1.0)]):
        if start < end and share <= end:
            return low + (high - low) * (share - start) / (end - start)
    return 1.0


def _nearest(value: float, step: float) -> float:
    """Halves go up, as a teacher rounds; Python's own round() sends them to the even side."""
    exact_step = Decimal(str(step))
    steps = (Decimal(f"{value:.9f}") / exact_step).to_integral_value(ROUND_HALF_UP)
    return float(steps * exact_step)


# Where a score stands among a dimension's levels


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
