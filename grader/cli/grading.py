"""What the teacher sees of a grading run."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from grader.cli import essay_view
from grader.cli.class_view import describe_usage, print_class, say_estimated, say_standing
from grader.cli.dry_run import print_dry_run
from grader.cli.progress import ScanProgress, duration, progress_bar
from grader.cli.terminal import command, print_json, say, warn
from grader.domain.grade import Turn
from grader.domain.result import Result
from grader.grading.plan import Plan, make_plan
from grader.grading.progress import Run
from grader.grading.run import carry_out
from grader.grading.settings import Settings, language_models
from grader.measurement.suggestion import suggest
from grader.outputs.concerns import Holds
from grader.store import Store
from grader.text.display import count, number

_MOVES_SHOWN = 5
_FIRST_MARKS = 5  # the fewest that can release a class


class _LiveExamination(ScanProgress):
    def __init__(self) -> None:
        self.seen = False

    def turn(self, turn: Turn) -> None:
        self.seen = True
        essay_view.print_turn(turn)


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
        print_dry_run(plan, as_json=as_json)
        return True
    live = _LiveExamination() if len(plan.essays) == 1 and not as_json else None
    run = carry_out(plan, live) if live else _with_progress_bar(plan)
    statuses: Counter[str] = Counter()
    estimated: dict[str, None] = {}
    results = _tallied(run.results(), statuses, estimated)
    if as_json:
        for result in results:
            print_json(result.to_json())
    elif live:
        [result] = results
        essay_view.print_essay(result, examination=not live.seen)
    else:
        print_class(results, plan.setup.rubric)
    _say_changes(run)
    _say_closing(plan, run, statuses, estimated)
    return statuses["graded"] == len(run.ids) and not (run.paused or run.not_regraded)


def _with_progress_bar(plan: Plan) -> Run:
    with progress_bar("Grading") as bar:
        return carry_out(plan, bar)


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
        f"in {duration(run.seconds)} with {plan.setup.engine}.",
        "bold",
    )
    if language_models(plan.setup) or plan.transcription.calls_a_model:
        retried = f" Failed and retried: {run.retries:,}." if run.retries else ""
        say(describe_usage(run.usage) + retried)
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
