"""A dimension's levels, with their points or ranges; and how good one is by its name alone."""

import re
from itertools import pairwise

from yaml import MappingNode, Node, SequenceNode

from grader.domain.rubric import Level
from grader.rubric.fields import NodeReader, has_key, items, line_of, written
from grader.rubric.schema import LEVEL_KEYS, POINTS_KEYS
from grader.text.display import clipped
from grader.text.numbers import Points, exact, parse_points, split_label

# From worst to best. The first rank that matches wins, so "below standard" is not "standard".
_RANKS = (
    r"missing|absent|none|zero|nil|no (evidence|marks?|points?|credit|attempt)"
    r"|not (submitted|attempted|addressed)"
    r"|(far|well) below|fail\w*|unacceptable|unattempted|not applicable|did not (do|submit)",
    r"poor|weak|begin\w+|novice|inadequate|insufficient|unsatisfactory|minimal|limited|below|low"
    r"|not yet|not met|does(?: not|n.t)|needs|emerging|incomplete|ineffective|lacking|must fix"
    r"|deficient|undeveloped|rudimentary",
    r"developing|approach\w+|partial\w*|basic|fair|apprentice|working|progressing|nearly|marginal"
    r"|half (marks|credit)",
    r"satisfactory|adequate|acceptable|average|pass|medium|competent|sufficient|moderate"
    r"|ok|okay",
    r"good|proficient|meet\w*|met|secure|merit|expected|effective|achieved|skilled|solid|expanding",
    r"strong|accomplished|above|high|great",
    r"excellent|exemplary|advanced|outstanding|exceed\w*|distinguished|distinction|master\w*"
    r"|exceptional|exemplifying|superior|expert|superb|stellar|awesome|wow|perfect"
    r"|extending|sophisticated|full (marks|credit)|greater depth",
)
# These are common in descriptors too, so they rank only when they stand alone.
_HOW_OFTEN = {
    "never": 0,
    "rarely": 1,
    "seldom": 1,
    "sometimes": 2,
    "often": 4,
    "usually": 4,
    "always": 6,
}
_LETTER = re.compile(r"(?:grade )?([a-f])([+−-]?)(?: ?(?:/|to|or|–) ?[a-f][+−-]?| range)?")
_BESIDE_A_RANK = (
    r"expectations?|standards?|improvement|work|meet|very|highly|somewhat|mostly|not|the|to|or|and"
    r"|level|grade|credit|marks|paper|essay|response|proficiency|performance|range|yet|revision"
    r"|score|some|development|significant|major|[a-f]|\d+"
)


def read_levels(reader: NodeReader, node: Node | None) -> tuple[Level, ...]:
    errors = reader.errors()
    found = [
        (level, place)
        for label, body in _entries(reader, node)
        if (place := label or body) and (level := _level(reader, label, body, place))
    ]
    found.sort(key=lambda each: -each[0].score)
    for (upper, upper_place), (lower, place) in pairwise(found):
        # 80-90 and 90-100 only touch, which is how many rubrics are written.
        if lower.score == upper.score or (upper.low is not None and lower.score > upper.low):
            message = f"These points overlap those on line {line_of(upper_place) + 1}."
            reader.error(place, message, "Give each level its own points.")
    if found and found[0][0].score == 0 and reader.errors() == errors:
        reader.error(found[0][1], "The top level is worth 0.", "Add a level for full marks.")
    if found and _is_upside_down(found[0][0], found[-1][0]):
        best, worst = (level.name or level.descriptor for level, _ in (found[-1], found[0]))
        message = f'"{worst}" earns more points than "{best}".'
        reader.warn(found[0][1], message, "Give the best level the most points.")
    return tuple(level for level, _ in found)


def _is_upside_down(top: Level, bottom: Level) -> bool:
    """Some scales call the best 1. A longer descriptor says nothing: "Minimal errors" is good."""
    high, low = (
        rank_of(level.name or ("" if " " in level.descriptor else level.descriptor))
        for level in (top, bottom)
    )
    return high is not None and low is not None and high < low


