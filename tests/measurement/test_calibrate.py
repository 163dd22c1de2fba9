"""Calibration, through the command and a real results folder."""

import csv
import random
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

import grader as package
from grader.cli import app
from grader.domain.grade import DimensionScore, Features, Grade, Verdict
from grader.domain.mark import Mark
from grader.errors import GraderError
from grader.measurement.agreement import pearson, qwk
from grader.measurement.calibration import calibrate, held_out_scores, refresh
from grader.measurement.profile import Profile
from grader.outputs.refresh import write_outputs
from tests.support.writing import ESSAY, TRAFFIC, add, examine, fill, pupils, without

PUPILS = pupils(40)
MARKS = {key: mark for key, (_, mark) in PUPILS.items()}
MARKED, REST = list(PUPILS)[:20], list(PUPILS)[20:]


@pytest.fixture(scope="module")
def grades():
    return {key: (text, examine(text)) for key, (text, _) in PUPILS.items()}


@pytest.fixture
def store(grades, tmp_path):
    with fill(tmp_path / "results", grades) as store:
        yield store


def mark(store, ids=MARKED, kind="independent", marks=MARKS):
    store.save_marks({key: Mark(kind, marks[key]) for key in ids})


def run(store, *arguments):
    words = ["calibrate", *map(str, (store.folder, *arguments))]
    return CliRunner().invoke(app, words, catch_exceptions=False).output


def sheet(store, rows):
    path = store.folder.parent / "mine.csv"
    path.write_text("id,score\n" + "".join(f"{key},{score}\n" for key, score in rows))
    return path


def machine(store, ids=REST):
    return [result.machine_score for result in store.results(ids)]


def scored_as(grade, share):
    dimensions = {each.id: DimensionScore(4 * share) for each in TRAFFIC.dimensions}
    return replace(grade, verdict=Verdict("", dimensions))


def test_calibrating_brings_the_rest_to_the_teachers_level_and_spread(store):
    wanted = [MARKS[key] for key in REST]
    before = machine(store)
    said = run(store, sheet(store, [*((key, MARKS[key]) for key in MARKED), (REST[0], "")]))
    after = machine(store)
    assert qwk(after, wanted) > max(0.9, qwk(before, wanted))
    assert np.std(after) == pytest.approx(np.std(wanted), rel=0.15)
    assert "Skipped 1 blank mark" in said and "95% interval" in said
    assert "calibrated" in (store.folder / "scores.csv").read_text()
    for result in store.results(MARKED):
        assert (result.basis, result.score) == ("teacher", MARKS[result.id])
    for result, original in zip(store.results(REST), before, strict=True):
        assert (result.basis, result.model_score) == ("calibrated", original)
        assert result.rubric_score == TRAFFIC.total(
            {k: d.score for k, d in result.dimensions.items()}
        )


def test_later_essays_get_the_same_fit_and_the_rubric_still_steers(store, grades):
    mark(store)
    calibrate(store)
    before = machine(store)
    later = {part: without(part) for part in ("health", "trade", "access", "cost")}
    later |= {"whole": ESSAY, "twice": f"{ESSAY}\n\n{ESSAY}"}
    add(store, {key: (text, examine(text)) for key, text in later.items()})
    add(store, {"again": grades[REST[0]]})
    assert refresh(store) == []
    assert machine(store, [*REST, "again"]) == [*before, before[0]]
    whole = store.result("whole").adjusted
    assert store.result("twice").adjusted == whole
    for part in ("health", "trade", "access", "cost"):
        cut = store.result(part).adjusted
        assert max(whole, key=lambda key: whole[key] - cut[key]) == part


def test_a_held_out_score_owes_nothing_to_its_own_mark(store):
    assert held_out_scores(store) == {}
    mark(store)
    calibrate(store)
    first, (changed, other) = held_out_scores(store), MARKED[:2]
    store.save_marks({changed: Mark(score=MARKS[changed] + 8)})
    calibrate(store)
    second = held_out_scores(store)
    assert set(first) == set(MARKED)
    assert (
        second[changed] == pytest.approx(first[changed], abs=0.2) and second[other] != first[other]
    )


