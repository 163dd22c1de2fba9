"""Numbers and points, as teachers write them."""

import math
import re
from dataclasses import dataclass

from grader.text.display import one_line

NUMBER = r"(?:\d{1,9}(?:[.,]\d+)?|\.\d+)"
UNIT = r"(?:%|(?:points?|pts?|marks?)\b\.?)"
_TRAILING_UNIT = re.compile(rf" ?{UNIT}$", re.I)
_PLAIN = re.compile(r"[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?", re.I)
_GROUPED = re.compile(r"[+-]?\d{1,3}([ .,'’])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")
_ONE_OR_A_THOUSAND = re.compile(r"[+-]?[1-9]\d{0,2},000")
_LARGEST = 1e9
_POINTS = rf"({NUMBER})\s*%?(?:\s*(?:-|–|—|to >|to|\.\.)\s*({NUMBER}))?\s*{UNIT}?"
# The name comes first in "Strong (3)" and "Strong: 3", and last in "3 - Strong" and "3 (Strong)".
_NAME_FIRST = re.compile(rf"(?P<name>.*?)\s*[(\[]\s*(?P<points>{_POINTS})\s*[)\]]", re.I)
_NAME_LAST = re.compile(rf"(?P<points>{_POINTS})(?:\s*[-–—:=.]\s*|\s+)(?P<name>\D.*)", re.I)
_NAME_THEN_POINTS = re.compile(rf"(?P<name>\D*?)[-–—:=,\s]+(?P<points>{_POINTS})", re.I)
_NUMBERED_THEN_POINTS = re.compile(rf"(?P<name>[a-z]+ \d)[:\s]+(?P<points>{_POINTS})", re.I)


@dataclass(frozen=True)
class Points:
    score: float
    low: float | None = None


def parse_number(text: str) -> float | None:
    """25, 25%, 25 points, 0,25 or 1,234.5. A lone point or comma is the decimal mark.

    None for anything else, and for 1,000, which is one or a thousand by country.
    """
    plain = _TRAILING_UNIT.sub("", one_line(text)).removeprefix("'").replace("−", "-")
    if _ONE_OR_A_THOUSAND.fullmatch(plain):
        return None
    if not _PLAIN.fullmatch(plain):
        grouped = _GROUPED.fullmatch(plain)
        if not grouped:
            return None
        plain = plain.replace(grouped[1], "")
    value = float(plain.replace(",", "."))
    return value if abs(value) < _LARGEST else None


def parse_points(text: str) -> Points | None:
    """4, 4 pts, 9-10 or 10 to 9."""
    found = re.fullmatch(_POINTS, text.strip(), re.I)
    if not found:
        return None
    ends = sorted({float(end.replace(",", ".")) for end in found.groups() if end})
    return Points(ends[-1], ends[0] if len(ends) > 1 else None)


def split_label(text: str) -> tuple[str, Points | None]:
    """A level's name and its points, from a label that may hold either or both."""
    text = one_line(text.replace("（", "(").replace("）", ")"))
    if points := parse_points(text):
        return "", points
    if len(text) > 120 or re.match(r"[-−]\d", text):
        return text, None
    for pattern in _NAME_FIRST, _NAME_LAST, _NAME_THEN_POINTS, _NUMBERED_THEN_POINTS:
        if found := pattern.fullmatch(text):
            name = re.sub(r"^\((.*)\)$", r"\1", found["name"].strip(" -–—:=,"))
            return name, parse_points(found["points"])
    return text, None


def exact(value: float) -> str:
    """A number for a rubric file: nothing rounded away, and no needless .0."""
    return f"{value:.9f}".rstrip("0").rstrip(".")


def ramp(value: float, low: float, high: float) -> float:
    """0 up to `low`, 1 from `high`, and a straight line between."""
    return min(1.0, max(0.0, (value - low) / (high - low)))


def sigmoid(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))
