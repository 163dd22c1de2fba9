"""What one line of a rubric says: a criterion and its weight, a level, a total, or only words."""

import re
from dataclasses import dataclass, replace

from grader.files.outline import Paragraph
from grader.rubric_import.drafts import BULLET, Weight
from grader.rubric_import.labels import (
    RANGE,
    UNIT,
    is_aside,
    is_level,
    names_level,
    read_level,
    split_name,
    split_points,
    split_weight,
)
from grader.rubric_import.totals import states_total
from grader.text.numbers import NUMBER, Points, parse_points

PLAIN = 30  # the style of a paragraph that is no heading and no list item
_MOST_POINTS = 500  # a larger number is a year or a count of words

_NUMBERED = re.compile(
    r"(\d{1,2})(?:\.|\)\.?)\s+(?=\D)|\d{1,2}(?:\.\d{1,2})+\.\s+|(?:[A-Za-z]|[IVX]+)(?:\.|\)\.?)\s+"
    r"|[A-Z][+-]?:\s+(?=.*\d ?(?:point|pt|mark))"
)
_LABEL_END = re.compile(r"\s*[:=→]\s*|\s+[-–—]+\s+|\s*—\s*|(?<=[)\]])\.?\s+|\.\s+|\s*$")
_LETTER_GRADE = re.compile(
    r"(?i:an?|the)? ?[\"“']?([A-F][+-]?)[\"”']?[- ](?i:range|level|papers?|essays?|work|grades?)\b"
    r"|(?i:an? )?[\"“]([A-F][+-]?)[\"”]$"
)
_SCORED_PAPER = re.compile(
    rf"(?:An? (?=\d)|(?=\S+[- ]point ))({RANGE})(?:[- ]point)? (?i:paper|essay|response|answer)\b"
)
_BLANK = r"[\s_.…]*"
_STATED = rf"(?P<points>{RANGE})\s*(?P<unit>%|{UNIT})"
_POINTS_FIRST = [
    re.compile(pattern, re.I)
    for pattern in (
        rf"[(\[]?{_BLANK}/\s*(?P<points>{NUMBER})\s*(?P<unit>{UNIT})?[)\]]?[\s:–—-]+",
        rf"[(\[]\s*(?:up to )?(?P<points>{RANGE})\s*(?P<unit>%|{UNIT})?\s*[)\]][\s:–—-]*",
        rf"(?:(?:_+|yes_*|no_*)\s*)?(?:up to )?{_STATED}(?:\s*[:=–—-]+\s*|\s+(?:for )?|$)"
        r"(?!of |per |each|will |off )",
        rf"(?P<points>{RANGE})(?P<unit>)(?:\s*[:=]\s*|\s+[–—-]\s+|\s+(?=(?-i:[A-Z][a-z ])))(?=\D)",
    )
]
_POINTS_LAST = [
    re.compile(pattern, re.I)
    for pattern in (
        rf"[(\[]\s*(?:worth |up to |max\w*\.?:? )?{_STATED}(?! each| per)[^()\[\]]{{0,30}}[)\]]",
        rf"(?:[:.,–—-]|\.{{2,}}|(?:\b(?:is|are) )?\bworth)\s*{_STATED}\s*(?:$|[.:–—(-])",
        rf"\s*[_.…]*(?<!\d)/\s*(?P<points>{NUMBER})\s*(?P<unit>{UNIT})?\W*$",
        r"[(\[](?P<points>[01] ?[-–] ?\d+)(?P<unit>)[)\]](?!\.)",  # a sentence's are things counted
    )
]
_HAS_UNIT = re.compile(rf"(?i)[%×]|(?<!\d)/ ?\d|{UNIT}|\bx ?\d|\dx|out of|weight|max|\([01] ?[-–]")
_BARE_NUMBER_LAST = re.compile(
    rf"(?:[:=]|(?<!\d)\s[–—-]|\.{{3,}})\s*(?P<points>{NUMBER})(?P<unit>)\s*(?:\(.*\))?$"
)


