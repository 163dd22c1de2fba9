"""What the Tutor is asked to write about one essay. Code chooses the dimensions, not the model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from grader.domain.feedback import Feedback, NextStep, Note, NoteKind
from grader.domain.handout import MOST_STEPS, Standing
from grader.domain.result import Result
from grader.domain.rubric import Dimension, is_upper_half
from grader.engines.llm.prompts import Comment

MOST_PRAISE, MOST_FIXES = 2, 8


@dataclass(frozen=True)
class Brief:
    result: Result
    earlier: Feedback | None  # the Tutor's last, of which whatever still holds is kept
    small_model: bool  # it writes less, and code chooses its passages too
    comments: Sequence[Comment] = ()  # the teacher's, on other essays

    @property
    def standing(self) -> Standing:
        return self.result.handout.standing

    @cached_property
    def to_praise(self) -> list[Dimension]:
        """The best first. Even a weak essay has something that it does best."""
        ranked = self._suited(sorted(self._open, key=lambda each: -self.share(each)))
        good = [each for each in ranked if is_upper_half(each, self.standing.scores[each.id])]
        if not good and self.earlier is None:
            content = [each for each in ranked if each.judge_from == "answers"] or ranked
            good = [each for each in content[:1] if self.standing.scores[each.id] > each.bottom]
        return good[: 1 if self.small_model else MOST_PRAISE]

    @cached_property
    def to_advise(self) -> list[Dimension]:
        """The one with most to gain first."""
        short = [each for each in self._open if self.standing.takes_advice(each.id)]
        short.sort(key=lambda each: -self.standing.to_gain(each.id))
        if not self.small_model:
            return short[:MOST_STEPS]
        return self._suited([each for each in short if each not in self.to_praise] or short)[:2]

    @property
    def to_explain(self) -> list[Dimension]:
        return [] if self.small_model else self._open

    @property
    def allows_fixes(self) -> bool:
        """In a transcription, a slip may be the transcriber's and not the writer's."""
        return "transcribed" not in self.result.essay.flags

    def share(self, dimension: Dimension | None) -> float:
        """Of the dimension's scale, or with None of the total's."""
        if dimension is None:
            return (self.result.score or 0) / self.result.rubric.out_of
        return self.standing.scores[dimension.id] / dimension.top

    def passages(self, dimension: Dimension, kind: NoteKind) -> list[str]:
        """Where the engine found this dimension, best first."""
        verdict = self.result.handout.verdict
        notes = [
            each for each in verdict.notes if (each.dimension, each.kind) == (dimension.id, kind)
        ]
        found = verdict.dimensions.get(dimension.id)
        return [*(note.quote for note in notes), *(found.quotes if found else ())]

    @property
    def kept_steps(self) -> list[NextStep]:
        steps = self.earlier.steps if self.earlier else ()
        return [each for each in steps if self._is_kept(each.dimension or "")]

    def feedback(
        self,
        summary: str,
        notes: Sequence[Note],
        steps: Sequence[NextStep],
        reasons: Mapping[str, str],
        fixes: Sequence[Note],
    ) -> Feedback:
        scores = dict(self.standing.scores)
        if earlier := self.earlier:
            kept = {key: then for key, then in earlier.scores.items() if self._is_kept(key)}
            uncommented = kept.keys() - self.standing.mark.comments.keys()
            notes = [*notes, *(each for each in earlier.notes if each.dimension in uncommented)]
            steps, fixes = [*steps, *self.kept_steps], earlier.corrections or fixes
            reasons = {**{k: v for k, v in earlier.reasons.items() if k in kept}, **reasons}
            scores |= kept
        steps = sorted(steps, key=lambda step: -self.standing.to_gain(step.dimension))
        notes = [replace(each, score=scores[each.dimension or ""]) for each in notes]
        commented = tuple(self.standing.mark.comments)
        said = Feedback(summary, tuple(notes), tuple(steps), scores, self.result.score, commented)
        return replace(said, reasons=dict(reasons), corrections=tuple(fixes))

    @cached_property
    def _open(self) -> list[Dimension]:
        return [
            each
            for key, each in self.standing.dimensions.items()
            if key in self.standing.scores and key not in self.standing.mark.comments
            if each.judge_from != "teacher"  # it is about something outside the text
            if not (self._is_kept(key) or self.result.handout.is_unread(key))
        ]

    def _is_kept(self, key: str) -> bool:
        then = self.earlier.scores.get(key) if self.earlier else None
        return then is not None and not self.standing.moved(key, then)

    def _suited(self, dimensions: list[Dimension]) -> list[Dimension]:
        """Asked about the writing itself, a small model talks of the content all the same."""
        content = [each for each in dimensions if each.judge_from == "answers"]
        return content if content and self.small_model else dimensions
