"""How much each of the writer's own sentences does for an aim of the rubric."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from grader.scoring.aims import Aim
from grader.scoring.craft import stem
from grader.scoring.cues import COUNTER, Move
from grader.scoring.encoder import Vectors, unit
from grader.scoring.measures import content_words
from grader.scoring.sentences import Sentence, words

Credit = NDArray[np.float64]  # a number for each sentence

FAINT, PLAIN = 0.16, 0.38  # nearness that earns nothing, and nearness that earns in full
CERTAIN = 0.5
NAMING = 0.05  # added for each of the aim's own words, up to two
CONTEXT = 0.3  # how much of a sentence's nearness is that of its neighbours
RIVALRY = 0.15  # a sentence this much nearer to another dimension belongs to that one
FULL_SENTENCE = 8  # content words
QUOTABLE = 0.25
QUOTES = 3
HEADING = 14  # words


class Evidence:
    def __init__(self, sentences: list[Sentence], vectors: Vectors, rivals: Sequence[Aim]) -> None:
        self.sentences, self.vectors = sentences, vectors
        self._rivals = [each for each in rivals if each.subject >= 0.5]
        self._lower = [each.own.lower() for each in sentences]
        self.stems = [set(map(stem, content_words(words(each)))) for each in self._lower]
        self._made: dict[Move, Credit] = {}

    @cached_property
    def meaning(self) -> Vectors:
        """One vector for the whole essay."""
        lengths = np.array([len(each.split()) for each in self._lower], np.float32)
        return unit(lengths @ self.vectors)

    @cached_property
    def substance(self) -> Credit:
        """About 1 for a full sentence. Words used before count half, and a heading not at all."""
        seen: set[str] = set()
        amounts = []
        for stems in self.stems:
            amounts.append((len(stems) + len(stems - seen)) / 2 / FULL_SENTENCE)
            seen |= stems
        sizes = np.array(amounts)
        sizes[:1] *= not self._opens_with_heading
        # Beyond one sentence's worth it grows slowly, for writers who leave out their full stops.
        return np.asarray(np.minimum(sizes, np.sqrt(sizes)))

    def on_subject(self, aim: Aim) -> Credit:
        nearness = self._nearness(aim)
        credit = np.clip((nearness - FAINT) / (PLAIN - FAINT), 0, 1)
        if self._rivals:
            mine = max(self._rivals, key=lambda each: float(each.vector @ aim.vector))
            for rival in (each for each in self._rivals if each is not mine):
                credit *= np.clip(1 - (self._nearness(rival) - nearness) / RIVALRY, 0, 1)
        if COUNTER in aim.moves:
            credit = np.maximum(credit, self.signalled(COUNTER))
        return np.asarray(credit * self.substance)

    def signalled(self, move: Move) -> Credit:
        if move not in self._made:
            found = np.array([bool(move.made.search(each)) for each in self._lower], np.float64)
            if move.hinted:
                found = np.maximum(found, [0.3 * bool(move.hinted.search(t)) for t in self._lower])
            self._made[move] = found
        return self._made[move]

    def best(self, aim: Aim) -> list[Sentence]:
        """The few sentences that do most for the aim, in the essay's order."""
        if not self.sentences:
            return []
        merit = self.on_subject(aim) if aim.subject >= 0.5 else self._as_craft(aim)
        ranked = np.argsort(-merit, kind="stable")[:QUOTES]
        enough = max(QUOTABLE, 0.6 * merit.max())
        return [self.sentences[at] for at in sorted(ranked) if merit[at] >= enough]

    def beyond_doubt(self, aim: Aim) -> Sentence | None:
        if aim.subject < 1:
            return None
        sure = (self.vectors @ aim.vector + self._naming(aim) >= CERTAIN) * self.on_subject(aim)
        return self.sentences[int(sure.argmax())] if sure.max(initial=0) >= 0.7 else None

    def _as_craft(self, aim: Aim) -> Credit:
        """Signalled sentences first. Most moves can be made without a signal, so others follow."""
        size = np.minimum(self.substance, 1)
        if aim.moves == (COUNTER,):
            return np.asarray(self.signalled(COUNTER) * (0.9 + 0.1 * size) * (size > 0))
        central = np.clip(self.vectors @ self.meaning, 0, 1)
        merit = QUOTABLE + 0.3 * size + 0.3 * central + np.clip(self.vectors @ aim.vector, 0, 1)
        from_start = np.linspace(0, 1, len(size))
        for move in aim.moves:
            placed = {0: (1 - from_start) ** 4, -1: from_start**4, None: 0.3 * (from_start > 0.15)}
            merit = merit + (0.7 * self.signalled(move) + placed[move.place]) / len(aim.moves)
        return np.asarray(merit * (size > 0))

    def _nearness(self, aim: Aim) -> Credit:
        alone = self.vectors @ aim.vector + self._naming(aim)
        if len(alone) < 2:
            return np.asarray(alone)
        # "This would be slow" says little, but the sentences around it say what it is about.
        padded = np.pad(alone, 1, mode="reflect")
        return np.asarray((1 - CONTEXT) * alone + CONTEXT * (padded[:-2] + padded[2:]) / 2)

    def _naming(self, aim: Aim) -> Credit:
        return np.array([NAMING * min(len(each & aim.stems), 2) for each in self.stems])

    @property
    def _opens_with_heading(self) -> bool:
        if len(self.sentences) < 3:
            return False
        first, second = self.sentences[:2]
        alone = first.paragraph != second.paragraph
        return alone and len(first.own.split()) <= HEADING and not first.own.endswith(".")
