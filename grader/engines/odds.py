"""Scoring by probability: the expected level, not the one that happened to be written."""

import math

from grader.engines.tasks import Odds
from grader.models.calls import Token


def expected(odds: Odds) -> tuple[float, float]:
    """The mean level, and the standard deviation about it."""
    mass = sum(chance for _, chance in odds)
    mean = sum(level * chance for level, chance in odds) / mass
    spread = math.sqrt(sum((level - mean) ** 2 * chance for level, chance in odds) / mass)
    return round(mean, 2), round(spread, 2)


def numbers(token: Token) -> list[tuple[float, float]]:
    alternatives = token.alternatives.items()
    return [(float(text), chance) for text, chance in alternatives if text.strip().isdecimal()]
