"""Turning what the teacher did on the page into a mark, and deciding which kind of mark it is."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from grader.domain.mark import Mark, MarkKind
from grader.domain.result import Result
from grader.domain.rubric import Dimension, Rubric, on_a_level
from grader.errors import GraderError
from grader.review.comments import Typed, dimension_of, with_words_of
from grader.text.display import number

_NUMBER = re.compile(r"\d+[.,]?\d*|[.,]\d+")


@dataclass(frozen=True, kw_only=True)
class Change(Typed):
    """Only the fields that were touched, as typed, so that two tabs never undo each other."""

    version: str
    scores: dict[str, str] = field(default_factory=dict)
    total: str | None = None
    action: Literal["accept", "clear", "keep"] | None = None
    restore: int | None = None  # a place in the history
    restore_words: int | None = None
    shown: str | None = None

    @property
    def scoring(self) -> bool:
        typed = bool(self.scores) or self.total is not None
        return typed or self.action is not None or self.restore is not None


def made_unaided(mark: Mark, rubric: Rubric) -> bool:
    """With the machine's scores in view a mark is saved whole, so half a mark was made without."""
    return mark.kind == "independent" or (mark.kind == "edited" and mark.is_unfinished(rubric))


def next_mark(
    result: Result,
    before: Mark,
    history: Sequence[Mark],
    change: Change,
    *,
    blind: bool,
    seen: bool,
) -> Mark:
    """`before`, with the change's scores. `seen` says that the machine's were shown, ever."""
    if change.restore is not None:  # only the scores go back: what is written since stays
        return with_words_of(before, earlier(history, change.restore))
    if change.action == "keep":
        return _kept(before, result, blind=blind)
    mark = with_scores(before, result.rubric, change.scores, change.total)
    if change.action == "clear" or (not blind and _takes_back(mark, before, result, change)):
        kind: MarkKind = "edited" if seen else "independent"
        kept = {} if change.action else replace(result, mark=mark).own_scores
        return replace(mark, kind=kind, score=None, dimensions=kept)
    settles = _gives_a_score(change) or not before.is_unfinished(result.rubric)
    if change.action == "accept":
        mark = _accepted(mark, result, blind=blind)
    elif (
        not (blind or mark.judges_only(result.rubric.for_teacher))
        and mark.score is None
        and settles
    ):
        # The scores left alone are fixed too: recalibrating must not move a reviewed grade.
        mark = replace(mark, dimensions=result.machine_scores | mark.dimensions)
    if mark.has_scores and (change.action or _gives_a_score(change)):
        mark = replace(mark, flags=tuple(result.flags))
    if before.has_scores and mark.same_scores(before):
        return mark
    return replace(mark, kind=_kind(mark, result, history, blind=blind, seen=seen))


def _gives_a_score(change: Change) -> bool:
    return any(typed.strip() for typed in (*change.scores.values(), change.total or ""))


def _takes_back(mark: Mark, before: Mark, result: Result, change: Change) -> bool:
    """Emptying a box, so that no score of the teacher's own is left, accepts nothing."""
    if not change.scoring or change.action or _gives_a_score(change) or mark.score is not None:
        return False
    machine = result.machine_scores
    unchanged = machine | replace(result, mark=mark).own_scores
    return machine | mark.dimensions == unchanged and before.kind != "accepted"


def _kind(
    mark: Mark, result: Result, history: Sequence[Mark], *, blind: bool, seen: bool
) -> MarkKind:
    if mark.is_unfinished(result.rubric):
        return "edited"  # the machine's scores fill its gaps, so it cannot count as agreement
    if not seen:
        return "independent"
    if blind or not mark.has_scores:
        return "edited"
    for old in history:  # a slip of the finger, put right, leaves the mark what it was
        if not old.stale and old.kind != "edited" and mark.same_scores(old):
            return old.kind
    marked = replace(result, mark=mark)
    same_total = mark.score in (None, marked.machine_score)
    scores = {key: score for key, score in mark.dimensions.items() if key not in marked.own_scores}
    return "accepted" if same_total and scores in ({}, result.machine_scores) else "edited"


def _accepted(mark: Mark, result: Result, *, blind: bool) -> Mark:
    result = replace(result, mark=mark)
    if result.teacher_score is not None and not result.half_marked:
        return mark
    if result.awaited and not blind:
        raise GraderError(f"Give your score for {result.awaited[0].name} first.")
    if (blind and not result.essay.blank) or result.machine_score is None:
        raise GraderError("Give every dimension a score, or type a total.")
    if not result.machine_scores:
        return replace(mark, score=result.machine_score)
    return replace(mark, dimensions=result.machine_scores | mark.dimensions)


def earlier(history: Sequence[Mark], place: int) -> Mark:
    if not 0 <= place < len(history) or history[place].stale:
        raise GraderError("That mark was not given to this version of the essay.")
    return history[place]


def _kept(mark: Mark, result: Result, *, blind: bool) -> Mark:
    """The earlier draft's scores. Its comments stay behind: they may have been acted on."""
    old = result.earlier_mark
    if old is None or blind or old.changed != "essay" or old.is_unfinished(result.rubric):
        raise GraderError("There is no mark on an earlier draft to keep. Reload the page.")
    kind: MarkKind = "accepted" if old.kind == "accepted" else "edited"
    mark = replace(mark, flags=tuple(result.flags), scale=old.scale)
    return replace(mark, kind=kind, score=old.score, dimensions=result.own_scores | old.dimensions)


def with_scores(mark: Mark, rubric: Rubric, rows: dict[str, str], total: str | None = None) -> Mark:
    scores = dict(mark.dimensions)
    for key, typed in rows.items():
        dimension = dimension_of(rubric, key)
        score = _read_score(typed, dimension.name, dimension.bottom, dimension.top)
        if score is None:
            scores.pop(key, None)
        elif rubric.whole_levels and score != on_a_level(dimension, score):
            raise GraderError(f"{dimension.name} takes {_levels_of(dimension)}.")
        else:
            scores[key] = score
    if total is not None:
        mark = replace(mark, score=_read_score(total, "The total", 0, rubric.out_of))
    return replace(mark, dimensions=scores)


def _levels_of(dimension: Dimension) -> str:
    if len(dimension.levels) < 2 or any(each.low is not None for each in dimension.levels):
        return (
            "a whole number within one of its levels" if dimension.levels[1:] else "a whole number"
        )
    top, *lower = (number(each.score) for each in dimension.levels)
    return f"{', '.join(reversed(lower))} or {top}"


def _read_score(typed: str, name: str, bottom: float, top: float) -> float | None:
    typed = typed.strip()
    if not typed:
        return None
    if _NUMBER.fullmatch(typed) and bottom <= (score := float(typed.replace(",", "."))) <= top:
        return round(score, 2)
    raise GraderError(f"{name} takes a number from {number(bottom)} to {number(top)}.")
