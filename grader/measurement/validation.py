"""How far the machine's scores can be trusted, judged by the teacher's marks. Stores nothing."""

from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from grader.errors import GraderError
from grader.measurement.calibration import held_out_scores
from grader.measurement.comparison import Comparison, Pair, compare
from grader.measurement.marking_sheet import doubt_of_scale, outdated_warning, read_own_marks
from grader.measurement.marks import MarkSheet
from grader.store.store import Store
from grader.text.display import count, listed

FEWEST = 3
FEWEST_FOR_REPORT = 10
ENOUGH = 30


@dataclass(frozen=True)
class Validation:
    comparison: Comparison
    pairs: list[Pair]
    out_of: float
    calibrated: bool
    held_out: int  # essays that the fit has seen, scored here by a fit made without them
    sheet: MarkSheet
    ungraded: list[str]  # marked, but with no machine score to compare
    withdrawn: list[str] = field(default_factory=list)  # marked, but no longer part of the class
    doubt: str = ""  # that the marks are on the rubric's scale

    @property
    def conclusion(self) -> str:
        missed = [check.name for check in self.comparison.checks if not check.passed]
        if missed:
            return (
                f"Below the usual thresholds for relying on a machine score ({', '.join(missed)}). "
                "Check each grade yourself."
            )
        if len(self.pairs) < ENOUGH:
            return "Meets the usual thresholds, but on too few essays to rely on."
        return "Meets the usual thresholds for relying on a machine score."

    @property
    def notes(self) -> list[str]:
        machine, by_length = self.comparison.machine, self.comparison.word_count
        ungraded = count(len(self.ungraded), "marked essay")
        notes = {
            self.doubt: True,
            outdated_warning(list(self.sheet.outdated)): True,
            f"Left out as withdrawn: {listed(self.withdrawn)}.": self.withdrawn,
            f"Left out {count(self.sheet.blank, 'row')} with no mark.": self.sheet.blank,
            f"Left out {count(self.sheet.unchanged, 'row')} of exported scores that you left "
            "unchanged.": self.sheet.unchanged,
            "Marks made with the machine's score in view are no fair test of it.": any(
                mark.kind == "edited" for mark in self.sheet.marks.values()
            ),
            f"Left out {ungraded} with no machine score: {listed(self.ungraded)}.": self.ungraded,
            f"Calibration has seen the marks of {count(self.held_out, 'essay')}; "
            "each is scored here by a fit made without its own mark.": self.held_out,
            f"With under {ENOUGH} essays these figures are rough: see the intervals.": (
                len(self.pairs) < ENOUGH
            ),
            "Counting words agrees with your marks as well as the machine does, or better.": (
                by_length.qwk.value >= machine.qwk.value
            ),
            "Every mark equals the machine's score. If the sheet is a copy of scores.csv, "
            "these figures mean nothing.": all(each.teacher == each.machine for each in self.pairs),
        }
        return [note for note, applies in notes.items() if note and applies]

    def to_json(self) -> dict[str, Any]:
        """The object that `--json` prints. The machine's own figures stand at the top level."""
        figures = asdict(self.comparison)
        return {
            **figures.pop("machine"),
            **figures,
            "passed": self.comparison.passed,
            "conclusion": self.conclusion,
            "notes": self.notes,
            "out_of": self.out_of,
            "calibrated": self.calibrated,
            "held_out": self.held_out,
            "blank": self.sheet.blank,
            "ungraded": self.ungraded,
            "scores": [
                {"id": each.id, "teacher": each.teacher, "machine": each.machine}
                for each in self.pairs
            ],
        }


def validate(store: Store, marks_path: str | Path, group: str | None = None) -> Validation:
    if parts := store.parts.values():
        folders = ", ".join(str(part.folder) for part in parts)
        raise GraderError(f"An exam is validated one part at a time. Give one of: {folders}.")
    sheet = read_own_marks(store, marks_path, group)
    found = _validation(store, sheet, FEWEST)
    if found is None:
        raise GraderError(
            f"Comparing needs at least {FEWEST} essays that have both a machine score and a mark "
            f"in {marks_path}, with marks that differ. Mark more (about {ENOUGH}), or run "
            "`grader grade` again if essays are ungraded or stale."
        )
    return replace(found, doubt=doubt_of_scale(store, sheet))


def stored_agreement(store: Store) -> Validation | None:
    """The same, over the stored marks that the teacher gave without seeing the machine's score."""
    totals = {}
    for result in (each.for_machine for each in store.results()):
        mark = result.current_mark
        if mark is None or mark.kind != "independent" or result.teacher_score is None:
            continue
        # A total made up with some of the machine's dimension scores would flatter the machine.
        if mark.score is not None or len(mark.dimensions) == len(result.rubric.dimensions):
            totals[result.id] = result.teacher_score
    if len(totals) < FEWEST_FOR_REPORT:
        return None
    return _validation(store, MarkSheet({}, 0, totals), FEWEST_FOR_REPORT)


def _validation(store: Store, sheet: MarkSheet, fewest: int) -> Validation | None:
    calibrated = store.calibration() is not None
    held_out = held_out_scores(store)
    pairs, ungraded = [], []
    # In the store's order, so that sorting the sheet does not move the intervals.
    for whole in store.results(key for key in store.ids() if key in sheet.totals):
        key, result = whole.id, whole.for_machine
        if result.essay.blank:  # agreeing on a blank would flatter the machine
            continue
        if result.machine_score is None:
            ungraded.append(key)
            continue
        machine = held_out.get(key, result.machine_score)
        extras = sheet.raters.get(key), sheet.groups.get(key, "")
        teacher = sheet.totals[key]
        if whole.rubric.for_teacher and key in sheet.marks:
            row = sheet.marks[key]
            row = replace(row, dimensions=whole.own_scores | row.dimensions)
            teacher = replace(whole, mark=row).for_machine.teacher_score or 0.0
        pairs.append(Pair(key, teacher, machine, result.essay.words, *extras))
    if len(pairs) < fewest or len({each.teacher for each in pairs}) == 1:
        return None
    out_of = store.rubric.out_of
    seen = sum(each.id in held_out for each in pairs)
    withdrawn = [key for key in store.withdrawn_ids() if key in sheet.totals]
    comparison = compare(pairs, out_of)
    return Validation(comparison, pairs, out_of, calibrated, seen, sheet, ungraded, withdrawn)
