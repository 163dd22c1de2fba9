"""An essay's words, in the form in which texts are compared."""

import re
import unicodedata
from functools import lru_cache

# Chinese and Japanese put no spaces between words, so each of their characters counts as one.
UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
WORD = re.compile(rf"[{UNSPACED}]|[^\W_{UNSPACED}]+(?:'[A-Za-z]+)?")
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]")
_POWER_OR_FRACTION = re.compile(r"(?<=\d)(?:([⁻⁰¹²³⁴-⁹]+)|[¼-¾⅐-⅞])")
_TYPOGRAPHY = str.maketrans("‘’‚`´“”„«»‐‑", "'''''\"\"\"\"\"--")
_ENDING = re.compile(r"(?<=...)(?:'s|ies|ied|ing|ed|es|ly|(?<!s)s|e|y)$")
_DOUBLED = re.compile(r"(?<=..)([bdgnprt])\1$")
_GRAMMAR = """a an the this that these those i me my we us our you your he him his she her it its
    they them their who whom whose which what where when why how is are was were be been being am do
    does did have has had will would can could should may might must shall not no and or but so
    because if while although though than as of in on at to for with by from about into over after
    before between through during without up out off down there here some any all many much more
    most other another each every such very too also just only even"""
GRAMMAR_WORDS = frozenset(_GRAMMAR.split())


def normalised(text: str) -> str:
    """With plain quotation marks and hyphens, and no invisible or ornamental characters."""
    if text.isascii():
        return text.replace("`", "'")
    text = _POWER_OR_FRACTION.sub(_set_apart, text)
    # Before NFKC, which takes an acute accent apart, and after, which makes new marks.
    text = unicodedata.normalize("NFKC", text.translate(_TYPOGRAPHY))
    return _INVISIBLE.sub("", text).translate(_TYPOGRAPHY)


def _set_apart(found: re.Match[str]) -> str:
    """Or NFKC would make 104 of 10⁴, and 21/2 of 2½."""
    return f"^{found[0]}" if found[1] else f" {found[0]}"


def folded(text: str) -> str:
    return normalised(text).lower()


@lru_cache(maxsize=16_384)
def stem(word: str) -> str:
    """Crude, but alike for most forms of a word."""
    return _DOUBLED.sub(r"\1", _ENDING.sub("", _ENDING.sub("", word)))


def words_of(text: str) -> list[str]:
    return WORD.findall(folded(text))


def root(word: str) -> str:
    """Short enough that "electoral" meets "election"."""
    return stem(word)[:5]


def roots_of(text: str) -> set[str]:
    """Of its words of content."""
    return {root(word) for word in words_of(text) if word not in GRAMMAR_WORDS}
