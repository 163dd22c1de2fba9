"""Rows that an earlier release wrote, brought to today's fields as they are read.

Format 1 wrote advice and question numbers into a reason's sentence. Only here are they cut out.
"""

import math
import re
from collections.abc import Mapping
from dataclasses import replace

from grader.domain.grade import DimensionScore, Grade, Judged, Verdict
from grader.domain.mark import Calibration, Mark
from grader.domain.rubric import Dimension, Rubric, floor, on_a_level
from grader.domain.setup import Setup

_ADVICE = re.compile(r" ?To go higher: .*?(?= Words taken from the assigned text|$)")
_RANKING = re.compile(r" ?(?:It is strongest in|Work first on) .*?\.(?= |$)")
_CITATION = re.compile(r"\bQ(\d{1,3})\b")


def upgraded(grade: Grade, setup: Setup) -> Grade:
    verdict = grade.verdict
    if verdict is None or all(each.judged for each in verdict.dimensions.values()):
        return grade
    return replace(grade, verdict=_verdict(verdict, setup))


def _verdict(verdict: Verdict, setup: Setup) -> Verdict:
    summary, advice = _cut(_ADVICE, verdict.summary)
    summary, ranking = _cut(_RANKING, summary)
    scores = {
        each.id: _score(verdict.dimensions[each.id], each, setup)
        for each in setup.rubric.dimensions
        if each.id in verdict.dimensions
    }
    return replace(verdict, summary=summary, ranking=ranking, advice=advice, dimensions=scores)


def _score(found: DimensionScore, dimension: Dimension, setup: Setup) -> DimensionScore:
    if found.judged:
        return found
    reason, advice = _cut(_ADVICE, found.reason)
    informing = setup.rubric.question_numbers(dimension)
    cited = [n for n in informing if str(n) in _CITATION.findall(reason)]
    judged: Judged = "read"
    if setup.models["Evaluator"] == "builtin":
        judged = "measured" if dimension.judge_from == "essay" else "estimated"
    questions = tuple(cited or informing)
    return replace(found, reason=reason, advice=advice, questions=questions, judged=judged)


def _cut(pattern: re.Pattern[str], text: str) -> tuple[str, str]:
    return pattern.sub("", text).strip(), "".join(pattern.findall(text)).strip()


def upgraded_calibration(fit: Calibration) -> Calibration:
    """An earlier release applied every fit. One releases its class only if it did fairly well."""
    if fit.agrees is not None:
        return fit
    return replace(fit, agrees=bool(fit.inherited) or (fit.marks >= 5 and fit.qwk >= 0.5))


def upgraded_mark(mark: Mark, rubric: Rubric) -> Mark:
    """Earlier releases had no scale, and format 2 shared a typed total out among the rows."""
    if mark.score is None:
        return replace(mark, scale=()) if mark.scale is None and mark.is_whole(rubric) else mark
    if mark.levels or not mark.under_total:
        return mark
    return replace(mark, levels=_rows_under(mark.score, mark, rubric))


def _rows_under(total: float, mark: Mark, rubric: Rubric) -> dict[str, float]:
    scores = mark.under_total | mark.dimensions
    if all(each.id in scores for each in rubric.dimensions):
        before = rubric.total(scores)
        if total not in (before, rubric.rounded(before)):
            scores = _shared_out(rubric, total, scores, mark.dimensions)
    scores = {key: round(score, 2) for key, score in scores.items()}
    return _on_levels(rubric, total, scores, mark.dimensions) if rubric.whole_levels else scores


def _on_levels(
    rubric: Rubric, total: float, shared: Mapping[str, float], fixed: Mapping[str, float]
) -> dict[str, float]:
    """Shared-out scores, each on the level above or below it, to come nearest to the total."""
    free = [each for each in rubric.dimensions if each.id in shared and each.id not in fixed]
    scores = {each.id: on_a_level(each, shared[each.id]) for each in free} | dict(fixed)
    if len(scores) < len(rubric.dimensions):
        return scores
    # Those that rounding moved furthest are the first to be rounded the other way.
    for each in sorted(free, key=lambda each: -abs(scores[each.id] - shared[each.id]) / each.top):
        other = scores | {each.id: _other_side(each, shared[each.id])}
        if abs(rubric.total(other) - total) < abs(rubric.total(scores) - total):
            scores = other
    return scores


def _other_side(dimension: Dimension, score: float) -> float:
    nearest = on_a_level(dimension, score)
    ends = [end for level in dimension.levels for end in (floor(level), level.score)]
    stops = {on_a_level(dimension, each) for each in (*ends, math.floor(score), math.ceil(score))}
    beyond = (each for each in stops if (each - score) * (nearest - score) < 0)
    return min(beyond, key=lambda each: abs(each - score), default=nearest)


def _shared_out(
    rubric: Rubric, total: float, scores: Mapping[str, float], fixed: Mapping[str, float]
) -> dict[str, float]:
    """Each score is moved the same share of the way to its end, to give this total."""
    before = rubric.total(scores)
    ends = {each.id: each.top if total > before else each.bottom for each in rubric.dimensions}
    ends |= fixed
    room = rubric.total(ends) - before
    share = min((total - before) / room, 1) if room else 0
    return {
        key: score + share * (ends[key] - score) for key, score in scores.items() if key in ends
    }
