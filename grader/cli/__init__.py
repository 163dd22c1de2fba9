"""The `grader` command."""

import atexit
import gc
import io
import os
import sys
from typing import Annotated

import typer

from grader.cli import commands, rubric
from grader.cli.terminal import say
from grader.errors import GraderError

EXAMPLES = """Examples:

grader open

grader grade essays/ --rubric ai-grading

grader rubric new my-rubric.yaml

grader review results/ai-grading/essays"""

app = typer.Typer(
    help="Grade essays by examination, against your own rubric.",
    epilog=EXAMPLES,
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command("open")(commands.open_)
app.command()(commands.grade)
app.command()(commands.show)
app.command(cls=commands.OptionalCount)(commands.calibrate)
app.command()(commands.validate)
app.command()(commands.review)
app.command()(commands.feedback)
app.command()(commands.export)
app.command()(commands.forget)
app.add_typer(rubric.app, name="rubric")


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"essay-grader {version('essay-grader')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Print the version."
        ),
    ] = False,
) -> None:
    pass


def main() -> None:
    # Essays are read side by side, and numpy's own idle threads would spin on their cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # An encoder's thread needs Python's lock between two sentences, and would wait 5 ms for it.
    sys.setswitchinterval(0.002)
    # Libraries and word lists are many lasting objects, which the collector would search
    # again and again as they load, and once more on the way out.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # an old code page lacks most students' names
    try:
        app(prog_name="grader")
    except GraderError as error:
        say(str(error), "red")
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
