"""The Python API. Each function does what the command of the same name does."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from grader.domain.result import Result
from grader.domain.rubric import Rubric
from grader.errors import GraderError
from grader.grading.exam import calibrate_parts
from grader.grading.plan import Handed, make_plan
from grader.grading.progress import Calibrated, FeedbackRun, Run, Watcher
from grader.grading.run import carry_out
from grader.grading.settings import Settings
from grader.intake import essay_from_text
from grader.measurement import calibration, ranking, validation
from grader.measurement.marking_sheet import (
    check_scale,
    read_own_marks,
    still_awaited,
    take_marks,
)
from grader.measurement.marks import MarkSheet
from grader.measurement.standard import check_destination, write_standard
from grader.measurement.validation import Validation
from grader.outputs.refresh import write_outputs
from grader.store import Store


def grade(
    essays: Handed | Sequence[Handed],
    rubric: str | Path | Rubric,
    *,
    out: str | Path | None = None,
    settings: Settings | None = None,
    watcher: Watcher | None = None,
) -> Run:
    """Grade paths, or `Essay` objects, into a results folder. It runs an event loop of its own."""
    handed = [essays] if isinstance(essays, Handed) else essays
    plan = make_plan(handed, rubric, Path(out) if out else None, settings or Settings())
    run = carry_out(plan, watcher)
    run.notes[:0] = plan.notes
    return run


def grade_text(
    text: str, rubric: str | Path | Rubric, *, settings: Settings | None = None
) -> Result:
    """Grade one essay, and keep nothing on disk."""
    with TemporaryDirectory() as folder:
        [result] = grade(essay_from_text(text), rubric, out=folder, settings=settings).results()
    return result


def calibrate(
    folder: str | Path,
    marks: str | Path | None = None,
    *,
    save: str | Path | None = None,
    force: bool = False,
) -> Calibrated:
    """Store the sheet's marks, if there is one, then fit to the samples and rescore.

    `save` names a file for the standard, which `Settings(standard=...)` starts another class from.
    """
    if save is not None:
        check_destination(Path(save), force=force)
    with Store(folder) as store, store.exclusive():
        if store.rubric.parts:
            return calibrate_parts(store, marks, save, _calibrate)
        sheet = None if marks is None else read_own_marks(store, marks)
        if sheet:
            check_scale(store, sheet, str(marks))
        done = _calibrate(store, sheet, marks, saving=save is not None)
        done.notes.extend([*still_awaited(store), *write_outputs(store)])
        if done.problem and (save is not None or not (sheet or store.check().failure)):
            raise GraderError("\n".join([*done.notes, done.problem]))
        if save is not None:
            write_standard(calibration.make_standard(store), Path(save))
        return done


def _calibrate(
    store: Store, sheet: MarkSheet | None, path: str | Path | None, saving: bool
) -> Calibrated:
    notes = take_marks(store, sheet, str(path)) if sheet else []
    proposal, released = calibration.propose(store), calibration.is_released(store)
    notes += proposal.notes(sheet.marks if sheet else store.ids())
    if sheet and not saving:
        # Overrides never set off a fit, and nor does one more mark in a class that is released.
        # A zero may be a sanction, however near the other marks put it.
        taught = [key for key in proposal.taught if key in sheet.marks]
        samples = 0 if sheet.bases else sum(sheet.totals.get(key) != 0 for key in taught)
        if samples < (2 if released else 1):
            return Calibrated(None, 0, notes, released=released)
    moves = calibration.moves(store, proposal)
    calibration.apply(store, proposal)
    problem = proposal.problem
    if proposal.shortfall and not problem:
        notes.append(f"{proposal.shortfall} The calibration stays as it was.")
    fit = None if problem else proposal.calibration
    rescored = sum(each.basis == "calibrated" for each in store.results()) if fit else 0
    released = calibration.is_released(store)
    return Calibrated(fit, rescored, notes, {}, moves, problem, released)


def suggest(folder: str | Path, n: int | None = None) -> list[str]:
    """The ids that `calibrate --suggest` names. No sheet is written."""
    with Store(folder) as store:
        return calibration.suggest(store, calibration.how_many(store) if n is None else n)


def feedback(
    folder: str | Path,
    *,
    ids: Sequence[str] | None = None,
    settings: Settings | None = None,
    dry_run: bool = False,
    watcher: Watcher | None = None,
) -> FeedbackRun:
    """Have a language model write feedback for the scores that stand."""
    from grader.grading.tutoring import tutor  # AG2 takes seconds to import

    with Store(folder) as store:
        return tutor(store, settings or Settings(), ids, watcher or Watcher(), dry_run=dry_run)


def validate(folder: str | Path, marks: str | Path, *, group: str | None = None) -> Validation:
    """Compare the machine's scores with a sheet of marks, and store nothing."""
    with Store(folder) as store:
        return validation.validate(store, marks, group)


def rank(folder: str | Path, top: int | None = None) -> ranking.Ranking:
    """What `show --rank` lists."""
    with Store(folder) as store:
        return ranking.rank(store.results(), top)


def load_results(folder: str | Path) -> list[Result]:
    """Every essay in a results folder, withdrawn ones included."""
    with Store(folder) as store:
        return list(store.results(withdrawn=True))
