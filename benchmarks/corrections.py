"""How often corrections are right, how many errors they find, and how long they take.

    python benchmarks/feedback/corrections.py REALEC [EDITED.txt ...]

REALEC is a folder with sentences.csv (id,text) and errors.csv (id,start,end), made from the REALEC
part of MultiGED 2023. The rules were written from the sentences with even ids.
"""

import csv
import sys
import time
from collections import defaultdict
from pathlib import Path

from grader import load_rubric
from grader.advice.corrections import corrections, slips
from grader.domain.essay import Essay

RUBRIC = load_rubric("argumentative")


def rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def overlap(span: tuple[int, int], others: list[tuple[int, int]]) -> bool:
    return any(span[0] < end and start < span[1] for start, end in others)


def learners(folder: Path) -> None:
    """A correction is right if its quotation overlaps a marked word."""
    marked = defaultdict(list)
    for row in rows(folder / "errors.csv"):
        marked[row["id"]].append((int(row["start"]), int(row["end"])))
    for name, parity in (("Even ids, tuned on", 0), ("Odd ids, held out", 1)):
        right, found, fixed = [], [], []
        for row in rows(folder / "sentences.csv"):
            if int(row["id"]) % 2 == parity:
                notes = corrections(Essay(row["id"], row["text"]), RUBRIC)
                spans = [note.span(row["text"]) for note in notes]
                right += [overlap(span, marked[row["id"]]) for span in spans]
                found += [overlap(span, spans) for span in marked[row["id"]]]
                fixes = [span for span, note in zip(spans, notes, strict=True) if "→" in note.text]
                fixed += [overlap(span, fixes) for span in marked[row["id"]]]
        print(
            f"{name}: precision {sum(right) / len(right):.3f} of {len(right)} corrections, "
            f"recall {sum(found) / len(found):.3f} of {len(found)} marked words "
            f"({sum(fixed) / len(fixed):.3f} with a fix)"
        )


def edited(paths: list[Path]) -> None:
    """Every slip counts here, with none grouped or left off."""
    texts = [path.read_text(encoding="utf-8") for path in paths]
    words, began = sum(len(text.split()) for text in texts), time.process_time()
    found = sum(1 for text in texts for _ in slips(text))
    took = time.process_time() - began
    print(f"Edited prose: {1000 * found / words:.2f} in 1,000 words, of {words:,}")
    print(f"CPU time: {400_000 * took / words:.0f} ms for 400 words")


if __name__ == "__main__":
    learners(Path(sys.argv[1]))
    if sys.argv[2:]:
        edited([Path(name) for name in sys.argv[2:]])
