"""Which marks teach, what they teach, and when they release the class."""

from dataclasses import replace

import numpy as np
import pytest
from typer.testing import CliRunner

import grader
from grader import GraderError
from grader.cli import app
from grader.domain.rubric import Dimension, Level
from grader.measurement.calibration import next_to_mark
from grader.outputs.refresh import write_outputs
from grader.store import Store
from tests.support.graded_class import RUBRIC, Class


@pytest.fixture
def room(tmp_path):
    return Class(tmp_path / "room", 24)


@pytest.fixture(scope="module")
def standard(tmp_path_factory):
    first = Class(tmp_path_factory.mktemp("year") / "first", 40)
    first.calibrate(first.first(20), save=first.folder / "standard.json")
    return first.folder / "standard.json"


@pytest.fixture(params=["nothing", "her marks", "a standard"])
def started(request, room, standard):
    if request.param == "her marks":
        room.calibrate(room.first(8))
    elif request.param == "a standard":
        room.grade(standard)
    with Store(room.folder) as store:
        write_outputs(store)
    return room


def run(room, *arguments):
    words = ["calibrate", *map(str, (room.folder, *arguments))]
    return CliRunner().invoke(app, words, catch_exceptions=False).output


def to_mark(room):
    with Store(room.folder) as store:
        return next_to_mark(store)


def flag(room, *ids):
    with Store(room.folder) as store:
        store.save_class_flags({key: {"near_duplicate": "Like another."} for key in ids})


@pytest.mark.parametrize(
    "marks", [{"pupil-20": 0}, {"pupil-20": 55}, {"pupil-20": 0, "pupil-21": 0}]
)
def test_an_override_changes_one_grade(started, marks):
    before, held = started.scores(), started.holds()
    assert started.calibrate(marks).moves == []
    assert (started.scores(), started.holds()) == (before | marks, held)


def test_changed_rows_in_a_copy_of_the_scores_move_no_classmate_then_or_later(started):
    changes = {f"pupil-{n}": started.marks[f"pupil-{n}"] + 7 for n in range(12, 22)}
    before = started.scores()
    assert "10 marks changed in a copy" in run(started, started.copy_of_scores(changes))
    assert started.scores() == before | changes
    if not started.holds():
        grader.calibrate(started.folder)
        assert started.scores() == before | changes


@pytest.mark.parametrize("with_standard", [False, True])
@pytest.mark.parametrize("samples", [5, 12])
def test_flagged_essays_and_far_marks_teach_nothing(tmp_path, standard, with_standard, samples):
    found = []
    for name, others in (("a", {}), ("b", {"pupil-20": 45, "pupil-21": 0, "pupil-22": 3})):
        room = Class(tmp_path / name / "room", 24)
        if with_standard:
            room.grade(standard)
        flag(room, "pupil-20")
        done = room.calibrate(room.first(samples) | others)
        found.append(room.scores())
    assert found[1] == found[0] | others and done.calibration.marks == samples
    assert any("flagged" in note and "pupil-20" in note for note in done.notes)
    assert any("far from" in note and "pupil-21, pupil-22" in note for note in done.notes)


def test_nothing_is_fitted_on_four_marks_and_the_fifth_releases_the_class(room):
    before, five = room.scores(), to_mark(room)
    assert five == grader.suggest(room.folder, 5) == grader.suggest(room.folder)[:5]
    four = {key: room.marks[key] for key in five[:4]}
    said = run(room, room.sheet(four))
    assert "at least 5" in said and f"not released yet. Mark {five[4]}," in said
    assert (room.scores(), room.holds()) == (before | four, {"provisional"})
    with pytest.raises(GraderError, match="at least 5"):
        grader.calibrate(room.folder, save=room.folder / "standard.json")
    said = run(room, room.sheet({five[4]: room.marks[five[4]]}))
    assert (room.holds(), to_mark(room)) == (set(), [])
    after = {each.id: each.score for each in room.unmarked()[0]}
    most = max(after, key=lambda key: abs(after[key] - before[key]))
    assert "19 unmarked essays moved" in said and f"{before[most]:g} to {after[most]:g}" in said
    assert "Usually within" in said and "The class is released" in said
    report = (room.folder / "report.html").read_text(encoding="utf-8")
    assert "Cross-validated agreement with 5" in report and "too few" not in report


def test_reversed_marks_are_not_fitted_and_hold_the_class_until_they_are_put_right(started):
    before, honest = started.scores(), started.first(10)
    reversed_marks = {key: 100 - mark for key, mark in honest.items()}
    done = started.calibrate(reversed_marks)
    assert (done.calibration, done.released) == (None, False) and "run against" in done.problem
    assert (started.scores(), started.holds()) == (before | reversed_marks, {"failed_fit"})
    with pytest.raises(GraderError, match="run against"):
        grader.calibrate(started.folder, save=started.folder / "standard.json")
    assert started.calibrate(honest).released and started.holds() == set()


