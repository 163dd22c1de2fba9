"""PDFs are read in a process of their own.

PDFium is native code that cannot be interrupted, limited in memory or shared between threads.
Apart, a file that hangs or crashes it costs only that file.
"""

import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress
from typing import Any, cast

from grader.files import limits
from grader.files.limits import EXPORT_AGAIN, Unreadable
from grader.files.outline import Outline
from grader.files.prose import Document


class PdfReader:
    """Starts a worker for each thread's first PDF, and keeps it until closed."""

    def __init__(self) -> None:
        self._workers: dict[int, subprocess.Popen[bytes]] = {}

    def read(self, data: bytes) -> Document:
        return cast(Document, self._ask("text", data))

    def pages(self, data: bytes) -> list[bytes | Document]:
        """Of a scan: a JPEG of each scanned page, and the text of the others."""
        return cast(list[bytes | Document], self._ask("pages", data))

    def outline(self, data: bytes) -> Outline:
        return cast(Outline, self._ask("outline", data))

    def close(self) -> None:
        for thread in list(self._workers):
            self._stop(thread)

    def _stop(self, thread: int) -> None:
        if worker := self._workers.pop(thread, None):
            with suppress(OSError), worker:
                worker.kill()

    def _ask(self, wanted: str, data: bytes) -> Any:
        thread = threading.get_ident()
        worker = self._workers[thread] = self._workers.get(thread) or _start()
        assert worker.stdin and worker.stdout
        timer = threading.Timer(limits.PDF_SECONDS, worker.kill)
        timer.start()
        try:
            pickle.dump((wanted, data), worker.stdin)
            worker.stdin.flush()
            answer = pickle.load(worker.stdout)  # written by our own worker, never by a student
        except (OSError, ValueError, EOFError, pickle.UnpicklingError) as error:  # it has died
            self._stop(thread)
            raise Unreadable(
                f"It could not be read within the limits of {limits.PDF_SECONDS} seconds and "
                f"{limits.megabytes(limits.PDF_MEMORY_BYTES)} of memory. {EXPORT_AGAIN}"
            ) from error
        finally:
            timer.cancel()
        if isinstance(answer, Unreadable):
            raise answer
        return answer


def _start() -> "subprocess.Popen[bytes]":
    # It imports from where this process does, and not from the current folder of students' files.
    start = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__}.reading import serve; serve()"
    worker = subprocess.Popen(
        [sys.executable, "-P", "-c", start, *map(str, sys.path)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},
    )
    assert worker.stdout
    if worker.stdout.readline().strip() != b"ready":
        with worker:
            raise Unreadable("The PDF reader did not start. Install essay-grader again.")
    return worker
