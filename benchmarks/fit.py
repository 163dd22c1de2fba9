"""Fit the built-in engine's models to people's labels, and write grader/analysis/data/models.npz.

    pip install torch
    python benchmarks/fit.py CORPORA LABELLED [--cache FILE] [--networks FOLDER]

Five sets of models are fitted, each without a fifth of the prompts (`corpora.fold_of`). Whatever
rests on another model's output is fitted on its output for essays that it had not seen.
"""

import argparse
import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import get_args

import labelled as marked
import numpy as np
from corpora import FOLDS, LANGUAGE_CORPUS, Assignment, load_assignments, read_rows
from fit_lines import Recipe, Scored, fit_line, fit_quality, logistic
from remembering import remember_encodings

from grader.analysis.argument import Argument, place_features, roles_of, top_log_odds
from grader.analysis.fitted import FILE, FittedModels
from grader.analysis.measures import (
    LANGUAGE_QUALITIES,
    language_features,
    measure,
    overall_features,
    role_features,
)
from grader.analysis.prose import Prose
from grader.analysis.sentences import read_sentences
from grader.analysis.vocabulary import Part

# Beside the essays in CORPORA. More would do better, and take longer to encode.
MORE_ARGUMENTS, MORE_REBUTTALS, MORE_LEARNERS = 150, 400, 900
ALTERED = 1200  # essays of which an altered copy is made
# PERSUADE's essays are all arguments, and ASAP's are of many kinds.
OVERALL, ARGUMENT = Recipe(3.0, (0.3, 1)), Recipe(1.0, (1, 0.02))
RARELY_MISSED = 1.5  # percent of the essays that have a part which nearly all have
LEAST = 0.04  # no less likely a sentence is ever quoted
LABELS: dict[Part, tuple[int, ...]] = {
    **{"thesis": (marked.POSITION,), "reasons": (marked.REASON,), "lead": (marked.LEAD,)},
    **dict.fromkeys(("evidence", "explanation"), (marked.EVIDENCE,)),
    "counter": (marked.COUNTERCLAIM, marked.REBUTTAL),
    "rebuttal": (marked.REBUTTAL,),
    "conclusion": (marked.CONCLUSION,),
}
OFTEN_MISSING = ("counter", "rebuttal", "lead", "conclusion")


@dataclass(eq=False)
class Essay:
    group: str  # its assignment
    fold: int
    prose: Prose
    scores: dict[str, float] = field(default_factory=dict)
    labels: np.ndarray | None = None
    typical: bool = True  # drawn at random, and not altered
    padded: "Essay | None" = None  # the essay that this is, with stock phrases added
    roles: np.ndarray | None = None  # their features, from the network that never saw it

    def __post_init__(self) -> None:
        self.measures = measure(self.prose)


def read(text: str) -> Prose:
    return Prose.of(read_sentences(text))


def scored_essays(assignments: Sequence[Assignment], folder: Path) -> Iterator[Essay]:
    def traits(row: dict[str, str]) -> dict[str, float]:
        named = {name: float(row[name]) for name in LANGUAGE_QUALITIES if name in row}
        return named | {"language": float(row["score"])}

    for each in assignments:
        for at, (key, text) in enumerate(each.texts.items()):
            row, learner = each.rows[key], each.corpus == LANGUAGE_CORPUS
            scores = traits(row) if learner else {"overall": float(row["score"])}
            yield Essay(each.name, each.fold_of(at), read(text), scores)
    for at, row in enumerate(read_rows(folder / "ellipse" / "essays.csv")[:MORE_LEARNERS]):
        yield Essay(LANGUAGE_CORPUS, at % FOLDS, read(row["text"]), traits(row))


def marked_essays(assignments: Sequence[Assignment], folder: Path) -> Iterator[Essay]:
    arguments = marked.load_arguments(folder)
    homes, shared = marked.homes(arguments, assignments)
    rest = [each for each in arguments if each.id not in shared]
    rebutting = [each for each in rest[MORE_ARGUMENTS:] if each.has(marked.REBUTTAL)]
    drawn = [each for each in arguments if each.id in shared] + rest[:MORE_ARGUMENTS]
    for at, each in enumerate(drawn + rebutting[:MORE_REBUTTALS]):
        home, prose = homes[each.prompt], read(each.text)
        essay = Essay(home.name, home.fold, prose, {"overall": each.score}, each.labels(prose))
        essay.typical = at < len(drawn)
        yield essay


def altered_essays(essays: Sequence[Essay]) -> Iterator[Essay]:
    for turn, each in enumerate(essays[::-1][:ALTERED]):
        lines = list(zip(each.prose.sentences, each.labels, strict=True))
        copy, padded = marked.altered(lines, turn, random.Random(turn))
        if len(copy) > 2:
            sentences, labels = zip(*copy, strict=True)
            essay = Essay(each.group, each.fold, Prose.of(sentences), {}, np.array(labels), False)
            essay.padded = each if padded else None
            yield essay


def written_essays() -> Iterator[Essay]:
    for lines in marked.model_written():
        sentences, labels = zip(*lines, strict=True)
        yield Essay("", -1, Prose.of(sentences), {}, np.array(labels), False)


def network(essays: Sequence[Essay], fold: int, folder: Path | None) -> dict[str, np.ndarray]:
    if folder and (saved := folder / f"{fold}.npz").exists():
        return dict(np.load(saved))
    from fit_roles import Example, train

    seen = [each for each in essays if each.fold != fold]
    numbers = train(
        [Example(e.prose.states, place_features(e.prose), e.labels) for e in seen], fold
    )
    if folder:
        np.savez(saved, **numbers)
    return numbers


