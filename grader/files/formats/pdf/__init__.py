"""PDFs are read in a process of their own.

PDFium is native code that cannot be interrupted, limited in memory or shared between threads.
Apart, a file that hangs or crashes it costs only that file.
"""

import json
import os
import subprocess
import sys
import threading
from base64 import b64decode
from contextlib import suppress
from typing import Any

from grader.files import limits
from grader.files.limits import Scanned, Unreadable
from grader.files.outline import Mark, Outline
from grader.files.prose import Document, Doubt


class PdfReader:
    """Starts a worker for each thread's first PDF, and keeps it until closed."""

    def __init__(self) -> None:
        self._workers: dict[int, subprocess.Popen[bytes]] = {}

    def read(self, data: bytes) -> Document:
        return _document(self._answer("text", data))

    def pages(self, data: bytes) -> list[bytes | Document]:
        """Of a scan: a JPEG of each scanned page, and the text of the others."""
        found = self._answer("pages", data)["pages"]
        return [b64decode(each) if isinstance(each, str) else _document(each) for each in found]

    def outline(self, data: bytes) -> Outline:
        found = self._answer("outline", data)["outline"]
        return [each if isinstance(each, str) else Mark(*each) for each in found]

    def _answer(self, wanted: str, data: bytes) -> Any:
        answer = self._ask(wanted, data)
        if not answer.endswith(b"\n"):
            self._stop(threading.get_ident())
            raise Unreadable(
                f"It could not be read within the limits of {limits.PDF_SECONDS} seconds and "
                f"{limits.megabytes(limits.PDF_MEMORY_BYTES)} of memory. "
                "Ask for the original document, or for a PDF exported from it again."
            )
        found = json.loads(answer)
        if "scanned" in found:
            raise Scanned(*found["scanned"])
        if "problem" in found:
            raise Unreadable(found["problem"])
        return found

    def close(self) -> None:
        for thread in list(self._workers):
            self._stop(thread)

    def _stop(self, thread: int) -> None:
        if worker := self._workers.pop(thread, None):
            with suppress(OSError), worker:
                worker.kill()

    def _ask(self, wanted: str, data: bytes) -> bytes:
        thread = threading.get_ident()
        worker = self._workers[thread] = self._workers.get(thread) or _start()
        assert worker.stdin and worker.stdout
        timer = threading.Timer(limits.PDF_SECONDS, worker.kill)
        timer.start()
        try:
            worker.stdin.write(f"{wanted} {len(data)}\n".encode())
            worker.stdin.write(data)
            worker.stdin.flush()
            return bytes(worker.stdout.readline())
        except (OSError, ValueError):  # the worker has died, or has been closed
            return b""
        finally:
            timer.cancel()


def _document(found: dict[str, Any]) -> Document:
    doubts = tuple(Doubt(*each) for each in found["doubts"])
    return Document(found["text"], found["hidden_text"], tuple(found["notes"]), doubts)


def _start() -> "subprocess.Popen[bytes]":
    # It imports from where this process does, and not from the current folder of students' files.
    start = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__}.worker import serve; serve()"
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
