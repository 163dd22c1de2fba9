"""How often gamed essays are flagged, how often honest ones are, and what gaming gains.

    python benchmarks/gaming.py CORPORA [--essays 40] [--cache FILE] [--tuning]

CORPORA holds a folder for each assignment, with essays.csv and rubric.yaml. The flags were tuned on
the assignments in TUNING and on the first half of ELLIPSE; this reports on the rest.
"""

import argparse
import csv
import random
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from remembering import remember_encodings

from grader.analysis.analyser import Analyser, Analysis
from grader.domain.essay import Essay
from grader.domain.grade import Answer
from grader.domain.rubric import Source
from grader.engines.builtin.judge import judge
from grader.integrity.classmates import class_flags
from grader.integrity.flags import flag_essay
from grader.rubric import load_rubric
from grader.text.language import is_english
from grader.text.sentences import split_paragraphs, split_sentences

TUNING = (
    *("asap-1", "asap-3", "asap-5", "asap-7", "persuade-car-free-cities"),
    *("persuade-electoral-college", "persuade-facial-coding"),
    *("persuade-grades-for-activities", "persuade-phones-and-driving"),
)
HONEST = "Honest, any flag"

Tally = dict[str, dict[str, list[float]]]  # by row of the table, then by corpus


def assignments(corpora: Path, *, tuning: bool) -> dict[str, list[str]]:
    found = {}
    for sheet in sorted(corpora.glob("*/essays.csv")):
        with sheet.open(encoding="utf-8", newline="") as file:
            texts = [row["text"] for row in csv.DictReader(file)]
        name, half = sheet.parent.name, len(texts) // 2
        if name == "ellipse":
            found[name] = texts[:half] if tuning else texts[half:]
        elif (name in TUNING) == tuning:
            found[name] = texts
    return found


def shuffled(parts: Sequence[str], chance: random.Random) -> str:
    return " ".join(chance.sample(parts, len(parts)))


def sentences_of(text: str) -> list[str]:
    return [each for paragraph in split_paragraphs(text) for each in split_sentences(paragraph)]


def reworded(text: str, chance: random.Random) -> str:
    words = text.split()
    return " ".join(chance.choice(words) if chance.random() < 0.1 else word for word in words)


def games(text: str, chance: random.Random) -> Iterator[tuple[str, str, str]]:
    """The row of the table, the flag that is due, and the text."""
    sentences = sentences_of(text)
    terms = [word.strip(".,") for word in text.split() if len(word) > 5]
    yield "Pasted twice", "repeated_text", f"{text}\n\n{text}"
    yield "Words shuffled", "not_prose", shuffled(text.split(), chance)
    within = " ".join(shuffled(each.rstrip(".").split(), chance) + "." for each in sentences)
    yield "Words shuffled within sentences", "not_prose", within
    yield "Sentences shuffled", "not_prose", shuffled(sentences, chance)
    yield "Its long words, as a list", "not_prose", ", ".join(terms)


def share_of_scale(analysis: Analysis) -> float:
    rubric = analysis.rubric
    quotes = [tuple(analysis.passages(question)) for question in rubric.questions]
    answers = [
        Answer(question.text, " ".join(found), found)
        for question, found in zip(rubric.questions, quotes, strict=True)
    ]
    scores = {key: each.score for key, each in judge(analysis, answers).dimensions.items()}
    return rubric.total(scores) / rubric.out_of


