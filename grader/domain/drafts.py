"""One draft beside the one before: the text, the scores, and the steps that were advised."""

from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any

from grader.domain.essay import Essay
from grader.domain.feedback import NextStep
from grader.domain.handout import Handout
from grader.domain.mark import Basis, Mark
from grader.domain.pairing import pair_dimensions
from grader.domain.rubric import Dimension, Rubric
from grader.text.diff import Edit, edits
from grader.text.display import one_line
from grader.text.runs import is_revision

_CLEAR_RISE = 0.1  # of a dimension's range
_FOLLOWING = 40  # characters after a step's place, where what it asked for may have been added


@dataclass(frozen=True)
class Draft:
    """One text of a student's, and how it stood when it was last the present one."""

    number: int
    essay: Essay
    rubric: Rubric
    score: float | None
    basis: Basis
    scores: dict[str, float]  # those that the student is shown
    model_scores: dict[str, float]
    evidence: dict[str, tuple[str, ...]]  # by dimension; none where its score is only estimated
    steps: tuple[NextStep, ...]
    mark: Mark | None
    setup: int = 0  # alike for drafts that one rubric and engine graded; 0 for the present ones

    @staticmethod
    def of(
        number: int, essay: Essay, shown: Handout, basis: Basis, model_scores: dict[str, float]
    ) -> "Draft":
        standing, judged = shown.standing, shown.verdict.dimensions
        return Draft(
            number,
            essay,
            standing.rubric,
            standing.total,
            basis,
            {key: row.score for key, row in shown.rows.items() if row.score is not None},
            model_scores,
            {key: each.quotes for key, each in judged.items() if not shown.is_unread(key)},
            tuple(shown.steps) if standing.total is not None else (),
            None if standing.mark == Mark() else standing.mark,
        )

    def to_json(self) -> dict[str, Any]:
        return {
            "draft": self.number,
            "text": self.essay.text,
            "words": self.essay.words,
            "score": self.score,
            "out_of": self.rubric.out_of,
            "basis": self.basis,
            "dimensions": self.scores,
            "next_steps": [step.text for step in self.steps],
            "mark": asdict(self.mark) if self.mark else None,
        }


@dataclass(frozen=True)
class DraftChange:
    """A dimension's scores, or the total's, all on the later draft's scale."""

    name: str
    top: float
    before: float | None
    after: float | None
    # The engine's own, where one setup graded both: they compare even if only one was marked.
    model: tuple[float, float] | None = None


@dataclass(frozen=True)
class FollowUp:
    step: str
    taken: bool | None  # None where that cannot be told


@dataclass(frozen=True)
class Revision:
    before: Draft
    after: Draft

    @cached_property
    def edits(self) -> list[Edit]:
        return edits(self.before.essay.text, self.after.essay.text)

    def words(self, kind: str) -> int:
        return sum(len(each.text.split()) for each in self.edits if each.kind == kind)

    @cached_property
    def related(self) -> bool:
        """False for a new essay, which may even be another assignment's."""
        return is_revision(self.before.essay.text, self.after.essay.text)

    @property
    def comparable(self) -> bool:
        """Both scores were given in one way: by the teacher, or by one rubric and engine."""
        before, after = self.before, self.after
        if before.score is None or after.score is None or before.basis != after.basis:
            return False
        return after.basis == "teacher" or before.setup == after.setup

    @property
    def needs_engines_own(self) -> bool:
        """An earlier draft keeps its calibrated scores, so a new fit can pass for a change."""
        return not self.comparable or self.after.basis == "calibrated"

    @property
    def total(self) -> DraftChange:
        before, after = self.before, self.after
        then = _scaled(before.score, before.rubric.out_of, after.rubric.out_of)
        move = DraftChange("Total", after.rubric.out_of, then, after.score)
        if before.setup != after.setup or not (before.model_scores and after.model_scores):
            return move
        total = after.rubric.for_machine.total
        return replace(move, model=(total(before.model_scores), total(after.model_scores)))

    @cached_property
    def moves(self) -> dict[str, DraftChange]:
        """By the dimension's id in the later draft's rubric."""
        before, after, moves = self.before, self.after, {}
        for old, new in self._pairs:
            then, now = before.model_scores.get(old.id), after.model_scores.get(new.id)
            is_alike = before.setup == after.setup
            moves[new.id] = DraftChange(
                new.name,
                new.top,
                _scaled(before.scores.get(old.id), old.top, new.top),
                after.scores.get(new.id),
                (then, now) if is_alike and then is not None and now is not None else None,
            )
        return moves

    @cached_property
    def follow_ups(self) -> list[FollowUp]:
        return [FollowUp(step.text, self._was_taken(step)) for step in self.before.steps]

    @cached_property
    def _pairs(self) -> list[tuple[Dimension, Dimension]]:
        return pair_dimensions(self.before.rubric.dimensions, self.after.rubric.dimensions)

    def _was_taken(self, step: NextStep) -> bool | None:
        """A score can rise with padding, and a passage can change for the worse: it takes both."""
        dimension = next((new for old, new in self._pairs if old.id == step.dimension), None)
        if dimension is None or not self.related:
            return None
        # Each ends in a line break, so that words added at the very end change a place too.
        earlier, later = (f"{one_line(each.essay.text)}\n" for each in (self.before, self.after))
        evidence, rise = self.after.evidence.get(dimension.id), self._rise(dimension)
        has_new_evidence = any(one_line(each) not in earlier for each in evidence or ())
        place = _place(earlier, one_line(step.quote))
        is_reworked = place is not None and place not in later
        asked_again = any(
            (each.dimension, each.quote) == (dimension.id, step.quote) for each in self.after.steps
        )
        if rise is None:
            return None
        if rise >= _CLEAR_RISE and evidence is not None and not asked_again:
            return True if is_reworked or has_new_evidence else None
        untouched = place is not None and not is_reworked and not has_new_evidence
        return False if untouched and rise < _CLEAR_RISE / 2 and asked_again else None

    def _rise(self, dimension: Dimension) -> float | None:
        """The teacher's view of the new draft is never set against the engine's."""
        move = self.moves[dimension.id]
        if self.after.basis != "teacher":
            both = move.model
        elif self.comparable and move.before is not None and move.after is not None:
            both = move.before, move.after
        else:
            return None
        return (both[1] - both[0]) / (dimension.top - dimension.bottom) if both else None

    def to_json(self) -> dict[str, Any]:
        return {
            "from_draft": self.before.number,
            "words_added": self.words("added"),
            "words_removed": self.words("removed"),
            "changes": [asdict(each) for each in self.edits if each.kind != "same"],
            "comparable": self.comparable,
            "total": _move_json(self.total),
            "dimensions": {key: _move_json(move) for key, move in self.moves.items()},
            "next_steps": [asdict(each) for each in self.follow_ups],
        }


def _place(text: str, quote: str) -> str | None:
    start = text.find(quote) if quote else -1
    return None if start < 0 else text[start : start + len(quote) + _FOLLOWING]


def _scaled(score: float | None, old_top: float, new_top: float) -> float | None:
    return None if score is None else round(score * new_top / old_top, 2)


def _move_json(move: DraftChange) -> dict[str, float | None]:
    then, now = move.model or (None, None)
    return {"before": move.before, "after": move.after, "model_before": then, "model_after": now}
