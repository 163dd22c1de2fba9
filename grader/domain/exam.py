"""A student's standing in an exam: the sum of their parts, each of which is an ordinary result."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property

from grader.domain.essay import Essay, Flags
from grader.domain.grade import DimensionScore, Verdict
from grader.domain.handout import Handout, Standing
from grader.domain.house_rules import lateness_flags
from grader.domain.mark import Basis, Mark
from grader.domain.release import WITHDRAWN
from grader.domain.result import Result, Status
from grader.domain.rubric import Part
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


def _standing_part(script: Essay, part: Part, stored: Result | None) -> Result:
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

    @staticmethod
    def of(script: Result, stored: Mapping[str, Result]) -> "ExamResult":
        """An exam is held through its parts, so they carry any doubt of the script's lateness."""
        doubts = {} if script.penalty_waived else lateness_flags(script.essay, script.rubric)
        parts = {}
        for part in script.rubric.parts:
            standing = _standing_part(script.essay, part, stored.get(part.name))
            parts[part.name] = replace(standing, essay=standing.essay.flagged(doubts))
        known = {each.name: getattr(script, each.name) for each in fields(script)}
        return ExamResult(**known, part_results=parts)

    @property
    def parts(self) -> Mapping[str, Result]:
        return self.part_results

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
        """That of the part which is least the teacher's own. An unmarked blank is nobody's."""
        bases = {each.basis for each in self.parts.values() if not each.left_blank}
        if "model" in bases or not bases:
            return "model"
        return "calibrated" if "calibrated" in bases else "teacher"

    @property
    def shown_interval(self) -> tuple[float, float] | None:
        """If every machine's score has one. The parts' errors are taken to be independent."""
        if self.basis != "calibrated" or self.score is None:
            return None
        below, above = [], []
        for each in self.parts.values():
            if each.basis == "teacher" or each.essay.blank:
                continue
            if each.shown_interval is None or each.score is None:
                return None
            below.append(each.score - each.shown_interval[0])
            above.append(each.shown_interval[1] - each.score)
        total = sum(self.scores.values())
        low, high = round(total - math.hypot(*below), 2), round(total + math.hypot(*above), 2)
        return self.rubric.grade(low), self.rubric.grade(high)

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
    def is_graded(self) -> bool:
        return all(each.is_graded for each in self.parts.values())

    @property
    def estimated(self) -> list[str]:
        return [f"{part}: {name}" for part, each in self.parts.items() for name in each.estimated]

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


def _remarks(part: Result) -> str:
    return BLANK if part.left_blank else "\n".join([part.summary, *part.next_steps]).strip()
