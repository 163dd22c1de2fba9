"""All that is known of an essay. Four things are kept apart, each with its own causes.

The findings are the engine's (`verdict`, `handout`). The levels are each row's score (`scores`).
The grade is their weighted sum on the teacher's scale (`score`). `release.py` says if it is held.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from typing import Any, Literal, Self

from grader.domain.drafts import Draft, Revision
from grader.domain.essay import Essay, Flags
from grader.domain.feedback import Feedback, Note
from grader.domain.grade import DimensionScore, Grade, Verdict
from grader.domain.handout import Handout, Standing
from grader.domain.house_rules import late_penalty, length_note, penalty_note
from grader.domain.mark import Basis, ClassCheck, Mark
from grader.domain.release import holds
from grader.domain.result_json import result_json
from grader.domain.rubric import Dimension, Rubric, Scale, on_a_level, total_for
from grader.text.display import number

Status = Literal["graded", "failed", "skipped", "pending", "stale"]

_NOT_YET: dict[Status, str] = {
    "pending": "Not graded yet. Run the same `grader grade` command again.",
    "stale": "Graded with an earlier rubric or model. Run `grader grade` on this essay again.",
}
_FOR_PRACTICE = "This grade is provisional: your teacher has not checked it, and it may change."


@dataclass(frozen=True)
class Result:
    essay: Essay
    rubric: Rubric
    grade: Grade | None = None  # of this text, with the current rubric and models
    graded_before: bool = False  # this text has a grade from an earlier rubric or model
    adjusted: dict[str, float] | None = None  # the levels after calibration
    mark: Mark | None = None
    class_flags: Flags = field(default_factory=dict)  # from comparing it with the others
    interval: tuple[float, float] | None = None  # around the calibrated grade
    tutored: Feedback | None = None  # the Tutor's newest, for this text and setup
    withdrawn: bool = False  # gone from where it came from: kept and listed, but used for nothing
    penalty_waived: bool = False
    draft: int = 1  # each different text under this id has the next number
    earlier: tuple[Draft, ...] = ()  # the drafts before this one, oldest first
    earlier_mark: Mark | None = None  # the last with scores that a new draft or rubric made stale
    scale: Scale = ()  # as calibration learnt it
    check: ClassCheck = field(default_factory=ClassCheck)
    reworded: dict[str, str] = field(default_factory=dict)  # the teacher's words for stock notes

    @property
    def id(self) -> str:
        return self.essay.id

    @property
    def verdict(self) -> Verdict | None:
        return self.grade.verdict if self.grade else None

    @property
    def current_mark(self) -> Mark | None:
        return self.mark if self.mark and not self.mark.stale else None

    # Levels

    @property
    def model_scores(self) -> dict[str, float]:
        """The engine's own, before calibration."""
        dimensions = self.verdict.dimensions if self.verdict else {}
        return {key: dimension.score for key, dimension in dimensions.items()}

    @property
    def nothing_found(self) -> set[str]:
        """The rows that calibration may not lift: at their lowest, or with no passage to show."""
        judged = self.verdict.dimensions if self.verdict else {}
        return {
            row.id
            for row in self.rubric.dimensions
            if (found := judged.get(row.id))
            if found.score <= row.bottom or (row.judge_from == "answers" and not found.quotes)
        }

    @property
    def machine_scores(self) -> dict[str, float]:
        """Those that stand unless the teacher says otherwise."""
        if self.essay.blank:
            return {each.id: each.bottom for each in self.rubric.dimensions}
        return self._levelled(self.adjusted or self.model_scores)

    @property
    def own_scores(self) -> dict[str, float]:
        """On the dimensions that only the teacher scores. Every total needs them."""
        given = self.current_mark.dimensions if self.current_mark else {}
        return {each.id: given[each.id] for each in self.rubric.for_teacher if each.id in given}

    @property
    def awaited(self) -> list[Dimension]:
        """Those of them that are all that keeps the essay from having a score."""
        waiting = self.rubric.for_teacher if self.verdict and self.score is None else ()
        return [each for each in waiting if each.id not in self.own_scores]

    @property
    def scores(self) -> dict[str, float]:
        """The levels that stand. A typed total moves none, unless the total is the only row."""
        mark, rubric = self.current_mark or Mark(), self.rubric
        if mark.score is None or len(rubric.dimensions) > 1 or self.scale:
            return (mark.levels or self.machine_scores) | mark.dimensions
        [row] = rubric.dimensions
        score = round(row.top * total_for(rubric, mark.score) / rubric.out_of, 2)
        return self._levelled({row.id: max(score, row.bottom)}) | mark.dimensions

    def _levelled(self, scores: dict[str, float]) -> dict[str, float]:
        if not self.rubric.whole_levels:
            return scores
        scored = (each for each in self.rubric.dimensions if each.id in scores)
        return {each.id: on_a_level(each, scores[each.id]) for each in scored}

    # The grade

    @property
    def rubric_score(self) -> float | None:
        """The weighted sum of the levels. With one row, or none scored, that is the total."""
        rubric, mark = self.rubric, self.current_mark or Mark()
        is_apart = mark.dimensions or rubric.whole_levels or self.scale
        is_the_row = len(rubric.dimensions) == 1 and not is_apart
        if mark.score is not None and (is_the_row or (not self.verdict and not self.scores)):
            return round(total_for(rubric, mark.score), 2)
        return self._total(self.scores) if self.scores else self.model_score

    @property
    def subtotal(self) -> tuple[float, float] | None:
        """While a teacher's row is awaited: the points so far, and what they are out of."""
        if not self.awaited or not (scores := self.scores):
            return None
        rows = self.rubric.dimensions
        earned = self.rubric.total({each.id: scores.get(each.id, 0) for each in rows})
        return earned, self.rubric.total({each.id: each.top * (each.id in scores) for each in rows})

    @property
    def model_score(self) -> float | None:
        """The engine's own total, on no scale."""
        if self.verdict is None:
            return None
        if self.model_scores:
            return self._total(self.model_scores | self.own_scores)
        stated = self.verdict.stated_total
        return None if stated is None else self._with_own(stated)

    @property
    def machine_score(self) -> float | None:
        """The grade, unless the teacher says otherwise."""
        if scores := self.machine_scores:
            return self._graded(scores | self.own_scores, self.scale)
        return None if self.model_score is None else self.rubric.grade(self.model_score, self.scale)

    @property
    def teacher_score(self) -> float | None:
        """None for only comments, only the teacher's own dimensions, or too few to add up."""
        mark = self.current_mark
        if mark is None:
            return None
        if mark.score is not None or mark.judges_only(self.rubric.for_teacher):
            return mark.score
        return self.grade_of_rows

    @property
    def grade_of_rows(self) -> float | None:
        """What the levels that stand come to, whatever total has been typed."""
        pinned = self.current_mark.scale if self.current_mark else None
        return self._graded(self.scores, self.scale if pinned is None else pinned)

    @cached_property
    def score(self) -> float | None:
        teacher_score = self.teacher_score
        return self.machine_score if teacher_score is None else teacher_score

    @property
    def basis(self) -> Basis:
        if self.teacher_score is not None:
            return "teacher"
        return "calibrated" if self.adjusted or self.scale else "model"

    def _total(self, scores: dict[str, float]) -> float | None:
        complete = all(each.id in scores for each in self.rubric.dimensions)
        return self.rubric.total(scores) if complete else None

    def _graded(self, scores: dict[str, float], learnt: Scale) -> float | None:
        """A learnt scale corrects the machine, so the teacher's own rows count at face value."""
        if (total := self._total(scores)) is None:
            return None
        if not learnt:
            return self.rubric.grade(total)
        return self._with_own(self.rubric.grade(self.rubric.for_machine.total(scores), learnt))

    def _with_own(self, total: float) -> float | None:
        """A total over the machine's dimensions, as a total over them all."""
        rubric, own = self.rubric, self.own_scores
        if len(own) < len(rubric.for_teacher):
            return None
        even = {each.id: each.top * total / rubric.out_of for each in rubric.dimensions}
        return rubric.total(even | own) if own else total

    @property
    def for_machine(self) -> Self:
        """As if the rubric had only the machine's dimensions, which is what calibration fits."""
        rubric, mark, own = self.rubric, self.current_mark, self.own_scores
        if not rubric.for_teacher:
            return self
        if mark:
            scores = {key: score for key, score in mark.dimensions.items() if key not in own}
            mark = replace(mark, dimensions=scores)
        if mark and mark.score is not None:
            # Where a typed total has none of the teacher's own, those are taken to be as the rest.
            least, most = self._with_own(0), self._with_own(rubric.out_of)
            if least is not None and most is not None and most > least:
                share = min(max((mark.score - least) / (most - least), 0), 1)
                mark = replace(mark, score=round(share * rubric.out_of, 2))
        return replace(self, rubric=rubric.for_machine, mark=mark)

    def pinned(self, mark: Mark) -> Mark:
        """The mark as it is saved. A whole one keeps what stood beside it when it was given."""
        if mark.flags is None:
            mark = replace(mark, flags=tuple(self.flags))
        if not mark.is_whole(self.rubric):
            return replace(mark, levels={}, scale=None)
        scale = self.scale if mark.scale is None else mark.scale
        levels = mark.levels or self.machine_scores
        return replace(mark, levels=levels, scale=scale if mark.score is None else None)

    @property
    def working(self) -> str:
        """Both numbers, as in "Rubric 13.5 of 24. Grade 78 of 100.", where there are two."""
        rubric, out_of = self.rubric, number(self.rubric.out_of)
        if subtotal := self.subtotal:
            return "Subtotal {} of {}.".format(*map(number, subtotal))
        points = self.rubric_score if self.scores or self.verdict else None
        if self.score is None or points is None or points == self.score:
            return ""
        earned, tops = f"{number(points)} of {out_of}", rubric.top_points
        if self.scores and rubric.in_points and tops != rubric.out_of:
            earned = f"{number(sum(self.scores.values()))} of {number(tops)} ({earned})"
        return f"Rubric {earned}. Grade {number(self.score)} of {out_of}."

    @property
    def rounded(self) -> float | None:
        return None if self.score is None else self.rubric.rounded(self.score)

    @property
    def penalty(self) -> float:
        """The points taken off for lateness. `score` is the mark earned, and never holds them."""
        if self.score is None or self.penalty_waived:
            return 0.0
        return min(late_penalty(self.essay, self.rubric), self.rubric.mark(self.score))

    @property
    def final_score(self) -> float | None:
        """What the student is given: rounded if the rubric says so, and less any penalty."""
        return None if self.score is None else self.rubric.mark(self.score, self.penalty)

    @property
    def penalty_note(self) -> str:
        return penalty_note(self.essay, self.rubric, self.score, self.penalty_waived)

    @property
    def band(self) -> str | None:
        return None if self.score is None else self.rubric.band(self.score, self.penalty)

    @property
    def shown_interval(self) -> tuple[float, float] | None:
        """The teacher's own mark needs none. It takes in a score that whole levels have moved."""
        if self.basis != "calibrated" or self.interval is None or self.score is None:
            return None
        low, high = (self._with_own(end) or 0.0 for end in self.interval)
        return min(low, self.score), max(high, self.score)

    # Release

    @property
    def held(self) -> Flags:
        """Why the grade may not reach a gradebook or a student. Empty if it may."""
        return holds(self)

    @property
    def reviewed(self) -> bool:
        return self.basis == "teacher" and not (self.half_marked or self.flagged_since_marking)

    @property
    def half_marked(self) -> bool:
        return self.current_mark is not None and self.current_mark.is_unfinished(self.rubric)

    @property
    def flagged_since_marking(self) -> bool:
        """As when a late essay turns out to be a copy of one that is already marked."""
        known = self.current_mark.flags if self.current_mark else None
        return self.basis == "teacher" and known is not None and bool(self.flags.keys() - known)

    @property
    def stale_mark(self) -> Mark | None:
        """One with scores is not settled by a comment or a deleted note, but only by scoring."""
        old = self.earlier_mark
        if old and self.teacher_score is None and not old.is_teachers_rows_only(self.rubric):
            return old
        return self.mark if self.mark and self.mark.stale else None

    @property
    def has_mark_to_keep(self) -> bool:
        """A whole one from an earlier draft, until what it scored has been scored again."""
        old = self.earlier_mark
        if old is None or old.changed != "essay" or old.is_unfinished(self.rubric):
            return False
        return self.teacher_score is None and not (
            self.own_scores and old.is_teachers_rows_only(self.rubric)
        )

    @property
    def provisional(self) -> bool:
        """The engine's own score, in a class that nobody has checked."""
        is_unchecked = not self.held.keys().isdisjoint(("provisional", "failed_fit"))
        return self.score is not None and self.basis == "model" and is_unchecked

    # What is shown

    @property
    def provisional_note(self) -> str:
        """For a student who is sent such a grade all the same."""
        return _FOR_PRACTICE if "provisional" in self.held else ""

    @property
    def left_blank(self) -> bool:
        """Unless the teacher has marked it all the same, as for an answer given on paper."""
        mark = self.current_mark or Mark()
        is_untouched = self.score == self.machine_score and not (mark.summary or mark.comments)
        return self.essay.blank and is_untouched

    @property
    def parts(self) -> "Mapping[str, Result]":
        """By name. Only an exam's result has any."""
        return {}

    @property
    def status(self) -> Status:
        if self.score is not None:
            return "graded"
        if self.essay.problem:
            return "skipped"
        if self.grade:
            return "pending" if self.awaited else self.grade.status
        return "stale" if self.graded_before else "pending"

    @property
    def is_graded(self) -> bool:
        """The machine's work is done, though a row of the teacher's may still be awaited."""
        return self.score is not None or bool(self.awaited)

    @property
    def error(self) -> str | None:
        if self.status == "graded":
            return None
        if self.awaited:
            names = ", ".join(each.name for each in self.awaited)
            return (
                f"It needs your score for {names}. Give that in `grader review`, to everyone at "
                "once if you like, or in a copy of scores.csv for `grader calibrate`."
            )
        return self.essay.problem or (self.grade.error if self.grade else _NOT_YET[self.status])

    @cached_property
    def handout(self) -> Handout:
        """What the student is shown."""
        mark = self.current_mark or Mark()
        if self.left_blank:
            mark = replace(mark, steps=mark.steps or ())
        scores, shown = self.scores, mark.levels or self.machine_scores
        changed = {key: score for key, score in scores.items() if score != shown.get(key)}
        uncalibrated = self._levelled(self.model_scores) | changed
        standing = Standing(self.rubric, mark, scores, self.score, uncalibrated)
        grade, verdict = self.grade or Grade("skipped"), self.verdict or Verdict("", {})
        # What an engine said of an essay that it flagged may rest on the flag, and goes with it.
        if grade.flags and self._is_raised:
            bare = {k: replace(v, reason="", advice="") for k, v in verdict.dimensions.items()}
            verdict = Verdict("", bare, verdict.stated_total)
        return Handout(
            self.essay.text, standing, verdict, self.tutored, grade.corrections, self.reworded
        )

    @property
    def _is_raised(self) -> bool:
        """The teacher gave it more than the levels that were shown, whatever the scale is now."""
        if self.current_mark is None or self.teacher_score is None:
            return False
        mark = self.current_mark
        shown = self._total((mark.levels or self.machine_scores) | self.own_scores)
        given = self.rubric_score if mark.score is None else mark.score
        return (given or 0) > (shown or self.for_machine.model_score or 0)

    @cached_property
    def dimensions(self) -> dict[str, DimensionScore]:
        """The scores and reasons to show, in the rubric's order, with the teacher's on top."""
        if self.score is None and not self.awaited:
            return {}
        scores, judged = self.scores, dict(self.verdict.dimensions if self.verdict else {})
        judged |= {each.id: DimensionScore(0, judged="teacher") for each in self.rubric.for_teacher}
        if (mark := self.current_mark) and mark.kind != "accepted":
            for key in mark.dimensions:
                judged[key] = replace(judged.get(key, DimensionScore(0)), judged="teacher")
        return {
            key: replace(judged.get(key, DimensionScore(0)), score=scores[key], reason=row.reason)
            for key, row in self.handout.rows.items()
            if key in scores
        }

    @property
    def estimated(self) -> list[str]:
        """The names of the dimensions whose scores count, and an earlier release only estimated."""
        if self.current_mark and self.current_mark.score is not None:
            return []
        shown = {key: each.judged for key, each in self.dimensions.items()}
        return [each.name for each in self.rubric.dimensions if shown.get(each.id) == "estimated"]

    @property
    def summary(self) -> str:
        return self.handout.summary

    @property
    def margin(self) -> list[Note]:
        return self.handout.margin

    @property
    def next_steps(self) -> list[str]:
        return [step.text for step in self.handout.steps]

    @property
    def flags(self) -> Flags:
        flags = self.essay.flags | (self.grade.flags if self.grade else {}) | self.class_flags
        if length := length_note(self.essay, self.rubric):
            flags["word_limit"] = length
        return flags

    @cached_property
    def drafts(self) -> list[Draft]:
        """Oldest first, and this one last."""
        own = Draft.of(self.draft, self.essay, self.handout, self.basis, self.model_scores)
        return [*self.earlier, own]

    @cached_property
    def revisions(self) -> list[Revision]:
        """Each draft beside the one before."""
        is_redrafted = self.earlier and (self.essay.text or self.essay.blank)
        return [Revision(*pair) for pair in pairwise(self.drafts)] if is_redrafted else []

    def to_json(self, *, trace: bool = False) -> dict[str, Any]:
        """The object that `--json` prints."""
        return result_json(self, trace=trace)
