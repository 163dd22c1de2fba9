"""A grading run, from a plan to saved results and refreshed outputs."""

import time
from contextlib import nullcontext, suppress
from dataclasses import replace

from grader.domain.essay import Essay
from grader.domain.grade import Usage
from grader.errors import GraderError
from grader.grading import exam
from grader.grading.plan import NOT_ENGLISH, Plan
from grader.grading.progress import Outlook, Run, ScoreChange, Watcher
from grader.grading.scans import Transcriber
from grader.grading.settings import check_prices, language_models
from grader.grading.workers import Workers, import_ag2
from grader.integrity.classmates import class_flags
from grader.measurement import calibration
from grader.outputs.refresh import write_outputs
from grader.outputs.scores import write_scores
from grader.rubric.changes import describe_changes
from grader.store import Store
from grader.store.arrival import compare_with_folder
from grader.text.display import listed
from grader.text.language import is_english


def outlook(plan: Plan) -> Outlook:
    """A dry run: nothing is called or saved."""
    if plan.parts:
        return exam.outlook_of_parts(plan, outlook)
    problems = {essay.id: _problem(plan, essay) for essay in plan.essays}
    with Store(plan.folder) if plan.earlier and not plan.settings.fresh else nullcontext() as store:
        waiting = [essay for essay in plan.to_examine(store) if not problems[essay.id]]
    pending = {essay.id for essay in waiting} | set(plan.transcription.scans)
    if not language_models(plan.setup):
        return Outlook(problems, pending, Usage())
    from grader.grading.estimate import estimate  # imports AG2, which the built-in engine can skip

    return Outlook(problems, pending, estimate(plan, waiting))


def _problem(plan: Plan, essay: Essay) -> str | None:
    if essay.id in plan.transcription.scans:
        return None
    if essay.text and essay.problem is None and plan.english_only and not is_english(essay.text):
        return NOT_ENGLISH
    return essay.problem


def carry_out(plan: Plan, watcher: Watcher | None = None) -> Run:
    started = time.monotonic()
    check_prices(plan.setup, plan.settings)
    run = Run(plan.folder, [essay.id for essay in plan.essays])
    _carry_out(plan, watcher or Watcher(), run)
    run.seconds = time.monotonic() - started
    return run


def _carry_out(plan: Plan, watcher: Watcher, run: Run) -> None:
    """`run` may come with what earlier parts of an exam have spent, or why they stopped."""
    stopped = run.paused
    with Store(plan.folder, create=True) as store, store.exclusive():
        if plan.transcription.scans:
            plan = _with_scans_read(plan, store, watcher, run)
        before = _scores_before_edit(plan, store)
        store.use_setup(plan.setup)
        _take_in(plan, store)
        try:
            if plan.parts:
                exam.grade_parts(plan, store, watcher, run, _carry_out)
            elif not stopped and (essays := plan.to_examine(store)):
                _examine(plan, store, essays, watcher, run)
        except GraderError:
            write_outputs(store, with_exam=False)
            raise
        except KeyboardInterrupt:
            # The sheet must not keep an old grade; the report is too slow to wait for.
            with suppress(GraderError):
                write_scores(store)
            raise
        run.notes += [*plan.arrival.notes, *calibration.refresh(store, plan.standard)]
        run.not_regraded |= {k: why for k, why in store.failed_regrades().items() if k in run.ids}
        run.notes += write_outputs(store, with_exam=False)
        if plan.earlier and plan.earlier.rubric != plan.setup.rubric:
            run.rubric_changes = describe_changes(plan.earlier.rubric, plan.setup.rubric)
            run.moves = _moves(before, store)
            run.notes += _marks_set_aside(store)


def _with_scans_read(plan: Plan, store: Store, watcher: Watcher, run: Run) -> Plan:
    transcriber = Transcriber(plan.transcription, plan.settings, store, watcher)
    essays = transcriber.read_scans(plan.delivery.essays)
    # Only now that they have texts can these essays be told from another assignment's.
    delivery = replace(plan.delivery, essays=essays)
    arrival = compare_with_folder(delivery, store.held(), plan.folder, plan.setup.rubric)
    transcriber.keep_pictures()
    run.usage, run.paused = transcriber.usage, transcriber.paused
    run.notes += transcriber.notes
    return replace(plan, arrival=arrival)


def _take_in(plan: Plan, store: Store) -> None:
    arrival = plan.arrival
    if arrival.replaces_all:
        store.save_calibration(None, {})
    store.add_essays(
        plan.essays, origins=arrival.origins, withdraw=arrival.withdraw, renamed=arrival.renamed
    )
    if plan.parts:
        return
    store.save_class_flags(class_flags(store.essays(), plan.setup.rubric))
    if plan.settings.fresh:
        store.start_afresh({essay.id for essay in plan.to_examine(None)})


def _examine(plan: Plan, store: Store, essays: list[Essay], watcher: Watcher, run: Run) -> None:
    import_ag2()  # only now, as a run with nothing new to grade does not need it
    from grader.grading.pool import grade_all

    with Workers(plan.settings, store, run.usage) as workers:
        grade_all(plan, store, essays, watcher, workers)
    run.usage, run.retries = workers.budget.spent, workers.retries
    run.examined, run.paused = len(essays), workers.paused or run.paused


def _scores_before_edit(plan: Plan, store: Store) -> dict[str, float]:
    """Scores of the essays that are unchanged, where the rubric is what changed."""
    if plan.earlier is None or plan.earlier.rubric == plan.setup.rubric:
        return {}
    scale = plan.setup.rubric.out_of / plan.earlier.rubric.out_of
    texts = {essay.id: essay.text for essay in plan.essays}
    return {
        result.id: round(result.score * scale, 2)
        for result in store.results()
        if result.score is not None and texts.get(result.id) == result.essay.text
    }


def _marks_set_aside(store: Store) -> list[str]:
    marks = {each.id: each.mark for each in store.results(store.marked_ids()) if each.mark}
    stale = [key for key, mark in marks.items() if mark.changed == "rubric"]
    partly = [key for key, mark in marks.items() if mark.unplaced and not mark.stale]
    told = {
        f"Your marks on {listed(stale)} are kept but stale, and do not count: not every score has "
        "a plain place in the edited rubric. Mark them again in `grader review`, or undo the edit "
        "and they come back.": stale,
        f"Your marks on {listed(partly)} stand, but some of their scores or comments have no "
        "place in the edited rubric. `grader review` shows which.": partly,
    }
    return [note for note, applies in told.items() if applies]


def _moves(before: dict[str, float], store: Store) -> list[ScoreChange]:
    moves = [
        ScoreChange(result.id, before[result.id], result.score)
        for result in store.results(before)
        if result.score is not None and result.score != before[result.id]
    ]
    return sorted(moves, key=lambda move: -abs(move.after - move.before))
