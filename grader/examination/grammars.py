"""GBNF grammars that hold a small local model to each role's format."""

import json

from grader.examination.wording import NOT_ADDRESSED
from grader.rubric.model import Dimension, Rubric
from grader.text import number

# Sentences are counted, since a small model left to itself may never stop.
_SENTENCE = r'sentence ::= [A-Z] [^\n.!?|#<>"]{8,170} "."'


def _literal(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def examiner_grammar(actions: list[str]) -> str:
    """The model still chooses which question is due, and the harness still checks it."""
    choice = " | ".join(map(_literal, actions))
    return (
        f'root ::= "Thought: " sentence "\\nAction: " ({choice}) "\\nReflection: " sentence\n'
        + _SENTENCE
    )


def student_grammar() -> str:
    return (
        f'root ::= {_literal(NOT_ADDRESSED + ".")} | point (" " point)?\n'
        r'point ::= [A-Z] [^\n"]{8,160} " \"" [^\n"]{12,300} "\"" "."?'
    )


def _scores(dimension: Dimension) -> list[float]:
    if len(dimension.levels) > 1:
        return [level.score for level in dimension.levels]
    return [dimension.top * tenth / 10 for tenth in range(11)]


def evaluator_grammar(rubric: Rubric) -> str:
    lines = " ".join(
        f"{_literal(each.id + ' | ')} ({' | '.join(_literal(number(s)) for s in _scores(each))}) "
        '" | " sentence "\\n"'
        for each in rubric.dimensions
    )
    return (
        'root ::= "### EVALUATION-START ###\\n### evaluation-summary-start ###\\n" '
        'sentence (" " sentence){0,2} '
        f'"\\n### evaluation-summary-end ###\\n### dimensions-start ###\\n" {lines} '
        '"### dimensions-end ###\\n### score-start ### " [0-9]{1,4} ("." [0-9]{1,2})? '
        '" ### score-end ###\\n### EVALUATION-END ###"\n' + _SENTENCE
    )


def reviewer_grammar() -> str:
    return (
        r'root ::= "{\"verdict\": \"" ("pass" | "needs_improvement" | "fail") '
        r'"\", \"feedback\": \"" [^"\\\x00-\x1f]{0,300} "\"}"'
    )
