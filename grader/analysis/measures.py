"""Measures of the writer's own sentences, and the features that predict raters' scores.

Counts are logged and rates are square-rooted, so that a straight line through them fits marks.
"""

import math
import re
from collections import Counter
from itertools import pairwise, starmap

import numpy as np

from grader.analysis.argument import ROLES, Roles
from grader.analysis.encoder import Vectors
from grader.analysis.prose import Amounts, Prose, content_words
from grader.analysis.vocabulary import LANGUAGE
from grader.text.lexicon import is_known, load_pairs, ranks
from grader.text.words import GRAMMAR_WORDS, WORD, words_of

Measures = dict[str, float]

LONG_WORD = 8  # letters
RUN_ON = 30  # words in a sentence
BREATH = 20  # words without any punctuation
FULL_PARAGRAPH = 50  # words
FULL_LENGTH = 1000  # words; beyond this, length says no more about quality
SET_PHRASE = 0.7  # a pair of words that is five times as common as by chance
COMPARED = 400  # the most sentences that are compared with each other
MOST_CONTENT = 300  # words in one role
LANGUAGE_QUALITIES = ("language", "cohesion", *LANGUAGE)

_PAUSE = re.compile(r'[.,;:!?"()]| - ')
_BAD_SPACE = re.compile(r"\w [,.]|[a-z][,.][A-Za-z]{2}")
_MID_CAPITAL = re.compile(r"[a-z,] [A-Z][a-z]")
_INFLECTED = re.compile(r"...(?:ed|ly|ing|s)$")


def measure(prose: Prose) -> Measures:
    texts = [each.own for each in prose.sentences]
    text, stream = " ".join(texts), [word for each in prose.words for word in each]
    return {
        **_vocabulary(stream),
        **_sentences(texts, [len(each) for each in prose.words]),
        **_mechanics(text, texts, stream),
        **_phrasing(text),
        **_structure(prose, text),
    }


def _rate(count: float, length: int) -> float:
    """Steadied, so that one slip in a very short answer is not a high rate."""
    return math.sqrt((count + 0.25) / (length + 30))


def _vocabulary(stream: list[str]) -> Measures:
    known, length = ranks(), len(stream)
    spelt = [word for word in stream if word in known]
    content, counts = content_words(stream), Counter(stream)
    windows = [stream[at : at + 50] for at in range(0, max(1, length - 49), 2)]
    return {
        "length": math.log(min(length, FULL_LENGTH) + 10),
        "bulk": math.sqrt(min(length, FULL_LENGTH)),
        "different_words": math.log(min(len(content), FULL_LENGTH / 3) + 5),
        "long_words": math.log(min(sum(len(word) >= LONG_WORD for word in content), 120) + 2),
        "word_length": (sum(map(len, spelt)) + 80) / (len(spelt) + 20),
        "variety": sum((len(set(each)) + 8) / (len(each) + 10) for each in windows) / len(windows),
        "grammar_words": len(GRAMMAR_WORDS & counts.keys()) / math.log(length + 10) ** 2,
        "word_forms": _rate(sum(bool(_INFLECTED.search(w)) for w in content), len(content)),
        "articles": _rate(counts["a"] + counts["an"], length),
        "modals": _rate(sum(counts[w] for w in ("would", "could", "might", "may")), length),
    }


def _sentences(texts: list[str], lengths: list[int]) -> Measures:
    length = sum(lengths) + 10
    breaths = [len(part.split()) for text in texts for part in _PAUSE.split(text)]
    return {
        "sentences": math.log(min(len(texts), FULL_LENGTH / 16) + 1),
        "run_ons": sum(max(each - RUN_ON, 0) for each in lengths) / length,
        "unpunctuated": sum(max(each - BREATH, 0) for each in breaths) / length,
        "commas": _rate(sum(text.count(",") for text in texts), length),
    }


def _mechanics(text: str, texts: list[str], stream: list[str]) -> Measures:
    length, small_starts = len(stream), sum(each[0].islower() for each in texts)
    # Words with a capital are passed over, since they may be names.
    small = {word for word in WORD.findall(text) if word.isalpha() and word.islower()}
    return {
        "misspellings": _rate(sum(not is_known(word) for word in small), len(set(stream)) // 2),
        "small_starts": math.sqrt((small_starts + 0.1) / (len(texts) + 2)),
        "small_i": _rate(len(re.findall(r"\bi\b(?!\.e)", text)), length),
        "spacing": _rate(len(_BAD_SPACE.findall(text)), length),
        "capitals": _rate(len(_MID_CAPITAL.findall(text)), length),
    }


def _phrasing(text: str) -> Measures:
    used = [pair for part in _PAUSE.split(text) for pair in pairwise(words_of(part))]
    affinities = list(starmap(load_pairs().affinity, used))
    known = [each for each in affinities if each is not None]
    set_phrases = {p for p, each in zip(used, affinities, strict=True) if (each or 0) > SET_PHRASE}
    return {
        "odd_pairs": (2 - sum(each for each in known if each < 0)) / (len(known) + 20),
        "rare_pairs": _rate(sum(each < -SET_PHRASE for each in known), len(known)),
        "fluency": (8 + sum(known)) / (len(known) + 20),
        "set_phrases": math.log(min(len(set_phrases), FULL_LENGTH / 4) + 3),
    }


def _structure(prose: Prose, text: str) -> Measures:
    vectors, sizes = prose.vectors, np.bincount(prose.paragraphs, prose.lengths)
    start = vectors[:COMPARED]
    taken_up = np.tril(start @ start.T, -1).max(axis=1, initial=0)
    opening, close = vectors[: max(1, len(start) // 5)], vectors[-max(1, len(start) // 6) :]
    content = min(float(prose.content.sum()), FULL_LENGTH / 3)
    return {
        "content": math.sqrt(content),
        "log_content": math.log(content + 3),
        "paragraphs": min(int((sizes >= FULL_PARAGRAPH).sum()), 5),
        "focus": float(taken_up.sum() + 0.5) / (len(start) + 1),
        "return_to_opening": float((close @ opening.T).max()) if len(vectors) > 3 else 0.4,
        "quotations": math.log1p(min(text.count('"') // 2, 6)),
    }


def language_features(prose: Prose, measures: Measures) -> Amounts:
    return np.hstack([list(measures.values()), prose.style])


def overall_features(prose: Prose, measures: Measures, usual_style: Amounts | Vectors) -> Amounts:
    """Good or poor writing moves a holistic score further the more of it there is."""
    return np.hstack([list(measures.values()), (prose.style - usual_style) * measures["bulk"]])


def role_features(prose: Prose, roles: Roles) -> Amounts:
    """For each role: how much is said in it, how sure it is to be there, and its share."""
    probabilities = np.array([getattr(roles, each) for each in ROLES])
    said = np.sqrt(np.minimum(probabilities @ prose.content, MOST_CONTENT))
    shares = probabilities @ prose.lengths / (prose.lengths.sum() + 10)
    return np.hstack([said, probabilities.max(axis=1, initial=0), shares])
