"""A class already graded by an engine that is right only on the whole, and its teacher's marks."""

import csv
import random

import numpy as np

import grader
from grader import Essay, Settings
from grader.domain.grade import DimensionScore, Features, Grade, Verdict
from grader.domain.mark import Mark
from grader.domain.rubric import Dimension, Question, Rubric
from grader.grading.settings import choose_setup
from grader.store import Store

RUBRIC = Rubric(
    "Traffic", (Question("Why?"),), (Dimension("why", "Reasons", 1), Dimension("how", "Style", 1))
)
NAME_CODE = 48_213


class Class:
    """The engine gives 70 on average, and the teacher 50. `silent` essays give no reasons."""

    def __init__(self, folder, size, *, level=0.0, rubric=RUBRIC, silent=()):
        chance = random.Random(folder.name)
        self.folder, self.rubric, self.essays, self.marks = folder, rubric, [], {}
        with Store(folder, create=True) as store:
            store.use_setup(choose_setup(rubric, Settings(), None))
            for n in range(size):
                skill = chance.gauss(level, 1)
                words = " ".join(f"word{chance.randrange(10**6)}" for _ in range(12))
                self.essays.append(Essay(f"pupil-{n}", words, student=f"Zebedee {n}"))
                self.marks[f"pupil-{n}"] = round(50 + 10 * skill + chance.gauss(0, 4))
                seen = [skill + chance.gauss(0, 0.3) for _ in range(5)]
                scores = {
                    key: DimensionScore(round(70 + 5 * seen.pop(), 2), quotes=(words,))
                    for key in ("why", "how")
                }
                if n in silent:
                    scores["why"] = DimensionScore(40)
                measures = {"quality": seen.pop(), "length": seen.pop()}
                vectors = {"meaning": (seen.pop(), 0.5), "words": (NAME_CODE, n % 3)}
                grade = Grade("graded", Verdict("", scores), features=Features(measures, vectors))
                store.add_essays(self.essays[-1:])
                store.save_grade(self.essays[-1], grade)

    def first(self, how_many):
        return dict(list(self.marks.items())[:how_many])

    def mark(self, how_many, stricter=0):
        with Store(self.folder) as store:
            first = self.first(how_many).items()
            store.save_marks({key: Mark(score=mark - stricter) for key, mark in first})

    def sheet(self, marks, heading="score"):
        path = self.folder.parent / "mine.csv"
        path.write_text(f"id,{heading}\n" + "".join(f"{k},{n}\n" for k, n in marks.items()))
        return path

    def calibrate(self, marks, heading="score", **options):
        return grader.calibrate(self.folder, self.sheet(marks, heading), **options)

    def copy_of_scores(self, totals):
        with (self.folder / "scores.csv").open(encoding="utf-8-sig", newline="") as file:
            rows = [e | {"score": totals.get(e["id"], e["score"])} for e in csv.DictReader(file)]
        path = self.folder.parent / "copy.csv"
        with path.open("w", newline="") as file:
            csv.writer(file).writerows([rows[0], *(row.values() for row in rows)])
        return path

    def grade(self, standard=None):
        settings = Settings(standard=standard)
        return grader.grade(self.essays, self.rubric, out=self.folder, settings=settings)

    def results(self):
        return {each.id: each for each in grader.load_results(self.folder)}

    def scores(self):
        return {key: each.score for key, each in self.results().items()}

    def unmarked(self):
        results = [each for each in self.results().values() if not each.mark]
        return results, np.array([self.marks[each.id] for each in results])

    def holds(self):
        return {reason for each in self.unmarked()[0] for reason in each.held}

    def bias(self):
        results, marks = self.unmarked()
        return np.mean([each.score for each in results] - marks)
