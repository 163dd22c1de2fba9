"""Start-up against a bare Typer app, and a built-in batch against its neural models alone.

python -m benchmarks.speed SHEET RUBRIC
"""

import os
import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from unittest.mock import patch

import grader
from benchmarks.workload import measure, measure_grader
from grader.analysis.deberta import Deberta
from grader.analysis.encoder import Encoder, load_encoder
from grader.analysis.prose import Prose
from grader.analysis.sentences import read_sentences
from grader.intake import find_essays

BARE_APP = "import typer\ndef hello(name: str): pass\ntyper.run(hello)"
REPEATS = 11


def start_up():
    commands = {
        "A bare Typer app's help": lambda: measure(sys.executable, "-c", BARE_APP, "--help"),
        "grader --help": lambda: measure_grader("--help"),
        "grader rubric check": lambda: measure_grader("rubric", "check", "ai-grading"),
    }
    rounds = [[run().seconds for run in commands.values()] for _ in range(REPEATS)]
    medians = [statistics.median(times) for times in zip(*rounds, strict=True)]
    for name, seconds in zip(commands, medians, strict=True):
        print(f"{name}: {seconds:.3f} s ({seconds / medians[0]:.2f} times)")


def model_calls(sheet, rubric):
    """Each different input that a network is given while the class is graded, ready to run again.

    They are the essays' sentences and paragraphs, the passages that the injection check reads, and
    whatever the small reader is asked.
    """
    calls, vector, states = {}, Encoder._encode, Deberta.encode

    def noted(method, model, given):
        calls[model, tuple(given)] = partial(method, model, given)
        return method(model, given)

    with (
        patch.object(Encoder, "_encode", lambda *call: noted(vector, *call)),
        patch.object(Deberta, "encode", lambda *call: noted(states, *call)),
        tempfile.TemporaryDirectory() as out,
    ):
        grader.grade([sheet], rubric, out=out, settings=grader.Settings(model="builtin"))
    return list(calls.values())


def prose_calls(sheet):
    """Only the two encoders' work on the essays' own sentences, which are split already."""
    essays = [read_sentences(essay.text) for essay in find_essays([sheet]).essays]
    load_encoder()._recent.cache_clear()
    return [partial(Prose.of, each) for each in essays]


def timed(calls):
    """Seconds on all cores, and of CPU. The models are loaded already."""
    queue, cores = iter(calls), os.cpu_count()

    def work(_):
        for call in queue:
            call()

    started, used = time.perf_counter(), time.process_time()
    with ThreadPoolExecutor(cores) as threads:
        list(threads.map(work, range(cores)))
    return time.perf_counter() - started, time.process_time() - used


def main(sheet, rubric):
    start_up()
    calls = model_calls(sheet, rubric)
    with tempfile.TemporaryDirectory() as out:
        batch = measure_grader("grade", sheet, "--rubric", rubric, "--out", out)
    print(
        f"The whole command: {batch.seconds:.1f} s, {batch.cpu_seconds:.1f} s of CPU, "
        f"{batch.peak_mb:.0f} MB"
    )
    baselines = {"Its models alone": timed(calls), "Encoding the prose": timed(prose_calls(sheet))}
    for name, (seconds, cpu) in baselines.items():
        print(
            f"{name}: {seconds:.1f} s, {cpu:.1f} s of CPU. The command takes "
            f"{batch.seconds / seconds:.2f} times that, and {batch.cpu_seconds / cpu:.2f} in CPU."
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
