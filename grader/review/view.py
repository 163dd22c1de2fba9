"""What the page is given about an essay."""

from dataclasses import dataclass, replace

from grader.domain.essay import digest
from grader.domain.grade import Grade
from grader.domain.result import Result
from grader.review.history import Row
from grader.review.margin import Margin

# These two may quote a model's verdict.
_FAILED = "The machine could not grade this essay. Mark it here, or run `grader grade` again."
_UNVERIFIED = "The machine's verdict could not be checked."


@dataclass(frozen=True)
class EssayView:
    result: Result
    history: list[Row]
    version: str
    shown: str
    seen: bool  # the machine's scores have been shown, so a new mark cannot be independent
    locked: bool  # blind, and the standing mark would give the machine's scores away
    script: Result | None  # the whole exam, of which this is one answer

    @property
    def margin(self) -> Margin:
        return Margin(self.result)


def blinded(result: Result, *, keep_mark: bool) -> Result:
    """Blind pages are drawn from this, so none of the machine's judgement can leak.

    Flags stay: marking an essay releases it for export, so the teacher must have seen them.
    """
    grade = result.grade
    if grade:
        flags = grade.flags | ({"unverified": _UNVERIFIED} if "unverified" in grade.flags else {})
        error = _FAILED if grade.status == "failed" else grade.error
        grade = Grade(grade.status, error=error, flags=flags)
    return replace(
        result,
        grade=grade,
        adjusted=None,
        interval=None,
        tutored=None,
        earlier=(),
        earlier_mark=None,
        mark=replace(result.mark, levels={}, under_total={}) if result.mark and keep_mark else None,
    )


def version_of(result: Result, *, blind: bool) -> str:
    """Stands for what was on the page, so that nobody accepts a score, flag or text unseen.

    Comments need only its first half, the text and the rubric, to be as they were.
    """
    scores = None if blind else (result.machine_scores, result.machine_score)
    halves = (result.essay.digest, result.rubric), (sorted(result.flags), scores)
    return ".".join(digest(repr(half)) for half in halves)


def shown_of(result: Result) -> str:
    """Stands for the teacher's scores on the page, which another tab may change."""
    mark = result.current_mark
    return digest(repr((mark.score, sorted(mark.dimensions.items())) if mark else (None, [])))
