"""The full marks that a document states, which a reading of it must add up to."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from grader.files.outline import Block, Paragraph
from grader.rubric_import.labels import UNIT
from grader.text.numbers import NUMBER, parse_number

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


@dataclass(frozen=True)
class Total:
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


def stated_totals(blocks: list[Block]) -> list[Total]:
    totals: list[Total] = []
    for block in blocks:
        if isinstance(block, Paragraph):
            totals += _in_line(block.text)
        else:
            totals += [total for row in block.rows if is_total(row) for total in _in_row(row)]
    return totals


def _in_line(line: str) -> Iterator[Total]:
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
            yield Total(value, written in firm)


def _in_row(row: list[str]) -> Iterator[Total]:
    text = " | ".join(row)
    if re.match(r"(?i)\W*sub", text):
        return
    full_marks = re.findall(rf"(?:/|out of)\s*({NUMBER})", text)
    values = [parse_number(each) or 0 for each in full_marks or re.findall(_FULL, text)]
    # Under each level's column may stand that level's sum.
    for value in values if full_marks else sorted(values)[-1:]:
        if value:
            yield Total(value, firm=True, in_grid=bool(full_marks))
