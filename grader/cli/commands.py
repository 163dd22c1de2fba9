"""Each command's options and help. It imports what it needs when it runs, so help stays quick."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperCommand

from grader.cli.terminal import print_json, say, warn
from grader.errors import GraderError
from grader.lms import GRADEBOOKS
from grader.text.display import command

if TYPE_CHECKING:
    from grader.grading.settings import Settings
    from grader.review.server import Server

ResultsFolder = Annotated[
    Path, typer.Argument(metavar="RESULTS", help="The folder that `grader grade` wrote.")
]
AsJson = Annotated[bool, typer.Option("--json", help="One JSON object an essay.")]
Port = Annotated[
    int,
    typer.Option(
        min=0, max=65535, show_default=False, help="The port to use. Default: a free one."
    ),
]
NoOpen = Annotated[
    bool, typer.Option("--no-open", "--no-browser", help="Print the address, but open no browser.")
]


class OptionalCount(TyperCommand):
    """Typer has no option whose value may be left out, so a bare --suggest becomes a flag."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        for place, (word, following) in enumerate(zip(args, [*args[1:], ""], strict=False)):
            if word == "--suggest" and not re.fullmatch(r"[-+]?[\d.]*\d", following):
                args[place] = "--suggest-enough"
        return super().parse_args(ctx, args)


def _option(panel: str, metavar: str | None, text: str, *names: str) -> Any:
    return typer.Option(*names, metavar=metavar, help=text, rich_help_panel=panel)


def _role(text: str) -> Any:
    return _option("Models", "SPEC", text)


def _limit(metavar: str, text: str) -> Any:
    return _option("Limits", metavar, text)


def open_(
    folder: Annotated[
        Path | None,
        typer.Argument(
            metavar="[FOLDER]",
            help="Where your assignments are. Default: this folder, with new ones in results/.",
        ),
    ] = None,
    port: Port = 0,
    no_open: NoOpen = False,
) -> None:
    """Do the whole job in your browser: essays, rubric, grading, checking and handing back.

    Example: grader open
    """
    from grader.review.server import Server
    from grader.workspace.app import application
    from grader.workspace.desk import Desk

    desk = Desk(folder, say)
    server = Server(application(desk), desk.close, desk.root, port)
    try:
        _serve(server, server.address, f"Opened {desk.root}.", no_open)
    finally:
        if desk.is_grading:
            say("Grading was stopped. What was graded is saved: open this again to go on.")
            os._exit(130)  # an ordinary exit would wait for threads that are still reading essays


