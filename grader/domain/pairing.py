"""An edited rubric: which dimension is which of the earlier one, and a mark in its new terms."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from functools import lru_cache

from grader.domain.mark import Mark, Unplaced
from grader.domain.rubric import Dimension, Rubric
from grader.text.display import one_line

Pair = tuple[Dimension, Dimension]
_ALIKE = 0.8  # of their letters: a mended slip or a changed word, but not another subject


def pair_dimensions(before: Sequence[Dimension], after: Sequence[Dimension]) -> list[Pair]:
    """Only the pairs that are plain, in the new order.

    An id alone proves nothing: it may be made from the name, or be only a place, like C1.
    """
    by_name = _sole_pairs(before, after, _same_name)
    by_wording = _sole_pairs(before, after, _same_wording)
    # Where the name points to one dimension and the description to another, neither is believed.
    disputed = [
        pair
        for one in by_name
        for other in by_wording
        if (one[0] is other[0]) != (one[1] is other[1])
        for pair in (one, other)
    ]
    olds = [each for each in before if all(each is not old for old, _ in disputed)]
    news = [each for each in after if all(each is not new for _, new in disputed)]
    pairs: list[Pair] = []
    for matches in _MATCHES:
        for old, new in _sole_pairs(olds, news, matches):
            pairs.append((old, new))
            olds.remove(old)
            news.remove(new)
    return sorted(pairs, key=lambda pair: after.index(pair[1]))


def _sole_pairs(
    before: Sequence[Dimension],
    after: Sequence[Dimension],
    matches: Callable[[Dimension, Dimension], bool],
) -> list[Pair]:
    found = [(old, new) for old in before for new in after if matches(old, new)]
    return [
        (old, new)
        for old, new in found
        if sum(old is rival[0] or new is rival[1] for rival in found) == 1
    ]


def _plain(text: str) -> str:
    return one_line(text.casefold())


def _wording(dimension: Dimension) -> str:
    return _plain(dimension.description or " ".join(each.descriptor for each in dimension.levels))


def _alike(one: str, other: str) -> bool:
    """Paragraph 1 is not a slip for Paragraph 2."""
    if not one or re.findall(r"\d+", one) != re.findall(r"\d+", other):
        return False
    return SequenceMatcher(None, one[:300], other[:300], autojunk=False).ratio() >= _ALIKE


def _same_name(old: Dimension, new: Dimension) -> bool:
    return _plain(old.name) == _plain(new.name)


def _same_wording(old: Dimension, new: Dimension) -> bool:
    return _wording(old) == _wording(new) != ""


def _same_id_and_alike(old: Dimension, new: Dimension) -> bool:
    return old.id == new.id and (
        _wording(old) == _wording(new) or _alike(_wording(old), _wording(new))
    )


# The surest first.
_MATCHES: tuple[Callable[[Dimension, Dimension], bool], ...] = (
    lambda old, new: old.id == new.id and _same_name(old, new),
    _same_name,
    _same_wording,
    _same_id_and_alike,
    lambda old, new: _alike(_plain(old.name), _plain(new.name)),
)


_cached_pairs = lru_cache(maxsize=16)(pair_dimensions)  # a class's marks share a rubric or two


def rescaled(mark: Mark, then: Rubric, now: Rubric) -> Mark:
    """Each score keeps its share of the top. One with no plain place is set aside, never guessed.

    A mark whose total would have rested on such a score is stale.
    """
    if then is now:
        return mark
    successors = {old.id: new for old, new in _cached_pairs(then.dimensions, now.dimensions)}
    scores, comments, unplaced = {}, {}, []
    for old in then.dimensions:
        new, score = successors.get(old.id), mark.dimensions.get(old.id)
        comment = mark.comments.get(old.id)
        if new and comment is not None:
            comments[new.id], comment = comment, None
        if new and score is not None and (carried := _carried(score, old, new)) is not None:
            scores[new.id], score = carried, None
        if score is not None or comment:
            unplaced.append(Unplaced(old.name, score, old.top, comment or ""))
    # With a dimension simply removed, those that are left still make a whole mark.
    lost = any(each.score is not None for each in unplaced) and len(scores) < len(now.dimensions)
    stale = lost and mark.score is None
    ids = {key: new.id for key, new in successors.items()}
    return replace(
        mark,
        score=None if mark.score is None else _converted(mark.score, then.out_of, now.out_of),
        dimensions=scores,
        comments=comments,
        under_total=mark.under_total if then.dimensions == now.dimensions else {},
        levels=mark.levels if then.dimensions == now.dimensions else {},
        notes=tuple(replace(each, dimension=ids.get(each.dimension or "")) for each in mark.notes),
        unplaced=(*mark.unplaced, *unplaced),
        stale=stale,
        changed="rubric" if stale else None,
    )


def _carried(score: float, old: Dimension, new: Dimension) -> float | None:
    carried = _converted(score, old.top, new.top)
    return carried if carried >= new.bottom else None


def _converted(score: float, old_top: float, new_top: float) -> float:
    return score if old_top == new_top else round(score * new_top / old_top, 2)
