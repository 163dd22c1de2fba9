"""Rebuilding paragraphs from lines, by their spacing, their indents and where they stop."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from grader.files.formats.pdf.lines import Line
from grader.files.formats.pdf.spelling import LINE_END_HYPHEN
from grader.files.formats.plain import ends_sentence
from grader.files.formats.quotations import Indented
from grader.files.prose import LIST_MARKER

_COLUMN = 12  # points: left edges are grouped this finely


def rebuild(lines: list[Line]) -> Iterator[Indented]:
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


def join_lines(lines: list[Line]) -> str:
    return "".join(_with_ending(line.text) for line in lines)


def _with_ending(text: str) -> str:
    if len(text) > 1 and not text[-2].isspace():
        if text[-1] in "-\u2010\xad":
            return text[:-1] + LINE_END_HYPHEN
        if text[-1] in f"—–/{LINE_END_HYPHEN}":
            return text
    return text.replace(LINE_END_HYPHEN, "-") + " "


def _in_mid_sentence(line: Line, following: Line) -> bool:
    return following.text[0].islower() and not ends_sentence(line.text)


class _Layout:
    """How this document sets its lines, learnt from those that plainly run on."""

    def __init__(self, lines: list[Line]) -> None:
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

    def indented(self, paragraph: list[Line]) -> Indented:
        """One line shows only the indent of a first line, and a deep one is a second column's."""
        indent = min(line.left for line in paragraph) - self._left
        is_block = len(paragraph) > 1 and indent < paragraph[0].room / 4
        text = join_lines(paragraph)
        return Indented(text, indent if is_block and not LIST_MARKER.match(text) else 0)

    def ends_paragraph(self, line: Line, following: Line, *, is_first: bool) -> bool:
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

    def _is_heading(self, line: Line) -> bool:
        is_short = line.right - line.left < 0.7 * (self._widest - self._left)
        return is_short and line.text[0].isupper() and not ends_sentence(line.text.rstrip(":"))

    def _has_gap(self, line: Line, following: Line) -> bool:
        pitch = _pitch(line, following)
        return pitch > self._pitch + (0.6 if _in_mid_sentence(line, following) else 0.2)

    def _edge(self, line: Line, following: Line) -> float:
        near = self._near[round(line.left / _COLUMN)]
        beside = following.right if following.left < line.right else 0
        return max(near or self._widest, line.right, beside)

    def _spare(self, line: Line, following: Line) -> float:
        """The room that would be left if the next line's first word were moved up to this one."""
        letter = (following.right - following.left) / len(following.text)
        word = (len(following.text.split(" ", 1)[0]) + 1) * letter
        return self._edge(line, following) - line.right - word


def _pitch(line: Line, following: Line) -> float:
    return (following.depth - line.depth) / max(line.points, following.points, 1)


def _is_indented(line: Line, than: Line) -> bool:
    return 0.7 * line.points < line.left - than.left < 8 * line.points


def _is_centred(line: Line) -> bool:
    return line.left > line.room / 4 and abs(line.left + line.right - line.room) < 2 * line.points
