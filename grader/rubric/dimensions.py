"""A rubric's dimensions: their ids, weights and marking schemes."""

import re
import unicodedata
from dataclasses import dataclass, replace
from typing import TypeVar, get_args

from yaml import MappingNode, Node, ScalarNode

from grader.domain.rubric import Dimension, JudgeFrom, KeyPoint, Kind, Level
from grader.rubric.fields import (
    Fields,
    NodeReader,
    closest,
    has_key,
    is_blank,
    items,
    line_of,
    written,
)
from grader.rubric.levels import read_levels
from grader.rubric.schema import KEY_POINT_KEYS, Keys
from grader.text.display import clipped, number
from grader.text.numbers import exact

Choice = TypeVar("Choice", bound=str)
MAX_DIMENSIONS = 100
MAX_ID_LENGTH = 40
RESERVED_IDS = frozenset({"id", "score"})  # the columns that a sheet of marks starts with
# A verdict's reader would take these for one of its markers, or for a list's numbering.
_MISREAD_IN_VERDICT = re.compile(
    r"\b(evaluation|summary|dimensions|score)[-_](start|end)\b|^\d+\. ", re.I
)

NEARLY = 10  # weights that miss 100 by no more than this were meant to be percentages


@dataclass(frozen=True)
class Definition:
    """A dimension, a criterion or an exam's part, as it stands in the file."""

    place: Node
    fields: Fields


def entries(
    reader: NodeReader, node: Node | None, keys: Keys, what: str, short_for: str
) -> list[Definition]:
    """From a list, or from names as keys: "Thesis: 40" gives its value to `short_for`."""
    found = []
    for item in items(node):
        if isinstance(item, ScalarNode):
            found.append(Definition(item, {"name": item}))
        elif isinstance(item, MappingNode) and _is_keyed_by_name(item, keys):
            for name, body in reader.pairs(item):
                nested = isinstance(body, MappingNode)
                fields = reader.fields(body, keys, what) if nested else {short_for: body}
                found.append(
                    Definition(name, {"id" if "name" in fields else "name": name} | fields)
                )
        elif fields := reader.fields(item, keys, what):
            found.append(Definition(item, fields))
    return found


def read_dimensions(
    reader: NodeReader, found: list[Definition], shared_levels: tuple[Level, ...]
) -> tuple[Dimension, ...]:
    if len(found) > MAX_DIMENSIONS:
        message = f"With over {MAX_DIMENSIONS} dimensions, this is too large for a rubric."
        reader.stop(found[MAX_DIMENSIONS].place, message, "Join some of them.")
    weights = _weights(reader, found)
    names = [name_of(reader, entry, "dimension", "Thesis") for entry in found]
    ids = _ids(reader, found, names)
    return tuple(
        _dimension(reader, entry.fields, Dimension(id_, name, weight, levels=shared_levels))
        for entry, id_, name, weight in zip(found, ids, names, weights, strict=True)
    )


def _dimension(reader: NodeReader, fields: Fields, named: Dimension) -> Dimension:
    fix = "Use content for what is said, or leave it out to have it chosen."
    kind: Kind | None = _choice(reader, fields, "kind", get_args(Kind), fix)
    fix = "Use essay for grammar, style or structure."
    way: JudgeFrom | None = _choice(reader, fields, "judge_from", get_args(JudgeFrom), fix)
    if way == "teacher" and kind not in (None, "teacher"):
        message = f'"judge_from: teacher" leaves this to you, and "kind: {kind}" to the machine.'
        reader.error(fields["kind"], message, "Remove one of them.")
    points = _key_points(reader, fields.get("key_points"))
    dimension = replace(
        named,
        description=" ".join(reader.texts(fields.get("description"))),
        judge_from=way or "answers",
        levels=read_levels(reader, fields.get("levels")) or named.levels,
        kind=kind,
        key_points=points,
        needs=_needs(reader, fields.get("needs"), points),
        model_answer=" ".join(reader.texts(fields.get("model_answer"))),
    )
    if dimension.points and dimension.judge_from != "answers":
        message = "A marking scheme is judged from the answers to its own questions."
        reader.error(fields["judge_from"], message, 'Remove "judge_from" from this dimension.')
    if dimension.points and kind not in (None, "content"):
        reader.error(fields["kind"], "A marking scheme is read as content.", 'Remove "kind".')
    return replace(dimension, judge_from="teacher") if kind == "teacher" else dimension


