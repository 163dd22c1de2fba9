"""A sheet marks only the text and the flags that it was made for, and its comments are kept."""

import csv

import pytest
from typer.testing import CliRunner

import grader
from grader.cli import app
from grader.domain.mark import Mark
from grader.outputs.refresh import write_outputs
from grader.outputs.scores import write_scores
from tests.support.pupils import to_canvas
from tests.support.sunday_library import essay, fill, grade

NAMES = ["ann", "bob", "cat", "dev"]
MARKS = {"ann": 95, "bob": 40, "cat": 60, "dev": 70}


@pytest.fixture
def store(tmp_path):
    graded = [(essay(key, source=f"{key}.txt"), grade(n, 2)) for n, key in enumerate(NAMES, 1)]
    with fill(tmp_path / "results", *graded) as store:
        yield store


def calibrate(store, *arguments):
    words = ["calibrate", *map(str, (store.folder, *arguments))]
    return CliRunner().invoke(app, words, catch_exceptions=False).output


def filled(store, name, cells, *, only=None):
    with (store.folder / name).open(encoding="utf-8-sig", newline="") as file:
        rows = [row | cells.get(row["id"], {}) for row in csv.DictReader(file)]
    path = store.folder.parent / f"filled-{name}"
    with path.open("w", encoding="utf-8", newline="") as file:
        sheet = csv.DictWriter(file, only or rows[0], extrasaction="ignore")
        sheet.writeheader()
        sheet.writerows(rows)
    return path


def typed(store, text):
    path = store.folder.parent / "typed.csv"
    path.write_text(text, encoding="utf-8")
    return path


def resubmit(store):
    again = essay("ann", 3, source="ann.txt")
    store.add_essays([again])
    store.save_grade(again, grade(2, 1))


SCORED = {key: {"score": mark} for key, mark in MARKS.items()}


@pytest.mark.parametrize("only", [None, ["id", "score"]])
def test_a_sheet_from_before_a_resubmission_marks_the_earlier_draft(store, only):
    calibrate(store, "--suggest", 4)
    old = filled(store, "marks.csv", SCORED, only=only)
    resubmit(store)
    for _ in range(2):
        assert "handed in again: ann" in calibrate(store, old)
    result = store.result("ann")
    assert (result.teacher_score, result.mark.score, result.mark.stale) == (None, 95, True)
    assert [each.id for each in grader.validate(store.folder, old).pairs] == NAMES[1:]
    calibrate(store, "--suggest", 4, "--force")
    calibrate(store, filled(store, "marks.csv", SCORED))
    assert store.result("ann").teacher_score == 95


def test_a_mark_typed_in_the_rounded_column_is_not_passed_over_in_silence(store):
    write_scores(store)
    sheet = filled(store, "scores.csv", {"ann": {"score": 90}, "bob": {"rounded": 80}})
    assert "`final_score` changed nothing for bob." in calibrate(store, sheet)
    assert store.marked_ids() == ["ann"]


def test_a_sheet_that_format_1_wrote_marks_no_later_draft(store):
    rows = "".join(f"{key},,{key}.txt,{mark}\n" for key, mark in MARKS.items())
    resubmit(store)
    calibrate(store, typed(store, f"id,student,source,score\n{rows}"))
    assert [each.teacher_score for each in store.results()] == [None, 40, 60, 70]


def test_exported_scores_of_an_earlier_draft_are_nobodys_mark(store):
    write_outputs(store)
    copy = filled(store, "scores.csv", {"bob": {"score": 11}})
    resubmit(store)
    calibrate(store, copy)
    assert store.marked_ids() == ["bob"]


def test_a_mark_clears_only_the_flags_that_its_sheet_showed(store):
    store.save_class_flags({"ann": {"near_duplicate": "Like bob's."}})
    assert "did not show the flags on ann" in calibrate(store, typed(store, "id,score\nann,9\n"))
    assert "ann" not in to_canvas(store.folder, NAMES)[0]
    calibrate(store, filled(store, "scores.csv", {"ann": {"score": 15}}))
    assert to_canvas(store.folder, NAMES)[0]["ann"] == 15


def test_one_override_is_no_error(store):
    assert "No other grade has moved" in calibrate(store, typed(store, "id,score\nbob,12\n"))
    assert [each.basis for each in store.results()] == ["model", "teacher", "model", "model"]
    assert ",12," in (store.folder / "scores.csv").read_text()


def test_comment_columns_are_kept_and_a_blank_cell_erases_none(store):
    store.save_marks({"ann": Mark(comments={"EV": "From review."}, steps=("Read.",))})
    sheet = (
        "id,score,Comments,Claim comment,Notes\n"
        'ann,90,"Well done.\nTruly.",Bold.,private\nbob,,See me.,,\ncat,,absent,,\n'
    )
    assert "comments on 2 essays" in calibrate(store, typed(store, sheet))
    ann, bob, cat, _ = store.results()
    assert (ann.score, ann.summary, ann.mark.steps) == (90, "Well done.\nTruly.", ("Read.",))
    assert ann.mark.comments == {"EV": "From review.", "CL": "Bold."}
    assert (bob.basis, bob.summary, cat.mark) == ("model", "See me.", None)


def test_only_a_summary_that_was_typed_over_is_the_teachers(store):
    write_outputs(store)
    calibrate(store, filled(store, "scores.csv", {"ann": {"score": 9}, "bob": {"summary": "Hm."}}))
    assert [each.mark and each.mark.summary for each in store.results()] == [
        None,
        "Hm.",
        None,
        None,
    ]
