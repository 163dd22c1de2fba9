"""What a line says (a criterion and its weight, a level, or only words), and which form a scale."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations, pairwise

from grader.domain.rubric import Level
from grader.files.outline import Paragraph
from grader.rubric_import.drafts import (
    BULLET,
    OVERALL,
    DraftRow,
    NotARubric,
    RubricDraft,
    Weight,
    as_sentences,
)
from grader.rubric_import.labels import (
    RANGE,
    UNIT,
    direction,
    is_aside,
    is_level,
    names_level,
    rank,
    read_level,
    split_name,
    split_points,
    split_weight,
    states_total,
)
from grader.text.numbers import NUMBER, Points, parse_points
from grader.text.words import GRAMMAR_WORDS, words_of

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

_FAULT = re.compile(
    r"\b(no(?! (\w+ ){0,3}(errors|mistakes))|not|lack\w*|fail\w*|missing|absent|unclear|vague|weak"
    r"|poor\w*|little|limited|minimal(?! (\w+ ){0,3}(errors|mistakes))|irrelevant|incomplete"
    r"|inaccurate|incorrect|confus\w+|disorgani[sz]ed|superficial|numerous|never|rarely)\b|n['’]t",
    re.I,
)


@dataclass(frozen=True)
class RubricLine:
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


def read_line(paragraph: Paragraph) -> RubricLine:
    bullet = re.match(rf"({BULLET}|o\s+(?=[A-Z]))(\[[ xX]\] *)?", paragraph.text)
    text = paragraph.text[bullet.end() if bullet else 0 :].strip()
    numbered = _NUMBERED.match(text)
    depth = paragraph.depth or bool(bullet or numbered)
    style = paragraph.heading or PLAIN + 2 * depth - bool(numbered)
    rest = text[numbered.end() if numbered else 0 :]
    if states_total(text) or is_aside(rest):
        return RubricLine(text, style)
    line = _as_criterion(RubricLine(text, style), rest.rstrip("_ "))  # a blank for its score
    if level := _labelled(text) or _labelled(rest):
        label, points, descriptor = level
        return replace(line, form="label", label=label, points=points, descriptor=descriptor)
    if numbered and numbered[1] and not line.weight:
        return replace(line, form="number", points=parse_points(numbered[1]), descriptor=rest)
    return line


def _as_criterion(line: RubricLine, text: str) -> RubricLine:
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
    return RubricLine(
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


@dataclass(frozen=True)
class Rung:
    """A level as it was written, which may be without points."""

    name: str
    points: Points | None
    descriptor: str


@dataclass(frozen=True)
class Scale:
    """Levels that do not say which criterion they belong to."""

    levels: list[Level]

    @property
    def row(self) -> DraftRow:
        """As the one criterion of a holistic rubric."""
        return DraftRow(OVERALL, levels=self.levels)

    @property
    def top(self) -> float:
        return max(level.score for level in self.levels)

    @property
    def is_described(self) -> bool:
        """ "A | 90-100 | Excellent" describes nothing."""
        descriptors = [level.descriptor.strip(" .") for level in self.levels]
        said = [each for each in descriptors if not (names_level(each) or parse_points(each))]
        return 2 * sum(map(bool, said)) > len(descriptors)

    @property
    def is_a_key(self) -> bool:
        """It turns totals into grades: it has ranges or letters, and describes nothing."""
        graded = any(level.low is not None or 0 < len(level.name) < 3 for level in self.levels)
        return graded and not self.is_described

    def given_to(self, rows: list[DraftRow]) -> list[DraftRow]:
        """The rows with its points, if it is a key to their levels' names; or else nothing."""
        points = {e.name.casefold(): e.score for e in self.levels if e.name and e.low is None}
        if any(points.keys() != {each.name.casefold() for each in row.levels} for row in rows):
            return []
        return [
            replace(row, levels=[replace(e, score=points[e.name.casefold()]) for e in row.levels])
            for row in rows
            if points
        ]


def levels_of(rungs: list[Rung], draft: RubricDraft) -> list[Level]:
    if any(each.points and each.points.score for each in rungs):
        nothing = [each for each in rungs if not each.points and rank(each.name) == 0]
        rungs = [replace(each, points=Points(0)) if each in nothing else each for each in rungs]
    stated = [each.points for each in rungs if each.points]
    if len(stated) < len(rungs):
        if any(points.score for points in stated):
            name = next(each.name for each in rungs if not each.points)
            raise NotARubric(f'The level "{name}" has no points. Add them, as in "(3)".')
        names, texts = [each.name for each in rungs], [[each.descriptor] for each in rungs]
        stated = [Points(score) for score in number_levels(names, texts, draft)]
    return [
        Level(points.score, as_sentences(each.descriptor), as_sentences(each.name), points.low)
        for each, points in zip(rungs, stated, strict=True)
    ]


