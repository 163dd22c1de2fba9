"""Block quotations. Each is put in quotation marks, which is how every later step knows one."""

import math
import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

DECLARED = math.inf  # the indent of a paragraph that its format calls a quotation

_STEP = 14  # points: the least that shows as an indent
_MOST_QUOTED = 0.8  # of the text; beyond that, the indent is only how the essay is laid out
_CITED = re.compile(r"(?<=[.!?…\"”’'])\s*\([^()]{1,80}\)\.?$")
_LEADS_IN = re.compile(r"\S \S+ \S+[:,—]$")
_IN_MARKS = re.compile(r"[\"“‘'«].*[\"”’'»]\W?", re.DOTALL)
_INNER_MARKS = str.maketrans('“”"', "‘’'")


class Indented(NamedTuple):
    text: str
    indent: float = 0  # points, of every line and not of the first alone


def with_quotation_marks(paragraphs: Sequence[Indented]) -> list[str]:
    filled = [Indented(text.strip(), indent) for text, indent in paragraphs if text.strip()]
    blocks = [list(run) for _, run in groupby(filled, lambda each: round(each.indent / _STEP, 0))]
    edged = [[Indented("")], *blocks, [Indented("")]]
    quoted = [
        _is_quotation(before[-1], block, after[0])
        for before, block, after in zip(edged, blocks, edged[2:], strict=False)
    ]
    marked = [(each.text, q) for block, q in zip(blocks, quoted, strict=True) for each in block]
    if sum(len(text) for text, q in marked if q) > _MOST_QUOTED * sum(len(t) for t, _ in marked):
        return [text for text, _ in marked]
    return [_in_marks(text) if is_quoted else text for text, is_quoted in marked]


def _is_quotation(before: Indented, block: list[Indented], after: Indented) -> bool:
    """Writers indent for other reasons too, so the text must also lead into it, or cite it."""
    indent = block[0].indent
    if indent == DECLARED:
        return True
    set_in = before.text and indent - max(before.indent, after.indent) >= _STEP
    return bool(set_in and (_LEADS_IN.search(before.text[-200:]) or _CITED.search(block[-1].text)))


def _in_marks(text: str) -> str:
    cited = _CITED.search(text)
    words, source = (text[: cited.start()], cited[0]) if cited else (text, "")
    return text if _IN_MARKS.fullmatch(words) else f"“{words.translate(_INNER_MARKS)}”{source}"
