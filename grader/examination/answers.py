"""Reading what a language model wrote as the Student."""

import re
from collections.abc import Sequence

from grader.analysis.analyser import Analysis
from grader.analysis.encoder import load_encoder
from grader.domain.rubric import Question
from grader.engines.wording import answer_with
from grader.text.quotes import EssayIndex, fold

_PARAPHRASE = 0.7  # the cosine at which an answer only rewords one of the essay's sentences
_CANNOT_SEE = (
    r"\W*(?:answer:\W*)?I (?:cannot|can[’']t|can not|do not|don[’']t) see (?:that|this|the|any)\b"
)
_OPENS_WITH_NOTHING = re.compile(rf"{_CANNOT_SEE}(?: point|[^.]*address)", re.I)
_ENDS_WITH_NOTHING = re.compile(rf"(?<=[.!?:\n\"”]){_CANNOT_SEE} point[^.!?\n]*\W*$", re.I)
_ONLY_NOTHING = re.compile(
    r"\W*(?:answer:\W*)?(?:no\W+)?(?:the essay does(?: not|n[’']t) \w+"
    r"|(?:th\w+ (?:point |question )?is )?not addressed)(?!.*\b(?:but|however)\b)"
    rf"|(?s:.*)[.!?:\n]{_CANNOT_SEE} point",
    re.I,
)
_DENIAL = re.compile(
    r"\b(?:essay|text|passage|response|writer|author|student|applicant|it) "
    r"(?:d(?:oes|id)(?: not|n[’']t)|never|(?:has|gives|makes) no|fails to)\b|\bno mention\b",
    re.I,
)
_NUMBERED = re.compile(r"^[ \t>#*_-]*Q(\d{1,3})[*_ \t]*[:.)][*_ \t]*", re.I | re.M)


def finds_nothing(answer: str, index: EssayIndex) -> bool:
    """An answer that opens or closes by saying so means it, whatever it quotes in between."""
    if _OPENS_WITH_NOTHING.match(answer) or _ENDS_WITH_NOTHING.search(answer):
        return True
    return bool(_ONLY_NOTHING.match(answer)) and not index.quotations(answer)


def denies(answer: str, index: EssayIndex) -> bool:
    """Whether it says, among other things, that the essay lacks something, and quotes nothing."""
    return bool(_DENIAL.search(answer)) and not index.true_quotes(answer)


def backed(answer: str, index: EssayIndex, analysis: Analysis) -> str | None:
    """The answer if it quotes the essay; else the passage that it repeats or rewords, if any."""
    if index.true_quotes(answer):
        return answer
    if denies(answer, index):
        return None
    if repeated := index.nearest(answer.rpartition(":")[2]):
        return answer_with([repeated])
    for sentence in analysis.search(answer, 1):
        said, meant = load_encoder().encode([answer, sentence.text])
        if said @ meant >= _PARAPHRASE:
            return answer_with([sentence.text])
    return None


def numbered_answers(reply: str, questions: Sequence[Question]) -> dict[int, str]:
    """From lines that start "Q1:". A question that is repeated before its answer is left out."""
    _, *parts = _NUMBERED.split(reply)
    asked, answers = {fold(each.text) for each in questions}, dict[int, str]()
    for number, text in zip(parts[::2], parts[1::2], strict=True):
        lines = [line for line in text.splitlines() if fold(line) not in asked]
        if answer := "\n".join(lines).strip():
            answers.setdefault(int(number), answer)
    return answers
