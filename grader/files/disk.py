"""Files on disk: those that ship with the package, those to be read, and writing safely."""

import glob
import os
import re
import secrets
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO, Literal

from grader.errors import GraderError


@dataclass(frozen=True)
class File:
    """One that has been listed, on disk or in a ZIP, and not yet read."""

    parts: tuple[str, ...]  # its path under the one given; a ZIP counts as a folder
    source: str  # where the teacher can find it
    read: Callable[[], bytes]

    @property
    def name(self) -> str:
        return self.parts[-1]

    @property
    def suffix(self) -> str:
        return suffix_of(self.name)

    @property
    def stem(self) -> str:
        return self.name[: len(self.name) - len(self.suffix)]


def suffix_of(name: str) -> str:
    """Names such as "J. Okafor" and "essay v1.2" have none."""
    suffix = PurePosixPath(name).suffix.lower()
    return suffix if re.fullmatch(r"\.[a-z][a-z0-9]{0,7}|\.7z", suffix) else ""


def bundled(folder: Literal["prompts", "rubrics", "essays"]) -> Path:
    """A wheel carries these folders inside the package; a checkout keeps them beside it."""
    package = Path(__file__).parents[1]
    installed = package / "bundled" / folder
    return installed if installed.is_dir() else package.parent / folder


def inside(folder: Path, path: Path) -> Path:
    """`folder` is resolved already. A link that leads out of it is refused too."""
    if not path.resolve().is_relative_to(folder):
        raise GraderError(f"{path.name} lies outside {folder}, the folder that is open.")
    return path


def refuse_to_overwrite(path: Path, *, force: bool) -> None:
    if path.exists() and not force:
        raise GraderError(f"{path} already exists. Choose another name, or add --force.")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch file to write; it takes the place of `path` only once it is whole."""
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        _remove_abandoned(path)
        try:
            with draft.open("wb") as held:
                with suppress(OSError):  # some network drives have no locks
                    _lock(held)
                yield draft
                os.fsync(held.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise GraderError(f"Could not write {path}: {_cure(error)}") from error


def _remove_abandoned(path: Path) -> None:
    """A killed process leaves its scratch file behind, but no longer holds it."""
    for draft in path.parent.glob(f".{glob.escape(path.name)}.{'[0-9a-f]' * 8}.part"):
        with suppress(OSError):
            with draft.open("rb+") as file:
                _lock(file)
            draft.unlink()


def _lock(file: IO[bytes]) -> None:
    """Windows needs none: it will not delete a file that is open."""
    if sys.platform != "win32":
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


def _cure(error: OSError) -> str:
    if isinstance(error, PermissionError):
        return "it is locked or read-only. Close it in your spreadsheet program and try again."
    return f"{error.strerror or error}. Check the path and the free disk space, and try again."
