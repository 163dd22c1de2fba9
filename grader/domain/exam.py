"""A student's standing in an exam: the sum of their parts, each of which is an ordinary result."""

import math
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from typing import Any

from grader.domain.essay import Essay, Flags
from grader.domain.grade import DimensionScore, Usage, Verdict
from grader.domain.handout import Handout
from grader.domain.mark import Basis, Mark
from grader.domain.result import WITHDRAWN, Result, Status
from grader.domain.rubric import Part
from grader.domain.standing import Standing
from grader.text.display import number

BLANK = "Left blank."
_WORST_FIRST: tuple[Status, ...] = ("failed", "skipped", "stale", "pending", "graded")


def by_part(said: Mapping[str, str | None]) -> str:
    """What holds for several parts is said once."""
    parts: dict[str, list[str]] = {}
    for name, sentence in said.items():
        if sentence:
            parts.setdefault(sentence, []).append(name)
    return " ".join(f"{', '.join(names)}: {sentence}" for sentence, names in parts.items())


def _gathered(found: Mapping[str, Flags]) -> Flags:
    return {
        reason: by_part({name: each.get(reason) for name, each in found.items()})
        for reasons in found.values()
        for reason in reasons
    }


def standing_part(script: Essay, part: Part, stored: Result | None) -> Result:
    """A run that is cut short can leave a part with an earlier text or rubric than the exam's."""
    answer = script.answers.get(part.name) or replace(script, text="", answers={}, late=False)
    if stored is None or stored.essay.digest != answer.digest:
        return Result(answer, part.rubric)
    if stored.rubric != part.rubric:
        return Result(answer, part.rubric, graded_before=True)
    return stored


@dataclass(frozen=True)
class ExamResult(Result):
    """Its dimensions are its parts. It has no grade or mark of its own."""

    part_results: Mapping[str, Result] = field(default_factory=dict)

    @property
    def parts(self) -> Mapping[str, Result]:
        return self.part_results

    @property
    def _answered(self) -> list[Result]:
        """A blank that the teacher has not marked is nobody's judgement."""
        return [each for each in self.parts.values() if not each.left_blank]

    def _marks(self, score_of: Callable[[Result], float | None]) -> dict[str, float]:
        return {
            name: each.rubric.mark(score)
            for name, each in self.parts.items()
            if (score := score_of(each)) is not None
        }

    @property
    def model_scores(self) -> dict[str, float]:
        return self._marks(
            lambda each: each.machine_score if each.essay.blank else each.model_score
        )

    @property
    def machine_scores(self) -> dict[str, float]:
        return self._marks(lambda each: each.machine_score)

    @property
    def scores(self) -> dict[str, float]:
        return self._marks(lambda each: each.score)

    @property
    def model_score(self) -> float | None:
        return self._total(self.model_scores)

    @property
    def machine_score(self) -> float | None:
        return self._graded(self.machine_scores, ())

    @cached_property
    def score(self) -> float | None:
        """None while any part has no score: a part that failed is not a zero."""
        return self._graded(self.scores, ())

    @cached_property
    def dimensions(self) -> dict[str, DimensionScore]:
        return {
            name: DimensionScore(score, _remarks(self.parts[name]))
            for name, score in self.scores.items()
        }

    @cached_property
    def handout(self) -> Handout:
        """Only the sum. Each part has a handout of its own."""
        summary = " ".join(
            f"{name}: {'blank, ' * self.parts[name].left_blank}{number(score)} out of "
            f"{number(self.parts[name].rubric.out_of)}."
            for name, score in self.scores.items()
        )
        comments = {name: each.reason for name, each in self.dimensions.items()}
        said = Mark(comments=comments, summary=summary, steps=())
        standing = Standing(self.rubric, said, self.scores, self.score, {})
        return Handout("", standing, Verdict("", {}), None, ())

    @property
    def basis(self) -> Basis:
        """That of the part which is least the teacher's own."""
        bases = {each.basis for each in self._answered}
        if "model" in bases or not bases:
            return "model"
        return "calibrated" if "calibrated" in bases else "teacher"

    @property
    def shown_interval(self) -> tuple[float, float] | None:
        if self.basis != "calibrated" or self.interval is None:
            return None
        return self.rubric.grade(self.interval[0]), self.rubric.grade(self.interval[1])

    @property
    def provisional(self) -> bool:
        return self.score is not None and any(each.provisional for each in self.parts.values())

    @property
    def half_marked(self) -> bool:
        return any(each.half_marked for each in self.parts.values())

    @property
    def flagged_since_marking(self) -> bool:
        return any(each.flagged_since_marking for each in self.parts.values())

    @property
    def held(self) -> Flags:
        own = {"withdrawn": WITHDRAWN} if self.withdrawn else {}
        return _gathered({name: each.held for name, each in self.parts.items()}) | own

    @property
    def reviewed(self) -> bool:
        return super().reviewed and self.score is not None and not self.held

    @property
    def status(self) -> Status:
        return min((each.status for each in self.parts.values()), key=_WORST_FIRST.index)

    @property
    def error(self) -> str | None:
        return by_part({name: each.error for name, each in self.parts.items()}) or None

    @property
    def flags(self) -> Flags:
        return _gathered({name: each.flags for name, each in self.parts.items()})

    def total_of(self, script: Essay) -> float | None:
        """The total of any draft of the script, from the scores that its answers were given."""
        marks = {
            name: draft.rubric.mark(draft.score)
            for name, answer in script.answers.items()
            if (part := self.parts.get(name))
            for draft in part.drafts
            if draft.essay.digest == answer.digest and draft.score is not None
            if draft.rubric.out_of == part.rubric.out_of
        }
        return self._graded(marks, ())

    def to_json(self, *, trace: bool = False) -> dict[str, Any]:
        usage = sum((each.grade.usage for each in self.parts.values() if each.grade), Usage())
        return super().to_json(trace=trace) | {"usage": asdict(usage)}


def _remarks(part: Result) -> str:
    return BLANK if part.left_blank else "\n".join([part.summary, *part.next_steps]).strip()


def interval_of(parts: Mapping[str, Result]) -> tuple[float, float] | None:
    """Around the total, if every machine's score has one. Errors are taken to be independent."""
    total, below, above = 0.0, [], []
    for each in parts.values():
        if each.score is None:
            return None
        total += each.rubric.mark(each.score)
        if each.basis == "teacher" or each.essay.blank:
            continue
        if each.shown_interval is None:
            return None
        below.append(each.score - each.shown_interval[0])
        above.append(each.shown_interval[1] - each.score)
    if not below:
        return None
    return round(total - math.hypot(*below), 2), round(total + math.hypot(*above), 2)
