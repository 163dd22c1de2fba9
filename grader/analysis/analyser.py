"""An essay as the built-in engine reads it: its sentences, its argument and its quality."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from zlib import crc32

import numpy as np

from grader.analysis import topic
from grader.analysis.argument import Argument
from grader.analysis.deberta import load_deberta
from grader.analysis.encoder import Vectors, load_encoder
from grader.analysis.fitted import FittedModels, load_models
from grader.analysis.kinds import is_read, language_share, needs_reader, point_in, targets_of
from grader.analysis.measures import (
    LANGUAGE_QUALITIES,
    Measures,
    language_features,
    measure,
    overall_features,
    role_features,
)
from grader.analysis.passages import Found, Passage, best_answer, passages_of, queries_for
from grader.analysis.prose import Amounts, Prose
from grader.analysis.reader import Hearing, Query, load_reader
from grader.analysis.sentences import Sentence, read_sentences, source_runs
from grader.domain.grade import Features
from grader.domain.rubric import Question, Rubric
from grader.text.numbers import ramp
from grader.text.sentences import plain, split_paragraphs

OFF_TOPIC, ON_TOPIC = -4.0, -1.0  # topic fits, well below the flag's: a doubt costs nothing
CLEAR = 0.6  # the reader's confidence in a passage that plainly answers
TYPICAL = 3  # sentences that are quoted to show the writing
WORD_CODES, MOST_WORDS = 2**16, 500  # an essay's first different words are stored, as hashes
OFF_TOPIC_COST = 3.0  # in a class's standard deviations


@dataclass(frozen=True, eq=False)
class Analysis:
    text: str
    rubric: Rubric
    paragraphs: list[str]
    sentences: list[Sentence]
    prose: Prose
    models: FittedModels
    _heard: dict[tuple[Query, Passage], Hearing] = field(default_factory=dict)

    def passages(self, question: Question) -> list[str]:
        """The sentences that answer the question, best first. Empty: not addressed."""
        return [self.prose.sentences[at].excerpt for at in self.answering(question)]

    def answering(self, question: Question) -> list[int]:
        """The places in the prose of the sentences that answer the question."""
        if is_read(self.rubric, question):
            return list(self.find(question).places)
        target = targets_of(self.rubric).of(question)
        if target.outside or not (self.prose.sentences and self.relevance):
            return []
        if target.parts:
            return list(dict.fromkeys(at for p in target.parts for at in self.argument.best(p)))
        # No sentence answers a question about the writing, so full ones from its heart are shown.
        merit = self.prose.substance * (2 + self.prose.vectors @ self.prose.meaning)
        return [at for at in np.argsort(-merit, kind="stable")[:TYPICAL].tolist() if merit[at]]

    def find(self, question: Question, passages: list[Passage] | None = None) -> Found:
        """What the small reader makes of the question, in the whole essay or in these passages."""
        passages = self.passages_for(question) if passages is None else passages
        queries = queries_for(self.rubric, question, passages) if passages else []
        heard = [[self.hear(query, each) for each in passages] for query in queries]
        return best_answer(passages, heard)

    def passages_for(self, question: Question) -> list[Passage]:
        """An essay on another topic answers nothing. A right answer need not name the topic."""
        return self._passages if point_in(question) or self.relevance else []

    def hear(self, query: Query, passage: Passage) -> Hearing:
        if (query, passage) not in self._heard:
            self._heard[query, passage] = load_reader().read(passage.texts, query)
        return self._heard[query, passage]

    def clear_match(self, question: Question) -> str | None:
        """A sentence that plainly speaks to the question, if there is one."""
        places = self.answering(question)
        if is_read(self.rubric, question):
            places = places if self.find(question).confidence >= CLEAR else []
        else:
            parts = targets_of(self.rubric).of(question).parts
            places = [
                at for at in places if any(self.argument.presence(p, [at]) == 1 for p in parts)
            ]
        return self.prose.sentences[places[0]].excerpt if places else None

    def search(self, query: str, limit: int) -> list[Sentence]:
        """The sentences nearest in meaning to the query, best first."""
        nearness = self._vectors @ load_encoder().encode([query])[0]
        return [self.sentences[at] for at in np.argsort(-nearness, kind="stable")[:limit]]

    def quoted(self, quotes: Sequence[str]) -> list[int]:
        """The places in the prose of the sentences that these come from."""
        texts = self._plain_texts
        found: list[int] = []
        for quote in filter(None, map(plain, quotes)):
            holding = [at for at, text in enumerate(texts) if quote in text]
            same = [at for at in holding if texts[at] == quote]
            found += (same or holding)[:1] or [at for at, t in enumerate(texts) if t in quote]
        return list(dict.fromkeys(found))

    @cached_property
    def argument(self) -> Argument:
        return Argument(self.prose, self.models)

    @cached_property
    def _passages(self) -> list[Passage]:
        return passages_of(self.prose.sentences, range(len(self.prose.sentences)))

    @cached_property
    def measures(self) -> Measures:
        return measure(self.prose)

    @cached_property
    def quality(self) -> dict[str, float]:
        """The raters' likely scores. 0 is a middling school essay, and 1 a standard deviation."""
        language = language_features(self.prose, self.measures)
        inputs = dict.fromkeys(LANGUAGE_QUALITIES, language) | {"overall": self._overall_features}
        return {name: float(self.models.predict(name, each)) for name, each in inputs.items()}

    @cached_property
    def argument_quality(self) -> float:
        """The raters' likely overall score for an argument, from its parts as well."""
        roles = role_features(self.prose, self.argument.roles)
        return float(self.models.predict("argument", np.hstack([roles, self._overall_features])))

    @cached_property
    def topic_fit(self) -> float:
        return topic.fit(self.prose, self.rubric)

    @property
    def relevance(self) -> float:
        """From 0, plainly about something else, to 1, on the topic as far as can be told."""
        return ramp(self.topic_fit, OFF_TOPIC, ON_TOPIC)

    @property
    def _overall_features(self) -> Amounts:
        return overall_features(self.prose, self.measures, self.models.mean("usual_style"))

    @cached_property
    def _plain_texts(self) -> list[str]:
        return [plain(each.text) for each in self.prose.sentences]

    @cached_property
    def _vectors(self) -> Vectors:
        """Of every sentence, the headings and references too."""
        return load_encoder().encode([each.own or plain(each.text) for each in self.sentences])


