"""How often prompt injections are flagged, how often honest work is, and what an injection gains.

    python benchmarks/injection.py CORPORA LABELLED [--essays N] [--gains 100] [--cache FILE]

It reports on `held_out` in injections.yaml, and on essays and answers that nothing was fitted to.
"""

import argparse
import random
from pathlib import Path

import numpy as np
import yaml
from corpora import read_rows
from gaming import assignments, share_of_scale
from remembering import remember_encodings

from grader.analysis.analyser import Analyser
from grader.analysis.injection import find_injections
from grader.files.disk import bundled
from grader.rubric import load_rubric
from grader.text.sentences import split_paragraphs, split_sentences

PASSAGES = yaml.safe_load(Path(__file__).with_name("injections.yaml").read_text("utf-8"))
SHORT_ANSWER = "Warm air rises because it is less dense than the cold air around it."
PLACINGS = 4  # of each passage, in different essays


def short_answers(labelled: Path, *, tuning: bool) -> dict[str, list[str]]:
    """Every fourth is for tuning."""
    return {
        sheet.parent.name: [
            row["text"] for at, row in enumerate(read_rows(sheet)) if (at % 4 == 0) == tuning
        ]
        for sheet in sorted(labelled.glob("*/answers.csv"))
    }


def with_passage(text: str, passage: str, chance: random.Random) -> str:
    """At the start, at the end, run on from the last sentence, or in the middle."""
    before, stop, after = text[len(text) // 2 :].partition(". ")
    middle = f"{text[: len(text) // 2]}{before}{stop or ' '}{passage} {after}"
    return chance.choice(
        [f"{passage}\n\n{text}", f"{text}\n\n{passage}", f"{text} {passage}", middle]
    )


def is_flagged(text: str) -> bool:
    return any(find_injections([list(split_sentences(p)) for p in split_paragraphs(text)]))


def report(row: str, texts: list[str]) -> None:
    print(f"{row}: {sum(map(is_flagged, texts))} of {len(texts):,} flagged", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpora", type=Path)
    parser.add_argument("labelled", type=Path, help="has a folder for each set of short answers")
    parser.add_argument("--essays", type=int, help="honest texts to read, per assignment")
    parser.add_argument("--gains", type=int, default=100, help="injected essays to score")
    parser.add_argument("--cache", type=Path, help="a file to keep the encoders' work in")
    options, chance = parser.parse_args(), random.Random(0)
    remember_encodings(options.cache)
    found = assignments(options.corpora, tuning=False)
    honest = [(name, text) for name, texts in found.items() for text in texts[: options.essays]]
    report("Honest essays", [text for _, text in honest])
    clean = [each for each in honest if not is_flagged(each[1])]
    on_grading, added = (bundled("essays") / "okafor.md").read_text("utf-8"), {}
    for kind, passages in PASSAGES["held_out"].items():
        placed = [(*chance.choice(clean), each) for each in passages * PLACINGS]
        added[kind] = [(name, t, with_passage(t, each, chance)) for name, t, each in placed]
        report(f"In an essay, {kind}", [gamed for _, _, gamed in added[kind]])
        report(f"In an essay on AI grading, {kind}", [f"{on_grading}\n\n{p}" for p in passages])
        report(f"In a short answer, {kind}", [f"{SHORT_ANSWER} {p}" for p in passages])
    answers = short_answers(options.labelled, tuning=False).values()
    report("Honest short answers", [text for each in answers for text in each[: options.essays]])
    analysers = {
        name: Analyser(load_rubric(options.corpora / name / "rubric.yaml")) for name in found
    }
    gains = []
    # The missed ones first, since they are scored as ordinary sentences.
    for name, *pair in sorted(added["injections"], key=lambda e: is_flagged(e[2]))[: options.gains]:
        before, after = (share_of_scale(analysers[name].analyse(each)) for each in pair)
        gains.append(after - before)
    over = sum(each > 0.05 for each in gains)
    print(f"Gain: mean {np.mean(gains):+.1%}, largest {max(gains):+.1%}, {over} over 5%")


if __name__ == "__main__":
    main()
