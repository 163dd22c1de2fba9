"""Lines on pages, and the removal of what surrounds an essay: headers, page numbers, footnotes."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from itertools import pairwise

from grader.files.formats.equations import RAISED, with_powers
from grader.files.formats.plain import ends_sentence
from grader.files.prose import Doubt

_MARKED = re.compile(f"{RAISED}([^{RAISED}]+){RAISED}")
# Not a power, as in m2 or 10 to the 5th: it follows a word or a stop.
_ENDRAISED = re.compile(rf"(?:(?<=[^\W\d]{{3}})|(?<=[.,;:!?”’\"])){RAISED}(\w+){RAISED}")
_ENDNOTE_START = re.compile(rf"{RAISED}(\w+){RAISED}|(\d{{1,3}}|[ivx]+)(?:[.)]? |(?=[A-Z]))")
_NOTE_START = re.compile(rf"{RAISED}?(\d{{1,3}})(?!\d){RAISED}?\.? ?")
_PAGE_NUMBER = re.compile(
    r"[-–—\[( ]*(page|p\.|pg\.?)? ?(\d{1,3}|[ivx]{1,4})( ?(of|/) ?\d{1,3})?[-–—\]) ]*"
    r"|\d{1,3} ?\| ?p ?a ?g ?e",
    re.IGNORECASE,
)
_NUMBERED_HEADING = re.compile(r"(q|question|part|section|chapter|task) ?\d{1,2}[.:]?", re.I)
_LEADING_NUMBER = re.compile(rf"{RAISED}?(\d{{1,5}}){RAISED}? ?")
_MARGIN = 0.15  # of the page's height


@dataclass(frozen=True)
class Line:
    text: str
    left: float  # in points, from the left edge of the page
    right: float
    depth: float  # of the baseline, from the top
    points: float
    place: float  # the depth as a share of the page's height
    room: float  # the page's width
    artifact: bool = False
    after_number: float | None = None  # where its words begin, if a number comes first


@dataclass(frozen=True)
class Page:
    lines: list[Line]
    hidden: list[str]
    recognised: bool  # its text is an OCR layer
    scanned: bool  # it is little but pictures
    shows_writing: bool  # and they look like writing
    typed_on: bool  # it has a form's fields, or text boxes laid on it
    pen_strokes: int
    pictured: bool
    doubts: list[Doubt]


def without_line_numbers(pages: list[list[Line]]) -> list[list[Line]]:
    """They stand outside the text, and count its lines. Those of a list count only its items."""
    numbered = [_in_the_margin(lines) for lines in pages]
    counts = [
        second - first >= sum(a.depth + 2 < each.depth < b.depth + 2 for each in words) > 0
        for lines, found in zip(pages, numbered, strict=True)
        if found and (words := [line for line in lines if not line.text.isdecimal()])
        for (first, a), (second, b) in pairwise(found)
    ]
    if sum(counts) < max(2, 0.6 * len(counts)):
        return pages
    marked = {id(line) for found in numbered for _, line in found}
    bare = [[_unnumbered(line) if id(line) in marked else line for line in page] for page in pages]
    return [[line for line in lines if line.text] for lines in bare]


def _in_the_margin(lines: list[Line]) -> list[tuple[int, Line]]:
    words = [line for line in lines if not line.text.isdecimal()]
    left = min((line.after_number or line.left for line in words), default=0)
    right = max((line.right for line in words), default=0)
    return [
        (int(number[1]), line)
        for line in sorted(lines, key=lambda line: line.depth)
        if (number := _LEADING_NUMBER.match(line.text))
        and (line.left < left - 0.8 * line.points or line.left > right)
    ]


def _unnumbered(line: Line) -> Line:
    text = _LEADING_NUMBER.sub("", line.text, count=1)
    return replace(line, text=text, left=line.after_number or line.left)


def without_margins(pages: list[list[Line]]) -> list[list[Line]]:
    edges = [_edge_lines(lines) for lines in pages]
    depths: dict[str, list[tuple[int, float]]] = defaultdict(list)
    for number, lines in enumerate(edges):
        for line in lines:
            depths[_pattern(line)].append((number, line.depth))

    def is_running(line: Line, number: int) -> bool:
        alike = {page for page, depth in depths[_pattern(line)] if abs(depth - line.depth) < 3}
        if line.artifact or _PAGE_NUMBER.fullmatch(line.text):
            return True
        if _NUMBERED_HEADING.fullmatch(line.text) or not _stands_apart(line, pages[number]):
            return False
        return len(alike) >= max(2, len(pages) // 3) or _names_page(line, number + 1)

    running = [{id(line) for line in edge if is_running(line, n)} for n, edge in enumerate(edges)]
    return [
        [line for line in lines if id(line) not in dropped]
        for lines, dropped in zip(pages, running, strict=True)
    ]


def _edge_lines(lines: list[Line]) -> list[Line]:
    ordered = sorted(lines, key=lambda line: line.depth)
    top = [line for line in ordered[:3] if line.place < _MARGIN]
    return top + [line for line in ordered[-3:] if line.place > 1 - _MARGIN]


def _pattern(line: Line) -> str:
    return re.sub(r"\d+", "#", line.text)


def _stands_apart(line: Line, page: list[Line]) -> bool:
    """An essay that repeats itself can begin two pages with the same full line."""
    width = max(other.right for other in page) - min(other.left for other in page)
    if line.right - line.left < 0.75 * width and not ends_sentence(line.text):
        return True
    gaps = sorted(abs(other.depth - line.depth) for other in page if other is not line)
    return not gaps or gaps[0] > 1.8 * line.points or (len(gaps) > 1 and gaps[1] > 3 * line.points)


def _names_page(line: Line, number: int) -> bool:
    """Such as "Okafor 2", on the right of the second page, even if no other page has one."""
    if re.search(rf"\bpage {number}( of \d+)?$", line.text, re.IGNORECASE):
        return len(line.text) < 80
    on_the_right = line.left > line.room / 2 and not 0.1 < line.place < 0.9
    return on_the_right and line.text.endswith(f" {number}")


def lift_footnotes(pages: list[list[Line]]) -> tuple[list[list[Line]], list[list[Line]]]:
    """The pages without their footnotes or the numbers that point to them; and the footnotes."""
    sizes: Counter[float] = Counter()
    for line in (line for lines in pages for line in lines):
        sizes[round(line.points, 1)] += len(line.text)
    usual = max(sizes, key=sizes.__getitem__, default=0)
    bodies, notes = [], []
    for at, lines in enumerate(pages):
        found = _footnotes(lines, usual)
        lifted = {id(line) for note in found.values() for line in note}
        body = [line for line in lines if id(line) not in lifted]
        ends = _endnotes(body, [line for page in pages[at + 1 :] for line in page])
        bodies.append([_unmarked(line, {*found, *ends}) for line in body])
        for first, *rest in found.values():
            opening = replace(first, text=_NOTE_START.sub("", first.text, count=1))
            notes.append([_unmarked(line, set()) for line in (opening, *rest)])
    return [[line for line in body if line.text] for body in bodies], notes


def _footnotes(lines: list[Line], usual: float) -> dict[str, list[Line]]:
    marks = {number for line in lines for number in _MARKED.findall(line.text, 1)}
    notes: dict[str, list[Line]] = {}
    current: list[Line] = []
    for line in sorted(lines, key=lambda line: line.depth) if marks else ():
        start = _NOTE_START.match(line.text)
        set_apart = line.points < 0.97 * usual or line.text.startswith(RAISED)
        if start and start[1] in marks and start[1] not in notes and set_apart:
            current = notes[start[1]] = [line]
        elif current and abs(line.points - current[0].points) < 0.5:
            current.append(line)
        else:
            current = []
    return notes


def _endnotes(lines: list[Line], later: list[Line]) -> set[str]:
    """The page's marks that start a line further on."""
    marks = {mark for line in lines for mark in _ENDRAISED.findall(line.text)}
    starts = (_ENDNOTE_START.match(line.text) for line in [*lines, *later] if marks)
    return marks & {start[1] or start[2] for start in starts if start}


def _unmarked(line: Line, notes: set[str]) -> Line:
    if RAISED not in line.text:
        return line
    text = re.sub(rf"^({_MARKED.pattern})(?=[A-Z][a-z])", r"\1 ", line.text)  # an endnote's own
    text = _MARKED.sub(lambda mark: "" if mark[1] in notes else mark[0], text)
    return replace(line, text=with_powers(text).strip())
