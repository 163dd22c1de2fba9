"""The scale as a step of its own, and what holds a grade back, on scores known in advance."""

import csv
from dataclasses import replace

import pytest

import grader as api
from grader import GraderError
from grader.domain.mark import Calibration, Mark
from grader.domain.rubric import Dimension
from grader.outputs.refresh import write_outputs
from grader.review.whole_class import score_everyone
from tests.support.pupils import to_canvas
from tests.support.reviewing import reviewing
from tests.support.sunday_library import LEVELS, RUBRIC, essay, fill, grade

PLAIN = replace(RUBRIC, round_to=None)
MLA = Dimension("MLA", "MLA format", 25, judge_from="teacher", levels=LEVELS)
NAMES = ["ann", "bob", "cat", "dev"]
KINDER = ((0, 0.5), (1, 1))


def fit(scale=(), agrees=True):
    return Calibration({"checked": 0}, 5, 0.8, (0.5, 0.9), False, scale=scale, agrees=agrees)


def unchecked(tmp_path, rubric=PLAIN):
    """Their rubric scores are 25, 50, 75 and 100."""
    graded = [(essay(key), grade(n, n)) for n, key in enumerate(NAMES, 1)]
    return fill(tmp_path / "results", *graded, rubric=rubric, accepted=False)


@pytest.fixture
def store(tmp_path):
    with unchecked(tmp_path) as store:
        yield store


def sent(store, **options):
    return to_canvas(store.folder, NAMES, accept=False, **options)[0]


def held(store, key):
    return store.result(key).to_json()["held"]


def sheet(store):
    write_outputs(store)
    with (store.folder / "scores.csv").open(encoding="utf-8-sig") as file:
        return {row["id"]: row for row in csv.DictReader(file)}


def hand_in_again(store, key, paragraphs=3):
    store.add_essays([draft := essay(key, paragraphs)])
    store.save_grade(draft, grade(4, 4))


def test_an_unchecked_class_goes_out_only_as_provisional_and_the_student_is_told(store, grader):
    to_pages = ("export", "results", "--to", "feedback", "--output", "pages.html", "--force")
    pages = store.folder.parent / "pages.html"
    assert "add --provisional" in grader(*to_pages, expect=2).stderr and not pages.exists()
    assert held(store, "ann") == ["provisional"] and sheet(store)["ann"]["held"] == "provisional"
    assert sent(store, include_flagged=True) == {}
    store.save_marks({"dev": Mark(score=90)})
    assert sent(store) == {"dev": 90}
    grader(*to_pages, "--provisional")
    assert pages.read_text("utf-8").count("This grade is provisional") == 3


def test_accepting_the_class_releases_it_until_the_setup_changes(store):
    store.save_class_flags({"bob": {"near_duplicate": "It is like cat's."}})
    with reviewing(store) as teacher:
        asked = teacher.client.post(teacher.link("/class/preview"), json={}).json()["html"]
        assert "3 essays" in asked and "from 25 to 100" in asked and sent(store) == {}
        teacher.client.post(teacher.link("/class/accept"), json={}).raise_for_status()
    assert sent(store) == {"ann": 25, "cat": 75, "dev": 100}
    assert (store.result("ann").basis, store.result("ann").provisional) == ("model", False)
    store.use_setup(replace(store.setup, scorer="newer"))
    store.save_grade(essay("ann"), grade(2, 2))
    assert held(store, "ann") == ["provisional"] and held(store, "cat") == ["not_graded"]


def test_only_a_fit_that_agrees_releases_and_one_that_fails_holds(store):
    store.save_calibration(fit(agrees=False), {})
    assert sent(store) == {}
    store.save_calibration(fit(), {})
    assert sent(store).keys() == set(NAMES)
    hand_in_again(store, "ann")  # as a run that was killed leaves it, before the fit reaches it
    assert held(store, "ann") == ["provisional"]
    store.accept_class()
    store.save_failed_fit("Your marks run against the scores.")
    assert held(store, "bob") == ["failed_fit"]
    assert sent(store, provisional=True, include_flagged=True) == {}
    store.accept_class()
    assert sent(store).keys() == set(NAMES)


def test_the_machine_never_takes_the_place_of_a_mark_that_went_stale(store):
    store.accept_class()
    store.save_marks({"ann": Mark(score=0), "bob": Mark("edited", dimensions={"CL": 1})})
    hand_in_again(store, "ann")
    store.save_marks({"ann": Mark("edited", removed=("a note",))})
    assert held(store, "ann") == ["stale_mark"]
    hand_in_again(store, "ann", paragraphs=4)
    assert (held(store, "ann"), held(store, "bob")) == (["stale_mark"], ["unfinished_mark"])
    assert sent(store, provisional=True, include_flagged=True).keys() == {"cat", "dev"}
    with reviewing(store) as teacher:
        assert "Stale mark" in teacher.get("/essay", id="ann").text
        teacher.mark("ann", action="keep")
    assert sent(store)["ann"] == 0


def test_a_point_on_which_the_reader_was_torn_holds_until_she_decides(store):
    graded = grade(2, 2)
    rows = graded.verdict.dimensions
    rows["EV"] = replace(rows["EV"], unsure=("It costs little.",))
    store.save_grade(essay("bob"), graded)
    store.accept_class()
    assert "It costs little." in store.result("bob").held["unsure"]
    assert "bob" not in sent(store, provisional=True, include_flagged=True)
    with reviewing(store) as teacher:
        teacher.mark("bob", scores={"EV": "3"})
    assert sent(store)["bob"] == 62.5


