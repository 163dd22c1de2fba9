"""`grader grade --dry-run`: who was found, and what grading them should cost."""

from dataclasses import replace

from rich.cells import cell_len

from grader.cli.class_view import describe_usage
from grader.cli.rows import Column, print_rows
from grader.cli.terminal import out, plain, print_json, say
from grader.domain.essay import Essay
from grader.grading.plan import Plan
from grader.grading.run import outlook
from grader.grading.scans import Transcription
from grader.grading.settings import can_answer_in_one_pass
from grader.text.display import clipped, count, listed

_NARROWEST_FILE = 10


def print_dry_run(plan: Plan, *, as_json: bool) -> None:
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
        f"Estimate with {plan.setup.engine}: {describe_usage(usage)}"
    )
    summary += _the_other_way(plan) + _about_scans(plan.transcription)
    if as_json:
        say(summary)
    else:
        out.print(plain(summary), soft_wrap=True)
    if gone := plan.arrival.withdraw:
        say(f"Would be withdrawn: {listed(gone)}.")
    say("Nothing was called or saved.")


def _the_other_way(plan: Plan) -> str:
    if not can_answer_in_one_pass(plan.setup):
        return ""
    settings = replace(plan.settings, one_pass=not plan.settings.one_pass)
    parts = {name: replace(part, settings=settings) for name, part in plan.parts.items()}
    *_, usage = outlook(replace(plan, settings=settings, parts=parts))
    return f"\n{'With' if settings.one_pass else 'Without'} --one-pass: {describe_usage(usage)}"


def _about_scans(work: Transcription) -> str:
    if not work.scans:
        return ""
    cost = f": {describe_usage(work.estimate())}" if work.calls_a_model else "."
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
            out.print(plain(f"{essay.id}: {remark}"), soft_wrap=True)


def _end_of(path: str, room: int) -> str:
    """The end of a path says most. With no room to say anything, the column is left out."""
    if room < _NARROWEST_FILE:
        return ""
    end = path[-room:]
    while cell_len(end) >= room:
        end = end[1:]
    return path if cell_len(path) <= room else f"…{end}"
