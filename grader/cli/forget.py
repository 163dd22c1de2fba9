"""`grader forget`"""

from typing import TYPE_CHECKING, Annotated

import typer

from grader.cli.terminal import ResultsFolder, out, plain, say, warn
from grader.errors import GraderError
from grader.text.display import count

if TYPE_CHECKING:
    from grader.outputs.forgetting import Forgotten


def forget(
    results: ResultsFolder,
    ids: Annotated[list[str], typer.Argument(metavar="ID...", help="As `grader show` lists them.")],
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Remove a student from the results for good: every draft, grade, reply and mark.

    Example: grader forget results/ai-grading/essays okafor
    """
    from grader.outputs import forgetting

    done = forgetting.forget(results, ids, confirm=lambda plan: _agrees(plan, yes=yes))
    out.print(plain(f"Removed {count(len(done.essays), 'essay')} from {results}."), soft_wrap=True)
    for note in done.notes:
        warn(note)
    warn("Left for you to delete, with any copies, backups and uploads:")
    for essay in (each for each in done.essays if each.has_file):
        say(f"  {essay.source} (where it was last found; grading it again would bring it back)")
    for path in done.remaining:
        say(f"  {path}")


def _agrees(plan: "Forgotten", *, yes: bool) -> bool:
    from grader.lms.receipt import who

    say(f"To remove for good, with every draft and mark: {', '.join(map(who, plan.essays))}")
    for path in plan.edited:
        say(f"  and their rows in {path}")
    for path in plan.deleted:
        say(f"  and the whole of {path}, which can be exported again")
    try:
        return yes or typer.confirm("This cannot be undone. Go on?", err=True)
    except typer.Abort:
        raise GraderError("Nothing was removed. To go on without being asked, add --yes.") from None