def id_from(name: str) -> str:
    """Use of Evidence becomes use_of_evidence, in any alphabet."""
    kept = "".join(each if _is_word_character(each) else " " for each in name.lower())
    made = "_".join(kept.split())[:MAX_ID_LENGTH].strip("_") or "dimension"
    return f"{made}_points" if made in RESERVED_IDS or _MISREAD_IN_VERDICT.search(made) else made


def _is_word_character(character: str) -> bool:
    return unicodedata.category(character)[0] in "LMN"


def _is_keyed_by_name(node: MappingNode, keys: Keys) -> bool:
    return not has_key(node, keys) and not any(
        written(key) == "<<" or closest(written(key), ("name", "weight"), cutoff=0.75)
        for key, value in node.value
        if not isinstance(value, MappingNode) or written(key) == "<<"
    )


def name_of(reader: NodeReader, entry: Definition, what: str, example: str) -> str:
    name = reader.text(entry.fields.get("name")) or written(entry.fields.get("id"))
    if not name:
        reader.error(
            entry.place, f"This {what} has no name.", f'Add a line like "name: {example}".'
        )
    return name


def _ids(reader: NodeReader, found: list[Definition], names: list[str]) -> list[str]:
    ids = []
    taken: dict[str, Node] = {}
    named: dict[str, Node] = {}
    for entry, name in zip(found, names, strict=True):
        given = written(entry.fields.get("id"))
        id_ = given or id_from(name)
        place = entry.fields["id"] if given else entry.fields.get("name", entry.place)
        if given or not is_blank(entry.fields.get("id")):
            _check_id(reader, entry.fields["id"])
        if name and (first := taken.setdefault(id_.casefold(), place)) is not place:
            message = f'Duplicate id: "{id_}" is already used on line {line_of(first) + 1}.'
            reader.error(place, message, "Give each dimension its own id; case does not count.")
        elif name and id_ in ids:
            reader.error(place, f'Duplicate id: "{id_}" is used twice.', "Remove the repeat.")
        elif name and (first := named.setdefault(name.casefold(), place)) is not place:
            message = f'The dimension on line {line_of(first) + 1} is also called "{name}".'
            reader.warn(place, message, "Rename one, so that students can tell them apart.")
        ids.append(id_)
    return ids


def _check_id(reader: NodeReader, node: Node) -> None:
    id_ = written(node)
    fix = f"Use letters, digits and _, such as {id_from(id_)}."
    if id_.casefold() in RESERVED_IDS:
        reader.error(node, f'The id "{id_}" is already a column in sheets of scores.', fix)
    elif len(id_) > MAX_ID_LENGTH:
        reader.error(node, f"An id can have at most {MAX_ID_LENGTH} characters.", fix)
    elif not _is_usable_id(id_):
        message = f'The id "{clipped(id_)}" cannot head a column or start a line of a verdict.'
        reader.error(node, message, fix)


def _is_usable_id(id_: str) -> bool:
    marks = "".join(each for each in id_ if not _is_word_character(each))
    tidy_ends = bool(id_) and _is_word_character(id_[0]) and _is_word_character(id_[-1])
    plain = bool(re.fullmatch(r"[ _.:/&-]*", marks)) and "  " not in id_
    return tidy_ends and plain and not _MISREAD_IN_VERDICT.search(id_)


def _choice(
    reader: NodeReader, fields: Fields, key: str, choices: tuple[Choice, ...], fix: str
) -> Choice | None:
    word = written(fields.get(key)).casefold()
    if not is_blank(fields.get(key)) and word not in choices:
        guess = closest(word, choices)
        message = f'"{key}" must be {", ".join(choices[:-1])} or {choices[-1]}.'
        reader.error(fields[key], message, f'Did you mean "{guess}"?' if guess else fix)
        word = guess or word
    return next((each for each in choices if each == word), None)


