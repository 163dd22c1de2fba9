"""How the report and the review page keep up with a year group.

    python benchmarks/review.py [--essays 5000]

The sample essays are graded once by the built-in engine, then stored many times over. Linux only.
"""

import argparse
import itertools
import json
import re
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from multiprocessing import get_context
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

from grader.domain.mark import Mark
from grader.files.disk import bundled
from grader.outputs.report import write_report
from grader.store import Store

GRADER = [sys.executable, "-m", "grader"]
SAMPLES = 50
MOST_GROWTH = 1.5


def fill(folder: Path, graded: Path, essays: int) -> Path:
    with Store(graded) as source, Store(folder, create=True) as store:
        store.use_setup(source.setup)
        copies = [
            (replace(result.essay, id=f"s{n}"), result.grade)
            for n, result in zip(range(essays), itertools.cycle(source.results()))
        ]
        store.add_essays(essay for essay, _ in copies)
        for essay, grade in copies:
            store.save_grade(essay, grade)
    return folder


def report_cost(folder: Path, essays: int) -> tuple[float, float]:
    """CPU milliseconds an essay, and the peak megabytes of a process that does nothing else."""
    with get_context("spawn").Pool(1) as pool:
        seconds, peak = pool.apply(_write_report, [folder])
    each = 1000 * seconds / essays
    print(f"report, {essays} essays: {each:.2f} ms of CPU an essay, peak {peak:.0f} MB")
    return each, peak


def _write_report(folder: Path) -> tuple[float, float]:
    with Store(folder) as store:
        write_report(store)  # so that compiling the templates is not counted
        started = time.process_time()
        write_report(store)
        seconds = time.process_time() - started
    # getrusage would count the parent's memory too.
    peak = re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())
    return seconds, int(peak[1]) / 1024


class Visitor:
    def __init__(self, address: str) -> None:
        self._root, self._token = address.split("/?")
        self._opener = build_opener(ProxyHandler({}))
        self.seconds: dict[str, list[float]] = {}

    def visit(self, name: str, path: str, body: object = None, **query: object) -> str:
        address = f"{self._root}{path}?{urlencode(query)}&{self._token}"
        sent = None if body is None else json.dumps(body).encode()
        started = time.perf_counter()
        with self._opener.open(address, sent) as reply:
            page = reply.read().decode()
        self.seconds.setdefault(name, []).append(time.perf_counter() - started)
        return page

    def mark(self, essay_id: str, when: str = "") -> None:
        page = self.visit(f"open an essay{when}", "/essay", id=essay_id)
        seen = dict(re.findall(r'data-(version|shown)="([^"]*)"', page))
        change = {**seen, "action": "accept"}
        self.visit(f"save a mark{when}", "/mark", change, id=essay_id)
        self.visit(f"go to the next{when}", "/next", after=essay_id)


def time_review(folder: Path) -> None:
    with Store(folder) as store:
        marked = store.results(f"s{n}" for n in range(30))
        store.save_marks({each.id: Mark(score=round(each.score * 0.9)) for each in marked})
    started = time.perf_counter()
    command = [*GRADER, "review", folder, "--no-open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as review:
        try:
            visitor = Visitor(review.stdout.readline().strip())
            visitor.seconds["print the address"] = [time.perf_counter() - started]
            visitor.visit("first page", "/")
            for n in range(SAMPLES):
                visitor.mark(f"s{30 + n}")
                visitor.visit("the list", "/list", page=n)
            visitor.visit("recalibrate", "/recalibrate", {})
            visitor.visit("first page after recalibrating", "/")
            for n in range(SAMPLES):
                visitor.mark(f"s{30 + SAMPLES + n}", ", while the report is written")
        finally:
            review.send_signal(signal.SIGINT)
    for name, seconds in visitor.seconds.items():
        median, slowest = 1000 * statistics.median(seconds), 1000 * max(seconds)
        print(f"{name}: median {median:.0f} ms, slowest {slowest:.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--essays", type=int, default=5000, help="at least 130")
    essays = parser.parse_args().essays
    with tempfile.TemporaryDirectory() as name:
        scratch, graded = Path(name), Path(name) / "graded"
        command = [*GRADER, "grade", bundled("essays"), "--rubric", "ai-grading", "--out", graded]
        subprocess.run([*command, "--model", "builtin"], check=True, capture_output=True)
        small, large = (report_cost(fill(scratch / str(n), graded, n), n) for n in (200, 2000))
        time_growth, memory_growth = large[0] / small[0], large[1] / small[1]
        print(f"growth: time an essay ×{time_growth:.2f}, peak memory ×{memory_growth:.2f}")
        time_review(fill(scratch / "year-group", graded, essays))
    if max(time_growth, memory_growth) > MOST_GROWTH:
        sys.exit(f"The report's cost grew more than {MOST_GROWTH} times.")


if __name__ == "__main__":
    main()
