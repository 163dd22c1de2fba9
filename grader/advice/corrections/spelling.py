"""Misspelt words, by the noisy channel: which word was most likely meant, and how sure is that?

A word that the dictionary lacks may be a subject's term, a name or another language's. So being
such a word competes with every fix, and a fix is offered only where it far outweighs all rivals.
Likelihoods and costs are in powers of ten.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from functools import cache, lru_cache
from itertools import accumulate
from string import ascii_lowercase

from lemminflect import getAllLemmas
from symspellpy.editdistance import DamerauOsa

from grader.advice.corrections.words import (
    CLOSED,
    PROPER,
    Slip,
    Word,
    cased,
    entry,
    inflected,
    listed,
)
from grader.text.lexicon import COMMON, is_known, load_pairs, ranks
from grader.text.words import stem

SURE = 0.99  # the fix's share of the likelihood of all readings
DOUBT = 0.03  # the most that is left to the word being right, for it to be queried
EVERYDAY = 1_500  # a word's rank by frequency
USED_NEARBY = 1.2  # for a word that the essay or the assignment has elsewhere
UNLISTED, UNLISTED_LETTER = -4.4, -0.8  # the likelihood of a right word that is not in the list
SIGN = 1.2  # for each sign of being one
SET_PAIR = 2.0  # two words that meet this much more often than by chance are a set phrase

# What each slip costs.
DOUBLING, SILENT, VOWEL, SWAP, OMITTED, ALIKE, STRAY = 1.2, 2.0, 2.4, 2.4, 2.7, 2.8, 4.0
_VOWELS = "aeiouy"
_vowels = re.compile(f"[{_VOWELS}]").findall
_ALIKE = listed("cs ck cq sz gj dt bp bd mn fv")
_ENDING = re.compile(r"(?:ed|ing|ly|(?<![su])s)$")

# The ranked list is British. Each of these may turn one of its words into an American one.
_AMERICAN = {
    "our": "or",
    "tre$": "ter",
    "tre(?=[sd])": "tere",
    "(?<=[^cv][iy])s(?=[eia])": "z",
    "ll(?=ed|ing|[eo]r)": "l",
    "(?<=[fc]en)ce": "se",
}
_COMMON_AT_SCHOOL = listed("texting texted extracurricular homeschool")
_AFFIX = re.compile(
    r"^(?:un|non|re|pre|post|anti|over|under|sub|super|inter|multi|micro|cyber|bio|eco|co|mis|de)"
    r"|(?:less|ness|ful|like|able|ish|ism|ists?|[eo]rs?|ly|wide|al|ive)$"
)
_MISSING_APOSTROPHE = {"im": "I'm", "ive": "I've", "cant": "can't", "wont": "won't"}
_MISSING_APOSTROPHE |= {"wouldve": "would've", "shouldve": "should've"}
_MISSING_APOSTROPHE |= {
    f"{owners}s": f"{owners}'s" for owners in ("children", "men", "women", "someone")
}
_AFTER_WANT = listed(", to a an the my your our their it them him her me us everyone people more")
_RUDE = listed(
    """ass asses anal anus bitch boob boobs butt cock cocks cum cunt dick fag fuck fucking horny
    nude penis piss porn pubic pussy rape raped sex sexy shit slut tits whore"""
)
_SOUNDS = [
    (re.compile(letters, re.MULTILINE), sound)
    for letters, sound in (
        ("ph", "f"),
        ("(?:[tsc]|ss)i(?=[aou])|sh|t?ch", "S"),
        ("x", "ks"),
        ("s?c(?=[eiy])|z", "s"),
        ("c|q", "k"),
        ("d?g(?=[eiy])", "j"),
        (r"(.)\1", r"\1"),
        ("^[aeiou]", "A"),
        ("(?<=.)[aeiouyhw]", ""),
    )
]


def misspelling(word: Word, accepted: Collection[str], used: Counter[str]) -> Slip | None:
    """`accepted` holds names and the assignment's words; `used` counts those and the essay's."""
    written = word.lower
    if written == "wont" and word.after.lower in _AFTER_WANT:
        return None
    if written in _MISSING_APOSTROPHE and word.before.lower not in ("is", "was", "his", "their"):
        return _slip(word, _MISSING_APOSTROPHE[written])
    if written.endswith("'nt"):
        return _slip(word, _contraction(written))
    if is_known(written):
        return _slip(word, _in_set_phrase(word))
    if written in accepted or not _is_plain_word(word):
        return None
    return _slip(word, _contraction(written)) or _unknown(word, used)


def _slip(word: Word, fix: str) -> Slip | None:
    capital = fix in PROPER or fix.startswith(("i'", "i "))
    return Slip(word.start, word.end, cased(fix, "A" if capital else word.text)) if fix else None


def _is_plain_word(word: Word) -> bool:
    text = word.text
    if not (text.isascii() and text.isalpha() and text[1:].islower() and 2 < len(text) < 25):
        return False
    foreign = word.before.lower in ("de", "la", "le", "el", "al", "van", "von")
    return not (word.is_name or foreign or (text[0].isupper() and word.after.is_name))


def _contraction(word: str) -> str:
    word = word.replace("'", "")
    spellings = (f"{word[:-at]}'{word[-at:]}" for at in (1, 2))
    return next((each for each in spellings if each in ranks()), "")


def _in_set_phrase(word: Word) -> str:
    """A real word for another that sounds like it: "Electoral Collage", "greenhouse affect"."""
    first = word.before
    if not (first.entry.tags and word.entry.tags) or load_pairs().count(first.lower, word.lower):
        return ""
    for near in _by_sound().get(_sound(word.lower), ()):
        if len(near) != len(word.lower) or stem(near) == stem(word.lower) or word.is_verb:
            continue
        alike = len(near) > 4 and DamerauOsa().distance(word.lower, near, 1) == 1
        if alike and _rank(near) < _rank(word.lower) and _affinity(first.lower, near) > SET_PAIR:
            return near
    return ""


def _unknown(word: Word, used: Counter[str]) -> Slip | None:
    """Where it is surely a slip, but not surely for one word, the note offers no fix."""
    likelihood = {
        fix: 10 ** (score + _fit(word, fix) + USED_NEARBY * (fix in used and fix not in CLOSED))
        for fix, score in _candidates(word.lower).items()
    }
    if not likelihood:
        return None
    fix, british = max(likelihood, key=likelihood.__getitem__), _british()
    # "Center" is no rival to "centre".
    same = [each for each in likelihood if british.get(each, each) == british.get(fix, fix)]
    unlisted = 10 ** _as_it_stands(word, used)
    everything = sum(likelihood.values()) + unlisted
    sure = sum(map(likelihood.__getitem__, same)) >= SURE * everything
    owns = entry(fix).tags == {"NNS"} and word.after.can_be("NN", "NNS") and not word.after.is_verb
    if _is_derived(word.lower) and fix[:3] != word.lower[:3]:
        return None  # "distractive" is not "destructive"
    if sure and not owns and _is_offered(fix, word):  # "the childs toy" needs an apostrophe
        return _slip(word, fix)
    if unlisted <= DOUBT * everything and _is_offered(fix, word):
        return Slip(word.start, word.end, "", "Check the spelling.")
    return None


def _as_it_stands(word: Word, used: Counter[str]) -> float:
    """How likely it is to be a right word that the list lacks."""
    beside = [each.lower for each in (word.before, word.after) if each.text.isalpha()]
    in_foreign_phrase = not all(map(is_known, beside))
    signs = (
        word.text[0].isupper(),
        _is_derived(word.lower),
        word.lower.endswith(("a", "i", "o", "u", "us")),  # as few English words do
        used[word.lower] > 1,
        in_foreign_phrase,
        in_foreign_phrase and len(word.text) < 5,
    )
    return UNLISTED + UNLISTED_LETTER * len(word.text) + SIGN * sum(signs)


def _is_offered(fix: str, word: Word) -> bool:
    """The list holds names too. Any short word is close to some rare word."""
    rank = max(map(_rank, fix.split()))
    ordinary = not fix.isalpha() or fix in CLOSED | PROPER or entry(fix).tags or _is_derived(fix)
    if fix in _RUDE or (word.text.istitle() and entry(fix).noun and len(fix) < 8):
        return False  # a name stands where a noun does
    return rank < (COMMON if ordinary and len(word.text) > 4 else EVERYDAY)


def _fit(word: Word, fix: str) -> float:
    """How much likelier the words on either side make it. They may be wrong themselves."""
    parts = fix.split()
    beside = _affinity(word.before.lower, parts[0]), _affinity(parts[-1], word.after.lower)
    return sum(0.7 * max(each, -1.0) for each in beside)


def _affinity(first: str, second: str) -> float:
    return load_pairs().affinity(first, second) or 0.0


@lru_cache(maxsize=4096)
def _candidates(word: str) -> dict[str, float]:
    """How likely each word is to be meant, and then to be written as this one."""
    sound, index = _sound(word), _by_sound()
    keys = {sound, *_one_slip_from(sound, "Sbdfgjklmnprstv")}
    most, letters, distance = 2 + (len(word) > 6), set(word), DamerauOsa().distance
    # An edit brings in one new letter at most, which rules most words out far more cheaply.
    near = {e for key in keys for e in index.get(key, ()) if len(set(e) - letters) <= most}
    near = {each for each in near if distance(word, each, most) > 0}
    near |= _usual_words().intersection(_one_slip_from(word, ascii_lowercase))
    scores = {each: _frequency(each) - _cost(word, each) for each in sorted(near)}
    if form := _irregular(word):
        scores[form] = _frequency(form)
    for first, second in ((word[:at], word[at:]) for at in range(1, len(word))):
        common = max(_rank(first), _rank(second)) < COMMON
        if common and not CLOSED.isdisjoint((first, second)) and not _is_derived(word):
            together = _frequency(first) + _frequency(second) + _affinity(first, second)
            scores[f"{first} {second}"] = together - OMITTED
    return scores


def _rank(word: str) -> int:
    return 1000 if word in _COMMON_AT_SCHOOL else ranks().get(_british().get(word, word), 10**6)


def _frequency(word: str) -> float:
    """By Zipf's law, a little steeper, as students keep to the commoner words."""
    return -1.25 * math.log10(_rank(word) + 20)