def test_a_learnt_scale_moves_only_the_grades_that_are_the_machines(store):
    store.save_marks({"ann": Mark(score=60), "cat": Mark(dimensions={"CL": 3, "EV": 3})})
    before = {each.id: each.to_json() for each in store.results()}
    store.save_calibration(fit(KINDER), {})
    assert sent(store) == {"ann": 60, "bob": 75, "cat": 75, "dev": 100}
    for result in store.results():
        for name in ("dimensions", "summary", "margin", "next_steps", "rubric_score"):
            assert result.to_json()[name] == before[result.id][name]
    assert [sheet(store)["bob"][name] for name in ("score", "rubric_score")] == ["75", "50"]
    assert "Rubric 4 of 8 (50 of 100). Grade 75 of 100." in (
        store.folder / "report.html"
    ).read_text("utf-8")
    store.save_marks({"bob": Mark("edited", dimensions={"CL": 3, "EV": 2})})
    store.save_calibration(fit(((0, 0), (1, 0.5))), {})
    assert sent(store) == {"ann": 60, "bob": 81.25, "cat": 75, "dev": 50}


def test_an_earlier_draft_keeps_the_scale_that_it_was_graded_on(store):
    store.save_calibration(fit(KINDER), {})
    hand_in_again(store, "bob")
    store.save_calibration(fit(((1, 0.9),)), {})
    assert [each.score for each in store.result("bob").drafts] == [75, 90]


def test_with_one_row_the_total_is_that_row(tmp_path):
    one_row = replace(PLAIN, dimensions=PLAIN.dimensions[:1])
    with unchecked(tmp_path, one_row) as store:
        store.save_marks({"ann": Mark(score=77.7)})
        ann = store.result("ann")
        assert (ann.scores, ann.rubric_score, ann.working) == ({"CL": 3.11}, 77.7, "")
        store.use_setup(replace(store.setup, rubric=replace(one_row, scale=KINDER)))
        store.save_marks({"ann": Mark(score=75)})
        assert (store.result("ann").scores, store.result("ann").rubric_score) == ({"CL": 2}, 50)


def test_the_teachers_row_shows_a_subtotal_and_is_set_for_everyone(tmp_path):
    with unchecked(tmp_path, replace(PLAIN, dimensions=(*PLAIN.dimensions, MLA))) as store:
        store.accept_class()
        assert store.result("bob").working == "Subtotal 40 of 80."
        assert [sheet(store)["bob"][key] for key in ("score", "subtotal", "held")] == [
            "",
            "40",
            "teacher_row",
        ]
        store.save_marks({"ann": Mark(dimensions={"MLA": 1}), "dev": Mark(score=0)})
        hand_in_again(store, "dev")
        for row, typed in ("MLA", "5"), ("MLA", ""), ("CL", "4"):
            with pytest.raises(GraderError):
                score_everyone(store, row, typed)
        assert list(score_everyone(store, "MLA", "4")) == ["bob", "cat", "dev"]
        assert sent(store) == {"ann": 25, "bob": 60, "cat": 80}
        store.save_calibration(fit(KINDER), {})
        assert sent(store)["ann"] == 55  # her own 5 points, and the machine's 20 scaled to 50


def test_a_teachers_row_is_no_failure_and_grade_ends_on_five_essays_to_mark(classroom, grader):
    classroom.edit_rubric("    weight: 25\n", "    weight: 25\n    judge_from: teacher\n")
    classroom.fill(6)
    done = grader(*classroom.command())
    assert "6 of 6 essays graded" in done.stderr and "56.25 of 75" in done.stdout
    named = done.stderr.splitlines()[-1].rpartition(": ")[2].split(", ")
    assert named == api.suggest(classroom.out, 5) and len(named) == 5


def test_a_scale_in_the_rubric_regrades_nothing_and_changes_only_the_grade(classroom):
    before = classroom.grade_one().to_json()
    classroom.edit_rubric("questions:", "scale: {0%: 50, 50%: 70%, 100%: 100}\nquestions:")
    run = classroom.run()
    [result] = run.results()
    assert (run.examined, result.rubric_score, result.score) == (0, 75, 85)
    assert run.rubric_changes == ["Scale: none → 0% earns 50, 50% earns 70, 100% earns 100"]
    changed = {name for name, value in result.to_json().items() if value != before[name]}
    assert changed == {"score", "final_score", "machine_score"}


@pytest.mark.parametrize(
    ("scale", "cure"),
    [
        ("{0: 50, 50: 75}", "from 0% to 100%"),
        ("{4: Excellent, 3: Good}", 'under "levels"'),
        ("{50%: 80, 60%: 70}", "never earn less"),
        ("{100%: 120}", "more than the whole mark"),
        ("{50%: B}", "finite number"),
        ("{50%: 70, 50.0%: 75}", "twice"),
        ("60-95", "0%: 50"),
    ],
)
def test_a_scale_that_is_unclear_is_refused(classroom, scale, cure):
    classroom.edit_rubric("questions:", f"scale: {scale}\nquestions:")
    with pytest.raises(GraderError, match=cure):
        api.load_rubric(classroom.rubric)
