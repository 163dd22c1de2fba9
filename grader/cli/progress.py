"""How far a run has come, on stderr."""

from collections.abc import Iterator
from contextlib import contextmanager

from rich.progress import (
    BarColumn,
    MofNCompleteColumn,
    Progress,
    TextColumn,
    TimeRemainingColumn,
)

from grader.cli.terminal import err, say
from grader.domain.essay import Essay
from grader.domain.grade import Grade
from grader.grading.progress import Watcher
from grader.text.display import count, printable


class ScanProgress(Watcher):
    def transcribing(self, done: int, scans: int) -> None:
        if not done:
            say(f"Reading the pictures of {count(scans, 'essay')}…")
        elif done < scans and done % max(5, scans // 10) == 0:
            say(f"Reading pictures: {done} of {scans}")


class _ProgressBar(ScanProgress):
    """A bar in a terminal; in a log, a line for each tenth of the class."""

    def __init__(self, progress: Progress, doing: str) -> None:
        self._progress, self._doing = progress, doing
        self._verb = doing

    def part(self, name: str) -> None:
        self._doing = f"{self._verb} {printable(name)}"

    def starting(self, essays: int) -> None:
        for earlier in self._progress.task_ids:
            self._progress.remove_task(earlier)
        self._progress.add_task(self._doing, total=essays)
        if err.is_terminal:
            self._progress.start()

    def finished(self, essay: Essay, grade: Grade) -> None:
        [task] = self._progress.tasks
        self._progress.advance(task.id)
        done, total = int(task.completed), int(task.total or 0)
        if not err.is_terminal and total >= 20 and done < total and done % (total // 10) == 0:
            say(f"{self._doing}: {done} of {total}, {duration(task.time_remaining or 0)} left")


@contextmanager
def progress_bar(doing: str) -> Iterator[Watcher]:
    columns = (
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        MofNCompleteColumn(),
        TimeRemainingColumn(),
        TextColumn("left"),
    )
    progress = Progress(*columns, console=err, transient=True, speed_estimate_period=600)
    try:
        yield _ProgressBar(progress, doing)
    finally:
        if progress.live.is_started:
            progress.stop()


def duration(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes} min {rest} s" if minutes else f"{rest} s"
