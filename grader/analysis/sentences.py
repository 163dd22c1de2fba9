"""An essay's sentences, with the writer's own prose told apart from padding and headings."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from grader.analysis.injection import find_injections
from grader.analysis.matter import set_aside
from grader.text.runs import Run, repeated, seen_before, taken_from, word_runs
from grader.text.sentences import plain, split_paragraphs, split_sentences
from grader.text.words import WORD

RUN = 4  # words that are compared at a time
SHORTEST_COPY = 8  # words in a row; fewer may match a source by chance
SHORTEST_REPEAT = 20  # an honest conclusion may well say a phrase again
MOSTLY = 0.75
SHORTEST_REMAINDER = 4

_EXCERPT = re.compile(r"\S+(?:\s+\S+){0,79}")


@dataclass(frozen=True)
class Sentence:
    text: str  # exactly as in the essay
    paragraph: int
    copied: bool = False  # mostly taken from the rubric's sources
    injection: bool = False  # it speaks to the grader
    aside: bool = False  # in a heading, a table of contents or a list of references
    own: str = ""  # what can earn credit, in plain typography: none of those, and not repeated
    start: int = 0  # its place in the essay

    @property
    def excerpt(self) -> str:
        """The sentence, or its start where full stops were left out."""
        found = _EXCERPT.match(self.text)
        return found[0] if found else self.text


def source_runs(texts: Iterable[str]) -> frozenset[Run]:
    return frozenset(run for text in texts for run in word_runs(plain(text), RUN))


def read_sentences(essay: str, sources: frozenset[Run] = frozenset()) -> list[Sentence]:
    paragraphs = split_paragraphs(essay)
    split, aside = [list(split_sentences(each)) for each in paragraphs], set_aside(paragraphs)
    placed = [(text, index) for index, texts in enumerate(split) for text in texts]
    # A heading has no words here, so that the prose may say them again.
    plains = ["" if aside[paragraph] else plain(text) for text, paragraph in placed]
    said = [[word.lower() for word in WORD.findall(text)] for text in plains]
    stream = [word for each in said for word in each]
    in_source, said_before = taken_from(sources, stream, RUN), repeated(stream, RUN)
    copied, again = _long(in_source, SHORTEST_COPY), _long(said_before, SHORTEST_REPEAT)
    twins, injected = seen_before(map(tuple, said)), find_injections(split)

    sentences, start, place = [], 0, 0
    for at, (text, paragraph) in enumerate(placed):
        part = slice(start, start := start + len(said[at]))
        is_copy = _share(in_source[part]) >= MOSTLY or _share(copied[part]) > 0.5
        padding = max(_share(in_source[part]), _share(said_before[part])) >= MOSTLY
        own = ""
        if said[at] and not (padding or twins[at] or injected[at]):
            cut = [a or b for a, b in zip(copied[part], again[part], strict=True)]
            own = _without(plains[at], cut)
        place = essay.index(text, place)
        found = Sentence(text, paragraph, is_copy, injected[at], aside[paragraph], own, place)
        sentences.append(found)
        place += len(text)
    return sentences


def _long(covered: list[bool], shortest: int) -> list[bool]:
    kept: list[bool] = []
    for marked, stretch in groupby(covered):
        length = len(list(stretch))
        kept += [marked and length >= shortest] * length
    return kept


def _share(marks: list[bool]) -> float:
    return sum(marks) / max(len(marks), 1)


def _without(text: str, cut: list[bool]) -> str:
    """The sentence less the marked words, each with the punctuation that follows it."""
    if not any(cut):
        return text
    if cut.count(False) < SHORTEST_REMAINDER:
        return ""
    starts = [word.start() for word in WORD.finditer(text)]
    spans = zip(starts, [*starts[1:], len(text)], cut, strict=True)
    return "".join(text[start:end] for start, end, gone in spans if not gone).strip()
