"""What a plan would grade, skip and cost. Nothing is called or saved."""

from contextlib import nullcontext

from grader.domain.essay import Essay
from grader.domain.exam import by_part
from grader.domain.grade import Usage
from grader.grading.plan import NOT_ENGLISH, Plan
from grader.grading.settings import language_models
from grader.store import Store
from grader.text.language import is_english


def outlook(plan: Plan) -> tuple[dict[str, str | None], set[str], Usage]:
    """Each essay's problem, the ids of those that would be graded, and what that should cost."""
    scans = plan.transcription.scans
    if plan.parts:
        parts = {name: outlook(part) for name, part in plan.parts.items()}
        problems = {
            key: None
            if key in scans
            else by_part({n: of[0][key] for n, of in parts.items()}) or None
            for key in (essay.id for essay in plan.essays)
        }
        pending = {key for _, ids, _ in parts.values() for key in ids if not problems[key]}
        return problems, pending | set(scans), sum((of[2] for of in parts.values()), Usage())
    problems = {essay.id: _problem(plan, essay) for essay in plan.essays}
    with Store(plan.folder) if plan.earlier and not plan.settings.fresh else nullcontext() as store:
        waiting = [essay for essay in plan.to_examine(store) if not problems[essay.id]]
    return problems, {essay.id for essay in waiting} | set(scans), _estimate(plan, waiting)


def _problem(plan: Plan, essay: Essay) -> str | None:
    if essay.id in plan.transcription.scans:
        return None
    if essay.text and essay.problem is None and plan.english_only and not is_english(essay.text):
        return NOT_ENGLISH
    return essay.problem


def _estimate(plan: Plan, essays: list[Essay]) -> Usage:
    if not language_models(plan.setup):
        return Usage()
    from grader.grading.estimate import estimate  # imports AG2, which the built-in engine can skip

    return estimate(plan, essays)
