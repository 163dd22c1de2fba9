"""Putting right the words that typesetting broke, so that none counts as a student's mistake."""

import re
from collections import defaultdict
from itertools import product

from grader.text.language import is_english
from grader.text.lexicon import ranks

LINE_END_HYPHEN = "\ufffe"

# What a font leaves where it does not say which letters a shape stands for.
LOST = re.compile("[\x01-\x08\x0e-\x1f\ufffd\ue000-\uf8ff]")
_WITH_LOST_LETTERS = re.compile(rf"(?<![^\W\d])([^\W\d]{{0,30}}){LOST.pattern}([^\W\d]{{0,30}})")
_BROKEN = re.compile(rf"(?<!\w)(\w*+){LINE_END_HYPHEN}(?=(\w*))")
_LIGATURES = ("fi", "fl", "ff", "ffi", "ffl", "ti", "tt", "ft", "tf", "Th")
# Printed to PDF, Calibri's ligatures come out as these letters.
_CALIBRI = str.maketrans({"Ɵ": "ti", "Ʃ": "tt", "ƞ": "tf", "Ō": "ft", "ƫ": "tti"})
_WITH_CALIBRI = re.compile(r"\b(?=\w{0,30}[ƟƩƞŌƫ])\w+")
_WORD = re.compile(r"[^\s—–]{2,30}")
_AROUND = ".,;:!?()[]\"'“”‘’"
_ORDINAL = re.compile(r"\d*(?:1st|2nd|3rd|\dth)")
_KEEP_HYPHEN = ("anti", "e", "non", "self", "well")


def mend(paragraphs: list[str]) -> list[str]:
    paragraphs = [
        each if each.isascii() else _WITH_CALIBRI.sub(_spelt_out, each) for each in paragraphs
    ]
    for (glyph, letters), words in _stand_ins(" ".join(paragraphs)).items():
        if glyph and not glyph.islower():  # a small letter for two could be the writer's own slip
            paragraphs = [_with_ligature(each, glyph, letters, words) for each in paragraphs]
    whole = " ".join(paragraphs).lower()
    if LINE_END_HYPHEN not in whole and not LOST.search(whole):
        return paragraphs
    unbroken = re.sub(rf"(?<!\w)\w*+{LINE_END_HYPHEN}\w*", " ", whole)
    used = set(re.findall(r"\w+", unbroken)) if unbroken != whole else set()
    hyphenated = set(re.findall(r"(?<!\w)(\w++)-(?=(\w+))", unbroken)) if used else set()

    def rejoin(broken: re.Match[str]) -> str:
        in_compound = broken.string[broken.start() - 1 : broken.start()] == "-"
        halves = (broken[1].lower(), broken[2].lower())
        capitalised = broken[2][:1].isupper() and not broken[1].isupper()
        keep = capitalised or halves in hyphenated or _is_compound(*halves, used, in_compound)
        return broken[1] + "-" * keep

    if LOST.search(whole):
        paragraphs = [_WITH_LOST_LETTERS.sub(_restore_ligature, each) for each in paragraphs]
    return [_BROKEN.sub(rejoin, each) if LINE_END_HYPHEN in each else each for each in paragraphs]


def still_garbled(text: str) -> list[str]:
    """Words that seem to have lost a ligature, and which `mend` could not be sure of."""
    return sorted(word for words in _stand_ins(text).values() for word in words)


def _stand_ins(text: str) -> dict[tuple[str, str], set[str]]:
    """Each glyph that a font gives for a ligature, such as 3 for "fi", and the words that show it.

    They are words with the ligature in the glyph's place, and the text lacks it elsewhere.
    """
    known, shown = ranks(), defaultdict(set)
    for word in {each.strip(_AROUND) for each in _WORD.findall(text)}:
        is_known = word.isupper() or (word.lower() in known and word[1:].islower())
        if is_known or len(word) < 2 or _ORDINAL.fullmatch(word) or LOST.search(word):
            continue
        for letters, at, size in product(_LIGATURES, range(len(word)), (0, 1)):
            glyph, whole = word[at : at + size], word[:at] + letters + word[at + size :]
            is_name = at == 0 and glyph.isalpha() and word.istitle()
            if whole.lower() in known and not (is_name or (glyph and glyph in letters)):
                shown[glyph, letters].add(word)
    found = {}
    for (glyph, letters), words in shown.items():
        # No slip of the hand leaves a digit, a capital or a symbol inside a long word.
        is_strange = glyph not in f"{_AROUND}-/{LINE_END_HYPHEN}" and not glyph.islower()
        needed = 1 if is_strange else 3
        telling = sum(len(word) + len(letters) - len(glyph) > 4 for word in words)
        if telling >= needed and len(words) > text.count(letters):
            found[glyph, letters] = words
    return found if found and is_english(text) else {}


def _with_ligature(text: str, glyph: str, letters: str, words: set[str]) -> str:
    def mended(found: re.Match[str]) -> str:
        word = found[0].strip(_AROUND)
        whole = word.replace(glyph, letters)
        is_inside = not glyph.isalpha() and re.search(f"[a-z]{re.escape(glyph)}+[a-z]", word)
        is_word = word in words or (is_inside and (whole.lower() in ranks() or glyph.isdigit()))
        return found[0].replace(word, whole) if is_word else found[0]

    return _WORD.sub(mended, text)


def _is_compound(first: str, second: str, used: set[str], in_compound: bool) -> bool:
    """Long-term keeps its hyphen, and exam-ple loses it."""
    if not (first.isalpha() and second.isalpha()):
        return True
    if first + second in used:
        return False
    if first in _KEEP_HYPHEN and second in ranks() and len(second) > 3:
        return True
    if first + second in ranks() and not (in_compound and first in used):
        return False
    return in_compound or all(half in used or half in ranks() for half in (first, second))


def _restore_ligature(damaged: re.Match[str]) -> str:
    guesses = (damaged[1] + letters + damaged[2] for letters in _LIGATURES)
    if not (damaged[1] or damaged[2]):
        return damaged[0]
    return next((word for word in guesses if word.lower() in ranks()), damaged[0])


def _spelt_out(word: re.Match[str]) -> str:
    """Ōsaka is left as it is."""
    return word[0] if word[0].startswith("Ō") else word[0].translate(_CALIBRI)
