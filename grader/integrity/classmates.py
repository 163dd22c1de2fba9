"""Flags that come from comparing an essay with the rest of its class."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from grader.domain.essay import Essay, Flags
from grader.domain.rubric import Rubric
from grader.domain.scheme import scheme_wording
from grader.text.runs import word_runs

Runs = NDArray[np.int64]  # their hashes, which hold only within this process

RUN = 4  # words: short enough to survive a changed word here and there
FEWEST_RUNS = 15  # two very short answers can match by chance
FEW_ESSAYS = 4  # wording found in more essays than this may come from a reading or a template
SHARED_BY_FEW = 0.4  # of the shorter essay
SHARED_AT_ALL = 0.65  # of the longer essay, however many others have the same wording
CANDIDATES = 3


def class_flags(essays: Sequence[Essay], rubric: Rubric) -> dict[str, Flags]:
    """By essay id."""
    flags = _copies(essays, rubric)
    ids = {each.id for each in essays}
    for each in essays:
        if each.claimed_id != each.id and each.claimed_id in ids:
            reason = f"Essay {each.id} came with this id too; check which should count."
            flags.setdefault(each.claimed_id, {})["duplicate_id"] = reason
    return flags


def _copies(essays: Sequence[Essay], rubric: Rubric) -> dict[str, Flags]:
    """Both essays of each matching pair. A team's work is one essay, however many handed it in."""
    members: dict[object, list[Essay]] = defaultdict(list)
    for essay in essays:
        members[(essay.team, essay.text) if essay.team else essay.id].append(essay)
    sources = (each.text for each in rubric.sources)
    given = _distinct_runs(" ".join([rubric.topic, *sources, *scheme_wording(rubric)]))
    ids, wording = [], []
    for essay, *teammates in members.values():
        own = _distinct_runs(essay.text)
        own = own[~_among(own, given)]
        if len(own) >= FEWEST_RUNS and not essay.problem:
            ids.append([each.id for each in (essay, *teammates)])
            wording.append(own)
    closest: dict[int, tuple[float, int]] = {}
    for one, other, shared in _matches(wording) if len(ids) > 1 else ():
        for this, that in ((one, other), (other, one)):
            share = shared / len(wording[this])
            if this not in closest or share > closest[this][0]:
                closest[this] = (share, that)
    return {
        key: {"near_duplicate": f"{share:.0%} of its wording is also in essay {ids[that][0]}."}
        for this, (share, that) in sorted(closest.items())
        for key in ids[this]
    }


def _distinct_runs(text: str) -> Runs:
    return np.sort(np.fromiter(map(hash, word_runs(text, RUN)), np.int64))


def _among(these: Runs, ordered: Runs) -> NDArray[np.bool_]:
    """Like np.isin, without sorting a long reading again for every essay."""
    if not len(ordered):
        return np.zeros(len(these), dtype=bool)
    return np.asarray(ordered.take(np.searchsorted(ordered, these), mode="clip") == these)


def _matches(wording: list[Runs]) -> Iterator[tuple[int, int, int]]:
    """Pairs of essays that match, and the number of runs that they share."""
    everything = np.concatenate(wording)
    order = np.argsort(everything, kind="stable")
    everything = everything[order]
    owners = np.repeat(np.arange(len(wording), dtype=np.int32), [len(w) for w in wording])[order]
    del order
    common = np.unique(everything[FEW_ESSAYS:][everything[FEW_ESSAYS:] == everything[:-FEW_ESSAYS]])
    for one, other in _candidates(everything, owners):
        shared = wording[one][_among(wording[one], wording[other])]
        shorter, longer = sorted((len(wording[one]), len(wording[other])))
        by_few = np.count_nonzero(~_among(shared, common))
        if len(shared) >= SHARED_AT_ALL * longer or by_few >= max(
            SHARED_BY_FEW * shorter, 2 * FEWEST_RUNS
        ):
            yield one, other, len(shared)


def _candidates(everything: Runs, owners: NDArray[np.int32]) -> Iterator[tuple[int, int]]:
    """Each essay's likeliest matches.

    A run links an essay only to the last one before it that has the run too, so the work grows
    with the number of words, and never with the number of pairs.
    """
    again = np.flatnonzero(everything[1:] == everything[:-1])
    size = int(owners.max()) + 1
    pairs, links = np.unique(
        owners[again + 1].astype(np.int64) * size + owners[again], return_counts=True
    )
    likely = links >= FEWEST_RUNS // 2
    tried = [0] * size
    for pair in pairs[likely][np.argsort(-links[likely], kind="stable")].tolist():
        one, other = divmod(pair, size)
        if min(tried[one], tried[other]) < CANDIDATES:
            tried[one] += 1
            tried[other] += 1
            yield one, other
