"""A saved standard, the interval around each score, and the essays suggested for marking."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from typer.testing import CliRunner

import grader
from grader import Essay, GraderError, Settings
from grader.cli import app
from grader.domain.grade import Features
from grader.measurement.agreement import qwk
from grader.measurement.model import fit_model
from grader.measurement.regression import Case, Prior, Regression
from tests.support.graded_class import NAME_CODE, RUBRIC, Class


def run(*words):
    return CliRunner().invoke(app, [*map(str, words)], catch_exceptions=False)


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    first = Class(tmp_path_factory.mktemp("year") / "first", 90)
    first.mark(30)
    run("calibrate", first.folder, "--save", first.folder / "standard.json")
    return first


@pytest.fixture
def standard(first):
    return first.folder / "standard.json"


def test_a_standard_carries_the_teachers_level_and_nothing_of_the_students(standard, tmp_path):
    saved = standard.read_text()
    assert not any(word in saved for word in ("pupil", "Zebedee", "word4", f" {NAME_CODE}"))
    [term] = json.loads(saved)["model"]["terms"]
    assert not any(
        term["columns"][key] or term["line"]["weights"][key] for key in ("words", "meaning")
    )
    second = Class(tmp_path / "second", 24)
    assert second.bias() > 15
    assert second.grade(standard).notes == []
    results, marks = second.unmarked()
    assert {each.basis for each in results} == {"calibrated"}
    assert qwk([each.score for each in results], marks) > 0.8
    assert "a standard of 30 marks" in (second.folder / "report.html").read_text()
    second.grade()
    assert second.unmarked()[0] == results
    run("calibrate", second.folder, "--undo")
    second.grade()
    assert second.bias() > 15


def test_a_standard_of_format_1_gives_the_scores_that_it_gave(tmp_path):
    fixtures = Path(__file__).parents[1] / "fixtures" / "format-2"
    room = Class(tmp_path / "next", 12, silent=[3])
    room.grade(fixtures / "standard.json")
    found = {key: [each.score, each.scores] for key, each in room.results().items()}
    assert found == json.loads((fixtures / "standard-scores.json").read_text())
    assert room.holds() == set()


def test_new_marks_refine_it_and_it_can_be_saved_again(standard, tmp_path):
    second, again = Class(tmp_path / "second", 40), tmp_path / "again.json"
    second.grade(standard)
    start = second.scores()
    second.mark(4, stricter=20)
    done = grader.calibrate(second.folder)
    assert "far from the scores" in done.problem and second.holds() == {"failed_fit"}
    assert all(each.score == start[each.id] for each in second.unmarked()[0])
    second.mark(15, stricter=15)
    done = grader.calibrate(second.folder, save=again)
    assert second.bias() == pytest.approx(-15, abs=3) and done.calibration.reliable
    assert done.calibration.basis == "a standard of 30 marks and 15 of your marks"
    assert "own marks" in second.grade(again).notes[0]
    third = Class(tmp_path / "third", 40)
    third.grade(again)
    assert third.bias() == pytest.approx(-15, abs=3)
    with pytest.raises(GraderError, match="--force"):
        grader.calibrate(second.folder, save=again)


def test_it_says_when_it_may_not_fit(standard, tmp_path):
    stronger = Class(tmp_path / "stronger", 24, level=2)
    assert "unlike" in stronger.grade(standard).notes[0]
    reworded = Class(tmp_path / "reworded", 24, rubric=replace(RUBRIC, topic="Uniforms"))
    assert "(topic)" in reworded.grade(standard).notes[0]
    reworded.rubric, reworded.essays = (
        replace(RUBRIC, out_of=20),
        [Essay("x", "", problem="A scan.")],
    )
    assert "no longer fits" in reworded.grade().notes[0]


def test_a_standard_that_cannot_be_used_stops_the_run_before_it_starts(standard, tmp_path):
    def refusal(path, rubric=RUBRIC, **settings):
        with pytest.raises(GraderError) as error:
            settings = Settings(standard=path, **settings)
            grader.grade(Essay("a", "Words."), rubric, out=tmp_path / "out", settings=settings)
        assert not (tmp_path / "out").exists()
        return str(error.value)

    assert "another rubric" in refusal(standard, replace(RUBRIC, out_of=20))
    assert "another engine" in refusal(standard, model="ollama:small")
    assert "Cannot read" in refusal(tmp_path / "missing.json")
    saved, damaged = standard.read_text(), tmp_path / "damaged.json"
    shift = '"shift": 0.0'
    for text in (
        "",
        "[]",
        "[" * 200_000,
        '{"format": ' + "9" * 5000 + "}",
        '{"a": "' + "x" * 30_000_000 + '"}',
        saved.replace(shift, '"shift": 1e308'),
        saved.replace('"marks": 30', '"marks": 1' + "0" * 400),
        saved[:-40],
        saved.replace(shift, '"shift": NaN'),
        saved.replace('"share": 1', '"share": 2'),
    ):
        damaged.write_text(text)
        assert "not a standard" in refusal(damaged)


@pytest.mark.parametrize("marked", [8, 30])
def test_nine_in_ten_intervals_hold_the_teachers_mark(marked):
    chance, held = np.random.default_rng(0), []
    for _ in range(25):
        skill, seen, slip = chance.normal(size=(3, 100))
        cases = [Case(n, {}, Features({"quality": n})) for n in skill + 0.5 * seen]
        marks = 50 + 10 * skill + 4 * slip
        model = fit_model(Regression(cases, Prior()), dict(enumerate(marks[:marked])))[0]
        low, high = np.array(model.errors.intervals(model.totals(cases), 0, 100)).T
        held += list((low <= marks) & (marks <= high))[marked:]
    assert np.mean(held) == pytest.approx(0.9, abs=0.04)


def test_each_calibrated_score_shows_its_interval(first):
    results, marks = first.unmarked()
    low, high = np.array([each.to_json()["interval"] for each in results]).T
    assert np.mean((low <= marks) & (marks <= high)) > 0.8
    assert np.mean(high - low) < 0.75 * np.ptp(np.percentile(marks, [5, 95]))
    assert "90% interval" in run("show", first.folder, results[0].id).stdout
    assert all(each.interval[0] <= each.score <= each.interval[1] for each in results)
    assert grader.load_results(first.folder)[0].to_json()["interval"] is None


@pytest.mark.parametrize(("size", "wanted"), [(6, 5), (24, 12)])
def test_suggest_alone_suits_the_class(tmp_path, size, wanted):
    small = Class(tmp_path / "small", size)
    named = run("calibrate", "--suggest", small.folder).stdout.split()
    assert len(set(named)) == wanted and named == grader.suggest(small.folder)
    small.mark(1)
    assert len(run("calibrate", small.folder, "--suggest", "--force").stdout.split()) == wanted - 1


def test_a_standard_whose_keys_were_sorted_gives_the_same_scores(standard, tmp_path):
    tidied = tmp_path / "tidied.json"
    tidied.write_text(json.dumps(json.loads(standard.read_text()), sort_keys=True))
    scores = [
        [each.score for each in Class(tmp_path / path.stem / "7c", 8).grade(path).results()]
        for path in (standard, tidied)
    ]
    assert scores[0] == scores[1]
