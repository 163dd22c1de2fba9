"""The writer's own sentences, as the two encoders read them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from grader.analysis.deberta import STATE, WIDTH, load_deberta
from grader.analysis.encoder import Vectors, load_encoder, unit
from grader.analysis.sentences import Sentence
from grader.analysis.vocabulary import is_stock
from grader.text.lexicon import ranks
from grader.text.words import GRAMMAR_WORDS, stem, words_of

Amounts = NDArray[np.float64]  # a number for each sentence
FULL_SENTENCE = 6  # words of content


@dataclass(frozen=True, eq=False)
class Prose:
    sentences: list[Sentence]
    vectors: Vectors  # what each sentence means, by itself
    states: Vectors  # how each is written, and what it does in its paragraph

    @staticmethod
    def of(sentences: Sequence[Sentence]) -> "Prose":
        own = [each for each in sentences if each.own]
        paragraphs = [[s.own for s in each] for _, each in groupby(own, lambda s: s.paragraph)]
        states = [np.zeros((0, STATE), np.float32), *map(load_deberta().states, paragraphs)]
        return Prose(own, load_encoder().encode([each.own for each in own]), np.vstack(states))

    @cached_property
    def words(self) -> list[list[str]]:
        return [words_of(each.own) for each in self.sentences]

    @cached_property
    def lengths(self) -> Amounts:
        return np.array([max(len(each), 1) for each in self.words], np.float64)

    @cached_property
    def paragraphs(self) -> NDArray[np.intp]:
        """Each sentence's, counting only those that hold prose."""
        return np.unique([each.paragraph for each in self.sentences], return_inverse=True)[1]

    @cached_property
    def content(self) -> Amounts:
        """The words that say something. Stock words count for nothing, and repeated ones half."""
        seen: set[str] = set()
        amounts = []
        for words in self.words:
            said = {stem(word) for word in content_words(words) if not is_stock(word)}
            amounts.append((len(said) + len(said - seen)) / 2)
            seen |= said
        return np.array(amounts)

    @cached_property
    def substance(self) -> Amounts:
        """From 0 to 1, which is a full sentence."""
        return np.sqrt(np.minimum(self.content / FULL_SENTENCE, 1))

    @cached_property
    def meaning(self) -> Vectors:
        """One vector for the whole essay."""
        return unit((self.lengths @ self.vectors).astype(np.float32))

    @property
    def styles(self) -> Vectors:
        """The part of each state that the quality of the writing is read from."""
        return self.states[:, :WIDTH]

    @cached_property
    def style(self) -> Vectors:
        return np.asarray(self.lengths @ self.styles / max(self.lengths.sum(), 1), np.float32)


def content_words(words: Sequence[str]) -> set[str]:
    known = ranks()
    return {word for word in words if word in known} - GRAMMAR_WORDS
