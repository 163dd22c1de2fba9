"""What the default engine and `--model local` take for the same essays, side by side.

    python benchmarks/local_speed.py ESSAY... [--rubric ai-grading]

Both are timed after their models have loaded. Linux only.
"""

import argparse
import resource
import tempfile
import time
from pathlib import Path

import grader


class Stopwatch(grader.Watcher):
    def starting(self, essays):
        self.started, self.essays = time.perf_counter(), essays

    def finished(self, essay, grade):
        self.each = (time.perf_counter() - self.started) / self.essays


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("essays", type=Path, nargs="+")
    parser.add_argument("--rubric", default="ai-grading")
    options, seconds = parser.parse_args(), {}
    grader.grade_text("This loads the encoders and the reader.", options.rubric)
    for model in ("builtin", "local"):  # the smaller first, as a peak never falls
        with tempfile.TemporaryDirectory() as folder:
            watch, settings = Stopwatch(), grader.Settings(model=model)
            grader.grade(
                options.essays, options.rubric, out=folder, settings=settings, watcher=watch
            )
        peaks = (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
        memory = sum(resource.getrusage(each).ru_maxrss for each in peaks) / 2**20
        seconds[model] = watch.each
        print(f"{model}: {watch.each:.2f} s an essay, in {memory:.2f} GB", flush=True)
    print(f"The default is {seconds['local'] / seconds['builtin']:.0f} times faster.")


if __name__ == "__main__":
    main()
