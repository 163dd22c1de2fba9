"""From a rubric's points to what a student is given: its scale, and the letters beside a grade."""

from itertools import pairwise

from yaml import MappingNode, Node

from grader.domain.rubric import Band, Rubric, Scale
from grader.rubric.fields import Reader, items, written
from grader.text.display import clipped, number
from grader.text.numbers import exact, parse_number, parse_points

_SCALE = "Write, say, scale: {0%: 50, 50%: 75, 100%: 100}."


def read_scale(reader: Reader, node: Node | None, out_of: float) -> Scale:
    points: dict[float, tuple[float, Node]] = {}
    for item in items(node):
        if not isinstance(item, MappingNode):
            reader.error(item, "A scale pairs shares of the rubric's points with grades.", _SCALE)
            continue
        for key, value in reader.pairs(item):
            share = _scale_share(reader, key)
            grade = None if share is None else _scale_grade(reader, value, out_of)
            if share in points:
                reader.error(key, f"The scale has {written(key)} twice.", "Keep one of them.")
            elif share is not None and grade is not None:
                points[share] = grade, key
    rising = sorted(points)
    for below, above in pairwise(points[share] for share in rising):
        if above[0] < below[0]:
            message = f"{written(above[1])} earns a lower grade than {written(below[1])}."
            reader.error(above[1], message, "More points may never earn less.")
    return tuple((share, points[share][0]) for share in rising)


def scale_in_words(rubric: Rubric) -> str:
    points = (
        f"{number(100 * share)}% earns {number(rubric.out_of * earned)}"
        for share, earned in rubric.scale
    )
    return ", ".join(points) or "none"


def _scale_share(reader: Reader, node: Node) -> float | None:
    share = parse_number(written(node))
    if share is None or not 0 <= share <= 100 or (share and not _is_percentage(node)):
        message = f'"{clipped(written(node))}" is not a share of the points, from 0% to 100%.'
        reader.error(node, message, f'{_SCALE} What earns each score goes under "levels".')
        return None
    return share / 100


def _scale_grade(reader: Reader, node: Node, out_of: float) -> float | None:
    """As a share of full marks."""
    grade = reader.number(node, "A grade on the scale", "75 or 75%")
    if grade is None:
        return None
    share = grade / (100 if _is_percentage(node) else out_of)
    if share > 1:
        fix = (
            f"Lower it, or write {exact(grade)}% for a percentage." if grade <= 100 else "Lower it."
        )
        reader.error(node, f"This grade is more than the whole mark of {exact(out_of)}.", fix)
    return share


def _is_percentage(node: Node) -> bool:
    return written(node).endswith(("%", "％"))


def read_bands(reader: Reader, node: Node | None, out_of: float) -> tuple[Band, ...]:
    bands: dict[float, Band] = {}
    places: dict[float, Node] = {}
    errors = reader.problems.errors()
    for name, start in _band_pairs(reader, node):
        minimum = _band_start(reader, start, out_of)
        if minimum in bands or written(name) in [band.name for band in bands.values()]:
            reader.error(name, "Duplicate band.", "Give each its own name and lowest mark.")
        elif minimum is not None:
            bands[minimum], places[minimum] = Band(reader.text(name), minimum), name
    if bands and reader.problems.errors() == errors:
        _check_starts(reader, places, out_of)
    return tuple(bands[minimum] for minimum in sorted(bands, reverse=True))


def _check_starts(reader: Reader, places: dict[float, Node], out_of: float) -> None:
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


def _band_pairs(reader: Reader, node: Node | None) -> list[tuple[Node, Node]]:
    pairs = []
    for item in items(node):
        if isinstance(item, MappingNode):
            pairs += reader.pairs(item)
        else:
            reader.error(item, "A band needs a name and its lowest mark.", 'Write, say, "A: 90".')
    return pairs


def _band_start(reader: Reader, node: Node, out_of: float) -> float | None:
    points = parse_points(written(node).removesuffix("+"))
    if points and (points.low is not None or written(node).endswith("+")):
        start: float | None = points.score if points.low is None else points.low
    else:
        start = reader.number(node, "A band's lowest mark", "90 or 90%")
    if start is not None and "%" in written(node):
        start = round(start * out_of / 100, 9)
    if start is not None and start > out_of:
        fix = (
            f"Lower it, or write {exact(start)}% for a percentage." if start <= 100 else "Lower it."
        )
        reader.error(node, f"No essay can reach this band: marks are out of {exact(out_of)}.", fix)
        return None
    return start