def qualities(
    essays: Sequence[Essay], altered: Sequence[Essay], fold: int
) -> dict[str, np.ndarray]:
    seen = [each for each in essays if each.fold != fold]
    padded = [each for each in altered if each.padded and each.fold != fold]
    usual = np.mean([each.prose.style for each in seen if "overall" in each.scores], axis=0)

    def line(name: str, features: Callable[[Essay], np.ndarray], recipe: Recipe) -> np.ndarray:
        found = defaultdict(dict)  # an essay may be in both folders
        for each in seen:
            if name in each.scores:
                found[each.group][tuple(each.measures.values())] = (
                    features(each),
                    each.scores[name],
                )
        groups = {
            key: Scored(*map(np.array, zip(*rows.values(), strict=True)))
            for key, rows in found.items()
        }
        return fit_quality(
            groups, np.array([features(e) - features(e.padded) for e in padded]), recipe
        )

    def language(essay: Essay) -> np.ndarray:
        return language_features(essay.prose, essay.measures)

    def overall(essay: Essay) -> np.ndarray:
        return overall_features(essay.prose, essay.measures, usual)

    return {
        **{name: line(name, language, Recipe()) for name in LANGUAGE_QUALITIES},
        "overall": line("overall", overall, OVERALL),
        "argument": line("overall", lambda e: np.hstack([e.roles, overall(e)]), ARGUMENT),
        "polish": line("overall", lambda essay: essay.prose.style, Recipe()),
        "usual_style": usual,
    }


def parts(read: Sequence[tuple[Essay, Argument]]) -> dict[str, np.ndarray]:
    """When to quote each part, how sure it is to be there, and how raters reward it."""
    scored = [(essay, found) for essay, found in read if essay.scores]
    lines = {"organization": _reward([(e, found.structure()) for e, found in scored])}
    for part in get_args(Part):
        probabilities = [found.probabilities[part] for _, found in read]
        truth = [essay.labels[:, LABELS[part]].any(axis=1) for essay, _ in read]
        top, has = (
            np.array([each.max() for each in probabilities]),
            np.array([t.any() for t in truth]),
        )
        right = np.array([t[each.argmax()] for t, each in zip(truth, probabilities, strict=True)])
        typical = np.array([essay.typical for essay, _ in read])
        if part in OFTEN_MISSING:
            least = _best_threshold(top[typical], right[typical], has[typical].sum())
        else:
            least = max(np.percentile(top[typical & has], RARELY_MISSED), LEAST)
        having = [(e, f.features(part)) for e, f in scored if e.labels[:, LABELS[part]].any()]
        lines[f"least_{part}"] = np.array(least)
        lines[f"presence_{part}"] = logistic([top_log_odds(each) for each in probabilities], has)
        lines[f"merit_{part}"] = _reward(having)
    return lines


def _best_threshold(top: np.ndarray, right: np.ndarray, present: int) -> float:
    """By F1, smoothed, as its peak is flat and noisy."""
    tried = np.linspace(0.1, 0.9, 41)
    f1 = [2 * right[top >= each].sum() / ((top >= each).sum() + present) for each in tried]
    return tried[np.convolve(f1, np.hanning(11), "same").argmax()]


def _reward(features: Sequence[tuple[Essay, list[float]]]) -> np.ndarray:
    groups = defaultdict(list)
    for essay, values in features:
        groups[essay.group].append((values, essay.scores["overall"]))
    return fit_line([Scored(*map(np.array, zip(*each, strict=True))) for each in groups.values()])


def stacked(members: Sequence[dict[str, np.ndarray]]) -> dict[str, np.ndarray]:
    return {name: np.array([each[name] for each in members], np.float32) for name in members[0]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpora", type=Path)
    parser.add_argument("labelled", type=Path)
    parser.add_argument("--cache", type=Path, help="a file to keep the encoders' work in")
    parser.add_argument("--networks", type=Path, help="a folder to keep trained networks in")
    options = parser.parse_args()
    remember_encodings(options.cache)
    assignments = load_assignments(options.corpora)
    arguments = list(marked_essays(assignments, options.labelled))
    altered = list(altered_essays(arguments))
    taught = [*arguments, *altered, *written_essays()]
    networks = [network(taught, fold, options.networks) for fold in range(FOLDS)]
    scored = [*scored_essays(assignments, options.labelled), *arguments]
    alone = [stacked([each]) for each in networks]
    for each in [*(each for each in scored if "overall" in each.scores), *altered]:
        each.roles = role_features(each.prose, roles_of(each.prose, alone[each.fold]))
    members = [each | qualities(scored, altered, fold) for fold, each in enumerate(networks)]
    models = FittedModels(stacked(members))
    unseen = [(e, Argument(e.prose, models.only(e.fold))) for e in arguments + altered]
    for fold, member in enumerate(members):
        member |= parts([each for each in unseen if each[0].fold != fold])
    arrays = stacked(members)
    for part in get_args(Part):  # one threshold for all the sets, as in grading
        arrays[f"least_{part}"][:] = arrays[f"least_{part}"].mean()
    np.savez_compressed(FILE, **arrays)
    print(f"Wrote {FILE}, from {len(scored):,} scored essays and {len(altered):,} altered ones.")


if __name__ == "__main__":
    main()
