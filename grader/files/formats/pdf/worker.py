"""The process that reads PDFs: what is wanted, a length and the bytes in, a line of JSON out."""

import json
import sys
from base64 import b64encode
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from grader.files import limits
from grader.files.formats.pdf.reading import read, read_scan
from grader.files.formats.pdf.tables import read_outline
from grader.files.limits import DAMAGED, Scanned, Unreadable


def serve() -> None:
    _limit_memory()
    print("ready", flush=True)
    while request := sys.stdin.buffer.readline():
        wanted, length = request.split()
        data = sys.stdin.buffer.read(int(length))
        try:
            answer = _answer(wanted, data)
        except Scanned as error:
            answer = {"scanned": [error.what, error.pages]}
        except Unreadable as error:
            answer = {"problem": str(error)}
        except MemoryError:
            return
        except Exception:  # a malformed file can put any number anywhere
            answer = {"problem": DAMAGED}
        print(json.dumps(answer), flush=True)


def _answer(wanted: bytes, data: bytes) -> dict[str, object]:
    if wanted == b"pages":
        pages = read_scan(data)
        return {
            "pages": [b64encode(p).decode() if isinstance(p, bytes) else asdict(p) for p in pages]
        }
    document = read(data)  # which refuses a scan, and a damaged file
    return {"outline": read_outline(data)} if wanted == b"outline" else asdict(document)


def _limit_memory() -> None:
    if sys.platform == "linux":  # other systems do not enforce it
        import resource

        with suppress(OSError, ValueError):
            in_use = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
            resource.setrlimit(resource.RLIMIT_AS, (in_use + limits.PDF_MEMORY_BYTES,) * 2)
