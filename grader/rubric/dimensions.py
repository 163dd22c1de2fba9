"""The weighted dimensions, and the ids that name them in verdicts and sheets."""

import re
import unicodedata
from dataclasses import dataclass, replace
from typing import TypeVar, get_args

from yaml import MappingNode, Node, ScalarNode

from grader.domain.rubric import Dimension, JudgeFrom, Kind, Level
from grader.rubric.fields import Fields, Reader, has_key, is_blank, items, line_of, written
from grader.rubric.levels import read_levels
from grader.rubric.problems import closest
from grader.rubric.scheme import SCHEME_KEYS, with_scheme
from grader.rubric.weights import read_weights
from grader.text.display import clipped

DIMENSION_KEYS = (
    *("name", "id", "weight", "description", "kind", "judge_from", "levels"),
    *SCHEME_KEYS,
)
Choice = TypeVar("Choice", bound=str)
MAX_DIMENSIONS = 100
MAX_ID_LENGTH = 40
RESERVED_IDS = frozenset({"id", "score"})  # the columns that a sheet of marks starts with
# A verdict's reader would take these for one of its markers, or for a list's numbering.
_MISREAD_IN_VERDICT = re.compile(
    r"\b(evaluation|summary|dimensions|score)[-_](start|end)\b|^\d+\. ", re.I
)


@dataclass(frozen=True)
class Entry:
    """One dimension or criterion as it stands in the file."""

    place: Node
    fields: Fields


def entries(
    reader: Reader, node: Node | None, keys: tuple[str, ...], what: str, short_for: str
) -> list[Entry]:
    """From a list, or from names as keys: "Thesis: 40" gives its value to `short_for`."""
    found = []
    for item in items(node):
        if isinstance(item, ScalarNode):
            found.append(Entry(item, {"name": item}))
        elif isinstance(item, MappingNode) and _is_keyed_by_name(item, keys):
            for name, body in reader.pairs(item):
                nested = isinstance(body, MappingNode)
                fields = reader.fields(body, keys, what) if nested else {short_for: body}
                found.append(Entry(name, {"id" if "name" in fields else "name": name} | fields))
        elif fields := reader.fields(item, keys, what):
            found.append(Entry(item, fields))
    return found


def read_dimensions(
    reader: Reader, found: list[Entry], shared_levels: tuple[Level, ...]
) -> tuple[Dimension, ...]:
    if len(found) > MAX_DIMENSIONS:
        message = f"With over {MAX_DIMENSIONS} dimensions, this is too large for a rubric."
        reader.error(found[MAX_DIMENSIONS].place, message, "Join some of them.")
        raise reader.problems.failure()
    places = [entry.place for entry in found]
    weights = read_weights(reader, [entry.fields.get("weight") for entry in found], places)
    names = [_name(reader, entry) for entry in found]
    ids = _ids(reader, found, names)
    return tuple(
        _dimension(reader, entry.fields, Dimension(id_, name, weight, levels=shared_levels))
        for entry, id_, name, weight in zip(found, ids, names, weights, strict=True)
    )


def _dimension(reader: Reader, fields: Fields, named: Dimension) -> Dimension:
    fix = "Use content for what is said, or leave it out to have it chosen."
    kind: Kind | None = _choice(reader, fields, "kind", get_args(Kind), fix)
    fix = "Use essay for grammar, style or structure."
    way: JudgeFrom | None = _choice(reader, fields, "judge_from", get_args(JudgeFrom), fix)
    if way == "teacher" and kind not in (None, "teacher"):
        message = f'"judge_from: teacher" leaves this to you, and "kind: {kind}" to the machine.'
        reader.error(fields["kind"], message, "Remove one of them.")
    dimension = replace(
        named,
        description=" ".join(reader.texts(fields.get("description"))),
        judge_from=way or "answers",
        levels=read_levels(reader, fields.get("levels")) or named.levels,
        kind=kind,
    )
    dimension = with_scheme(reader, fields, dimension)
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


def _is_keyed_by_name(node: MappingNode, keys: tuple[str, ...]) -> bool:
    return not has_key(node, keys) and not any(
        written(key) == "<<" or closest(written(key), ("name", "weight"), cutoff=0.75)
        for key, value in node.value
        if not isinstance(value, MappingNode) or written(key) == "<<"
    )


def _name(reader: Reader, entry: Entry) -> str:
    name = reader.text(entry.fields.get("name")) or written(entry.fields.get("id"))
    if not name:
        reader.error(entry.place, "This dimension has no name.", 'Add a line like "name: Thesis".')
    return name


def _ids(reader: Reader, found: list[Entry], names: list[str]) -> list[str]:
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


def _check_id(reader: Reader, node: Node) -> None:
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
    reader: Reader, fields: Fields, key: str, choices: tuple[Choice, ...], fix: str
) -> Choice | None:
    word = written(fields.get(key)).casefold()
    if not is_blank(fields.get(key)) and word not in choices:
        guess = closest(word, choices)
        message = f'"{key}" must be {", ".join(choices[:-1])} or {choices[-1]}.'
        reader.error(fields[key], message, f'Did you mean "{guess}"?' if guess else fix)
        word = guess or word
    return next((each for each in choices if each == word), None)
