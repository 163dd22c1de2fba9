"""`judge_from: teacher`: no machine scores it, and no grade goes out without it."""

import csv
from dataclasses import replace

import pytest
from typer.testing import CliRunner

import grader
from grader import GraderError, load_results
from grader.cli import app
from grader.domain.mark import Mark
from grader.domain.rubric import Dimension, WordRange
from grader.outputs.refresh import write_outputs
from grader.review.whole_class import preview
from tests.support.pupils import to_canvas
from tests.support.reviewing import reviewing
from tests.support.sunday_library import LEVELS, RUBRIC, essay, fill, grade

MLA = Dimension("MLA", "MLA format", 100, judge_from="teacher", levels=LEVELS)
NAMES = ["ann", "bob", "cat", "dev"]


@pytest.fixture
def store(tmp_path):
    rubric = replace(RUBRIC, dimensions=(*RUBRIC.dimensions, MLA), round_to=None)
    graded = [(essay(key), grade(n, n)) for n, key in enumerate(NAMES, 1)]
    with fill(tmp_path / "results", *graded, rubric=rubric) as store:
        yield store


def sheet(store, text):
    path = store.folder.parent / "marks.csv"
    path.write_text(text, encoding="utf-8")
    return path


def mark_five_more(store, lowest, step):
    """They have no score for MLA format, so the totals count for the machine's rows alone."""
    for n in range(5):
        store.add_essays([extra := essay(f"extra{n}")])
        store.save_grade(extra, grade(1 + 0.75 * n, 1 + 0.75 * n))
    store.save_marks({f"extra{n}": Mark(score=lowest + step * n) for n in range(5)})


def calibrate_to(store, lowest, step):
    mark_five_more(store, lowest, step)
    grader.calibrate(store.folder)


def test_no_model_hears_of_it_and_the_essay_waits(classroom):
    classroom.edit_rubric("    weight: 25\n", "    weight: 25\n    judge_from: teacher\n")
    shown = classroom.grade_one().to_json()
    assert not any("Remedies" in each.text for each in classroom.server.calls)
    assert len(classroom.server.of("Student")) == 1
    assert (shown["status"], shown["score"], shown["model_score"]) == ("pending", None, None)
    assert "your score for Remedies" in shown["error"] and list(shown["dimensions"]) == ["WHY"]
    assert to_canvas(classroom.out, ["ann"], include_flagged=True)[0] == {}
    assert classroom.run().examined == 0
    classroom.edit_rubric("    weight: 75\n", "    weight: 75\n    judge_from: teacher\n")
    with pytest.raises(GraderError, match="Every dimension is left to the teacher"):
        classroom.run()


def test_a_sheet_of_that_row_alone_completes_the_grade_but_is_no_review(store):
    grader.calibrate(store.folder, sheet(store, "id,MLA format\nann,4\nbob,4\n"))
    ann, _, cat, _ = load_results(store.folder)
    assert (ann.score, ann.basis, ann.reviewed, ann.half_marked) == (62.5, "model", False, False)
    assert ann.to_json()["dimensions"]["MLA"]["judged"] == "teacher" and cat.status == "pending"
    assert to_canvas(store.folder, NAMES)[0] == {"ann": 62.5, "bob": 75}


def test_the_row_can_be_typed_into_a_copy_of_the_scores(store):
    write_outputs(store)
    text = (store.folder / "scores.csv").read_text(encoding="utf-8-sig")
    grader.calibrate(store.folder, sheet(store, text.replace(",2,2,,", ",2,2,3,")))
    assert store.marked_ids() == ["bob"] and store.result("bob").mark.dimensions == {"MLA": 3}


def test_calibration_learns_only_the_machines_dimensions(store):
    # Each total is the machine's own view of its half, with an unrelated score for the other.
    marks = sheet(store, "id,score,MLA\nann,62.5,4\nbob,37.5,1\ndev,75,2\n")
    check = grader.validate(store.folder, marks)
    assert [(each.teacher, each.machine) for each in check.pairs] == [
        (25, 25),
        (50, 50),
        (100, 100),
    ]
    grader.calibrate(store.folder, marks)
    calibrate_to(store, 25, 18.75)
    assert store.result("cat").status == "pending"
    grader.calibrate(store.folder, sheet(store, "id,MLA\ncat,1\n"))
    cat = store.result("cat")
    assert (cat.basis, cat.scores["MLA"]) == ("calibrated", 1)
    assert cat.score == pytest.approx(50, abs=5)
    assert 12.5 <= cat.shown_interval[0] <= cat.score <= cat.shown_interval[1] <= 62.5


def test_in_the_review_page_it_is_scored_and_then_the_essay_is_accepted(store):
    with reviewing(store) as teacher:
        refusal = teacher.mark("ann", action="accept", expect=400)
        assert "MLA format" in refusal["error"]
        teacher.mark("ann", scores={"MLA": "4"})
        assert (store.result("ann").score, store.result("ann").basis) == (62.5, "model")
        teacher.mark("ann", action="accept")
    ann = store.result("ann")
    assert (ann.score, ann.reviewed, ann.mark.kind) == (62.5, True, "accepted")
    grader.export(store.folder, "feedback", store.folder / "pages.html")
    assert "MLA format" in (store.folder / "pages.html").read_text(encoding="utf-8")


def test_emptying_a_machines_row_keeps_the_teachers_own_and_accepts_nothing(store):
    key = store.rubric.for_machine.dimensions[0].id
    with reviewing(store) as teacher:
        for scores in ({"MLA": "4"}, {key: "3"}, {key: ""}):
            teacher.mark("ann", scores=scores)
    assert (store.result("ann").mark.dimensions, store.result("ann").reviewed) == (
        {"MLA": 4},
        False,
    )