def test_an_engine_that_does_not_follow_the_marks_loses_its_weight(grades, tmp_path):
    flat = {key: (text, scored_as(grade, 0.5)) for key, (text, grade) in grades.items()}
    with fill(tmp_path, flat) as store:
        mark(store)
        assert "given no weight" in run(store)
        assert pearson(machine(store), [MARKS[key] for key in REST]) > 0.85


@pytest.mark.parametrize("measured", [True, False])
def test_an_engine_that_sees_what_the_measures_miss_is_followed(grades, tmp_path, measured):
    chance = random.Random(2)
    marks = {key: chance.randint(20, 90) for key in PUPILS}
    seer = {key: (text, scored_as(g, marks[key] / 200)) for key, (text, g) in grades.items()}
    if not measured:
        seer = {key: (text, replace(g, features=Features())) for key, (text, g) in seer.items()}
    with fill(tmp_path, seer) as store:
        mark(store, marks=marks)
        assert calibrate(store).reliable
        assert qwk(machine(store), [marks[key] for key in REST]) > 0.9


def test_marks_that_nothing_explains_release_nothing(store):
    chance = random.Random(3)
    mark(store, marks={key: chance.randint(20, 90) for key in MARKED})
    assert "not released" in run(store)
    assert store.result(REST[0]).held


def test_marks_for_dimensions_move_those_dimensions(store):
    def levels(harsh):
        for key in MARKED:
            given = {row.id: MARKS[key] / 25 + harsh.get(row.id, 0) for row in TRAFFIC.dimensions}
            store.save_marks({key: Mark(dimensions=given)})
        calibrate(store)
        rest = list(store.results(REST))
        found = {
            key: [e for e in rest if key not in e.nothing_found] for key in ("health", "trade")
        }
        return {key: np.mean([each.adjusted[key] for each in own]) for key, own in found.items()}

    even, moved = levels({}), levels({"health": -0.6, "trade": 0.6})
    # A few marks move a row most of the way, and no score can pass the top of its scale.
    assert 0.35 < moved["trade"] - even["trade"] < 0.7
    assert 0.35 < even["health"] - moved["health"] < 0.7


def test_only_unaided_marks_are_counted_and_accepted_ones_are_not_fitted(store):
    mark(store, MARKED[:5])
    mark(store, MARKED[5:12], "edited")
    mark(store, MARKED[12:], "accepted")
    add(store, {"failed": ("Some text.", Grade("failed", error="No reply."))})
    store.save_marks({"failed": Mark(score=50)})
    said = run(store)
    assert "Fitted to 12 marks" in said and "agreement with 5 marks" in said
    assert "1 mark with no machine grade" in said
    assert store.result("failed").score == 50


def exported(store, changes):
    with (store.folder / "scores.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = [row | changes.get(row["id"], {}) for row in csv.DictReader(file)]
    copy = store.folder / "copy.csv"
    with copy.open("w", newline="") as file:
        csv.writer(file).writerows([rows[0], *(row.values() for row in rows)])
    return copy


def test_exported_scores_are_not_taken_for_the_teachers_marks(store):
    mark(store)
    run(store)
    copy = exported(store, {REST[-1]: {"score": 77}})
    run(store, copy)
    assert (store.result(REST[-1]).mark.kind, store.result(REST[-1]).score) == ("edited", 77)
    mark(store, REST[:5])
    run(store)
    with pytest.raises(GraderError, match="earlier machine score"):
        run(store, copy)
    assert len(store.marked_ids()) == 26


def test_a_copy_made_before_calibrating_means_the_same_afterwards(store):
    write_outputs(store)
    with pytest.raises(GraderError, match="only the machine's own scores"):
        package.validate(store.folder, exported(store, {}))
    changes = {key: {"score": MARKS[key]} for key in MARKED} | {REST[0]: {"health": 1}}
    copy = exported(store, changes)
    assert len(package.validate(store.folder, copy).pairs) == 21
    package.calibrate(store.folder, sheet(store, [(key, MARKS[key]) for key in MARKED]))
    before = machine(store)
    package.calibrate(store.folder, copy)
    assert machine(store) == before and len(store.marked_ids()) == 21


def test_the_api_calibrates_and_validates(store):
    marks = sheet(store, [(key, MARKS[key]) for key in MARKED])
    before = package.validate(store.folder, marks)
    done = package.calibrate(str(store.folder), str(marks))
    after = package.validate(store.folder, marks)
    assert (done.calibration.marks, done.rescored) == (20, 20)
    assert (before.calibrated, after.calibrated) == (False, True)
    assert after.comparison.machine.qwk.value == pytest.approx(done.calibration.qwk)
    assert "calibrated" in (store.folder / "scores.csv").read_text()


def test_an_old_sheet_does_not_mark_a_new_text_or_quietly_undo_a_later_mark(store, grades):
    marks = sheet(store, [(key, MARKS[key]) for key in MARKED])
    run(store, marks)
    add(store, {"p00": grades[REST[0]]})
    store.save_marks({"p01": Mark(score=99)})
    said = run(store, marks)
    assert "handed in again: p00" in said and "Replaced 1 earlier mark: p01 (99 to" in said
    assert store.result("p00").basis == "calibrated"


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([("p00", 40), ("nobody", 50)], "row 3"),
        ([("p00", 140), ("p01", 50)], "out of range"),
    ],
)
def test_a_bad_sheet_changes_nothing(store, rows, message):
    with pytest.raises(GraderError, match=message):
        run(store, sheet(store, rows))
    assert store.calibration() is None and not any(each.mark for each in store.results())


