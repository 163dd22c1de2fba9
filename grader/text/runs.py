"""Runs of words, for finding the same wording twice."""

from collections.abc import Iterable, Iterator, Sequence, Set

from grader.text.words import words_of

Run = tuple[str, ...]


def runs(words: Sequence[str], length: int) -> Iterator[Run]:
    return zip(*(words[start:] for start in range(length)), strict=False)


def word_runs(text: str, length: int) -> set[Run]:
    return set(runs(words_of(text), length))


def seen_before(found: Iterable[Run]) -> list[bool]:
    first: dict[Run, int] = {}
    return [first.setdefault(run, at) < at for at, run in enumerate(found)]


def repeated(words: Sequence[str], length: int) -> list[bool]:
    """For each word, whether it lies in a run that came earlier too."""
    return _covered(seen_before(runs(words, length)), len(words), length)


def taken_from(given: frozenset[Run], words: Sequence[str], length: int) -> list[bool]:
    """For each word, whether it lies in one of the given runs."""
    return _covered([run in given for run in runs(words, length)], len(words), length)


def _covered(starts: list[bool], words: int, length: int) -> list[bool]:
    covered = [False] * words
    for at, marked in enumerate(starts):
        if marked:
            covered[at : at + length] = [True] * length
    return covered


# Of the shorter text's runs of three words. One writer's essays on two subjects share far fewer.
_SHARED_BY_DRAFTS = 0.2


def phrases(text: str) -> set[Run]:
    return word_runs(text, 3)


def is_revision(earlier: str, later: str, printed: Set[Run] = frozenset()) -> bool:
    """`printed` are phrases that count for nothing, such as a worksheet's."""
    one, other = phrases(earlier) - printed, phrases(later) - printed
    return len(one & other) > _SHARED_BY_DRAFTS * min(len(one), len(other))
