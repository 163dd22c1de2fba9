"""The fixed phrases of the chat, and keeping other people's text from passing for them."""

import re
from collections.abc import Sequence

from grader.domain.grade import Verdict
from grader.domain.rubric import Rubric
from grader.text.display import number, one_line
from grader.text.quotes import in_quotes

HAND_OVER = "Examination Complete - [EVALUATOR_START]"
NOT_ADDRESSED = "I cannot see that point being addressed in the essay"

_JOINED = re.compile(
    r"(evaluat(?:ion|or)|summary|dimensions|score|notes)[-_\u2010-\u2015](?=start|end|summary)",
    re.I,
)
_RULES = re.compile(r"#{2,}|={3,}")
_TAG = re.compile(r"<(\s?[/|]?\s?[a-z]\w*(?:\s+\w+=[^<>]{0,60})?\s?[/|]?)>", re.I)


def defuse(text: str) -> str:
    """Break up markers, tags and score lines. Only punctuation changes, so quotes still match."""
    text = _JOINED.sub(r"\1 ", _RULES.sub(" ", text))
    return _TAG.sub(r"(\1)", text).replace("|", "/")


def section(name: str, text: str, *, xml: bool) -> str:
    if xml:
        tag = name.replace(" ", "_")
        return f"<{tag}>\n{text.strip()}\n</{tag}>"
    return f"=== {name.upper()} ===\n{text.strip()}\n=== END OF {name.upper()} ==="


def examiners_script(rubric: Rubric) -> tuple[str, ...]:
    """Everything that the Examiner is due to say."""
    return (*(one_line(question.text) for question in rubric.questions), HAND_OVER)


def answer_with(passages: Sequence[str]) -> str:
    if not passages:
        return f"{NOT_ADDRESSED}."
    return "The essay says: " + " ".join(in_quotes(defuse(passage)) for passage in passages)


def format_verdict(verdict: Verdict, rubric: Rubric) -> str:
    scores = {key: each.score for key, each in verdict.dimensions.items()}
    lines = [
        f"{key} | {number(each.score)} | {one_line(defuse(each.reason + ' ' + each.advice))}"
        for key, each in verdict.dimensions.items()
    ]
    summary = " ".join(filter(None, [verdict.summary, verdict.ranking]))
    return verdict_block(defuse(summary), lines, number(rubric.total(scores)))


def verdict_block(summary: str, lines: Sequence[str], total: str) -> str:
    return "\n".join(
        [
            "### EVALUATION-START ###",
            "### evaluation-summary-start ###",
            summary,
            "### evaluation-summary-end ###",
            "### dimensions-start ###",
            *lines,
            "### dimensions-end ###",
            f"### score-start ### {total} ### score-end ###",
            "### EVALUATION-END ###",
        ]
    )
