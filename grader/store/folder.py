"""A results folder on disk: where its files are, making it, and its lock."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from grader.domain.rubric import Part
from grader.errors import GraderError

DATABASE = "grades.db"
SCORES = "scores.csv"
PARTS = "parts"  # holds a results folder for each part of an exam


def results_folder(path: Path | str) -> Path:
    """The database's own path is taken to mean its folder."""
    path = Path(path)
    return path.parent if path.name == DATABASE else path


def part_folder(exam: Path, part: Part) -> Path:
    return exam / PARTS / part.folder_name


def exam_folder(folder: Path) -> Path | None:
    """The results folder that this one is a part of."""
    above = folder.resolve().parent
    return above.parent if above.name == PARTS and (above.parent / DATABASE).is_file() else None


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise GraderError(
            f"Cannot make the results folder {folder}: {error.strerror}. Choose another with --out."
        ) from error


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """A killed process lets go by itself."""
    lock = FileLock(folder / ".lock", blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise GraderError(
            f"Another grader process is working on {folder}. "
            "Wait for it to finish, or choose another folder with --out."
        ) from None
    except OSError as error:
        raise GraderError(f"Cannot write in {folder}: {error.strerror}.") from error
    try:
        yield
    finally:
        lock.release()
