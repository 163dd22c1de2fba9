"""Which essays to mark, and how many."""

import math
from collections.abc import Sequence
from itertools import chain, count, zip_longest

import numpy as np

from grader.measurement.calibration import is_released, read_class, standard_in
from grader.measurement.fitting import RELIABLE_MARKS
from grader.measurement.model import prior_for
from grader.measurement.regression import Prior, Regression
from grader.measurement.samples import FEWEST_SAMPLES, GradedEssay, samples_of
from grader.store import Store

MOST_MARKS = 60  # agreement hardly rises beyond this
MORE_MARKS = 3  # to ask for while the fit does not agree
# Where in the class the first essays stand, from weakest to strongest. Agreement shows soonest in
# essays that are far apart.
FIRST_PLACES = (0.5, 0.08, 0.92, 0.27, 0.73, 0.04, 0.96, 0.6)
_GOLDEN = (math.sqrt(5) - 1) / 2  # its multiples spread evenly, wherever they stop


def advised_marks(essays: int) -> int:
    """12 for a class of 24 and 30 for one of 150; over half of a class only to reach the fewest."""
    advised = min(int(2.5 * math.sqrt(essays)), MOST_MARKS, essays // 2)
    return max(advised, min(essays, FEWEST_SAMPLES))


def how_many(store: Store) -> int:
    """What is left of the advised number; once that is done, half as many again."""
    return max(map(_wanted, store.assignments))


def _wanted(store: Store) -> int:
    essays = read_class(store)[0]
    advised = advised_marks(len(essays))
    if standard_in(store):
        advised = min(advised, RELIABLE_MARKS)
    left = advised - len(samples_of(essays))
    return left if left > 0 else math.ceil(advised / 2)


def next_to_mark(store: Store) -> list[str]:
    """The essays to mark before the class can be released: none, once it is."""
    waiting = [each for each in store.assignments if not is_released(each)]
    if not waiting:
        return []
    missing = FEWEST_SAMPLES - min(len(samples_of(read_class(each)[0])) for each in waiting)
    return suggest(store, missing if missing > 0 else MORE_MARKS)


def suggest(store: Store, n: int) -> list[str]:
    """Up to `n` unmarked essays, not by rank. A longer list begins with the same five."""
    # An exam's scripts are marked whole, so each part has an equal say in which.
    turns = zip_longest(*map(_unmarked, store.assignments))
    ids = list(dict.fromkeys(key for turn in turns for key in turn if key))
    chosen, order = ids[: max(n, 0)], {key: at for at, key in enumerate(store.ids())}
    first, rest = chosen[:FEWEST_SAMPLES], chosen[FEWEST_SAMPLES:]
    return [key for group in (first, rest) for key in sorted(group, key=order.__getitem__)]


def _unmarked(store: Store) -> list[str]:
    essays = read_class(store)[0]
    rows = marking_order(essays, prior_for(store.setup)) if essays else []
    return [essays[row].id for row in rows if not essays[row].settled]


def marking_order(essays: Sequence[GradedEssay], prior: Prior) -> list[int]:
    """Every row, so that however many are marked, they run from the weakest to the strongest.

    No mark changes the order. Flagged essays come last, as their marks teach nothing.
    """
    signal = Regression([each.case for each in essays], prior).signal({})
    ranked = np.argsort(signal, kind="stable").tolist()
    usual = [row for row in ranked if not essays[row].flagged]
    places, order = chain(FIRST_PLACES, (n * _GOLDEN % 1 for n in count(2))), []
    while usual:
        order.append(usual.pop(int(next(places) * len(usual))))
    return order + [row for row in ranked if essays[row].flagged]
