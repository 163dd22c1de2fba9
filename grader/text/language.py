"""Whether an essay is in English, which is all that the built-in engine can read, and its voice."""

import re
from collections.abc import Sequence

from grader.text.words import words_of

# Everyday English words that are not also everyday words of another language.
_ENGLISH = """the and that this these those with they their them there you your it its it's she him
    his our have been were would could should not don't because but if when what which who how why
    from about more some many people very think like make get other one time than then"""
CLEARLY_ENGLISH = 0.12  # the share of those words; most essays have twice as many
FEWEST_LETTERS = 40  # less text than this says nothing about its language
SAMPLE = 20_000  # characters
LEAD = 15.0  # how much likelier than English another language must be, as a log ratio
_FIRST_PERSON = frozenset(["i", "i'm", "i've", "me", "my", "we", "our"])
PERSONAL = 0.035  # the share of those words in an essay about its writer
RIGHT_TO_LEFT = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"


def direction(text: str) -> str:
    """ "rtl" or "ltr", by most of the writer's own letters: the first may be a quotation's."""
    own = re.sub('["“«][^"“”«»]*["”»]', "", text)
    letters = "".join(filter(str.isalpha, own)) or "".join(filter(str.isalpha, text))
    return "rtl" if 2 * len(re.findall(f"[{RIGHT_TO_LEFT}]", letters)) > len(letters) else "ltr"


def is_first_person(words: Sequence[str]) -> bool:
    return sum(word in _FIRST_PERSON for word in words) > PERSONAL * len(words)


def is_english(text: str) -> bool:
    """In doubt it is English: weak spelling and grammar must never keep an essay from a grade."""
    words = [word for word in words_of(text) if not word.isdigit()]
    letters = "".join(words)
    if sum(letter > "\u036f" for letter in letters) > len(letters) / 2:  # another script
        return False
    if len(letters) < FEWEST_LETTERS:
        return True
    everyday = set(_ENGLISH.split())
    if sum(word in everyday for word in words) >= CLEARLY_ENGLISH * len(words):
        return True
    import py3langid  # type: ignore[import-untyped]  # a second to load, and seldom needed

    likelihood = dict(py3langid.rank(" ".join(words)[:SAMPLE]))
    return bool(max(likelihood.values()) - likelihood["en"] < LEAD)
