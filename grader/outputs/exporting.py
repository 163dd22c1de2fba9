"""Handing grades back: to an LMS, a workbook or the students."""

import math
from collections.abc import Mapping
from decimal import Decimal
from pathlib import Path

from grader.errors import GraderError
from grader.files.disk import refuse_to_overwrite
from grader.lms import GRADEBOOKS, gradebook_for
from grader.lms.gradebook import ExportJob
from grader.lms.receipt import Receipt, Waivers
from grader.outputs.feedback import write_feedback
from grader.outputs.gradebooks import fill_gradebook
from grader.outputs.handback import Handback
from grader.outputs.refresh import catch_up
from grader.store import Store
from grader.store.folder import SCORES
from grader.text.display import listed

Format = str  # a name in `lms.GRADEBOOKS`, or one of these
_ENDINGS = {"xlsx": (".xlsx",), "feedback": (".html", ".zip", ".htm"), "word": (".zip",)}
_TEXT_ENDINGS = (".csv", ".txt", ".tsv", ".xls", "")


def export(
    results: Path | str,
    to: Format,
    output: Path | str,
    *,
    template: Path | str | None = None,
    column: str | None = None,
    points: float | None = None,
    matches: Mapping[str, str] | None = None,
    include_flagged: bool = False,
    provisional: bool = False,
    force: bool = False,
) -> Receipt:
    """Write the grades of a results folder to `output`, and say who was left out and why.

    `matches` maps essay ids to gradebook keys. If no grade can go out, no file is written and
    the receipt's `path` is None.
    """
    output, template = Path(output), Path(template) if template else None
    _check_options(to, output, template, column, points)
    if matches and template is None:
        raise GraderError("--match names a row of the template. Add --template, or leave it out.")
    receipt = Receipt(waivers=Waivers(include_flagged, provisional))
    with Store(results) as store:
        _check_output(output, template, store, force)
        catch_up(store)
        if to == "xlsx":
            from grader.outputs.workbook import write_workbook  # openpyxl is slow to import

            write_workbook(store, output, receipt)
        elif to in ("feedback", "word"):
            handback = Handback(store, receipt, template, matches or {})
            if to == "word":
                from grader.outputs.word import word_document  # python-docx is slow to import

                handback.write_zip(output, ".docx", word_document)
            else:
                write_feedback(handback, store.rubric, output, receipt)
        else:
            out_of = Decimal(str(points)) if points else None
            job = ExportJob(store.rubric, store.essays(), column, out_of, receipt)
            fill_gradebook(store, gradebook_for(to)(template, job), output, receipt, matches or {})
        if receipt.written:
            store.note_export(output, receipt.written)
        if withdrawn := store.withdrawn_ids():
            receipt.warnings.append(f"Withdrawn, and so not exported: {listed(withdrawn)}.")
    receipt.path = output if receipt.written else None
    return receipt


def _check_options(
    to: Format, output: Path, template: Path | None, column: str | None, points: float | None
) -> None:
    if to not in (formats := (*sorted(GRADEBOOKS), *_ENDINGS)):
        raise GraderError(f"There is no format {to!r}. Choose {', '.join(formats)}.")
    endings = _ENDINGS.get(to, _TEXT_ENDINGS)
    if output.suffix.lower() not in endings:
        usual = " or ".join(endings[: 2 if to == "feedback" else 1])
        raise GraderError(f"--to {to} cannot write {output.name!r}. End the name in {usual}.")
    if points is not None and not (math.isfinite(points) and 0 < points <= 1_000_000):
        raise GraderError("--points must be a number above 0: what the assignment is out of.")
    if to in _ENDINGS and (column or points):
        raise GraderError(f"--column and --points are for gradebooks. Leave them out of --to {to}.")
    if to == "xlsx" and template:
        raise GraderError(f"{output.name} is not made from a template. Leave out --template.")


def _check_output(output: Path, template: Path | None, store: Store, force: bool) -> None:
    try:
        if output.is_dir():
            raise GraderError(f"{output} is a folder. Give --output the name of a file.")
        if template and _same_file(output, template):
            raise GraderError(
                f"{output} is the template, which is never overwritten. Choose another --output."
            )
        if any(_same_file(output, store.folder / name) for name in (SCORES, "report.html")):
            raise GraderError(f"{output} belongs to the results. Choose another --output.")
        refuse_to_overwrite(output, force=force)
    except OSError as error:
        raise GraderError(
            f"Cannot write {output}: {error.strerror}. Choose another --output."
        ) from error


def _same_file(one: Path, other: Path) -> bool:
    return one.exists() and other.exists() and one.samefile(other)
