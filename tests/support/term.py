"""A seeded walk through a term's work, checked at every step against a plain model of it.

- An exported grade belongs to the student's present text, and `held` says why any other is not.
- The teacher's mark is never lost, and never gives way to the machine's.
- The machine's grades go out only once she has accepted them, or given five marks or a standard.
- An override moves one grade.
- Marks given as totals, calibration and the rubric's scale delete no finding.
"""

import csv
import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest

import grader
from grader import GraderError
from grader.domain.essay import Essay
from grader.domain.feedback import NextStep, Note
from grader.domain.grade import DimensionScore, Features, Grade, Verdict
from grader.domain.mark import Mark
from grader.domain.rubric import Dimension, Level, Question, Rubric
from grader.domain.setup import Setup
from grader.measurement import calibration
from grader.measurement.marking_sheet import write_sheet
from grader.measurement.standard import read_standards
from grader.outputs.scores import write_scores
from grader.store import Store
from tests.support.commands import accept_class
from tests.support.pupils import to_canvas, worth

NAMES = ["ann", "bob", "cat", "dev", "eli", "fay", "gus", "hal"]
FROM_0, FROM_2 = tuple(map(Level, (4, 3, 2, 1, 0))), tuple(map(Level, (4, 3, 2)))
CAUSES = Dimension("C1", "Causes", 1, "Says why it flooded.", levels=FROM_0)
CURES = Dimension("C2", "Cures", 1, "Proposes a remedy.", levels=FROM_0)
# Each rubric's dimensions, by what the teacher means by them.
RUBRICS = [
    {"why": CAUSES, "fix": CURES},
    {"why": replace(CAUSES, id="C2"), "fix": replace(CURES, id="C1")},
    {"why": replace(CAUSES, id="reasons", name="Reasons"), "fix": CURES},
    {"style": Dimension("C1", "Style", 1, "Reads well.", levels=FROM_0), "fix": CURES},
    {"why": replace(CAUSES, levels=FROM_2), "fix": CURES},
]
SCALES = [(), ((0, 0.5), (1, 1)), ((0.5, 0.75),)]
STEPS = {
    **{"resubmit": 4, "remove": 1, "edit_rubric": 2, "edit_scale": 2, "fail": 1},
    **{"mark_rows": 2, "delete_note": 2, "sample": 4, "override": 3, "edit_copy": 2},
    **{"calibrate": 2, "undo": 1, "accept": 2, "use_standard": 1},
}


def store_grades(folder, rubric, files, standard=None, failing=()):
    """What `grader.grade` does to a results folder, with a made-up verdict for each essay."""
    essays = {k: Essay(k, worth(points, seed), f"{k}.txt") for k, (seed, points) in files.items()}
    with Store(folder, create=True) as store:
        store.use_setup(setup := Setup(rubric, {"Student": "made up", "Evaluator": "made up"}))
        store.add_essays(essays.values(), withdraw=set(store.ids()) - essays.keys())
        done = store.graded_versions(setup)
        for name, essay in essays.items():
            if name in failing:
                store.save_grade(essay, Grade("failed", error="Refused."))
            elif (name, essay.digest) not in done:
                store.save_grade(essay, _made_up(essay, rubric, *files[name]))
        calibration.refresh(store, standard and read_standards(standard, {"": setup})[""])


def _made_up(essay, rubric, seed, points):
    quote, ids = essay.text[:20], [each.id for each in rubric.dimensions]
    found = {key: DimensionScore(points, f"On {key}.", (quote,), judged="read") for key in ids}
    if random.Random(seed).random() < 0.3:
        found[ids[1]] = replace(found[ids[1]], quotes=())
    short = ids if points < 4 else []
    notes = tuple(Note(quote, "advice", f"More on {key}.", key, points) for key in short)
    steps = tuple(NextStep(f"Work on {key}.", key, points) for key in short)
    features = Features({"words": 100 * points + random.Random(seed).randrange(200)})
    return Grade(
        "graded", Verdict("A summary.", found, notes=notes, steps=steps), features=features
    )