def _weights(reader: NodeReader, found: list[Definition]) -> list[float]:
    given = [entry.fields["weight"] for entry in found if "weight" in entry.fields]
    if not given and len(found) > 1:
        message = "No dimension has a weight, so they all count equally."
        reader.warn(found[0].place, message, 'To choose, give each a line such as "weight: 25".')
    for place in (entry.place for entry in found if given and "weight" not in entry.fields):
        reader.error(place, "This dimension has no weight.", 'Add a line such as "weight: 25".')
    values = [reader.number(node, "A weight", "25, 25% or 0.25") for node in given]
    weights = [value for value in values if value is not None]
    if not found or len(weights) < len(found):
        return [1.0] * len(found)
    weights = _on_one_scale(reader, given, weights)
    _check_sum(reader, given, weights)
    return weights


def _on_one_scale(reader: NodeReader, nodes: list[Node], weights: list[float]) -> list[float]:
    """0.25 beside 75% is 25%, but 0.5 beside 2 is a quarter as much."""
    fractions = [
        node
        for node, weight in zip(nodes, weights, strict=True)
        if 0 < weight < 1 and "%" not in written(node)
    ]
    if not fractions or _is_hundred(sum(weights)):
        return weights
    percentages = [
        round(weight * 100, 7) if node in fractions else weight
        for node, weight in zip(nodes, weights, strict=True)
    ]
    beside_percentages = max(weights) >= 10 or any("%" in written(node) for node in nodes)
    if _is_hundred(sum(percentages), NEARLY if beside_percentages or max(weights) < 1 else 0):
        return percentages
    if beside_percentages:
        message = f"It is not clear whether {written(fractions[0])} is a fraction of the total."
        reader.error(fractions[0], message, "Write all the weights the same way, such as 25%.")
    return weights


def _check_sum(reader: NodeReader, nodes: list[Node], weights: list[float]) -> None:
    total = sum(weights)
    if total == 0:
        reader.error(nodes[0], "Every weight is 0.", "Give at least one dimension more than 0.")
        return
    for node, weight in zip(nodes, weights, strict=True):
        if weight == 0:
            message = "With a weight of 0, this dimension is scored but does not count."
            reader.warn(node, message, "Raise it if it should.")
    in_percent = any("%" in written(node) for node in nodes)
    if not _is_hundred(total) and (in_percent or _is_hundred(total, NEARLY)):
        message = (
            f"The weights add up to {exact(round(total, 4))}, not 100, "
            f"so this one counts for {number(100 * weights[0] / total)}%."
        )
        reader.warn(nodes[0], message, "Correct one of them if that is a slip.")


def _is_hundred(total: float, within: float = 0) -> bool:
    return abs(total - 100) <= within + 1e-4


def _key_points(reader: NodeReader, node: Node | None) -> tuple[KeyPoint, ...]:
    points: dict[str, KeyPoint] = {}
    for item in items(node):
        has_keys = has_key(item, KEY_POINT_KEYS)
        fields = reader.fields(item, KEY_POINT_KEYS, "a key point") if has_keys else {"text": item}
        marks = reader.above_zero(fields, "marks", "1") or 1.0
        point = KeyPoint(reader.text(fields.get("text")), marks)
        if not point.text:
            reader.error(item, "This key point has no text.", 'Start it with "- text: ".')
        elif points.setdefault(point.text.casefold(), point) is not point:
            fix = 'List it once; "marks: 2" makes a point count twice.'
            reader.error(item, "This key point is listed twice.", fix)
    return tuple(points.values())


def _needs(reader: NodeReader, node: Node | None, points: tuple[KeyPoint, ...]) -> float | None:
    if node is None or is_blank(node):
        return None
    needs, marks = reader.number(node, '"needs"', "3"), sum(each.marks for each in points)
    if not points:
        reader.error(node, '"needs" counts key points, and there are none.', 'Add "key_points:".')
    elif needs is not None and not 0 < needs <= marks:
        message = f'"needs" must be more than 0, and at most the key points\' {exact(marks)} marks.'
        reader.error(node, message, "Write how many marks earn the top score.")
    return needs
