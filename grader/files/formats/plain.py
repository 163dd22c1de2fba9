"""Plain text, whose paragraphs have to be told from its line breaks."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from grader.files import limits
from grader.files.kinds import Identified
from grader.files.prose import (
    LIST_MARKER,
    QUOTATION_STYLE,
    STROKE,
    Document,
    Indented,
    compose,
    with_quotation_marks,
)

_LINE_END = re.compile("\r{0,2}\n|[\r\x0b\x0c\x85\u2028\u2029]")
_WRAP_WIDTHS = range(30, 135)
_SENTENCE_END = re.compile(r"[.!?:…][\"'”’)\]]*\d{0,3}$")


def read_text(file: Identified) -> Document:
    return read_plain(file.text)


def read_plain(text: str) -> Document:
    limits.check_length(len(text))
    found = []
    for is_quoted, lines in groupby(_LINE_END.split(text), lambda line: line.startswith("> ")):
        part = "\n".join(line[2:] if is_quoted else line for line in lines)
        found += [
            Indented(p, QUOTATION_STYLE if is_quoted else _points(p)) for p in paragraphs_of(part)
        ]
    return compose(with_quotation_marks(found))


def _points(paragraph: str) -> float:
    """Of its indent, as a typewriter would set it."""
    return 0 if LIST_MARKER.match(paragraph) else 7.2 * _indent(paragraph[:80].expandtabs(5))


def ends_sentence(line: str) -> bool:
    return bool(_SENTENCE_END.search(line[-12:].replace(STROKE, "")))


def paragraphs_of(text: str) -> Iterator[str]:
    """Each line is a paragraph, unless the text was wrapped at a fixed width."""
    lines = [line.rstrip() for line in _LINE_END.split(text)]
    if _is_double_spaced(lines):
        halved = re.sub(r"\n+", lambda gap: "\n" if len(gap[0]) <= 2 else "\n\n", "\n".join(lines))
        lines = halved.split("\n")
    width = _wrap_width(lines)
    spaced = bool(re.search(r"[.!?\"”]\n\n+.", "\n".join(lines)))  # blank lines part paragraphs
    paragraph: list[str] = []
    for line, following in pairwise([*lines, ""]):
        if width and line and following and _runs_on(line, following, width, spaced=spaced):
            paragraph.append(line if re.search(r"\w-$", line[-2:]) else line + " ")
        else:
            yield "".join([*paragraph, line])
            paragraph = []


def _is_double_spaced(lines: list[str]) -> bool:
    """A blank line after every line of wrapped text, as from a typewriter or a bad conversion."""
    filled = [line for line in lines if line]
    if len(filled) < 8 or any(line and following for line, following in pairwise(lines)):
        return False
    broken = sum(not ends_sentence(a) and b[0].islower() for a, b in pairwise(filled))
    return broken > len(filled) / 2 and _wrap_width(filled) is not None


def _wrap_width(lines: list[str]) -> int | None:
    """The width at which lines were broken, if many of them stop there in mid-sentence."""
    lengths = sorted(len(line) for line in lines if " " in line.strip())
    if not lengths:
        return None
    width = lengths[int(0.9 * len(lengths))]
    full = [
        line
        for line, following in pairwise(lines)
        if line and following and _is_full(line, following, width)
    ]
    broken = sum(not ends_sentence(line) for line in full)
    return width if width in _WRAP_WIDTHS and broken >= max(1, len(full) / 2) else None


def _is_full(line: str, following: str, width: int) -> bool:
    return len(line) + 1 + len(following.split(None, 1)[0]) > 0.9 * width


def _runs_on(line: str, following: str, width: int, *, spaced: bool) -> bool:
    if LIST_MARKER.match(following):
        return _is_full(line, following, width) and not (
            ends_sentence(line) or LIST_MARKER.match(line)
        )
    if not ends_sentence(line):
        return _is_full(line, following, width) or following.lstrip()[0].islower()
    if _indent(following) > _indent(line):
        return False
    if spaced:
        return _is_full(line, following, width)
    return len(line) + 1 + len(following.split(None, 1)[0]) > width


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
