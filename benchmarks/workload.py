"""The class, the scripted replies and the measuring that three benchmarks share."""

import csv
import os
import random
import re
import subprocess
import sys
import time
from dataclasses import dataclass

from grader.files.disk import bundled

WORDS = 600
ANSWER_WORDS = 120


def write_class(path, size):
    """Distinct essays of 600 words, drawn from the sample essays' sentences."""
    text = " ".join(each.read_text() for each in sorted(bundled("essays").iterdir()))
    sentences = re.split(r"(?<=[.?!]) ", " ".join(text.replace("#", "").split()))
    chance = random.Random(0)
    with path.open("w", newline="", encoding="utf-8") as file:
        sheet = csv.writer(file)
        sheet.writerow(["id", "text"])
        for number in range(size):
            words = " ".join(chance.sample(sentences, len(sentences))).split()[:WORDS]
            sheet.writerow([f"s{number}", " ".join(words) + "."])
    return path


def full_answers(call):
    return call.played(quoted_words=ANSWER_WORDS - 3) if call.role == "Student" else None


@dataclass(frozen=True)
class Spent:
    seconds: float
    cpu_seconds: float
    peak_mb: float


def measure(*command, **options):
    """Run a command to its end, which must be a success. Linux only."""
    started = time.perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    with subprocess.Popen([*map(str, command)], **quiet, **options) as process:
        messages = process.stderr.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(messages.decode())
    seconds = time.perf_counter() - started
    return Spent(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def measure_grader(*arguments):
    return measure(sys.executable, "-m", "grader", *arguments)


def measure_grading(sheet, out, url, slots, *flags):
    """The last of `flags` is the option that takes the scripted model."""
    model = (*flags, "openai:gpt-4o-mini", "--base-url", url, "--concurrency", slots)
    return measure_grader("grade", sheet, "--rubric", "ai-grading", "--out", out, *model)
