"""Who will judge each row, known before any model is loaded."""

from dataclasses import replace

from grader.analysis.kinds import kinds_of
from grader.domain.grade import Judged
from grader.domain.rubric import Dimension, Rubric
from grader.errors import GraderError
from grader.models.spec import LOCAL, parse_spec


def scores_by_code(model: str) -> bool:
    spec = parse_spec(model)
    return spec.provider == "builtin" or spec == LOCAL


def judged_by(model: str, rubric: Rubric, dimension: Dimension) -> Judged:
    row = kinds_of(rubric)[dimension.id]
    if row.kind == "teacher" or (scores_by_code(model) and not row.has_builtin_judge):
        return "teacher"
    return "measured" if scores_by_code(model) and row.kind != "content" else "read"


def with_teachers_rows(rubric: Rubric, model: str, paid_for: Rubric | None) -> Rubric:
    """What this Evaluator cannot judge is the teacher's, unless she has paid to have it judged."""
    kept = {each.id for each in paid_for.for_machine.dimensions} if paid_for else set()
    rows = tuple(
        replace(each, judge_from="teacher")
        if each.id not in kept and judged_by(model, rubric, each) == "teacher"
        else each
        for each in rubric.dimensions
    )
    rubric = replace(rubric, dimensions=rows)
    if not (rubric.for_machine.dimensions and rubric.for_machine.questions):
        raise GraderError(
            f"This rubric asks nothing that {model} can judge. See `grader rubric check`, and give "
            'a row "kind: content" or "kind: writing", with a question.'
        )
    return rubric
