"""`grader grade`"""

import os
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from grader.cli.terminal import warn


def _option(panel: str, metavar: str | None, text: str, *names: str) -> Any:
    return typer.Option(*names, metavar=metavar, help=text, rich_help_panel=panel)


def _role(text: str) -> Any:
    return _option("Models", "SPEC", text)


def _limit(metavar: str, text: str) -> Any:
    return _option("Limits", metavar, text)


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
    as_json: Annotated[bool, typer.Option("--json", help="One JSON object an essay.")] = False,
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
    try:
        from grader.cli.grading import grade_and_print
        from grader.grading.settings import Settings

        settings = Settings(
            model=model,
            examiner_model=examiner_model,
            student_model=student_model,
            evaluator_model=evaluator_model,
            reviewer_model=reviewer_model,
            transcribe_model=transcribe_model,
            base_url=base_url,
            prompts=prompts,
            context_tokens=context_tokens,
            anchors=anchors,
            concurrency=concurrency,
            timeout=timeout,
            max_turns=max_turns,
            max_revisions=max_revisions,
            max_tokens=max_tokens,
            max_cost=max_cost,
            fresh=fresh,
            replace=replace,
            one_pass=one_pass,
            standard=standard,
            id_column=id_column,
            text_column=text_column,
        )
        all_graded = grade_and_print(paths, rubric, out, settings, as_json=as_json, dry_run=dry_run)
    except KeyboardInterrupt:
        warn("Interrupted. Finished work is saved: run the same command again to go on.")
        sys.stdout.flush()
        os._exit(130)  # an ordinary exit would wait for threads that are still reading essays
    raise typer.Exit(0 if all_graded else 1)
