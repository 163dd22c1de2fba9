"""A rubric as it was read from some other file, before it is checked and made one of ours."""

import re
from dataclasses import dataclass, field
from typing import Literal

from grader.domain.rubric import KeyPoint, Level
from grader.errors import GraderError
from grader.text.display import one_line

MAX_CRITERIA = 50
OVERALL = "Overall"  # the one criterion of a holistic rubric
BULLET = r"[•·▪▫◦‣⁃●○■□☐☑❏❑❍➢➤✓✔\uf000-\uf0ff]\s*|[-*+–]\s+"

# "percent" is 40%, and "share" a bare number under Weight; "points" is /20, and "times" x2.
WeightKind = Literal["percent", "share", "points", "times"]
WEIGHT_KINDS: tuple[WeightKind, ...] = ("percent", "share", "times", "points")


class NotARubric(GraderError):
    """The message gives the cause and the cure; the file's name is added later."""


@dataclass(frozen=True)
class Weight:
    value: float
    kind: WeightKind

    @property
    def is_share(self) -> bool:
        return self.kind in ("percent", "share")


@dataclass
class DraftRow:
    """A criterion, or a section that gathers some."""

    name: str
    description: str = ""
    levels: list[Level] = field(default_factory=list)
    weight: Weight | None = None
    depth: int = 0  # a section's criteria are deeper than it is
    key_points: tuple[KeyPoint, ...] = ()
    needs: float | None = None
    model_answer: str = ""

    @property
    def has_scale(self) -> bool:
        return len(self.levels) > 1

    @property
    def has_scheme(self) -> bool:
        return bool(self.key_points or self.model_answer)

    @property
    def top(self) -> float | None:
        return max((level.score for level in self.levels), default=None)

    @property
    def points(self) -> float | None:
        """What it counts for, beside the other rows."""
        if self.weight is None:
            return self.top
        return self.weight.value * ((self.top or 1) if self.weight.kind == "times" else 1)

    def text(self) -> str:
        levels = (f"{level.name} {level.descriptor}" for level in self.levels)
        return " ".join([self.name, self.description, *levels])


@dataclass
class RubricDraft:
    title: str = ""
    rows: list[DraftRow] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # guesses, which the teacher should look over
    out_of: float | None = None
    tab: str = ""
    topic: str = ""
    left_out: list[str] = field(default_factory=list)  # text that is known to be no criterion
    doubts: list[str] = field(default_factory=list)  # where the document contradicts the reading
    gaps: list[str] = field(default_factory=list)  # doubts that no other reading would settle
    cautions: list[str] = field(default_factory=list)  # to be checked, though it is written
    late: tuple[Weight, bool] | None = None  # what late work loses, and whether for each day
    numbered: list[str] = field(default_factory=list)  # points given to levels that had none
    confirmed: bool = False  # it adds up to what the document says that it should

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)


def as_sentences(text: str) -> str:
    """A cell's lines or bullets, run together as sentences."""
    joined = ""
    for written in text.splitlines():
        if line := re.sub(rf"^({BULLET})", "", written.strip()):
            starts = line[0].isupper() or line != written.strip()
            joined += ". " if joined[-1:].isalnum() and starts else " "
            joined += line
    return one_line(joined)


def weights_of(draft: RubricDraft) -> tuple[list[float], float]:
    """What each criterion counts for, and the full mark that goes with that."""
    rows = draft.rows
    if _is_multiplied_already(rows):
        draft.note("The points seem to include multipliers such as x2 already.")
        return [row.top or 0 for row in rows], sum(row.top or 0 for row in rows)
    stated = [row.weight for row in rows if row.weight and row.weight.value]
    shares = any(weight.is_share for weight in stated)
    points = [None if shares and row.weight is None else row.points for row in rows]
    weights = [each or 0.0 for each in points]
    if shares and not all(weight.is_share for weight in stated):
        draft.doubts.append("Its weights are written in different ways. Write them all as 40%.")
    elif all(each is None for each in points):
        if len(rows) > 1:
            draft.note("No weights or points were found, so the criteria count equally.")
    elif None in points:
        name = rows[points.index(None)].name
        draft.doubts.append(f'"{name}" has no weight, though others do. Add one, or remove it.')
    elif not any(weights):
        raise NotARubric("Every criterion is worth 0. Give them points or weights.")
    else:
        if not stated and len(rows) > 1:
            draft.note("No weights were found, so each criterion counts for its top points.")
        levels_in_percent = all(row.top == 100 for row in rows)
        if shares or (levels_in_percent and all(each.kind == "times" for each in stated)):
            return weights, 100.0
        if any(0 < weight < 1 for weight in weights):  # half a point would be read as 50%
            return [round(100 * weight / sum(weights), 6) for weight in weights], sum(weights)
        return weights, sum(weights)
    return [1.0] * len(rows), 100.0


def _is_multiplied_already(rows: list[DraftRow]) -> bool:
    """Such as a row marked x2 that runs to 8, beside rows that run to 4."""
    pairs = [(row.top, row.weight or Weight(1, "times")) for row in rows]
    plain = [top / w.value for top, w in pairs if top is not None and w.kind == "times" and w.value]
    return len(plain) == len(rows) and len(set(plain)) == 1 < len({row.top for row in rows})
