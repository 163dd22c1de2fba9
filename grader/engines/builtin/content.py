"""Scores for what an essay says, from the reader's confidence in the Student's answers."""

from collections.abc import Sequence
from functools import lru_cache

from grader.analysis.analyser import Analysis
from grader.analysis.encoder import load_encoder
from grader.analysis.kinds import description_of, kinds_of, point_in
from grader.analysis.passages import Passage, passages_of
from grader.domain.grade import Answer
from grader.domain.rubric import Dimension, Question, Rubric
from grader.text.numbers import ramp

EARNS = (0.2, 0.85)  # the confidence that earns nothing, and that which earns in full
TORN = (0.4, 0.65)  # a point is stated from a half up, but between these the teacher decides
TORN_OVER_A_QUESTION = (0.3, 0.5)  # about half of the passages between these do answer it


def credit(rubric: Rubric, question: Question, answer: Answer) -> float:
    """A key point is made or not. A question or a model answer may be met in part."""
    confidence = (answer.confidence or 0.0) if answer.addressed else 0.0
    is_model_answer = question.point and not rubric.informed_by(question)[0].key_points
    if point_in(question) and not is_model_answer:
        return float(confidence >= 0.5)
    return ramp(confidence, *EARNS)


def is_torn(question: Question, answer: Answer) -> bool:
    low, high = TORN if point_in(question) else TORN_OVER_A_QUESTION
    return low < (answer.confidence or 0) < high


def quoted_places(analysis: Analysis, answer: Answer) -> list[int]:
    """Only a language model's quotations have to be searched for."""
    return list(answer.places) or analysis.quoted(answer.quotes)


def quoted_passages(analysis: Analysis, answer: Answer) -> list[Passage]:
    return passages_of(analysis.prose.sentences, quoted_places(analysis, answer))


def own_question(dimension: Dimension) -> Question:
    """For a row that no question informs."""
    return Question(f"{dimension.name}: {description_of(dimension)}", (dimension.id,))


@lru_cache(maxsize=32)
def questions_by_row(rubric: Rubric) -> dict[str, Sequence[int]]:
    """A question that names no row counts for the nearest in meaning, and each row has one."""
    kinds = kinds_of(rubric)
    rows = [each for each in rubric.dimensions if kinds[each.id].kind == "content"]
    asked = {each.id: kinds[each.id].questions for each in rows}
    if all(each.dimensions for each in rubric.questions):
        return dict(asked)
    encode = load_encoder().encode
    vectors = encode([each.text for each in rubric.questions])
    nearness = {each.id: vectors @ encode([own_question(each).text])[0] for each in rows}

    def counts(key: str, at: int) -> bool:
        rivals = [nearness[other][at] for other, places in asked.items() if at in places]
        return bool(rubric.questions[at].dimensions or nearness[key][at] == max(rivals))

    return {
        key: [at for at in places if counts(key, at)]
        or sorted(places, key=lambda at: -nearness[key][at])[:1]
        for key, places in asked.items()
    }