def grade(
    paths: Annotated[
        list[str],
        typer.Argument(metavar="PATH...", help="Files, folders, ZIPs, sheets, or - for stdin."),
    ],
    rubric: Annotated[
        str, typer.Option(metavar="FILE|NAME", help="A YAML rubric, or a bundled one by name.")
    ],
    out: Annotated[
        Path | None,
        typer.Option(metavar="RESULTS", help="Where to keep the results: results/RUBRIC/PATH."),
    ] = None,
    as_json: AsJson = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="List the essays and estimate the cost; call nothing.")
    ] = False,
    fresh: Annotated[
        bool, typer.Option("--fresh", help="Ask again what was asked before.")
    ] = False,
    replace: Annotated[
        bool,
        typer.Option("--replace", help="Let these texts stand, even over later or unrelated ones."),
    ] = False,
    standard: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Start from a `calibrate --save` file.")
    ] = None,
    id_column: Annotated[str | None, _option("Sheets", "NAME", "The column of ids.")] = None,
    text_column: Annotated[str | None, _option("Sheets", "NAME", "The column of essays.")] = None,
    model: Annotated[
        str | None,
        _role(
            "builtin, openai:NAME, anthropic:NAME, gemini:NAME, ollama:NAME or local:MODEL. "
            "By default the results' own, else GRADER_MODEL, else builtin."
        ),
    ] = None,
    examiner_model: Annotated[str | None, _role("Another model for the Examiner.")] = None,
    student_model: Annotated[str | None, _role("Another model for the Student.")] = None,
    evaluator_model: Annotated[str | None, _role("Another model for the Evaluator.")] = None,
    reviewer_model: Annotated[str | None, _role("Add a second marker; none removes it.")] = None,
    transcribe_model: Annotated[
        str | None, _role("A vision model to read scans and handwriting. It sees any name on them.")
    ] = None,
    base_url: Annotated[
        str | None, _option("Models", "URL", "Another server for the provider (GRADER_BASE_URL).")
    ] = None,
    prompts: Annotated[
        Path | None, _option("Models", "DIR", "Templates to use in place of the bundled ones.")
    ] = None,
    anchors: Annotated[
        bool | None,
        _option("Models", None, "Show the Evaluator essays you marked.", "--anchors/--no-anchors"),
    ] = None,
    one_pass: Annotated[
        bool,
        _option("Models", None, "The Student answers every question in one call.", "--one-pass"),
    ] = False,
    concurrency: Annotated[
        int | None, _limit("N", "Model calls in flight: 8, or 1 for a slow local server.")
    ] = None,
    timeout: Annotated[float | None, _limit("SECONDS", "Time allowed for one call.")] = None,
    max_turns: Annotated[int | None, _limit("N", "Turns in one essay's chat.")] = None,
    max_revisions: Annotated[int, _limit("N", "Times that a verdict may be sent back.")] = 2,
    max_tokens: Annotated[int | None, _limit("N", "Tokens that this run may use.")] = None,
    max_cost: Annotated[float | None, _limit("USD", "What this run may cost.")] = None,
    context_tokens: Annotated[int | None, _limit("N", "The largest request and reply.")] = None,
) -> None:
    """Grade essays against a rubric. Run it again to finish, or to add late work.

    Examples:

    grader grade essays/ --rubric ai-grading

    grader grade submissions.zip --rubric mine.yaml --model openai:NAME
    """
    options = dict(locals())
    with _resumable():
        from grader.cli.grading import grade_and_print

        settings = _settings(options)
        all_graded = grade_and_print(paths, rubric, out, settings, as_json=as_json, dry_run=dry_run)
    raise typer.Exit(0 if all_graded else 1)


def show(
    results: ResultsFolder,
    essay_id: Annotated[
        str | None, typer.Argument(metavar="[ESSAY_ID]", help="One essay, in full.")
    ] = None,
    as_json: AsJson = False,
    trace: Annotated[
        bool, typer.Option("--trace", help="Every reply as written, rejected ones too.")
    ] = False,
    drafts: Annotated[
        bool, typer.Option("--drafts", help="What changed between drafts, and what it earned.")
    ] = False,
    rank: Annotated[
        bool, typer.Option("--rank", help="Best first, with ties and close calls marked.")
    ] = False,
    top: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Rank, and list only the best N.")
    ] = None,
) -> None:
    """Show a class's scores, or one essay's examination.

    Example: grader show results/ai-grading/essays okafor --trace
    """
    from grader.cli.drafts import print_drafts
    from grader.cli.results import print_ranking, print_results
    from grader.outputs.refresh import catch_up
    from grader.store import Store

    if (rank or top) and (essay_id or trace or drafts):
        raise GraderError("--rank lists the class. Leave out ESSAY_ID, --trace and --drafts.")
    ids = None if essay_id is None else [essay_id]
    with Store(results) as store:
        catch_up(store)
        if rank or top:
            print_ranking(store, top, as_json=as_json)
        elif drafts:
            print_drafts(store, ids, as_json=as_json)
        else:
            print_results(store, ids, as_json=as_json, trace=trace)


