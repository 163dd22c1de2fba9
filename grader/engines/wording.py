"""The fixed phrases of the chat, and keeping other people's text from passing for them."""

import re
from collections.abc import Sequence

from grader.domain.grade import Verdict
from grader.domain.rubric import Rubric
from grader.text.display import number, one_line, printable
from grader.text.quotes import in_quotes

HAND_OVER = "Examination Complete - [EVALUATOR_START]"
NOT_ADDRESSED = "I cannot see that point being addressed in the essay"

_LOOP = 60  # letters
_JOINED = re.compile(
    r"(evaluat(?:ion|or)|summary|dimensions|score|notes)[-_\u2010-\u2015](?=start|end|summary)",
    re.I,
)
_RULES = re.compile(r"#{2,}|={3,}")
_TAG = re.compile(r"<(\s?[/|]?\s?[a-z]\w*(?:\s+\w+=[^<>]{0,60})?\s?[/|]?)>", re.I)
_REASONING = re.compile(r"<(think|thinking|reasoning)>.*?</\1>", re.I | re.S)
_REASONING_START = re.compile(r"\s*<(?:think|thinking|reasoning)>", re.I)
_REASONING_END = re.compile(r"</(?:think|thinking|reasoning)>", re.I)


def defuse(text: str) -> str:
    """Break up markers, tags and score lines. Only punctuation changes, so quotes still match."""
    text = _JOINED.sub(r"\1 ", _RULES.sub(" ", text))
    return _TAG.sub(r"(\1)", text).replace("|", "/")


def section(name: str, text: str, *, xml: bool) -> str:
    if xml:
        tag = name.replace(" ", "_")
        return f"<{tag}>\n{text.strip()}\n</{tag}>"
    return f"=== {name.upper()} ===\n{text.strip()}\n=== END OF {name.upper()} ==="


def without_reasoning(reply: str) -> str | None:
    """What a model said aloud, or None if it never finished thinking."""
    spoken = _REASONING.sub("", printable(reply))
    if _REASONING_START.match(spoken):
        return None
    # Some servers strip the opening tag and leave the closing one.
    return _REASONING_END.split(spoken)[-1].strip()


def before_loop(reply: str) -> str:
    """Its lines up to where it began to say the same thing over and over, if it did."""
    tail = reply[-_LOOP:]
    if len(tail) < _LOOP or reply.count(tail) < 3:
        return ""
    again = reply.index(tail, reply.index(tail) + _LOOP)
    return reply[:again].rpartition("\n")[0].strip()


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
