"""A class of essays as a table of numbers, with a row for each essay."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from grader.domain.grade import Features
from grader.measurement.agreement import Array

FURTHEST = 3.0  # standard deviations; one odd measure must not carry an essay away
FURTHEST_SCORE = 6.0
VOCABULARY = 1500  # words

Blocks = dict[str, Array]  # groups of columns that are trusted alike


@dataclass(frozen=True)
class Case:
    """What the machine made of one essay."""

    total: float
    scores: dict[str, float]  # by dimension; empty if the verdict gave only a total
    features: Features


@dataclass(frozen=True)
class Columns:
    """How the table was laid out, kept so that a later essay gets a row of the same kind."""

    scales: dict[str, dict[str, list[float]]]  # block, then name, then mean and deviation
    meaning: list[float]  # the class's average
    words: list[float]  # the codes of the words that the class shares
    usage: list[float]  # the share of the class that uses each
    # Each block's names, in the order of its weights. A JSON tool may sort the keys of `scales`.
    order: dict[str, list[str]] = field(default_factory=dict)

    @staticmethod
    def of(cases: Sequence[Case]) -> "Columns":
        values: dict[str, dict[str, list[float]]] = {}
        for case in cases:
            for block, named in _numbers(case).items():
                for name, value in named.items():
                    values.setdefault(block, {}).setdefault(name, []).append(value)
        scales = {
            block: {name: [float(np.mean(v)), float(np.std(v))] for name, v in named.items()}
            for block, named in values.items()
        }
        if "quality" in scales:
            # The model of arguments learnt from paragraphs, and does worse where they were lost.
            in_paragraphs = np.mean(values.get("measures", {}).get("paragraphs", [0])) > 1
            del scales["quality"]["quality" if in_paragraphs else "argument"]
        vectors = [each.features.vectors for each in cases]
        meanings = [each["meaning"] for each in vectors if "meaning" in each]
        used = Counter(code for each in vectors for code in each.get("words", ()))
        ranked = sorted(used, key=lambda code: (-used[code], code))[:VOCABULARY]
        words = [code for code in ranked if used[code] > 1]
        meaning = np.mean(meanings, axis=0).tolist() if meanings else []
        order = {block: list(named) for block, named in scales.items()}
        return Columns(scales, meaning, words, [used[code] / len(cases) for code in words], order)

    def table(self, cases: Sequence[Case]) -> Blocks:
        """Every column is centred on the class. What an essay lacks counts as average."""
        numbers = [_numbers(case) for case in cases]
        blocks = {
            block: self._standardised(block, [each[block] for each in numbers])
            for block in ("engine", "dimensions", "quality", "measures")
        }
        blocks["upper_half"] = np.maximum(blocks["quality"], 0) - 0.4  # its mean, for a bell curve
        vectors = [each.features.vectors for each in cases]
        blocks["meaning"] = np.zeros((len(cases), len(self.meaning)))
        blocks["words"] = np.zeros((len(cases), len(self.words)))
        words, usage = np.array(self.words), np.array(self.usage)
        for row, each in enumerate(vectors):
            if self.meaning and "meaning" in each:
                blocks["meaning"][row] = np.subtract(each["meaning"], self.meaning)
            if "words" in each:
                blocks["words"][row] = np.isin(words, each["words"]) - usage
        return blocks

    def _standardised(self, block: str, rows: list[dict[str, float]]) -> Array:
        scales = self.scales.get(block) or {"": [0.0, 0.0]}
        table = np.zeros((len(rows), len(scales)))
        for column, name in enumerate(self.order.get(block) or scales):
            mean, deviation = scales[name]
            if deviation > 1e-6:
                table[:, column] = [(row.get(name, mean) - mean) / deviation for row in rows]
        furthest = FURTHEST if block == "measures" else FURTHEST_SCORE
        return table.clip(-furthest, furthest)


def _numbers(case: Case) -> dict[str, dict[str, float]]:
    measures = dict(case.features.measures)
    quality = {"quality": measures.pop("quality")} if "quality" in measures else {}
    if quality:
        quality["argument"] = measures.pop("argument", quality["quality"])
    return {
        "engine": {"total": case.total},
        "dimensions": case.scores,
        "quality": quality,
        "measures": measures,
    }
