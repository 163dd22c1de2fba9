"""How one text stands to an earlier one."""

from collections.abc import Set

from grader.text.runs import Run, word_runs

# Of the shorter text's runs of three words. One writer's essays on two subjects share far fewer.
_SHARED_BY_DRAFTS = 0.2


def phrases(text: str) -> set[Run]:
    return word_runs(text, 3)


def is_revision(earlier: str, later: str, printed: Set[Run] = frozenset()) -> bool:
    """`printed` are phrases that count for nothing, such as a worksheet's."""
    one, other = phrases(earlier) - printed, phrases(later) - printed
    return len(one & other) > _SHARED_BY_DRAFTS * min(len(one), len(other))
