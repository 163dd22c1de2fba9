"""An essay in passages that the reader can hold, and the sentences that convinced it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from statistics import mean

from grader.analysis.deberta import tokens_of
from grader.analysis.kinds import point_in, targets_of
from grader.analysis.reader import PASSAGE_TOKENS, QUERY_TOKENS, Hearing, Query, likeness
from grader.analysis.sentences import Sentence
from grader.domain.rubric import Question, Rubric
from grader.text.sentences import split_sentences

ADDRESSED = 0.4  # the least confidence at which anything is quoted, or earned
SHORT = 20  # tokens: a shorter paragraph is read with the next, as in a list or a dialogue
RUNNER_UP = 0.75  # of the best sentence's confidence, to be quoted with it
QUOTES = 3


@dataclass(frozen=True)
class Passage:
    places: tuple[int, ...] = ()  # of its sentences, in the prose
    texts: tuple[str, ...] = ()

    def __add__(self, other: "Passage") -> "Passage":
        return Passage(self.places + other.places, self.texts + other.texts)

    @property
    def tokens(self) -> int:
        return sum(len(tokens_of(each)) for each in self.texts)


@dataclass(frozen=True)
class Found:
    confidence: float = 0.0
    places: tuple[int, ...] = ()  # of the sentences to quote


def passages_of(sentences: Sequence[Sentence], places: Iterable[int]) -> list[Passage]:
    """Paragraphs, as an empty one can hide the answer beside it. A long one is several."""
    paragraphs = [
        [piece for at in own for piece in _pieces(at, sentences[at].own.split())]
        for _, own in groupby(sorted(places), lambda at: sentences[at].paragraph)
    ]
    passages: list[Passage] = []
    for passage in (window for each in paragraphs for window in _windows(each)):
        is_short = passages and passages[-1].tokens < SHORT
        if is_short and (passages[-1] + passage).tokens <= PASSAGE_TOKENS:
            passages[-1] += passage
        else:
            passages.append(passage)
    return passages


def _pieces(place: int, words: list[str]) -> list[Passage]:
    """A sentence, or halves of it: some writers leave out their full stops."""
    whole, half = Passage((place,), (" ".join(words),)), len(words) // 2
    if whole.tokens <= PASSAGE_TOKENS // 2 or not half:
        return [whole]
    return _pieces(place, words[:half]) + _pieces(place, words[half:])


def _windows(pieces: list[Passage]) -> Iterator[Passage]:
    window = last = pieces[0]
    for piece in pieces[1:]:
        if (window + piece).tokens > PASSAGE_TOKENS:
            yield window
            window = last if (last + piece).tokens <= PASSAGE_TOKENS else Passage()
        window, last = window + piece, piece
    yield window


def queries_for(rubric: Rubric, question: Question, passages: Sequence[Passage]) -> list[Query]:
    """A long model answer is looked for a sentence at a time."""
    if point := point_in(question):
        points = list(split_sentences(point))
        is_long = len(points) > 2 or len(passages) > 1 or len(tokens_of(point)) > QUERY_TOKENS
        return [Query(each, True, rubric.topic) for each in (points if is_long else [point])]
    names_a_subject = targets_of(rubric).names_a_subject(question.text)
    return [Query(question.text, topic="" if names_a_subject else rubric.topic)]


def nearest(passages: Sequence[Passage], question: Question) -> list[Passage]:
    """The third that are most like the question, and at least two."""
    query = Query(question.text)
    ranked = sorted(passages, key=lambda each: -likeness(each.texts, query)[0].sum())
    return ranked[: max(2, len(passages) // 3)]


def best_answer(passages: Sequence[Passage], heard: Sequence[Sequence[Hearing]]) -> Found:
    """`heard` has a list for each query, with a hearing for each passage."""
    best = [
        max(zip(each, passages, strict=True), key=lambda pair: pair[0].passage) for each in heard
    ]
    confidence = round(mean([hearing.passage for hearing, _ in best] or [0]), 3)
    if confidence < ADDRESSED:
        return Found(confidence)
    places = (at for pair in best if pair[0].passage >= ADDRESSED for at in _convincing(*pair))
    return Found(confidence, tuple(dict.fromkeys(places)))


def _convincing(hearing: Hearing, passage: Passage) -> list[int]:
    """In the essay's order, as one may lean on the one before."""
    ranked = sorted(zip(hearing.sentences, passage.places, strict=True), reverse=True)
    return sorted(at for each, at in ranked[:QUOTES] if each >= RUNNER_UP * ranked[0][0])
