"""`grader calibrate`: fit the class's scores to the teacher's own marks."""

import re
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperCommand

from grader.cli.terminal import ResultsFolder, command, out, plain, say, warn
from grader.errors import GraderError
from grader.text.display import count, listed, number

if TYPE_CHECKING:
    from grader.api import Calibrated
    from grader.measurement.calibration import Move
    from grader.store import Store

NAMED_MOVES = 10


class OptionalCount(TyperCommand):
    """Typer has no option whose value may be left out, so a bare --suggest becomes a flag."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        for place, (word, following) in enumerate(zip(args, [*args[1:], ""], strict=False)):
            if word == "--suggest" and not re.fullmatch(r"[-+]?[\d.]*\d", following):
                args[place] = "--suggest-enough"
        return super().parse_args(ctx, args)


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
    from grader.store import Store

    suggesting = bool(suggest) or enough
    if undo and (marks or suggesting or save):
        raise GraderError("--undo takes no MARKS, --suggest or --save. Give it only the results.")
    if suggesting and save:
        raise GraderError("Mark the suggested essays first, then run this again with --save alone.")
    if not (undo or suggesting):
        _fit(results, marks, save, force)
        return
    with Store(results) as store, store.exclusive():
        if suggesting:
            _suggest(store, suggest, marks, force)
        else:
            _undo(store)


def _suggest(store: "Store", wanted: int | None, path: Path | None, force: bool) -> None:
    from grader.measurement.marking_sheet import SHEET, write_sheet
    from grader.measurement.suggestion import how_many, suggest

    ids = suggest(store, wanted or how_many(store))
    if not ids:
        raise GraderError(
            f"No graded essay in {store.folder} is left to mark. "
            f"`{command('calibrate', store.folder)}` fits the marks that are stored."
        )
    path = path or store.folder / SHEET
    write_sheet(store, ids, path, force=force)
    for essay_id in ids:
        _print(essay_id)
    if wanted and len(ids) < wanted:
        warn(f"That is every graded essay still unmarked: {len(ids)}, not {wanted}.")
    say(f"Mark {count(len(ids), 'essay')} in {path}, without looking at the machine's scores.")
    say(f"Then run: {command('calibrate', store.folder, path)}")


def _undo(store: "Store") -> None:
    from grader.measurement.calibration import remove
    from grader.outputs.refresh import write_outputs

    stores = list(store.parts.values()) or [store]
    if not any(e.calibration() or e.calibration_outdated or e.check().failure for e in stores):
        _print("There is no calibration to remove.")
        return
    for each in stores:
        remove(each)
        for warning in write_outputs(each):
            warn(warning)
    _print("The calibration is removed, and the engine's own scores are back. Your marks are kept.")


def _fit(results: Path, marks: Path | None, save: Path | None, force: bool) -> None:
    from grader import api

    done = api.calibrate(results, marks, save=save, force=force)
    for name, part in done.parts.items():
        _print(f"{name}:", "bold")
        _print_fit(part)
    _print_fit(done)
    if save:
        _print(f"Saved your standard. Start another class from it with `grade --standard {save}`.")
    if done.released:
        _print("The class is released: grades with no other hold can be exported.", "green")
        say(f"Next: {command('review', results)}")
    else:
        _ask_for_more(results)


def _ask_for_more(results: Path) -> None:
    from grader.measurement.suggestion import next_to_mark
    from grader.store import Store

    with Store(results) as store:
        ids = next_to_mark(store)
    if ids:
        _print(f"The class is not released yet. Mark {listed(ids)}, and calibrate again.", "yellow")
        sheet = command("calibrate", results, "--suggest", str(len(ids)), "--force")
        say(f"For a sheet: {sheet}")


def _print_fit(done: "Calibrated") -> None:
    from grader.measurement.calibration import agreement

    for note in done.notes:
        _print(note)
    if done.parts:
        return
    if (fit := done.calibration) is None:
        _print(f"No other grade has moved. {done.problem}".strip())
        return
    _print(f"Fitted to {fit.basis if fit.inherited else count(fit.marks, 'mark')}.")
    _print_moves(done.moves)
    _print(agreement(fit), "bold")
    for note in fit.notes:
        _print(note, "yellow")


def _print_moves(moves: "list[Move]") -> None:
    if not moves:
        _print("No other grade has moved.")
        return
    average, banded = fmean(each.size for each in moves), sum(each.changes_band for each in moves)
    bands = f", and {banded} changed band" if banded else ""
    _print(f"{count(len(moves), 'unmarked essay')} moved, by {number(average)} on average{bands}.")
    for each in moves[:NAMED_MOVES]:
        name = f"{each.id} ({each.student})" if each.student else each.id
        _print(f"  {name}: {number(each.before)} to {number(each.after)}")
    if rest := moves[NAMED_MOVES:]:
        _print(f"  and {len(rest)} more, by {number(rest[0].size)} or less.")


def _print(line: str, style: str = "") -> None:
    out.print(plain(line, style), soft_wrap=True)