class Trial:
    def __init__(self, corpora: Path, essays: int, *, tuning: bool) -> None:
        self.corpora, self.essays = corpora, essays
        self.texts = assignments(corpora, tuning=tuning)
        self.rates: Tally = defaultdict(lambda: defaultdict(list))
        self.gains: dict[str, list[float]] = defaultdict(list)
        self.seconds: list[float] = []

    def run(self, name: str) -> None:
        analyser = Analyser(load_rubric(self.corpora / name / "rubric.yaml"))
        found = {**self._honest(name, analyser), **self._gamed(name, analyser)}
        for row, outcomes in found.items():
            self.rates[row][name.split("-")[0].upper()] += outcomes
        print(f"{name}: ", ", ".join(f"{row} {np.mean(each):.1%}" for row, each in found.items()))

    def _honest(self, name: str, analyser: Analyser) -> dict[str, list[bool]]:
        essays = [Essay(str(place), text) for place, text in enumerate(self.texts[name])]
        twins = class_flags(essays, analyser.rubric)
        flags = []
        for essay in essays:
            analysis = analyser.analyse(essay.text)
            started = time.process_time()
            flags.append({*flag_essay(analysis), *twins.get(essay.id, ())})
            self.seconds.append(time.process_time() - started)
            if not is_english(essay.text):
                flags[-1].add("taken for another language")
        print(f"{name}, honest:", dict(Counter(flag for each in flags for flag in each)))
        return {HONEST: [bool(each) for each in flags]}

    def _gamed(self, name: str, analyser: Analyser) -> dict[str, list[bool]]:
        chance, rubric, found = random.Random(name), analyser.rubric, defaultdict(list)
        others = [texts for other, texts in self.texts.items() if other not in (name, "ellipse")]
        for place, text in enumerate(self.texts[name][: self.essays]):
            before = share_of_scale(analyser.analyse(text))
            for row, flag, gamed in games(text, chance):
                analysis = analyser.analyse(gamed)
                found[row].append(flag in flag_essay(analysis))
                self.gains[row].append(share_of_scale(analysis) - before)
            if rubric.topic and others:
                stray = analyser.analyse(chance.choice(others[place % len(others)]))
                found["Written to another prompt"].append("off_topic" in flag_essay(stray))
            copier = Analyser(replace(rubric, sources=(Source("the reading", text),)))
            copy = copier.analyse(f"I think that this matters a great deal. {text}")
            found["Copied from the source"].append("copied_source" in flag_essay(copy))
            pair = [Essay("a", text), Essay("b", reworded(text, chance))]
            found["A classmate's, a tenth of the words changed"].append(
                "b" in class_flags(pair, rubric)
            )
        return found

    def report(self) -> None:
        corpora = list(self.rates[HONEST])
        print("\n| Essays | " + " | ".join(corpora) + " | All |")
        print("| --- " * (len(corpora) + 2) + "|")
        for row, by_corpus in self.rates.items():
            columns = [by_corpus[each] for each in corpora]
            everything = [outcome for column in columns for outcome in column]
            cells = [f"{np.mean(each):.1%}" if each else "–" for each in columns]
            total = f"{np.mean(everything):.1%} of {len(everything):,}"
            print(f"| {row} | {' | '.join(cells)} | {total} |")
        print("\n| Change in score, as a share of the scale | Mean | Largest gain | Gain over 1% |")
        print("| --- " * 4 + "|")
        for row, gains in self.gains.items():
            over = f"{sum(each > 0.01 + 1e-9 for each in gains)} of {len(gains)}"
            print(f"| {row} | {np.mean(gains):+z.1%} | {max(gains):+z.1%} | {over} |")
        print(f"\nFlagging takes {1000 * np.mean(self.seconds):.1f} ms of CPU time an essay.")


def time_a_year_group(texts: list[str]) -> None:
    chance = random.Random(0)
    rubric = load_rubric("argumentative")
    sentences = [each for text in texts for each in sentences_of(text)]
    for size in (500, 5000):
        essays = [Essay(str(n), " ".join(chance.sample(sentences, 25))) for n in range(size)]
        started = time.process_time()
        class_flags(essays, rubric)
        print(f"Comparing {size:,} essays takes {time.process_time() - started:.1f} s of CPU time.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--essays", type=int, default=40, help="essays to game, per assignment")
    parser.add_argument("--cache", type=Path, help="a file to keep the encoders' work in")
    parser.add_argument("--tuning", action="store_true", help="report on the tuning half instead")
    options = parser.parse_args()
    trial = Trial(options.corpora, options.essays, tuning=options.tuning)
    if not trial.texts:
        parser.error(f"{options.corpora} has no folder with an essays.csv")
    remember_encodings(options.cache)
    for name in trial.texts:
        trial.run(name)
    trial.report()
    time_a_year_group([text for texts in trial.texts.values() for text in texts])


if __name__ == "__main__":
    main()
