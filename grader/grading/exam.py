"""An exam is a loop over ordinary runs, one for each part, within one budget.

Each function is handed the ordinary one to call.
"""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from grader.domain.exam import by_part
from grader.domain.grade import Usage
from grader.errors import GraderError
from grader.grading.plan import Plan
from grader.grading.progress import Calibrated, FeedbackRun, Outlook, Run, Watcher
from grader.intake.scripts import answer_in
from grader.measurement import calibration
from grader.measurement.marking_sheet import (
    outdated_warning,
    read_part_marks,
)
from grader.measurement.marks import MarkSheet
from grader.measurement.standard import write_standard
from grader.outputs.refresh import write_outputs
from grader.store import Store
from grader.store.folder import part_folder


def part_plans(exam: Plan) -> dict[str, Plan]:
    """Each part's plan, with its own answer from every script."""
    plans = {}
    for name, part in exam.parts.items():
        answers = [answer_in(script, name) for script in exam.essays]
        plans[name] = replace(part, arrival=replace(exam.arrival, essays=answers, notes=()))
    return plans


def grade_parts(
    exam: Plan,
    store: Store,
    watcher: Watcher,
    run: Run,
    grade: Callable[[Plan, Watcher, Run], None],
) -> None:
    for name, plan in part_plans(exam).items():
        own = Run(plan.folder, run.ids, usage=run.usage, paused=run.paused)
        arrival = replace(plan.arrival, withdraw=tuple(store.withdrawn_ids()))
        watcher.part(name)
        try:
            grade(replace(plan, arrival=arrival), watcher, own)
        except GraderError:
            left = store.parts.get(name)
            if exam.earlier and not run.examined and not (left and left.setup == plan.setup):
                store.use_setup(exam.earlier)  # as the part has gone back to its own
            raise
        run.usage, run.paused = own.usage, own.paused
        run.retries, run.examined = run.retries + own.retries, run.examined + own.examined
        run.notes += [f"{name}: {note}" for note in own.notes]
        run.not_regraded |= {key: f"{name}: {why}" for key, why in own.not_regraded.items()}
    for part in exam.earlier.rubric.parts if exam.earlier else ():
        folder = part_folder(exam.folder, part)
        if folder not in [each.folder for each in exam.parts.values()]:
            run.notes.append(
                f"{part.name} is no longer a part of the exam. Its grades and your marks are kept "
                f"in {folder}, and count again if a part has that name."
            )


def outlook_of_parts(exam: Plan, outlook: Callable[[Plan], Outlook]) -> Outlook:
    scans = exam.transcription.scans
    parts = {name: outlook(plan) for name, plan in part_plans(exam).items()}

    def problem(key: str) -> str | None:
        return by_part({name: each.problems[key] for name, each in parts.items()}) or None

    problems = {each.id: None if each.id in scans else problem(each.id) for each in exam.essays}
    pending = {key for each in parts.values() for key in each.pending if not problems[key]}
    return Outlook(problems, pending | set(scans), sum((e.usage for e in parts.values()), Usage()))


def tutor_parts(
    exam: Store, watcher: Watcher, tutor: Callable[[Store, FeedbackRun], FeedbackRun]
) -> FeedbackRun:
    whole = FeedbackRun(exam.folder, "")
    for name, part in exam.parts.items():
        watcher.part(name)
        _add_part(whole, name, tutor(part, whole))
    return whole


def _add_part(whole: FeedbackRun, name: str, part: FeedbackRun) -> None:
    """A student is listed once, under the most that any of their answers needed."""
    whole.model, whole.usage, whole.paused = part.model, part.usage, part.paused
    whole.written = list(dict.fromkeys(whole.written + part.written))
    whole.to_write = list(dict.fromkeys(whole.to_write + part.to_write))
    seen = set(whole.to_write)
    whole.up_to_date = [
        k for k in dict.fromkeys(whole.up_to_date + part.up_to_date) if k not in seen
    ]
    seen |= set(whole.up_to_date)
    whole.unscored = [k for k in dict.fromkeys(whole.unscored + part.unscored) if k not in seen]
    whole.failed |= {key: f"{name}: {why}" for key, why in part.failed.items()}
    whole.notes += part.notes


def calibrate_parts(
    exam: Store,
    marks: str | Path | None,
    save: str | Path | None,
    calibrate: Callable[[Store, MarkSheet | None, str | Path | None, bool], Calibrated],
) -> Calibrated:
    sheets, outdated = ({}, []) if marks is None else read_part_marks(exam, marks)
    parts, standards = {}, {}
    for name, store in exam.parts.items():
        if sheets and name not in sheets and save is None:
            continue
        with store.exclusive():
            done = calibrate(store, sheets.get(name), marks, save is not None)
            done.notes.extend(write_outputs(store, with_exam=False))
            parts[name] = done
            if save is not None and done.calibration:
                standards[name] = calibration.make_standard(store)
    notes = [*filter(None, [outdated_warning(outdated)]), *write_outputs(exam)]
    if not any(each.calibration for each in parts.values()) and (save is not None or not sheets):
        said = (f"{name}: {note}" for name, e in parts.items() for note in (*e.notes, e.problem))
        raise GraderError("\n".join([*notes, *said]))
    if save is not None:
        write_standard(standards, Path(save))
    released = all(map(calibration.is_released, exam.parts.values()))
    return Calibrated(
        None, sum(e.rescored for e in parts.values()), notes, parts, released=released
    )
