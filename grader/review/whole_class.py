"""What the teacher decides for a whole class at once, besides `Store.accept_class`."""

from grader.domain.mark import Mark
from grader.errors import GraderError
from grader.review.comments import dimension_of
from grader.review.marking import with_scores
from grader.store import Store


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
