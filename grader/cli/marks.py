"""What `grader calibrate` and `grader validate` print about the teacher's marks."""

from pathlib import Path
from statistics import fmean

from rich import box
from rich.table import Table
from rich.text import Text

from grader import api
from grader.cli.terminal import line, out, plain, say, warn
from grader.errors import GraderError
from grader.grading.progress import Calibrated
from grader.measurement.calibration import (
    GradeChange,
    agreement,
    how_many,
    next_to_mark,
    remove,
    suggest,
)
from grader.measurement.marking_sheet import SHEET, write_sheet
from grader.measurement.validation import (
    Comparison,
    Confusion,
    Estimate,
    Group,
    Threshold,
    Validation,
)
from grader.outputs.refresh import write_outputs
from grader.store import Store
from grader.text.display import command, count, listed, number

NAMED_MOVES = 10


def suggest_essays(results: Path, wanted: int | None, path: Path | None, *, force: bool) -> None:
    with Store(results) as store, store.exclusive():
        ids = suggest(store, wanted or how_many(store))
        if not ids:
            raise GraderError(
                f"No graded essay in {store.folder} is left to mark. "
                f"`{command('calibrate', store.folder)}` fits the marks that are stored."
            )
        path = path or store.folder / SHEET
        write_sheet(store, ids, path, force=force)
    for essay_id in ids:
        line(essay_id)
    if wanted and len(ids) < wanted:
        warn(f"That is every graded essay still unmarked: {len(ids)}, not {wanted}.")
    say(f"Mark {count(len(ids), 'essay')} in {path}, without looking at the machine's scores.")
    say(f"Then run: {command('calibrate', store.folder, path)}")


def undo_fit(results: Path) -> None:
    with Store(results) as store, store.exclusive():
        stores = list(store.parts.values()) or [store]
        if not any(e.calibration() or e.calibration_outdated or e.check().failure for e in stores):
            line("There is no calibration to remove.")
            return
        for each in stores:
            remove(each)
            for warning in write_outputs(each):
                warn(warning)
    line("The calibration is removed, and the engine's own scores are back. Your marks are kept.")


def fit(results: Path, marks: Path | None, save: Path | None, *, force: bool) -> None:
    done = api.calibrate(results, marks, save=save, force=force)
    for name, part in done.parts.items():
        line(f"{name}:", "bold")
        _print_fit(part)
    _print_fit(done)
    if save:
        line(f"Saved your standard. Start another class from it with `grade --standard {save}`.")
    if done.released:
        line("The class is released: grades with no other hold can be exported.", "green")
        say(f"Next: {command('review', results)}")
    else:
        _ask_for_more(results)


def _ask_for_more(results: Path) -> None:
    with Store(results) as store:
        ids = next_to_mark(store)
    if ids:
        line(f"The class is not released yet. Mark {listed(ids)}, and calibrate again.", "yellow")
        sheet = command("calibrate", results, "--suggest", str(len(ids)), "--force")
        say(f"For a sheet: {sheet}")


def _print_fit(done: Calibrated) -> None:
    for note in done.notes:
        line(note)
    if done.parts:
        return
    if (fitted := done.calibration) is None:
        line(f"No other grade has moved. {done.problem}".strip())
        return
    line(f"Fitted to {fitted.basis if fitted.inherited else count(fitted.marks, 'mark')}.")
    _print_moves(done.moves)
    line(agreement(fitted), "bold")
    for note in fitted.notes:
        line(note, "yellow")


def _print_moves(moves: list[GradeChange]) -> None:
    if not moves:
        line("No other grade has moved.")
        return
    average, banded = fmean(each.size for each in moves), sum(each.changes_band for each in moves)
    bands = f", and {banded} changed band" if banded else ""
    line(f"{count(len(moves), 'unmarked essay')} moved, by {number(average)} on average{bands}.")
    for each in moves[:NAMED_MOVES]:
        name = f"{each.id} ({each.student})" if each.student else each.id
        line(f"  {name}: {number(each.before)} to {number(each.after)}")
    if rest := moves[NAMED_MOVES:]:
        line(f"  and {len(rest)} more, by {number(rest[0].size)} or less.")


def print_validation(found: Validation) -> None:
    figures = found.comparison
    out.print(
        f"{count(len(found.pairs), 'essay')}, {'' if found.calibrated else 'un'}calibrated, "
        f"marked out of {number(found.out_of)} in steps of {number(figures.machine.step)}."
    )
    _section("Agreement with your marks (95% intervals)", _agreement(figures))
    _section("Your marks (rows) against the machine's (columns)", _confusion(figures.confusion))
    _section("Error at each end of your marks (+: the machine gives more)", _fifths(figures))
    if figures.groups:
        _section("Bias by group (+: the machine gives more)", _groups(figures.groups))
    _section("Thresholds (Williamson, Xi and Breyer, 2012)", _checks(figures.checks))
    out.print()
    for note in found.notes:
        out.print(plain(note))
    out.print(plain(found.conclusion, "bold green" if figures.passed else "bold yellow"))


def _section(title: str, table: Table) -> None:
    out.print()
    out.print(plain(title, "bold"))
    out.print(table)


def _table(first: str, *others: str) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    table.add_column(first, overflow="fold")
    for heading in others:
        table.add_column(heading, justify="right", overflow="fold")
    return table


def _estimate(figure: Estimate, form: str = "z.2f") -> str:
    return f"{figure.value:{form}} ({figure.low:{form}} to {figure.high:{form}})"


def _agreement(figures: Comparison) -> Table:
    columns = {"Machine": figures.machine, "Word count alone": figures.word_count}
    if figures.raters:
        columns[f"Rater against rater ({figures.raters.essays})"] = figures.raters
    table, scorers = _table("", *columns), columns.values()
    table.add_row("QWK", *(_estimate(each.qwk) for each in scorers))
    table.add_row("Pearson r", *(_estimate(each.pearson) for each in scorers))
    table.add_row("Exact", *(_estimate(each.exact, ".0%") for each in scorers))
    table.add_row("Adjacent", *(_estimate(each.adjacent, ".0%") for each in scorers))
    table.add_row("SMD", *(_estimate(each.smd) for each in scorers))
    return table


def _confusion(confusion: Confusion) -> Table:
    names = [number(each) + ("+" if confusion.banded else "") for each in confusion.levels]
    table = _table("", *names)
    for row, (name, counts) in enumerate(zip(names, confusion.counts, strict=True)):
        cells = (
            Text(str(essays or "·"), style="bold" if row == column else "")
            for column, essays in enumerate(counts)
        )
        table.add_row(name, *cells)
    return table


def _fifths(figures: Comparison) -> Table:
    table = _table("", "Essays", "Mean error", "Mean size of error")
    for name, fifth in (("Top fifth", figures.top_fifth), ("Bottom fifth", figures.bottom_fifth)):
        errors = f"{fifth.mean_error:+z.2f}", f"{fifth.mean_absolute_error:.2f}"
        table.add_row(name, str(fifth.essays), *errors)
    return table


def _groups(groups: list[Group]) -> Table:
    table = _table("Group", "Essays", "Mean error", "SMD")
    for group in groups:
        smd = _estimate(group.smd) if group.smd else "too few to judge"
        table.add_row(plain(group.name), str(group.essays), f"{group.mean_error:+z.2f}", smd)
    return table


def _checks(checks: list[Threshold]) -> Table:
    table = _table("", "Found", "Needed", "")
    for check in checks:
        outcome = Text("met", "green") if check.passed else Text("NOT MET", "yellow")
        table.add_row(plain(check.name), f"{check.value:z.3f}", check.threshold, outcome)
    return table