def test_too_few_marks_are_kept_with_their_comments(store):
    store.save_marks({"p00": Mark(summary="See me.")})
    assert "at least 5" in run(store, sheet(store, [("p00", 40), ("p01", 60)]))
    assert (store.result("p00").score, store.result("p00").summary) == (40, "See me.")


def test_a_new_rubric_is_refitted_as_its_marked_essays_are_graded(store, grades):
    assert refresh(store) == []
    mark(store)
    calibrate(store)
    store.use_setup(replace(store.setup, rubric=replace(TRAFFIC, title="Second draft")))
    assert "cannot be refitted" in refresh(store)[0]
    add(store, {key: grades[key] for key in MARKED[:5]})
    assert "refitted to your 5 marks" in refresh(store)[0]
    add(store, grades)
    assert "refitted to your 20 marks" in refresh(store)[0]
    assert store.result(REST[0]).basis == "calibrated" and refresh(store) == []


def test_undo_restores_the_engines_scores_and_keeps_the_marks(store):
    before = machine(store)
    mark(store)
    run(store)
    run(store, "--undo")
    assert machine(store) == before and store.result(MARKED[0]).basis == "teacher"
    assert "no calibration" in run(store, "--undo")


def test_suggest_writes_a_sheet_across_the_range_that_calibrate_reads(store, grader):
    path, totals = store.folder / "marks.csv", sorted(machine(store, PUPILS))
    named = grader("calibrate", store.folder, "--suggest", 10).stdout.split()
    chosen = machine(store, named)
    assert len(set(named)) == 10 and min(chosen) <= totals[5] and max(chosen) >= totals[-6]
    lines = path.read_text(encoding="utf-8-sig").splitlines()
    filled = [f"{key},,,{MARKS[key]},,,,," for key in named]
    assert lines[1:] == [f"{key},,,,,,,," for key in named]
    path.write_text("\n".join([lines[0], *filled]))
    with pytest.raises(GraderError, match="--force"):
        run(store, "--suggest", 10)
    assert "Fitted to 10 marks" in run(store, path)
    assert not set(run(store, "--suggest", 30, "--force").split()) & set(named)


@given(st.floats(-20, 120), st.lists(st.floats(0, 4), min_size=5, max_size=5))
def test_shared_out_scores_stay_in_range_and_add_up(total, engine):
    scores = dict(zip((each.id for each in TRAFFIC.dimensions), engine, strict=True))
    shared = Profile.neutral(TRAFFIC).levels(TRAFFIC, total / 100, scores, ())
    assert all(0 <= each <= 4 for each in shared.values())
    assert TRAFFIC.total(shared) == pytest.approx(min(max(total, 0), 100), abs=0.13)
