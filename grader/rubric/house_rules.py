"""A rubric's word limit and late penalty."""

import re

from yaml import Node, SequenceNode

from grader.domain.rubric import WordRange
from grader.rubric.fields import Reader, is_blank, written
from grader.text.display import one_line
from grader.text.numbers import NUMBER, UNIT, exact, parse_number

_COUNT = r"(\d{1,7})"
_THOUSANDS = re.compile(r"(?<=\d)[,. ](?=\d{3}\b)")
_BETWEEN = re.compile(rf"(?:between )?{_COUNT} ?(?:[-–—]|to|and) ?{_COUNT}")
_AT_MOST = re.compile(rf"(?:at most|up to|no more than|max(?:imum)?\.?) {_COUNT}|{_COUNT} max")
_AT_LEAST = re.compile(rf"(?:at least|min(?:imum)?\.?) {_COUNT}|{_COUNT} ?(?:\+|or more|min)")
_PER_DAY = re.compile(
    rf"({NUMBER} ?(?:{UNIT}|％)?) ?(?:(?:per|a|(?:for )?each|every|/) ?day(?: late)?|daily)", re.I
)


def read_words(reader: Reader, node: Node | None) -> WordRange | None:
    if node is None or is_blank(node):
        return None
    is_pair = isinstance(node, SequenceNode)
    text = "-".join(map(written, node.value)) if is_pair else written(node)
    text = _THOUSANDS.sub("", one_line(re.sub(r"\bwords?\b", "", text.lower())))
    found = _word_range(text)
    if found is None or (found.most is not None and found.most < max(found.least, 1)):
        fix = 'Write, say, "400-600", "at most 600" or "at least 400".'
        reader.error(node, '"words" must be a range, with the smaller number first.', fix)
        return None
    if text.isdigit():
        reader.warn(node, f'"words" is read as {found}.', "For a range, write, say, 400-600.")
    return found


def _word_range(text: str) -> WordRange | None:
    if found := _BETWEEN.fullmatch(text):
        return WordRange(int(found[1]), int(found[2]))
    if found := _AT_LEAST.fullmatch(text):
        return WordRange(least=int(found[1] or found[2]))
    if found := _AT_MOST.fullmatch(text) or re.fullmatch(_COUNT, text):
        return WordRange(most=int(found[1] or found[2]))
    return None


def is_per_day(node: Node | None) -> bool:
    return node is not None and bool(_PER_DAY.fullmatch(written(node)))


def read_late_penalty(reader: Reader, node: Node | None, out_of: float) -> float:
    """In points, for one day if it `is_per_day`."""
    if node is None or is_blank(node):
        return 0.0
    daily = _PER_DAY.fullmatch(written(node))
    amount = daily and parse_number(daily[1])
    if amount is None:
        amount = reader.number(node, '"late_penalty"', "10%, 2 or 10% per day")
    if not amount:
        return 0.0
    is_share = bool(re.search("[%％]", written(node)))
    points = round(out_of * amount / 100, 2) if is_share else amount
    if points > out_of:
        message = f'"late_penalty" is more than the whole mark of {exact(out_of)}.'
        reader.error(node, message, "For a share of the total, write, say, 10%.")
    elif not is_share and amount < 1 and amount < out_of / 40:
        message = f'"late_penalty" is read as {exact(amount)} of a point.'
        reader.warn(node, message, f"For a share of the total, write {exact(100 * amount)}%.")
    return points