class Term:
    def __init__(self, folder, seed, grade_with=store_grades):
        self.folder, self.out, self.grade_with = folder, folder / "out", grade_with
        self.chance, self.tally = random.Random(seed), Counter()
        self.dimensions, self.scale = RUBRICS[0], ()
        # Each text's seed, and what it is worth.
        self.files = {name: (f"{name}{seed}", 2 + n % 3) for n, name in enumerate(NAMES)}
        self.marks = {}  # by name and text: a total, or her rows and the scale that was in force
        self.sheet, self.accepted, self.standard = {}, [], False
        self.against = self.chance.random() < 0.2  # her marks run against the machine's
        self.grade()

    def walk(self, length):
        for step in self.chance.choices(list(STEPS), list(STEPS.values()), k=length):
            getattr(self, step)()
            self.check()

    @property
    def rubric(self):
        rows = tuple(self.dimensions.values())
        return Rubric("The flood", (Question("Why?"),), rows, scale=self.scale)

    def grade(self, **options):
        self.grade_with(self.out, self.rubric, self.files, **options)

    def results(self):
        return {each.id: each for each in grader.load_results(self.out)}

    def anyone(self):
        return self.chance.choice(list(self.files))

    # What may happen

    def resubmit(self):
        name = self.chance.choice(NAMES)
        self.files[name] = f"{name}{self.chance.random()}", self.chance.randint(2, 4)
        self.grade()

    def remove(self):
        if len(self.files) > 6:
            del self.files[self.anyone()]
        self.grade()

    def edit_rubric(self):
        self.dimensions = self.chance.choice(RUBRICS)
        self.grade()

    def edit_scale(self):
        before, self.scale = self.results(), self.chance.choice(SCALES)
        self.grade()
        self.same_findings(before)
        assert all(now.scores == before[name].scores for name, now in self.results().items())

    def fail(self):
        before = self.results()
        self.grade(failing=self.chance.sample(list(self.files), 2))
        assert all(now.score == before[name].score for name, now in self.results().items())

    def mark_rows(self):
        name, before = self.anyone(), self.results()
        given = {key: self.chance.randint(row.bottom, 4) for key, row in self.dimensions.items()}
        with Store(self.out) as store:
            rows = {self.dimensions[key].id: score for key, score in given.items()}
            store.save_marks({name: Mark(dimensions=rows)})
            fit = store.calibration()
        self.marks[name, self.files[name]] = given, fit.scale if fit else ()
        self.only_moved(name, before)

    def delete_note(self):
        name = self.anyone()
        with Store(self.out) as store:
            mark = store.result(name).current_mark or Mark("edited")
            store.save_marks({name: replace(mark, removed=(*mark.removed, "a note"))})

    def sample(self):
        """Fill in the sheet that was written some steps ago, or now, and write the next."""
        path = self.folder / "marks.csv"
        if not self.sheet:
            self.write_sheet(path)
        totals = {name: self.her_total(points) for name, (_, points) in self.sheet.items()}
        self.edit_sheet(path, path, totals)
        before = self.results()
        if len(set(totals.values())) > 1:
            self.calibrate(path)
            for name, (seed, points) in self.sheet.items():
                if before[name].essay.text == worth(points, seed) or before[name].mark is None:
                    self.marks[name, (seed, points)] = totals[name]
        self.write_sheet(path)

    def her_total(self, points):
        return 60 + 15 * (4 - points if self.against else points - 2) + self.chance.randint(-3, 3)

    def write_sheet(self, path):
        self.sheet = {name: self.files[name] for name in self.chance.sample([*self.files], 5)}
        with Store(self.out) as store:
            write_sheet(store, list(self.sheet), path, force=True)

    @staticmethod
    def edit_sheet(source, path, totals):
        with source.open(encoding="utf-8-sig", newline="") as file:
            rows = list(csv.DictReader(file))
        with path.open("w", encoding="utf-8", newline="") as file:
            sheet = csv.DictWriter(file, list(rows[0]))
            sheet.writeheader()
            sheet.writerows(row | {"score": totals.get(row["id"], row["score"])} for row in rows)

    def override(self):
        """A zero for a copier, on a sheet of its own."""
        name, before, path = self.anyone(), self.results(), self.folder / "one.csv"
        path.write_text(f"id,score,draft\n{name},0,{before[name].draft}\n")
        grader.calibrate(self.out, path)
        self.marks[name, self.files[name]] = 0
        self.only_moved(name, before)

    def edit_copy(self):
        name, before, path = self.anyone(), self.results(), self.folder / "copy.csv"
        total = self.chance.randrange(100) + 0.37  # which no row of the copy holds
        with Store(self.out) as store:
            self.edit_sheet(write_scores(store), path, {name: total})
        grader.calibrate(self.out, path)
        self.marks[name, self.files[name]] = total
        self.only_moved(name, before)

    def calibrate(self, sheet=None):
        before = self.results()
        with suppress(GraderError):  # with too few marks to fit to, they are stored all the same
            grader.calibrate(self.out, sheet)
        self.same_findings(before)

    def undo(self):
        with Store(self.out) as store:
            calibration.remove(store)
        self.standard = False

    def accept(self):
        accept_class(self.out)
        self.accepted.append(self.dimensions)

    def use_standard(self):
        """From another class, which she marked as the machine does, but higher."""
        other, path = self.folder / f"other{self.chance.random()}", self.folder / "standard.json"
        files = {name: (f"other {name}", 2 + n % 3) for n, name in enumerate(NAMES)}
        self.grade_with(other, self.rubric, files)
        with Store(other) as store:
            totals = (30 + 15 * points + n % 2 for n, (_, points) in enumerate(files.values()))
            store.save_marks({k: Mark(score=n) for k, n in zip(files, totals, strict=True)})
        grader.calibrate(other, save=path, force=True)
        self.grade(standard=path)
        self.standard = True

    # What must hold

    def only_moved(self, name, before):
        for other, now in self.results().items():
            assert other == name or now.score == before[other].score, f"{name} moved {other}"

    def same_findings(self, before):
        for name, now in self.results().items():
            then = before[name]
            # She contradicts a finding by scoring its row, or by marking a flagged essay up.
            has_rows = then.current_mark and then.current_mark.dimensions
            if not (has_rows or (now.flags and now.mark != then.mark)):
                reasons = ([row.reason for row in e.dimensions.values()] for e in (then, now))
                assert next(reasons) == next(reasons)
                assert (now.margin, now.summary) == (then.margin, then.summary)
                if now.verdict and now.verdict.steps:
                    assert now.next_steps == then.next_steps

    def her_grade(self, name):
        given = self.marks.get((name, self.files[name]))
        if not isinstance(given, tuple):
            return given
        rows, learnt = given
        if any(rows.get(key, -1) < row.bottom for key, row in self.dimensions.items()):
            return None
        return on_scale(12.5 * sum(rows.values()), learnt or self.scale)

    def check(self):
        results = self.results()
        plain = to_canvas(self.out, NAMES, accept=False)[0]
        forced = to_canvas(self.out, NAMES, accept=False, provisional=True, include_flagged=True)[0]
        marked = {name for name, _ in self.marks}
        is_checked = self.dimensions in self.accepted or self.standard or len(marked) >= 5
        for name, result in results.items():
            assert result.withdrawn == (name not in self.files)
            assert (name in plain) == (not result.held)
            assert result.mark or name not in marked
            if result.withdrawn:
                assert name not in forced
                continue
            self.check_levels(result)
            if (own := self.her_grade(name)) is not None:
                assert forced[name] == pytest.approx(own, abs=0.011)
                self.tally["her grades"] += 1
            elif name in marked:
                assert name not in forced, f"the machine's grade took the place of {name}'s mark"
                self.tally["stale marks held"] += 1
            elif name in plain:
                assert is_checked, f"{name}'s grade went out unchecked"
                due = on_scale(result.rubric_score, result.scale or self.scale)
                assert plain[name] == pytest.approx(due, abs=0.011)
                self.tally["the machine's grades"] += 1
            else:
                self.tally["others held"] += 1

    def check_levels(self, result):
        seed, points = self.files[result.id]
        assert (result.essay.text, result.model_score) == (worth(points, seed), 25 * points)
        assert result.rubric_score == pytest.approx(12.5 * sum(result.scores.values()), abs=0.011)
        for key, found in result.verdict.dimensions.items():
            assert found.quotes or result.machine_scores[key] <= found.score
        given = self.marks.get((result.id, (seed, points)))
        if isinstance(given, tuple) and self.her_grade(result.id) is not None:
            assert {key: result.scores[row.id] for key, row in self.dimensions.items()} == given[0]


def on_scale(total, scale):
    points = {0: 0, 1: 1} | dict(scale)
    return 100 * np.interp(total / 100, *zip(*sorted(points.items()), strict=True))
