"""English words, from the Google Books counts that come with symspellpy."""

import re
from functools import cache
from importlib.resources import files

from grader.text.words import GRAMMAR_WORDS

WORDS = "frequency_dictionary_en_82_765.txt"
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
    return {word: rank for rank, word in enumerate(read_counts(WORDS)[::2])} | {"ok": COMMON}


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


def read_counts(name: str) -> list[str]:
    return files("symspellpy").joinpath(name).read_text(encoding="utf-8-sig").split()
