"""Calls that a rate limit refuses, and the time taken against the least that it allows.

    python -m benchmarks.rate_limit [--limiter sliding|fixed|bucket] [--simulated]

Forty essays have a full examination, of seven calls each. First the calls alone go through each
kind of limiter, on a simulated clock. Then, unless --simulated, `grader grade` goes through one on
loopback, whose minute lasts five seconds. Exits 1 if an essay is not graded there, if two or more
calls an essay are refused, or if a run takes over 1.3 times the least.
"""

import argparse
import itertools
import math
import random
import sys
import tempfile
import threading
import time
from functools import partial
from pathlib import Path

from benchmarks.workload import measure_grading, write_class
from grader import load_results
from tests.support.limiter import LIMITERS, least_time, through
from tests.support.scripted import Reply, Server

ESSAYS, CALLS, SLOTS = 40, 7, 16
SIMULATED = [(5, "requests"), (25, "requests"), (100, "requests"), (30_000, "tokens")]
ON_LOOPBACK = [(40, "requests"), (48_000, "tokens")]
MINUTE, LATENCY = 5, 0.5  # seconds, on loopback
MOST_REFUSED, SLOWEST = 2, 1.3


def simulated(make_limiter, unit, hints):
    """Refusals for each essay, and the time against the least."""
    chance = random.Random(0)
    costs = [chance.randint(900, 1700) if unit == "tokens" else 1 for _ in range(ESSAYS * CALLS)]
    refused, seconds = through(make_limiter(), costs, hints, slots=SLOTS)
    return refused / ESSAYS, seconds / least_time(make_limiter(), costs)


def on_loopback(make_limiter, unit, hints):
    """The same, timed from the first call admitted to the last."""
    limiter, lock, admitted = make_limiter(), threading.Lock(), []

    def script(call):
        cost = 1 if unit == "requests" else len(call.text) // 4
        with lock:
            now = time.monotonic()
            wait = limiter.wait(now - admitted[0][0] if admitted else 0, cost)
            if not wait:
                admitted.append((now, cost))
                return None
        headers = {"Retry-After": math.ceil(wait)} if hints else {}
        return Reply("Rate limit reached.", status=429, headers=headers, delay=-LATENCY)

    with tempfile.TemporaryDirectory() as folder, Server(LATENCY) as server:
        server.script = script
        sheet, out = write_class(Path(folder, "class.csv"), ESSAYS), Path(folder, "out")
        measure_grading(sheet, out, server.url, SLOTS, "--model")
        if any(result.status != "graded" for result in load_results(out)):
            sys.exit("Not every essay was graded.")
    least = least_time(make_limiter(), [cost for _, cost in admitted])
    return (len(server.calls) - len(admitted)) / ESSAYS, (admitted[-1][0] - admitted[0][0]) / least


def table(title, run, kinds, limits, minute):
    print(f"\n| {title} | Allows | Refused, an essay | Time | With no `Retry-After` | Time |")
    print("| --- | --- |" + " ---: |" * 4)
    results = []
    for kind, (allowance, unit) in itertools.product(kinds, limits):
        make_limiter = partial(LIMITERS[kind], allowance, minute)
        results += (pair := [run(make_limiter, unit, hints) for hints in (True, False)])
        cells = " | ".join(f"{refused:.1f} | {ratio:.2f}" for refused, ratio in pair)
        print(f"| {kind} | {allowance:,} {unit} in {minute} s | {cells} |", flush=True)
    return results


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--limiter", choices=LIMITERS, default="sliding")
    parser.add_argument("--simulated", action="store_true")
    options = parser.parse_args()
    table("Simulated", simulated, LIMITERS, SIMULATED, 60)
    if options.simulated:
        return 0
    results = table("On loopback", on_loopback, [options.limiter], ON_LOOPBACK, MINUTE)
    return int(any(refused >= MOST_REFUSED or ratio > SLOWEST for refused, ratio in results))


if __name__ == "__main__":
    sys.exit(main())