@dataclass(frozen=True)
class Line:
    text: str
    style: int  # headings, then PLAIN, then list items by their depth
    name: str = ""  # with its description, if it were a criterion
    description: str = ""
    weight: Weight | None = None
    form: str = ""  # how a level would be written in it: "label", "first", "last" or "number"
    label: str = ""  # with its points and descriptor, if it were a level
    points: Points | None = None
    descriptor: str = ""
    has_unit: bool = True  # "Thesis - 20" may be a weight, and "Unit - 3" is none

    @property
    def is_heading(self) -> bool:
        return self.style < PLAIN


def read_line(paragraph: Paragraph) -> Line:
    bullet = re.match(rf"({BULLET}|o\s+(?=[A-Z]))(\[[ xX]\] *)?", paragraph.text)
    text = paragraph.text[bullet.end() if bullet else 0 :].strip()
    numbered = _NUMBERED.match(text)
    depth = paragraph.depth or bool(bullet or numbered)
    style = paragraph.heading or PLAIN + 2 * depth - bool(numbered)
    rest = text[numbered.end() if numbered else 0 :]
    if states_total(text) or is_aside(rest):
        return Line(text, style)
    line = _as_criterion(Line(text, style), rest.rstrip("_ "))  # a blank for its score
    if level := _labelled(text) or _labelled(rest):
        label, points, descriptor = level
        return replace(line, form="label", label=label, points=points, descriptor=descriptor)
    if numbered and numbered[1] and not line.weight:
        return replace(line, form="number", points=parse_points(numbered[1]), descriptor=rest)
    return line


def _as_criterion(line: Line, text: str) -> Line:
    found = next(filter(None, (pattern.match(text) for pattern in _POINTS_FIRST)), None)
    form = "first" if found else "last"
    rest, weight = split_weight(text)
    if not found:
        found = next(filter(None, (pattern.search(text) for pattern in _POINTS_LAST)), None)
    if not found and not weight:
        found = _BARE_NUMBER_LAST.search(text) if len(text.split()) < 14 else None
    points = parse_points(found["points"]) if found else None
    if found and points and (form == "first" or not weight):
        rest = f"{text[: found.start()]}\n{text[found.end() :]}"
        weight = Weight(points.score, "percent" if found["unit"] == "%" else "points")
    name, description = split_name(rest)
    goes_on = re.match(r"[^\n]*\n +[a-z]", rest)  # "Only one (1) essay", "from worst (0%) to best"
    in_a_sentence = goes_on and (len(name.split()) > 4 or not re.search(rf"%|{UNIT}", text))
    if not weight or weight.value > _MOST_POINTS or (form == "last" and in_a_sentence):
        name, description = split_name(text)
        return replace(line, name=name, description=description)
    return Line(
        *(line.text, line.style, name, description, weight, form),
        points=points or Points(weight.value),
        descriptor=rest.strip(" \n:–—-"),
        has_unit=bool(_HAS_UNIT.search(text)),
    )


def _labelled(text: str) -> tuple[str, Points | None, str] | None:
    """A level that is known by its label: "Score of 4:", "Excellent (18-20) -", "An A paper"."""
    text = re.sub(r"^[^\w(\[\"“]+", "", text)
    ends = [end for end in _LABEL_END.finditer(text[:90]) if end[0] or len(text) < 90]
    for end in reversed(ends):
        written, descriptor = text[: end.start()].rstrip(":."), text[end.end() :]
        name, points = read_level(_LETTER_GRADE.sub(r"\1\2", written, count=1))
        worded = re.match(r"(?i)(a |an )?(score|level|band|grade|rating|mark range)\b", written)
        if not (names_level(name) or (points and worded and not name)):
            continue
        if not points and re.search(r"\d", name) and not re.fullmatch(r"\w+ \d", name):
            continue  # the label is shorter than this
        rest, own = split_points(descriptor)
        words, weight = split_weight(descriptor)
        weighted = (own and own.low is None) or (weight and words.strip() and not is_level(words))
        if len(name) == 1 and (end[0].startswith(".") or weighted):
            return None  # "A. Thesis", or "A: Thesis (10 points)"
        return (name, own, rest) if own and not points else (name, points, descriptor)
    if grade := _LETTER_GRADE.match(text):
        return grade[1] or grade[2], None, text
    if scored := _SCORED_PAPER.match(text):
        return "", parse_points(scored[1]), text
    return None
