"""From lines on pages to paragraphs, without headers or page numbers, and with footnotes apart."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median

from grader.files.formats.notation import RAISED, RAISED_TEXT, with_powers
from grader.files.formats.pdf.spelling import LINE_END_HYPHEN
from grader.files.formats.plain import ends_sentence
from grader.files.prose import LIST_MARKER, Indented

# An endnote's mark follows a word or a stop; a power, as in m2 or 10 to the 5th, does not.
_ENDNOTE_MARK = re.compile(rf"(?:(?<=[^\W\d]{{3}})|(?<=[.,;:!?”’\"])){RAISED}(\w+){RAISED}")
_ENDNOTE_START = re.compile(rf"{RAISED}(\w+){RAISED}|(\d{{1,3}}|[ivx]+)(?:[.)]? |(?=[A-Z]))")
_NOTE_START = re.compile(rf"{RAISED}?(\d{{1,3}})(?!\d){RAISED}?\.? ?")
PAGE_NUMBER = re.compile(
    r"[-–—\[( ]*(page|p\.|pg\.?)? ?(\d{1,3}|[ivx]{1,4})( ?(of|/) ?\d{1,3})?[-–—\]) ]*"
    r"|\d{1,3} ?\| ?p ?a ?g ?e",
    re.IGNORECASE,
)
_NUMBERED_HEADING = re.compile(r"(q|question|part|section|chapter|task) ?\d{1,2}[.:]?", re.I)
_LEADING_NUMBER = re.compile(rf"{RAISED}?(\d{{1,5}}){RAISED}? ?")
_MARGIN = 0.15  # of the page's height

_COLUMN = 12  # points: left edges are grouped this finely


@dataclass(frozen=True)
class TextLine:
    text: str
    left: float  # in points, from the left edge of the page
    right: float
    depth: float  # of the baseline, from the top
    points: float
    place: float  # the depth as a share of the page's height
    room: float  # the page's width
    artifact: bool = False
    after_number: float | None = None  # where its words begin, if a number comes first


def without_line_numbers(pages: list[list[TextLine]]) -> list[list[TextLine]]:
    """Line numbers stand outside the text and count its lines; a list's count only its items."""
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


def _in_the_margin(lines: list[TextLine]) -> list[tuple[int, TextLine]]:
    words = [line for line in lines if not line.text.isdecimal()]
    left = min((line.after_number or line.left for line in words), default=0)
    right = max((line.right for line in words), default=0)
    return [
        (int(number[1]), line)
        for line in sorted(lines, key=lambda line: line.depth)
        if (number := _LEADING_NUMBER.match(line.text))
        and (line.left < left - 0.8 * line.points or line.left > right)
    ]


def _unnumbered(line: TextLine) -> TextLine:
    text = _LEADING_NUMBER.sub("", line.text, count=1)
    return replace(line, text=text, left=line.after_number or line.left)


