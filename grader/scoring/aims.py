"""What each question and dimension of a rubric looks for, in a form to match sentences against.

Some ask about a subject ("What does it say about privacy?") and are matched by meaning. Others ask
about craft ("What position does it take?"), which no sentence resembles: those go by cues.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from grader.rubric.model import Dimension, Question, Rubric
from grader.scoring.craft import is_craft, stem, telling_words
from grader.scoring.cues import MOVES, Move
from grader.scoring.encoder import WIDTH, Encoder, Vectors, unit

CRAFT = ("writing style", "essay structure", "literary technique", "storytelling", "argumentation")
NEAR_CRAFT = 0.4
RELATED = 0.3  # how near a criterion must be to a dimension to count for it
TIE = 0.05


@dataclass(frozen=True, eq=False)
class Aim:
    vector: Vectors
    stems: frozenset[str]  # of the words that name its subject
    subject: float  # from 0, all craft, to 1, all subject
    moves: tuple[Move, ...]


@dataclass(frozen=True, eq=False)
class Brief:
    """Everything that a dimension looks for."""

    aim: Aim
    questions: tuple[int, ...]  # places in the rubric's list
    look_for: dict[str, Aim]


def ramp(value: float, low: float, high: float) -> float:
    return min(1.0, max(0.0, (value - low) / (high - low)))


class Aims:
    def __init__(self, rubric: Rubric, encoder: Encoder) -> None:
        self._rubric, self._encoder = rubric, encoder
        self._craft = encoder.encode(CRAFT)
        topic = f"{rubric.title}. {rubric.topic}"
        self._topic = encoder.encode([rubric.topic or rubric.title])[0]
        self._topic_stems = {stem(word) for word in telling_words(topic)}
        self._shared = self._topic_stems & _recurring(rubric)
        self._questions = {each: self._aim(each.text) for each in rubric.questions}
        judged = [each for each in rubric.dimensions if each.judge_from == "answers"]
        named = {each.id: self._aim(f"{each.name}. {each.description}") for each in judged}
        self.briefs = {each.id: self._brief(each, named) for each in judged}
        for brief in self.briefs.values():
            for question in (rubric.questions[at] for at in brief.questions):
                self._questions[question] = _helped(self._questions[question], [brief.aim], 0.5)

    def of(self, question: Question) -> Aim:
        return self._questions.get(question) or self._aim(question.text)

    def _aim(self, text: str) -> Aim:
        telling = [word for word in telling_words(text) if stem(word) not in self._shared]
        moves = tuple(move for move in MOVES if move.asked.search(text.lower()))
        named = [word for word in telling if not is_craft(word)]
        # "What is its position on uniforms?" asks for a position, if uniforms are the topic.
        if moves and all(stem(word) in self._topic_stems for word in named):
            named = []
        whole, bare, subject = self._encoder.encode([text, ", ".join(telling), ", ".join(named)])
        if (self._craft @ subject).max() > max(NEAR_CRAFT, self._topic @ subject):
            named = []
        # Every sentence of the essay is near the topic, so that part tells nothing apart.
        vector = unit(whole - (whole @ self._topic) * self._topic) + bare * bool(telling)
        vector = unit(vector - (vector @ self._topic) * self._topic)
        share = len(named) / max(len(telling), 1)
        return Aim(vector, frozenset(map(stem, named)), ramp(share, 0.2, 0.5), moves)

    def _brief(self, dimension: Dimension, named: dict[str, Aim]) -> Brief:
        def is_mine(aim: Aim) -> bool:
            best = max(float(aim.vector @ each.vector) for each in named.values())
            return float(aim.vector @ named[dimension.id].vector) >= best - TIE

        def related(texts: Sequence[str]) -> dict[str, Aim]:
            aims = {text: self._aim(text) for text in texts}
            mine = named[dimension.id].vector
            return {t: a for t, a in aims.items() if is_mine(a) and a.vector @ mine >= RELATED}

        rubric = self._rubric
        questions = tuple(
            at
            for at, each in enumerate(rubric.questions)
            if each.informs(dimension) and (each.dimensions or is_mine(self._questions[each]))
        )
        look_for = related([text for each in rubric.criteria for text in each.look_for])
        examples = related([text for each in rubric.criteria for text in each.examples])
        best = [self._aim(each.descriptor) for each in dimension.levels[:1] if each.descriptor]
        helpers = [*best, *look_for.values(), *examples.values()]
        return Brief(_helped(named[dimension.id], helpers, 1.0), questions, look_for)


def _helped(aim: Aim, helpers: Sequence[Aim], weight: float) -> Aim:
    """An aim is better matched when other wordings of its subject are added to it."""
    useful = [each for each in helpers if each.subject >= 0.5 and aim.subject > 0]
    added = unit(sum((each.vector for each in useful), np.zeros(WIDTH, np.float32)))
    stems = aim.stems.union(*(each.stems for each in useful if weight >= 1))
    return replace(aim, vector=unit(aim.vector + weight * added), stems=stems)


def _recurring(rubric: Rubric) -> set[str]:
    """Stems that more than one question, or more than one dimension, uses."""
    recurring: set[str] = set()
    dimensions = [f"{each.name} {each.description}" for each in rubric.dimensions]
    for texts in ([each.text for each in rubric.questions], dimensions):
        used = Counter(found for text in texts for found in set(map(stem, telling_words(text))))
        recurring |= {found for found, times in used.items() if times > 1}
    return recurring
