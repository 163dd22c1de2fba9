"""What the terminal shows of a run: its cost beforehand, its progress, and how it ended."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from rich.cells import cell_len
from rich.progress import (
    BarColumn,
    MofNCompleteColumn,
    Progress,
    TextColumn,
    TimeRemainingColumn,
)

from grader import api
from grader.cli.results import (
    print_class,
    print_essay,
    print_turn,
    say_estimated,
    say_standing,
)
from grader.cli.terminal import Column, err, line, out, print_json, print_rows, say, warn
from grader.domain.essay import Essay
from grader.domain.grade import Grade, Turn, Usage
from grader.domain.result import Result
from grader.grading.plan import Plan, make_plan
from grader.grading.progress import FeedbackRun, Run, Watcher
from grader.grading.run import carry_out, outlook
from grader.grading.scans import Transcription
from grader.grading.settings import Settings, can_answer_in_one_pass, language_models
from grader.measurement.calibration import suggest
from grader.outputs.holds import Holds
from grader.store import Store
from grader.text.display import clipped, command, count, dollars, listed, number, printable

_MOVES_SHOWN = 5
_FIRST_MARKS = 5  # the fewest that can release a class
_NARROWEST_FILE = 10


class _ScanProgress(Watcher):
    def transcribing(self, done: int, scans: int) -> None:
        if not done:
            say(f"Reading the pictures of {count(scans, 'essay')}…")
        elif done < scans and done % max(5, scans // 10) == 0:
            say(f"Reading pictures: {done} of {scans}")


class _ProgressBar(_ScanProgress):
    """A bar in a terminal; in a log, a line for each tenth of the class."""

    def __init__(self, progress: Progress, doing: str) -> None:
        self._progress, self._doing = progress, doing
        self._verb = doing

    def part(self, name: str) -> None:
        self._doing = f"{self._verb} {printable(name)}"

    def starting(self, essays: int) -> None:
        for earlier in self._progress.task_ids:
            self._progress.remove_task(earlier)
        self._progress.add_task(self._doing, total=essays)
        if err.is_terminal:
            self._progress.start()

    def finished(self, essay: Essay, grade: Grade) -> None:
        [task] = self._progress.tasks
        self._progress.advance(task.id)
        done, total = int(task.completed), int(task.total or 0)
        if not err.is_terminal and total >= 20 and done < total and done % (total // 10) == 0:
            say(f"{self._doing}: {done} of {total}, {_duration(task.time_remaining or 0)} left")


@contextmanager
def _progress_bar(doing: str) -> Iterator[Watcher]:
    columns = (
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        MofNCompleteColumn(),
        TimeRemainingColumn(),
        TextColumn("left"),
    )
    progress = Progress(*columns, console=err, transient=True, speed_estimate_period=600)
    try:
        yield _ProgressBar(progress, doing)
    finally:
        if progress.live.is_started:
            progress.stop()


def _duration(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes} min {rest} s" if minutes else f"{rest} s"


class _LiveExamination(_ScanProgress):
    def __init__(self) -> None:
        self.seen = False

    def turn(self, turn: Turn) -> None:
        self.seen = True
        print_turn(turn)


def grade_and_print(
    paths: list[str],
    rubric: str,
    out: Path | None,
    settings: Settings,
    *,
    as_json: bool,
    dry_run: bool,
) -> bool:
    """Returns whether every essay was graded."""
    plan = make_plan(paths, rubric, out, settings)
    for note in plan.notes:
        warn(note)
    if dry_run:
        _print_dry_run(plan, as_json=as_json)
        return True
    live = _LiveExamination() if len(plan.essays) == 1 and not as_json else None
    with _progress_bar("Grading") as bar:
        run = carry_out(plan, live or bar)
    statuses: Counter[str] = Counter()
    estimated: dict[str, None] = {}
    results = _tallied(run.results(), statuses, estimated)
    if as_json:
        for result in results:
            print_json(result.to_json())
    elif live:
        [result] = results
        print_essay(result, examination=not live.seen)
    else:
        print_class(results, plan.setup.rubric)
    _say_changes(run)
    _say_closing(plan, run, statuses, estimated)
    return statuses["graded"] == len(run.ids) and not (run.paused or run.not_regraded)


def _tallied(
    results: Iterable[Result], statuses: Counter[str], estimated: dict[str, None]
) -> Iterator[Result]:
    for result in results:
        estimated |= dict.fromkeys(result.estimated)
        statuses["graded" if result.is_graded else result.status] += 1
        statuses["off_topic"] += "off_topic" in result.flags
        statuses["flagged"] += bool(result.flags)
        yield result


def _say_changes(run: Run) -> None:
    if not run.rubric_changes:
        return
    say("The rubric has changed:", "bold")
    for change in run.rubric_changes:
        say(f"  {change}")
    say("Scores that moved most:" if run.moves else "No score moved.", "bold")
    for move in run.moves[:_MOVES_SHOWN]:
        difference = f"{move.after - move.before:+.2f}"
        say(f"  {move.id}: {number(move.before)} → {number(move.after)} ({difference})")


def _say_closing(plan: Plan, run: Run, statuses: Counter[str], estimated: Iterable[str]) -> None:
    others = ("flagged", "failed", "skipped", "pending", "stale")
    tally = "".join(f", {statuses[name]} {name}" for name in others if statuses[name])
    say(
        f"{statuses['graded']} of {count(len(run.ids), 'essay')} graded{tally}, "
        f"in {_duration(run.seconds)} with {plan.setup.engine}.",
        "bold",
    )
    if language_models(plan.setup) or plan.transcription.calls_a_model:
        retried = f" Failed and retried: {run.retries:,}." if run.retries else ""
        say(_describe_usage(run.usage) + retried)
    if _engine_was_upgraded(plan):
        warn(
            "The built-in engine has been upgraded since this folder was graded, so its scores "
            "may have moved. Your marks stand. Check the rest before you export again."
        )
    for note in run.notes:
        warn(note)
    if statuses["off_topic"] > max(3, len(run.ids) / 4):
        warn("So many essays are flagged off_topic that the rubric's `topic` may be what is wrong.")
    if plan.setup.rubric.late_penalty and not any(
        each.late or each.lms == "canvas" for each in plan.essays
    ):
        warn(
            "late_penalty took nothing off, as no essay is known to be late. To say which are, "
            "add a sheet of ids and `days late`, or export to Moodle's worksheet."
        )
    for essay_id, why in run.not_regraded.items():
        warn(f"{essay_id} could not be graded afresh, and keeps its earlier grade: {why}")
    if run.paused:
        warn(f"{run.paused} Run the same command again to go on.")
    elif statuses["failed"] or run.not_regraded:
        warn("Run the same command again to retry the failed essays; nothing else is repeated.")
    say_estimated(estimated)
    with Store(run.folder) as store:
        holds = Holds(store.results())
        say_standing(store, holds)
        left = set(store.ids()) - set(run.ids) if plan.earlier != plan.setup else ()
        if stale := sum(each.status == "stale" for each in store.results(left)):
            older = count(stale, "other essay")
            warn(f"{older} in this folder will be stale until graded with this rubric and model.")
        say(f"Results, with scores.csv and report.html, are kept in {run.folder}")
        _say_next(store, holds)


def _say_next(store: Store, holds: Holds) -> None:
    say(f"Next: {command('review', store.folder)}")
    if holds.essays["provisional"] >= _FIRST_MARKS and (ids := suggest(store, _FIRST_MARKS)):
        sheet = command("calibrate", store.folder, "--suggest", str(len(ids)))
        say(f"  or, for a sheet to mark on: {sheet}")
        say(f"To check the class, mark these {len(ids)} yourself: {', '.join(ids)}", "bold")


def _engine_was_upgraded(plan: Plan) -> bool:
    then, now = plan.earlier, plan.setup
    if then is None or then.models != now.models:
        return False
    return then.scorer.partition(" ")[0] != now.scorer.partition(" ")[0]  # the rest names kinds


def _print_dry_run(plan: Plan, *, as_json: bool) -> None:
    problems, pending, usage = outlook(plan)
    statuses = {
        key: "skipped" if problem else "pending" if key in pending else "graded"
        for key, problem in problems.items()
    }
    if as_json:
        for essay in plan.essays:
            print_json(_as_json(essay, statuses[essay.id], problems[essay.id]))
    else:
        _print_table(plan.essays, statuses, problems)
    skipped = sum(map(bool, problems.values()))
    summary = (
        f"{count(len(plan.essays), 'essay')} found: {len(pending)} to grade, {skipped} to skip, "
        f"{len(plan.essays) - len(pending) - skipped} graded already.\n"
        f"Estimate with {plan.setup.engine}: {_describe_usage(usage)}"
    )
    summary += _the_other_way(plan) + _about_scans(plan.transcription)
    if as_json:
        say(summary)
    else:
        line(summary)
    if gone := plan.arrival.withdraw:
        say(f"Would be withdrawn: {listed(gone)}.")
    say("Nothing was called or saved.")


def _the_other_way(plan: Plan) -> str:
    if not can_answer_in_one_pass(plan.setup):
        return ""
    settings = replace(plan.settings, one_pass=not plan.settings.one_pass)
    parts = {name: replace(part, settings=settings) for name, part in plan.parts.items()}
    *_, usage = outlook(replace(plan, settings=settings, parts=parts))
    return f"\n{'With' if settings.one_pass else 'Without'} --one-pass: {_describe_usage(usage)}"


def _about_scans(work: Transcription) -> str:
    if not work.scans:
        return ""
    cost = f": {_describe_usage(work.estimate())}" if work.calls_a_model else "."
    return (
        f"\nThat leaves out {count(len(work.scans), 'scanned essay')}. "
        f"{work.reader} would first read {count(work.pages, 'page')}{cost}"
    )


def _as_json(essay: Essay, status: str, problem: str | None) -> dict[str, object]:
    return {
        "id": essay.id,
        "student": essay.student,
        "source": essay.source,
        "words": essay.words,
        "status": status,
        "error": problem,
        "flags": list(essay.flags),
        "flag_reasons": essay.flags,
        "late": essay.late,
        "days_late": essay.days_late,
        "notes": list(essay.notes),
    }


def _print_table(
    essays: list[Essay], statuses: dict[str, str], problems: dict[str, str | None]
) -> None:
    wording = {"skipped": "would be skipped", "pending": "to grade", "graded": "graded already"}
    columns = [Column("Essay"), Column("Student"), Column("Words", right=True), Column("Status")]
    rows = [
        [
            essay.id,
            clipped(essay.student or "", out.width // 4),
            f"{essay.words:,}",
            wording[statuses[essay.id]] + ", late" * essay.late,
        ]
        for essay in essays
    ]
    cells = zip([column.heading for column in columns], *rows, strict=True)
    room = out.width - sum(max(map(cell_len, each)) + 2 for each in cells if any(each[1:]))
    rows = [[*row, _end_of(essay.source, room)] for row, essay in zip(rows, essays, strict=True)]
    print_rows([*columns, Column("File")], rows)
    for essay in essays:
        flags = [f"{reason} ({flag})" for flag, reason in essay.flags.items()]
        for remark in filter(None, [problems[essay.id], *flags, *essay.notes]):
            line(f"{essay.id}: {remark}")


def _end_of(path: str, room: int) -> str:
    """The end of a path says most. With no room to say anything, the column is left out."""
    if room < _NARROWEST_FILE:
        return ""
    end = path[-room:]
    while cell_len(end) >= room:
        end = end[1:]
    return path if cell_len(path) <= room else f"…{end}"


def tutor_and_print(
    results: Path, ids: list[str] | None, settings: Settings, *, as_json: bool, dry_run: bool
) -> bool:
    """Returns whether all the feedback was written."""
    with _progress_bar("Writing") as bar:
        run = api.feedback(results, ids=ids, settings=settings, dry_run=dry_run, watcher=bar)
    if as_json:
        for result in run.results():
            print_json(result.to_json())
    _say_tutored(run, dry_run=dry_run)
    return not (run.failed or run.paused)


def _say_tutored(run: FeedbackRun, *, dry_run: bool) -> None:
    rest = f"{len(run.up_to_date)} up to date"
    if dry_run:
        say(f"{count(len(run.to_write), 'essay')} to write for, and {rest}.", "bold")
        say(f"Estimate with {run.model}: {_describe_usage(run.usage)}")
    else:
        say(f"Wrote for {count(len(run.written), 'essay')} with {run.model}; {rest}.", "bold")
        say(_describe_usage(run.usage))
    if run.unscored:
        warn(f"Left out, having no score or no text: {listed(run.unscored)}.")
    for essay_id, why in run.failed.items():
        warn(f"{essay_id} keeps the feedback that it had. {why}")
    for note in run.notes:
        warn(note)
    if run.paused:
        warn(f"{run.paused} Run the same command again to go on.")
    if dry_run:
        say("Nothing was called or saved.")
    elif run.written:
        say(f"Read it before your students do: {command('review', run.folder)}")


def _describe_usage(usage: Usage) -> str:
    return (
        f"{count(usage.calls, 'call')}, {usage.input_tokens:,} tokens in "
        f"({usage.cached_tokens:,} cached), {usage.output_tokens:,} out, "
        f"cost {dollars(usage.cost)}."
    )
