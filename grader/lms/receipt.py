"""What an export did, and which grades may go to students."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from grader.domain.essay import Essay
from grader.domain.result import Result

Why = Literal["flagged", "not_graded", "unmatched", "ambiguous", "unchanged"]


@dataclass(frozen=True)
class LeftOut:
    id: str
    student: str | None
    why: Why
    reason: str


@dataclass
class Receipt:
    path: Path | None = None  # None when there was nothing to write
    written: list[str] = field(default_factory=list)  # essay ids
    left_out: list[LeftOut] = field(default_factory=list)
    without_essay: list[str] = field(default_factory=list)  # students in the template
    provisional: int = 0  # how many of the written scores are
    calibrated: int = 0
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    estimated: dict[str, None] = field(default_factory=dict)  # dimensions' names, in order

    def add(self, result: Result) -> None:
        self.written.append(result.id)
        self.provisional += result.provisional
        self.estimated |= dict.fromkeys(result.estimated)
        self.calibrated += any(x.basis == "calibrated" for x in (result, *result.parts.values()))
        if result.score is None:
            return
        for name, each in (result.parts or {"": result}).items():
            self._check_mark(each, who(result.essay) + (name and f", {name}"))

    def _check_mark(self, result: Result, whose: str) -> None:
        if result.half_marked:
            self.warnings.append(
                f"{whose}: your mark is unfinished, so this grade rests on the "
                "machine's scores too. Finish it in `grader review`."
            )
        elif result.mark and result.mark.stale:
            edited = result.mark.changed == "rubric"
            why = result.mark.why_stale if edited else "has changed since you marked it"
            self.warnings.append(
                f"{whose}: {why}, so this grade is the machine's. Mark it again in `grader review`."
            )

    def leave_out(self, essay: Essay, why: Why, reason: str) -> None:
        self.left_out.append(LeftOut(essay.id, essay.student, why, reason))

    def releases(self, result: Result, *, include_flagged: bool) -> bool:
        """Whether the student may have this grade. One that is held back is listed."""
        if result.score is None:
            self.leave_out(result.essay, "not_graded", result.error or result.status)
            return False
        if result.held.keys() & result.flags.keys() and not include_flagged:
            unseen = " (flagged since you marked it, or not shown on your sheet)"
            since = unseen if result.flagged_since_marking else ""
            self.leave_out(result.essay, "flagged", ", ".join(result.flags) + since)
            return False
        return True


def who(essay: Essay | LeftOut) -> str:
    named = essay.student and essay.student != essay.id
    return f"{essay.student} ({essay.id})" if named else essay.id
