"""The Python API. Each function does what the command of the same name does."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from grader.batch.plan import Handed, make_plan
from grader.batch.run import Run, carry_out
from grader.batch.settings import Settings
from grader.batch.watcher import Watcher
from grader.intake import essay_from_text
from grader.results import Result
from grader.rubric.model import Rubric
from grader.store import Store


def grade(
    essays: Handed | Sequence[Handed],
    rubric: str | Path | Rubric,
    *,
    out: str | Path | None = None,
    settings: Settings | None = None,
    watcher: Watcher | None = None,
) -> Run:
    """Grade paths, or `Essay` objects, into a results folder. It runs an event loop of its own."""
    handed = [essays] if isinstance(essays, Handed) else essays
    plan = make_plan(handed, rubric, Path(out) if out else None, settings or Settings())
    run = carry_out(plan, watcher)
    run.notes[:0] = plan.notes
    return run


def grade_text(
    text: str, rubric: str | Path | Rubric, *, settings: Settings | None = None
) -> Result:
    """Grade one essay, and keep nothing on disk."""
    with TemporaryDirectory() as folder:
        [result] = grade(essay_from_text(text), rubric, out=folder, settings=settings).results()
    return result


def load_results(folder: str | Path) -> list[Result]:
    with Store(folder) as store:
        return list(store.results())
