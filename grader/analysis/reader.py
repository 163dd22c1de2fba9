"""The small reader: DeBERTa, fine-tuned to answer two things about a passage.

Does it state this point, and how fully does it answer this question? `benchmarks/fit_reader.py`
trains it. data/reader.npz holds only what that added to the published weights, and its heads.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from grader.analysis.deberta import END, LAYERS, LONGEST, START, Deberta, tokens_of
from grader.analysis.encoder import load_encoder, unit
from grader.analysis.quantising import Array, fine
from grader.files.models import PinnedFile, PinnedModel
from grader.text.words import roots_of

WEIGHTS = PinnedFile(
    "model.safetensors",
    368_871_908,
    "6e8f2af78c828dcbd5243aac40fb87430376f0b8a9c288f4993df3ea3558d557",
)
MODEL = PinnedModel(
    "MoritzLaurer/deberta-v3-base-zeroshot-v2.0",
    "8e7e5af5983a0ddb1a5b45a38b129ab69e2258e8",
    (WEIGHTS,),  # its vocabulary is the paragraph encoder's
)
FILE = Path(__file__).parent / "data" / "reader.npz"
QUERY_TOKENS, TOPIC_TOKENS = 72, 40
PASSAGE_TOKENS = LONGEST - QUERY_TOKENS - TOPIC_TOKENS - 4  # four tokens mark the ends
_USUAL = 0.35  # likeness


@dataclass(frozen=True)
class Query:
    text: str
    is_point: bool = False  # something to be stated, and not a question to be answered
    topic: str = ""  # the task that was set, where the text means little without it


@dataclass(frozen=True)
class Hearing:
    """From 0 to 1: the probability that a point is stated, or how fully a question is answered."""

    passage: float
    sentences: tuple[float, ...]  # the same for each sentence, read among the others


class SmallReader:
    """Safe to share between threads."""

    def __init__(self) -> None:
        with np.load(FILE) as saved:
            changes = {name: saved[name].astype(np.float32) for name in saved.files}
        self._deberta = Deberta(MODEL, LAYERS, fine(), changes)
        self._heads = {name: each for name, each in changes.items() if name.startswith("head.")}

    def read(self, sentences: Sequence[str], query: Query) -> Hearing:
        ids, places = model_input(sentences, query)
        states, heads = self._deberta.encode(ids), self._heads
        alike, each_alike = likeness(sentences, query)
        # With `@`, a matrix of this size wakes numpy's threads, which then spin on every core.
        pooled = np.einsum("ij,j", heads["head.pooler.weight"], states[0])
        pooled = _gelu(pooled + heads["head.pooler.bias"])
        whole = heads["head.passage.weight"] @ pooled + heads["head.passage.bias"]
        whole += alike @ heads["head.likeness"][int(query.is_point)]
        # Training leaves it too sure, so its log odds are rescaled to fit held-out examples.
        whole = np.hstack([whole, alike, 1]) @ heads["head.calibration"][int(query.is_point)]
        means = np.array([states[place].mean(axis=0) for place in places])
        each = means @ heads["head.sentence.weight"][0] + heads["head.sentence.bias"]
        each += each_alike * heads["head.sentence.likeness"]
        return Hearing(_sigmoid(whole).item(), tuple(_sigmoid(each).tolist()))


@cache
def load_reader() -> SmallReader:
    return SmallReader()


def model_input(sentences: Sequence[str], query: Query) -> tuple[list[int], list[slice]]:
    """The tokens, and where each sentence is. The passage must be within PASSAGE_TOKENS."""
    ids, places = [START], []
    for each in sentences:
        start = len(ids)
        ids += tokens_of(each)[:PASSAGE_TOKENS]
        places.append(slice(start, len(ids)))
    claim = query.text if query.is_point else f"It answers: {query.text}"
    ids += [END, *tokens_of(claim)[:QUERY_TOKENS], END]
    if query.topic:  # a long task ends with what it asks
        ids += [*tokens_of(query.topic)[-TOPIC_TOKENS:], END]
    return ids, places


def likeness(sentences: Sequence[str], query: Query) -> tuple[Array, Array]:
    """Nearness in meaning and in words, of the passage and of each sentence.

    The sentence encoder knows more of what goes with what than DeBERTa can learn from our examples.
    DeBERTa tells a statement from its denial, which is just as near.
    """
    vectors = load_encoder().encode([query.text, *sentences])
    cosines, whole = vectors[1:] @ vectors[0], unit(vectors[1:].sum(axis=0)) @ vectors[0]
    terms = roots_of(query.text) - roots_of(query.topic) or roots_of(query.text)
    shared = len(terms & roots_of(" ".join(sentences))) / max(len(terms), 1)
    return np.array([whole, cosines.max(), shared], np.float32) - _USUAL, cosines - _USUAL


def _gelu(values: Array) -> Array:
    return np.asarray(values * _sigmoid(1.702 * values))


def _sigmoid(values: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(-values.astype(np.float64))))
