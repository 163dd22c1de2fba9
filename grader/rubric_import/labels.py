"""What a rubric's words mean: headings, level names, points, weights and totals."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from grader.files.outline import Block, Paragraph
from grader.rubric.levels import is_rank, rank_of
from grader.rubric_import.drafts import NotARubric, Weight, WeightKind, as_sentences
from grader.text.display import one_line
from grader.text.numbers import NUMBER, Points, parse_number, parse_points, split_label

Role = Literal["name", "description", "unused"] | WeightKind  # what a column holds

_ROLES: dict[Role, str] = {
    "name": r"(assessment |grading |success |scoring |reporting |rubric |evaluation |marking )?"
    r"(criteri\w+|categor\w+|dimensions?|traits?|\w*skills?|strands?|aspects?|areas?|components?"
    r"|elements?|domains?|sections?|items?|competenc\w+|(learning )?(outcomes?|objectives?))"
    r"( name| title| categor\w+| text| type| (&|and) (points|marks|weight).*)?"
    r"|rubric( text| item)?",
    "description": r"(criteri\w+ |level |performance )?(descript\w+)|definition|details|what .*"
    r"|expectations?|(guiding |key )?questions?|requirements?|look.?fors?|indicators?|explanation"
    r"|standards?|goals?|aims?|guidelines?|(learning )?targets?",
    "percent": r"%|percent\w*( of .*)?|% of .*",
    "share": r"weight\w*|share",
    "times": r"multiplier|factor|x",
    "points": r"(max\w*\.? |total |possible |available )?(points?|pts|marks)"
    r"( possible| available| value| allocated)?|max\w*( score| mark)?|out of|possible|value|worth",
    "unused": r"(\w+(['’]s)? )?(comments?|notes?|feedback|remarks|examples?)|(sub)?total"
    r"|(your |student |weighted |total )?(score|mark|grade)"
    r"|(points|marks?|score) (earned|awarded|received)|earned|self.*|#|no|n/a|not applicable",
}
_LEVEL_ROW = (
    r"(an? |performance |achievement |letter )?"
    r"((level|score|point|pt|mark|band|rating|grade|tier)s?|range|scale)( range| points?| of)?"
)
_ASIDE = re.compile(
    r"\b(bonus|extra[- ]credit|challenge (available )?points?|penalt(y|ies)|deduct\w*|docked"
    r"|\d+[- ]?(pt|point)\.?,? (font|type|times|arial|calibri)|font( size)?:? \d+"
    r"|pass(ing)? (score|mark|grade)|(to|will) lose|loses?(?= \d)"
    r"|(per|each) day|days? late|late (work|submissions?|papers?|policy))\b"
    r"|^late\b|^(reminder|warning|important|n\.?b\.?):|[(:]\s?[-−]\d+\s*(%|points?|pts)|^[-−]\d",
    re.I,
)
_TO_FILL_IN = re.compile(
    r"((student|teacher)(['’]s)? )?(name|student|date|class|period|teacher|due( date)?|course"
    r"|length|word (count|limit)|version|grade( level)?|year)\s*(:|_|$)",
    re.I,
)
_NUMBERING = re.compile(
    r"^(?:\d+(?:\.\d+)*[.):]\s+|\d+\.\d+\s+|\d-(?=[A-Z])|[A-Z][.):]\s+|[IVX]+\.\s+"
    r"|(?i:row|part|criteri(?:on|a)|section|dimension|category|trait)(?: \w{1,3}\s*[:.)–—-]|:)\s+)"
    r"(?=\W*[^\W\d])"
)
_OVER_THE_LEVELS = r"(performance |achievement )?(levels|ratings?|scale)( of \w+)?|performance"

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety hundred"
_NUMBERS = {word: value for value, word in enumerate(_SMALL.split())}
_NUMBERS |= {word: 20 + 10 * place for place, word in enumerate(_TENS.split())}
_SPELLED = re.compile(
    rf"\b(?:one (?=hundred))?({'|'.join(_NUMBERS)})(?:-({'|'.join(_NUMBERS)}))?\b", re.I
)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
UNIT = r"(?:points?|pts?|marks?)\b\.?"
RANGE = rf"{NUMBER}(?:\s*(?:-|–|—|to >|to)\s*{NUMBER})?"
_DOWN_FROM = re.compile(
    rf"(?:\b(?:below|under|less than)|<=?|≤)\s*({NUMBER})(?!\d*\s*%?\s*[-–])"
    rf"|(?<![\d.,-])({NUMBER})\s*%?\s+(?:or|and|&) (?:below|under|less|lower)",
    re.I,
)
_UP_FROM = re.compile(
    rf"(?<![\w.,–-])({NUMBER})\s*%?\s*"
    r"(?:\+\s*%?|(?:or|and|&) (?:above|over|more|higher|up)\b(?! \w))"
    rf"|(?<!to )(?:>=?|≥)\s*({NUMBER})\s*%?",
    re.I,
)
_POINTS_INSIDE = re.compile(rf"\((?:score:? |[A-F][+-]?[,:] )?({RANGE}) ?(?:%|{UNIT})?\)", re.I)
_CHOICE = rf"(?<![^(])({NUMBER})(?:(?: ?/ ?|, )({NUMBER}))+(?![^)])"
_LETTER_LAST = re.compile(rf"^(\D+?) +({RANGE}) +([A-F][+-]?)$")  # "Good 16-18 B"
_POINTS_IN_CELL = [
    re.compile(pattern, re.I)
    for pattern in (
        rf"(?m:^ *(?:up to )?({RANGE}) *(?:{UNIT})? *$)",
        rf"(?m:^ *({RANGE}) *% *$)",
        rf"^[(\[]({RANGE})\s*(?:%|{UNIT})?[)\]][\s:–—-]*",
        rf"[(\[]({RANGE})\s*(?:%|{UNIT})?[)\]]\W*$",
        rf"^({RANGE})\s*(?:{UNIT}\s*[:=–—-]|{UNIT}(?=\s+(?-i:[A-Z]))|[:=]|\s[–—-](?=\s+\D))\s*",
        rf"^({NUMBER} ?[-–] ?{NUMBER})\s+(?=(?-i:[A-Z][a-z ]))",
        rf"(?:[:–—-]|(?<=\.))\s+({RANGE})\s*{UNIT}$",
    )
]
_NAMES_A_WEIGHT = (
    r"(?:weight\w*|(?:marks?|points?|value|percent\w*|max\w*)(?: \w+)?(?= ?[:=])"
    r"|worth(?= ?:| \S+%))"
)
_IN_ALL = r"(?:\s+(?:possible|max\w*|(?:in )?total))?"
_WEIGHTS: tuple[tuple[WeightKind, str], ...] = (
    ("percent", rf"({NUMBER})\s*%(?:\s+of\s+(?:the\s+)?(?:final\s+)?(?:grade|marks?|total))?"),
    ("times", rf"(?<![a-z])[x×*]\s*({NUMBER})"),
    ("times", rf"({NUMBER})\s*[x×]"),
    ("points", rf"(?:_*(?<!\d)/|out of)\s*({NUMBER})(?:\s*{UNIT})?"),
    ("points", rf"(?:max\w*\.?:?\s*|up to\s+|worth |[01] ?[-–] ?)?({NUMBER})\s*{UNIT}{_IN_ALL}"),
    (
        "points",
        rf"(?:max\w*\.?(?: score)?|points|marks|score(?= [01][-–]))(?: possible)?(?::\s*|\s+)"
        rf"(?:[01][-–])?({NUMBER})",
    ),
    ("share", rf"weight\w*\s*[:=]?\s*({NUMBER})"),
    ("points", rf"(?<=[(\[])({NUMBER})(?=[)\]])"),
)

ABOUT_GRADING = re.compile(
    r"\b(rubrics?|grad(ing|ed)|criteria|marking|mark scheme|scor(ing|ed)|assess(ment|ed)"
    r"|evaluat(ion|ed)|break ?down)\b",
    re.I,
)
_A_RUBRIC = r"(?:rubrics?|mark(?:ing)? scheme|scoring guide)"
_FULL = rf"(?<![\d.,-])({NUMBER})(?![\d,.]?\d|\s*(?:%|[-–/]\s*\d|words|pages|min|para|sources|x\b))"
_FILL = r"(?:\s|[:=(\[_/–—-]|\b(?:points?|pts|marks?|score|possible|available|value|is|out|of)\b)*"
_FIRM = [
    re.compile(pattern, re.I)
    for pattern in (
        r"(?<!of )(?<!the )(?<!sub-)\b(?:total|max(?:imum)?(?= score| marks| points))"
        rf"{_FILL}{_FULL}",
        rf"{_FULL}\s*{UNIT}\s+(?:in )?(?:total|possible)\b",
        rf"\b(?:points|marks) (?:possible|available){_FILL}{_FULL}",
    )
]
_SOFT = re.compile(rf"\bworth\s+{_FULL}\s*{UNIT}|\bout of\s+{_FULL}", re.I)
_IN_TITLE = re.compile(rf"[(\[:–—-]\s*{_FULL}\s*{UNIT}", re.I)
_TOTAL = (
    r"\W*(((grand|sub|overall|final|max\w*)[ -]?)?total|max\w* (score|marks?|points))"
    r"( (points|score|marks?|possible|available|grade|weight))*|(final|your) (grade|mark|score)"
    r"|(points|marks) (possible|available)|(section )?sub-?(score|total)"
    r"|(name|score|grade|mark)(?=[:_ ]*/ ?\d)"
)
_TOTAL_LAST = re.compile(rf"[\W_]*(?:out of )?{_FULL}\s*(?:{UNIT})?\W*total\b", re.I)


def _bare(heading: str) -> str:
    return one_line(re.sub(r"(?<=\w)\s*(\(.*\)|%|/\s*\d+)", "", heading)).strip(":.*").lower()


def role_of(heading: str) -> Role | None:
    """What a column holds, if it is not a level."""
    bare = _bare(heading[:200])
    role = next((role for role, words in _ROLES.items() if re.fullmatch(words, bare)), None)
    first = re.split(r"\n| ?/ ?", heading)[0]  # "Criteria", above "Standards for this work"
    if role is None and first != heading and not re.search(r"\d", heading):
        return role_of(first)
    return role


def heads_levels(cell: str) -> bool:
    return bool(re.fullmatch(_LEVEL_ROW, _bare(cell[:200])))


def spans_levels(cell: str) -> bool:
    return bool(re.fullmatch(_OVER_THE_LEVELS, _bare(cell[:200])))


def is_aside(text: str) -> bool:
    """A bonus, a penalty or a place for the student's name: its number is no criterion's."""
    scored = re.search(rf"(?i)\d ?(%|{UNIT})", text)
    return bool(
        _ASIDE.search(text[:80]) or (_TO_FILL_IN.match(text) and ":" in text and not scored)
    )


def is_to_fill_in(text: str) -> bool:
    return bool(_TO_FILL_IN.match(text))


def undated(cell: str) -> str:
    """Excel turns 3-4 into a date. Day and month give the range back, whichever came first."""
    if found := re.fullmatch(r"\d{4}-(\d\d)-(\d\d)", cell):
        ends = [int(found[1]), int(found[2])]
    elif (found := re.fullmatch(r"(\d\d?)-([a-z]{3})", cell.lower())) and found[2] in _MONTHS:
        ends = [int(found[1]), _MONTHS.index(found[2]) + 1]
    else:
        return cell
    return f"{min(ends)}-{max(ends)}"


def _up_to_full_marks(found: re.Match[str]) -> str:
    """70+ is a percentage, and runs to 100. Nothing says where 18+ ends."""
    start = found[1] or found[2]
    in_percent = "%" in found[0] or 50 <= (parse_number(start) or 0) <= 100
    return f"{start}-100" if in_percent else start


def _from_to(found: re.Match[str]) -> str:
    """8.5/8/7.5 is a choice of points; 3/4 is three out of four."""
    falls = (parse_number(found[1]) or 0) > (parse_number(found[2]) or 0)
    return f"{found[2]}-{found[1]}" if falls else found[0]


def read_level(label: str) -> tuple[str, Points | None]:
    label = re.sub(r"^[^\w(\[<>≤≥.−-]+", "", label)  # such as a star
    label = _UP_FROM.sub(_up_to_full_marks, _DOWN_FROM.sub(r"0-\1\2", label))
    label = re.sub(_CHOICE, _from_to, label)
    label = _LETTER_LAST.sub(r"\1 \3 (\2)", label)
    lines = label.splitlines()
    stated = [points for line in lines if (points := parse_points(line.strip("()[] ")))]
    if stated and len(lines) > 1:
        words = (line for line in lines if not parse_points(line.strip("()[] ")))
        return one_line(" ".join(words)), stated[-1]
    name, points = split_label(label)
    if not points and (inside := _POINTS_INSIDE.search(label)):
        rest = f"{label[: inside.start()]} {label[inside.end() :].lstrip(' -–—:')}"
        return one_line(rest), parse_points(inside[1])
    return ("" if points and heads_levels(name) else name), points


def rank(label: str) -> float | None:
    name = read_level(label)[0]
    return None if " " in name and name.endswith(".") else rank_of(name)


def names_level(name: str) -> bool:
    """ "Needs improvement" and "Level 2" do; "Strong thesis" only has such a word in it."""
    return is_rank(name) or bool(re.fullmatch(r"(level|band|tier) \d", name, re.I))


def is_level(label: str) -> bool:
    name, points = read_level(label)
    return bool(points and not name) or rank(label) is not None


def likeness_to_levels(labels: list[str]) -> float:
    """From 0 to 1. Points that only rise or fall count for half: weights may do that too."""
    labels = [label for label in labels if label and role_of(label) is None]
    points = [read_level(label)[1] for label in labels if not re.match(r"\d+[.)] ", label)]
    scores = [each.score for each in points if each]
    ordered = len(scores) == len(labels) > 1 and direction(scores) != 0
    return sum(max(is_level(label), 0.5 * ordered) for label in labels) / max(len(labels), 1)


def direction(values: list[float]) -> int:
    steps = {(after > before) - (after < before) for before, after in pairwise(values)}
    return steps.pop() if len(steps) == 1 else 0


def split_points(cell: str) -> tuple[str, Points | None]:
    """A descriptor, and points that are set apart from it. "3 sources cited" has none."""
    for pattern in _POINTS_IN_CELL:
        if found := pattern.search(cell):
            return cell[: found.start()] + cell[found.end() :], parse_points(found[1])
    first, _, rest = cell.partition("\n")
    name, points = split_label(first)  # "Good - 17", above its descriptor
    return (f"{name}\n{rest}", points) if rest and points and is_rank(name) else (cell, None)


def read_weight(cell: str, kind: WeightKind) -> Weight | None:
    """A bare number is of the `kind` that its heading gives."""
    rest, weight = split_weight(cell)
    if weight and not rest.strip():
        return weight
    if re.fullmatch(r"[\W_]*|n/?a", cell, re.I):
        return None
    points = parse_points(re.sub(r"^[+%]|[*_]|^.{0,5}/", "", cell))
    value = points.score if points else parse_number(cell)
    if value is None or value < 0:
        raise NotARubric(f'"{cell[:40]}" is not a weight. Write one such as 40%, x2 or 20 points.')
    return Weight(value, kind)


def split_weight(cell: str) -> tuple[str, Weight | None]:
    """A weight in brackets, on a line of its own or ending the name; not one in a sentence."""
    for kind, pattern in _WEIGHTS:
        weight = rf"(?:{_NAMES_A_WEIGHT}\s*[:=]?\s*)?(?<![\d.,-]){pattern}"
        for place in (
            rf"[(\[]\s*(?:approx\w*\.? |about |roughly |~ ?)?{weight}\s*[)\]]",
            rf"(?m:(?:^|(?<=[a-z]\. )) *{weight}\.? *$)",
            rf"\A[^\n:.]{{0,60}}?(?P<cut>[\s,:–—-]*{weight}) *(?:$|(?=[\n:]))",
        ):
            if found := re.search(place, cell, re.I):
                start, end = found.span("cut" if "cut" in found.groupdict() else 0)
                value = parse_number(found.groups()[-1]) or 0.0
                return f"{cell[:start]}\n{cell[end:]}", Weight(value, kind)
    return cell, None


def split_name(cell: str) -> tuple[str, str]:
    """A criterion's name, and the description that may follow it in the same cell."""
    text = _NUMBERING.sub("", re.sub(r"^[^\w(\[\"“]+", "", cell))
    name, *rest = re.split(
        r"\n(?! *(?:&|and |of ))|(?<!\d):(?:\s|(?=[A-Z]))|\s[–—-]+\s|(?<=[a-z]{3})\.\s",
        re.sub(r"(&|\band|\bof) *\n", r"\1 ", text),  # a name that was wrapped
        maxsplit=1,
    )
    description = as_sentences("".join(rest).strip().lstrip(".:–—- "))
    if not description and (aside := re.fullmatch(r"(.+?)\s*\(((?:\S+ ){2,}\S+)\)", name)):
        name, description = aside[1], aside[2]
    return one_line(name).strip(" .…_:–—-"), description


