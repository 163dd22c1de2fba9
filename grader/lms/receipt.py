"""What an export did, and whom it left out."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from grader.domain.essay import Essay
from grader.domain.result import Result

Why = Literal["flagged", "provisional", "held", "not_graded", "unmatched", "ambiguous", "unchanged"]


@dataclass(frozen=True)
class LeftOut:
    id: str
    student: str | None
    why: Why
    reason: str


@dataclass(frozen=True)
class Waivers:
    """The holds that the teacher has lifted for one export. No other can be."""

    flags: bool = False
    provisional: bool = False


@dataclass
class Receipt:
    path: Path | None = None  # None when there was nothing to write
    written: list[str] = field(default_factory=list)  # essay ids
    left_out: list[LeftOut] = field(default_factory=list)
    without_essay: list[str] = field(default_factory=list)  # students in the template
    free_rows: dict[str, str] = field(default_factory=dict)  # those that no essay has, by key
    provisional: int = 0  # how many of the written scores are
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    estimated: dict[str, None] = field(default_factory=dict)  # dimensions' names, in order
    waivers: Waivers = field(default_factory=Waivers)

    def add(self, result: Result) -> None:
        self.written.append(result.id)
        self.provisional += "provisional" in result.held
        self.estimated |= dict.fromkeys(result.estimated)

    def leave_out(self, essay: Essay, why: Why, reason: str) -> None:
        self.left_out.append(LeftOut(essay.id, essay.student, why, reason))

    def releases(self, result: Result) -> bool:
        """Whether the student may have this grade. One that is held is listed."""
        held = result.held
        flags = [name for name in held if name in result.flags]
        others = [why for name, why in held.items() if name not in (*flags, "provisional")]
        if result.score is None:
            self.leave_out(result.essay, "not_graded", result.error or result.status)
        elif others:
            self.leave_out(result.essay, "held", " ".join(others))
        elif flags and not self.waivers.flags:
            unseen = " (flagged since you marked it, or not shown on your sheet)"
            since = unseen if result.flagged_since_marking else ""
            self.leave_out(result.essay, "flagged", ", ".join(flags) + since)
        elif "provisional" in held and not self.waivers.provisional:
            self.leave_out(result.essay, "provisional", held["provisional"])
        else:
            return True
        return False


def who(essay: Essay | LeftOut) -> str:
    named = essay.student and essay.student != essay.id
    return f"{essay.student} ({essay.id})" if named else essay.id
