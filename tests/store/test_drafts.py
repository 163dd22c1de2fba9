"""A second draft beside the first: in the terminal, the JSON, the review page and the student's."""

import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import html
from typer.testing import CliRunner

import grader
from grader.cli import app
from grader.domain.essay import Essay
from grader.domain.feedback import NextStep
from grader.domain.mark import Calibration, Mark
from grader.text.diff import edits
from tests.support.pupils import story
from tests.support.reviewing import reviewing
from tests.support.sunday_library import CLAIM, COST, FILLER, fill, grade

FIRST = f"{CLAIM} {FILLER}\n\n{COST}"
FIGURE = "The <council> puts it at £9,000 a year."
SECOND = f"{FIRST} {FIGURE}"
SHARPEN = NextStep("Sharpen your claim.", "CL", 2, CLAIM)
PROVE = NextStep("Give a figure for the cost.", "EV", 2, COST)


def graded(claim, evidence, *steps):
    made = grade(claim, evidence)
    return replace(made, verdict=replace(made.verdict, steps=steps))


@pytest.fixture
def store(tmp_path):
    with fill(tmp_path / "results", (Essay("ann", FIRST), graded(2, 2, SHARPEN, PROVE))) as store:
        yield store


def redraft(store, text=SECOND, its_grade=None):
    essay = Essay("ann", text)
    store.add_essays([essay])
    store.save_grade(essay, its_grade or graded(2, 4, SHARPEN))
    return store.result("ann")


def show(store, *words):
    return CliRunner().invoke(app, ["show", str(store.folder), *words], catch_exceptions=False)


def students_page(store):
    path = store.folder.parent / "feedback.html"
    store.accept_class()
    grader.export(store.folder, "feedback", path, force=True)
    return html.fromstring(path.read_text(encoding="utf-8"))


def test_the_changes_the_moves_and_the_steps_are_shown_everywhere(store):
    assert "no earlier draft" in show(store, "ann", "--drafts").output
    redraft(store)
    said = " ".join(show(store, "ann", "--drafts").output.split())
    assert f"{{+{FIGURE}+}}" in said and "Evidence 2 4 +2.00" in said
    assert "Not yet: Sharpen your claim. Taken: Give a figure" in said
    shown = json.loads(show(store, "--drafts", "--json").stdout)
    assert [(each["text"], each["score"]) for each in shown["drafts"]] == [
        (FIRST, 50),
        (SECOND, 75),
    ]
    assert shown["revision"]["changes"] == [{"kind": "added", "text": FIGURE}]
    assert shown["revision"]["dimensions"]["EV"]["before"] == 2
    [section] = students_page(store).find_class("drafts")
    assert section.findtext(".//ins") == FIGURE
    assert "Evidence from 2 to 4" in section.text_content()
    assert "You worked on this: Give a figure" in section.text_content()


@pytest.mark.parametrize(
    ("text", "its_grade"),
    [
        (SECOND, graded(2, 2, SHARPEN)),  # changed, and no better
        (f"Some padding. {FIRST}", graded(2, 4, SHARPEN)),  # better, for no reason in that place
        (SECOND, graded(2, 3, replace(PROVE, score=3))),  # better, and still asked for
    ],
)
def test_a_step_is_not_called_taken_on_half_the_evidence(store, text, its_grade):
    assert redraft(store, text, its_grade).revisions[-1].follow_ups[1].taken is None
    assert "Give a figure" not in students_page(store).find_class("drafts")[0].text_content()


def test_an_unrelated_text_is_never_shown_to_the_student(store):
    result = redraft(store, story(1))
    assert [each.taken for each in result.revisions[-1].follow_ups] == [None, None]
    assert not students_page(store).find_class("drafts")


def test_scores_that_were_given_in_different_ways_are_not_called_a_move(store):
    store.use_setup(replace(store.setup, scorer="another"))
    revision = redraft(store).revisions[-1]
    assert (revision.total.before, revision.comparable) == (50, False)
    assert "Scores that moved" not in students_page(store).text_content()


def test_an_earlier_draft_keeps_its_calibrated_score(store):
    fit = Calibration({"checked": 0}, 3, 0, (0, 0), False)
    store.save_calibration(fit, {"ann": {"CL": 1, "EV": 1}})
    redraft(store)
    store.save_calibration(fit, {"ann": {"CL": 1, "EV": 3}})
    assert [each.score for each in store.result("ann").drafts] == [25, 50]


def test_the_earlier_mark_stays_on_view_and_one_action_keeps_it(store):
    store.save_marks({"ann": Mark(dimensions={"CL": 4, "EV": 1}, comments={"EV": "No figure."})})
    redraft(store)
    with reviewing(store) as teacher:
        teacher.mark("ann", summary="Better.")
        page = teacher.page("/essay", id="ann")
        assert "Claim 4, Evidence 1" in page.get_element_by_id("keep").getparent().text_content()
        assert page.findtext(".//ins") == FIGURE
        assert not teacher.page("/essay", id="ann", blind=True).xpath("//*[@id='keep']|//ins")
        teacher.mark("ann", action="keep")
    result = store.result("ann")
    assert (result.score, result.reviewed, result.mark.kind) == (62.5, True, "edited")
    assert (result.summary, result.mark.comments) == ("Better.", {})


TEXTS = st.lists(st.sampled_from(["It", "rained.", "We", "ran", "home!", "\n\n"])).map(" ".join)


@given(TEXTS, TEXTS)
def test_the_edits_spell_out_both_texts(earlier, later):
    found = edits(earlier, later)
    for text, left_out in ((earlier, "added"), (later, "removed")):
        assert " ".join(e.text for e in found if e.kind != left_out).split() == text.split()
