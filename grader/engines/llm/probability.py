"""Scoring by probability: the expected level, not the one that happened to be written."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import accumulate

from grader.domain.grade import Verdict
from grader.domain.rubric import Dimension, Rubric
from grader.engines.llm.verdict import named_dimension
from grader.models.calls import Token

Distribution = tuple[tuple[float, float], ...]  # levels, each with its probability

_SCORED_LINE = re.compile(r"^[ \t|]*([^|\n]+)\|[ \t*]*(\d+(?:[.,]\d+)?)", re.M)
_LEAST_MASS = 0.5  # below this, the model was not choosing between levels at that token


def expected(distribution: Distribution) -> tuple[float, float]:
    """The mean level, and the standard deviation about it."""
    mass = sum(chance for _, chance in distribution)
    mean = sum(level * chance for level, chance in distribution) / mass
    spread = math.sqrt(sum((level - mean) ** 2 * chance for level, chance in distribution) / mass)
    return round(mean, 2), round(spread, 2)


def numbers(token: Token) -> list[tuple[float, float]]:
    alternatives = token.alternatives.items()
    return [(float(text), chance) for text, chance in alternatives if text.strip().isdecimal()]


def weighed(verdict: Verdict, distributions: Mapping[str, Distribution]) -> Verdict:
    dimensions = dict(verdict.dimensions)
    for key, chances in distributions.items():
        score, spread = expected(chances)
        dimensions[key] = replace(dimensions[key], score=score, spread=spread)
    return replace(verdict, dimensions=dimensions)


def written_distributions(
    tokens: Sequence[Token], verdict: Verdict, rubric: Rubric
) -> dict[str, Distribution]:
    """Taken at the very token where each score was written, so they cost no further call."""
    text = "".join(token.text for token in tokens)
    ends = list(accumulate(len(token.text) for token in tokens))
    distributions: dict[str, Distribution] = {}
    for line in _SCORED_LINE.finditer(text):
        dimension = named_dimension(line[1], rubric)
        if dimension is None:
            continue
        distributions.pop(dimension.id, None)  # an earlier line was a draft
        token = next(t for t, end in zip(tokens, ends, strict=True) if end > line.start(2))
        # A score in several tokens, such as 3.5, has no one place where its probability stands.
        whole = line[2].isdecimal() and token.text.strip() == line[2]
        if whole and int(line[2]) == verdict.dimensions[dimension.id].score:
            distributions[dimension.id] = _levels_at(token, dimension)
    return {key: chances for key, chances in distributions.items() if chances}


def _levels_at(token: Token, dimension: Dimension) -> Distribution:
    chances = numbers(token)
    # Where digits are separate tokens, "1" may be the start of "10".
    if dimension.top >= 10 and all(level < 10 for level, _ in chances):
        return ()
    in_range = tuple(each for each in chances if dimension.bottom <= each[0] <= dimension.top)
    return in_range if sum(chance for _, chance in in_range) >= _LEAST_MASS else ()
