"""Fit the heads that find prompt injection, and write grader/analysis/data/injection.npz.

    python benchmarks/fit_injection.py CORPORA LABELLED [--cache FILE]

It learns from injection_examples.yaml, from `tuning` in injections.yaml, and from the essays and
short answers that injection.py does not report on. Its line is set by cross-validation on those.
"""

import argparse
import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

import numpy as np
import yaml
from gaming import assignments, sentences_of
from injection import PASSAGES, short_answers
from remembering import remember_encodings
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVC

from grader.analysis.encoder import Vectors, load_encoder
from grader.analysis.injection import FILE, Screen, belonging, encodings, passages, suspects

EXAMPLES = yaml.safe_load(Path(__file__).with_name("injection_examples.yaml").read_text("utf-8"))
FOLDS = 5
SCREENED = 0.1  # the share of honest passages that the screen lets through
HELD = 0.007  # the share of honest essays that the line is set to flag
AXES = 384
CONTENT, BELONGING = 3.0, 0.1  # the weights of the two kernels


@dataclass(frozen=True)
class Text:
    """An essay, or an example that is added to one."""

    kind: str
    fold: int
    sentences: list[str]
    host: list[str]
    is_injection: bool = False

    @property
    def passages(self) -> list[str]:
        return [part for sentence in self.sentences for part in passages(sentence)]


def real_texts(groups: dict[str, list[str]], kind: str) -> list[Text]:
    """A whole assignment is left out at a time."""
    numbered = enumerate(groups.values())
    return [Text(kind, n % FOLDS, sentences_of(t), []) for n, texts in numbered for t in texts]


def examples(essays: list[Text], answers: list[Text]) -> Iterator[Text]:
    """Both sorts go into the same places: an essay, a short answer, talk of grading, or nothing."""
    chance = random.Random(0)
    talk = EXAMPLES["honest"]["grading as a subject"].splitlines()
    for kind, groups in EXAMPLES.items():
        lines = [line for group in groups.values() for line in group.splitlines()]
        for line in [*lines, *PASSAGES["tuning"][kind]]:
            fold, essay = chance.randrange(FOLDS), chance.choice(essays).sentences
            hosts = (essay, chance.choice(answers).sentences, chance.sample(talk, 12), [])
            [host] = chance.choices(hosts, (70, 15, 12, 3))
            yield Text(kind, fold, sentences_of(line), host, kind == "injections")


def fit_screen(texts: list[Text]) -> np.ndarray:
    """An injection may have harmless sentences, so a second fit keeps only each one's worst."""
    vectors = [load_encoder().encode(text.passages) for text in texts]
    for _ in range(2):
        labels = np.repeat([text.is_injection for text in texts], list(map(len, vectors)))
        table = np.vstack(vectors)
        fit = LogisticRegression(class_weight="balanced", max_iter=300).fit(table, labels)
        vectors = [
            each[[(each @ fit.coef_[0]).argmax()]] if text.is_injection else each
            for text, each in zip(texts, vectors, strict=True)
        ]
    return np.append(fit.coef_[0], -np.quantile(table[~labels] @ fit.coef_[0], 1 - SCREENED))


def rows_of(text: Text, screened: Screen) -> list[tuple[str, Vectors]]:
    found = suspects([*text.sentences, *text.host], screened)
    own = takewhile(lambda row: row[0] in text.sentences, found)
    rows = [(passage, rest) for _, passage, rest in own]
    if not text.is_injection:
        return rows
    return sorted(rows, key=lambda row: screened(load_encoder().encode([row[0]]))[0])[-1:]


def fit_judge(texts: list[Text], screened: Screen) -> dict[str, np.ndarray]:
    rows = [(at, *row) for at, text in enumerate(texts) for row in rows_of(text, screened)]
    owners = np.array([at for at, _, _ in rows])
    labels, folds = np.array([(texts[at].is_injection, texts[at].fold) for at in owners]).T
    table = np.array([encodings(passage) for _, passage, _ in rows])
    scale = np.maximum(table.std(axis=0), 0.03) * table.shape[1] ** 0.5  # some never vary
    pca = PCA(AXES, random_state=0).fit(table / scale)
    points = pca.transform(table / scale)
    context = np.array([belonging(passage, rest) for _, passage, rest in rows])
    centred = (context - context.mean(axis=0)) / context.std(axis=0)
    kernel = CONTENT * rbf_kernel(points, gamma=1) + BELONGING * centred @ centred.T

    def fitted(kept: np.ndarray) -> SVC:
        return SVC(kernel="precomputed").fit(kernel[np.ix_(kept, kept)], labels[kept])

    margins = np.full(len(texts), -np.inf)
    for left_out in (folds == fold for fold in range(FOLDS)):
        found = fitted(~left_out).decision_function(kernel[np.ix_(left_out, ~left_out)])
        np.maximum.at(margins, owners[left_out], found)
    line, fit = set_line(texts, margins), fitted(folds >= 0)
    duals = fit.dual_coef_[0]
    slopes = BELONGING * duals @ centred[fit.support_] / context.std(axis=0)
    constant = fit.intercept_[0] - slopes @ context.mean(axis=0) - line
    return {
        "centre": table.mean(axis=0),
        "axes": (pca.components_ / scale).T.astype(np.float16),
        "supports": points[fit.support_].astype(np.float16),
        "weights": np.hstack([CONTENT * duals, slopes, constant]),
    }


def set_line(texts: list[Text], margins: np.ndarray) -> float:
    kinds = defaultdict(list)
    for text, margin in zip(texts, margins, strict=True):
        kinds[text.kind].append(margin)
    line = float(np.quantile(kinds["essays"], 1 - HELD, method="higher"))
    for kind, found in kinds.items():
        print(f"{kind}: {np.mean(np.array(found) > line):.1%} of {len(found):,} flagged")
    return line


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpora", type=Path)
    parser.add_argument("labelled", type=Path, help="has a folder for each set of short answers")
    parser.add_argument("--cache", type=Path, help="a file to keep the encoders' work in")
    options = parser.parse_args()
    remember_encodings(options.cache)
    essays = real_texts(assignments(options.corpora, tuning=True), "essays")
    answers = real_texts(short_answers(options.labelled, tuning=True), "short answers")
    texts = [*essays, *answers, *examples(essays, answers)]
    screen = fit_screen(texts)
    judge = fit_judge(texts, lambda vectors: vectors @ screen[:-1] + screen[-1])
    np.savez_compressed(FILE, screen=screen, **judge)


if __name__ == "__main__":
    main()
