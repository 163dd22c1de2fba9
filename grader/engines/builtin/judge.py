"""The built-in Evaluator: each dimension's score, from the answers and the fitted models."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from grader.analysis.analyser import Analysis
from grader.analysis.fitted import models_digest
from grader.analysis.kinds import RowKind, expected_words, kinds_of, point_in, targets_of
from grader.analysis.vocabulary import Part, Trait
from grader.domain.grade import Answer, Verdict
from grader.domain.rubric import Dimension, Question
from grader.domain.scheme import point_by_point
from grader.engines.builtin import content
from grader.engines.builtin.remarks import Heard, Judgement, verdict_for
from grader.text.numbers import ramp, sigmoid

RULES = 5  # raise it with any change to the code that moves a golden score

# From standard deviations to a share of the scale. An estimate varies less than what it estimates,
# so that of the whole essay is stretched more.
STEEPNESS, OVERALL_STEEPNESS = 0.95, 1.4
# From deviations to shares, on the scale of ELLIPSE's raters. Its top is stretched, as the models
# learnt from English learners and put faultless prose only a little above the best of them.
LANGUAGE_SCALE = ((-3.3, 0.5, 1.5), (0.0, 0.61, 1.0))
BROAD = 3  # a row with so many parts of the argument asks about the essay as a whole too
SIDE_PART = 0.25  # the weight of a part that the dimension is not named for
# What a part earns for being there at all. Rubrics give half marks for any clear position.
FOR_DOING: dict[Part, float] = {"thesis": 0.5, "counter": 0.35}
FOR_DOING_ANOTHER = 0.15
UNCLEAR = 0.45  # the credit of a position that is only implied
UNREBUTTED = 0.55  # the credit of an objection that is raised and left
AN_OBJECTION = (2, 7)  # words of content: too few to raise one, and enough to answer it as well
UNANSWERED = 0.35  # the most that is left where the Student found nothing
VOUCHED = 0.5  # the least credit of a passage that a language model quoted, and we would not
SHORT_ESSAY = 300  # words; where the task asks for fewer, less development is expected
PER_DOUBLING = 1.1  # what twice the length usually adds, in standard deviations
MUCH_DOUBT = 0.3  # of the weight, on questions that the reader is torn over, holds the grade
ENOUGH_TO_JUDGE = 60  # words, for a full score on language


def version() -> str:
    """Stored grades go stale when it changes."""
    return f"{RULES}.{models_digest()}"


def judge(analysis: Analysis, answers: Sequence[Answer]) -> Verdict:
    """`answers` are in the order of the rubric's questions. Each key point gets a row."""
    scorer, rubric = Scorer(analysis, answers), point_by_point(analysis.rubric)
    rows = [scorer.judgement(each) for each in rubric.dimensions]
    in_doubt = sum(
        rubric.share(row.dimension) / len(row.heard)
        for row in rows
        for each in row.heard
        if each.torn
    )
    return verdict_for(analysis, rows if in_doubt >= MUCH_DOUBT else list(map(_decided, rows)))


def _decided(row: Judgement) -> Judgement:
    """A doubtful question earns little either way. A point earns all or nothing, so stays torn."""
    heard = (replace(e, torn=e.torn and bool(point_in(e.question))) for e in row.heard)
    return replace(row, heard=tuple(heard))