def test_a_fit_that_is_worse_than_what_stands_is_not_applied(room):
    """She gives the engine's own scores, but for a few points on its weakest essay."""
    before = room.scores()
    ranked = sorted(before, key=before.get)
    marks = {key: before[key] for key in (ranked[0], *ranked[10:14])}
    marks[ranked[0]] -= 3
    marks[ranked[13]] -= 1
    done = room.calibrate(marks)
    assert (done.moves, done.released) == ([], True) and "were kept" in done.calibration.notes[0]
    assert room.scores() == before | marks


@pytest.mark.parametrize(("slope", "shift"), [(1, -30), (1, 12), (2, -75)])
def test_totals_on_another_level_change_the_scale_and_no_row(room, slope, shift):
    before = room.results()
    wanted = {key: round(slope * each.score + shift, 2) for key, each in before.items()}
    room.calibrate({key: wanted[key] for key in room.first(6)}, "score (out of 100)")
    for key, after in room.results().items():
        assert after.score == pytest.approx(wanted[key], abs=0.1)
        assert after.scores == pytest.approx(before[key].scores, abs=0.05)


def test_totals_keep_the_classs_levels_and_lift_no_row_where_nothing_was_found(tmp_path):
    room = Class(tmp_path / "room", 30, silent=range(0, 30, 3))
    before = room.results()
    room.calibrate({key: mark + 28 for key, mark in room.first(15).items()})
    rest = room.unmarked()[0]
    assert room.bias() == pytest.approx(28, abs=5)
    assert abs(np.mean([e.rubric_score - before[e.id].rubric_score for e in rest])) < 4
    silent = [each.scores["why"] for each in rest if each.nothing_found]
    assert len(silent) == 5 and max(silent) <= 40


@pytest.mark.parametrize("heading", ["why,how", "why,score"])
def test_marks_for_a_row_set_that_rows_level(room, heading):
    before = room.results()
    other = heading.split(",")[1]
    given = {key: (before[key].scores["why"] - 30, before[key].scores["how"]) for key in before}
    second = {key: rows[1] if other == "how" else sum(rows) / 2 + 20 for key, rows in given.items()}
    room.calibrate({key: f"{given[key][0]},{second[key]}" for key in room.first(8)}, heading)
    for each in room.unmarked()[0]:
        assert tuple(each.scores.values()) == pytest.approx(given[each.id], abs=1)
        assert each.score == pytest.approx(each.rubric_score + 20 * (other == "score"), abs=1)


def test_marks_for_rows_are_put_on_the_rubrics_own_scale_once(tmp_path):
    room = Class(tmp_path / "room", 24, rubric=replace(RUBRIC, scale=((0, 0.5), (1, 1))))
    room.calibrate({key: f"{n},{n}" for key, n in room.first(12).items()}, "why,how")
    results, marks = room.unmarked()
    assert np.mean([each.rubric_score for each in results] - marks) == pytest.approx(0, abs=4)
    for each in results:
        assert each.score == pytest.approx(50 + each.rubric_score / 2, abs=0.01)
        assert each.interval[0] <= each.score <= each.interval[1]


def test_with_one_row_the_total_is_that_row(tmp_path):
    room = Class(tmp_path / "room", 24, rubric=replace(RUBRIC, dimensions=RUBRIC.dimensions[:1]))
    assert room.calibrate(room.first(10)).calibration.scale == ()
    assert room.bias() == pytest.approx(0, abs=4)


def test_a_lone_row_where_nothing_was_found_stays_low_and_is_graded_on_her_scale(tmp_path):
    rubric = replace(RUBRIC, dimensions=RUBRIC.dimensions[:1])
    room = Class(tmp_path / "room", 24, rubric=rubric, silent=(0, 20))
    room.calibrate({key: mark + 30 for key, mark in room.first(12).items()})
    marked, unmarked = (room.results()[key] for key in ("pupil-0", "pupil-20"))
    assert room.bias() == pytest.approx(30, abs=5) and room.holds() == set()
    assert marked.scores == unmarked.scores == {"why": 40} and marked.rubric_score == 40
    assert unmarked.score == rubric.grade(40, unmarked.scale) > 45


def test_totals_lift_no_row_off_its_lowest_level_though_it_has_a_quotation(tmp_path):
    why, how = RUBRIC.dimensions
    why = replace(why, levels=(Level(100), Level(72), Level(64)))
    room = Class(tmp_path / "room", 30, rubric=replace(RUBRIC, dimensions=(why, how)))
    low = {key: each.scores["why"] for key, each in room.results().items()}
    room.calibrate(room.first(12))
    after = [(each.scores["why"], low[each.id]) for each in room.unmarked()[0]]
    assert any(64 < then < 68 for _, then in after)
    assert all(now <= max(then, 64) for now, then in after if then < 68)


