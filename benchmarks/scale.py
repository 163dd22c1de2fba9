"""Time for each essay and peak memory at 200 and 2,000 essays.

    python -m benchmarks.scale [SIZE ...]

A full examination against a scripted server that answers at once.
"""

import sys
import tempfile
from pathlib import Path

from benchmarks.workload import full_answers, measure, measure_grader, measure_grading, write_class
from tests.support.scripted import Server

WRITE_OUTPUTS = """
import sys
from grader.outputs.refresh import write_outputs
from grader.store import Store
sys.exit("".join(write_outputs(Store(sys.argv[1]))) or 0)
"""


def answer_and_forget(server):
    def script(call):
        server.calls.clear()  # a child process starts with this one's peak memory
        return full_answers(call)

    server.script = script


def at_size(folder, size, url):
    sheet, out = write_class(folder / f"{size}.csv", size), folder / str(size)
    yield "grade", measure_grading(sheet, out, url, 16, "--model")
    yield "show", measure_grader("show", out)
    yield "show --json", measure_grader("show", out, "--json")
    yield "outputs", measure(sys.executable, "-c", WRITE_OUTPUTS, out)


def main(sizes):
    print("| Essays | Step | ms an essay | CPU ms an essay | Peak MB |")
    print("| ---: | --- | ---: | ---: | ---: |")
    with tempfile.TemporaryDirectory() as scratch, Server() as server:
        folder = Path(scratch)
        answer_and_forget(server)
        for size in sizes:
            for step, spent in at_size(folder, size, server.url):
                times = f"{spent.seconds * 1000 / size:.1f} | {spent.cpu_seconds * 1000 / size:.1f}"
                print(f"| {size:,} | {step} | {times} | {spent.peak_mb:.0f} |", flush=True)


if __name__ == "__main__":
    main([int(size) for size in sys.argv[1:]] or [200, 2000])
