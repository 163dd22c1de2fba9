"""Whether a grade may reach a gradebook or a student."""

from typing import TYPE_CHECKING

from grader.domain.essay import Flags
from grader.text.display import listed

if TYPE_CHECKING:
    from grader.domain.result import Result

_PROVISIONAL = (
    "The scores have not been checked against your marking. Mark five or more essays and "
    "calibrate, or accept the class in `grader review`."
)
_UNFINISHED = "You have scored only some of the dimensions. Finish it in `grader review`."
_UNSURE = "The reader was torn over {}. Score that row, or accept the essay."
WITHDRAWN = "It has gone from where it came from."


def holds(result: "Result") -> Flags:
    """Each reason to hold it, with its cure."""
    reasons = {"withdrawn": WITHDRAWN} if result.withdrawn else {}
    if result.reviewed:
        return reasons
    if result.error:
        reasons["teacher_row" if result.awaited else "not_graded"] = result.error
    reasons |= result.flags
    if result.half_marked:
        reasons["unfinished_mark"] = _UNFINISHED
    if result.basis == "teacher":
        return reasons
    old = result.stale_mark
    if old and old.had_scores and not old.is_teachers_rows_only(result.rubric):
        reasons["stale_mark"] = f"Your mark no longer counts: {old.why_stale}."
    judged = result.verdict.dimensions.values() if result.verdict else ()
    if torn := [f"“{point}”" for each in judged for point in each.unsure]:
        reasons["unsure"] = _UNSURE.format(listed(torn))
    if result.verdict and not (result.essay.blank or result.check.accepted):
        if result.check.failure:
            reasons["failed_fit"] = result.check.failure
        elif not result.check.agreed:
            reasons["provisional"] = _PROVISIONAL
    return reasons