def _cost(written: str, meant: str) -> float:
    """An edit distance in which each kind of slip has its own cost."""
    omitted = [_letter_cost(meant, at, OMITTED) for at in range(len(meant))]
    rows = [list(accumulate(omitted, initial=0.0))]
    for i, letter in enumerate(written):
        stray, above = _letter_cost(written, i, STRAY), rows[i]
        rows.append(row := [above[0] + stray])
        for j, other in enumerate(meant):
            changed = above[j] + _change_cost(letter, other)
            if i and j and letter == meant[j - 1] and other == written[i - 1]:
                changed = min(changed, rows[i - 1][j - 1] + SWAP)
            row.append(min(changed, above[j + 1] + stray, row[j] + omitted[j]))
    # Writers seldom miss the first letter or the stressed vowel, or add an ending by mistake.
    ending = _ENDING.search(written)
    lost_ending = ending is not None and not meant.endswith(ending[0][-1])
    cost = rows[-1][-1] + 1.5 * lost_ending
    cost += (written[0] != meant[0]) + 0.5 * (_vowels(written)[:1] != _vowels(meant)[:1])
    return cost * (0.85 if _sound(written) == _sound(meant) else 1)


def _letter_cost(word: str, at: int, usual: float) -> float:
    """Of a letter that only one of the two words has."""
    if at and word[at] == word[at - 1]:
        return DOUBLING
    if word[at] == "e":
        return SILENT if at > 1 else VOWEL
    return min(usual, ALIKE) if word[at] in _VOWELS + "h" else usual


