"""What the teacher decides for a whole class at once."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from grader.domain.mark import Mark
from grader.domain.result import Result
from grader.errors import GraderError
from grader.outputs.concerns import UNCHECKED
from grader.outputs.overview import Spread, spread
from grader.review.comments import dimension_of
from grader.review.marking import with_scores
from grader.store import Store
from grader.text.display import number


@dataclass(frozen=True)
class Unchecked:
    """What `Store.accept_class` would let out."""

    essays: int
    grades: Spread | None
    still_held: int  # for reasons of their own


@dataclass(frozen=True)
class StockNote:
    original: str
    text: str  # empty if she has removed it
    essays: int


def unchecked(store: Store) -> Unchecked:
    grades, still_held = [], 0
    for result in store.results():
        if result.held.keys() - UNCHECKED:
            still_held += 1
        elif result.held and result.score is not None:
            grades.append(result.score)
    return Unchecked(len(grades), spread(grades), still_held)


def score_everyone(
    store: Store, key: str, typed: str, *, overwrite: bool = False
) -> dict[str, float | None]:
    """Give one of the teacher's own rows this score wherever it has none. Returns what was there.

    It is no review: a flag or a stale mark goes on holding its essay.
    """
    row = dimension_of(store.rubric, key)
    if row not in store.rubric.for_teacher:
        raise GraderError(f"{row.name} is not one of the rows that only you score.")
    if not typed.strip():
        raise GraderError(f"Give a score for {row.name}.")
    due = [e for e in store.results() if e.verdict and (overwrite or key not in e.own_scores)]
    store.save_marks({each.id: _with_row(each, key, typed) for each in due})
    return {each.id: each.own_scores.get(key) for each in due}


def put_back(store: Store, before: Mapping[str, tuple[str, float | None]]) -> None:
    typed = {key: (row, "" if was is None else number(was)) for key, (row, was) in before.items()}
    store.save_marks({each.id: _with_row(each, *typed[each.id]) for each in store.results(typed)})


def _with_row(result: Result, key: str, typed: str) -> Mark:
    return with_scores(result.current_mark or Mark(flags=()), result.rubric, {key: typed})


def stock_notes(store: Store, results: Iterable[Result]) -> list[StockNote]:
    """The machine's notes that several students would get, and those that she has changed."""
    used = Counter(
        text for each in results for text in {n.text for n in each.margin if n.by == "machine"}
    )
    changed = store.rewordings()
    notes = [StockNote(old, new, used[new]) for old, new in changed.items()]
    unchanged = (each for each in used.most_common() if each[0] not in changed.values())
    return notes + [StockNote(text, text, essays) for text, essays in unchanged if essays > 1]
