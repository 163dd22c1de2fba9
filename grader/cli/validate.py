"""`grader validate`: how well the machine's scores agree with the teacher's marks."""

from pathlib import Path
from typing import Annotated

import typer

from grader.cli.terminal import ResultsFolder, command, print_json, say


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
    from grader.cli.agreement_tables import print_validation

    found = api.validate(results, marks, group=group)
    if as_json:
        print_json(found.to_json())
        return
    print_validation(found)
    if not found.calibrated and not found.comparison.passed:
        say(f"To fit the scores to your marks: {command('calibrate', results, marks)}")
