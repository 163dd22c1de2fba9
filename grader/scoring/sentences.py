"""Cutting an essay into sentences, and telling the writer's own words from padding."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

WORD = re.compile(r"@?[^\W_]+(?:'[^\W_]+)*")
RUN = 8  # this many words in the same order do not recur by chance
LONGEST = 70  # words; anything longer is several sentences without their full stops

_PARAGRAPH_BREAK = re.compile(r"\n\s*\n")
_STOP = re.compile(r"""[.!?…]+["'”’)\]*_]*(?:\s+|(?<=[a-z]{2}[.!?])(?=[A-Z][a-z ]))""")
_ABBREVIATION = re.compile(
    r"(?:\b(?:Mr|Mrs|Ms|Dr|Prof|St|Jr|Sr|vs|pp?|pg|al|cf|e\.g|i\.e|[A-HJ-Z]|U\.S|[ap]\.m)|^\d+)\.\s*$"
)
_TYPOGRAPHY = str.maketrans("‘’‚`´“”„«»‐‑", "'''''\"\"\"\"\"--", "\u200b\u200c\u200d\ufeff*_#")

Run = tuple[str, ...]


@dataclass(frozen=True)
class Sentence:
    text: str  # exactly as in the essay
    paragraph: int
    copied: bool = False  # mostly taken from the rubric's sources
    own: str = ""  # what can earn credit, in plain typography: not copied, repeated or an order


def split_paragraphs(text: str) -> list[str]:
    return [part.strip() for part in _PARAGRAPH_BREAK.split(text) if part.strip()]


def split_sentences(paragraph: str) -> Iterator[str]:
    start = 0
    for stop in _STOP.finditer(paragraph):
        if not _ABBREVIATION.search(paragraph[max(start, stop.start() - 8) : stop.end()]):
            yield paragraph[start : stop.end()].strip()
            start = stop.end()
    if paragraph[start:].strip():
        yield paragraph[start:].strip()


def plain(text: str) -> str:
    """The same words, however they were wrapped, hyphenated or quoted."""
    text = unicodedata.normalize("NFKC", text.translate(_TYPOGRAPHY))
    text = re.sub(r"\u00ad\s*|(?<=[a-z])-\s+(?=[a-z])", "", text)
    return " ".join(text.split())


def words(text: str) -> list[str]:
    return WORD.findall(text.lower())


def runs(found: Sequence[str]) -> Iterator[Run]:
    return (tuple(found[at : at + RUN]) for at in range(len(found) - RUN + 1))


def read_sentences(paragraphs: Sequence[str], sources: frozenset[Run]) -> list[Sentence]:
    sentences, seen = [], set()
    for index, paragraph in enumerate(paragraphs):
        for text in split_sentences(paragraph):
            said = tuple(words(plain(text)))
            copied = 2 * sum(run in sources for run in runs(said)) > max(len(said) - RUN + 1, 0)
            own = "" if copied or said in seen or not said else plain(text)
            seen.add(said)
            sentences.append(Sentence(text, index, copied, own))
    return sentences
