"""The built-in Evaluator: scores and reasons from the evidence and measures of the writing."""

from collections.abc import Sequence

from grader.records import Answer, DimensionScore, Verdict
from grader.scoring.reading import Reading

VERSION = "0"


def judge(reading: Reading, answers: Sequence[Answer]) -> Verdict:
    """`answers` are in the order of the rubric's questions."""
    length = sum(len(each.own.split()) for each in reading.sentences)
    asked = list(enumerate(zip(reading.rubric.questions, answers, strict=True), 1))
    scores = {}
    for dimension in reading.rubric.dimensions:
        mine = {n: answer for n, (question, answer) in asked if question.informs(dimension)}
        found = [n for n, answer in mine.items() if answer.addressed]
        share = length / (length + 200) * (len(found) / len(mine) if mine else 1)
        cited = " ".join(f"(Q{n})" for n in found)
        scores[dimension.id] = DimensionScore(
            round(dimension.bottom + share * (dimension.top - dimension.bottom), 2),
            f"Judged on {length} words of your own {cited}".strip() + ".",
        )
    answered = sum(answer.addressed for answer in answers)
    return Verdict(f"Your essay answers {answered} of the {len(answers)} questions.", scores)
