"""The odds of each level, at the tokens where a language model wrote its scores."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import accumulate

from grader.domain.grade import Verdict
from grader.domain.rubric import Dimension, Rubric
from grader.engines.odds import expected, numbers
from grader.engines.tasks import Odds
from grader.examination.verdict import named_dimension
from grader.models.calls import Token

_SCORED_LINE = re.compile(r"^[ \t|]*([^|\n]+)\|[ \t*]*(\d+(?:[.,]\d+)?)", re.M)
_LEAST_MASS = 0.5  # below this, the model was not choosing between levels at that token


def weighed(verdict: Verdict, odds: Mapping[str, Odds]) -> Verdict:
    dimensions = dict(verdict.dimensions)
    for key, chances in odds.items():
        score, spread = expected(chances)
        dimensions[key] = replace(dimensions[key], score=score, spread=spread)
    return replace(verdict, dimensions=dimensions)


def written_odds(tokens: Sequence[Token], verdict: Verdict, rubric: Rubric) -> dict[str, Odds]:
    """The odds at the very token where each score was written, so they cost no further call."""
    text = "".join(token.text for token in tokens)
    ends = list(accumulate(len(token.text) for token in tokens))
    odds: dict[str, Odds] = {}
    for line in _SCORED_LINE.finditer(text):
        dimension = named_dimension(line[1], rubric)
        if dimension is None:
            continue
        odds.pop(dimension.id, None)  # an earlier line was a draft
        token = next(t for t, end in zip(tokens, ends, strict=True) if end > line.start(2))
        # A score in several tokens, such as 3.5, has no one place where its odds stand.
        whole = line[2].isdecimal() and token.text.strip() == line[2]
        if whole and int(line[2]) == verdict.dimensions[dimension.id].score:
            odds[dimension.id] = _level_odds(token, dimension)
    return {key: chances for key, chances in odds.items() if chances}


def _level_odds(token: Token, dimension: Dimension) -> Odds:
    chances = numbers(token)
    # Where digits are separate tokens, "1" may be the start of "10".
    if dimension.top >= 10 and all(level < 10 for level, _ in chances):
        return ()
    in_range = tuple(each for each in chances if dimension.bottom <= each[0] <= dimension.top)
    return in_range if sum(chance for _, chance in in_range) >= _LEAST_MASS else ()
