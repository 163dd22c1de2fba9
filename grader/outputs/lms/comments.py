"""An essay's feedback as the comment that goes beside its grade."""

import html
import re

from grader.outputs.advice import adds_up, cited_questions, reason
from grader.results import Result
from grader.text import number, printable

# Marks where our part of a comment starts, so that a second export replaces only that part.
HEADING = "Rubric feedback:"
_OUR_PART = re.compile(rf"(<p>)?{HEADING}.*", re.DOTALL)


def comment(result: Result, existing: str) -> str:
    """HTML. What the teacher has already written in the LMS stays, above the new comment."""
    paragraphs = _paragraphs(result)
    if not paragraphs:
        return existing
    ours = "".join(f"<p>{_escaped(each)}</p>" for each in [HEADING, *paragraphs])
    return _OUR_PART.sub("", existing) + ours


def _paragraphs(result: Result) -> list[str]:
    lines = [result.summary]
    # Scores that contradict the teacher's total would only start an argument.
    with_scores = adds_up(result)
    for dimension in result.rubric.dimensions:
        found = result.dimensions.get(dimension.id)
        if found and with_scores:
            score = f"{number(found.score)} of {number(dimension.top)}"
            lines.append(f"{dimension.name}, {score}. {found.reason}")
        elif said := reason(result, dimension):
            lines.append(f"{dimension.name}: {said}")
    lines.append("\n".join(cited_questions(result.rubric, lines)))
    return [line.strip() for line in lines if line.strip()]


def _escaped(text: str) -> str:
    return html.escape(printable(text), quote=False).replace("\n", "<br>")
