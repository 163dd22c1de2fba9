"""A check on a small language model's verdict, from the rows that can be measured."""

from grader.analysis.analyser import Analysis
from grader.analysis.kinds import kinds_of
from grader.domain.essay import Flags
from grader.domain.grade import Answer, Verdict
from grader.engines.builtin.judge import Scorer

ENOUGH = 0.5  # of the rubric's weight
FAR = 1 / 3  # of the scale; the engine's own level can be off by a quarter
DISPUTED = (
    "The model and the built-in engine differ by over a third of the scale. Mark it yourself."
)


def disputed(analysis: Analysis, verdict: Verdict) -> Flags:
    rubric, kinds = analysis.rubric, kinds_of(analysis.rubric)
    given = {key: each.score for key, each in verdict.dimensions.items() if verdict.was_read}
    measured = [key for key, row in kinds.items() if row.traits or row.kind == "argument"]
    rows = [each for each in rubric.dimensions if each.id in given and each.id in measured]
    weight = sum(map(rubric.share, rows))
    if weight < ENOUGH:
        return {}
    answers = [Answer(each.text, "", tuple(analysis.passages(each))) for each in rubric.questions]
    own = Scorer(analysis, answers)
    gap = sum(rubric.share(e) * (given[e.id] - own.judgement(e).score) / e.top for e in rows)
    return {"disputed": DISPUTED} if abs(gap) / weight > FAR else {}
