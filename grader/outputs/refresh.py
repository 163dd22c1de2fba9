"""Keeping scores.csv and report.html in step with the database."""

import os
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from grader.errors import GraderError
from grader.outputs.report import REPORT, write_report
from grader.outputs.scores import write_scores
from grader.store import Store
from grader.store.folder import DATABASE, SCORES

SHORTEST_PAUSE = 1.0  # seconds
SECONDS_AN_ESSAY = 0.01  # a large class takes longer to write, so it waits for a longer pause


def _is_behind(store: Store, name: str) -> bool:
    """A run that was killed may have left results in the database that this file lacks."""
    return _modified(store.folder / name) <= _last_saved(store)


def catch_up(store: Store) -> None:
    """For a command that only reads results, and so must work in a read-only folder too."""
    sheet = store.folder / SCORES
    with suppress(GraderError, OSError):
        if _is_behind(store, SCORES):
            before = sheet.exists() and sheet.read_bytes()
            if write_scores(store).read_bytes() != before:  # the report takes much longer
                write_report(store)


def write_outputs(store: Store, *, with_exam: bool = True) -> list[str]:
    """Write scores.csv and report.html, and return a warning for each that could not be."""
    # The exam's come first, as the dates of the part's own say whether a killed run is behind.
    warnings = write_outputs(store.exam) if with_exam and store.exam else []
    saved = _last_saved(store)
    for write in (write_scores, write_report):
        try:
            write(store)
        except GraderError as error:
            warnings.append(f"{error} The grades themselves are saved.")
    if _last_saved(store) != saved:  # a save came meanwhile, so the files must not look newer
        with suppress(OSError):
            for name in (SCORES, REPORT):
                os.utime(store.folder / name, ns=(saved, saved))
    return warnings


def _last_saved(store: Store) -> int:
    return max(_modified(each.folder / DATABASE) for each in (store, *store.parts.values()))


def _modified(path: Path) -> int:
    return path.stat().st_mtime_ns if path.exists() else 0


class OutputWriter:
    """Writes the files in the background as marks are saved, so that no save waits for it."""

    def __init__(self, store: Store, say: Callable[[str], None]) -> None:
        self._store = store
        self._say = say
        self._pause = max(SHORTEST_PAUSE, len(store.ids()) * SECONDS_AN_ESSAY)
        self._writing = threading.Lock()
        self._timer: threading.Timer | None = None
        self._behind = False
        self.warnings: list[str] = []
        if any(_is_behind(store, name) for name in (SCORES, REPORT)):
            self.after_a_pause()

    def after_a_pause(self) -> None:
        self._start(self._pause)

    def at_once(self) -> None:
        """A class's files are ready on return; a year group's are finished in the background."""
        self._start(0).join(timeout=2)

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self._behind or self._writing.locked():
            self._say("Bringing scores.csv and report.html up to date…")
        self._write()

    def _start(self, delay: float) -> threading.Timer:
        self._behind = True
        if self._timer:
            self._timer.cancel()
        self._timer = threading.Timer(delay, self._write)
        self._timer.start()
        return self._timer

    def _write(self) -> None:
        with self._writing:
            if not self._behind:
                return
            self._behind = False
            warnings = write_outputs(self._store)
            if warnings:
                self._behind = True  # to be tried again on exit
            for warning in warnings:
                if warning not in self.warnings:
                    self._say(warning)
            self.warnings = warnings
