"""What the page is given about one essay: with or without the machine's scores, and its history."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from grader.domain.essay import digest
from grader.domain.grade import Grade
from grader.domain.mark import Mark
from grader.domain.result import Result
from grader.domain.rubric import Rubric
from grader.review.marking import Margin, made_unaided
from grader.text.display import clipped, number

LONGEST_PAUSE = timedelta(minutes=1)  # within one row
LONGEST_TYPO = 8  # characters that are taken back while typing
# These two may quote a model's verdict.
_FAILED = "The machine could not grade this essay. Mark it here, or run `grader grade` again."
_UNVERIFIED = "The machine's verdict could not be checked."


@dataclass(frozen=True)
class HistoryRow:
    place: int  # of its last save, in the stored history
    mark: Mark
    scores: dict[str, str]  # those that it changed, as typed
    comments: dict[str, str]  # those that it changed, by the name of their box
    total: float | None = None
    restorable: bool = False

    @property
    def saved_at(self) -> datetime:
        return datetime.fromisoformat(self.mark.saved_at).astimezone()


def history_rows(result: Result, history: Sequence[Mark], *, blind: bool) -> list[HistoryRow]:
    """Newest first. `result` is the essay as the page shows it."""
    rows: list[HistoryRow] = []
    for place, mark in enumerate(history):
        if blind and not made_unaided(mark, result.rubric):
            continue
        before = rows[-1].mark if rows and rows[-1].mark.stale == mark.stale else Mark()
        scores = _changed(_scores(before, result), _scores(mark, result))
        comments = _changed(_comments(before, result), _comments(mark, result))
        row = HistoryRow(place, mark, scores, comments)
        if rows and _continues(rows[-1], row, result.rubric):
            row = replace(row, scores=rows.pop().scores | scores)
        rows.append(row)
    return [_completed(row, result) for row in reversed(rows)]


def _continues(last: HistoryRow, row: HistoryRow, rubric: Rubric) -> bool:
    """Only work in progress is joined: a whole mark or a finished comment can be gone back to."""
    if row.mark.stale != last.mark.stale or row.saved_at - last.saved_at > LONGEST_PAUSE:
        return False
    if row.comments or last.comments:
        same_box = not row.scores and row.comments.keys() == last.comments.keys()
        return same_box and all(_typed_on(last.comments[k], v) for k, v in row.comments.items())
    return last.mark.is_unfinished(rubric) and last.scores.keys().isdisjoint(row.scores)


def _typed_on(before: str, after: str) -> bool:
    kept = len(before) - min(LONGEST_TYPO, len(before) // 2)
    return bool(before) and after.startswith(before[:kept])


def _completed(row: HistoryRow, result: Result) -> HistoryRow:
    mark, standing = replace(row.mark, stale=False), result.current_mark or Mark()
    if row.comments:
        differs = _comments(mark, result) != _comments(standing, result)
    else:
        differs = not mark.same_scores(standing)
    total = replace(result, mark=mark).teacher_score
    return replace(row, total=total, restorable=differs and not row.mark.stale)


def _scores(mark: Mark, result: Result) -> dict[str, str]:
    scores = result.machine_scores | mark.dimensions
    total = {} if mark.score is None else {"": mark.score}
    return {key: number(score) for key, score in (scores | total).items()}


def _comments(mark: Mark, result: Result) -> dict[str, str]:
    names = {each.id: each.name for each in result.rubric.dimensions}
    comments = {names.get(key, key): text for key, text in mark.comments.items()}
    comments |= {f"Note on “{clipped(note.quote, 40)}”": note.text for note in mark.notes}
    comments |= {} if mark.steps is None else {"Next steps": "\n".join(mark.steps)}
    if deleted := set(mark.removed) - {note.key for note in mark.notes}:
        comments["The machine’s notes"] = f"{len(deleted)} deleted"
    return comments | ({} if mark.summary is None else {"Overall comment": mark.summary})


def _changed(before: dict[str, str], after: dict[str, str]) -> dict[str, str]:
    return {key: after.get(key, "") for key in before | after if before.get(key) != after.get(key)}


@dataclass(frozen=True)
class EssayView:
    result: Result
    history: list[HistoryRow]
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
