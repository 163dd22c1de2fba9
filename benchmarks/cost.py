"""Calls, prompt tokens and use of the slots, beside autorubric, against one scripted server.

    python -m benchmarks.cost [--autorubric PYTHON] [--only full|quick] [--essays 64]

`full` is a full examination, beside a call for each criterion. `quick` is the ways of grading
with one or two calls an essay, beside autorubric's one.
PYTHON is the interpreter of another environment, one that has autorubric==1.6.1.
"""

import argparse
import bisect
import json
import os
import re
import tempfile
from dataclasses import asdict
from pathlib import Path

from benchmarks.workload import full_answers, measure, measure_grading, write_class
from grader import load_rubric
from tests.support.scripted import Server

SLOTS, LATENCY = 16, 2.0
# autorubric's mode, and our flags to set beside it.
COMPARISONS = {
    "full": ("per_criterion", [("--model",)]),
    "quick": ("per_item", [("--one-pass", "--model"), ("--evaluator-model",)]),
}


def judge_for_autorubric(call):
    choice = {"selected_option": 2, "explanation": "Because of the evidence."}
    ids = re.findall(r'<rubric_criterion id="(c\d+)"', call.last)
    judgments = [{"criterion_id": key, "criterion_status": None, **choice} for key in ids]
    return json.dumps({"judgments": judgments} if ids else choice)


def repeated_prefix(calls):
    """Characters that open a request just as they opened one already answered."""
    total, answered = 0, []
    waiting = sorted(calls, key=lambda call: -call.ended)
    for call in sorted(calls, key=lambda call: call.started):
        while waiting and waiting[-1].ended <= call.started:
            bisect.insort(answered, waiting.pop().text)
        # In sorted order, the longest shared opening is with a neighbour.
        place = bisect.bisect(answered, call.text)
        neighbours = answered[max(place - 1, 0) : place + 1]
        shared = (os.path.commonprefix([call.text, text]) for text in neighbours)  # noqa: RUF071
        total += max(map(len, shared), default=0)
    return total


def report(name, calls, spent, essays, baseline):
    """Slots are counted from the first call's start to the last one's end."""
    characters = sum(len(call.text) for call in calls)
    span = max(call.ended for call in calls) - min(call.started for call in calls)
    ratio = f"{spent.seconds / baseline.seconds:.2f}" if baseline else ""
    print(
        f"| {name} | {len(calls) / essays:.2f} | {characters / 4 / essays:,.0f} "
        f"| {repeated_prefix(calls) / characters:.0%} | {len(calls) * LATENCY / SLOTS / span:.1%} "
        f"| {spent.seconds:.0f} | {spent.cpu_seconds:.1f} | {ratio} |",
        flush=True,
    )


def run_autorubric(python, sheet, mode, url):
    rubric = sheet.with_name("rubric.json")
    rubric.write_text(json.dumps(asdict(load_rubric("ai-grading"))))
    script = Path(__file__).with_name("cost_baseline.py").resolve()
    return measure(python, script, sheet, rubric, url, mode, SLOTS, cwd=sheet.parent)


def compare(mode, ways, sheet, options):
    baseline = None
    if options.autorubric:
        with Server(LATENCY) as server:
            server.script = judge_for_autorubric
            baseline = run_autorubric(options.autorubric, sheet, mode, server.url)
        report(f"autorubric, {mode}", server.calls, baseline, options.essays, baseline)
    for flags in ways:
        with Server(LATENCY) as server:
            server.script = full_answers
            out = sheet.with_name(flags[0].lstrip("-"))
            spent = measure_grading(sheet, out, server.url, SLOTS, *flags)
        report(f"`{flags[0]}`", server.calls, spent, options.essays, baseline)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--autorubric", metavar="PYTHON")
    parser.add_argument("--only", choices=COMPARISONS)
    parser.add_argument("--essays", type=int, default=64)
    options = parser.parse_args()
    print("| | Calls | Prompt tokens | Repeated prefix | Slots busy | Seconds | Of CPU | Ratio |")
    print("| --- |" + " ---: |" * 7)
    with tempfile.TemporaryDirectory() as scratch:
        sheet = write_class(Path(scratch, "class.csv"), options.essays)
        for name in [options.only] if options.only else COMPARISONS:
            compare(*COMPARISONS[name], sheet, options)


if __name__ == "__main__":
    main()