@cache
def _change_cost(written: str, meant: str) -> float:
    if written == meant:
        return 0.0
    if written in _VOWELS and meant in _VOWELS:
        return VOWEL
    return ALIKE if written + meant in _ALIKE or meant + written in _ALIKE else STRAY


def _irregular(word: str) -> str:
    """A regular ending on a word that does not take it: "falled", "childs", "studys"."""
    for ending, tag in (("ed", "VBD"), ("d", "VBD"), ("s", "NNS"), ("s", "VBZ")):
        base = word.removesuffix(ending)
        if base != word and _rank(base) < 15_000 and len(base) > 2:
            fits = entry(base).verbal > 0.3 if tag[0] == "V" else entry(base).noun == base
            form = inflected(base, tag) if fits and (ending != "d" or base[-1] == "e") else ""
            if (form != base or tag == "VBD") and form in ranks():
                return form
    return ""


def _is_derived(word: str) -> bool:
    """Like "driverless" or "healthcare": made in a regular way from words that are known."""
    stems = [word[: each.start()] + word[each.end() :] for each in _AFFIX.finditer(word)]
    if any(len(each) > 3 and (is_known(each) or each + "e" in ranks()) for each in stems):
        return True
    halves = ((word[:at], word[at:]) for at in range(4, len(word) - 3))
    return any(entry(first).noun and entry(second).tags for first, second in halves)


def _one_slip_from(word: str, letters: str) -> Iterator[str]:
    for at in range(len(word) + 1):
        head, tail = word[:at], word[at:]
        yield from (head + tail[1:], head + tail[1:2] + tail[:1] + tail[2:])
        yield from (head + new + rest for new in letters for rest in (tail, tail[1:]))


@lru_cache(maxsize=4096)
def _sound(text: str) -> str:
    """Of a word, or of a word on each line."""
    for letters, sound in _SOUNDS:
        text = letters.sub(sound, text)
    return text


@cache
def _british() -> dict[str, str]:
    """The listed spelling of each American one."""
    common, found = [*ranks()][:COMMON], {}
    for letters, american in _AMERICAN.items():
        for word in filter(re.compile(letters).search, common):
            other = re.sub(letters, american, word).replace("teres", "ters")
            if len(other) > 4 and ranks().get(other, COMMON) >= COMMON and getAllLemmas(other):
                found[other] = word
    return found


@cache
def _usual_words() -> frozenset[str]:
    known = (*ranks(), *_british(), *_COMMON_AT_SCHOOL)
    return frozenset(each for each in known if _rank(each) < 2 * COMMON)


@cache
def _by_sound() -> dict[str, list[str]]:
    index, words = defaultdict(list), (*[*ranks()][:COMMON], *_british(), *_COMMON_AT_SCHOOL)
    for word, sound in zip(words, _sound("\n".join(words)).split("\n"), strict=True):
        index[sound].append(word)
    return index
