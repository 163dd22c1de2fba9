import json

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics

from grader.domain.essay import Essay
from grader.domain.grade import DimensionScore, Features, Grade, Verdict
from grader.domain.mark import Mark
from grader.domain.rubric import Dimension, Level, Rubric
from grader.domain.setup import Setup
from grader.errors import GraderError
from grader.measurement.calibration import calibrate
from grader.measurement.validation import stored_agreement, validate
from grader.store import Store

RUBRIC = Rubric("Rivers", (), (Dimension("Q", "Quality", 1, levels=(Level(6), Level(0))),), "", 6)
SIZE = 40
chance = np.random.default_rng(5)
TEACHER = np.arange(SIZE) % 5 + 1
MACHINE = (TEACHER + chance.normal(0, 0.45, SIZE)).clip(0, 6).round(2)
SECOND = TEACHER + chance.integers(-1, 2, SIZE)
WORDS = chance.integers(50, 200, SIZE) + 15 * TEACHER
IDS = [f"{number:03}" for number in range(SIZE)]


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path / "results", create=True) as made:
        made.use_setup(Setup(RUBRIC, {"Evaluator": "builtin"}))
        for essay_id, score, words in zip(IDS, MACHINE.tolist(), WORDS, strict=True):
            essay = Essay(essay_id, "word " * words)
            made.add_essays([essay])
            verdict = Verdict("", {"Q": DimensionScore(score, quotes=("word",))})
            made.save_grade(essay, Grade("graded", verdict, features=Features()))
        made.add_essays([Essay("late", "Not graded yet.")])
        yield made


@pytest.fixture
def sheet(tmp_path):
    def write(**columns):
        columns = {"id": IDS, "score": TEACHER, **columns}
        rows = [columns, *zip(*columns.values(), strict=False)]
        path = tmp_path / "marks.csv"
        path.write_text("".join(",".join(map(str, row)) + "\n" for row in rows))
        return path

    return write


def kappa(a, b):
    rounded = np.floor(np.asarray(a) + 0.5).astype(int)
    return metrics.cohen_kappa_score(rounded, b, labels=range(7), weights="quadratic")


def test_json_matches_the_libraries_and_nothing_is_stored(grader, store, sheet):
    before = [each.to_json() for each in store.results()]
    marks = sheet(rater1=TEACHER, rater2=SECOND)
    found = json.loads(grader("validate", store.folder, marks, "--json").stdout)
    by_length = stats.zscore(np.log(WORDS)) * TEACHER.std() + TEACHER.mean()
    assert found["qwk"]["value"] == pytest.approx(kappa(MACHINE, TEACHER))
    assert found["qwk"]["low"] < found["qwk"]["value"] < found["qwk"]["high"]
    assert found["pearson"]["value"] == pytest.approx(stats.pearsonr(MACHINE, TEACHER).statistic)
    assert found["word_count"]["qwk"]["value"] == pytest.approx(kappa(by_length, TEACHER))
    assert found["raters"]["qwk"]["value"] == pytest.approx(kappa(SECOND, TEACHER))
    assert found["top_fifth"]["mean_error"] == pytest.approx(MACHINE[TEACHER == 5].mean() - 5)
    assert found["bottom_fifth"]["mean_error"] == pytest.approx(MACHINE[TEACHER == 1].mean() - 1)
    assert np.trace(found["confusion"]["counts"]) / SIZE == found["exact"]["value"]
    assert found["passed"]
    assert [each.to_json() for each in store.results()] == before


def test_a_group_that_the_machine_marks_down_is_named(grader, store, sheet):
    groups = ["[bold]learner"] * 15 + ["native"] * 23 + ["other", ""]
    marks = sheet(score=TEACHER + (np.arange(SIZE) < 15), language=groups)
    shown = grader("validate", store.folder, marks, "--group", "Language").stdout
    [line] = [each for each in shown.splitlines() if each.startswith("SMD for [bold]learner")]
    assert "-0." in line
    assert "NOT MET" in line
    assert "too few to judge" in shown
    assert "Check each grade yourself" in " ".join(shown.split())


def test_falling_well_short_of_two_raters_fails(store, sheet):
    marks = TEACHER + np.resize([1, -1, 0], SIZE)
    checks = validate(store, sheet(score=marks, rater2=marks)).comparison.checks
    assert [each.name for each in checks if not each.passed] == ["QWK less the raters' QWK"]


def test_blank_and_ungraded_rows_are_left_out_and_counted(store, sheet):
    found = validate(store, sheet(id=["late", *IDS[:5]], score=[3, 1, 2, 3, 4, ""]))
    assert (len(found.pairs), found.sheet.blank, found.ungraded) == (4, 1, ["late"])
    assert "too few" in found.conclusion or not found.comparison.passed


def test_an_essay_is_never_scored_by_a_fit_that_saw_its_mark(store, sheet):
    def scored(mark):
        """An essay in the middle, where a change of spread cannot offset the change of level."""
        marks = {key: Mark(score=each + 1.0) for key, each in zip(IDS[:20], TEACHER, strict=False)}
        store.save_marks(marks | {IDS[2]: Mark(score=mark)})
        calibrate(store)
        found = validate(store, sheet())
        assert found.held_out == 20
        return found.pairs[2].machine, store.result(IDS[2]).machine_score

    (held_out_low, fitted_low), (held_out_high, fitted_high) = scored(3), scored(5)
    assert fitted_high > fitted_low
    assert held_out_high == pytest.approx(held_out_low, abs=0.011)


def test_the_report_counts_only_marks_made_unaided(store):
    marks = dict(zip(IDS, TEACHER.tolist(), strict=True))
    store.save_marks({key: Mark("accepted", each) for key, each in marks.items()})
    assert stored_agreement(store) is None
    store.save_marks({key: Mark("independent", marks[key]) for key in IDS[:12]})
    store.add_essays([Essay(IDS[0], "Handed in again.")])
    assert [each.id for each in stored_agreement(store).pairs] == IDS[1:12]


def test_too_few_marks_or_an_unknown_group_is_explained(store, sheet):
    with pytest.raises(GraderError, match="at least 3 essays"):
        validate(store, sheet(id=IDS[:2]))
    with pytest.raises(GraderError, match="no column 'age' to group by"):
        validate(store, sheet(), "age")