def without_margins(pages: list[list[TextLine]]) -> list[list[TextLine]]:
    edges = [_edge_lines(lines) for lines in pages]
    depths: dict[str, list[tuple[int, float]]] = defaultdict(list)
    for number, lines in enumerate(edges):
        for line in lines:
            depths[_pattern(line)].append((number, line.depth))

    def is_running(line: TextLine, number: int) -> bool:
        alike = {page for page, depth in depths[_pattern(line)] if abs(depth - line.depth) < 3}
        if line.artifact or PAGE_NUMBER.fullmatch(line.text):
            return True
        if _NUMBERED_HEADING.fullmatch(line.text) or not _stands_apart(line, pages[number]):
            return False
        return len(alike) >= max(2, len(pages) // 3) or _names_page(line, number + 1)

    running = [{id(line) for line in edge if is_running(line, n)} for n, edge in enumerate(edges)]
    return [
        [line for line in lines if id(line) not in dropped]
        for lines, dropped in zip(pages, running, strict=True)
    ]


def _edge_lines(lines: list[TextLine]) -> list[TextLine]:
    ordered = sorted(lines, key=lambda line: line.depth)
    top = [line for line in ordered[:3] if line.place < _MARGIN]
    return top + [line for line in ordered[-3:] if line.place > 1 - _MARGIN]


def _pattern(line: TextLine) -> str:
    return re.sub(r"\d+", "#", line.text)


def _stands_apart(line: TextLine, page: list[TextLine]) -> bool:
    """An essay that repeats itself can begin two pages with the same full line."""
    width = max(other.right for other in page) - min(other.left for other in page)
    if line.right - line.left < 0.75 * width and not ends_sentence(line.text):
        return True
    gaps = sorted(abs(other.depth - line.depth) for other in page if other is not line)
    return not gaps or gaps[0] > 1.8 * line.points or (len(gaps) > 1 and gaps[1] > 3 * line.points)


def _names_page(line: TextLine, number: int) -> bool:
    """Such as "Okafor 2", on the right of the second page, even if no other page has one."""
    if re.search(rf"\bpage {number}( of \d+)?$", line.text, re.IGNORECASE):
        return len(line.text) < 80
    on_the_right = line.left > line.room / 2 and not 0.1 < line.place < 0.9
    return on_the_right and line.text.endswith(f" {number}")


def lift_footnotes(
    pages: list[list[TextLine]],
) -> tuple[list[list[TextLine]], list[list[TextLine]]]:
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


def _footnotes(lines: list[TextLine], usual: float) -> dict[str, list[TextLine]]:
    marks = {number for line in lines for number in RAISED_TEXT.findall(line.text, 1)}
    notes: dict[str, list[TextLine]] = {}
    current: list[TextLine] = []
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


def _endnotes(lines: list[TextLine], later: list[TextLine]) -> set[str]:
    """The page's marks that start a line further on."""
    marks = {mark for line in lines for mark in _ENDNOTE_MARK.findall(line.text)}
    starts = (_ENDNOTE_START.match(line.text) for line in [*lines, *later] if marks)
    return marks & {start[1] or start[2] for start in starts if start}


def _unmarked(line: TextLine, notes: set[str]) -> TextLine:
    if RAISED not in line.text:
        return line
    text = re.sub(rf"^({RAISED_TEXT.pattern})(?=[A-Z][a-z])", r"\1 ", line.text)  # an endnote's own
    text = RAISED_TEXT.sub(lambda mark: "" if mark[1] in notes else mark[0], text)
    return replace(line, text=with_powers(text).strip())


def rebuild(lines: list[TextLine]) -> Iterator[Indented]:
    """Paragraphs, told apart by the spacing of their lines, their indents and where they stop."""
    if not lines:
        return
    layout = _Layout(lines)
    paragraph = [lines[0]]
    for line, following in pairwise(lines):
        if layout.ends_paragraph(line, following, is_first=len(paragraph) == 1):
            yield layout.indented(paragraph)
            paragraph = []
        paragraph.append(following)
    yield layout.indented(paragraph)


def join_lines(lines: list[TextLine]) -> str:
    return "".join(_with_ending(line.text) for line in lines)


def _with_ending(text: str) -> str:
    if len(text) > 1 and not text[-2].isspace():
        if text[-1] in "-\u2010\xad":
            return text[:-1] + LINE_END_HYPHEN
        if text[-1] in f"—–/{LINE_END_HYPHEN}":
            return text
    return text.replace(LINE_END_HYPHEN, "-") + " "


def _in_mid_sentence(line: TextLine, following: TextLine) -> bool:
    return following.text[0].islower() and not ends_sentence(line.text)


class _Layout:
    """How this document sets its lines, learnt from those that plainly run on."""

    def __init__(self, lines: list[TextLine]) -> None:
        pairs = [(a, b) for a, b in pairwise(lines) if b.depth > a.depth + 1]
        wrapped = [pair for pair in pairs if _in_mid_sentence(*pair)]
        self._pitch = median([_pitch(*pair) for pair in wrapped or pairs] or [1.2])
        self._edges: dict[int, float] = defaultdict(float)
        for line, _ in wrapped:
            column = round(line.left / _COLUMN)
            self._edges[column] = max(self._edges[column], line.right)
        self._near = {
            column: max(self._edges.get(column + step, 0) for step in range(-4, 2))
            for column in {round(line.left / _COLUMN) for line in lines}
        }
        self._widest = max(line.right for line in lines)
        self._left = min(line.left for line in lines)
        if not wrapped:
            self._widest = max(self._widest, 0.8 * lines[0].room)
        # Lines wrapped by counting letters stop short of the margin even where a word would fit.
        spare = sorted(self._spare(*pair) for pair in wrapped)
        self._ragged = max(0, spare[int(0.9 * len(spare))]) if spare else 0
        self._marked = any(self._has_gap(a, b) or _is_indented(b, a) for a, b in pairs[5:])

    def indented(self, paragraph: list[TextLine]) -> Indented:
        """One line shows only the indent of a first line, and a deep one is a second column's."""
        indent = min(line.left for line in paragraph) - self._left
        is_block = len(paragraph) > 1 and indent < paragraph[0].room / 4
        text = join_lines(paragraph)
        return Indented(text, indent if is_block and not LIST_MARKER.match(text) else 0)

    def ends_paragraph(self, line: TextLine, following: TextLine, *, is_first: bool) -> bool:
        if line.text.endswith(LINE_END_HYPHEN):
            return False
        if abs(line.points - following.points) > 0.12 * line.points:
            return not _in_mid_sentence(line, following)
        fill = (line.right - line.left) / max(1, self._edge(line, following) - line.left)
        stops_short = self._spare(line, following) > 1.5 * self._ragged + line.points
        if self._has_gap(line, following):  # which a floating picture can leave in mid-sentence
            runs_on = _in_mid_sentence(line, following) and not LIST_MARKER.match(following.text)
            return stops_short or not runs_on
        if LIST_MARKER.match(following.text):
            return stops_short or ends_sentence(line.text) or following.text[0] in "•\uf0b7"
        if not ends_sentence(line.text):
            return stops_short and fill < (0.5 if following.text[0].islower() else 0.8)
        # After one full line, an indent may be the hanging kind of a list or a bibliography.
        if _is_indented(following, line) and not (is_first and LIST_MARKER.match(line.text)):
            return True
        same_page = following.depth > line.depth
        if self._is_heading(following) and (not same_page or _is_centred(following)):
            return True
        if self._marked and same_page:
            return stops_short and fill < 0.8
        return self._spare(line, following) > self._ragged + 0.3 * line.points

    def _is_heading(self, line: TextLine) -> bool:
        is_short = line.right - line.left < 0.7 * (self._widest - self._left)
        return is_short and line.text[0].isupper() and not ends_sentence(line.text.rstrip(":"))

    def _has_gap(self, line: TextLine, following: TextLine) -> bool:
        pitch = _pitch(line, following)
        return pitch > self._pitch + (0.6 if _in_mid_sentence(line, following) else 0.2)

    def _edge(self, line: TextLine, following: TextLine) -> float:
        near = self._near[round(line.left / _COLUMN)]
        beside = following.right if following.left < line.right else 0
        return max(near or self._widest, line.right, beside)

    def _spare(self, line: TextLine, following: TextLine) -> float:
        """The room that would be left if the next line's first word were moved up to this one."""
        letter = (following.right - following.left) / len(following.text)
        word = (len(following.text.split(" ", 1)[0]) + 1) * letter
        return self._edge(line, following) - line.right - word


def _pitch(line: TextLine, following: TextLine) -> float:
    return (following.depth - line.depth) / max(line.points, following.points, 1)


def _is_indented(line: TextLine, than: TextLine) -> bool:
    return 0.7 * line.points < line.left - than.left < 8 * line.points


def _is_centred(line: TextLine) -> bool:
    return line.left > line.room / 4 and abs(line.left + line.right - line.room) < 2 * line.points
