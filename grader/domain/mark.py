"""The teacher's marks, and the fit to them. Stored as JSON, so a new field needs a default."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal

from grader.domain.feedback import Note
from grader.domain.rubric import Dimension, Rubric, Scale
from grader.text.display import number

MarkKind = Literal["independent", "edited", "accepted"]
Basis = Literal["model", "calibrated", "teacher"]


@dataclass(frozen=True)
class Unplaced:
    """A score or comment that has no plain place in the rubric as it has since been edited."""

    name: str  # of its dimension at the time
    score: float | None
    top: float
    comment: str = ""

    def __str__(self) -> str:
        score = "" if self.score is None else f" {number(self.score)}/{number(self.top)}"
        return f"{self.name}{score}" + (f" (“{self.comment}”)" if self.comment else "")


@dataclass(frozen=True)
class Mark:
    """The teacher's word on an essay. Each save is a whole mark, and replaces the one before."""

    kind: MarkKind = "independent"
    score: float | None = None  # a typed total; without one, the dimensions are added up
    dimensions: dict[str, float] = field(default_factory=dict)
    comments: dict[str, str] = field(default_factory=dict)  # by dimension, in place of the reason
    summary: str | None = None
    flags: tuple[str, ...] | None = None  # the essay's, when it was scored; the store fills this in
    saved_at: str = ""  # set by the store
    stale: bool = False  # set by the store: it no longer counts
    notes: tuple[Note, ...] = ()  # the teacher's own, for the margin
    removed: tuple[str, ...] = ()  # the keys of the machine's notes that were deleted or edited
    steps: tuple[str, ...] | None = None  # in place of the machine's next steps
    under_total: dict[str, float] = field(
        default_factory=dict
    )  # format 2's; see store/migrations.py
    changed: Literal["essay", "rubric"] | None = None  # set by the store: why it is stale
    unplaced: tuple[Unplaced, ...] = ()  # set by the store
    # What stood when a whole mark was given, so that no calibration moves it. The store sets both.
    levels: dict[str, float] = field(default_factory=dict)  # the machine's
    scale: Scale | None = None  # the class's, where the grade rests on it
    override: bool = False  # typed over an exported score, so calibration learns nothing from it

    @property
    def has_scores(self) -> bool:
        return self.score is not None or bool(self.dimensions)

    @property
    def had_scores(self) -> bool:
        """Counting those that an edited rubric has no place for."""
        return self.has_scores or any(each.score is not None for each in self.unplaced)

    def same_scores(self, other: "Mark") -> bool:
        return (self.score, self.dimensions) == (other.score, other.dimensions)

    def judges_only(self, dimensions: Iterable[Dimension]) -> bool:
        """It has no total, and no score beyond these."""
        return self.score is None and self.dimensions.keys() <= {each.id for each in dimensions}

    def is_teachers_rows_only(self, rubric: Rubric) -> bool:
        """It never scored anything that the machine does."""
        return self.judges_only(rubric.for_teacher) and not self.unplaced

    def is_unfinished(self, rubric: Rubric) -> bool:
        """Some of the dimensions are scored, but not all, and there is no total.

        To score only the teacher's own dimensions is not to have begun on the rest.
        """
        return not (self.is_whole(rubric) or self.judges_only(rubric.for_teacher))

    def is_whole(self, rubric: Rubric) -> bool:
        return self.score is not None or len(self.dimensions) >= len(rubric.dimensions)

    @property
    def why_stale(self) -> str:
        if self.changed == "rubric":
            return "the rubric has changed since you marked it, and not every score has a place"
        return "the essay has changed since you marked it"


@dataclass(frozen=True)
class Calibration:
    """A fit to the teacher's marks, and how well it predicted marks that it had not seen."""

    fit: dict[str, Any]
    marks: int
    qwk: float
    interval: tuple[float, float]
    reliable: bool
    notes: tuple[str, ...] = ()
    inherited: int = 0  # the marks behind the standard that it started from
    scale: Scale = ()  # learnt from marks given as totals; it takes the place of the rubric's
    # Whether it agrees with the teacher well enough to release the class. None in an old record.
    agrees: bool | None = None
    within: float | None = None  # how near the teacher's marks its grades usually are

    @property
    def basis(self) -> str:
        own = f"{self.marks} of your marks"
        if not self.inherited:
            return own
        return f"a standard of {self.inherited} marks" + (f" and {own}" if self.marks else "")


@dataclass(frozen=True)
class ClassCheck:
    """How far the machine's grades in a class have been checked against the teacher."""

    agreed: bool = False  # their marks or standard bear the calibration out
    accepted: bool = False  # they have taken the grades as they stand
    failure: str = ""  # why their newest marks could not be fitted
