"""Articles, plurals and capitals. Each rule looks at one word."""

import re
from dataclasses import replace
from functools import lru_cache

from grader.advice.corrections.verbs import opens_clause
from grader.advice.corrections.words import (
    CLOSED,
    DETERMINERS,
    PREPOSITIONS,
    PROPER,
    Rule,
    Slip,
    Word,
    cased,
    entry,
    inflected,
    listed,
    replaced,
    reworded,
    seen_after,
)
from grader.text.lexicon import is_known, ranks

_VOWEL_SOUND = re.compile(r"(?!eu|ewe|one|once|u[bklrstv][aeiou]|uni(?![mn])|unan|ukr)[aeiou]")
_SILENT_H = re.compile(r"hour|hon[eo]|heir")
_SEVERAL = listed("these those many several various numerous both few two three four five")
_UNCOUNTED = listed(
    """information advice homework furniture equipment knowledge software luggage feedback music
    transportation progress traffic garbage"""
)
_ALSO_UNCOUNTED = listed(
    "time effort sense judgement judgment insight hundred thousand million billion"
)
_BE_OR_HAVE = listed("is was be has have had")
_ONLY_ONE = listed("same main whole first second next last most")
_MEASURES = listed("amount number percentage proportion majority rest quantity level rate")
_SHORT_FORMS = listed(
    "i a etc vs eg ie mr mrs ms dr st no pp approx al inc jr ft oz lb lbs govt cf"
)
_MAY_REPEAT = listed("had that very so no is do many in on to her you it like can much")


def a_or_an(word: Word) -> Slip | None:
    following = word.after
    if word.lower not in ("a", "an") or word.is_name or following.start != word.end + 1:
        return None
    if not following.entry.tags or following.text.isupper() or following.lower[:4] == "herb":
        return None
    vowel = _starts_with_vowel(following.lower)
    if vowel == (word.lower == "an") or following.lower.startswith("histor"):
        return None
    if not vowel and (following.is_verb or word.before.is_noun):
        return None  # as likely a slip for "and"
    if following.is_plural or following.lower in _UNCOUNTED:
        return None  # it takes neither
    why = "“An” goes before a vowel sound, and “a” before any other."
    return replaced(word, "an" if vowel else "a", why)


def doubled(word: Word) -> Slip | None:
    again = word.text.islower() and word.text.isalpha() and word.lower == word.before.lower
    if not again or word.lower in _MAY_REPEAT or word.lower not in CLOSED:
        return None
    earlier = word.before.before
    if word.after.lower == word.after.after.lower or earlier.lower == earlier.before.lower:
        return None  # every word twice is a fault in the file, as from a PDF's imitation bold
    return Slip(word.before.start, word.end, word.before.text, "The word is written twice.")


def wants_plural(noun: Word) -> Slip | None:
    """ "Many student", "one of the best reason"."""
    if not (noun.is_singular and noun.is_noun and noun.ends_phrase) or noun.lower in _UNCOUNTED:
        return None
    before = _before_adjectives(noun)
    one_of = before.lower in DETERMINERS and (before.before.before.lower, before.before.lower) == (
        "one",
        "of",
    )
    lots = before.lower == "of" and before.before.lower in ("lot", "lots", "number")
    several = before.lower in _SEVERAL or one_of or (lots and _needs_article(noun.lower))
    if before.lower == "this" or (before.before.lower == "a" and not lots):
        return None  # another word has to change as well
    if (
        noun.lower in _ALSO_UNCOUNTED
        or not several
        or noun.can_be("VBG")
        or before.is_name
        or not _is_counted(noun.lower)
    ):
        return None
    plural = inflected(noun.entry.noun, "NNS")
    if plural == noun.lower or plural not in ranks():
        return None
    return reworded(noun.before, noun, noun, plural, "There is more than one.")


def wants_singular(noun: Word) -> Slip | None:
    """ "This reasons", "every students", "informations"."""
    if noun.lower.endswith("s") and noun.lower[:-1] in _UNCOUNTED and not noun.is_name:
        return replaced(noun, noun.lower[:-1], "This word has no plural.")
    if noun.lower in ("thousands", "millions", "billions") and noun.before.text[:1].isdigit():
        is_year = len(noun.before.text) == 4 and noun.after.lower == "of"
        return None if is_year else replaced(noun, noun.lower[:-1], "After a number it has no “s”.")
    if not (noun.is_plural and noun.is_noun) or noun.after.is_noun or noun.after.lower == "'":
        return None
    before = noun.before
    if before.lower == "this" and (
        before.before.lower in PREPOSITIONS
        or not noun.entry.verb
        or noun.after.lower in ("is", "are")
    ):
        slip = reworded(before, noun, before, "these", "The two words have to match.")
        one = f"{before.text} {noun.entry.noun}"
        return slip if noun.entry.noun == noun.lower else replace(slip, other_fix=one)
    if not (noun.ends_phrase or noun.after.text == ","):
        return None
    before = _before_adjectives(noun)
    if before.lower not in ("a", "an", "every", "each", "another") or before.is_name:
        return None
    if before.lower == "an" and not _starts_with_vowel(before.after.lower):
        return None  # as likely a slip for "and"
    if before.lower == "another" and noun.before is before:
        return reworded(before, noun, before, "other", "“Another” goes with one thing.")
    if noun.entry.noun == noun.lower or (noun.can_be("VBZ") and noun.before is not before):
        return None
    why = f"“{before.text.title()}” goes with one thing."
    return reworded(before, noun, noun, noun.entry.noun, why)