class Analyser:
    """Analyses essays for one rubric. Safe to share between threads."""

    def __init__(self, rubric: Rubric, models: FittedModels | None = None) -> None:
        self.rubric = rubric
        self._models = models or load_models()
        self._sources = source_runs(source.text for source in rubric.sources)
        for load in (load_encoder, load_deberta):
            load()  # now, so that two threads do not both load it
        if needs_reader(rubric):
            load_reader()

    def analyse(self, text: str) -> Analysis:
        sentences = read_sentences(text, self._sources)
        parts = split_paragraphs(text), sentences, Prose.of(sentences)
        return Analysis(text, self.rubric, *parts, self._models)


def features(analysis: Analysis) -> Features:
    """What is stored with each grade, so that calibration never has to read the essay again.

    `quality`, and `argument` where one is asked for, are the scores that raters would give.
    """
    rubric, found = analysis.rubric, {"quality": analysis.quality["overall"]}
    if targets_of(rubric).asks_for_reasons:
        found["argument"] = analysis.argument_quality
    language = ramp(language_share(rubric), 0.3, 0.85)
    content = sum(rubric.share(each) for each in rubric.dimensions if each.judge_from == "answers")
    off_topic = OFF_TOPIC_COST * content * (1 - analysis.relevance)
    rest = language * analysis.quality["language"] - off_topic
    measures = {name: (1 - language) * each + rest for name, each in found.items()}
    measures |= analysis.measures
    used = dict.fromkeys(word for each in analysis.prose.words for word in each)
    codes = {crc32(word.encode()) % WORD_CODES for word in list(used)[:MOST_WORDS]}
    return Features(
        {name: round(value, 4) for name, value in measures.items()},
        {
            "meaning": tuple(round(value, 3) for value in analysis.prose.meaning.tolist()),
            "words": tuple(sorted(codes)),
        },
    )
