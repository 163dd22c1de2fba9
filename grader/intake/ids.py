"""Giving each essay of a run an id of its own, and the same one as in earlier runs."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from itertools import count

from grader.domain.essay import Essay


def _text(essay: Essay) -> Hashable:
    return essay.text or None


def _file_name(essay: Essay) -> Hashable:
    return essay.source.replace("\\", "/").rpartition("/")[2] or None


# How an essay is recognised as one stored earlier, from the surest sign to the weakest.
_SIGNS: tuple[Callable[[Essay], Hashable], ...] = (
    lambda essay: (essay.source, essay.student, essay.text),
    lambda essay: essay.text and essay.student and (essay.student, essay.text),
    _text,
    lambda essay: essay.student and (essay.student, essay.source),
    lambda essay: essay.student,
    lambda essay: essay.source,
    _file_name,
)


def settle_ids(essays: Sequence[Essay], known: Sequence[Essay]) -> list[Essay]:
    claims: dict[str, list[int]] = defaultdict(list)
    for place, essay in enumerate(essays):
        claims[essay.id].append(place)
    holders: dict[str, list[Essay]] = defaultdict(list)
    for stored in known:
        holders[stored.claimed_id].append(stored)
    taken = set(claims) | {stored.id for stored in known}
    settled = list(essays)
    for claim, places in claims.items():
        ids = _share_out(claim, [essays[place] for place in places], holders[claim], taken)
        for place, given in zip(places, ids, strict=True):
            if given != claim:
                settled[place] = _as_duplicate(essays[place], given)
    # A file may really be called "x#2", when that id is already another essay's.
    given_away = {essay.id for essay in [*known, *settled] if "duplicate_id" in essay.flags}
    for place, essay in enumerate(settled):
        if essay.id in given_away and "duplicate_id" not in essay.flags:
            settled[place] = _as_duplicate(essay, _fresh_ids(essay.id, taken, 1)[0])
    return settled


def _share_out(claim: str, rivals: list[Essay], holders: list[Essay], taken: set[str]) -> list[str]:
    ids = _recognise(rivals, holders)
    newcomers = [place for place in range(len(rivals)) if place not in ids]
    if newcomers and claim not in ids.values():
        ids[newcomers.pop(0)] = claim
    ids.update(zip(newcomers, _fresh_ids(claim, taken, len(newcomers)), strict=True))
    return [ids[place] for place in range(len(rivals))]


def _recognise(rivals: list[Essay], holders: list[Essay]) -> dict[int, str]:
    ids: dict[int, str] = {}
    for sign in _SIGNS if holders else ():
        used = set(ids.values())
        waiting: dict[Hashable, list[str]] = defaultdict(list)
        for holder in reversed(holders):
            if holder.id not in used and sign(holder):
                waiting[sign(holder)].append(holder.id)
        for place, rival in enumerate(rivals):
            if place not in ids and waiting.get(sign(rival)):
                ids[place] = waiting[sign(rival)].pop()
    return ids


def _fresh_ids(claim: str, taken: set[str], how_many: int) -> list[str]:
    free = (name for number in count(2) if (name := f"{claim}#{number}") not in taken)
    fresh = [next(free) for _ in range(how_many)]
    taken.update(fresh)
    return fresh


def _as_duplicate(essay: Essay, given: str) -> Essay:
    reason = (
        f"Another essay has the id {essay.id}, so this one is {given}; check which should count."
    )
    return replace(essay, id=given, flags={**essay.flags, "duplicate_id": reason})
