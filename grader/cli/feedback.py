"""`grader feedback`"""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from grader.cli.terminal import ResultsFolder, command, print_json, say, warn
from grader.text.display import count, listed

if TYPE_CHECKING:
    from grader.grading.progress import FeedbackRun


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
    as_json: Annotated[bool, typer.Option("--json", help="One JSON object an essay.")] = False,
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
    try:
        from grader import api
        from grader.cli.progress import progress_bar
        from grader.grading.settings import Settings

        settings = Settings(
            model=model,
            base_url=base_url,
            prompts=prompts,
            context_tokens=context_tokens,
            concurrency=concurrency,
            timeout=timeout,
            max_tokens=max_tokens,
            max_cost=max_cost,
            fresh=fresh,
        )
        with progress_bar("Writing") as bar:
            run = api.feedback(results, ids=ids, settings=settings, dry_run=dry_run, watcher=bar)
    except KeyboardInterrupt:
        warn("Interrupted. Finished work is saved: run the same command again to go on.")
        sys.stdout.flush()
        os._exit(130)
    if as_json:
        for result in run.results():
            print_json(result.to_json())
    _say_closing(run, dry_run=dry_run)
    raise typer.Exit(1 if run.failed or run.paused else 0)


def _say_closing(run: "FeedbackRun", *, dry_run: bool) -> None:
    from grader.cli.class_view import describe_usage

    rest = f"{len(run.up_to_date)} up to date"
    if dry_run:
        say(f"{count(len(run.to_write), 'essay')} to write for, and {rest}.", "bold")
        say(f"Estimate with {run.model}: {describe_usage(run.usage)}")
    else:
        say(f"Wrote for {count(len(run.written), 'essay')} with {run.model}; {rest}.", "bold")
        say(describe_usage(run.usage))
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
