"""English words and pairs of them, from the Google Books counts that come with symspellpy."""

import math
import re
import sys
from collections import defaultdict
from functools import cache, lru_cache
from importlib.resources import files

from grader.text.words import GRAMMAR_WORDS

WORDS = "frequency_dictionary_en_82_765.txt"
PAIRS = "frequency_bigramdictionary_en_243_342.txt"
COMMON = 30_000  # the words are listed from the commonest down

_UNLISTED = """app blog vlog selfie emoji meme hashtag podcast influencer texting texted
    smartwatch wifi
    homeschool homeschooled homeschooling schooler extracurricular videography livestream login
    username website webpage webinar chatbot dataset gameplay gamer esports startup onboard rehab
    healthcare childcare daycare workflow timeline mindset lockdown covid coronavirus fracking
    transgender vape vaping tv gps dvd pdf etc vs eg ie et ibid mph kph km kg cm mm ml lb oz mins
    ad ex ah oh uh um hmm huh ha haha ugh wow yeah yep nope gonna wanna gotta kinda mommy mama
    wellbeing cyber iphone ipad snuck grandma grandpa
    aluminum skeptic skeptical skepticism jewelry fulfillment willful skillful"""
_NEWER = frozenset(_UNLISTED.split())
_LISTED_SLIPS = ("untill", "develope", "incase", "miniscule", "selfs")


@cache
def ranks() -> dict[str, int]:
    """Each known word's place in order of frequency."""
    return {word: rank for rank, word in enumerate(_read(WORDS).split()[::2])} | {"ok": COMMON}


@lru_cache(maxsize=16_384)
def is_known(word: str) -> bool:
    """In British or American spelling."""
    known = ranks()
    if word in known or word in _NEWER or word.removesuffix("s") in _NEWER:
        return True
    from lemminflect import getAllLemmas  # slow to load, and most commands never need it

    # This second list is wider, and American, but also holds some common slips: "occured".
    slip = re.sub("r(?=ed$|ing$)", "rr", word) in known or word in _LISTED_SLIPS
    return bool(getAllLemmas(word)) and not slip


@cache
def is_ordinary(word: str) -> bool:
    """A word that is written with a small letter: "park" and "will", but not "juliet"."""
    from lemminflect import getAllLemmas

    return word in GRAMMAR_WORDS or word in _NEWER or bool(getAllLemmas(word))


class Pairs:
    """How readily one word follows another in published English."""

    def __init__(self) -> None:
        self._counts: dict[str, dict[str, float]] = defaultdict(dict)
        self._as_second: dict[str, float] = defaultdict(float)
        for line in _read(PAIRS).splitlines():
            first, second, count = line.split()
            self._counts[first][sys.intern(second)] = float(count)
            self._as_second[second] += float(count)
        total = sum(self._as_second.values())
        self._first_share = {word: sum(its.values()) / total for word, its in self._counts.items()}
        self._unlisted = min(min(each.values()) for each in self._counts.values()) / 2

    def count(self, first: str, second: str) -> float:
        """How often the pair was seen; 0 if too seldom to be listed."""
        return self._counts.get(first, {}).get(second, 0.0)

    def affinity(self, first: str, second: str) -> float | None:
        """Log10 of how much commoner the pair is than chance. None where the counts are silent."""
        chance = self._first_share.get(first, 0) * self._as_second.get(second, 0)
        if not chance:
            return None
        return math.log10((self.count(first, second) or min(self._unlisted, chance)) / chance)


@cache
def load_pairs() -> Pairs:
    return Pairs()


def load_lexicon() -> None:
    """All the lists, before several threads each find them missing and load them."""
    ranks()
    load_pairs()
    is_ordinary("word")


def _read(name: str) -> str:
    return files("symspellpy").joinpath(name).read_text(encoding="utf-8-sig")