def by_strength(room):
    scores = room.scores()
    return sorted(scores, key=scores.get)


def test_on_a_short_scale_a_zero_teaches_only_on_a_weak_essay(tmp_path):
    room = Class(tmp_path / "room", 24, rubric=replace(RUBRIC, out_of=3))
    ranked = by_strength(room)
    marks = dict(zip(ranked[2::4], (1, 1, 1, 1, 2, 2), strict=True))
    done = room.calibrate(marks | {ranked[0]: 0, ranked[11]: 0})
    assert done.calibration.marks == 7 and done.notes[-1].endswith(f"not fitted: {ranked[11]}.")


@pytest.mark.parametrize("weakest", [33, 49])
def test_ties_do_not_make_ordinary_marks_seem_far(room, weakest):
    totals = (weakest, 33, 50, 50, 50, 50, 50, 50, 50, 67, 67, 83)
    done = room.calibrate(dict(zip(by_strength(room)[::2], totals, strict=True)))
    assert done.calibration.marks == 12 and done.released


def test_a_zero_on_the_weakest_essay_does_not_hide_that_the_marks_are_reversed(room):
    before, ranked = room.scores(), by_strength(room)
    marks = dict(zip(ranked[6::3], (60, 52, 44, 36, 30, 24), strict=True)) | {ranked[0]: 0}
    room.calibrate(marks, "score (out of 100)")
    assert "run against" in grader.calibrate(room.folder).problem
    assert room.scores() == before | marks


def test_reversed_marks_are_not_fitted_on_the_few_of_them_that_happen_to_rise(room):
    before, ranked = room.scores(), by_strength(room)
    marks = dict(zip(ranked[1::3], (90, 88, 50, 50, 49, 52, 51, 12), strict=True))
    assert "run against" in room.calibrate(marks).problem
    assert room.scores() == before | marks


def test_marks_that_agree_only_without_the_worst_of_them_do_not_release_the_class(room):
    ranked = by_strength(room)
    marks = {key: room.marks[key] + 20 for key in ranked[2::4]}
    done = room.calibrate(marks | {ranked[-1]: 10})
    assert (done.calibration.marks, done.released) == (6, False)
    assert room.calibrate({key: room.marks[key] + 20 for key in ranked[3:19:4]}).released


def test_marks_that_may_be_on_another_scale_are_refused_with_the_cure(started):
    before, marks = started.scores(), {"pupil-20": 12, "pupil-21": 15, "pupil-22": 19}
    with pytest.raises(GraderError, match=r"another scale.*`score \(out of 20\)`"):
        started.calibrate(marks)
    assert started.scores() == before
    assert "another scale" in grader.validate(started.folder, started.sheet(marks)).notes[0]
    started.calibrate(marks, "score (out of 20)")
    assert started.scores()["pupil-20"] == 60
    started.calibrate(marks, "score (out of 100)")
    assert started.scores()["pupil-20"] == 12


def test_low_marks_on_flagged_essays_are_no_sign_of_another_scale(room):
    marks = {"pupil-20": 12, "pupil-21": 15, "pupil-22": 19}
    flag(room, *marks)
    room.calibrate(marks)
    assert marks.items() <= room.scores().items()


def test_a_copy_from_before_a_change_of_scale_is_not_taken_for_marks(room):
    engine = {key: room.scores()[key] for key in room.first(6)}
    room.calibrate({key: score + 10 for key, score in engine.items()})
    copy = room.copy_of_scores({"pupil-20": 33})
    copy.write_text(
        "\n".join(copy.read_text().splitlines()[:1] + copy.read_text().splitlines()[7:])
    )
    room.calibrate({key: score - 10 for key, score in engine.items()})
    with pytest.raises(GraderError, match="earlier machine score"):
        grader.calibrate(room.folder, copy)


def test_forgetting_a_sample_leaves_no_trace_of_it_and_moves_no_one(room):
    room.calibrate(room.first(12))
    before = room.scores()
    grader.forget(room.folder, "pupil-11")
    assert b"pupil-11" not in (room.folder / "grades.db").read_bytes()
    assert room.scores() | {"pupil-11": before["pupil-11"]} == before


def test_a_sheet_of_the_teachers_own_row_is_not_called_too_few(tmp_path):
    rows = (*RUBRIC.dimensions, Dimension("MLA", "MLA", 1, judge_from="teacher"))
    room = Class(tmp_path / "room", 8, rubric=replace(RUBRIC, dimensions=rows))
    said = run(room, room.sheet(dict.fromkeys(room.marks, 100), "MLA"))
    assert "Stored 8 marks" in said and "at least" not in said and "too" not in said
    assert None not in room.scores().values()