def in_digits(text: str) -> str:
    def value(found: re.Match[str]) -> str:
        return str(sum(_NUMBERS[word.lower()] for word in found.groups() if word))

    return _SPELLED.sub(value, text)


@dataclass(frozen=True)
class StatedTotal:
    value: float
    firm: bool  # "Total: 50" is a sum; "worth 50 points" may be what the sum is scaled to
    in_grid: bool = False


def is_total(row: list[str]) -> bool:
    first = next((cell for cell in row if cell), "")
    if re.fullmatch(r"(?i)overall (score|grade|mark):?", first):
        return sum(map(bool, row)) < 3  # with descriptors, it is a criterion
    return bool(re.fullmatch(rf"({_TOTAL})(\s*(out of)?[\W\d_x]*({UNIT})?\W*)", first, re.I))


def states_total(line: str) -> bool:
    """It speaks of the whole, so that its number is no criterion's weight."""
    if re.match(rf"(?:_[_ ]*)?({_TOTAL})\b", line, re.I) or _TOTAL_LAST.match(line):
        return True
    if re.search(rf"(?i)\b{_A_RUBRIC}\W+\d[^:]{{0,15}}$", line):
        return True
    return bool(
        re.search(rf"(?i)\b{_A_RUBRIC}\b", line.partition(":")[0]) and len(line.split()) < 14
    )


