"""The scores that remarks are held to, and whether one has moved since a remark was written.

Calibration and the scale find nothing new in an essay, so they outdate no remark. The teacher can.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from grader.domain.feedback import Feedback
from grader.domain.mark import Mark
from grader.domain.rubric import Dimension, Rubric, moved_a_level, on_a_level

_PERCENT = Dimension("", "", 1)  # out of 100, with no levels


@dataclass(frozen=True)
class Standing:
    rubric: Rubric
    mark: Mark
    scores: Mapping[str, float]  # the levels that stand
    total: float | None  # the grade
    uncalibrated: Mapping[str, float]  # the engine's levels, but for those that the teacher changed

    @cached_property
    def dimensions(self) -> dict[str, Dimension]:
        return {each.id: each for each in self.rubric.dimensions}

    @property
    def shown_scores(self) -> Mapping[str, float]:
        """The rows that format 2 shared a total among are nobody's judgement, and get no tick."""
        mark = self.mark
        is_shared = mark.under_total and mark.under_total | mark.dimensions != self.scores
        return mark.dimensions if is_shared and len(self.dimensions) > 1 else self.scores

    def _levels(self, key: str) -> tuple[float, float]:
        return self.scores[key], self.uncalibrated.get(key, self.scores[key])

    def moved(self, key: str, then: float) -> bool:
        if key not in self.dimensions or key not in self.scores:
            return True
        dimension = self.dimensions[key]
        if self.rubric.whole_levels:
            then = on_a_level(dimension, then)
        return all(moved_a_level(dimension, then, now) for now in self._levels(key))

    def at_top(self, key: str) -> bool:
        if key not in self.scores:
            return False
        dimension, (now, found) = self.dimensions[key], self._levels(key)
        return found >= dimension.top and not moved_a_level(dimension, found, now)

    def outdates(self, feedback: Feedback) -> bool:
        """Its summary, at least. Only one written with no dimension scores is held to the total."""
        if feedback.scores or feedback.total is None or self.mark.score is None:
            return any(self.moved(key, score) for key, score in feedback.scores.items())
        out_of = self.rubric.out_of
        then, now = 100 * feedback.total / out_of, 100 * self.mark.score / out_of
        return moved_a_level(_PERCENT, then, now)

    def takes_advice(self, key: str | None) -> bool:
        """A top score gets none, and nor does a dimension on which the teacher has spoken."""
        if key is None:
            return not all(map(self.at_top, self.dimensions))
        return not (key in self.mark.comments or self.at_top(key))

    def to_gain(self, key: str | None) -> float:
        """The share of the total that is still to be earned on this dimension."""
        if key is None or key not in self.scores:
            return 0.0
        dimension = self.dimensions[key]
        return self.rubric.share(dimension) * (1 - self._levels(key)[1] / dimension.top)