def _is_scale(points: list[Points], *, worth: float | None = None, counted: bool = True) -> bool:
    """Whether points are alternatives. 40, 30, 20 and 10 could as well be parts that add up."""
    scores = sorted(each.score for each in points)
    if not direction([each.score for each in points]) or sum(each.low == 0 for each in points) > 1:
        return False
    ranges = sum(each.low is not None for each in points)
    consecutive = counted and scores == [scores[0] + step for step in range(len(scores))]
    if worth is not None and worth == scores[-1]:
        return True
    if worth == sum(scores) or len({each.low for each in points if each.low}) < ranges - 1:
        return False
    return scores[0] == 0 or ranges > 1 or (consecutive and (scores[0] == 1 or len(scores) > 2))


def reads_as_scale(rungs: list[Rung], worth: float | None, *, counted: bool = True) -> bool:
    points = [each.points for each in rungs if each.points]
    if len(points) < len(rungs) or not (way := direction([each.score for each in points])):
        return False
    if _is_scale(points, worth=worth, counted=counted):
        return True
    adds_up = sum(each.score for each in points) in (worth, 100)
    return not adds_up and worsens([each.descriptor for each in rungs][::-way])


def with_scales(lines: list[RubricLine], draft: RubricDraft) -> Iterator[RubricLine | Scale]:
    place = 0
    listed: RubricLine | None = None  # the latest line that gave points and was no level
    while place < len(lines):
        line = lines[place]
        starts = _run(lines, place) if line.form else [place]
        end = _end_of_last(lines, starts) if len(starts) > 1 else place + 1
        offsets = [at - place for at in starts]
        if len(starts) > 1 and _are_levels(lines[place : end + 1], offsets, listed):
            rungs = [_rung(lines[a:b]) for a, b in pairwise([*starts, end])]
            yield Scale(levels_of(rungs, draft))
            place, listed = end, None
        else:
            yield line
            place += 1
            listed = line if line.weight or (line.is_heading and not listed) else listed


def scale_in(cell: str, worth: float | None, draft: RubricDraft) -> tuple[str, list[Level]]:
    """A cell that lists the levels, as its other words and those levels."""
    lines = [read_line(Paragraph(line.strip())) for line in cell.splitlines() if line.strip()]
    if worth is not None:
        lines.insert(0, replace(read_line(Paragraph(f"Worth ({worth} points)")), form="", text=""))
    parts = list(with_scales(lines, draft))
    scales = [each for each in parts if isinstance(each, Scale)]
    if len(scales) != 1:
        return cell, []
    return "\n".join(each.text for each in parts if isinstance(each, RubricLine)), scales[0].levels


def _run(lines: list[RubricLine], start: int) -> list[int]:
    """Where each line stands that is written like this one and carries on its order."""
    run, first = [start], lines[start]
    for place in range(start + 1, len(lines)):
        line = lines[place]
        forms = {line.form, first.form}
        in_one_unit = bool(line.weight and first.weight and line.weight.kind == first.weight.kind)
        alike = len(forms) == 1 or ("label" in forms and in_one_unit)
        alike = alike or forms == {"label", "first"}
        if alike and line.style == first.style:
            if not _is_in_order([*(lines[each] for each in run), line]):
                break
            run.append(place)
        elif (line.style < min(first.style, PLAIN) and not _may_be_gathered(first, line)) or (
            line.weight and line.name and line.style <= first.style
        ):
            break
    return run


def _may_be_gathered(level: RubricLine, heading: RubricLine) -> bool:
    """ "Very good" may stand above B+ and B, and "Second class" above two ranges of marks."""
    is_range = level.is_heading and bool(level.points and level.points.low is not None)
    return is_range or bool(heading.label and 0 < len(level.label) < 3)


def _is_in_order(run: list[RubricLine]) -> bool:
    # Only the lowest level may be alone in having points, or in having none.
    if all(line.points for line in run) or any(e.points and e.points.score for e in run):
        known = all(line.points or rank(line.label) == 0 for line in run)
        return known and bool(direction([line.points.score if line.points else 0 for line in run]))
    return len({line.label.casefold() for line in run}) == len(run)


