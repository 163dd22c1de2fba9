"""What `grader export` and `grader forget` say of what they did."""

from pathlib import Path

import typer

from grader.cli.results import say_estimated
from grader.cli.terminal import line, say, warn
from grader.errors import GraderError
from grader.lms.receipt import Receipt, who
from grader.outputs.forgetting import Forgotten
from grader.outputs.uploads import upload_of
from grader.text.display import command, count, listed


def print_receipt(receipt: Receipt, results: Path, output: Path) -> None:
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
    line(f"Wrote {count(len(receipt.written), 'essay')} to {receipt.path}{left_out}.")


def _list_left_out(receipt: Receipt, results: Path) -> None:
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


def confirm_forgetting(plan: Forgotten, *, yes: bool) -> bool:
    say(f"To remove for good, with every draft and mark: {', '.join(map(who, plan.essays))}")
    for path in plan.edited:
        say(f"  and their rows in {path}")
    for path in plan.deleted:
        say(f"  and the whole of {path}, which can be exported again")
    for path in plan.uploads:
        say(f"  and the copy {path}")
    try:
        return yes or typer.confirm("This cannot be undone. Go on?", err=True)
    except typer.Abort:
        raise GraderError("Nothing was removed. To go on without being asked, add --yes.") from None


def print_forgotten(done: Forgotten, results: Path) -> None:
    line(f"Removed {count(len(done.essays), 'essay')} from {results}.")
    for note in done.notes:
        warn(note)
    warn("Left for you to delete, with any copies, backups and uploads:")
    for essay in (each for each in done.essays if each.has_file):
        if upload := upload_of(essay.source):
            say(f"  your own {upload.partition('/')[2]}, which you dropped on the page")
        else:
            say(f"  {essay.source} (where it was last found; grading it again would bring it back)")
    for path in done.remaining:
        say(f"  {path}")