def calibrate(
    results: ResultsFolder,
    marks: Annotated[
        Path | None,
        typer.Argument(
            metavar="[MARKS]",
            help="A sheet of your own marks: id, score, and optionally a column for each "
            "dimension. Without it, the marks already stored are used.",
        ),
    ] = None,
    suggest: Annotated[
        int | None,
        typer.Option(
            metavar="[N]",
            min=1,
            help="Name N essays from across the class's range, or as many as suit it, and "
            "write a sheet for them: MARKS, or marks.csv in RESULTS.",
        ),
    ] = None,
    enough: Annotated[bool, typer.Option("--suggest-enough", hidden=True)] = False,
    save: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Save your standard, for `grade --standard`. It names no student."
        ),
    ] = None,
    undo: Annotated[
        bool, typer.Option("--undo", help="Remove the fit. Your marks are kept.")
    ] = False,
    force: Annotated[
        bool, typer.Option("--force", help="Let --suggest or --save replace a file.")
    ] = False,
) -> None:
    """Fit the scores to your own marks, and see how far the rest can be trusted.

    Examples:

    grader calibrate results/ai-grading/essays --suggest

    grader calibrate results/ai-grading/essays results/ai-grading/essays/marks.csv

    grader calibrate results/ai-grading/essays --save standard.json
    """
    from grader.cli.marks import fit, suggest_essays, undo_fit

    suggesting = bool(suggest) or enough
    if undo and (marks or suggesting or save):
        raise GraderError("--undo takes no MARKS, --suggest or --save. Give it only the results.")
    if suggesting and save:
        raise GraderError("Mark the suggested essays first, then run this again with --save alone.")
    if undo:
        undo_fit(results)
    elif suggesting:
        suggest_essays(results, suggest, marks, force=force)
    else:
        fit(results, marks, save, force=force)