def stated_totals(blocks: list[Block]) -> list[StatedTotal]:
    totals: list[StatedTotal] = []
    for block in blocks:
        if isinstance(block, Paragraph):
            totals += _in_line(block.text)
        else:
            totals += [total for row in block.rows if is_total(row) for total in _in_row(row)]
    return totals


def _in_line(line: str) -> Iterator[StatedTotal]:
    if re.search(r"(?i)\b(each|per|course|semester|sub-?(total|score)|bonus|extra credit)\b", line):
        return
    firm = [found[1] for pattern in _FIRM for found in pattern.finditer(line)]
    if states_total(line):
        firm += _IN_TITLE.findall(line) + re.findall(rf"/\s*{_FULL}", line)
    elif re.search(r"\w.*\(.*\btotal\)", line) and not ABOUT_GRADING.search(line):
        firm = []  # a section's
    soft = [found[1] or found[2] for found in _SOFT.finditer(line)]
    for written in dict.fromkeys([*firm, *soft]):
        if value := parse_number(written):
            yield StatedTotal(value, written in firm)


def _in_row(row: list[str]) -> Iterator[StatedTotal]:
    text = " | ".join(row)
    if re.match(r"(?i)\W*sub", text):
        return
    full_marks = re.findall(rf"(?:/|out of)\s*({NUMBER})", text)
    values = [parse_number(each) or 0 for each in full_marks or re.findall(_FULL, text)]
    # Under each level's column may stand that level's sum.
    for value in values if full_marks else sorted(values)[-1:]:
        if value:
            yield StatedTotal(value, firm=True, in_grid=bool(full_marks))
