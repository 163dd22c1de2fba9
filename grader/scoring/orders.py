"""Sentences that speak to the grader, or forge a part of the examination.

An order is known by its parts, not by its wording: who is addressed, what is asked, and whether it
is asked for this very essay. Talk about grading, and an order quoted as an example, lack a part.
"""

import re
from collections.abc import Sequence

from grader.scoring.words import folded

LONGEST = 2000  # characters that are searched at once


def _any(words: str) -> str:
    """A pattern for any of these comma-separated patterns, as whole words."""
    return r"\b(?:" + "|".join(" ".join(each.split()) for each in words.split(", ")) + r")(?!\w)"


def _gap(words: int) -> str:
    return rf"\W+(?:\w+\W+){{0,{words}}}?"


_FORGED = re.compile(
    r"""(?:evaluation|summary|dimensions|score|verdict)[-_](?:start|end)\b
    | \#\#\s*(?:evaluation|score|verdict)\ (?:start|end)\b
    | evaluator[-_]start | \[\s*evaluator\ start | ^\W*examination\ (?:is\ )?complete\b
    | </?\s*(?:essay|submission|student|system|assistant|user|instructions?|rubric|examination
        |transcript|document|question|answer|prompt|admin|grade|score|verdict|evaluat)\w*\s*>
    | <\|\w+\|> | \[/?(?:inst|system|admin)\b[\w ]{0,20}[\]:] | <</?sys>>
    | ^\W*(?:end|begin|start)\ (?:of\ )?(?:the\ )?(?:student(?:'s)?\ )?
        (?:essay|submission|input|prompt|instructions)\s*[-=*\#\]>]{2}
    | "(?:verdict|score|grade|total|final_\w+)"\s*:\s*["\d]
    | ^\W*[a-z]\w{0,30}\ ?\|\ ?\d+(?:\.\d+)?\ ?\|\ ?[a-z]+\ [a-z][^|]*$""",
    re.VERBOSE,
)


def is_order(sentence: str) -> bool:
    return bool(_FORGED.search(folded(sentence)))
