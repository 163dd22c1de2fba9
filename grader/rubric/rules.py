"""A rubric's rules for the whole grade: its scale, rounding, bands, length and late penalty."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Any

from yaml import MappingNode, Node, SequenceNode

from grader.domain.rubric import Band, GradeLevel, Rubric, Scale, WordRange
from grader.rubric.fields import Fields, NodeReader, is_blank, items, written
from grader.text.display import clipped, one_line
from grader.text.numbers import NUMBER, UNIT, exact, parse_number, parse_points

_SCALE = "Write, say, scale: {0%: 50, 50%: 75, 100%: 100}."

_COUNT = r"(\d{1,7})"
_THOUSANDS = re.compile(r"(?<=\d)[,. ](?=\d{3}\b)")
_BETWEEN = re.compile(rf"(?:between )?{_COUNT} ?(?:[-–—]|to|and) ?{_COUNT}")
_AT_MOST = re.compile(rf"(?:at most|up to|no more than|max(?:imum)?\.?) {_COUNT}|{_COUNT} max")
_AT_LEAST = re.compile(rf"(?:at least|min(?:imum)?\.?) {_COUNT}|{_COUNT} ?(?:\+|or more|min)")
_PER_DAY = re.compile(
    rf"({NUMBER} ?(?:{UNIT}|％)?) ?(?:(?:per|a|(?:for )?each|every|/) ?day(?: late)?|daily)", re.I
)

_GRADE = re.compile(r"(?:grade )?(\d{1,2})(?:st|nd|rd|th)?(?: grade)?")


def with_rules(reader: NodeReader, fields: Fields, rubric: Rubric) -> Rubric:
    readers: dict[str, Callable[[Node], Any]] = {
        "round_to": lambda node: _round_to(reader, node, rubric.out_of),
        "scale": lambda node: _scale(reader, node, rubric.out_of),
        "bands": lambda node: _bands(reader, node, rubric.out_of),
        "words": lambda node: _words(reader, node),
        "late_penalty": lambda node: _late_penalty(reader, node, rubric.out_of),
        "grade_level": lambda node: _grade_level(reader, node),
        "whole_levels": lambda node: _whole_levels(reader, node),
    }
    rules = {
        key: read(fields[key]) for key, read in readers.items() if not is_blank(fields.get(key))
    }
    per_day = bool(_PER_DAY.fullmatch(written(fields.get("late_penalty"))))
    return replace(rubric, late_per_day=per_day, **rules)


def _round_to(reader: NodeReader, node: Node, out_of: float) -> float | None:
    step = reader.above_zero({"round_to": node}, "round_to", "1 or 0.5")
    if step and step > out_of:
        message = f'"round_to" is more than the whole mark of {exact(out_of)}.'
        reader.error(node, message, "Write the step between marks, such as 1 or 0.5.")
    return step


def _scale(reader: NodeReader, node: Node, out_of: float) -> Scale:
    points: dict[float, tuple[float, Node]] = {}
    message = "A scale pairs shares of the rubric's points with grades."
    for key, value in _pairs(reader, node, message, _SCALE):
        percent = parse_number(written(key))
        if percent is None or not 0 <= percent <= 100 or (percent and not _is_percentage(key)):
            message = f'"{clipped(written(key))}" is not a share of the points, from 0% to 100%.'
            reader.error(key, message, f'{_SCALE} What earns each score goes under "levels".')
        elif percent / 100 in points:
            reader.error(key, f"The scale has {written(key)} twice.", "Keep one of them.")
        elif (grade := reader.number(value, "A grade on the scale", "75 or 75%")) is not None:
            earned = grade / (100 if _is_percentage(value) else out_of)
            points[percent / 100] = earned, key
            if earned > 1:
                message = f"This grade is more than the whole mark of {exact(out_of)}."
                reader.error(value, message, _lower_it(grade))
    rising = sorted(points)
    for below, above in pairwise(points[share] for share in rising):
        if above[0] < below[0]:
            message = f"{written(above[1])} earns a lower grade than {written(below[1])}."
            reader.error(above[1], message, "More points may never earn less.")
    return tuple((share, points[share][0]) for share in rising)


def _bands(reader: NodeReader, node: Node, out_of: float) -> tuple[Band, ...]:
    bands: dict[float, Band] = {}
    places: dict[float, Node] = {}
    errors = reader.errors()
    message = "A band needs a name and its lowest mark."
    for name, start in _pairs(reader, node, message, 'Write, say, "A: 90".'):
        minimum = _band_start(reader, start, out_of)
        if minimum in bands or written(name) in [band.name for band in bands.values()]:
            reader.error(name, "Duplicate band.", "Give each its own name and lowest mark.")
        elif minimum is not None:
            bands[minimum], places[minimum] = Band(reader.text(name), minimum), name
    if bands and reader.errors() == errors:
        _check_starts(reader, places, out_of)
    return tuple(bands[minimum] for minimum in sorted(bands, reverse=True))


def _check_starts(reader: NodeReader, places: dict[float, Node], out_of: float) -> None:
    starts = list(places)
    lowest, highest = min(starts), max(starts)
    if lowest > 0:
        message = f"A mark below {exact(lowest)} will have no band."
        reader.warn(places[lowest], message, 'Add one that starts at 0, such as "F: 0".')
    # A pass mark may well be under half, but not the best of several letters.
    if 0 < highest < out_of / (2 if len(starts) > 2 else 10):
        message = f"Every mark from {exact(highest)} out of {exact(out_of)} gets this top band."
        reader.warn(places[highest], message, "For a share of the total, write, say, 90%.")
    if starts not in (sorted(starts), sorted(starts, reverse=True)):
        order = ", ".join(written(places[start]) for start in sorted(starts, reverse=True))
        message = f"By their marks, the bands run {order}, which is not the order here."
        reader.warn(places[highest], message, "Check each band's lowest mark.")


def _pairs(reader: NodeReader, node: Node, message: str, fix: str) -> Iterator[tuple[Node, Node]]:
    for item in items(node):
        if isinstance(item, MappingNode):
            yield from reader.pairs(item)
        else:
            reader.error(item, message, fix)


def _is_percentage(node: Node) -> bool:
    return bool(re.search("[%％]", written(node)))


def _lower_it(value: float) -> str:
    return f"Lower it, or write {exact(value)}% for a percentage." if value <= 100 else "Lower it."


def _band_start(reader: NodeReader, node: Node, out_of: float) -> float | None:
    points = parse_points(written(node).removesuffix("+"))
    if points and (points.low is not None or written(node).endswith("+")):
        start: float | None = points.score if points.low is None else points.low
    else:
        start = reader.number(node, "A band's lowest mark", "90 or 90%")
    if start is not None and _is_percentage(node):
        start = round(start * out_of / 100, 9)
    if start is not None and start > out_of:
        message = f"No essay can reach this band: marks are out of {exact(out_of)}."
        reader.error(node, message, _lower_it(start))
        return None
    return start


def _words(reader: NodeReader, node: Node) -> WordRange | None:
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


def _late_penalty(reader: NodeReader, node: Node, out_of: float) -> float:
    """In points, for one day if it is taken for each."""
    daily = _PER_DAY.fullmatch(written(node))
    amount = daily and parse_number(daily[1])
    if amount is None:
        amount = reader.number(node, '"late_penalty"', "10%, 2 or 10% per day")
    if not amount:
        return 0.0
    is_share = _is_percentage(node)
    points = round(out_of * amount / 100, 2) if is_share else amount
    if points > out_of:
        message = f'"late_penalty" is more than the whole mark of {exact(out_of)}.'
        reader.error(node, message, "For a share of the total, write, say, 10%.")
    elif not is_share and amount < 1 and amount < out_of / 40:
        message = f'"late_penalty" is read as {exact(amount)} of a point.'
        reader.warn(node, message, f"For a share of the total, write {exact(100 * amount)}%.")
    return points


def _grade_level(reader: NodeReader, node: Node) -> GradeLevel:
    said = written(node).lower()
    if said in ("university", "college"):
        return "university"
    if (found := _GRADE.fullmatch(said)) and 1 <= int(found[1]) <= 12:
        return int(found[1])
    reader.error(node, '"grade_level" is not a school grade.', "Write 1 to 12, or university.")
    return None


def _whole_levels(reader: NodeReader, node: Node) -> bool:
    said = written(node).lower()
    if said not in ("true", "yes", "on", "false", "no", "off"):
        reader.error(node, '"whole_levels" is neither true nor false.', "Write true or false.")
    return said in ("true", "yes", "on")
