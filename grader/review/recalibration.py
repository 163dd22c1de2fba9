"""Recalibrating from the page: what it would move, doing it, and taking it back."""

from dataclasses import dataclass
from statistics import fmean

from grader.domain.mark import Calibration
from grader.errors import GraderError
from grader.measurement.calibration import Move, calibrate, moves, propose
from grader.store import Store


@dataclass(frozen=True)
class Preview:
    calibration: Calibration
    moves: list[Move]  # largest first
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


class Recalibrations:
    """Those made since the page was started, each with the scores before and after it."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._done: list[tuple[_Snapshot, _Snapshot]] = []

    @property
    def can_undo(self) -> bool:
        return bool(self._done)

    def apply(self) -> Calibration:
        with self._store.exclusive():
            before = _snapshot(self._store)
            calibration = calibrate(self._store)
            self._done.append((before, _snapshot(self._store)))
        return calibration

    def undo(self) -> None:
        with self._store.exclusive():
            if not self._done or self._done[-1][1] != _snapshot(self._store):
                self._done.clear()
                raise GraderError(
                    "The present scores do not come from a recalibration on this page, so there "
                    "is none to undo. `grader calibrate RESULTS --undo` removes any calibration."
                )
            before = self._done[-1][0]
            self._store.save_calibration(before.calibration, before.adjusted, before.intervals)
            self._store.save_failed_fit(before.failure or None)
            self._done.pop()
