"""`grader export`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from grader.cli.terminal import ResultsFolder, command, out, plain, say, warn
from grader.errors import GraderError
from grader.lms import GRADEBOOKS
from grader.text.display import count, listed

if TYPE_CHECKING:
    from grader.lms.receipt import Receipt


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
    from grader.cli.class_view import say_estimated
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
    _list_left_out(receipt, results)
    for note in receipt.notes if receipt.path else ():
        say(note)
    for warning in receipt.warnings:
        warn(warning)
    say_estimated(receipt.estimated)
    if receipt.provisional:
        warn(f"Scores are provisional for {count(receipt.provisional, 'essay')}.")
    if receipt.path is None:
        raise GraderError(f"No grade can go out yet, so {output} was not written.")
    left_out = f"; {len(receipt.left_out):,} left out" if receipt.left_out else ""
    done = f"Wrote {count(len(receipt.written), 'essay')} to {receipt.path}{left_out}."
    out.print(plain(done), soft_wrap=True)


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


def _list_left_out(receipt: "Receipt", results: Path) -> None:
    from grader.lms.receipt import who

    settle = "Say whose they are with --match ESSAY=KEY"
    headings = {
        "flagged": f"Held back, flagged and not reviewed. Use `{command('review', results)}`, "
        "or add --include-flagged",
        "provisional": "Held back as provisional. For practice drafts, add --provisional",
        "held": "Held back",
        "not_graded": "Not graded",
        "unmatched": f"Unmatched. {settle}",
        "ambiguous": f"Ambiguous. {settle}",
        "unchanged": "Left as they are in the LMS",
    }
    for why, heading in headings.items():
        if essays := [each for each in receipt.left_out if each.why == why]:
            warn(f"{heading}:")
            for reason in dict.fromkeys(each.reason for each in essays):
                names = [who(each) for each in essays if each.reason == reason]
                shown = listed(names) if why == "provisional" else ", ".join(names)
                say(f"  {shown}: {reason}")
    if receipt.without_essay:
        warn("In the template with no essay, and left as they are:")
        for student in receipt.without_essay:
            say(f"  {student}")
