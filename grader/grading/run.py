"""A grading run, from a plan to saved results and refreshed outputs."""

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from grader.domain.essay import Essay
from grader.domain.grade import Usage
from grader.domain.result import Result
from grader.errors import GraderError
from grader.grading.plan import Plan
from grader.grading.settings import check_prices
from grader.grading.watcher import Watcher
from grader.integrity.classmates import class_flags
from grader.measurement import calibration
from grader.outputs.refresh import write_outputs
from grader.outputs.scores import write_scores
from grader.rubric.changes import describe_changes
from grader.store import Store
from grader.store.arrival import compare_with_folder
from grader.store.folder import part_folder
from grader.text.display import listed


@dataclass(frozen=True)
class Move:
    id: str
    before: float  # on the present rubric's scale
    after: float


@dataclass
class Run:
    folder: Path
    ids: list[str]  # in input order
    usage: Usage = field(default_factory=Usage)  # of this run alone
    retries: int = 0
    examined: int = 0
    seconds: float = 0.0
    paused: str | None = None  # why some essays were left pending
    notes: list[str] = field(default_factory=list)
    rubric_changes: list[str] = field(default_factory=list)
    moves: list[Move] = field(default_factory=list)  # after a change of rubric, largest first
    not_regraded: dict[str, str] = field(default_factory=dict)  # why; their earlier grades stand

    def results(self) -> Iterator[Result]:
        with Store(self.folder) as store:
            yield from store.results(self.ids)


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
        plan = plan.in_parts()
        before = _scores_before_edit(plan, store)
        store.use_setup(plan.setup)
        _take_in(plan, store)
        try:
            if plan.parts:
                _carry_out_parts(plan, store, watcher, run)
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


def _carry_out_parts(exam: Plan, store: Store, watcher: Watcher, run: Run) -> None:
    """One question at a time, within one budget."""
    for name, plan in exam.parts.items():
        own = Run(plan.folder, run.ids, usage=run.usage, paused=run.paused)
        arrival = replace(plan.arrival, withdraw=tuple(store.withdrawn_ids()))
        watcher.part(name)
        try:
            _carry_out(replace(plan, arrival=arrival), watcher, own)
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


def _with_scans_read(plan: Plan, store: Store, watcher: Watcher, run: Run) -> Plan:
    from grader.grading.transcribing import Transcriber

    transcriber = Transcriber(plan, store, watcher)
    essays = transcriber.read_scans()
    # Only now that they have texts can these essays be told from another assignment's.
    delivery = replace(plan.delivery, essays=essays)
    arrival = compare_with_folder(delivery, store.held(), plan.folder, plan.setup.rubric)
    transcriber.keep_pictures()
    run.usage, run.paused = transcriber.budget.spent, transcriber.paused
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
    # AG2 takes seconds to import, and a run with nothing new to grade does not need it.
    from grader.grading.pool import Pool

    pool = Pool(plan, store, watcher)
    pool.meter.budget.spent = run.usage  # on reading scans, or on an exam's earlier parts
    try:
        pool.grade(essays)
    except GraderError:
        # A mistyped model or key must not leave a whole class's good grades stale.
        if plan.earlier and not pool.graded:
            store.use_setup(plan.earlier)
        raise
    run.usage, run.retries = pool.meter.budget.spent, pool.meter.retries
    run.examined, run.paused = len(essays), pool.paused or run.paused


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


def _moves(before: dict[str, float], store: Store) -> list[Move]:
    moves = [
        Move(result.id, before[result.id], result.score)
        for result in store.results(before)
        if result.score is not None and result.score != before[result.id]
    ]
    return sorted(moves, key=lambda move: -abs(move.after - move.before))