def _are_levels(lines: list[RubricLine], starts: list[int], above: RubricLine | None) -> bool:
    """`lines` run from the first level to the line after the last; `above` may head them."""
    run = [lines[start] for start in starts]
    first = run[0]
    between = [line for at, line in enumerate(lines[: starts[-1]]) if at not in starts]
    if sum(bool(line.weight or line.label) for line in between) > 1:
        return False  # they gather other lines of points, as sections do
    points = [line.points for line in run if line.points]
    if 2 * sum(line.form == "label" for line in run) > len(run):
        return len(points) == len(run) or sum(rank(line.label) is not None for line in run) > 1
    if len(points) < len(run):
        return False
    if first.form == "number":  # a list counts up from 1
        counts_down = points[0].score > max(2, points[-1].score)
        return _is_scale(points) and (counts_down or Points(0) in points)
    worth = above.weight.value if above and above.weight and not above.weight.is_share else None
    if above and _is_sibling(above, first):
        # It may be the tail of a list of parts, or levels written just like their criterion.
        falls = worsens([line.descriptor for line in run]) or points[-1].score == 0
        return first.form == "last" and worth == points[0].score and falls
    if first.form == "first" and lines[-1] not in run and _is_sibling(lines[-1], first):
        return False
    counted = first.form == "first" and (len(run) > 2 or worth is None)
    return reads_as_scale([_rung([line]) for line in run], worth, counted=counted)


def _is_sibling(one: RubricLine, other: RubricLine) -> bool:
    return (one.form, one.style) == (other.form, other.style)


def _end_of_last(lines: list[RubricLine], starts: list[int]) -> int:
    """The last level's text has no next level to end it, so it is taken to be like the others."""
    last = lines[starts[-1]]
    longest = max(after - start for start, after in pairwise(starts))
    styles = {line.style for line in lines[starts[0] : starts[-1]]}
    end = starts[-1] + 1
    while end < len(lines) and lines[end].style in styles and not lines[end].is_heading:
        line = lines[end]
        deeper = line.style > max(last.style, PLAIN)
        names_next = end + 1 < len(lines) and lines[end + 1].form == last.form
        if not deeper and (line.weight or line.form or names_next or end - starts[-1] >= longest):
            break
        end += 1
    return end


def _rung(lines: list[RubricLine]) -> Rung:
    first, *rest = lines
    text = "\n".join([first.descriptor, *(line.text for line in rest)])
    return Rung(first.label, first.points, text)


def number_levels(names: list[str], descriptors: list[list[str]], draft: RubricDraft) -> list[int]:
    """Points for levels, from their names; or failing that, from where the faults are described."""
    if numbered := [name for name in names if re.search(r"\d\d|\d ?([-–] ?\d|pts?\b|point)", name)]:
        raise NotARubric(
            f'"{as_sentences(numbered[0])}" seems to give points, which could not be read. '
            'Write them as in "Strong (18-20)".'
        )
    named, described = _by_name(names), by_faults(descriptors)
    way = named or described
    if not way or named == -described:
        raise NotARubric(
            "Its levels have no points, and their names do not show which is best. "
            'Add points to the headings, as in "Strong (3)".'
        )
    worst = 0 if rank(names[::way][0]) == 0 else 1
    scores = list(range(worst, worst + len(names)))[::way]
    called = [as_sentences(name) or f"column {place}" for place, name in enumerate(names, start=1)]
    given = ", ".join(f"{name} {score}" for name, score in zip(called, scores, strict=True))
    draft.numbered.append(given)
    return scores


def worsens(descriptors: list[str]) -> bool:
    """Levels speak of one thing, from the best to the worst; a list of parts does neither."""
    said = [{word for word in words_of(each) if word not in GRAMMAR_WORDS} for each in descriptors]
    shared = sum(bool(one & other) for one, other in pairwise(said))
    ends = _FAULT.search(descriptors[-1]) and not _FAULT.search(descriptors[0])
    return bool(ends) and 2 * shared >= len(said) - 1


def _by_name(names: list[str]) -> int:
    ranks = [found for name in names if (found := rank(name)) is not None]
    # Schools order the middle names differently, so a few pairs may disagree with the rest.
    pairs = [(after > before) - (after < before) for before, after in combinations(ranks, 2)]
    way = 1 if sum(pairs) > 0 else -1
    agreed = any(pairs) and ranks[::way][-1] == max(ranks) and 4 * abs(sum(pairs)) >= len(pairs)
    return way if agreed else 0


def by_faults(descriptors: list[list[str]]) -> int:
    """1 if the first level's descriptors name far more faults than the last's; -1 if far fewer."""
    first, last = (
        sum(bool(_FAULT.search(cell)) for cell in column)
        for column in (descriptors[0], descriptors[-1])
    )
    if abs(first - last) < 3 or max(first, last) < 3 * min(first, last):
        return 0
    return 1 if first > last else -1
