"""The parts of an essay's argument: where each is, how sure that is, and how well it is done.

A network gives each sentence its roles, as PERSUADE's annotators would label them: its state goes
through a dense layer, and then, with its place, through a GRU in each direction.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from grader.analysis.encoder import Vectors
from grader.analysis.fitted import FittedModels
from grader.analysis.prose import Amounts, Prose
from grader.analysis.vocabulary import Part
from grader.text.numbers import ramp, sigmoid

ROLES = ("lead", "position", "reason", "evidence", "counterclaim", "rebuttal", "conclusion")
NEARBY = 200  # sentences; two that are further apart are not compared
QUOTES = 3
RUNNER_UP = 0.6  # of the best sentence's merit, to be quoted with it
REBUTTAL = 0.75  # how far a rebuttal shows a counterargument, where the objection itself shows 1
SAYS_SOMETHING = 2  # words of content
FULL_SENTENCE = 8  # words
MOST_CONTENT = 400  # words in one part
DOUBTFUL, SURE = 0.3, 0.8  # probabilities that an essay has a part: no credit, and full credit
HELD = 1.5  # the sentences' summed probabilities of a position, for it to be wholly clear
PARAGRAPH = 40  # words, to count as one
MOST_PARAGRAPHS = 5

Numbers = Mapping[str, NDArray[np.float32]]


@dataclass(frozen=True, eq=False)
class Roles:
    """For each sentence, the probability that it has the role. One may have two, or none."""

    lead: Amounts
    position: Amounts
    reason: Amounts
    evidence: Amounts
    counterclaim: Amounts
    rebuttal: Amounts
    conclusion: Amounts


def roles_of(prose: Prose, networks: Numbers) -> Roles:
    """The mean over the networks, which lie along the first axis of each array."""
    if not prose.sentences:
        return Roles(*np.zeros((len(ROLES), 0)))
    dense = np.maximum(prose.states @ networks["dense"] + networks["dense_bias"][:, None], 0)
    places = np.tile(place_features(prose), (len(dense), 1, 1))
    steps = np.concatenate([dense, places], axis=2)
    forward = _gru(steps, networks, "forward")
    backward = _gru(steps[:, ::-1], networks, "backward")[:, ::-1]
    logits = np.concatenate([forward, backward, dense], axis=2) @ networks["out"]
    found = _sigmoid(logits + networks["out_bias"][:, None])
    return Roles(*found.mean(axis=0).T.astype(np.float64))


def place_features(prose: Prose) -> Vectors:
    """Where each sentence stands, and how like the others it is. Each varies by about 1."""
    lengths, paragraph, vectors = prose.lengths, prose.paragraphs, prose.vectors
    order = np.arange(len(lengths))
    opens = np.diff(paragraph, prepend=-1) > 0
    earlier, later, previous, ending = np.zeros((4, len(order)))
    for at, vector in enumerate(vectors):
        before, after = vectors[max(at - NEARBY, 0) : at] @ vector, vectors[at + 1 :] @ vector
        earlier[at], later[at] = before.max(initial=0), after[:NEARBY].max(initial=0)
        previous[at], ending[at] = before[-1:].sum(), after[-3:].max(initial=0)
    columns = [
        3 * ((lengths.cumsum() - lengths / 2) / lengths.sum() - 0.5),
        np.log1p(np.minimum([order, order[::-1]], 50)) - 2,
        2 * np.array([opens, np.roll(opens, -1), paragraph == paragraph[-1]]),
        2 * np.array([paragraph == 0, paragraph == 1]),
        2 * np.log(np.minimum(lengths, 100) / 18),
        1.5 * np.log(np.minimum(np.bincount(paragraph, lengths)[paragraph], 500) / 100),
        2 * np.log1p(np.minimum(prose.content, 20)) - 3,
        np.full(len(order), 2 * np.log(min(paragraph[-1] + 1, 8) / 4)),
        6 * (np.array([vectors @ prose.meaning, earlier, later, previous, ending]) - 0.5),
    ]
    return np.vstack(columns).T.astype(np.float32)


def _gru(steps: Vectors, networks: Numbers, way: str) -> Vectors:
    """PyTorch's layout: the reset gate, the update gate, then the new state."""
    given = steps @ networks[f"{way}_in"] + networks[f"{way}_in_bias"][:, None]
    weights, bias = networks[f"{way}_state"], networks[f"{way}_state_bias"][:, None]
    size = weights.shape[1]
    state, states = np.zeros((len(steps), 1, size), np.float32), []
    for at in range(steps.shape[1]):
        new, kept = given[:, at : at + 1], state @ weights + bias
        gates = _sigmoid(new[..., : 2 * size] + kept[..., : 2 * size])
        candidate = np.tanh(new[..., 2 * size :] + gates[..., :size] * kept[..., 2 * size :])
        state = candidate + gates[..., size:] * (state - candidate)
        states.append(state)
    return np.concatenate(states, axis=1)


def _sigmoid(logits: Vectors) -> Vectors:
    return np.asarray((1 + np.tanh(logits / 2)) / 2, np.float32)