@dataclass(frozen=True)
class Scorer:
    """Every score here is a share of the scale."""

    analysis: Analysis
    answers: Sequence[Answer]

    def judgement(self, dimension: Dimension) -> Judgement:
        analysis, row = self.analysis, kinds_of(self.analysis.rubric).get(dimension.id)
        if row is None or row.kind == "content":  # a key point's row is not one of the rubric's
            return self._content(dimension)
        if not row.has_builtin_judge:  # only in results that were paid for with such a row
            torn = Heard(Question(dimension.name, point=dimension.name), 0.0, [], torn=True)
            return Judgement(dimension, row, 0.0, {}, heard=(torn,))
        asked = {at: content.quoted_places(analysis, self.answers[at]) for at in row.questions}
        parts = self._parts(row, asked) if row.kind == "argument" else {}
        if not analysis.prose.sentences:
            share = 0.0
        elif row.traits:
            share = float(np.mean([self._trait(each) for each in row.traits]))
        else:
            shares, weights = zip(*self._pieces(row, asked, parts), strict=True)
            share = float(np.average(shares, weights=weights)) * (
                analysis.relevance if asked else 1
            )
        return Judgement(dimension, row, min(max(share, 0), 1), asked, parts)

    def _content(self, dimension: Dimension) -> Judgement:
        rubric = self.analysis.rubric
        places = content.questions_by_row(rubric).get(dimension.id)
        if places is None:
            places = [n - 1 for n in point_by_point(rubric).question_numbers(dimension)]
            places = [at for at in places if rubric.questions[at].point]
        heard = [self._heard(rubric.questions[at], self.answers[at]) for at in places]
        heard = heard or [self._heard(content.own_question(dimension), None)]
        return Judgement(
            dimension,
            RowKind("content", questions=tuple(places)),
            float(np.mean([each.credit for each in heard])),
            {at: each.places for at, each in zip(places, heard, strict=False)},
            heard=tuple(heard),
        )

    def _heard(self, question: Question, answer: Answer | None) -> Heard:
        """With no answer, the essay itself is read."""
        analysis = self.analysis
        if answer is None:
            quotes, found = tuple(analysis.passages(question)), analysis.find(question)
            answer = Answer(question.text, "", quotes, found.confidence)
        elif answer.confidence is None:
            found = analysis.find(question, content.quoted_passages(analysis, answer))
            answer = replace(answer, confidence=found.confidence)
        credit = content.credit(analysis.rubric, question, answer)
        credit *= 1 if point_in(question) else analysis.relevance
        torn = content.is_torn(question, answer)
        return Heard(question, credit, content.quoted_places(analysis, answer), torn)

    def _parts(self, row: RowKind, asked: dict[int, list[int]]) -> dict[Part, list[int]]:
        """The parts of the argument that count, and the sentences that were quoted for each."""
        rubric, targets = self.analysis.rubric, targets_of(self.analysis.rubric)
        found: dict[Part, list[int]] = {}
        for at, places in asked.items():
            for part in targets.of(rubric.questions[at]).parts:
                found.setdefault(part, []).extend(places)
        return found or {part: self.analysis.argument.best(part) for part in row.parts}

    def _pieces(
        self, row: RowKind, asked: dict[int, list[int]], parts: dict[Part, list[int]]
    ) -> Iterator[tuple[float, float]]:
        """A score and a weight for each thing that the row asks of the argument."""
        for part, places in parts.items():
            yield self._part(part, places), SIDE_PART if row.parts and part not in row.parts else 1
        if len(parts) >= BROAD:
            quoted = [self._substance(places) for places in asked.values() if places]
            yield self._overall() * (UNANSWERED + (1 - UNANSWERED) * np.mean(quoted or [0])), 2

    def _part(self, part: Part, places: list[int]) -> float:
        """How well it is done counts as far as the quoted sentences show that it is done at all."""
        argument = self.analysis.argument
        there = self._objection(places) if part == "counter" else self._presence(part, places)
        if part == "thesis":
            there *= UNCLEAR + (1 - UNCLEAR) * argument.clarity
        least = FOR_DOING.get(part, FOR_DOING_ANOTHER)
        return there * (least + (1 - least) * self._share(argument.merit(part)))

    def _objection(self, places: list[int]) -> float:
        """Stock phrases may sound like one, so only sentences that say something count."""
        argument = self.analysis.argument
        if places or argument.best("counter"):
            places = [at for at in places if argument.said([at]) > AN_OBJECTION[0]]
            there, said = self._presence("counter", places), argument.said(places)
        else:  # too doubtful to quote, but it may be a hint
            there = self._presence("counter", [])
            places = [int(argument.probabilities["counter"].argmax())]
            said = float(self.analysis.prose.content[places].sum())
        answered = UNREBUTTED + (1 - UNREBUTTED) * argument.presence("rebuttal", places)
        return there * answered * ramp(said, *AN_OBJECTION)

    def _presence(self, part: Part, places: list[int]) -> float:
        argument = self.analysis.argument
        if not places:
            return min(argument.presence(part), UNANSWERED)
        found = argument.presence(part, places)
        another = not set(places) & set(argument.best(part))
        return max(found, VOUCHED * self._substance(places)) if another else found

    def _trait(self, trait: Trait) -> float:
        analysis = self.analysis
        if trait == "overall":
            return self._overall()
        if trait == "organization":
            if not targets_of(analysis.rubric).argues:
                return (self._overall() + self._trait("cohesion")) / 2
            return self._share(float(analysis.models.predict(trait, analysis.argument.structure())))
        # A few words without a mistake do not show command of the language.
        shown = math.sqrt(ramp(analysis.prose.lengths.sum(), 0, ENOUGH_TO_JUDGE))
        return float(np.interp(analysis.quality[trait], *LANGUAGE_SCALE)) * shown

    def _overall(self) -> float:
        return self._share(self.analysis.quality["overall"], OVERALL_STEEPNESS)

    def _share(self, deviations: float, steepness: float = STEEPNESS) -> float:
        expected = min(expected_words(self.analysis.rubric) or SHORT_ESSAY, SHORT_ESSAY)
        deviations += PER_DOUBLING * math.log2(SHORT_ESSAY / expected)
        return sigmoid(steepness * deviations)

    def _substance(self, places: list[int]) -> float:
        return float(self.analysis.prose.substance[places].max(initial=0))