def validate(
    results: ResultsFolder,
    marks: Annotated[
        Path, typer.Argument(metavar="MARKS", help="A sheet of your marks, with `id` and `score`.")
    ],
    group: Annotated[
        str | None,
        typer.Option(metavar="COLUMN", help="Show the bias for each group in this column."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Compare the machine's scores with your own marks. Nothing is stored.

    Example: grader validate results/ai-grading/essays marks.csv --group gender
    """
    from grader import api
    from grader.cli.marks import print_validation

    found = api.validate(results, marks, group=group)
    if as_json:
        print_json(found.to_json())
        return
    print_validation(found)
    if not found.calibrated and not found.comparison.passed:
        say(f"To fit the scores to your marks: {command('calibrate', results, marks)}")


def review(
    results: ResultsFolder,
    blind: Annotated[
        bool,
        typer.Option("--blind", help="Start with the machine's scores hidden, to calibrate."),
    ] = False,
    port: Port = 0,
    no_open: NoOpen = False,
) -> None:
    """Check, change or accept the grades, on a page that only this computer can open.

    Example: grader review results/ai-grading/essays
    """
    from grader.review.app import ReviewApp
    from grader.review.server import Server
    from grader.store import Store

    with Store(results) as store:
        pages = ReviewApp(store, say)
        server = Server(pages, pages.close, store.folder, port)
        address = server.address + ("&blind=1" if blind else "")
        _serve(server, address, f"Reviewing “{store.rubric.title}”.", no_open)


def feedback(
    results: ResultsFolder,
    ids: Annotated[
        list[str] | None, typer.Argument(metavar="[ID]...", help="Only these essays.")
    ] = None,
    model: Annotated[
        str | None,
        typer.Option(
            metavar="SPEC",
            help="local, openai:NAME, anthropic:NAME, gemini:NAME or ollama:NAME. By default the "
            "one last used on these results, else GRADER_MODEL.",
        ),
    ] = None,
    base_url: Annotated[
        str | None, typer.Option(metavar="URL", help="Another server for the provider.")
    ] = None,
    prompts: Annotated[
        Path | None, typer.Option(metavar="DIR", help="A folder with your own tutor.md.")
    ] = None,
    as_json: AsJson = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Estimate the cost; call nothing.")
    ] = False,
    fresh: Annotated[bool, typer.Option("--fresh", help="Write it all again.")] = False,
    concurrency: Annotated[int | None, typer.Option(metavar="N", help="Calls in flight.")] = None,
    timeout: Annotated[
        float | None, typer.Option(metavar="SECONDS", help="Time allowed for one call.")
    ] = None,
    max_tokens: Annotated[
        int | None, typer.Option(metavar="N", help="Tokens that this run may use.")
    ] = None,
    max_cost: Annotated[
        float | None, typer.Option(metavar="USD", help="What this run may cost.")
    ] = None,
    context_tokens: Annotated[
        int | None, typer.Option(metavar="N", help="The largest request and reply.")
    ] = None,
) -> None:
    """Have a language model write feedback for the scores that stand. It changes no score.

    Run it again to finish, or to rewrite what a changed score has outdated.

    Example:

    grader feedback RESULTS --model local
    """
    options = dict(locals())
    with _resumable():
        from grader.cli.grading import tutor_and_print

        done = tutor_and_print(results, ids, _settings(options), as_json=as_json, dry_run=dry_run)
    raise typer.Exit(0 if done else 1)


def export(
    results: ResultsFolder,
    to: Annotated[
        str,
        typer.Option(
            metavar="FORMAT",
            help=f"{', '.join(sorted(GRADEBOOKS))}, xlsx, feedback or word.",
        ),
    ],
    output: Annotated[
        Path,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="The file to write. For feedback: .html to print, or .zip with a file for each. "
            "For word: .zip.",
        ),
    ],
    template: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The gradebook file from your LMS.")
    ] = None,
    column: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="The assignment's title or id, if there are several."),
    ] = None,
    points: Annotated[
        float | None,
        typer.Option(metavar="N", help="What it is out of, if the template does not say."),
    ] = None,
    match: Annotated[
        list[str] | None,
        typer.Option(
            metavar="ESSAY=KEY",
            help="Give this essay to the row with this id or username. May be repeated. It is "
            "remembered, until you give ESSAY= with no key.",
        ),
    ] = None,
    include_flagged: Annotated[
        bool, typer.Option("--include-flagged", help="Send flagged grades that nobody reviewed.")
    ] = False,
    provisional: Annotated[
        bool,
        typer.Option(
            "--provisional",
            help="Let out a class that you have not checked, as for practice drafts. "
            "The students are told so.",
        ),
    ] = False,
    force: Annotated[bool, typer.Option("--force", help="Overwrite the output file.")] = False,
) -> None:
    """Hand the grades back: to your LMS, as a workbook, or as feedback for students.

    Examples:

    grader export RESULTS --to canvas --template gradebook.csv --output upload.csv

    grader export RESULTS --to feedback --output feedback.html
    """
    from grader.cli.receipts import print_receipt
    from grader.outputs import exporting

    receipt = exporting.export(
        results,
        to.lower(),
        output,
        template=template,
        column=column,
        points=points,
        matches=_pairs(match or []),
        include_flagged=include_flagged,
        provisional=provisional,
        force=force,
    )
    print_receipt(receipt, results, output)


def forget(
    results: ResultsFolder,
    ids: Annotated[list[str], typer.Argument(metavar="ID...", help="As `grader show` lists them.")],
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Remove a student from the results for good: every draft, grade, reply and mark.

    Example: grader forget results/ai-grading/essays okafor
    """
    from grader.cli.receipts import confirm_forgetting, print_forgotten
    from grader.outputs import forgetting

    done = forgetting.forget(results, ids, confirm=lambda plan: confirm_forgetting(plan, yes=yes))
    print_forgotten(done, results)


def _settings(options: dict[str, Any]) -> "Settings":
    """An option has the name of the setting that it sets."""
    from grader.grading.settings import Settings

    return Settings(**{f.name: options[f.name] for f in fields(Settings) if f.name in options})


@contextmanager
def _resumable() -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        warn("Interrupted. Finished work is saved: run the same command again to go on.")
        sys.stdout.flush()
        os._exit(130)  # an ordinary exit would wait for threads that are still reading essays


def _pairs(matches: list[str]) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for each in matches:
        essay, _, key = (part.strip() for part in each.rpartition("="))
        if not essay:
            raise GraderError(
                f"--match {each!r} needs an essay's id and a key, as in okafor=48213."
            )
        if pairs.setdefault(essay, key) != key:
            raise GraderError(f"--match gives {essay!r} to two students. Keep one.")
    return pairs


def _serve(server: "Server", address: str, doing: str, no_open: bool) -> None:
    import signal
    import threading
    import webbrowser

    print(address, flush=True)
    say(f"{doing} Each change is saved at once. Press Ctrl+C to finish.")
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
        signal.signal(signal.SIGHUP, lambda *_: server.stop())  # the terminal was closed
    if not no_open:
        # Some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    server.run()