def points_of(level: Level) -> str:
    return exact(level.score) if level.low is None else f"{exact(level.low)}-{exact(level.score)}"


def _entries(reader: NodeReader, node: Node | None) -> list[tuple[Node | None, Node | None]]:
    """Each level's label (what stands before the colon) and body."""
    if isinstance(node, MappingNode):
        return list(reader.pairs(node))
    entries: list[tuple[Node | None, Node | None]] = []
    for entry in items(node):
        if not isinstance(node, SequenceNode):
            fix = 'Write one level a line under it, such as "4: Fully argued."'
            reader.error(entry, '"levels" should list the levels.', fix)
        elif has_key(entry, LEVEL_KEYS):
            entries.append((None, entry))
        elif isinstance(entry, MappingNode):
            entries.extend(reader.pairs(entry))
        else:
            entries.append((entry, None))
    return entries


def _level(reader: NodeReader, label: Node | None, body: Node | None, place: Node) -> Level | None:
    name, points = split_label(written(label))
    if isinstance(body, MappingNode) and (
        body.flow_style or body.value[1:] or has_key(body, LEVEL_KEYS)
    ):
        fields = reader.fields(body, LEVEL_KEYS, "a level")
        name = reader.text(fields.get("name")) or name
        descriptors = (reader.text(fields.get(key)) for key in ("description", "descriptor"))
        descriptor = " ".join(filter(None, descriptors))
        if stated := [fields[key] for key in POINTS_KEYS if key in fields]:
            name = name if points is None or "name" in fields else written(label)
            if not (points := _stated_points(reader, stated)):
                return None
    elif name and (in_body := parse_points(written(body))):
        # In "Band 2: 5-8" the 2 is part of the name.
        name, points, descriptor = written(label), in_body, ""
    else:
        descriptor = " ".join(reader.texts(body))
    if points is None:
        example = clipped(name, 30) if name[:1].isalpha() else "Good"
        fix = f'Give it points of 0 or more, as in "{example} (3): ..."'
        reader.error(place, f'The level "{clipped(name)}" has no usable points.', fix)
        return None
    return Level(points.score, descriptor, name, points.low)


def _stated_points(reader: NodeReader, stated: list[Node]) -> Points | None:
    node = stated[0]
    if len(stated) > 1:
        reader.error(stated[1], "This level's points are given twice.", "Keep one of them.")
    points = parse_points("-".join(map(written, items(node))))
    if points is None:
        fix = "Write a number such as 4, or a range such as 9-10."
        reader.error(node, "A level's points must be a finite number, 0 or more.", fix)
    return points


def is_rank(name: str) -> bool:
    """It is nothing but a level's name."""
    return rank_of(name) is not None and not _has_other_words(name)


def _has_other_words(name: str) -> bool:
    others = re.sub(rf"\b({'|'.join(_RANKS)}|{_BESIDE_A_RANK})\b", "", name.lower())
    return any(map(str.isalpha, others)) and name.lower() not in _HOW_OFTEN


def rank_of(name: str) -> float | None:
    name = re.sub(r"(?<=\w) *\(.*\)$", "", name.lower())
    if name in _HOW_OFTEN:
        return _HOW_OFTEN[name]
    if letter := _LETTER.fullmatch(name):
        return "fedcba".index(letter[1]) + {"+": 0.3, "-": -0.3, "−": -0.3, "": 0}[letter[2]]
    if len(name.split()) > 4 and _has_other_words(name):
        return None
    if below := re.fullmatch(r"below (emerging|beginning|basic)", name):
        return (rank_of(below[1]) or 1) - 0.5
    if re.search(r"\b(very (good|solid)|above average|highly \w+)\b", name):
        return 5
    ranks = (place for place, words in enumerate(_RANKS) if re.search(rf"\b({words})\b", name))
    return next(ranks, None)
