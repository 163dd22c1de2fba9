"""`grader rubric`: writing, checking and importing rubrics."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from grader.cli.terminal import line, out, plain, say, warn
from grader.text.display import command, count, number

if TYPE_CHECKING:
    from grader.domain.rubric import Rubric

app = typer.Typer(
    help="Write, check and import rubrics.",
    epilog="Example: grader rubric new my-rubric.yaml --from argumentative",
    no_args_is_help=True,
)

FileOrName = Annotated[
    str, typer.Argument(metavar="FILE", help="A rubric file, or the name of a bundled rubric.")
]
Force = Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")]

_JUDGED = {
    "read": "a model reads for what is said, and quotes it.",
    "measured": "scored by a model that was fitted to people's labels for this kind of thing.",
    "teacher": "this engine cannot judge it, so you score it.",
}


@app.command("list", epilog="Example: grader rubric list")
def list_rubrics() -> None:
    """List the bundled rubrics."""
    from rich.table import Table

    from grader.rubric import bundled_rubrics, load_rubric

    table = Table("Name", "Title", "Dimensions", box=None, pad_edge=False)
    table.columns[0].no_wrap = True
    for name, path in bundled_rubrics().items():
        rubric = load_rubric(path)
        dimensions = ", ".join(each.name for each in rubric.dimensions)
        table.add_row(plain(name, "cyan"), plain(rubric.title), plain(dimensions))
    out.print(table)
    say(f"Copy one to edit: {command('rubric', 'new', 'my-rubric.yaml', '--from', 'NAME')}")


@app.command(epilog="Example: grader rubric new my-rubric.yaml --from narrative")
def new(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The rubric file to write.")],
    copy_of: Annotated[
        str | None, typer.Option("--from", metavar="NAME", help="A bundled rubric to copy.")
    ] = None,
    force: Force = False,
) -> None:
    """Write a commented starter rubric, or a copy of a bundled one."""
    from grader.rubric.writing import new_rubric

    new_rubric(file, copy_of, force=force)
    say(f"Wrote {file}. Edit it, then run: {command('rubric', 'show', file)}")


@app.command(epilog="Example: grader rubric check my-rubric.yaml")
def check(
    file: FileOrName,
    model: Annotated[
        str | None,
        typer.Option(metavar="SPEC", help="The engine to grade with: GRADER_MODEL, else builtin."),
    ] = None,
) -> None:
    """Report every problem in a rubric, and how each dimension will be judged."""
    from grader.models.spec import parse_spec
    from grader.rubric import check_rubric

    spec = parse_spec(os.environ.get("GRADER_MODEL") or "builtin" if model is None else model)
    checked = check_rubric(file)
    rubric = checked.rubric
    for warning in checked.warnings:
        warn(warning)
    state = f"usable, with {count(len(checked.warnings), 'warning')}" if checked.warnings else "OK"
    asked = count(len(rubric.questions), "question")
    size = f"{count(len(rubric.dimensions), 'dimension')}, {asked}"
    if rubric.parts:
        size = count(len(rubric.parts), "part")
    line(f"{file} is {state}: {size}, out of {number(rubric.out_of)}.")
    _say_how_judged(rubric, str(spec))


@app.command(epilog="Example: grader rubric show ai-grading")
def show(file: FileOrName) -> None:
    """Draw a rubric's grid, questions and formula as they were understood."""
    from grader.rubric import check_rubric

    checked = check_rubric(file)
    _draw(checked.rubric)
    for warning in checked.warnings:
        warn(warning)


@app.command(epilog="Example: grader rubric schema > rubric.schema.json")
def schema() -> None:
    """Print the JSON Schema of a rubric file, for editors."""
    from grader.rubric.schema import schema_text

    sys.stdout.write(schema_text())


@app.command("import", epilog="Example: grader rubric import rubric.docx --output my-rubric.yaml")
def import_(
    source: Annotated[
        Path,
        typer.Argument(
            metavar="SOURCE",
            help="A document or sheet that holds the rubric, or - to paste it in.",
        ),
    ],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="The rubric file to write.")
    ],
    name: Annotated[
        str | None, typer.Option(help="Which rubric or tab to take, if the file has several.")
    ] = None,
    model: Annotated[
        str | None,
        typer.Option(metavar="SPEC", help="A language model, for a layout that cannot be read."),
    ] = None,
    base_url: Annotated[
        str | None,
        typer.Option(metavar="URL", help="Another server for the provider (GRADER_BASE_URL)."),
    ] = None,
    accept_doubts: Annotated[
        bool,
        typer.Option("--accept-doubts", help="Write the best reading even if it fails a check."),
    ] = False,
    force: Force = False,
) -> None:
    """Turn the rubric that you already have into a rubric file."""
    from grader.rubric_import import import_rubric

    reader = None
    if model is not None or base_url:
        from grader.grading.importing import model_reader
        from grader.grading.settings import Settings

        reader = model_reader(Settings(model=model, base_url=base_url), say)
    pasted = _pasted() if str(source) == "-" else None
    rubric, notes = import_rubric(
        source,
        output,
        name=name,
        force=force,
        pasted=pasted,
        accept_doubts=accept_doubts,
        reader=reader,
    )
    _draw(rubric)
    for note in notes:
        warn(note)
    say(f"Wrote {output}. Compare the grid with your own, and reword the questions.")


def _say_how_judged(rubric: "Rubric", model: str) -> None:
    from rich.table import Table

    from grader.analysis.kinds import kinds_of
    from grader.grading.settings import judged_by

    papers = {f"{part.name}: ": part.rubric for part in rubric.parts} or {"": rubric}
    ways = {
        (prefix, each): judged_by(model, paper, each)
        for prefix, paper in papers.items()
        for each in paper.dimensions
    }
    table = Table("Dimension", "Kind", box=None, pad_edge=False)
    table.add_column(plain(f"With {model}"))
    for (prefix, dimension), way in ways.items():
        kind = kinds_of(papers[prefix])[dimension.id].kind
        table.add_row(plain(prefix + dimension.name), kind, plain(way, "cyan"))
    out.print(table)
    for way in dict.fromkeys(ways.values()):
        say(f"{way}: {_JUDGED[way]}")
    say('To change a row\'s kind, add "kind: writing", argument, content or teacher to it.')


def _pasted() -> bytes:
    if sys.stdin.isatty():
        end = "Ctrl+Z and Enter" if sys.platform == "win32" else "Ctrl+D"
        say(f"Paste the rubric, then press {end} on a new line.")
    return sys.stdin.buffer.read()


def _draw(rubric: "Rubric") -> None:
    from grader.rubric.display import draw

    for part in draw(rubric, out.width):
        out.print(part)
