"""An essay as the built-in engine reads it: sentences, and how near each is to the rubric."""

from dataclasses import dataclass

import numpy as np

from grader.rubric.model import Question, Rubric
from grader.scoring.encoder import Encoder, Vectors, load_encoder
from grader.scoring.sentences import (
    Sentence,
    plain,
    read_sentences,
    runs,
    split_paragraphs,
    words,
)

__all__ = ["Reader", "Reading", "Sentence"]


@dataclass(frozen=True, eq=False)
class Reading:
    text: str
    rubric: Rubric
    paragraphs: list[str]
    sentences: list[Sentence]
    vectors: Vectors  # a row of length one for each sentence
    encoder: Encoder

    def passages(self, question: Question) -> list[str]:
        """The sentences that answer the question, in the essay's order. None: not addressed."""
        found = self.search(question.text, 3)
        return [each.text for each in self.sentences if each in found and each.own]

    def clear_match(self, question: Question) -> str | None:
        """A sentence that plainly speaks to the question, if there is one."""
        nearness = self.vectors @ self.encoder.encode([question.text])[0]
        if not self.sentences or nearness.max() < 0.6:
            return None
        return self.sentences[int(nearness.argmax())].text

    def search(self, query: str, limit: int) -> list[Sentence]:
        """The sentences nearest in meaning to the query, best first."""
        nearness = self.vectors @ self.encoder.encode([query])[0]
        return [self.sentences[at] for at in np.argsort(-nearness, kind="stable")[:limit]]


class Reader:
    """Reads essays for one rubric. Safe to share between threads."""

    def __init__(self, rubric: Rubric) -> None:
        self.rubric = rubric
        self.encoder = load_encoder()
        self._sources = frozenset(
            run for source in rubric.sources for run in runs(words(plain(source.text)))
        )

    def read(self, text: str) -> Reading:
        paragraphs = split_paragraphs(text)
        sentences = read_sentences(paragraphs, self._sources)
        vectors = self.encoder.encode([each.own or plain(each.text) for each in sentences])
        return Reading(text, self.rubric, paragraphs, sentences, vectors, self.encoder)