@dataclass(frozen=True, eq=False)
class Argument:
    prose: Prose
    models: FittedModels

    @cached_property
    def roles(self) -> Roles:
        return roles_of(self.prose, self.models.arrays)

    @cached_property
    def probabilities(self) -> dict[Part, Amounts]:
        """For each sentence, the probability that it is the part, or a piece of it."""
        roles, says = self.roles, np.minimum(self.prose.content / SAYS_SOMETHING, 1)
        return {
            "thesis": roles.position,
            "reasons": roles.reason * says,
            "evidence": roles.evidence * says,
            "explanation": self._explaining() * says,
            "counter": np.maximum(roles.counterclaim, REBUTTAL * roles.rebuttal) * np.sqrt(says),
            "rebuttal": roles.rebuttal,
            "lead": roles.lead * says,
            "conclusion": roles.conclusion * says,
        }

    def best(self, part: Part) -> list[int]:
        """The places of the sentences to quote, best first. Empty where it seems to be missing."""
        probabilities = self.probabilities[part]
        if probabilities.max(initial=0) < self.models.mean(f"least_{part}"):
            return []
        merit = probabilities
        if part == "evidence":  # of two that are both evidence, the fuller is the better to show
            merit = probabilities * (0.8 + 0.2 * np.minimum(self.prose.content / FULL_SENTENCE, 1))
        ranked: list[int] = np.argsort(-merit, kind="stable")[:QUOTES].tolist()
        found = [at for at in ranked if merit[at] >= RUNNER_UP * merit[ranked[0]]]
        if part == "counter":
            return list(dict.fromkeys([*found[:2], *self.best("rebuttal")[:1]]))
        return found[:1] if part == "thesis" else found

    def presence(self, part: Part, among: Sequence[int] | None = None) -> float:
        """From 0 to 1, how sure it is that the essay, or these sentences of it, have the part."""
        probabilities = self.probabilities[part][slice(None) if among is None else list(among)]
        log_odds = self.models.predict(f"presence_{part}", [top_log_odds(probabilities)])
        return ramp(sigmoid(float(log_odds)), DOUBTFUL, SURE)

    def said(self, places: Sequence[int]) -> float:
        """Words of content. A point is often only announced, so the next sentence's count half."""
        content, paragraphs = self.prose.content, self.prose.paragraphs
        following = {at + 1 for at in places if at + 1 < len(content)}.difference(places)
        going_on = [at for at in following if paragraphs[at] == paragraphs[at - 1]]
        return float(content[list(places)].sum() + content[going_on].sum() / 2)

    @property
    def clarity(self) -> float:
        """From 0 to 1, how plainly a position is stated, by one sentence or by several."""
        return float(np.sqrt(min(self.probabilities["thesis"].sum() / HELD, 1)))

    def merit(self, part: Part) -> float:
        """How well it is done, in a class's standard deviations above a middling essay."""
        return float(self.models.predict(f"merit_{part}", self.features(part)))

    def features(self, part: Part) -> list[float]:
        """How much the part says, how well its sentences are written, and how well the rest are."""
        probabilities, usual = self.probabilities[part], self.usual_polish
        weights = probabilities * self.prose.lengths
        polish = (weights @ self.polish + FULL_SENTENCE * usual) / (weights.sum() + FULL_SENTENCE)
        said = min(float(probabilities @ self.prose.content), MOST_CONTENT)
        return [np.log(said + SAYS_SOMETHING), float(polish), usual]

    def structure(self) -> list[float]:
        """The features of the score for organization."""
        prose = self.prose
        sizes = np.bincount(prose.paragraphs, prose.lengths * np.minimum(prose.content / 4, 1))
        parts: tuple[Part, ...] = ("lead", "conclusion")
        return [
            *(float(self.probabilities[part].max(initial=0)) for part in parts),
            min(float(np.minimum(sizes / PARAGRAPH, 1).sum()), MOST_PARAGRAPHS),
            np.log1p(min(self.probabilities["reasons"].sum(), 2 * MOST_PARAGRAPHS)),
            self.usual_polish,
        ]

    @cached_property
    def polish(self) -> Amounts:
        """For each sentence, the score of an essay that was all written like it."""
        return self.models.predict("polish", self.prose.styles)

    @cached_property
    def usual_polish(self) -> float:
        return float(self.models.predict("polish", self.prose.style))

    def _explaining(self) -> Amounts:
        """PERSUADE labels explanation as evidence. It follows other evidence, and nears a claim."""
        roles, prose = self.roles, self.prose
        claims = ((roles.position + roles.reason) @ prose.vectors).astype(np.float32)
        returns = (prose.vectors @ claims / max(float(np.linalg.norm(claims)), 1e-9)).clip(0, 1)
        before = np.pad(roles.evidence, (1, 0))[:-1] * (np.diff(prose.paragraphs, prepend=-1) == 0)
        return np.asarray(roles.evidence * before * np.sqrt(returns))


def top_log_odds(probabilities: Amounts) -> float:
    """Of the sentence that is likeliest to be the part."""
    top = min(float(probabilities.max(initial=0.002)), 0.998)
    return math.log(top / (1 - top))