def test_a_second_draft_opens_and_stops_waiting_once_it_is_scored(store):
    store.add_essays([second := essay("ann", paragraphs=3)])
    store.save_grade(second, grade(2, 2))
    with reviewing(store) as teacher:
        assert "No total yet" in teacher.get("/essay", id="ann").text
        redrawn = teacher.mark("ann", scores={"MLA": "4"})["html"]
    assert 'id="notices"' in redrawn and "No total yet" not in redrawn


def test_a_total_needs_no_score_for_it_and_the_rest_are_named_as_waiting(store):
    done = grader.calibrate(store.folder, sheet(store, "id,score\nann,30\nbob,55\ndev,90\n"))
    assert "Still waiting for your score for MLA format: cat." in done.notes
    assert "90" in (store.folder / "report.html").read_text(encoding="utf-8")
    with reviewing(store) as teacher:
        assert teacher.get("/essay", id="ann").status_code == 200


def test_a_later_sheet_of_that_row_says_which_totals_it_moved_and_which_it_did_not(store):
    grader.calibrate(store.folder, sheet(store, "id,score,MLA\nann,,4\nbob,50,\n"))
    notes = grader.calibrate(store.folder, sheet(store, "id,MLA\nann,2\nbob,4\n")).notes
    assert "Replaced 1 earlier mark: ann (62.5 to 37.5)." in notes
    assert any("still stands for bob" in note for note in notes)


def with_own_row(store):
    """A copy of scores.csv as it stands, in which cat's MLA format has been typed."""
    write_outputs(store)
    with (store.folder / "scores.csv").open(encoding="utf-8-sig", newline="") as file:
        [row] = (each for each in csv.DictReader(file) if each["id"] == "cat")
    row = row | {"MLA": "3", "error": ""}
    return f"{','.join(row)}\n{','.join(row.values())}\n"


def test_an_earlier_calibrations_scores_never_pass_for_the_teachers(store):
    def calibrate_rows(share):
        rows = {n: dict.fromkeys(("CL", "EV", "MLA"), 1 + share * n) for n in range(5)}
        store.save_marks({f"extra{n}": Mark(dimensions=each) for n, each in rows.items()})
        grader.calibrate(store.folder)

    mark_five_more(store, 30, 12)
    calibrate_rows(0.6)
    copy = with_own_row(store)
    calibrate_rows(0.3)
    with pytest.raises(GraderError, match="'cat' may hold the scores of an earlier calibration"):
        grader.calibrate(store.folder, sheet(store, copy))
    grader.calibrate(store.folder, sheet(store, with_own_row(store)))
    assert store.result("cat").mark.dimensions == {"MLA": 3}


@pytest.mark.parametrize("first", ["id,MLA\nann,1\n", "id,MLA\ncat,1\n"])
def test_whole_levels_in_a_copy_of_the_scores_are_still_the_machines(tmp_path, first):
    rubric = replace(RUBRIC, dimensions=(*RUBRIC.dimensions, MLA), round_to=None, whole_levels=True)
    graded = [(essay(key), grade(n - 0.2, n - 0.2)) for n, key in enumerate(NAMES, 1)]
    with fill(tmp_path / "results", *graded, rubric=rubric) as store:
        grader.calibrate(store.folder, sheet(store, first))
        copy = with_own_row(store)
        calibrate_to(store, 25, 6)
        grader.calibrate(store.folder, sheet(store, copy))
        cat = store.result("cat")
        assert (cat.mark.dimensions, cat.basis) == ({"MLA": 3}, "calibrated")


def test_recalibrating_says_that_essays_which_wait_for_it_will_move(store):
    mark_five_more(store, 30, 6)
    assert {each.id for each in preview(store).moves} == set(NAMES)


def test_show_calls_the_waiting_essays_pending_and_ranks_none(store):
    def show(*options):
        return CliRunner().invoke(app, ["show", str(store.folder), *options]).output

    assert "pending" in show()
    assert "Not ranked" in show("--rank") and "Too close" not in show("--rank")


def test_a_flagged_essay_is_suggested_last(tmp_path):
    graded = [(essay(key, paragraphs=n), grade(n, n)) for n, key in enumerate(NAMES, 1)]
    with fill(tmp_path, *graded, rubric=replace(RUBRIC, words=WordRange(graded[1][0].words))):
        assert grader.suggest(tmp_path, 3) == NAMES[1:]


def test_keeping_an_earlier_total_keeps_the_new_drafts_own_row(store):
    store.save_marks({"ann": Mark(score=40)})
    store.add_essays([second := essay("ann", paragraphs=3)])
    store.save_grade(second, grade(2, 2))
    with reviewing(store) as teacher:
        teacher.mark("ann", scores={"MLA": "4"})
        teacher.mark("ann", action="keep")
    assert (store.result("ann").score, store.result("ann").own_scores) == (40, {"MLA": 4})


def test_calibrated_drafts_show_the_engines_own_move_and_offer_no_replaced_mark(store):
    grader.calibrate(store.folder, sheet(store, "id,MLA\nann,2\n"))
    calibrate_to(store, 50, 10)
    store.add_essays([second := essay("ann", paragraphs=3)])
    store.save_grade(second, grade(3, 3))
    grader.calibrate(store.folder)
    grader.calibrate(store.folder, sheet(store, "id,MLA,draft\nann,2,2\n"))
    shown = CliRunner().invoke(app, ["show", str(store.folder), "--drafts"]).output
    assert "Change" in shown and "1 → 3" in shown and "earlier mark" not in shown