def apostrophe_in_plural(word: Word) -> Slip | None:
    """ "Many reason's"."""
    noun = word.lower.removesuffix("'s")
    if noun == word.lower or word.is_name or entry(noun).noun != noun:
        return None
    several = _before_adjectives(word).lower in _SEVERAL | {"all", "some", "most", "more"}
    owns_nothing = word.after.lower in ("are", "were", "have")
    if not (owns_nothing or (several and word.ends_phrase)) or noun in ("people", "do"):
        return None
    plural = inflected(noun, "NNS")
    return replaced(word, plural, "A plural takes no apostrophe.") if plural in ranks() else None


def counted(noun: Word) -> Slip | None:
    """ "Less cars", "too much people", "the amount of students"."""
    if not (noun.is_plural and noun.is_noun) or noun.after.is_noun:
        return None
    word = noun.before.before if noun.before.lower == "of" else noun.before
    fix = {"amount": "number"} if noun.before.lower == "of" else {"less": "fewer", "much": "many"}
    if word.lower not in fix or word.before.lower in ("much", "how", "as"):
        return None
    if noun.lower not in ("people", "children") and not _needs_article(noun.entry.noun):
        return None  # "gases", "resources" and "savings" come in amounts
    return reworded(word, noun, word, fix[word.lower], f"“{noun.text.title()}” can be counted.")


def missing_article(noun: Word) -> Slip | None:
    """ "It is good idea", "shows percentage of", "graph shows": a counted thing, standing bare."""
    counted = noun.lower in _MEASURES or (noun.is_noun and _needs_article(noun.lower))
    if not counted or not noun.can_be("NN") or noun.lower in _ALSO_UNCOUNTED:
        return None
    before = _before_adjectives(noun)
    if before.lower in ("very", "really"):
        before = before.before
    first, acts = before.after, noun.after.can_be("VBZ") and noun.after.is_verb
    governed = before.lower in PREPOSITIONS or (before.is_verb and before.can_be("VBZ", "VB"))
    if first is noun and noun.after.lower == "of" and noun.lower in _MEASURES:
        article = "the" if governed or before.lower in _BE_OR_HAVE or opens_clause(noun) else ""
    elif first is noun:
        article = "the" if acts and opens_clause(noun) else ""
    elif before.lower not in _BE_OR_HAVE or not noun.ends_phrase or not first.text.islower():
        article = ""
    elif first.can_be("JJS") or first.lower in _ONLY_ONE:
        article = "the"
    else:
        article = "an" if _starts_with_vowel(first.lower) else "a"
    if not article:
        return None
    why = f"“{noun.text.title()}” needs a word such as “a” or “the” before it."
    phrase = reworded(first, noun, first, first.text, why)
    return replace(phrase, fix=cased(f"{article} {phrase.fix.lower()}", first.text))


def _starts_with_vowel(word: str) -> bool:
    return bool(_VOWEL_SOUND.match(word) or _SILENT_H.match(word))


def _before_adjectives(noun: Word) -> Word:
    word = noun.before
    while word.can_be("JJ") and not word.can_be("VBG", "VBN") and word.entry.verbal < 0.5:
        if word.opens_sentence:
            break
        word = word.before
    return word.before if word.lower == "most" else word


@lru_cache(maxsize=4096)
def _is_counted(noun: str) -> bool:
    return seen_after(("a", "an"), noun) > 0.03 * seen_after(("the",), noun) > 0


@lru_cache(maxsize=4096)
def _needs_article(noun: str) -> bool:
    """In published English it is hardly ever seen straight after a preposition."""
    bare = seen_after(("in", "for", "with", "by", "on", "at", "from", "about"), noun)
    return _is_counted(noun) and bare < 0.04 * seen_after(("a", "an", "the"), noun)


def capital(word: Word) -> Slip | None:
    if not word.text.islower():
        return None
    fix = cased(word.text, "A")
    if word.lower in ("i", "i'm", "i've", "i'll", "i'd") and word.after.text not in (".", ")"):
        return replaced(word, fix, "“I” is always a capital.", "I")
    if word.lower in PROPER and word.after.lower not in ("fries", "fry", "toast"):
        return replaced(word, fix, "Names of places, peoples, days and months take a capital.")
    stop, last = word.before, word.before.before
    after_sentence = stop.text == "." and stop.start == last.end and word.start > stop.end
    if (
        after_sentence
        and (last.entry.tags or last.lower in CLOSED)
        and last.lower not in _SHORT_FORMS
        and is_known(word.lower)
        and word.text.isalpha()
        and not (word.lower == "an" and word.after.lower in CLOSED)  # "and" is meant
    ):
        return replaced(word, fix, "A sentence starts with a capital.", "sentence")
    return None


RULES: dict[str, tuple[Rule, ...]] = {
    "Articles": (a_or_an, missing_article),
    "Singular and plural": (wants_plural, wants_singular, apostrophe_in_plural, counted),
    "Capital letters": (capital,),
    "Words written twice": (doubled,),
}
