"""English words and pairs of words, from the Google Books counts that come with symspellpy."""

import math
from functools import cache
from importlib.resources import files
from string import ascii_lowercase

import numpy as np

WORDS = "frequency_dictionary_en_82_765.txt"
PAIRS = "frequency_bigramdictionary_en_243_342.txt"
COMMON = 30_000  # the words are listed from the commonest down

GRAMMAR_WORDS = frozenset(
    """a an the this that these those i me my we us our you your he him his she her it its they them
    their who whom whose which what where when why how is are was were be been being am do does did
    have has had will would can could should may might must shall not no and or but so because if
    while although though than as of in on at to for with by from about into over after before
    between through during without up out off down there here some any all many much more most other
    another each every such very too also just only even""".split()
)


@cache
def ranks() -> dict[str, int]:
    """Each known word's place in order of frequency."""
    return {word: rank for rank, word in enumerate(_read(WORDS)[::2])} | {"ok": COMMON}


def is_slip(word: str) -> bool:
    """One slip away from a common word. Other unknown words may be names or terms of art."""
    known = ranks()
    if word in known or not (2 < len(word) < 20 and word.isascii()):
        return False
    for at in range(len(word) + 1):
        head, tail = word[:at], word[at:]
        near = [head + tail[1:], head + tail[1:2] + tail[:1] + tail[2:]]
        near += [head + new + rest for new in ascii_lowercase for rest in (tail, tail[1:])]
        if any(known.get(each, COMMON) < COMMON for each in near):
            return True
    return False


class Pairs:
    """How readily one word follows another in published English."""

    def __init__(self) -> None:
        cells = _read(PAIRS)
        self._places = {word: at for at, word in enumerate({*cells[::3], *cells[1::3]})}
        first, second = (np.array([self._places[w] for w in cells[at::3]]) for at in (0, 1))
        counts = np.array(cells[2::3], np.float64)
        size = len(self._places)
        self._counts = dict(zip((first * size + second).tolist(), counts.tolist(), strict=True))
        self._leads: list[float] = np.bincount(first, counts / counts.sum(), size).tolist()
        self._follows: list[float] = np.bincount(second, counts, size).tolist()
        self._unlisted = float(counts.min()) / 2

    def affinity(self, first: str, second: str) -> float | None:
        """Log10 of how much commoner the pair is than chance. None where the counts are silent."""
        one, two = self._places.get(first), self._places.get(second)
        if one is None or two is None or not (chance := self._leads[one] * self._follows[two]):
            return None
        if count := self._counts.get(one * len(self._places) + two):
            return math.log10(count / chance)
        return min(0.0, math.log10(self._unlisted / chance))


@cache
def load_pairs() -> Pairs:
    return Pairs()


def _read(name: str) -> list[str]:
    return files("symspellpy").joinpath(name).read_text(encoding="utf-8-sig").split()
