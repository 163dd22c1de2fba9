"""What the teacher decides for a whole class at once, and taking it back."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean

from grader.domain.mark import Calibration, Mark
from grader.domain.result import Result
from grader.errors import GraderError
from grader.measurement.calibration import GradeChange, calibrate, moves, propose
from grader.outputs.holds import UNCHECKED
from grader.outputs.report import Spread, spread
from grader.review.marking import dimension_of, with_scores
from grader.store import Store
from grader.text.display import number

NAMED_MOVES = 5


@dataclass(frozen=True)
class Preview:
    calibration: Calibration
    moves: list[GradeChange]  # largest first
    notes: list[str]  # on the marks that teach nothing

    @property
    def average(self) -> float:
        return fmean(each.size for each in self.moves)

    @property
    def band_changes(self) -> int:
        return sum(each.changes_band for each in self.moves)


def preview(store: Store) -> Preview:
    """Saves nothing."""
    proposal = propose(store)
    ids = store.ids()
    return Preview(proposal.require(ids), moves(store, proposal), proposal.notes(ids))


@dataclass(frozen=True)
class _Snapshot:
    calibration: Calibration | None
    failure: str
    adjusted: dict[str, dict[str, float]]
    intervals: dict[str, tuple[float, float]]


def _snapshot(store: Store) -> _Snapshot:
    return _Snapshot(store.calibration(), store.check().failure, *store.adjustments())


class ClassDecisions:
    """Those made since the page was started, with what it takes to undo them."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.recalibrations: list[tuple[_Snapshot, _Snapshot]] = []  # before and after each
        self.scored_row = ""  # the last that was scored for everyone
        self._scores_before: dict[str, float | None] = {}

    def recalibrate(self) -> Calibration:
        with self._store.exclusive():
            before = _snapshot(self._store)
            calibration = calibrate(self._store)
            self.recalibrations.append((before, _snapshot(self._store)))
        return calibration

    def undo_recalibration(self) -> None:
        with self._store.exclusive():
            if not self.recalibrations or self.recalibrations[-1][1] != _snapshot(self._store):
                self.recalibrations.clear()
                raise GraderError(
                    "The present scores do not come from a recalibration on this page, so there "
                    "is none to undo. `grader calibrate RESULTS --undo` removes any calibration."
                )
            before = self.recalibrations[-1][0]
            self._store.save_calibration(before.calibration, before.adjusted, before.intervals)
            self._store.save_failed_fit(before.failure or None)
            self.recalibrations.pop()

    def score_row(self, key: str, typed: str, *, overwrite: bool) -> int:
        self._scores_before = score_everyone(self._store, key, typed, overwrite=overwrite)
        self.scored_row = key if self._scores_before else ""
        return len(self._scores_before)

    def undo_row(self) -> None:
        typed = {
            key: "" if was is None else number(was) for key, was in self._scores_before.items()
        }
        results = self._store.results(typed)
        self._store.save_marks({e.id: _with_row(e, self.scored_row, typed[e.id]) for e in results})
        self.scored_row, self._scores_before = "", {}


@dataclass(frozen=True)
class Unchecked:
    """What `Store.accept_class` would let out."""

    essays: int
    grades: Spread | None
    still_held: int  # for reasons of their own


@dataclass(frozen=True)
class StockNote:
    original: str
    text: str  # empty if she has removed it
    essays: int


def unchecked(results: Iterable[Result]) -> Unchecked:
    grades, still_held = [], 0
    for result in results:
        if result.held.keys() - UNCHECKED:
            still_held += 1
        elif result.held and result.score is not None:
            grades.append(result.score)
    return Unchecked(len(grades), spread(grades), still_held)


def score_everyone(
    store: Store, key: str, typed: str, *, overwrite: bool = False
) -> dict[str, float | None]:
    """Give one of the teacher's own rows this score wherever it has none. Returns what was there.

    It is no review: a flag or a stale mark goes on holding its essay.
    """
    row = dimension_of(store.rubric, key)
    if row not in store.rubric.for_teacher:
        raise GraderError(f"{row.name} is not one of the rows that only you score.")
    if not typed.strip():
        raise GraderError(f"Give a score for {row.name}.")
    due = [e for e in store.results() if e.verdict and (overwrite or key not in e.own_scores)]
    store.save_marks({each.id: _with_row(each, key, typed) for each in due})
    return {each.id: each.own_scores.get(key) for each in due}


def _with_row(result: Result, key: str, typed: str) -> Mark:
    return with_scores(result.current_mark or Mark(flags=()), result.rubric, {key: typed})


def stock_notes(store: Store, results: Iterable[Result]) -> list[StockNote]:
    """The machine's notes that several students would get, and those that she has changed."""
    used = Counter(
        text for each in results for text in {n.text for n in each.margin if n.by == "machine"}
    )
    changed = store.rewordings()
    notes = [StockNote(old, new, used[new]) for old, new in changed.items()]
    unchanged = (each for each in used.most_common() if each[0] not in changed.values())
    return notes + [StockNote(text, text, essays) for text, essays in unchanged if essays > 1]
