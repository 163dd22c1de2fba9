"""What the teacher decides for a whole class at once."""

from dataclasses import dataclass

from grader.domain.mark import Mark
from grader.errors import GraderError
from grader.outputs.concerns import UNCHECKED
from grader.outputs.overview import Spread, spread
from grader.review.comments import dimension_of
from grader.review.marking import with_scores
from grader.store import Store


@dataclass(frozen=True)
class Unchecked:
    """What `Store.accept_class` would let out."""

    essays: int
    grades: Spread | None
    still_held: int  # for reasons of their own


def unchecked(store: Store) -> Unchecked:
    grades, still_held = [], 0
    for result in store.results():
        if result.held.keys() - UNCHECKED:
            still_held += 1
        elif result.held and result.score is not None:
            grades.append(result.score)
    return Unchecked(len(grades), spread(grades), still_held)


def score_everyone(store: Store, key: str, typed: str, *, overwrite: bool = False) -> list[str]:
    """Give one of the teacher's own rows this score wherever it has none, and say where.

    It is no review: a flag or a stale mark goes on holding its essay.
    """
    row = dimension_of(store.rubric, key)
    if row not in store.rubric.for_teacher:
        raise GraderError(f"{row.name} is not one of the rows that only you score.")
    if not typed.strip():
        raise GraderError(f"Give a score for {row.name}.")
    marks = {
        each.id: with_scores(each.current_mark or Mark(flags=()), store.rubric, {key: typed})
        for each in store.results()
        if each.verdict and (overwrite or key not in each.own_scores)
    }
    store.save_marks(marks)
    return list(marks)
